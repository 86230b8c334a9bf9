//! Key names, and the keys of a US keyboard.

use tabhand_base::{Code, Error, Result, text};

/// The protocol's mask of held modifiers.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Modifiers(pub u8);

pub(super) const SHIFT: u8 = 8;
pub(super) const META: u8 = 4;
pub(super) const CONTROL: u8 = 2;
pub(super) const ALT: u8 = 1;
pub(super) const MODIFIERS: [(&str, u8); 4] =
    [("Control", CONTROL), ("Alt", ALT), ("Meta", META), ("Shift", SHIFT)];

/// Keys that have a name: the name, which is also the code but for modifiers, and the key code.
const NAMED: &[(&str, u16)] = &[
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Shift", 16),
    ("Control", 17),
    ("Alt", 18),
    ("Pause", 19),
    ("CapsLock", 20),
    ("Escape", 27),
    ("Space", 32),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("PrintScreen", 44),
    ("Insert", 45),
    ("Delete", 46),
    ("Meta", 91),
    ("ContextMenu", 93),
    ("F1", 112),
    ("F2", 113),
    ("F3", 114),
    ("F4", 115),
    ("F5", 116),
    ("F6", 117),
    ("F7", 118),
    ("F8", 119),
    ("F9", 120),
    ("F10", 121),
    ("F11", 122),
    ("F12", 123),
    ("NumLock", 144),
    ("ScrollLock", 145),
];

const ALIASES: &[(&str, &str)] = &[
    ("Return", "Enter"),
    ("Esc", "Escape"),
    ("Del", "Delete"),
    ("Ctrl", "Control"),
    ("Cmd", "Meta"),
    ("Command", "Meta"),
    ("Option", "Alt"),
    ("Up", "ArrowUp"),
    ("Down", "ArrowDown"),
    ("Left", "ArrowLeft"),
    ("Right", "ArrowRight"),
    ("ControlOrMeta", "Control"),
];

/// The other keys that print: plain, shifted, code and key code.
const SYMBOLS: &[(char, char, &str, u16)] = &[
    (';', ':', "Semicolon", 186),
    ('=', '+', "Equal", 187),
    (',', '<', "Comma", 188),
    ('-', '_', "Minus", 189),
    ('.', '>', "Period", 190),
    ('/', '?', "Slash", 191),
    ('`', '~', "Backquote", 192),
    ('[', '{', "BracketLeft", 219),
    ('\\', '|', "Backslash", 220),
    (']', '}', "BracketRight", 221),
    ('\'', '"', "Quote", 222),
];

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Key {
    pub name: String,
    pub code: String,
    pub key_code: u16,
    /// What it types.
    pub text: Option<char>,
}

/// A key with the modifiers that are held for it.
#[derive(Debug, Clone, PartialEq)]
pub struct Chord {
    pub(super) held: Modifiers,
    pub(super) key: Key,
    /// The editing command that a Mac gives it.
    pub(super) command: Option<String>,
}

/// The keys that print: plain, shifted, code and key code.
fn printing() -> impl Iterator<Item = (char, char, String, u16)> {
    let letters = ('a'..='z')
        .zip('A'..='Z')
        .map(|(plain, upper)| (plain, upper, format!("Key{upper}"), upper as u16));
    let digits = ('0'..='9')
        .zip(")!@#$%^&*(".chars())
        .map(|(digit, sign)| (digit, sign, format!("Digit{digit}"), digit as u16));
    letters.chain(digits).chain(
        SYMBOLS
            .iter()
            .map(|&(plain, shifted, code, number)| (plain, shifted, code.to_owned(), number)),
    )
}

impl Key {
    pub fn named(given: &str) -> Option<Self> {
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(given));
        let given = alias.map_or(given, |(_, name)| name);
        let &(name, key_code) = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(given))?;
        let side =
            if MODIFIERS.iter().any(|(modifier, _)| *modifier == name) { "Left" } else { "" };
        let text = [("Enter", '\r'), ("Space", ' ')].into_iter().find(|(own, _)| *own == name);
        let shown = if name == "Space" { " " } else { name };
        Some(Self {
            name: shown.to_owned(),
            code: format!("{name}{side}"),
            key_code,
            text: text.map(|(_, text)| text),
        })
    }
}

impl Chord {
    fn new(held: Modifiers, key: Key) -> Self {
        Self { held, key, command: None }
    }

    /// How a person types `character`, if the keyboard has it.
    pub fn typing(character: char) -> Option<Self> {
        let named = |name| Key::named(name).map(|key| Self::new(Modifiers(0), key));
        match character {
            '\n' | '\r' => return named("Enter"),
            '\t' => return named("Tab"),
            ' ' => return named("Space"),
            _ => {}
        }
        let (_, shifted, code, key_code) =
            printing().find(|key| key.0 == character || key.1 == character)?;
        let key = Key { name: character.to_string(), code, key_code, text: Some(character) };
        Some(Self::new(Modifiers(if character == shifted { SHIFT } else { 0 }), key))
    }

    /// `Enter`, `a`, `KeyA`, `Control+Shift+Tab`, `Control++`.
    pub fn parse(given: &str) -> Result<Self> {
        let split = given.char_indices().rev().skip(1).find(|(_, c)| *c == '+').map(|(at, _)| at);
        let (mut held, name) = match split {
            Some(at) => (Modifiers::parse(&given[..at])?, &given[at + 1..]),
            None => (Modifiers(0), given),
        };
        let by_code = || printing().find(|key| key.2 == name).map(|key| key.0);
        let mut characters = name.chars();
        let Some(mut character) =
            characters.next().filter(|_| characters.next().is_none()).or_else(by_code)
        else {
            let names =
                NAMED.iter().map(|(name, _)| *name).chain(ALIASES.iter().map(|(alias, _)| *alias));
            return Key::named(name)
                .map(|key| Self::new(held, key))
                .ok_or_else(|| unknown("key", name, names));
        };
        if held.0 & SHIFT != 0 {
            character = printing().find(|key| key.0 == character).map_or(character, |key| key.1);
        } else if held.0 != 0 {
            // People write Control+A and mean no Shift.
            character = character.to_ascii_lowercase();
        }
        let foreign = Key {
            name: character.to_string(),
            code: String::new(),
            key_code: 0,
            text: Some(character),
        };
        let typed = Self::typing(character).unwrap_or(Self::new(held, foreign));
        held.0 |= typed.held.0;
        Ok(Self::new(held, typed.key))
    }
}

impl Modifiers {
    /// `Control+Shift`.
    pub fn parse(given: &str) -> Result<Self> {
        given.split('+').try_fold(Self(0), |held, name| {
            let key = Key::named(name.trim()).map(|key| key.name).unwrap_or_default();
            let bit = MODIFIERS.iter().find(|(modifier, _)| *modifier == key).map(|(_, bit)| bit);
            bit.map(|bit| Self(held.0 | bit))
                .ok_or_else(|| unknown("modifier", name, MODIFIERS.map(|(name, _)| name)))
        })
    }
}

fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let error =
        Error::new(Code::Usage, format!("unknown {kind} {}", text::quote(&text::clip(name, 40))));
    match text::nearest(name, known) {
        Some(near) => error.with_hint(format!("Did you mean `{near}`?")),
        None => error.with_hint(
            "Name one key, such as Enter, ArrowDown or Control+a. For text, use `type`.",
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(given: &str) -> (u8, String, u16) {
        let Chord { held, key, .. } = Chord::parse(given).unwrap();
        (held.0, key.name, key.key_code)
    }

    #[test]
    fn chords_read_as_people_write_them() {
        assert_eq!(read("ctrl+A"), (2, "a".into(), 65));
        assert_eq!(read("A"), (SHIFT, "A".into(), 65));
        assert_eq!(read("Shift+1"), (SHIFT, "!".into(), 49));
        assert_eq!(read("Control++"), (2 | SHIFT, "+".into(), 187));
        assert_eq!(read("+"), (SHIFT, "+".into(), 187));
        assert_eq!(read("."), (0, ".".into(), 190));
        assert_eq!(read("KeyQ"), (0, "q".into(), 81));
        assert_eq!(read("return"), (0, "Enter".into(), 13));
    }

    #[test]
    fn an_unknown_name_gets_the_nearest() {
        assert_eq!(Chord::parse("Entr").unwrap_err().hint, "Did you mean `Enter`?");
        assert_eq!(Chord::parse("Contrl+a").unwrap_err().hint, "Did you mean `Control`?");
        assert_eq!(Chord::parse("").unwrap_err().code, Code::Usage);
    }
}

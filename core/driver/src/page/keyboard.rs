//! Trusted key and text input.

use serde_json::{Value, json};
use tabhand_base::Result;

use super::{
    Chord, InputEvent, Modifiers, TabLink, Undo,
    keys::{Key, META, MODIFIERS, SHIFT},
};

const KEY: &str = "Input.dispatchKeyEvent";

/// Presses and releases a chord. Every event is sent at once, so no key can be left down.
pub async fn press(link: &TabLink, chord: &Chord) -> Result<()> {
    link.call_all(pressing(chord)).await
}

pub fn pressing(chord: &Chord) -> Vec<InputEvent> {
    let Chord { held, key, command } = chord;
    let (downs, ups): (Vec<_>, Vec<_>) = modifier_events(*held).unzip();
    let own = MODIFIERS.iter().find(|(name, _)| *name == key.name).map_or(0, |(_, bit)| *bit);
    let mut stroke = [down(key, held.0 | own), event("keyUp", key, held.0)];
    if let Some(command) = command {
        stroke[0]["commands"] = json!([command]);
    }
    downs.into_iter().chain(stroke).chain(ups.into_iter().rev()).map(|event| (KEY, event)).collect()
}

pub async fn press_named(link: &TabLink, name: &str) -> Result<()> {
    press(link, &Chord::parse(name)?).await
}

/// Types one character: with its key if the keyboard has one, else as an input method would.
pub fn typing(character: char) -> Vec<InputEvent> {
    match Chord::typing(character) {
        Some(chord) => pressing(&chord),
        None => vec![inserting(&character.to_string())],
    }
}

pub fn inserting(text: &str) -> InputEvent {
    ("Input.insertText", json!({ "text": text }))
}

/// Inserts text between a key going down and coming up, because pages wait for those to suggest,
/// search or count. The key that goes down is an input method's, which no page takes for a
/// shortcut or enters by itself.
pub fn inserting_as_typed(text: &str) -> Vec<InputEvent> {
    let unknown =
        Key { name: "Unidentified".to_owned(), code: String::new(), key_code: 229, text: None };
    let last = text.chars().next_back().filter(char::is_ascii_graphic).and_then(Chord::typing);
    vec![
        (KEY, down(&unknown, 0)),
        inserting(text),
        (KEY, event("keyUp", last.as_ref().map_or(&unknown, |chord| &chord.key), 0)),
    ]
}

/// Keys that stay down and repeat until they are released, or this is dropped.
pub(super) struct Repeating<'a> {
    link: &'a TabLink,
    undo: Undo<'a>,
    down: Vec<Key>,
}

impl<'a> Repeating<'a> {
    pub fn new(link: &'a TabLink) -> Self {
        Self { link, undo: Undo::new(link), down: Vec::new() }
    }

    pub async fn strike(&mut self, name: &str) -> Result<()> {
        let key = Chord::parse(name)?.key;
        let mut stroke = down(&key, 0);
        stroke["autoRepeat"] = self.down.contains(&key).into();
        if !self.down.contains(&key) {
            self.undo.push(KEY, event("keyUp", &key, 0));
            self.down.push(key);
        }
        self.link.call_all([(KEY, stroke)]).await
    }

    pub async fn release(&mut self) -> Result<()> {
        while let Some(key) = self.down.pop() {
            self.link.check()?;
            self.undo.pop();
            self.link.call_all([(KEY, event("keyUp", &key, 0))]).await?;
        }
        Ok(())
    }
}

/// Holds modifiers down until `undo` is dropped.
pub(super) async fn hold(link: &TabLink, held: Modifiers, undo: &mut Undo<'_>) -> Result<()> {
    let (downs, ups): (Vec<_>, Vec<_>) = modifier_events(held).unzip();
    ups.into_iter().for_each(|up| undo.push(KEY, up));
    link.call_all(downs.into_iter().map(|down| (KEY, down))).await
}

/// The down and the up event of each held modifier, in the order that they go down.
fn modifier_events(held: Modifiers) -> impl Iterator<Item = (Value, Value)> {
    let mut mask = 0;
    MODIFIERS.into_iter().filter(move |(_, bit)| held.0 & bit != 0).filter_map(
        move |(name, bit)| {
            let key = Key::named(name)?;
            mask |= bit;
            Some((down(&key, mask), event("keyUp", &key, mask & !bit)))
        },
    )
}

fn down(key: &Key, modifiers: u8) -> Value {
    let text = key.text.filter(|_| modifiers & !SHIFT == 0);
    let mut event = event(if text.is_some() { "keyDown" } else { "rawKeyDown" }, key, modifiers);
    if let Some(text) = text {
        event["text"] = text.to_string().into();
    }
    // On macOS these shortcuts belong to the menu bar, which injected keys don't pass through.
    let commands = [
        ("a", "selectAll"),
        ("c", "copy"),
        ("x", "cut"),
        ("v", "paste"),
        ("z", "undo"),
        ("Z", "redo"),
    ];
    if let Some((_, command)) =
        commands.iter().find(|(name, _)| modifiers & !SHIFT == META && *name == key.name)
    {
        event["commands"] = json!([command]);
    }
    event
}

fn event(kind: &str, key: &Key, modifiers: u8) -> Value {
    json!({
        "type": kind,
        "modifiers": modifiers,
        "key": key.name,
        "code": key.code,
        "windowsVirtualKeyCode": key.key_code,
        "location": u8::from(key.code == format!("{}Left", key.name)),
    })
}

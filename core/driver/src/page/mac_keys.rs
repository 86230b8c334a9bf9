//! What chords mean on a Mac.
//!
//! There the system turns a chord into an editing command before the browser sees it. A key from the
//! protocol doesn't pass through the system, so it has to bring its command along.

use tabhand_base::Result;

use super::{
    Chord, Modifiers, Page,
    keys::{ALT, CONTROL, META, SHIFT},
    script,
};

const EITHER: &str = "controlormeta";

/// The chords that move the caret. With Shift as well, they select.
const MOVES: &[(u8, &str, &str)] = &[
    (META, "ArrowLeft", "moveToLeftEndOfLine"),
    (META, "ArrowRight", "moveToRightEndOfLine"),
    (META, "ArrowUp", "moveToBeginningOfDocument"),
    (META, "ArrowDown", "moveToEndOfDocument"),
    (ALT, "ArrowLeft", "moveWordLeft"),
    (ALT, "ArrowRight", "moveWordRight"),
    (CONTROL, "ArrowLeft", "moveToLeftEndOfLine"),
    (CONTROL, "ArrowRight", "moveToRightEndOfLine"),
    (CONTROL, "a", "moveToBeginningOfParagraph"),
    (CONTROL, "e", "moveToEndOfParagraph"),
    (CONTROL, "b", "moveBackward"),
    (CONTROL, "f", "moveForward"),
    (CONTROL, "p", "moveUp"),
    (CONTROL, "n", "moveDown"),
];

const EDITS: &[(u8, &str, &str)] = &[
    (META, "Backspace", "deleteToBeginningOfLine"),
    (ALT, "Backspace", "deleteWordBackward"),
    (ALT, "Delete", "deleteWordForward"),
    (CONTROL, "h", "deleteBackward"),
    (CONTROL, "d", "deleteForward"),
    (CONTROL, "k", "deleteToEndOfParagraph"),
    (CONTROL, "y", "yank"),
    (CONTROL, "t", "transpose"),
    (SHIFT, "Home", "moveToBeginningOfDocumentAndModifySelection"),
    (SHIFT, "End", "moveToEndOfDocumentAndModifySelection"),
];

/// `given` with `ControlOrMeta` as Meta.
fn spelled(given: &str) -> String {
    let name = |key| if EITHER.eq_ignore_ascii_case(str::trim(key)) { "Meta" } else { key };
    given.split('+').map(name).collect::<Vec<_>>().join("+")
}

fn command(Chord { held, key, .. }: &Chord) -> Option<String> {
    let find = |table: &[(u8, &str, &'static str)], held: u8| {
        table.iter().find(|it| it.0 == held && it.1.eq_ignore_ascii_case(&key.name)).map(|it| it.2)
    };
    let selecting = if held.0 & SHIFT == 0 { "" } else { "AndModifySelection" };
    let moving = find(MOVES, held.0 & !SHIFT).map(|it| format!("{it}{selecting}"));
    moving.or(find(EDITS, held.0).map(str::to_owned))
}

/// Reads `given` as a Mac would.
fn chord(given: &str) -> Result<Chord> {
    let chord = Chord::parse(&spelled(given))?;
    Ok(Chord { command: command(&chord), ..chord })
}

impl Page {
    /// Reads a list of modifiers as the browser's own system would.
    pub async fn modifiers(&mut self, given: &str) -> Result<Modifiers> {
        self.choose(Modifiers::parse(given)?, Modifiers::parse(&spelled(given))?).await
    }

    /// Reads a chord as the browser's own system would.
    pub async fn chord(&mut self, given: &str) -> Result<Chord> {
        self.choose(Chord::parse(given)?, chord(given)?).await
    }

    /// The browser's system may not be the caller's, so the page is asked, if the answer matters.
    async fn choose<T: PartialEq>(&mut self, elsewhere: T, on_mac: T) -> Result<T> {
        let is_mac = elsewhere != on_mac && self.call_main(script::is_mac()).await?;
        Ok(if is_mac { on_mac } else { elsewhere })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chord_brings_the_command_that_a_mac_gives_it() {
        for (given, held, command) in [
            ("controlOrMeta+a", META, None),
            (
                "ControlOrMeta+Shift+Left",
                META | SHIFT,
                Some("moveToLeftEndOfLineAndModifySelection"),
            ),
            ("Option+Backspace", ALT, Some("deleteWordBackward")),
            ("Control+Shift+e", CONTROL | SHIFT, Some("moveToEndOfParagraphAndModifySelection")),
            ("Control++", CONTROL | SHIFT, None),
            ("Enter", 0, None),
        ] {
            let chord = chord(given).unwrap();
            assert_eq!((chord.held.0, chord.command.as_deref()), (held, command), "{given}");
        }
    }
}

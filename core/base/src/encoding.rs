//! From bytes to text that a JSON parser takes.

use std::borrow::Cow;

use crate::{Code, Error, Result, text::one_line};

/// A file's text: UTF-8, or UTF-16 with a byte-order mark, which is what Windows PowerShell's `>`
/// writes. The flag says whether bytes that aren't text were replaced by U+FFFD.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    (text, damaged)
}

/// The text of a file that a user wrote. Bytes that aren't text are refused, since any guess at
/// them could change what a check looks for. `name` is for the error.
pub fn decode_strictly<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let (text, damaged) = decode(bytes);
    if !damaged {
        return Ok(text);
    }
    let line = 1 + text.chars().take_while(|c| *c != '\u{fffd}').filter(|c| *c == '\n').count();
    let message = format!("{}, line {line}: the text is not UTF-8", one_line(name));
    Err(Error::new(Code::InvalidInput, message).with_hint("Save the file as UTF-8."))
}

/// `json` with each half of a surrogate pair that stands alone replaced by U+FFFD.
///
/// Chrome spells half a surrogate pair as a lone `\uD83D`, which JSON parsers for UTF-8 reject.
pub fn repair<'a>(json: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    let mut text = json.into();
    let mut at = 0;
    while let Some(found) = text.get(at..).and_then(|rest| rest.find('\\')) {
        at += found;
        match (unit(&text, at), unit(&text, at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 12,
            (Some(0xD800..=0xDFFF), _) => text.to_mut().replace_range(at..at + 6, "\\ufffd"),
            _ => at += 2,
        }
    }
    text
}

fn unit(text: &str, at: usize) -> Option<u16> {
    u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_pair_becomes_a_replacement_character() {
        for (given, read) in [
            (r#""a\ud83db""#, "a\u{fffd}b"),
            (r#""\ude00\ud83d""#, "\u{fffd}\u{fffd}"),
            (r#""\ud83d\ud83d\ude00""#, "\u{fffd}😀"),
            (r#""\\ud83d""#, "\\ud83d"),
        ] {
            assert_eq!(serde_json::from_str::<String>(&repair(given)).unwrap(), read);
        }
    }
}

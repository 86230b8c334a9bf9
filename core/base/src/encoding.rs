//! From bytes to text that a JSON parser takes.

use std::borrow::Cow;

/// A file's text: UTF-8, or UTF-16 with a byte-order mark, which is what Windows PowerShell's `>`
/// writes. The flag says whether bytes that aren't text were replaced by U+FFFD.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    (text, damaged)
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

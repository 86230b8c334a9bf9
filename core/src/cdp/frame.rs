//! Reading one received frame.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

/// A reply or an event. Payloads stay unparsed until someone wants them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame<'a> {
    pub id: Option<u64>,
    pub method: Option<String>,
    pub session_id: Option<String>,
    #[serde(borrow)]
    pub params: Option<&'a RawValue>,
    #[serde(borrow)]
    pub result: Option<&'a RawValue>,
    pub error: Option<serde_json::Value>,
}

/// The frame's text, with whatever isn't Unicode replaced by U+FFFD.
///
/// Chrome spells half a surrogate pair as a lone `\uD83D`, which JSON parsers for UTF-8 reject.
pub(crate) fn repair(bytes: &[u8]) -> Cow<'_, str> {
    let mut text = String::from_utf8_lossy(bytes);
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
            assert_eq!(serde_json::from_str::<String>(&repair(given.as_bytes())).unwrap(), read);
        }
    }
}

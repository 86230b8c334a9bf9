//! From a file's bytes to JSON, with the place of any fault.

use std::borrow::Cow;

use serde_json::Value;
use tabhand_base::{Code, Error, Result, encoding};

use super::invalid;

/// The most that a manifest, a contract or one call may take up.
pub const MAX_BYTES: usize = 64 << 20;

/// The file's text. Damage is refused: a flag with a wrong letter would be a wrong contract.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.len() > MAX_BYTES {
        let message = format!("the input is over the limit of {} MiB", MAX_BYTES >> 20);
        return Err(Error::new(Code::LimitExceeded, message).with_hint("Check the file's name."));
    }
    let (text, damaged) = encoding::decode(bytes);
    let Some(at) = text.find('\u{fffd}').filter(|_| damaged) else { return Ok(text) };
    let line = text[..at].matches('\n').count() + 1;
    Err(match &text[at..] {
        "\u{fffd}" => {
            invalid(format!("the text is cut off at line {line} (byte {at})")).with_hint(CUT_OFF)
        }
        _ => invalid(format!("not UTF-8 text at line {line} (byte {at})"))
            .with_hint("Save the file as UTF-8."),
    })
}

const CUT_OFF: &str = "The file is incomplete: copy, install or generate it again.";

pub(super) fn json(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(|error| explain(&error))
}

/// JSON that a Node program wrote, in whose prose a cut may have left half a surrogate pair.
pub(super) fn document(text: &str) -> Result<Value> {
    json(&encoding::repair(text))
}

/// The JSON value that `text` starts with, whatever follows it.
pub(super) fn leading_json(text: &str) -> Result<Value> {
    serde::Deserialize::deserialize(&mut serde_json::Deserializer::from_str(text))
        .map_err(|error| explain(&error))
}

fn explain(error: &serde_json::Error) -> Error {
    if error.is_eof() {
        let place = format!("line {} column {}", error.line(), error.column());
        return invalid(format!("the JSON is cut off at {place}")).with_hint(CUT_OFF);
    }
    invalid(format!("not JSON: {error}")).with_hint("Correct the JSON at that place.")
}

//! From a file's bytes to JSON, with the place of any fault.

use std::borrow::Cow;

use serde_json::Value;

use super::invalid;
use crate::{Code, Error, Result};

/// The most that a manifest, a contract or one call may take up.
pub const MAX_BYTES: usize = 64 << 20;

/// UTF-8, or UTF-16 with a byte-order mark, which is what Windows PowerShell's `>` writes.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.len() > MAX_BYTES {
        let message = format!("the input is over the limit of {} MiB", MAX_BYTES >> 20);
        return Err(Error::new(Code::LimitExceeded, message).with_hint("Check the file's name."));
    }
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map(Cow::Borrowed).map_err(|error| {
                let at = error.valid_up_to();
                let line = rest[..at].iter().filter(|byte| **byte == b'\n').count() + 1;
                match error.error_len() {
                    Some(_) => invalid(format!("not UTF-8 text at line {line} (byte {at})"))
                        .with_hint("Save the file as UTF-8."),
                    None => invalid(format!("the text is cut off at line {line} (byte {at})"))
                        .with_hint(CUT_OFF),
                }
            })
        }
    }
}

const CUT_OFF: &str = "The file is incomplete: copy, install or generate it again.";

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
    char::decode_utf16(units).collect::<Result<_, _>>().map_err(|_| {
        invalid("not UTF-16 text, despite its byte-order mark").with_hint("Save the file as UTF-8.")
    })
}

pub(super) fn json(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(|error| explain(&error))
}

/// JSON that a Node program wrote, in whose prose a cut may have left half a surrogate pair.
pub(super) fn document(text: &str) -> Result<Value> {
    json(&crate::cdp::repair(text.as_bytes()))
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

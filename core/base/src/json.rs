//! Reading a JSON value as a typed one, with the place of any fault.

use std::fmt;

use serde::Deserialize;
use serde_json::Value;

/// `value` as a `T`.
pub fn read<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T, Mismatch> {
    serde_path_to_error::deserialize(value).map_err(|error| Mismatch {
        place: error.path().to_string().trim_start_matches('.').to_owned(),
        cause: error.into_inner().to_string(),
    })
}

/// Why a value doesn't fit its type. It prints as `items[2].name: cause`.
#[derive(Debug)]
pub struct Mismatch {
    /// The way to the value at fault; empty for the top.
    pub place: String,
    pub cause: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.place {
            "" => f.write_str(&self.cause),
            place => write!(f, "{place}: {}", self.cause),
        }
    }
}

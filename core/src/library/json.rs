//! The JSON text that passes to and from the host language.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use tabhand_base::{Code, Error, Result, encoding::repair};

use crate::definition::params;

/// Reads JSON text from the host language, whose strings may hold half a surrogate pair.
pub(super) fn parse(json: &str) -> Result<Value> {
    serde_json::from_str(&repair(json)).map_err(|error| {
        if error.to_string().starts_with("recursion limit") {
            Error::new(Code::LimitExceeded, "a value is nested more than 127 deep")
        } else {
            Error::new(Code::Usage, format!("a value isn't JSON: {error}"))
        }
    })
}

/// Reads the parameters of the function `name` by the rules of a command's.
pub fn read<T: DeserializeOwned>(name: &str, given: Value) -> Result<T> {
    let Value::Object(mut given) = given else {
        return Err(Error::new(Code::Usage, format!("{name}: its parameters must be an object")));
    };
    given.retain(|_, value| !value.is_null());
    params::read(name, given).map_err(|error| {
        // A function has no `--help`.
        if error.hint.contains("--help") {
            error.with_hint("See its documentation.")
        } else {
            error
        }
    })
}

/// A result as JSON text.
pub fn write(result: &impl Serialize) -> Result<String> {
    serde_json::to_string(result)
        .map_err(|error| Error::new(Code::Unsupported, format!("a result isn't JSON: {error}")))
}

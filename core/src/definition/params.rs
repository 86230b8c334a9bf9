//! Reading parameters, and the parameter types that several commands share.

use std::time::Duration;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error as _},
};
use serde_json::{Map, Value};
use tabhand_base::{
    Code, Error, Result,
    json::{self, Mismatch},
    text,
};

/// Reads the parameters of `command`; a mistake is a usage error with the nearest right name.
pub(crate) fn read<T: DeserializeOwned>(command: &str, params: Map<String, Value>) -> Result<T> {
    json::read(&Value::Object(params)).map_err(|mismatch| explain(command, &mismatch))
}

fn explain(command: &str, mismatch: &Mismatch) -> Error {
    let place = &mismatch.place;
    let cause = mismatch
        .cause
        .replace("unknown field", "unknown option")
        .replace("there are no fields", "it takes none")
        .replace("unknown variant", "unknown value")
        .replace("missing field", "missing");
    let placed = !place.is_empty() && !cause.starts_with("unknown option");
    let error = usage(command, &if placed { format!("{place}: {cause}") } else { cause.clone() });
    // serde quotes the unknown name first, then the known ones.
    let mut quoted = cause.split('`').skip(1).step_by(2);
    match quoted.next().and_then(|given| text::nearest(given, quoted)) {
        Some(near) => error.with_hint(format!("Did you mean `{near}`?")),
        None => error,
    }
}

pub(crate) fn usage(command: &str, cause: &str) -> Error {
    Error::new(Code::Usage, format!("{command}: {}", text::one_line(&text::clip(cause, 400))))
        .with_hint(format!("See `tabhand {command} --help`."))
}

/// Text that a caller may also give as a number.
#[derive(Debug, Clone)]
pub(crate) struct Word(pub String);

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(word) => Ok(Self(word)),
            Value::Number(number) => Ok(Self(number.to_string())),
            _ => Err(D::Error::custom("expected a string or a number")),
        }
    }
}

/// One string or several.
#[derive(Debug, Clone)]
pub(crate) struct Words(pub Vec<String>);

impl Words {
    /// Those of an option that may be left out.
    pub fn listed(given: Option<Self>) -> Vec<String> {
        given.map_or(Vec::new(), |words| words.0)
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(word) => Ok(Self(vec![word])),
            list => json::read(&list)
                .map(Self)
                .map_err(|_| D::Error::custom("expected a string or a list of strings")),
        }
    }
}

inline_schema!(Word { "type": ["string", "number"] });
inline_schema!(Words { "type": ["string", "array"], "items": { "type": "string" } });

pub(crate) fn milliseconds(count: Option<u32>) -> Duration {
    Duration::from_millis(count.unwrap_or(0).into())
}

/// `value`, or `default` for none, if it lies in `range`.
pub(crate) fn bounded(
    name: &str,
    value: Option<u32>,
    default: u32,
    range: std::ops::RangeInclusive<u32>,
) -> Result<u32> {
    Some(value.unwrap_or(default)).filter(|value| range.contains(value)).ok_or_else(|| {
        Error::new(
            Code::InvalidInput,
            format!("{name} must be from {} to {}", range.start(), range.end()),
        )
    })
}

/// Reads a list such as `10,20`; `form` names its parts.
pub(crate) fn numbers<const N: usize>(name: &str, given: &str, form: &str) -> Result<[f64; N]> {
    let parts = given
        .split(',')
        .map(|part| part.trim().parse::<f64>().ok().filter(|number| number.is_finite()));
    let numbers = parts.collect::<Option<Vec<_>>>().and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| {
        Error::new(Code::InvalidInput, format!("{name} must be {N} numbers: {form}"))
    })
}

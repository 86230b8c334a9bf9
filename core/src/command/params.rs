//! Reading parameters, and the parameter types that several commands share.

use std::{borrow::Cow, time::Duration};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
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

use super::spec::Row;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// Below this, a fold's marker leaves no room for content.
const SMALLEST_BUDGET: u32 = 200;

definitions! {
    /// The options that commands share; a row's effect says which of them it takes.
    struct Limits {
        /// Give up after this many milliseconds (default 30000).
        timeout: Option<u32>,
        /// Most characters to print (default 12000 for a snapshot, 4000 for a diff).
        budget: Option<u32>,
        /// Lift the budget.
        full: Option<bool>,
    }
}

impl Limits {
    /// Moves the shared options that `row` takes out of `params`.
    pub(super) fn take(row: &Row, params: &mut Map<String, Value>) -> Result<Self> {
        let shared = row.shared_options().iter().filter_map(|&key| params.shift_remove_entry(key));
        let limits: Self = read(row.name, shared.collect())?;
        if limits.budget.is_some_and(|budget| budget < SMALLEST_BUDGET) {
            return Err(usage(row.name, &format!("budget must be at least {SMALLEST_BUDGET}")));
        }
        if limits.timeout == Some(0) {
            return Err(usage(row.name, "timeout must be at least 1"));
        }
        Ok(limits)
    }

    pub(crate) fn timeout(&self) -> Duration {
        self.timeout.map_or(DEFAULT_TIMEOUT, |ms| Duration::from_millis(ms.into()))
    }

    pub(crate) fn budget_or(&self, default: usize) -> usize {
        match (self.full, self.budget) {
            (Some(true), _) => usize::MAX,
            (_, budget) => budget.map_or(default, |budget| budget as usize),
        }
    }
}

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

macro_rules! inline_schema {
    ($type:ident $schema:tt) => {
        impl JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

/// One step of a batch, as `{"command": NAME, ...parameters}`.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Step(pub Value);

inline_schema!(Word { "type": ["string", "number"] });
inline_schema!(Words { "type": ["string", "array"], "items": { "type": "string" } });
inline_schema!(Step {
    "type": "object",
    "properties": { "command": { "type": "string" } },
    "required": ["command"],
});

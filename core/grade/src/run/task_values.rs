//! Reading the values of a task as people and data sets write them.

use std::collections::HashSet;

use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;
use tabhand_base::{Code, Error, Result, text};

use super::json::Loose;

const LONGEST_TEXT: usize = 100_000;
const MOST_ITEMS: usize = 200;

pub(super) fn invalid(message: impl Into<String>) -> Error {
    Error::new(Code::InvalidInput, message).with_hint("See \"Tasks\" in docs/grading.md.")
}

/// The first of `keys` that has a value.
pub(super) fn either<'a>(object: &'a Value, keys: &[&str]) -> &'a Value {
    keys.iter().map(|key| &object[*key]).find(|value| !value.is_null()).unwrap_or(&Value::Null)
}

/// The text under the first of `keys` that has a value.
pub(super) fn text_at(object: &Value, keys: &[&str]) -> Result<Option<String>> {
    let snake = keys[0]
        .chars()
        .flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain(c.to_lowercase()));
    let (ours, snake) = (&object[keys[0]], snake.collect::<String>());
    if !ours.is_null() && !object[&snake].is_null() && *ours != object[&snake] {
        return Err(invalid(format!("`{}` is given twice, once as `{snake}`", keys[0])));
    }
    match either(object, keys) {
        Value::Array(_) | Value::Object(_) => Err(invalid(format!("`{}` must be text", keys[0]))),
        Value::Bool(flag) => Ok(Some(flag.to_string())),
        value if value.text().chars().nth(LONGEST_TEXT).is_some() => Err(Error::new(
            Code::LimitExceeded,
            format!("`{}` is longer than {LONGEST_TEXT} characters", keys[0]),
        )),
        value => Ok(value.filled()),
    }
}

pub(super) fn list<T>(name: &str, value: &Value, read: fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    let items = value.as_array().ok_or_else(|| invalid(format!("`{name}` must be a list")))?;
    if items.len() > MOST_ITEMS {
        let message = format!("`{name}` has {} entries; the limit is {MOST_ITEMS}", items.len());
        return Err(Error::new(Code::LimitExceeded, message));
    }
    let items = items.iter().enumerate();
    items.map(|(at, item)| read(item).map_err(|e| within(&format!("{name}[{at}]"), e))).collect()
}

pub(super) fn within(place: &str, mut error: Error) -> Error {
    error.message = format!("{place}: {}", error.message);
    error
}

/// Refuses JSON in which an object has a key twice, since a parser would silently keep the last.
pub(crate) fn check_keys(name: &str, json: &str) -> Result<()> {
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<UniqueKeys>();
    match values.find_map(Result::err).filter(serde_json::Error::is_data) {
        Some(error) => Err(invalid(format!("{}: {error}", text::one_line(name)))),
        None => Ok(()),
    }
}

struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($type:ty)?),)*) => {$(
        fn $visit<E>(self $(, _: $type)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = Self;

    scalars! { visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str), }

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        let mut seen = HashSet::new();
        while let Some(key) = entries.next_key::<String>()? {
            if let Some(key) = seen.replace(key) {
                let key = text::quote(&text::clip(&key, 60));
                return Err(de::Error::custom(format!("the key {key} is given twice")));
            }
            entries.next_value::<Self>()?;
        }
        Ok(self)
    }
}

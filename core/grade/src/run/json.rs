//! JSON as people and other programs save it.

use std::borrow::Cow;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use serde_json::{Map, Value};
use tabhand_base::{Code, Error, Result, encoding, text};

use super::{files::SEE_LIMITS, literal};

/// A file's text: UTF-8, or UTF-16 with a byte-order mark. Half a surrogate pair in a JSON
/// escape, which a page's text may hold, becomes U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding::repair(encoding::decode(bytes).0)
}

/// As [`decode`], but bytes that aren't text are refused, unless they are the start of a character
/// at the very end, as a killed writer leaves.
pub(crate) fn decode_strictly<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let text = encoding::decode_strictly(name, bytes).or_else(|error| {
        let written = &bytes[..bytes.iter().rposition(|byte| *byte != 0).map_or(0, |at| at + 1)];
        match std::str::from_utf8(written) {
            Err(torn) if torn.error_len().is_none() => {
                Ok(encoding::decode(&bytes[..torn.valid_up_to()]).0)
            }
            _ => Err(error),
        }
    });
    text.map(encoding::repair)
}

/// The error for a file that isn't JSON.
pub(crate) fn broken(name: &str, error: &serde_json::Error) -> Error {
    let name = text::one_line(name);
    if error.to_string().starts_with("recursion limit") {
        return Error::new(Code::LimitExceeded, format!("{name} is nested more than 127 deep"))
            .with_hint(SEE_LIMITS);
    }
    Error::new(Code::InvalidInput, format!("{name} isn't valid JSON: {error}"))
        .with_hint("Check that the file is whole, and correct it at that place.")
}

/// The rows in `text`: the items of one JSON array, or else each value, as in JSON Lines.
pub(crate) fn rows(name: &str, text: &str) -> Result<Vec<Value>> {
    let stream = serde_json::Deserializer::from_str(text).into_iter();
    stream.collect::<Result<_, _>>().map(unwrapped).map_err(|error| broken(name, &error))
}

/// The one value in a file of a run.
pub(super) fn document(name: &str, text: &str) -> Result<Value> {
    let read = |text: &str| serde_json::from_str(text).map(|Pruned(value)| value);
    read(text).or_else(|_| read(&finite(text))).map_err(|error| broken(name, &error))
}

/// The values in a file of a run, and whether its writer died partway through the last one.
pub(crate) fn log(name: &str, text: &str) -> Result<(Vec<Value>, bool)> {
    // A file system may fill the end of an interrupted write with zeros.
    let text = text.trim_end_matches(['\0', '\n', '\r']);
    let read = |text: &str| {
        let mut values = Vec::new();
        for value in serde_json::Deserializer::from_str(text).into_iter() {
            match value {
                Ok(Pruned(value)) => values.push(value),
                Err(error) if error.is_eof() && !values.is_empty() => return Ok((values, true)),
                Err(error) => return Err(error),
            }
        }
        Ok((values, false))
    };
    read(text).or_else(|_| read(&finite(text))).map_err(|error| broken(name, &error))
}

/// The items of the only array among `values`, or else those themselves.
pub(crate) fn unwrapped(mut values: Vec<Value>) -> Vec<Value> {
    match &mut values[..] {
        [Value::Array(items)] => std::mem::take(items),
        _ => values,
    }
}

/// `text` with a 0, padded to keep later columns, for each `NaN` or `Infinity` that Python wrote.
fn finite(text: &str) -> String {
    replace_bare(text, &[("NaN", "0  "), ("Infinity", "0       ")])
}

/// `text` with some words replaced, outside its strings.
pub(crate) fn replace_bare(text: &str, pairs: &[(&str, &str)]) -> String {
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.find('"').or((!rest.is_empty()).then_some(rest.len())) {
        let (bare, tail) = rest.split_at(at);
        out.push_str(
            &pairs.iter().fold(bare.to_owned(), |bare, (old, new)| bare.replace(old, new)),
        );
        rest = literal::read(tail).map_or("", |(_, after)| after);
        out.push_str(&tail[..tail.len() - rest.len()]);
    }
    out
}

/// A value without BrowserGym's raw trees, which no importer reads and which are most of a file.
struct Pruned(Value);

impl<'de> Deserialize<'de> for Pruned {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Pruner).map(Self)
    }
}

struct Pruner;

macro_rules! scalars {
    ($($visit:ident $type:ty,)*) => {$(
        fn $visit<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Pruner {
    type Value = Value;

    scalars! { visit_bool bool, visit_i64 i64, visit_u64 u64, visit_f64 f64, visit_str &str, }

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut given: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(Pruned(item)) = given.next_element()? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut given: A) -> Result<Value, A::Error> {
        const BULKY: [&str; 5] = [
            "axtree_obj",
            "axtree_object",
            "dom_object",
            "bounding_boxes",
            "extra_element_properties",
        ];
        let mut keys = Map::new();
        while let Some(key) = given.next_key::<String>()? {
            if BULKY.contains(&&*key) {
                given.next_value::<IgnoredAny>()?;
            } else {
                keys.insert(key, given.next_value::<Pruned>()?.0);
            }
        }
        Ok(keys.into())
    }
}

/// Reads `value` as a `T`; the error names `what` and the key at fault.
pub(crate) fn typed<T: DeserializeOwned>(what: &str, value: Value) -> Result<T> {
    tabhand_base::json::read(&value).map_err(|error| {
        let cause = text::one_line(&text::clip(&error.to_string(), 400));
        Error::new(Code::InvalidInput, format!("{what}: {cause}"))
    })
}

/// Refuses a value whose `version` is newer than `known`. One such as `1.0`, which a data frame
/// makes of it, becomes a whole number again.
pub(crate) fn check_version(what: &str, value: &mut Value, known: u32) -> Result<()> {
    let Some(version) = value.get_mut("version").filter(|it| !it.is_null()) else { return Ok(()) };
    if let Some(whole) = (0..=known).find(|it| version.as_f64() == Some((*it).into())) {
        *version = whole.into();
        return Ok(());
    }
    let version = text::one_line(&text::clip(&version.to_string(), 40));
    let message = format!("{what} has version {version}, and this tabhand reads up to {known}");
    Err(Error::new(Code::Unsupported, message).with_hint("Update tabhand."))
}

/// Reading foreign JSON, where any key may be missing, null or of another type.
pub(crate) trait Loose {
    /// The string, or `""`.
    fn text(&self) -> &str;
    /// The array's items, or none.
    fn items(&self) -> &[Value];
    /// A string or a number as text, unless it is blank.
    fn filled(&self) -> Option<String>;
}

impl Loose for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn filled(&self) -> Option<String> {
        match self {
            Value::Number(number) => Some(number.to_string()),
            other => Some(other.text().trim().to_owned()).filter(|text| !text.is_empty()),
        }
    }
}

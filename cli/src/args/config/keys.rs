//! Which keys a file of defaults may have, and what each holds.

use serde_json::Value;
use tabhand_base::text;
use tabhand_core::{Code, Error, Result, spec::Kind};
use tabhand_host::command_line::grammar::flag_name;

use crate::args::{
    catalog::Named,
    session::{self, Takes},
};

/// The options that most commands for a page share.
pub(super) const LIMITS: [(&str, Kind); 4] = [
    ("timeout", Kind::Integer),
    ("budget", Kind::Integer),
    ("settle", Kind::Integer),
    ("full", Kind::Boolean),
];

/// The checked value of a key above the first table.
pub(super) fn general(key: &str, value: Value) -> Result<Value> {
    let own = || LIMITS.into_iter().chain([("json", Kind::Boolean)]);
    match (own().find(|own| own.0 == key), session::takes(key)) {
        (Some((_, kind)), _) => typed(key, kind, &[], value),
        (_, Some(takes)) => of_session(key, takes, value),
        _ => Err(unknown(
            "key",
            key,
            session::names().chain(own().map(|it| it.0)).map(str::to_owned).collect(),
        )),
    }
}

/// The checked value of a key in a command's table.
pub(super) fn of_command(named: &Named, key: &str, value: Value) -> Result<Value> {
    let flags = || named.spec.params.iter().filter(|param| !param.positional);
    // Other commands share their session, so none of them may choose its options for itself.
    let has_own_session = named.local.is_some_and(|it| it.takes_session && it.row.name != "repl");
    let table = named.spec.row.name.replace(' ', ".");
    let checked = match (flags().find(|it| flag_name(&it.name) == key), session::takes(key)) {
        (Some(param), _) => typed(key, param.kind, &param.choices, value),
        (_, Some(takes)) if has_own_session => of_session(key, takes, value),
        _ if general(key, value).is_ok() => {
            Err(Error::new(Code::Usage, format!("`{key}` is not this command's own"))
                .with_hint("Put it above the first table."))
        }
        _ => Err(unknown("key", key, flags().map(|param| flag_name(&param.name)).collect())),
    };
    checked.map_err(|mut error| {
        error.message = format!("[{table}]: {}", error.message);
        error
    })
}

fn of_session(key: &str, takes: Takes, value: Value) -> Result<Value> {
    match (key, takes) {
        // These are checked with the flags of the same names.
        ("browserbase" | "remote-timeout", _) => Ok(value),
        ("cdp", _) if value.is_u64() => Ok(value.to_string().into()),
        ("backend", _) => typed(key, Kind::Text, &["tabhand", "browse"].map(str::to_owned), value),
        (_, Takes::Nothing) => typed(key, Kind::Boolean, &[], value),
        (_, Takes::One(_)) => typed(key, Kind::Text, &[], value),
        (_, Takes::Many(_)) => typed(key, Kind::TextList, &[], value),
    }
}

/// No error repeats the value, which may be a password.
fn typed(key: &str, kind: Kind, choices: &[String], value: Value) -> Result<Value> {
    let is_list = value.as_array().is_some_and(|list| list.iter().all(Value::is_string));
    let one_of = format!("one of {}", choices.join(", "));
    let (fits, wanted) = match kind {
        _ if !choices.is_empty() => (choices.iter().any(|choice| value == *choice), &*one_of),
        Kind::Boolean => (value.is_boolean(), "true or false"),
        Kind::Integer => (value.is_u64(), "a whole number, 0 or more"),
        Kind::Number => (value.is_number(), "a number"),
        Kind::TextList if value.is_string() => return Ok(vec![value].into()),
        Kind::TextList => (is_list, "text, or a list of texts"),
        _ => (value.is_string(), "text"),
    };
    fits.then_some(value).ok_or_else(|| {
        Error::new(Code::Usage, format!("`{key}` must be {wanted}"))
            .with_hint("Text goes in quotes; numbers, true and false don't.")
    })
}

pub(super) fn unknown(kind: &str, given: &str, known: Vec<String>) -> Error {
    let shown = text::quote(&text::clip(given, 60));
    let hint = match text::nearest(given, known.iter().map(String::as_str)) {
        Some(near) => format!("Did you mean `{near}`?"),
        None => "Keys are the names of flags. A command's own go in its table, such as [grade]."
            .to_owned(),
    };
    Error::new(Code::Usage, format!("unknown {kind} {shown}")).with_hint(hint)
}

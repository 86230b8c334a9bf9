//! Writes a contract as JSON, or as a typed module that carries that JSON.

mod python;
mod typescript;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Mode,
    model::{Cli, Flag, Shape},
    source,
};

/// The language of a generated contract.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Lang {
    #[default]
    Json,
    Ts,
    Py,
}

impl Lang {
    /// The language that the generated file `contract` is in.
    pub fn of(contract: &[u8]) -> Self {
        let text = source::decode(contract).unwrap_or_default();
        embedded(&text).map(|(lang, _)| lang).unwrap_or_default()
    }
}

pub(super) fn file(cli: &Cli, lang: Lang) -> String {
    let mut json = String::new();
    // A contract is plain data with string keys, which always serialises.
    write_json(&mut json, &serde_json::to_value(cli).unwrap_or_default(), 0);
    match lang {
        Lang::Json => json + "\n",
        Lang::Ts => typescript::module(cli, &json),
        Lang::Py => python::module(cli, &json),
    }
}

/// The JSON in a generated module, and all that follows it. It is kept in a string so that it
/// outlives code formatters.
pub(super) fn embedded(text: &str) -> Option<(Lang, &str)> {
    if text.trim_start().starts_with(['{', '[']) {
        return None;
    }
    [(Lang::Ts, "JSON.parse("), (Lang::Py, "json.loads(")].into_iter().find_map(|(lang, call)| {
        let after = &text[text.find(&format!("= {call}"))?..];
        Some((lang, &after[after.find('{')?..]))
    })
}

/// One argument or flag to a line, so that a change to one is a one-line diff.
fn write_json(out: &mut String, value: &Value, depth: usize) {
    const FLAG_DEPTH: usize = 4;
    let (brackets, items): (_, Vec<_>) = match value {
        Value::Object(map) => {
            (['{', '}'], map.iter().map(|(key, item)| (Some(key), item)).collect())
        }
        Value::Array(list) => (['[', ']'], list.iter().map(|item| (None, item)).collect()),
        scalar => return out.push_str(&scalar.to_string()),
    };
    let broken =
        depth < FLAG_DEPTH && items.iter().any(|(key, item)| key.is_some() || item.is_object());
    let line =
        |depth: usize| if broken { format!("\n{}", "  ".repeat(depth)) } else { String::new() };
    out.push(brackets[0]);
    for (index, (key, item)) in items.into_iter().enumerate() {
        if index > 0 {
            out.push_str(if broken { "," } else { ", " });
        }
        out.push_str(&line(depth + 1));
        out.extend(key.map(|key| literal(key) + ": "));
        write_json(out, item, depth + 1);
    }
    out.push_str(&line(depth));
    out.push(brackets[1]);
}

/// A string literal of JSON, TypeScript and Python alike.
fn literal(text: &str) -> String {
    Value::from(text).to_string()
}

/// A key of a call's `args` or `flags`, as both type systems see it.
struct Field<'a> {
    name: &'a str,
    required: bool,
    holds: Holds,
    multiple: bool,
}

enum Holds {
    Boolean,
    Word,
    /// One of these literals.
    Choice(Vec<String>),
}

impl Holds {
    fn of(options: Option<&Vec<String>>) -> Self {
        let Some(options) = options else { return Self::Word };
        let is_integer =
            |word: &&String| word.parse::<i32>().is_ok_and(|n| n.to_string() == **word);
        let numbers = options.iter().filter(is_integer).cloned();
        Self::Choice(options.iter().map(|option| literal(option)).chain(numbers).collect())
    }
}

fn arg_fields(shape: &Shape) -> Vec<Field<'_>> {
    let fields = shape.args.iter().map(|arg| Field {
        name: &arg.name,
        required: arg.is_needed(),
        holds: Holds::of(arg.options.as_ref()),
        multiple: arg.multiple,
    });
    fields.collect()
}

fn flag_fields(shape: &Shape) -> Vec<Field<'_>> {
    let injected = |name: &str, flag: &Flag| match flag.is_switch() {
        true => name == "json" || Mode::ALL.iter().any(|mode| mode.flag() == name),
        false => name == "session",
    };
    let fields = shape.flags.iter().map(|(name, flag)| Field {
        name,
        required: flag.is_needed() && flag.env.is_none() && !injected(name, flag),
        holds: if flag.is_switch() { Holds::Boolean } else { Holds::of(flag.options.as_ref()) },
        multiple: flag.multiple,
    });
    fields.collect()
}

/// Literals of every way to name the command `id` in a call.
fn spellings(id: &String, shape: &Shape) -> Vec<String> {
    let names = std::iter::once(id).chain(&shape.aliases);
    let mut all: Vec<_> = names.flat_map(|name| [name.clone(), name.replace(':', " ")]).collect();
    all.dedup();
    all.iter().map(|name| literal(name)).collect()
}

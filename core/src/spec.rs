//! The command table as data, for whatever is generated from it.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::Value;

pub use crate::definition::{Effect, Group, Row, Scope};
use crate::{
    commands::{ENTRIES, SCHEMAS, Schemas},
    definition::{Tag, schema},
    turn::Limits,
};

/// Every command that a browser or a session runs, in the table's order.
pub fn commands() -> Vec<CommandSpec> {
    commands_where(|_| true)
}

/// The commands whose rows `wanted` picks. It builds no schema for the others.
pub fn commands_where(wanted: impl Fn(&Row) -> bool) -> Vec<CommandSpec> {
    let rows = ENTRIES.iter().map(|entry| entry.row).zip(SCHEMAS);
    rows.filter(|(row, _)| wanted(row))
        .map(|(row, schemas)| CommandSpec::new(row, schemas()))
        .collect()
}

impl Row {
    /// Whether what the command is given may be a password, and so belongs in no history.
    pub fn may_hold_secret(&self) -> bool {
        ENTRIES
            .iter()
            .any(|entry| entry.row.name == self.name && entry.tags.contains(&Tag::Private))
    }
}

/// A command's whole description.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct CommandSpec {
    /// Its row.
    #[serde(flatten)]
    pub row: Row,
    /// Its doc comment: a one-line summary, then any details after an empty line.
    pub about: String,
    /// Its positionals in order, then its flags.
    pub params: Vec<Param>,
    /// The JSON Schema of its parameters: one object, with no `$ref`.
    pub input: Value,
    /// A command line has no use for it, so it is built on request.
    #[serde(serialize_with = "built")]
    output: fn() -> Value,
}

fn built<S: Serializer>(build: &fn() -> Value, serializer: S) -> Result<S::Ok, S::Error> {
    build().serialize(serializer)
}

impl CommandSpec {
    /// Describes the command that `row` names, `Definition` defines and `Output` answers.
    pub fn of<Definition: JsonSchema, Output: JsonSchema>(row: Row) -> Self {
        Self::new(row, (schema::of_input::<Definition>(), schema::of_output::<Output>))
    }

    fn new(row: Row, (mut input, output): Schemas) -> Self {
        let shared = schema::of_input::<Limits>();
        for &name in row.shared_options() {
            input["properties"][name] = shared["properties"][name].clone();
        }
        let mut params: Vec<_> = (input["properties"].as_object().into_iter().flatten())
            .map(|(name, schema)| Param::new(&row, name, schema, &input["required"]))
            .collect();
        let place = |param: &Param| row.positionals.iter().position(|name| *name == param.name);
        params.sort_by_key(|param| place(param).unwrap_or(usize::MAX));
        Self { row, about: description(&input), params, input, output }
    }

    /// The JSON Schema of its result, named by `title`, with named parts under `$defs`.
    pub fn output(&self) -> Value {
        (self.output)()
    }

    /// For a command that is there for another tool's users, tabhand's own way to do the same.
    pub fn stands_for(&self) -> Option<&str> {
        self.input["x-stands-for"].as_str()
    }
}

/// One parameter of a command.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Param {
    /// Its camelCase JSON key. A flag is the same words with dashes.
    pub name: String,
    /// Its doc comment.
    pub about: String,
    /// What it holds.
    pub kind: Kind,
    /// The only values allowed, if there is such a list.
    pub choices: Vec<String>,
    /// Whether it is given by position.
    pub positional: bool,
    /// Whether it must be given.
    pub required: bool,
    /// Its one-letter flag, from `#[schemars(extend("x-short" = "p"))]`.
    pub short: Option<char>,
}

/// What a parameter holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Kind {
    Boolean,
    Integer,
    Number,
    Text,
    /// Several strings. On a command line it is the last positional or a repeated flag.
    TextList,
    /// Several commands, each `{"command": NAME, ...parameters}`.
    Commands,
}

impl Param {
    fn new(row: &Row, name: &str, schema: &Value, required: &Value) -> Self {
        let is = |kind: &str| schema["type"] == kind || strings(&schema["type"]).any(|t| t == kind);
        let kind = match () {
            () if is("array") && schema["items"]["type"] == "object" => Kind::Commands,
            () if is("array") => Kind::TextList,
            () if is("string") => Kind::Text,
            () if is("boolean") => Kind::Boolean,
            () if is("integer") => Kind::Integer,
            () => Kind::Number,
        };
        Self {
            name: name.to_owned(),
            about: description(schema),
            kind,
            choices: strings(&schema["enum"]).map(str::to_owned).collect(),
            positional: row.positionals.contains(&name),
            required: strings(required).any(|key| key == name),
            short: schema["x-short"].as_str().and_then(|short| short.chars().next()),
        }
    }
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// A doc comment with its paragraphs unwrapped.
fn description(schema: &Value) -> String {
    let paragraphs = schema["description"].as_str().unwrap_or_default().split("\n\n");
    paragraphs.map(|paragraph| paragraph.replace('\n', " ")).collect::<Vec<_>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_agrees_with_its_definition() {
        for spec in commands() {
            let positionals: Vec<_> = spec.params.iter().filter(|p| p.positional).collect();
            let names: Vec<_> = positionals.iter().map(|p| &p.name).collect();
            assert_eq!(names, spec.row.positionals, "{}", spec.row.name);
            assert!(positionals.is_sorted_by_key(|p| !p.required), "{}", spec.row.name);
            assert!(!spec.about.is_empty(), "{}", spec.row.name);
            assert!(spec.params.iter().all(|p| !p.about.is_empty()), "{}", spec.row.name);
        }
    }

    #[test]
    fn kinds_and_choices_come_from_the_types() {
        let click = commands_where(|row| row.name == "mouse click").remove(0);
        let param = |name: &str| click.params.iter().find(|p| p.name == name).unwrap();
        assert_eq!((param("x").kind, param("x").required), (Kind::Number, true));
        assert_eq!(param("button").choices, ["left", "middle", "right"]);
        assert_eq!(param("timeout").kind, Kind::Integer);
        assert_eq!(param("returnXpath").kind, Kind::Boolean);
    }
}

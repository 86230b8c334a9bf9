//! The tool list, made from the command table.
//!
//! A model pays for the list on every turn. So a command is one signature there, a parameter is
//! only its type, and the prose is left to the help tool.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::tool::Tool;
use crate::{
    commands::ENTRIES,
    definition::Tag,
    spec::{self, CommandSpec, Kind, Param},
};

/// A tool, as a model is told of it.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ToolDescription")]
pub struct Description {
    /// Its name.
    pub name: &'static str,
    /// What it does, and its commands.
    pub description: String,
    /// The JSON Schema of its arguments.
    pub input_schema: Map<String, Value>,
    /// Whether it changes nothing.
    pub read_only: bool,
}

/// Parameters that still work but aren't worth their place in the list: they shape JSON that a
/// model never sees, or are for fine control. The help tool shows them.
const UNLISTED: &[&str] = &[
    "animations",
    "base64",
    "caret",
    "compact",
    "delay",
    "force",
    "mistakes",
    "quality",
    "returnXpath",
    "scale",
    "settle",
];

/// Parameters that most commands take. Schemas have them, and signatures leave them out.
const SHARED: &[&str] = &["timeout", "budget", "full"];

/// Every tool.
pub fn list() -> Vec<Description> {
    list_of(&spec::commands())
}

/// The parameters that the list gives `tool`, with their schemas.
pub(super) fn properties(tool: Tool) -> Map<String, Value> {
    let commands = spec::commands_where(|row| Tool::of(row) == tool);
    let own: Vec<_> = commands.iter().filter(|spec| spec.stands_for().is_none()).collect();
    schema(tool, &own)["properties"].as_object().cloned().unwrap_or_default()
}

fn list_of(commands: &[CommandSpec]) -> Vec<Description> {
    let entry = |tool: Tool| {
        let offered = commands.iter().filter(|spec| spec.stands_for().is_none());
        let own: Vec<_> = offered.filter(|spec| Tool::of(&spec.row) == tool).collect();
        let mut description = introduction(tool).to_owned();
        if !tool.is_one_command() {
            let (rare, usual): (Vec<_>, Vec<_>) = own.iter().partition(|spec| is_rare(spec));
            usual
                .iter()
                .for_each(|spec: &&CommandSpec| description += &format!("\n{}", signature(spec)));
            if !rare.is_empty() {
                description += "\nMore in command: ask help for their parameters.";
            }
        }
        let input_schema = schema(tool, &own);
        // `read` leaves the page alone, but it also empties and switches off the logs.
        Description { name: tool.name(), description, input_schema, read_only: tool == Tool::Help }
    };
    Tool::ALL.into_iter().map(entry).collect()
}

fn introduction(tool: Tool) -> &'static str {
    match tool {
        Tool::Navigate => "Start here: open launches the browser and returns the page, with refs.",
        Tool::Read => {
            "Read the page. Past budget (characters) it folds; full lifts that. A --flag in a \
             reply is a parameter. timeout is in ms. wait's type is load, selector, text, url, \
             timeout or settled. fs shows the page as directories; its paths work as selectors."
        }
        Tool::Act => {
            "Act, and get what changed (+ added, - removed, ~ changed): no snapshot needed after, \
             as it waits for requests, timers and replies. Only if it ends \"still working\", wait settled. \
             selector, from, to: a ref like @e12, text=Save, role=button[name=\"Save\"] or CSS; \
             role=row[has-text=Oslo] >> text=Edit is one inside another. \
             key: Enter, ControlOrMeta+a. position: \"x,y\" in the element. drag's by: \"dx,dy\"."
        }
        Tool::Screenshot => {
            "Get an image of the page, or save it to path. clip: \"x,y,width,height\"."
        }
        Tool::Batch => {
            "Run page commands until one fails. A step, or its JSON text: \
             {\"command\":\"fill\",\"selector\":\"@e1\",\"value\":\"x\"}"
        }
        Tool::Session => "stop closes the browser.",
        Tool::Help => "Explain a command and all its parameters.",
    }
}

fn is_rare(spec: &CommandSpec) -> bool {
    ENTRIES.iter().any(|entry| entry.row.name == spec.row.name && entry.tags.contains(&Tag::Rare))
}

/// Such as `fill(selector,value,pressEnter?)`.
fn signature(spec: &CommandSpec) -> String {
    let params: Vec<_> = listed(spec)
        .filter(|param| !SHARED.contains(&&*param.name))
        .map(|param| format!("{}{}", param.name, if param.required { "" } else { "?" }))
        .collect();
    format!("{}({})", spec.row.name, params.join(","))
}

fn listed(spec: &CommandSpec) -> impl Iterator<Item = &Param> {
    let worthwhile = move |param: &&Param| {
        // Budgets are set where a page is read; a diff that overflows says what to read.
        let rare = matches!(&*param.name, "budget" | "full") && Tool::of(&spec.row) != Tool::Read;
        param.required || !(rare || UNLISTED.contains(&&*param.name))
    };
    spec.params.iter().filter(worthwhile)
}

/// One flat object that admits the parameters of all of a tool's commands.
fn schema(tool: Tool, commands: &[&CommandSpec]) -> Map<String, Value> {
    let params: Vec<_> =
        commands.iter().filter(|it| !is_rare(it)).flat_map(|it| listed(it)).collect();
    let mut properties = Map::new();
    let mut required = vec!["command"];
    if tool.is_one_command() {
        required = params.iter().filter(|p| p.required).map(|p| &*p.name).collect();
    } else {
        let names = commands.iter().map(|spec| spec.row.name);
        properties.insert("command".to_owned(), typed(&["string"], names.collect()));
    }
    for param in &params {
        let namesakes: Vec<_> = params.iter().copied().filter(|p| p.name == param.name).collect();
        properties.entry(&param.name).or_insert_with(|| property(&namesakes));
    }
    let mut schema = Map::new();
    schema.insert("type".to_owned(), "object".into());
    schema.insert("properties".to_owned(), properties.into());
    if !required.is_empty() {
        schema.insert("required".to_owned(), required.into());
    }
    schema
}

/// The schema that admits every one of these parameters, which share a name.
fn property(namesakes: &[&Param]) -> Value {
    let types = distinct(namesakes.iter().map(|param| match param.kind {
        Kind::Boolean => "boolean",
        Kind::Integer | Kind::Number => "number",
        Kind::TextList | Kind::Commands => "array",
        _ => "string",
    }));
    let closed = namesakes.iter().all(|param| !param.choices.is_empty());
    let choices = namesakes.iter().filter(|_| closed).flat_map(|param| &param.choices);
    let mut schema = typed(&types, distinct(choices.map(String::as_str)));
    if namesakes.iter().any(|param| param.kind == Kind::Commands) {
        // Strict clients close every object to the keys that it lists, so a step may be text too.
        schema["items"] =
            json!({"type": ["object", "string"], "properties": {"command": {"type": "string"}}});
    } else if types.contains(&"array") {
        schema["items"] = json!({"type": "string"});
    }
    schema
}

fn typed(types: &[&str], choices: Vec<&str>) -> Value {
    let mut schema = match types {
        [only] => json!({"type": only}),
        several => json!({"type": several}),
    };
    if !choices.is_empty() {
        schema["enum"] = choices.into();
    }
    schema
}

fn distinct<'a>(words: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    words.fold(Vec::new(), |mut kept, word| {
        if !kept.contains(&word) {
            kept.push(word);
        }
        kept
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A call made from nothing but the listed schema of each required parameter.
    fn call_from(schema: &Map<String, Value>, spec: &CommandSpec) -> Map<String, Value> {
        let example = |param: &Param| {
            let listed = &schema["properties"][&param.name];
            assert!(listed.is_object(), "{} lacks {}", spec.row.name, param.name);
            let own = |choice: &&Value| param.choices.iter().any(|own| *choice == own);
            match (listed["enum"].as_array(), param.kind) {
                (Some(choices), _) => choices.iter().find(own).unwrap().clone(),
                (_, Kind::Integer | Kind::Number) => json!(1),
                (_, Kind::Commands) => json!([{"command": "diff"}]),
                _ => json!(param.choices.first().map_or("a", String::as_str)),
            }
        };
        // `drag` needs one of two parameters, which no flat schema can say.
        let required = spec.params.iter().filter(|param| param.required || param.name == "to");
        required.map(|param| (param.name.clone(), example(param))).collect()
    }

    #[test]
    fn every_command_is_reached_through_exactly_one_listed_tool() {
        let list = list();
        for spec in spec::commands() {
            // Another tool's name for a command is reached by tabhand's own.
            let name = spec.stands_for().unwrap_or(spec.row.name);
            let spec = spec::commands_where(|row| row.name == name).remove(0);
            let offers = |tool: &&Description| {
                let commands = tool.input_schema["properties"]["command"]["enum"].as_array();
                commands.map_or(tool.name == name, |commands| commands.contains(&name.into()))
            };
            let [tool] = list.iter().filter(offers).collect::<Vec<_>>()[..] else {
                panic!("not exactly one tool offers {name}");
            };
            if is_rare(&spec) {
                assert!(super::super::tool::help(name).unwrap().contains(tool.name));
                continue;
            }
            let mut arguments = call_from(&tool.input_schema, &spec);
            if tool.input_schema["properties"]["command"].is_object() {
                arguments.insert("command".to_owned(), name.into());
                assert!(tool.description.contains(&format!("\n{name}(")));
            }
            let command = Tool::named(tool.name).unwrap().command(arguments);
            assert_eq!(command.map(|command| command.name()), Ok(name));
        }
    }

    #[test]
    fn a_new_row_is_listed_with_its_parameters() {
        let mut commands = spec::commands();
        let mut new = commands.iter().find(|spec| spec.row.name == "is").unwrap().clone();
        new.row.name = "fs stat";
        new.row.group = spec::Group::Shell;
        new.params[1].name = "inode".to_owned();
        commands.push(new);
        let read = list_of(&commands).into_iter().find(|tool| tool.name == "read").unwrap();
        assert!(read.description.contains("\nfs stat(check,inode)"));
        assert_eq!(read.input_schema["properties"]["inode"], json!({"type": "string"}));
    }
}

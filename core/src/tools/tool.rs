//! The tools: which commands each one runs, and how a call becomes a command.
//!
//! A command's group and effect choose its tool, so a new row in the command table needs no edit
//! here.

use std::fmt::Write;

use serde_json::{Map, Value};
use tabhand_base::{Code, Error, Result};

use crate::{
    Command,
    spec::{self, CommandSpec, Group, Kind, Row},
};

/// A tool.
#[allow(missing_docs)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Navigate,
    Read,
    Act,
    Screenshot,
    Batch,
    Session,
    Help,
}

impl Tool {
    /// Every tool, in the order of the list.
    pub const ALL: [Self; 7] = [
        Self::Navigate,
        Self::Read,
        Self::Act,
        Self::Screenshot,
        Self::Batch,
        Self::Session,
        Self::Help,
    ];

    /// The tool with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.name() == name)
    }

    /// The tool that runs a command. A user may let `read` run unasked, so whatever
    /// can change a page or write a file is kept out of it.
    pub fn of(row: &Row) -> Self {
        Self::named(row.name).filter(|tool| tool.is_one_command()).unwrap_or(match row.group {
            Group::Navigate => Self::Navigate,
            Group::Read | Group::Shell if row.read_only() => Self::Read,
            Group::Read | Group::Shell | Group::Act => Self::Act,
            _ => Self::Session,
        })
    }

    /// The tool that runs the command `name`. For an unknown one, any tool can say so.
    pub fn running(name: &str) -> Self {
        find(name).map_or(Self::Act, |spec| Self::of(&spec.row))
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Navigate => "navigate",
            Self::Read => "read",
            Self::Act => "act",
            Self::Screenshot => "screenshot",
            Self::Batch => "batch",
            Self::Session => "session",
            Self::Help => "help",
        }
    }

    /// Whether the tool runs only the command of its own name, and so takes no `command`.
    pub fn is_one_command(self) -> bool {
        matches!(self, Self::Screenshot | Self::Batch)
    }

    /// Reads a call's arguments as one of this tool's commands.
    pub fn command(self, mut arguments: Map<String, Value>) -> Result<Command> {
        let name = match arguments.shift_remove("command") {
            Some(Value::String(name)) => name,
            None | Some(Value::Null) if self.is_one_command() => self.name().to_owned(),
            _ => {
                let error = Error::new(Code::Usage, "`command` must name a command");
                return Err(error.with_hint(self.choices()));
            }
        };
        let row = find(&name).map_err(|error| error.with_hint(self.choices()))?.row;
        if Self::of(&row) != self {
            let message = format!("the {} tool doesn't run `{}`", self.name(), row.name);
            let hint = format!("Call the {} tool.", Self::of(&row).name());
            return Err(Error::new(Code::Usage, message).with_hint(hint));
        }
        ask_for_images(row.name, &mut arguments);
        Command::new(row.name, arguments.into()).map_err(|error| {
            // A model can't run `--help`, so it is given the help itself.
            let help = help(row.name).unwrap_or_default();
            error.with_hint(help)
        })
    }

    fn choices(self) -> String {
        let commands = spec::commands_where(|row| Self::of(row) == self);
        let offered = commands.iter().filter(|spec| spec.stands_for().is_none());
        let names: Vec<_> = offered.map(|spec| spec.row.name).collect();
        format!("The {} tool runs: {}.", self.name(), names.join(", "))
    }
}

/// What the help tool says of the command `name`: its description, and every parameter.
pub fn help(name: &str) -> Result<String> {
    let spec = find(name)?;
    let mut text =
        format!("{} ({} tool): {}", spec.row.name, Tool::of(&spec.row).name(), spec.about);
    for param in &spec.params {
        let holds = match param.kind {
            _ if !param.choices.is_empty() => &param.choices.join("|"),
            Kind::Boolean => "true|false",
            Kind::Integer | Kind::Number => "number",
            Kind::TextList => "text or list",
            Kind::Commands => "list of commands",
            _ => "text",
        };
        let required = if param.required { ", required" } else { "" };
        let _ = write!(text, "\n  {} ({holds}{required}): {}", param.name, param.about);
    }
    Ok(text)
}

pub(super) fn find(name: &str) -> Result<CommandSpec> {
    let words = name.replace([':', '_'], " ");
    let mut found = spec::commands_where(|row| row.name == words || row.aliases.contains(&&*words));
    found.pop().ok_or_else(|| {
        let shown: String = name.chars().take(60).collect();
        Error::new(Code::Usage, format!("unknown command {shown:?}"))
            .with_hint("Each tool's description lists its commands.")
    })
}

/// Makes every screenshot that names no file come back in the reply.
fn ask_for_images(command: &str, params: &mut Map<String, Value>) {
    if command == "screenshot" && params.get("path").is_none_or(Value::is_null) {
        params.insert("base64".to_owned(), true.into());
    }
    let steps = params.get_mut("steps").and_then(Value::as_array_mut);
    for step in steps.into_iter().flatten().filter_map(Value::as_object_mut) {
        let command = step.get("command").and_then(Value::as_str).unwrap_or_default().to_owned();
        ask_for_images(&command, step);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn call(tool: Tool, arguments: Value) -> Result<Command> {
        tool.command(arguments.as_object().unwrap().clone())
    }

    #[test]
    fn the_read_tool_refuses_whatever_changes_a_page_or_a_file() {
        for name in ["click", "eval", "open", "batch", "screenshot", "stop"] {
            let error = call(Tool::Read, json!({"command": name})).unwrap_err();
            assert!(error.message.contains("doesn't run"), "{error:?}");
        }
    }

    #[test]
    fn a_mistake_is_answered_with_what_would_be_right() {
        for (arguments, message, hint) in [
            (json!({}), "`command` must", "click, tap, hover"),
            (json!({"command": "clik"}), "unknown command \"clik\"", "click, tap, hover"),
            (json!({"command": "snapshot"}), "doesn't run", "the read tool"),
            (json!({"command": "click", "ref": "@e1"}), "`ref`", "selector (text, required)"),
        ] {
            let error = call(Tool::Act, arguments).unwrap_err();
            assert_eq!(error.code, Code::Usage);
            assert!(error.message.contains(message) && error.hint.contains(hint), "{error:?}");
        }
    }

    #[test]
    fn a_screenshot_is_an_image_unless_it_names_a_file() {
        let steps = json!([{"command": "screenshot"}, {"command": "screenshot", "path": "a.png"}]);
        let batch = call(Tool::Batch, json!({"steps": steps})).unwrap();
        assert_eq!(batch.params()["steps"][0]["base64"], true);
        assert_eq!(batch.params()["steps"][1], steps[1]);
    }
}

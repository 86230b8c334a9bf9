//! A command as callers make it: a name from the table, and parameters that have been checked.

use std::any::TypeId;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tabhand_base::{Code, Error, Result, text};
use tabhand_rerun::plan::Nature;

use crate::{
    commands::{
        Call, ENTRIES, Entry,
        read::{eval::Evaluated, wait::Waited},
    },
    definition::{Effect, Row, Scope, Tag},
    turn::Limits,
};

/// A command with checked parameters. As JSON it is `{"command": NAME, ...parameters}`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>", into = "Map<String, Value>")]
pub struct Command {
    entry: &'static Entry,
    params: Map<String, Value>,
    pub(crate) call: Call,
    pub(crate) limits: Limits,
}

impl Command {
    /// Checks `params` (an object with camelCase keys, or null) against the command `name`,
    /// whose words are separated by a space or a colon. A null parameter counts as absent.
    pub fn new(name: &str, params: Value) -> Result<Self> {
        let entry = find(name)?;
        let mut params = match params {
            Value::Object(params) => params,
            Value::Null => Map::new(),
            _ => return Err(Error::new(Code::Usage, "a command's parameters must be an object")),
        };
        params.retain(|_, value| !value.is_null());
        let mut own = params.clone();
        let limits = Limits::take(entry.row.name, entry.row.shared_options(), &mut own)?;
        let call = (entry.parse)(own)?;
        Ok(Self { entry, call, params, limits })
    }

    /// Reads `{"command": NAME, ...parameters}`.
    pub fn from_json(value: Value) -> Result<Self> {
        match value {
            Value::Object(object) => object.try_into(),
            _ => Err(Error::new(Code::Usage, "a command must be an object")),
        }
    }

    /// The command's name, its words separated by a space.
    pub fn name(&self) -> &'static str {
        self.entry.row.name
    }

    /// The parameters as given.
    pub fn params(&self) -> &Map<String, Value> {
        &self.params
    }

    /// The command's row in the table.
    pub fn row(&self) -> Row {
        self.entry.row
    }

    pub(crate) fn tags(&self) -> &'static [Tag] {
        self.entry.tags
    }

    pub(crate) fn is(&self, tag: Tag) -> bool {
        self.entry.tags.contains(&tag)
    }

    /// The parameter whose text goes into the page.
    pub(crate) fn entered(&self) -> Option<&'static str> {
        entered(self.entry.tags)
    }

    /// Whether its result is a `T`.
    pub(crate) fn gives<T: 'static>(&self) -> bool {
        (self.entry.result)() == TypeId::of::<T>()
    }
}

/// What the command `name` is to a rerun.
pub(crate) fn nature(name: &str) -> Option<Nature> {
    let Entry { row, tags, result, .. } = find(name).ok()?;
    let enters = entered(tags);
    Some(match () {
        () if result() == TypeId::of::<Waited>() => Nature::Waits,
        () if result() == TypeId::of::<Evaluated>() => Nature::Scripts,
        () if row.read_only() || tags.contains(&Tag::Saves) || tags.contains(&Tag::Unrecorded) => {
            Nature::Reads
        }
        () if row.scope != Scope::Page
            || row.effect == Effect::Runs && tags.contains(&Tag::Starts) =>
        {
            Nature::Reads
        }
        () => Nature::Acts { enters, leaves: tags.contains(&Tag::Leaves) },
    })
}

pub(crate) fn positionals(name: &str) -> &'static [&'static str] {
    find(name).map_or(&[], |entry| entry.row.positionals)
}

fn entered(tags: &[Tag]) -> Option<&'static str> {
    tags.iter().find_map(|tag| if let Tag::Enters(key) = tag { Some(*key) } else { None })
}

fn find(name: &str) -> Result<&'static Entry> {
    let name = name.replace(':', " ");
    let named = |entry: &&Entry| entry.row.name == name || entry.row.aliases.contains(&&*name);
    ENTRIES.iter().find(named).ok_or_else(|| {
        let shown = text::quote(&text::clip(&name, 60));
        let error = Error::new(Code::Usage, format!("unknown command {shown}"));
        match text::nearest(&name, ENTRIES.iter().map(|entry| entry.row.name)) {
            Some(near) => error.with_hint(format!("Did you mean `{near}`?")),
            None => error,
        }
    })
}

/// Shows no parameter, because one may be a password.
impl std::fmt::Debug for Command {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Command").field(&self.name()).finish()
    }
}

impl TryFrom<Map<String, Value>> for Command {
    type Error = Error;

    fn try_from(mut object: Map<String, Value>) -> Result<Self> {
        match object.shift_remove("command") {
            Some(Value::String(name)) => Self::new(&name, object.into()),
            _ => Err(Error::new(Code::Usage, "a command needs its name under `command`")),
        }
    }
}

impl From<Command> for Map<String, Value> {
    fn from(command: Command) -> Self {
        [("command".to_owned(), command.name().into())].into_iter().chain(command.params).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_command_survives_json() {
        let given = json!({"command": "mouse click", "x": 1, "y": 2.5, "timeout": 50});
        let command = Command::from_json(given.clone()).unwrap();
        assert_eq!(serde_json::to_value(&command).unwrap(), given);
        assert_eq!(Command::new("key", json!({"key": "a"})).unwrap().name(), "press");
        assert_eq!(Command::new("tab:list", Value::Null).unwrap().name(), "tab list");
    }

    #[test]
    fn a_mistake_is_a_usage_error_that_names_it() {
        for (name, params, message, hint) in [
            ("clik", json!({}), "unknown command \"clik\"", "`click`"),
            ("fill", json!({"presEnter": true}), "unknown option `presEnter`", "`pressEnter`"),
            ("click", json!({}), "missing `selector`", "click --help"),
            ("get", json!({"what": "titel"}), "what: unknown value `titel`", "`title`"),
            ("mouse click", json!({"x": "a", "y": 1}), "x: invalid type", "--help"),
            ("diff", json!({"timeout": -1}), "timeout: invalid value", "--help"),
            ("get", json!({"what": "url", "budget": 500}), "unknown option `budget`", ""),
        ] {
            let error = Command::new(name, params).unwrap_err();
            assert_eq!(error.code, Code::Usage);
            assert!(error.message.contains(message) && error.hint.contains(hint), "{error:?}");
        }
    }
}

//! Reading the calls of clients with strict schemas.
//!
//! Such a client must give every parameter of a tool, though a command takes only a few. It fills
//! the others with `""`, `0`, `false`, `[]` or null, or with any value of an enumeration. It can give
//! a batch's steps only as text.

use serde_json::{Map, Value};
use tabhand_base::{Code, Error, Result};

use super::{
    describe,
    tool::{Tool, find},
};
use crate::{
    commands::ENTRIES,
    definition::Tag,
    spec::{CommandSpec, Kind},
};

/// The arguments that the model meant.
pub(super) fn remove(tool: Tool, mut arguments: Map<String, Value>) -> Result<Map<String, Value>> {
    if tool.is_one_command() && arguments.get("command").is_none_or(is_blank) {
        arguments.insert("command".to_owned(), tool.name().into());
    }
    // Listing a tool's parameters takes time, and an ordinary call has no need of them.
    if arguments.values().any(is_blank) {
        remove_from(&mut arguments, &describe::properties(tool));
    }
    let steps = arguments.get_mut("steps").filter(|_| tool == Tool::Batch);
    for (number, step) in (1..).zip(steps.and_then(Value::as_array_mut).into_iter().flatten()) {
        if let Value::String(text) = step {
            *step = serde_json::from_str(text).map_err(|error| {
                Error::new(Code::Usage, format!("step {number} is not JSON: {error}"))
                    .with_hint(r#"A step is such as {"command":"click","selector":"@e1"}."#)
            })?;
        }
        if let Value::Object(step) = step {
            remove_from(step, &Map::new());
        }
    }
    Ok(arguments)
}

fn is_blank(value: &Value) -> bool {
    let is_empty_list = value.as_array().is_some_and(Vec::is_empty);
    value.is_null() || value == "" || value == false || value.as_f64() == Some(0.0) || is_empty_list
}

/// `listed` is what the client was told that it may give.
fn remove_from(call: &mut Map<String, Value>, listed: &Map<String, Value>) {
    let name = call.get("command").and_then(Value::as_str);
    let Some(spec) = name.and_then(|name| find(name).ok()) else { return };
    let is_foreign = |key: &str| key != "command" && spec.params.iter().all(|it| it.name != key);
    // Only a call that has every listed key is known to be filled. In any other, a blank for one of
    // the command's own parameters is what the model chose.
    let is_filled = !listed.is_empty() && listed.keys().all(|key| call.contains_key(key));
    call.retain(|key, value| {
        let schema = listed.get(key).filter(|_| is_filled);
        match is_foreign(key) {
            true => !is_blank(value) && schema.is_none_or(|it| it.get("enum").is_none()),
            false => schema.is_none() || !stands_for_absent(&spec, key, value),
        }
    });
}

/// Whether a filled call's value for one of the command's own parameters says only "not given".
fn stands_for_absent(spec: &CommandSpec, key: &str, value: &Value) -> bool {
    let Some(param) = spec.params.iter().find(|param| param.name == key) else { return false };
    let entries = ENTRIES.iter().filter(|entry| entry.row.name == spec.row.name);
    let is_entered =
        entries.flat_map(|it| it.tags).any(|tag| matches!(tag, Tag::Enters(it) if *it == key));
    // Such as the tab 0.
    let is_name = value.is_number() && param.kind == Kind::Text;
    is_blank(value) && !(param.required || is_entered || is_name)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(tool: Tool, arguments: Value) -> Result<Value> {
        let command = tool.command(remove(tool, arguments.as_object().unwrap().clone())?)?;
        Ok(Map::from(command).into())
    }

    /// `meant`, and a filler for every other parameter of the tool.
    fn filled(tool: Tool, meant: &Value) -> Value {
        let filler = |schema: &Value| match schema["type"].as_str() {
            _ if schema["enum"].is_array() => schema["enum"][0].clone(),
            Some("number") => json!(0),
            Some("boolean") => json!(false),
            Some("array") => json!([]),
            _ => json!(""),
        };
        let mut call = meant.as_object().unwrap().clone();
        for (key, schema) in describe::properties(tool) {
            call.entry(key).or_insert(filler(&schema));
        }
        call.into()
    }

    #[test]
    fn a_filled_call_is_the_call_that_was_meant() {
        for (tool, meant) in [
            (Tool::Navigate, json!({"command": "back", "wait": "load"})),
            (Tool::Navigate, json!({"command": "tab close", "tab": 0})),
            (Tool::Read, json!({"command": "snapshot"})),
            (Tool::Read, json!({"command": "get", "what": "title"})),
            (Tool::Act, json!({"command": "fill", "selector": "#a", "value": ""})),
            (Tool::Act, json!({"command": "mouse hover", "x": 0, "y": 0})),
            (Tool::Act, json!({"command": "dialog accept", "text": ""})),
            (Tool::Session, json!({"command": "status"})),
        ] {
            assert_eq!(read(tool, filled(tool, &meant)), Ok(meant));
        }
    }

    #[test]
    fn in_other_calls_only_a_foreign_blank_is_ignored() {
        let call = json!({"command": "console", "limit": 0, "selector": ""});
        assert_eq!(read(Tool::Read, call), Ok(json!({"command": "console", "limit": 0})));
        let error = read(Tool::Read, json!({"command": "console", "selector": "a"})).unwrap_err();
        assert!(error.message.contains("`selector`"), "{error:?}");
    }

    #[test]
    fn a_step_may_be_json_text() {
        let steps = json!([r#"{"command": "back", "url": ""}"#, {"command": "diff"}]);
        let batch = read(Tool::Batch, json!({"steps": steps, "timeout": 0})).unwrap();
        let steps = json!([{"command": "back"}, {"command": "diff"}]);
        assert_eq!(batch, json!({"command": "batch", "steps": steps}));
        let error = read(Tool::Batch, json!({"steps": ["back"]})).unwrap_err();
        assert!(error.message.starts_with("step 1 is not JSON"), "{error:?}");
    }
}

//! The steps of a batch, from arguments or from standard input.

use std::{
    collections::HashMap,
    io::{self, IsTerminal, Read},
};

use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};
use tabhand_base::encoding;
use tabhand_core::{
    Code, Command, Error, Result,
    spec::{self, Kind},
};

use super::{Catalog, command, parse_step, split, usage};

const LARGEST_INPUT: u64 = 16 << 20;

/// Each source is a command line, a JSON command, a list of words, or a JSON array of those.
pub(super) fn steps(catalog: Catalog, mut sources: Vec<String>) -> Result<Value> {
    if sources.is_empty() && !io::stdin().is_terminal() || sources == ["-"] {
        sources = sources_in(&standard_input()?);
    }
    let mut steps = Vec::new();
    for source in sources {
        let before = steps.len();
        let at = |index| move |error| numbered(before + index, error);
        if !source.trim_start().starts_with(['{', '[']) {
            steps
                .push(split(&source).and_then(|words| parse_step(catalog, &words)).map_err(at(0))?);
            continue;
        }
        let json: &RawValue = parse(&source).map_err(at(0))?;
        let list: Vec<&RawValue> = parse(json.get()).unwrap_or_else(|_| vec![json]);
        let each =
            list.iter().enumerate().map(|(index, step)| read(catalog, step).map_err(at(index)));
        match each.collect::<Result<Vec<_>>>() {
            Ok(each) => steps.extend(each),
            // `["back", "back"]` is two commands, and `["click", "#go"]` can only be one.
            Err(error) if is_word_list(&list) => {
                let stands_alone = list.first().is_some_and(|first| read(catalog, first).is_ok());
                let first_error = |own| if stands_alone { error } else { at(0)(own) };
                steps.push(read(catalog, json).map_err(first_error)?);
            }
            Err(error) => return Err(error),
        }
    }
    match steps.is_empty() {
        true => Err(usage("batch", "there are no commands")),
        false => Ok(steps.into_iter().map(|step| Value::Object(step.into())).collect()),
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| usage("batch", error))
}

/// A string's text, or a number or a boolean as it was written: `1.50` keeps its zero.
fn word(json: &RawValue) -> Option<String> {
    match parse::<Value>(json.get()).ok()? {
        Value::String(text) => Some(text),
        Value::Number(_) | Value::Bool(_) => Some(json.get().to_owned()),
        _ => None,
    }
}

fn is_word_list(list: &[&RawValue]) -> bool {
    let words: Option<Vec<_>> = list.iter().map(|it| word(it)).collect();
    words.is_some_and(|words| words.first().is_some_and(|first| !first.contains(' ')))
}

fn read(catalog: Catalog, step: &RawValue) -> Result<Command> {
    match parse::<Value>(step.get())? {
        Value::String(line) => parse_step(catalog, &split(&line)?),
        Value::Array(_) => {
            let words = parse::<Vec<&RawValue>>(step.get())?.into_iter().map(word);
            let words: Option<Vec<_>> = words.collect();
            parse_step(
                catalog,
                &words.ok_or_else(|| usage("batch", "a word is a string or a number"))?,
            )
        }
        Value::Object(mut params) => {
            let Some(Value::String(name)) = params.shift_remove("command") else {
                return Err(usage("batch", "a command needs its name under `command`"));
            };
            command(&name, params.clone()).or_else(|_| {
                retype(&name, &mut params, &parse(step.get())?);
                command(&name, params)
            })
        }
        _ => Err(usage("batch", "a step is a command line or an object")),
    }
}

/// Takes a number given for text, and a number or a boolean given as text, as a command line would.
fn retype(name: &str, params: &mut Map<String, Value>, written: &HashMap<String, &RawValue>) {
    let name = name.replace(':', " ");
    let specs = spec::commands_where(|row| row.name == name || row.aliases.contains(&&*name));
    for param in specs.iter().flat_map(|spec| &spec.params) {
        let Some(word) = written.get(&param.name).and_then(|it| word(it)) else { continue };
        let value = match param.kind {
            Kind::Text | Kind::TextList => Some(word.into()),
            Kind::Integer => word.trim().trim_end_matches(".0").parse::<i64>().ok().map(Into::into),
            _ => serde_json::from_str(&word).ok(),
        };
        params.extend(value.map(|value| (param.name.clone(), value)));
    }
}

fn numbered(index: usize, error: Error) -> Error {
    Error::new(error.code, format!("step {}: {}", index + 1, error.message)).with_hint(error.hint)
}

fn standard_input() -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin().take(LARGEST_INPUT + 1).read_to_end(&mut bytes).map_err(|error| {
        Error::new(Code::InvalidInput, format!("can't read standard input: {error}"))
    })?;
    if bytes.len() as u64 > LARGEST_INPUT {
        return Err(Error::new(Code::LimitExceeded, "a batch is at most 16 MiB"));
    }
    match encoding::decode(&bytes) {
        (text, false) => Ok(text.into_owned()),
        (_, true) => Err(Error::new(
            Code::InvalidInput,
            "standard input is not UTF-8, or UTF-16 with a byte-order mark",
        )
        .with_hint("Save it as UTF-8.")),
    }
}

/// One JSON text, or else the lines that are neither empty nor comments.
fn sources_in(input: &str) -> Vec<String> {
    let input = input.trim();
    let lines = input.split(['\n', '\r']).map(str::trim);
    // An array that is broken is still one text, so that the error can give its line.
    let is_json = |text: &str| serde_json::from_str::<&RawValue>(text).is_ok();
    let opens_array = input.starts_with('[') && !lines.clone().next().is_some_and(is_json);
    if opens_array || (input.starts_with('{') && is_json(input)) {
        return vec![input.to_owned()];
    }
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn input_is_one_json_text_or_lines() {
        let lines = "# sign in\r\nclick #go\r\n\r\n{\"command\": \"back\"}\r\n";
        assert_eq!(sources_in(lines), ["click #go", "{\"command\": \"back\"}"]);
        assert_eq!(sources_in("[\n\"back\",\n\"back\"\n]\n").len(), 1);
        assert_eq!(sources_in("{\n\"command\": \"back\"\n}").len(), 1);
    }
}

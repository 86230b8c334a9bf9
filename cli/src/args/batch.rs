//! The steps of a batch, from arguments or from standard input.

use std::io::{self, IsTerminal, Read};

use serde_json::Value;
use tabhand_core::{Code, Error, Result};

use super::{Catalog, command, parse_step, usage};

const LARGEST_INPUT: u64 = 16 << 20;

/// Each source is a command line, a JSON command, or a JSON array of either or of word lists.
pub(super) fn steps(catalog: Catalog, mut sources: Vec<String>) -> Result<Value> {
    if sources.is_empty() && !io::stdin().is_terminal() || sources == ["-"] {
        sources = sources_in(&standard_input()?);
    }
    let mut steps = Vec::new();
    for source in sources {
        let given = match source.trim_start().starts_with(['{', '[']) {
            false => vec![source.into()],
            true => match serde_json::from_str(&source) {
                Ok(Value::Array(list)) => list,
                Ok(one) => vec![one],
                Err(error) => return Err(numbered(steps.len(), usage("batch", error))),
            },
        };
        for step in given {
            steps.push(read(catalog, step).map_err(|error| numbered(steps.len(), error))?);
        }
    }
    if steps.is_empty() { Err(usage("batch", "there are no commands")) } else { Ok(steps.into()) }
}

fn read(catalog: Catalog, step: Value) -> Result<Value> {
    let step = match step {
        Value::String(line) => parse_step(catalog, &split(&line)?)?,
        Value::Array(_) => parse_step(
            catalog,
            &serde_json::from_value::<Vec<_>>(step).map_err(|e| usage("batch", e))?,
        )?,
        Value::Object(mut params) => match params.shift_remove("command") {
            Some(Value::String(name)) => command(&name, params)?,
            _ => return Err(usage("batch", "a command needs its name under `command`")),
        },
        _ => return Err(usage("batch", "a step is a command line or an object")),
    };
    Ok(Value::Object(step.into()))
}

fn numbered(index: usize, error: Error) -> Error {
    Error::new(error.code, format!("step {}: {}", index + 1, error.message)).with_hint(error.hint)
}

fn standard_input() -> Result<String> {
    let mut text = String::new();
    io::stdin().take(LARGEST_INPUT + 1).read_to_string(&mut text).map_err(|error| {
        Error::new(Code::InvalidInput, format!("can't read standard input: {error}"))
    })?;
    if text.len() as u64 > LARGEST_INPUT {
        return Err(Error::new(Code::LimitExceeded, "a batch is at most 16 MiB"));
    }
    Ok(text)
}

/// One JSON text, or else the lines that are neither empty nor comments.
fn sources_in(input: &str) -> Vec<String> {
    let input = input.trim_start_matches('\u{feff}').trim();
    if input.starts_with('[') || serde_json::from_str::<serde_json::Map<_, _>>(input).is_ok() {
        return vec![input.to_owned()];
    }
    let lines = input.split(['\n', '\r']).map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}

/// A line's words, with a shell's quotes and backslashes and nothing else of a shell's: `#` begins
/// a selector here, not a comment.
pub(crate) fn split(line: &str) -> Result<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        let literal = match (quote, c) {
            (None, c) if c.is_ascii_whitespace() => {
                words.extend(word.take());
                continue;
            }
            (None, '\'' | '"') => {
                quote = Some(c);
                None
            }
            (Some(open), c) if c == open => quote.take().and(None),
            (None, '\\') => chars.next().or(Some(c)),
            (Some('"'), '\\') => chars.next_if(|next| matches!(next, '"' | '\\')).or(Some(c)),
            _ => Some(c),
        };
        word.get_or_insert_default().extend(literal);
    }
    if let Some(open) = quote {
        return Err(Error::new(Code::Usage, format!("a {open} quote is never closed"))
            .with_hint("Close it, or put a backslash before it."));
    }
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_splits_as_in_a_shell_but_nothing_expands() {
        let words = split(r#" fill #a\ b  "say \"\n\" $HOME" '' 'it'\''s' * "#).unwrap();
        assert_eq!(words, ["fill", "#a b", r#"say "\n" $HOME"#, "", "it's", "*"]);
        assert_eq!(split("type 'open").unwrap_err().code, Code::Usage);
    }

    #[test]
    fn input_is_one_json_text_or_lines() {
        let lines = "\u{feff}# sign in\r\nclick #go\r\n\r\n{\"command\": \"back\"}\r\n";
        assert_eq!(sources_in(lines), ["click #go", "{\"command\": \"back\"}"]);
        assert_eq!(sources_in("[\n\"back\",\n\"back\"\n]\n").len(), 1);
        assert_eq!(sources_in("{\n\"command\": \"back\"\n}").len(), 1);
    }
}

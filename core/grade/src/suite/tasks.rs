//! A suite's task file. It is `grade`'s, but each task must be one that an agent can be given.

use std::collections::HashMap;

use serde_json::value::RawValue;
use tabhand_base::{Code, Error, Result, encoding, text};

use crate::run::{Task, json, task_values};

/// The id of a file's only task, if it has none.
const ONLY: &str = "task";
const LONGEST_ID: usize = 200;

/// The tasks in a file, in order, each with an id. Each must also pass `check`, and an error names
/// the line that the task begins on.
pub fn read_tasks(
    name: &str,
    bytes: &[u8],
    check: impl Fn(&Task) -> Result<()>,
) -> Result<Vec<Task>> {
    let content = encoding::repair(encoding::decode_strictly(name, bytes)?);
    let rows = rows(&content).map_err(|error| json::broken(name, &error))?;
    task_values::check_keys(name, &content)?;
    let (mut tasks, mut lines) = (Vec::new(), HashMap::new());
    for &(line, row) in &rows {
        let mut read = || {
            let value = serde_json::from_str(row).map_err(|it| json::broken("the task", &it))?;
            let mut task = Task::from_json(&value)?;
            task.id = task.id.or((rows.len() == 1).then(|| ONLY.to_owned()));
            let id = task.id.clone().ok_or_else(|| invalid("the task has no `id`"))?;
            if task.instruction.is_empty() {
                return Err(invalid("the task has no `instruction`"));
            }
            if id.len() > LONGEST_ID || id.contains(char::is_control) {
                let rule = format!("at most {LONGEST_ID} bytes, with no control character");
                return Err(invalid(format!("an `id` is {rule}")));
            }
            if let Some(first) = lines.insert(id.clone(), line) {
                return Err(invalid(format!("line {first} has the id {} too", text::quote(&id))));
            }
            check(&task).map(|()| task)
        };
        tasks.push(read().map_err(|mut error| {
            error.message = format!("{}, line {line}: {}", text::one_line(name), error.message);
            error
        })?);
    }
    if tasks.is_empty() {
        return Err(invalid(format!("{} holds no task", text::one_line(name))));
    }
    Ok(tasks)
}

/// The text of each value, or of each item of the only array, with the line that it begins on.
fn rows(content: &str) -> serde_json::Result<Vec<(usize, &str)>> {
    let stream = serde_json::Deserializer::from_str(content).into_iter();
    let mut values: Vec<&RawValue> = stream.collect::<Result<_, _>>()?;
    if let [only] = values[..]
        && only.get().starts_with('[')
    {
        values = serde_json::from_str(only.get())?;
    }
    let (mut line, mut counted) = (1, 0);
    let placed = values.into_iter().map(RawValue::get).map(|row| {
        let start = row.as_ptr().addr() - content.as_ptr().addr();
        line += content[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        (line, row)
    });
    Ok(placed.collect())
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(Code::InvalidInput, message).with_hint("See \"Tasks\" in docs/suites.md.")
}

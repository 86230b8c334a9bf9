//! The task that a recording starts with.

use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, ports::Files, text};
use tabhand_grade::run::{Task, Tasks};

use super::Plan;

const LARGEST_FILE: u64 = 64 << 20;

/// The task for the run in `folder`. It may be empty, since `grade --task` can supply it.
pub(super) async fn read(plan: &Plan, folder: &str, files: &dyn Files) -> Result<Task> {
    let mut task = match &plan.task {
        None => Task::default(),
        Some(Value::String(json)) if json.trim_start().starts_with('{') => {
            pick(&Tasks::parse("the task", json.as_bytes())?, plan, folder)?
        }
        Some(Value::String(path)) => {
            let bytes = files.read(path, LARGEST_FILE).await.map_err(|error| match error.code {
                Code::NotFound => error.with_hint("Name a task file, or use `instruction`."),
                _ => error,
            })?;
            pick(&Tasks::parse(path, &bytes)?, plan, folder)?
        }
        Some(task) => Task::from_json(task)?,
    };
    if let Some(instruction) = &plan.instruction {
        task.overlay(&Task::from_json(&json!({ "instruction": instruction }))?);
    }
    Ok(task)
}

fn pick(tasks: &Tasks, plan: &Plan, folder: &str) -> Result<Task> {
    let name = folder.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(folder);
    let id = plan.id.as_deref().unwrap_or(name);
    tasks.get(id).or(tasks.sole().filter(|_| plan.id.is_none())).cloned().ok_or_else(|| {
        Error::new(Code::NotFound, format!("no task has the id {}", text::quote(id)))
            .with_hint("Pick one with `id`, or name the folder after it.")
    })
}

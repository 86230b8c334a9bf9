//! What an agent was asked, and the files that say so.

use std::collections::BTreeMap;

use serde_json::Value;
use tabhand_base::{Result, text};

use super::{
    Check,
    data::{data, plain},
    files::too_large,
    json::{self, Loose},
    task_values::{check_keys, either, invalid, list, text_at, within},
};

const LARGEST_FILE: usize = 64 << 20;

data! {
    /// A task: Stagehand's TaskSpec, plus checks that need no model.
    struct Task {
        /// What the agent was asked to do.
        instruction: String,
        ;
        /// The id that matches it to a run.
        id?: String,
        /// The page that the agent started on.
        init_url?: String,
        /// The right answer.
        expected_answer?: String,
        /// What must hold at the end.
        checks?: Vec<Check>,
        /// The criteria to score.
        precomputed_rubric?: Rubric,
    }

    /// The criteria of a task.
    struct Rubric {
        /// The criteria.
        items: Vec<Criterion>,
    }

    /// One thing that earns points.
    struct Criterion {
        /// Its name.
        criterion: String,
        /// What earns the points.
        description: String,
        /// The most that it can earn.
        #[serde(serialize_with = "plain")]
        max_points: f64,
        ;
        /// It counts only if this holds.
        condition?: String,
    }
}

impl Task {
    /// A task that is only an instruction.
    pub fn new(instruction: impl Into<String>) -> Self {
        Self { instruction: instruction.into(), ..Self::default() }
    }

    /// Reads and checks a task, in camelCase or snake_case, or a WebTailBench row. A string is
    /// an instruction. The instruction may be missing, since the run may have it.
    pub fn from_json(task: &Value) -> Result<Self> {
        if let Some(instruction) = task.as_str() {
            return Ok(Self::new(instruction.trim()));
        }
        let keys = task.as_object().ok_or_else(|| invalid("a task must be a JSON object"))?;
        // Data sets add keys of their own, so unknown keys are allowed. A misspelling of one of
        // tabhand's is refused, because it would silently drop a check.
        for key in keys.keys() {
            let ours = ["instruction", "checks", "expectedAnswer", "precomputedRubric"];
            let bare = key.replace('_', "").to_lowercase();
            let slip = |our: &&str| strsim::osa_distance(&bare, &our.to_lowercase()) <= 1;
            let known = |our: &str| key == our || (key.contains('_') && bare == our.to_lowercase());
            if let Some(our) = ours.into_iter().find(slip).filter(|our| !known(our)) {
                return Err(invalid(format!("a task has no {}: write `{our}`", text::quote(key))));
            }
        }
        if let Some(key) = Check::stray_key(task) {
            return Err(invalid(format!("`{key}` is a check: put it in the list `checks`")));
        }
        let rubric = either(task, &["precomputedRubric", "precomputed_rubric", "rubric"]);
        let checks = Some(&task["checks"]).filter(|checks| !checks.is_null());
        let instruction = ["instruction", "ques", "confirmed_task", "intent", "goal"];
        Ok(Self {
            instruction: text_at(task, &instruction)?.unwrap_or_default(),
            id: text_at(task, &["id", "task_id"])?,
            init_url: text_at(task, &["initUrl", "init_url", "web"])?,
            expected_answer: text_at(task, &["expectedAnswer", "expected_answer"])?,
            checks: checks.map(|checks| list("checks", checks, Check::from_json)).transpose()?,
            precomputed_rubric: Rubric::from_json(rubric)?,
        })
    }

    /// Takes every part that `other` has, and keeps the rest.
    pub fn overlay(&mut self, other: &Self) {
        let other = other.clone();
        if !other.instruction.is_empty() {
            self.instruction = other.instruction;
        }
        self.id = other.id.or(self.id.take());
        self.init_url = other.init_url.or(self.init_url.take());
        self.expected_answer = other.expected_answer.or(self.expected_answer.take());
        self.checks = other.checks.or(self.checks.take());
        self.precomputed_rubric = other.precomputed_rubric.or(self.precomputed_rubric.take());
    }

    pub(crate) fn criteria(&self) -> &[Criterion] {
        self.precomputed_rubric.as_ref().map_or(&[], |rubric| &rubric.items)
    }
}

impl Rubric {
    fn from_json(rubric: &Value) -> Result<Option<Self>> {
        let items = match rubric {
            Value::Null => return Ok(None),
            Value::String(text) if text.trim().is_empty() => return Ok(None),
            // A row that came through a spreadsheet holds its rubric as text.
            Value::String(text) => {
                let inner = serde_json::from_str(text).map_err(|e| json::broken("the rubric", &e));
                return Self::from_json(&inner?);
            }
            Value::Array(_) => rubric,
            _ => &rubric["items"],
        };
        Ok(Some(Self { items: list("precomputedRubric.items", items, Criterion::from_json)? }))
    }
}

impl Criterion {
    fn from_json(item: &Value) -> Result<Self> {
        let needed =
            |key| text_at(item, &[key])?.ok_or_else(|| invalid(format!("`{key}` is missing")));
        let points = either(item, &["maxPoints", "max_points"]).filled();
        let points = points.and_then(|points| points.parse::<f64>().ok());
        Ok(Self {
            criterion: needed("criterion")?,
            description: needed("description")?,
            max_points: points
                .filter(|points| (0.0..=1e9).contains(points))
                .ok_or_else(|| invalid("`maxPoints` must be a number from 0 to 1000000000"))?,
            condition: text_at(item, &["condition"])?,
        })
    }
}

/// The content of a task file: one task for every run, or several that are matched by `id`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tasks {
    only: Option<Task>,
    by_id: BTreeMap<String, Task>,
}

impl Tasks {
    /// Reads one JSON object, a JSON array or JSON Lines. `name` is for errors.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        if bytes.len() > LARGEST_FILE {
            return Err(too_large(name, LARGEST_FILE));
        }
        let content = json::decode_strictly(name, bytes)?;
        let rows = json::rows(name, &content)?;
        check_keys(name, &content)?;
        let is_list = content.trim_start().starts_with('[')
            || [".jsonl", ".ndjson"].iter().any(|ending| name.to_lowercase().ends_with(ending));
        let read = |place: &str, row: &Value| {
            let task = Task::from_json(row).map_err(|error| within(place, error))?;
            if task == (Task { id: task.id.clone(), ..Task::default() }) {
                return Err(invalid(format!("{place}: the task has no `instruction`")));
            }
            Ok(task)
        };
        let mut tasks = Self::default();
        match &rows[..] {
            [] => return Err(invalid(format!("{name} holds no task"))),
            [row] if !is_list || either(row, &["id", "task_id"]).is_null() => {
                tasks.only = Some(read(name, row)?)
            }
            rows => {
                for (at, row) in rows.iter().enumerate() {
                    let place = format!("{name}, task {}", at + 1);
                    let task = read(&place, row)?;
                    let no_id = || invalid(format!("{place}: one of several tasks needs an `id`"));
                    let id = task.id.clone().ok_or_else(no_id)?;
                    if tasks.by_id.insert(id.clone(), task.clone()).is_some_and(|t| t != task) {
                        let id = text::quote(&id);
                        return Err(invalid(format!("{place}: another task has the id {id}")));
                    }
                }
            }
        }
        Ok(tasks)
    }

    /// The task of a file that has no other.
    #[doc(hidden)]
    pub fn sole(&self) -> Option<&Task> {
        self.only.as_ref().or(self.by_id.values().next().filter(|_| self.by_id.len() == 1))
    }

    /// The task that is for every run, or the one with this id.
    pub fn get(&self, id: &str) -> Option<&Task> {
        self.only.as_ref().or_else(|| self.by_id.get(id))
    }
}

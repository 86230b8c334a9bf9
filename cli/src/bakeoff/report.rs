//! The bake-off's result, as JSON and as a table.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use tabhand_core::printable;

use super::{desktop::Disturbance, site::Input};

/// The result of a bake-off.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "BakeoffReport")]
pub struct Report {
    /// Whether every task passed and no call disturbed the desktop.
    pub ok: bool,
    /// How many tasks passed.
    passed: usize,
    /// How many tasks there are.
    total: usize,
    /// The characters of all the tasks' responses.
    response_chars: usize,
    /// The characters of the opened page, from which the first refs were read.
    first_snapshot_chars: usize,
    /// How many other tabs were closed.
    stray_tabs: usize,
    /// What any call, the one that launched the browser included, did to the desktop.
    #[serde(flatten)]
    desktop: Disturbance,
    /// The tasks, in order.
    tasks: Vec<TaskReport>,
}

/// One task of a bake-off.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "BakeoffTask")]
pub struct TaskReport {
    /// What was to be done.
    pub name: &'static str,
    /// Whether it has no problems.
    pub passed: bool,
    /// The first proof: the page logged the right events, all trusted.
    pub trusted_input: bool,
    /// The second proof: a snapshot afterwards shows the effect.
    pub effect_visible: bool,
    /// Whether the action's own response told of the effect.
    pub response_tells: bool,
    /// The characters of its responses.
    pub response_chars: usize,
    /// How input was delivered.
    pub via: Option<String>,
    #[serde(flatten)]
    pub desktop: Disturbance,
    /// Why it failed.
    pub problems: Vec<String>,
    /// The MCP tool calls.
    pub calls: Vec<Value>,
    /// The text that answered each call.
    pub responses: Vec<String>,
    /// Everything that the page logged.
    pub events: Vec<Input>,
    /// The kinds of event that the table shows.
    #[serde(skip)]
    pub expected: Vec<&'static str>,
}

impl Report {
    /// `besides` is what the calls outside the tasks did to the desktop.
    pub fn new(
        tasks: Vec<TaskReport>,
        first_snapshot_chars: usize,
        stray_tabs: usize,
        besides: Disturbance,
    ) -> Self {
        let desktop = tasks.iter().fold(besides, |all, task| all.and(task.desktop));
        let passed = tasks.iter().filter(|task| task.passed).count();
        Self {
            ok: passed == tasks.len() && !desktop.any(),
            passed,
            total: tasks.len(),
            response_chars: tasks.iter().map(|task| task.response_chars).sum(),
            first_snapshot_chars,
            stray_tabs,
            desktop,
            tasks,
        }
    }

    pub fn table(&self) -> String {
        let heading = ["TASK", "EVENTS", "TRUSTED", "CHARS", "VIA", "RESULT"].map(str::to_owned);
        let rows: Vec<_> =
            [heading].into_iter().chain(self.tasks.iter().map(TaskReport::row)).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|column| width(column).unwrap_or_default());
        let mut text = String::new();
        for [task, events, trusted, chars, via, result] in &rows {
            let _ = writeln!(
                text,
                "{task:a$}  {events:b$}  {trusted:>c$}  {chars:>d$}  {via:e$}  {result}"
            );
        }
        let longest = self.tasks.iter().map(|task| task.response_chars).max().unwrap_or_default();
        let told = self.tasks.iter().filter(|task| task.response_tells).count();
        let _ = write!(
            text,
            "\n{}/{} passed\n\
             responses: {} characters in all, at most {longest} for a task; {told} say what changed\n\
             your pointer: {}; your focused window: {}",
            self.passed,
            self.total,
            self.response_chars,
            self.desktop.pointer.as_str(),
            self.desktop.focus.as_str(),
        );
        for task in self.tasks.iter().filter(|task| !task.passed) {
            let _ = write!(text, "\n{}: {}", task.name, task.problems.join("; "));
        }
        printable(&text)
    }
}

impl TaskReport {
    fn row(&self) -> [String; 6] {
        let mut kinds = Vec::new();
        for kind in self.events.iter().map(|event| event.kind.as_str()) {
            if self.expected.contains(&kind) && !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        let trusted = self.events.iter().filter(|event| event.is_trusted).count();
        [
            self.name.to_owned(),
            if kinds.is_empty() { "-".to_owned() } else { kinds.join(" ") },
            format!("{trusted}/{}", self.events.len()),
            self.response_chars.to_string(),
            self.via.as_deref().unwrap_or("-").to_owned(),
            if self.passed { "pass" } else { "FAIL" }.to_owned(),
        ]
    }
}

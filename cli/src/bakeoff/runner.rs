//! Plays the agent: opens the page, does each task, and collects its proofs.

use serde_json::{Value, json};
use tabhand_core::{Code, Error, Result};

use super::{
    Control,
    client::{Client, Response},
    desktop::{Desktop, Disturbance},
    proof,
    report::{Report, TaskReport},
    site::Site,
    tasks::{self, Task},
};

struct Runner<'a> {
    client: &'a mut Client,
    desktop: Desktop,
    /// What calls have done to the desktop since this was last taken.
    disturbance: Disturbance,
    /// What an agent would have read: the opened page, then the responses. Refs come only from
    /// here, never from the snapshots that are taken as proof.
    read: String,
}

/// A task's calls, and what they answered.
#[derive(Default)]
struct Attempt {
    calls: Vec<Value>,
    responses: Vec<String>,
    via: Option<String>,
    point: Option<(f64, f64)>,
}

pub async fn run(client: &mut Client, headed: bool, control: Option<Control>) -> Result<Report> {
    let mut site = Site::start(control == Some(Control::Inert)).await?;
    let desktop = Desktop::watch(headed);
    let mut runner =
        Runner { client, desktop, disturbance: Disturbance::default(), read: String::new() };
    runner.read = runner.ask("navigate", json!({"command": "open", "url": site.url})).await?;
    let first_snapshot = runner.read.chars().count();
    let mut stray_tabs = runner.close_stray_tabs().await?;
    let mut before = runner.snapshot().await?;
    site.take_log().await?;
    let opening = std::mem::take(&mut runner.disturbance);

    let mut reports = Vec::new();
    for task in tasks::all() {
        let mut attempt = Attempt::default();
        let outcome = match control {
            Some(Control::Scripted) => {
                let call = json!({"command": "eval", "expression": task.script});
                runner.step(&mut attempt, "act", call).await.map(drop)
            }
            _ => runner.perform(&task, &mut attempt).await,
        };
        let after = runner.snapshot().await?;
        let log = site.take_log().await?;
        let input = proof::trusted_input(&log, &task.input, attempt.point);
        let effect = task.effect.visible(&before, &after);
        let desktop = std::mem::take(&mut runner.disturbance);
        let (trusted_input, effect_visible) = (input.is_ok(), effect.is_ok());
        let disturbed = desktop.any().then(|| "the pointer or the focus changed".to_owned());
        let problems = [outcome.err().map(|e| e.message), input.err(), effect.err(), disturbed];
        let problems: Vec<_> = problems.into_iter().flatten().collect();
        reports.push(TaskReport {
            name: task.name,
            passed: problems.is_empty(),
            trusted_input,
            effect_visible,
            response_tells: attempt.responses.last().is_some_and(|last| task.effect.told_by(last)),
            response_chars: attempt.responses.iter().map(|text| text.chars().count()).sum(),
            via: attempt.via,
            desktop,
            problems,
            calls: attempt.calls,
            responses: attempt.responses,
            events: log,
            expected: task.input.iter().map(|expected| expected.kind).collect(),
        });
        before = after;
    }
    stray_tabs += runner.close_stray_tabs().await?;
    Ok(Report::new(reports, first_snapshot, stray_tabs, opening.and(runner.disturbance)))
}

impl Runner<'_> {
    async fn perform(&mut self, task: &Task, attempt: &mut Attempt) -> Result<()> {
        let mut call = task.call.clone();
        if let Some(element) = task.aim {
            let ask = json!({"command": "get", "what": "box", "selector": element});
            let bounds = self.step(attempt, "read", ask).await?;
            for axis in ["x", "y"] {
                call[axis] = coordinate(&bounds, axis)?.into();
            }
        }
        attempt.point = call["x"].as_f64().zip(call["y"].as_f64());
        self.step(attempt, "act", call).await.map(drop)
    }

    /// Makes a call whose response counts towards a task.
    async fn step(&mut self, attempt: &mut Attempt, tool: &str, mut call: Value) -> Result<String> {
        for value in call.as_object_mut().into_iter().flat_map(|call| call.values_mut()) {
            let element = value.as_str().and_then(|v| v.strip_prefix('<')?.strip_suffix('>'));
            if let Some(element) = element {
                *value = ref_of(&self.read, element)?.into();
            }
        }
        let Response { text, via, error } = self.call(tool, &call).await?;
        self.read += &format!("\n{text}");
        attempt.calls.push(json!({"name": tool, "arguments": call}));
        attempt.responses.push(text.clone());
        attempt.via = via;
        error.map_or(Ok(text), Err)
    }

    async fn snapshot(&mut self) -> Result<String> {
        self.ask("read", json!({"command": "snapshot"})).await
    }

    /// Closes every tab but the page's, such as a browser's welcome tab, and counts them.
    async fn close_stray_tabs(&mut self) -> Result<usize> {
        let tabs = self.ask("navigate", json!({"command": "tab list"})).await?;
        // The current tab's line starts with `*`, and the others' with their index.
        let index = |line: &str| line.split_whitespace().next()?.parse::<u32>().ok();
        let strays: Vec<_> = tabs.lines().filter_map(index).collect();
        for tab in strays.iter().rev() {
            self.ask("navigate", json!({"command": "tab close", "tab": tab.to_string()})).await?;
        }
        Ok(strays.len())
    }

    /// Makes a call without which the run can't go on.
    async fn ask(&mut self, tool: &str, call: Value) -> Result<String> {
        let response = self.call(tool, &call).await?;
        response.error.map_or(Ok(response.text), Err)
    }

    async fn call(&mut self, tool: &str, call: &Value) -> Result<Response> {
        let response = self.client.call(tool, call).await;
        self.disturbance = self.disturbance.and(self.desktop.look());
        response
    }
}

/// The ref on the latest line of `read` that shows `element`.
fn ref_of(read: &str, element: &str) -> Result<String> {
    let mut lines = read.lines().rev().map(|line| line.trim_start_matches([' ', '+', '~']));
    let found = lines.find_map(|line| {
        line.strip_prefix(element)?.split_whitespace().find(|word| word.starts_with('@'))
    });
    let missing = || Error::new(Code::NotFound, format!("no ref was given for {element}"));
    found.map(str::to_owned).ok_or_else(missing)
}

/// Reads one number from `x=10 y=20 …`.
fn coordinate(bounds: &str, axis: &str) -> Result<i64> {
    let value =
        bounds.split_whitespace().find_map(|pair| pair.strip_prefix(axis)?.strip_prefix('='));
    let missing = || Error::new(Code::NotFound, format!("the box has no {axis}: {bounds}"));
    value.and_then(|value| value.parse().ok()).ok_or_else(missing)
}

//! `tabhand session list`.

use std::fs;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tabhand_core::{Command, Result, printable};

use super::{
    DaemonFiles,
    exchange::{exchange, request},
    memory,
    wire::Intent,
};
use crate::{invocation::Invocation, output::Outcome};

/// How long one daemon gets to answer.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(2);

/// List the sessions whose daemons are running.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct SessionList {}

/// The running sessions.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Sessions {
    /// By name.
    sessions: Vec<RunningSession>,
}

/// One running session.
#[derive(Serialize, JsonSchema)]
struct RunningSession {
    /// Its name, for `--session`.
    name: String,
    /// Its daemon's process id.
    pid: Option<u32>,
    /// Where its browser came from, if it has one and answered.
    mode: Option<String>,
    /// Its current tab's address.
    url: Option<String>,
}

pub(crate) fn run(_: SessionList, invocation: &Invocation) -> Result<Outcome> {
    let home = invocation.session.home();
    let status = Command::new("status", Value::Null)?;
    let request = request(Intent::Status, &status, &Default::default())?;
    let mut sessions = Vec::new();
    for entry in fs::read_dir(home.path().join("sessions")).into_iter().flatten().flatten() {
        let Some(session) = memory::name_in(&entry.path()) else { continue };
        let files = DaemonFiles { home: home.clone(), session };
        if !files.is_running()
            || sessions.iter().any(|it: &RunningSession| it.name == files.session)
        {
            continue;
        }
        let answer = exchange(&files, &request, Some(PATIENCE)).ok().flatten();
        let answer: Value =
            answer.and_then(|it| serde_json::from_str(&it.json).ok()).unwrap_or_default();
        let text = |key: &str| answer[key].as_str().map(str::to_owned);
        let (pid, mode, url) = (files.pid(), text("mode"), text("url"));
        sessions.push(RunningSession { name: files.session, pid, mode, url });
    }
    sessions.sort_by(|a, b| a.name.cmp(&b.name));
    let line = |RunningSession { name, mode, url, .. }: &RunningSession| match (mode, url) {
        (Some(mode), Some(url)) => printable(&format!("{name}: running ({mode}) {url}")),
        _ => printable(&format!("{name}: no browser")),
    };
    let lines: Vec<_> = sessions.iter().map(line).collect();
    let text = if lines.is_empty() { "no sessions".to_owned() } else { lines.join("\n") };
    Ok(Outcome::of(&Sessions { sessions }, text))
}

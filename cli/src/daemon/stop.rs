//! `stop`: ending a daemon, and whatever a dead one left.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tabhand_core::{Command, Result};
use tabhand_host::{SessionOptions, platform};

use super::{
    DaemonFiles,
    exchange::{exchange, request, run_here, silent},
    memory,
    wire::Intent,
};
use crate::output::Outcome;

/// Longer than all the steps of a close together.
const CLOSE_LIMIT: Duration = Duration::from_secs(90);
const FORCE_AFTER: Duration = Duration::from_secs(3);

pub(super) fn stop(command: &Command, options: &SessionOptions) -> Result<Outcome> {
    let files = DaemonFiles::of(options);
    let force = command.params().get("force") == Some(&Value::Bool(true));
    let request = request(Intent::Stop, command, options)?;
    let by_daemon = match ask(&files, &request, force.then_some(FORCE_AFTER)) {
        Err(error) if force && error == silent(&files) => kill(&files).map(Some),
        answer => answer,
    };
    if by_daemon.as_ref().is_err_and(|error| *error == silent(&files)) {
        return Err(silent(&files));
    }
    if !files.is_running() {
        memory::forget(&files);
        files.home.sweep();
    }
    let by_daemon = by_daemon?;

    // The daemon may have been a local one, or dead, with remote browsers on record.
    let mut remote = SessionOptions::default();
    (remote.name, remote.remote) = (options.name.clone(), true);
    match by_daemon {
        Some(stopped) if !files.record().exists() => Ok(stopped),
        Some(stopped) => run_here(command.clone(), remote).map(|_| stopped),
        None => run_here(command.clone(), remote),
    }
}

/// The daemon's answer, or `None` once there is no daemon.
fn ask(files: &DaemonFiles, request: &[u8], patience: Option<Duration>) -> Result<Option<Outcome>> {
    let start = Instant::now();
    loop {
        let answer = exchange(files, request, patience)?;
        if answer.is_some() || !files.is_running() {
            return Ok(answer);
        }
        // It is starting, or closing for someone else; "stopped" must wait for that.
        if start.elapsed() > patience.unwrap_or(CLOSE_LIMIT) {
            return Err(silent(files));
        }
        thread::sleep(Duration::from_millis(10));
    }
}

fn kill(files: &DaemonFiles) -> Result<Outcome> {
    files.pid().inspect(|&pid| platform::kill(pid));
    let start = Instant::now();
    while files.is_running() {
        if start.elapsed() > FORCE_AFTER {
            return Err(silent(files));
        }
        thread::sleep(Duration::from_millis(10));
    }
    let _ = (fs::remove_file(files.socket()), fs::remove_file(files.file("pid")));
    Ok(Outcome::of(&serde_json::json!({ "stopped": true, "session": files.session }), "stopped"))
}

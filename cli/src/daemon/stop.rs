//! `stop`: ending a daemon, and whatever a dead one left.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tabhand_core::{Command, Result};
use tabhand_host::{SessionOptions, platform};

use super::{
    Place,
    client::{exchange, request, run_here, silent},
    memory,
    wire::Intent,
};
use crate::output::Outcome;

/// Longer than all the steps of a close together.
const CLOSE_LIMIT: Duration = Duration::from_secs(90);
const FORCE_AFTER: Duration = Duration::from_secs(3);

pub(super) fn stop(command: &Command, options: &SessionOptions) -> Result<Outcome> {
    let place = Place::of(options);
    let force = command.params().get("force") == Some(&Value::Bool(true));
    let request = request(Intent::Stop, command, options)?;
    let by_daemon = match ask(&place, &request, force.then_some(FORCE_AFTER)) {
        Err(error) if force && error == silent(&place) => kill(&place).map(Some),
        answer => answer,
    };
    if by_daemon.as_ref().is_err_and(|error| *error == silent(&place)) {
        return Err(silent(&place));
    }
    if !place.is_occupied() {
        memory::forget(&place);
        place.home.sweep();
    }
    let by_daemon = by_daemon?;

    // The daemon may have been a local one, or dead, with remote browsers on record.
    let mut remote = SessionOptions::default();
    (remote.name, remote.remote) = (options.name.clone(), true);
    match by_daemon {
        Some(stopped) if !place.record().exists() => Ok(stopped),
        Some(stopped) => run_here(command.clone(), remote).map(|_| stopped),
        None => run_here(command.clone(), remote),
    }
}

/// The daemon's answer, or `None` once there is no daemon.
fn ask(place: &Place, request: &[u8], patience: Option<Duration>) -> Result<Option<Outcome>> {
    let start = Instant::now();
    loop {
        let answer = exchange(place, request, patience)?;
        if answer.is_some() || !place.is_occupied() {
            return Ok(answer);
        }
        // It is starting, or closing for someone else; "stopped" must wait for that.
        if start.elapsed() > patience.unwrap_or(CLOSE_LIMIT) {
            return Err(silent(place));
        }
        thread::sleep(Duration::from_millis(10));
    }
}

fn kill(place: &Place) -> Result<Outcome> {
    place.occupant().inspect(|&pid| platform::kill(pid));
    let start = Instant::now();
    while place.is_occupied() {
        if start.elapsed() > FORCE_AFTER {
            return Err(silent(place));
        }
        thread::sleep(Duration::from_millis(10));
    }
    let _ = (fs::remove_file(place.socket()), fs::remove_file(place.file("pid")));
    Ok(Outcome::of(&serde_json::json!({ "stopped": true, "session": place.session }), "stopped"))
}

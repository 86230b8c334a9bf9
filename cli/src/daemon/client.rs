//! Sending one command to a session's daemon. This path runs for every command, so it builds no
//! runtime and never polls.

use std::io::{self, Write};

use tabhand_core::{Command, Reply, Result, spec::Group};

use super::{
    DaemonFiles,
    exchange::{exchange, request, request_for, run_here},
    start, stop, trial,
    wire::{Call, Intent},
};
use crate::{invocation::Invocation, output::Outcome};

/// A request is sent again when its daemon exits before accepting it. That happens twice only if
/// other callers keep running `stop`.
const ATTEMPTS: u32 = 20;

/// Runs `command` in the invocation's session, starting its daemon if the command needs one.
pub(crate) fn send(command: Command, invocation: &Invocation) -> Result<Outcome> {
    let (options, files) = (&invocation.session, DaemonFiles::of(&invocation.session));
    match command.name() {
        "stop" => stop::stop(&command, options),
        "session daemon-stop" => {
            stop::stop(&Command::new("stop", serde_json::Value::Null)?, options)?;
            run_here(command, options.clone())
        }
        "status" => match exchange(&files, &request(Intent::Status, &command, options)?, None)? {
            Some(status) => Ok(status),
            None => run_here(command, options.clone()),
        },
        _ => {
            let mut call = Call::new(&command, invocation.asked.as_ref().unwrap_or(options));
            call.defaults = invocation.asked.is_some().then(|| options.clone());
            let request = request_for(Intent::Run, &call)?;
            for _ in 0..ATTEMPTS {
                if let Some(outcome) = exchange(&files, &request, None)? {
                    let outcome = with_exit_code(outcome, &command);
                    return Ok(if command.row().gives_value() && !invocation.json {
                        set_notice_aside(outcome)
                    } else {
                        outcome
                    });
                }
                if command.name() == "session status" {
                    return run_here(command, options.clone());
                }
                if trial::is_trial(options) {
                    return Err(trial::ended());
                }
                start::ensure(&files)?;
            }
            Err(files.failure("reach", &io::Error::other("it keeps exiting")))
        }
    }
}

/// Only what evaluates has a result that can be a failure, so no other is parsed.
fn with_exit_code(outcome: Outcome, command: &Command) -> Outcome {
    let failed = command.row().group == Group::Evaluate
        && serde_json::from_str(&outcome.json).is_ok_and(|json| Reply::is_failure(&json));
    outcome.failing_if(failed)
}

/// Moves a notice to standard error, so that `$(tabhand get title)` is only ever the title.
fn set_notice_aside(mut outcome: Outcome) -> Outcome {
    let noticed = |json| {
        serde_json::from_str::<serde_json::Value>(json).is_ok_and(|it| it["notice"].is_string())
    };
    if outcome.text.starts_with("notice: ")
        && noticed(&outcome.json)
        && let Some(end) = outcome.text.find('\n')
    {
        let _ = io::stderr().write_all(outcome.text.drain(..=end).as_str().as_bytes());
    }
    outcome
}

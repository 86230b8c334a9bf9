//! One request to a session's daemon, and its answer.

use std::{
    io::{self, ErrorKind},
    time::Duration,
};

use serde_json::value::to_raw_value;
use tabhand_core::{Caller, Code, Command, Error, Result};
use tabhand_host::{Session, SessionOptions, platform};

use super::{
    DaemonFiles,
    wire::{self, Call, Intent, Request, Response},
};
use crate::{invocation::block_on, output::Outcome};

/// How long a daemon may take to accept a command. Running it may take any time.
const ACCEPT_LIMIT: Duration = Duration::from_secs(20);

/// Runs a command that needs no browser on a session in this process.
pub(super) fn run_here(command: Command, options: SessionOptions) -> Result<Outcome> {
    let reply = block_on(async { Session::new(options)?.run(command, &Caller::default()).await })?;
    Ok(Outcome::of(&reply.json, reply.text))
}

pub(super) fn request(
    intent: Intent,
    command: &Command,
    options: &SessionOptions,
) -> Result<Vec<u8>> {
    request_for(intent, &Call::new(command, options))
}

pub(super) fn request_for(intent: Intent, call: &Call) -> Result<Vec<u8>> {
    let call = to_raw_value(call)
        .map_err(|error| Error::new(Code::InvalidInput, format!("can't send that: {error}")))?;
    let line = wire::line(&Request { version: wire::VERSION.to_owned(), intent, call });
    if line.len() as u64 > wire::LARGEST_REQUEST {
        return Err(Error::new(Code::LimitExceeded, "a command is at most 64 MiB"));
    }
    Ok(line)
}

/// The daemon's answer, or `None` if no daemon accepted the request. With `patience`, no step may
/// take longer.
pub(super) fn exchange(
    files: &DaemonFiles,
    request: &[u8],
    patience: Option<Duration>,
) -> Result<Option<Outcome>> {
    let connection = match platform::connect(&files.socket()) {
        Ok(connection) => connection,
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            return Err(files.failure("reach", &error));
        }
        Err(_) => return Ok(None),
    };
    let limit = patience.unwrap_or(ACCEPT_LIMIT);
    let mut conversation = match platform::Conversation::begin(connection, request, limit) {
        Ok(conversation) => conversation,
        Err(error) if is_timeout(&error) => return Err(silent(files)),
        Err(_) => return Ok(None),
    };
    let (mut accepted, mut outcome) = (false, None);
    loop {
        let usual = (!accepted || outcome.is_some()).then_some(ACCEPT_LIMIT);
        let line = conversation.line(patience.or(usual));
        match line.and_then(|line| Ok(serde_json::from_str(&line)?)) {
            Ok(Response::Accepted) => accepted = true,
            Ok(Response::Failed(error)) => outcome = Some(Err(error)),
            Ok(Response::Done { json, text }) => {
                outcome = Some(Ok(Outcome { json: json.get().to_owned(), text, failed: false }));
            }
            Err(error) if is_timeout(&error) && outcome.is_none() => return Err(silent(files)),
            // The daemon hangs up after the outcome; if it is about to exit, only as it exits.
            Err(_) if accepted || outcome.is_some() => {
                return outcome.unwrap_or_else(|| Err(ended(files))).map(Some);
            }
            Err(_) => return Ok(None),
        }
    }
}

fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock)
}

pub(super) fn silent(files: &DaemonFiles) -> Error {
    Error::new(Code::Timeout, format!("the daemon of session {:?} doesn't answer", files.session))
        .with_hint("End it with `tabhand stop --force`.")
}

fn ended(files: &DaemonFiles) -> Error {
    let message = format!("the daemon of session {:?} ended during the command", files.session);
    let hint = format!("Open a page to start again. {} may say why.", files.file("log").display());
    Error::new(Code::BrowserGone, message).with_hint(hint)
}

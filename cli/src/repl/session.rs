//! Asking the session where the user is and what is there, for the prompt and for completion.

use std::{cell::RefCell, sync::mpsc, thread, time::Duration};

use serde_json::{Value, json};
use tabhand_core::{Command, printable};
use url::{Position, Url};

use crate::{daemon, invocation::Invocation};

/// The session may be busy with someone else's command, and the user must get a prompt anyway.
const ANSWER_LIMIT: Duration = Duration::from_secs(8);
/// How much of a long path the prompt shows.
const LONGEST_PATH: usize = 48;

pub(super) struct SessionView {
    invocation: Invocation,
    /// Notices that came with these requests' answers, and that the user hasn't been shown yet.
    notices: RefCell<Vec<String>>,
}

impl SessionView {
    pub fn new(invocation: &Invocation) -> Self {
        Self {
            invocation: Invocation { json: true, ..invocation.clone() },
            notices: RefCell::default(),
        }
    }

    /// Such as `example.com:/main`, if there is a page.
    pub fn describe(&self) -> Option<String> {
        let status = self.ask("session status", Value::Null)?;
        let url = Url::parse(status["current_url"].as_str()?).ok()?;
        let host = if url.has_host() {
            &url[Position::BeforeHost..Position::AfterPort]
        } else {
            url.scheme()
        };
        let path = status["working_dir"].as_str()?;
        let cut = path.match_indices('/').map(|it| it.0).find(|at| path.len() - at <= LONGEST_PATH);
        let (dots, path) = cut.filter(|at| *at > 0).map_or(("", path), |at| ("…", &path[at..]));
        Some(printable(&format!("{host}:{dots}{path}")))
    }

    /// The entries of a directory, as `fs ls` gives them. It starts no browser.
    pub fn entries(&self, directory: &str) -> Vec<Value> {
        let params = json!({ "path": directory, "full": true });
        match self.describe().and_then(|_| Some(self.ask("fs ls", params)?["entries"].take())) {
            Some(Value::Array(entries)) => entries,
            _ => Vec::new(),
        }
    }

    pub fn take_notices(&self) -> Vec<String> {
        self.notices.take()
    }

    fn ask(&self, name: &str, params: Value) -> Option<Value> {
        let command =
            Command::new(name, params).ok().filter(|_| !self.invocation.through_browse)?;
        let (invocation, (answered, answer)) = (self.invocation.clone(), mpsc::channel());
        thread::Builder::new()
            .spawn(move || answered.send(daemon::send(command, &invocation).ok()).ok())
            .ok()?;
        let outcome = answer.recv_timeout(ANSWER_LIMIT).ok()??;
        let result: Value = serde_json::from_str(&outcome.json).ok()?;
        self.notices.borrow_mut().extend(result["notice"].as_str().map(printable));
        Some(result)
    }
}

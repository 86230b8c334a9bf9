//! Definitions and results of the commands about a session.

use schemars::JsonSchema;
use serde::Serialize;

use super::Output;

definitions! {
    /// Show whether the session has a browser, without starting one.
    struct Status {}

    /// Close the session's browser. An attached browser is left running.
    struct Stop {
        /// End the browser and the daemon even if they don't answer.
        force: Option<bool>,
    }
}

/// The state of a session.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SessionStatus {
    /// Whether it has a live browser.
    pub browser_connected: bool,
    /// Its name.
    pub session: String,
}

impl Output for SessionStatus {
    fn text(&self) -> String {
        format!("{}: {}", self.session, if self.browser_connected { "running" } else { "stopped" })
    }
}

/// The result of `stop`.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Stopped {
    /// Whether there was anything to stop.
    pub stopped: bool,
    /// The session's name.
    pub session: String,
}

impl Output for Stopped {
    fn text(&self) -> String {
        if self.stopped { "stopped" } else { "nothing was running" }.to_owned()
    }
}

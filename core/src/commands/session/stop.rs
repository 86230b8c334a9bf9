//! `stop`.

use crate::commands::{SessionAccess, prelude::*};

definitions! {
    /// Close the session's browser. An attached browser is left running.
    ///
    /// A remote browser is released, and so is any that an earlier release left in doubt.
    struct Stop {
        /// End the browser and the daemon even if they don't answer.
        #[allow(dead_code, reason = "the command line reads it: only a daemon can fail to answer")]
        force: Option<bool>,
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

pub(crate) async fn stop(session: &dyn SessionAccess, _: Stop) -> Result<Stopped> {
    Ok(Stopped { stopped: session.close().await?, session: session.name().to_owned() })
}

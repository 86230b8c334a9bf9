//! Definitions and results of the commands that carry a sign-in from one browser to another.

use schemars::JsonSchema;
use serde::Serialize;
use tabhand_base::text::one_line;

use super::Output;

definitions! {
    /// Save cookies and local storage to a file that only you can read.
    ///
    /// Local storage is saved for the origins that are open in a tab, or that this browser has
    /// visited. Whoever has the file is signed in as you.
    struct StateSave {
        /// The file.
        path: String,
    }

    /// Add the cookies and local storage of a saved file to the browser.
    ///
    /// It also reads Playwright's storage state. A page that is open may need a `reload`.
    struct StateLoad {
        /// The file.
        path: String,
    }
}

/// What `state save` or `state load` carried.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct StateSummary {
    /// The file, as it was named.
    pub path: String,
    /// How many cookies.
    pub cookies: usize,
    /// How many origins' local storage.
    pub origins: usize,
}

impl Output for StateSummary {
    fn text(&self) -> String {
        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (cookies, origins) = (count(self.cookies, "cookie"), count(self.origins, "origin"));
        format!("{}: {cookies}, local storage of {origins}", one_line(&self.path))
    }
}

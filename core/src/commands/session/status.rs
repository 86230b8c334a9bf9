//! `status`.

use crate::{
    commands::{SessionAccess, prelude::*},
    turn::TabInfo,
};

definitions! {
    /// Show whether the session has a browser, without starting one.
    struct Status {}
}

/// The state of a session.
#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SessionStatus {
    /// Whether it has a live browser.
    pub browser_connected: bool,
    /// Whether it has a browser, live or lost.
    pub initialized: bool,
    /// Its name.
    pub session: String,
    /// The process that holds it: on the command line, the daemon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pid: Option<u32>,
    #[serde(flatten)]
    pub browser: Option<BrowserStatus>,
    /// The ids of browsers whose release failed or is in doubt. They are never used again, and
    /// `stop` tries again to release them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suspect: Vec<String>,
    /// The ids of remote browsers that are running with no connection from here. The next remote
    /// command connects to one, and `stop` releases them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub detached: Vec<String>,
    /// The tags of requests for a browser that got no clear answer. Any browser that turns up with
    /// one is released.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unconfirmed: Vec<String>,
    /// Why the record of remote browsers can't be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

impl Output for SessionStatus {
    fn text(&self) -> String {
        let state = match (&self.browser, self.initialized) {
            (Some(browser), _) => format!("running ({})", browser.mode),
            (None, true) => "its browser is gone".to_owned(),
            (None, false) => "stopped".to_owned(),
        };
        let mut lines = vec![format!("{}: {state}", self.session)];
        if let Some(browser) = &self.browser {
            lines.push(format!("page: {} {}", quote(&browser.title), browser.url));
            lines.extend(browser.browser_pid.map(|pid| format!("browser pid: {pid}")));
            lines.extend(browser.browser_id.iter().map(|id| format!("browser id: {id}")));
        }
        lines.extend(self.pid.map(|pid| format!("pid: {pid}")));
        for (kind, names, meaning) in [
            ("suspect", &self.suspect, "may still be running; `stop` tries again to release it"),
            ("detached", &self.detached, "still running; `stop` releases it"),
            ("unconfirmed", &self.unconfirmed, "released if it turns up"),
        ] {
            lines.extend(names.iter().map(|name| format!("{kind}: {name} ({meaning})")));
        }
        lines.extend(self.warning.iter().map(|warning| format!("warning: {warning}")));
        lines.iter().map(|line| one_line(line)).collect::<Vec<_>>().join("\n")
    }
}

/// A session's live browser.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct BrowserStatus {
    /// How the browser was obtained: `managed-local`, `cdp`, `remote`, or a host's own word.
    pub mode: String,
    /// The same, as an object.
    pub target: Origin,
    /// The process of a launched browser.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_pid: Option<u32>,
    /// The provider's id for a remote browser.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_id: Option<String>,
    /// The current tab's address.
    pub url: String,
    /// The current tab's title.
    pub title: String,
    /// The current tab's target id.
    pub selected_target_id: String,
    /// Every tab.
    pub pages: Vec<TabInfo>,
}

impl BrowserStatus {
    pub fn new(mode: &str, pages: Vec<TabInfo>) -> Self {
        let current = pages.iter().find(|tab| tab.active).cloned().unwrap_or_default();
        Self {
            mode: mode.to_owned(),
            target: Origin { kind: mode.to_owned() },
            browser_pid: None,
            browser_id: None,
            url: current.url,
            title: current.title,
            selected_target_id: current.target_id,
            pages,
        }
    }
}

/// Where a browser came from.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Origin {
    /// How the browser was obtained.
    pub kind: String,
}

pub(crate) async fn status(session: &dyn SessionAccess, _: Status) -> Result<SessionStatus> {
    Ok(session.status().await)
}

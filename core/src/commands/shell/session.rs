//! The `session` commands: `cli-anything-browser`'s names for `status` and `stop`.

use super::{directory::working_directory, paging::noticed};
use crate::{
    commands::{SessionAccess, prelude::*},
    options::Caller,
};

/// How long `session status` waits for a page before it says what it last knew. A timeout would
/// stop the page's script, which asking for a status must never do.
const STATUS_LIMIT: Duration = Duration::from_secs(3);

definitions! {
    /// Show the address, the working directory and the history's size, without starting a browser.
    #[schemars(extend("x-stands-for" = "status"))]
    struct ShellStatus {}

    /// Start the session's browser now. Any command that needs it would.
    #[schemars(extend("x-stands-for" = "open"))]
    struct DaemonStart {}

    /// Close the session's browser, as `stop` does.
    #[schemars(extend("x-stands-for" = "stop"))]
    struct DaemonStop {}
}

/// The result of `session status`.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct ShellState {
    /// The current tab's address; empty if there is none.
    pub current_url: String,
    /// The working directory.
    pub working_dir: String,
    /// How many pages come before this one, not counting the blank one that a tab starts on.
    pub history_length: usize,
    /// How many pages come after it.
    pub forward_stack_length: usize,
    /// Whether the session has a live browser.
    pub daemon_mode: bool,
    /// That the working directory had to move, because its element has gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
}

impl ShellState {
    /// The state with no page.
    pub fn empty(daemon_mode: bool) -> Self {
        Self {
            current_url: String::new(),
            working_dir: "/".to_owned(),
            history_length: 0,
            forward_stack_length: 0,
            daemon_mode,
            notice: None,
        }
    }
}

impl Output for ShellState {
    fn text(&self) -> String {
        let url = if self.current_url.is_empty() { "(no page)" } else { &self.current_url };
        let lines = [
            format!("current_url: {}", one_line(url)),
            format!("working_dir: {}", self.working_dir),
            format!("history_length: {}", self.history_length),
            format!("forward_stack_length: {}", self.forward_stack_length),
            format!("daemon_mode: {}", self.daemon_mode),
        ];
        noticed(&self.notice, &lines.join("\n"))
    }
}

/// The result of `session daemon-start` and `session daemon-stop`.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct DaemonState {
    /// `started` or `stopped`.
    pub daemon: &'static str,
}

impl Output for DaemonState {
    fn text(&self) -> String {
        format!("daemon {}", self.daemon)
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct History {
    current_index: usize,
    entries: Vec<Visited>,
}

#[derive(Deserialize)]
struct Visited {
    url: String,
}

pub(crate) async fn shell_status(turn: &mut Turn<'_>, _: ShellStatus) -> Result<ShellState> {
    let mut state = ShellState::empty(true);
    if !turn.current_is_open() {
        return Ok(state);
    }
    let page = turn.page()?;
    let link = page.link.clone();
    // The browser answers this itself, even while a dialog holds up the page.
    let history = link.start("Page.getNavigationHistory", json!({})).read::<History>();
    let history = link.within(STATUS_LIMIT, history).await.and_then(Result::ok);
    let History { current_index, entries } = history.unwrap_or_default();
    let blank_start = entries.first().is_some_and(|first| first.url == "about:blank");
    state.history_length = current_index.saturating_sub(blank_start.into());
    state.forward_stack_length = entries.len().saturating_sub(current_index + 1);

    match link.within(STATUS_LIMIT, link.unless_navigating(working_directory(page))).await {
        Some(Some(Ok(now))) => (state.working_dir, state.notice) = (now.path, now.notice),
        _ => state.working_dir = page.last_directory().unwrap_or("/").to_owned(),
    }
    state.current_url = page.current().url;
    Ok(state)
}

/// A session has opened its browser by the time that any page command runs.
pub(crate) async fn daemon_start(_: &mut Turn<'_>, _: DaemonStart) -> Result<DaemonState> {
    Ok(DaemonState { daemon: "started" })
}

pub(crate) async fn idle_status(
    _: &dyn SessionAccess,
    _: &Caller,
    _: ShellStatus,
) -> Result<ShellState> {
    Ok(ShellState::empty(false))
}

pub(crate) async fn daemon_stop(session: &dyn SessionAccess, _: DaemonStop) -> Result<DaemonState> {
    session.close().await.map(|_| DaemonState { daemon: "stopped" })
}

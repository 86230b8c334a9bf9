//! The results of the commands that show a page as a filesystem. The snake_case keys are
//! `cli-anything-browser`'s.

use schemars::JsonSchema;
use serde::Serialize;
use tabhand_base::text::{one_line, quote};

use super::Output;

/// One entry of a directory.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub(crate) struct PathEntry {
    /// The last segment of its path.
    pub name: String,
    /// Its role, or `landmark`.
    pub role: String,
    /// Its path, which any command takes as a target.
    pub path: String,
    /// Its accessible name. For text, and for a box that holds only text, the text.
    pub label: String,
    /// Its ref, if it can be acted on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#ref: Option<String>,
    /// A field's value. A password's is masked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// For a control with no label, the best clue to what it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// A heading's level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// Words such as `checked`, `disabled` and `invalid`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<String>,
    /// How many entries it holds.
    pub children: usize,
}

/// How much of the whole a result gives.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub(crate) struct Extent {
    /// How many there are in all, whatever was skipped or left out.
    pub count: usize,
    /// Whether the budget or the limit left some out.
    pub truncated: bool,
    /// The command that gives the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
    /// What the caller should know first, such as that the working directory has gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    /// What plain output prints after the notice.
    #[serde(skip)]
    pub shown: String,
}

/// The entries of a directory.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Listing {
    /// The directory.
    pub path: String,
    /// The entries that plain output shows, in document order.
    pub entries: Vec<PathEntry>,
    #[serde(flatten)]
    pub extent: Extent,
}

/// What a search found.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct PathMatches {
    /// The directory that was searched.
    pub path: String,
    /// The matches that plain output shows, in document order.
    pub matches: Vec<PathEntry>,
    #[serde(flatten)]
    pub extent: Extent,
}

/// An element's details and text. `count` is in characters of the text.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Contents {
    #[serde(flatten)]
    pub entry: PathEntry,
    /// Its tag, unless it is a run of text or the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<String>,
    /// The address of a link, an image or the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// Its visible text.
    pub text: String,
    #[serde(flatten)]
    pub extent: Extent,
}

/// A table's text.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct TableText {
    /// The table.
    pub path: String,
    /// Its column headers; empty if it has none.
    pub headers: Vec<String>,
    /// Its other rows, all of one length.
    pub rows: Vec<Vec<String>>,
    #[serde(flatten)]
    pub extent: Extent,
}

/// The links under a directory.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct PageLinks {
    /// The directory.
    pub path: String,
    /// The links, in document order.
    pub links: Vec<PageLink>,
    #[serde(flatten)]
    pub extent: Extent,
}

/// One link.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct PageLink {
    /// Its accessible name.
    pub label: String,
    /// Its absolute address; empty if only a script follows it.
    pub url: String,
    /// Its path.
    pub path: String,
    /// Its ref.
    pub r#ref: String,
}

/// The working directory.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct WorkingDirectory {
    /// Its path.
    pub path: String,
    /// That it had to move, because its element has gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
}

/// The result of `page info`.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct PageSummary {
    /// The page's address.
    pub url: String,
    /// The page's title.
    pub title: String,
    /// The working directory.
    pub working_dir: String,
    /// That the working directory had to move, because its element has gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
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

/// The result of `session daemon-start` and `session daemon-stop`.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct DaemonState {
    /// `started` or `stopped`.
    pub daemon: &'static str,
}

fn noticed(notice: &Option<String>, text: &str) -> String {
    notice.as_ref().map_or_else(|| text.to_owned(), |notice| format!("notice: {notice}\n{text}"))
}

macro_rules! shown_by_extent {
    ($($name:ident)*) => {$(
        impl Output for $name {
            fn text(&self) -> String {
                noticed(&self.extent.notice, &self.extent.shown)
            }
        }
    )*};
}

shown_by_extent!(Listing PathMatches Contents TableText PageLinks);

impl Output for WorkingDirectory {
    fn text(&self) -> String {
        noticed(&self.notice, &self.path)
    }
}

impl Output for PageSummary {
    fn text(&self) -> String {
        let (url, title, place) = (one_line(&self.url), quote(&self.title), &self.working_dir);
        noticed(&self.notice, &format!("url: {url}\ntitle: {title}\nworking_dir: {place}"))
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

impl Output for DaemonState {
    fn text(&self) -> String {
        format!("daemon {}", self.daemon)
    }
}

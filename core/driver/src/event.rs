//! What a result reports besides changes to the page's content.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_base::{
    choices,
    text::{clip, one_line, quote},
};

use crate::request::Request;

/// Something that happened outside the page's content.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[schemars(rename = "PageEvent")]
pub enum Event {
    /// A dialog is open and waits for an answer.
    Dialog {
        /// `alert`, `confirm`, `prompt` or `beforeunload`.
        kind: String,
        /// Its text.
        message: String,
        /// The answer that a prompt offers.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        default_value: Option<String>,
    },
    /// A tab opened or closed.
    Tab {
        /// Which of the two.
        action: TabAction,
        /// Its place in the list.
        index: usize,
        /// Its id.
        target_id: String,
        /// Its address.
        url: String,
    },
    /// A download started, finished or failed.
    Download {
        /// Which of those.
        state: DownloadState,
        /// Its address.
        url: String,
        /// The file's name.
        name: String,
        /// Where the finished file is.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        path: Option<String>,
        /// The finished file's size in bytes.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        size: Option<u64>,
    },
    /// The tab's address changed.
    Navigation {
        /// The new address.
        url: String,
        /// Whether the document stayed.
        same_document: bool,
        /// The HTTP status of a new document.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        status: Option<u16>,
    },
    /// A request of the action's failed, or one that writes was all that the action did.
    Request {
        /// Its HTTP method.
        method: String,
        /// Its address.
        url: String,
        /// Its HTTP status, if it got one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        status: Option<u16>,
        /// Why it got no answer, or only part of one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        error: Option<String>,
        /// Its method and address, as plain output gives them.
        #[serde(skip)]
        brief: String,
    },
    /// The action made the page throw an error that nothing caught.
    Error {
        /// The error, without its stack.
        message: String,
    },
    /// A message appeared and went again between two results.
    Transient {
        /// Its text.
        text: String,
    },
    /// An element's look changed, which was all that the action did.
    Appearance {
        /// The element, as its line in a snapshot.
        element: String,
        /// What changed about it.
        what: Aspect,
    },
}

choices! {
    enum TabAction { Opened, Closed }
    enum DownloadState { Started, Completed, Failed }
    enum Aspect { Class, Style, Size, Drawing }
}

impl Event {
    /// How a request that the page at `page` made has ended.
    pub fn request(request: &Request, page: &str) -> Self {
        let Request { method, url, status, error, .. } = request.clone();
        Self::Request { method, url, status, error, brief: request.brief(page) }
    }

    /// The event as plain output prints it.
    pub fn line(&self) -> String {
        let address = |url: &str| one_line(&clip(url, 300));
        match self {
            Self::Dialog { kind, message, .. } => {
                let answers = if kind == "alert" { "" } else { " or dismiss" };
                format!(
                    "{} {} is open: dialog accept{answers}",
                    one_line(kind),
                    quote(&clip(message, 1000))
                )
            }
            Self::Tab { action: TabAction::Opened, index, url, .. } => {
                format!("new tab {index} {}: tab switch {index}", address(url))
            }
            Self::Tab { action: TabAction::Closed, index, url, .. } => {
                format!("closed tab {index} {}", address(url))
            }
            Self::Download { state: DownloadState::Started, name, .. } => {
                format!("downloading {}", quote(name))
            }
            Self::Download { state: DownloadState::Failed, name, .. } => {
                format!("download failed {}", quote(name))
            }
            Self::Download { name, path, size, .. } => {
                format!(
                    "downloaded {} ({} bytes)",
                    quote(path.as_ref().unwrap_or(name)),
                    size.unwrap_or(0)
                )
            }
            Self::Navigation { url, .. } => format!("url {}", address(url)),
            Self::Request { brief, error: Some(error), .. } => {
                format!("request failed: {brief} {}", one_line(error))
            }
            Self::Request { brief, status: Some(status @ 400..), .. } => {
                format!("request failed: {brief} {status}")
            }
            Self::Request { brief, status, .. } => {
                format!("request sent: {brief} {}", status.unwrap_or(0))
            }
            Self::Error { message } => format!("page error: {}", quote(message)),
            Self::Transient { text } => format!("came and went: {}", quote(&clip(text, 200))),
            Self::Appearance { element, what } => format!(
                "{element} looks different: its {} changed",
                format!("{what:?}").to_lowercase()
            ),
        }
    }
}

//! What a result reports besides changes to the page's content.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_base::{
    choices,
    text::{clip, one_line, quote},
};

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
}

choices! {
    enum TabAction { Opened, Closed }
    enum DownloadState { Started, Completed, Failed }
}

impl Event {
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
        }
    }
}

//! Telling which events of a shared link belong to one isolated browser context.

use std::collections::HashSet;

use serde::Deserialize;

/// The calls to the whole browser that would otherwise be about its default context.
pub(super) const SCOPED_CALLS: [&str; 6] = [
    "Target.createTarget",
    "Browser.setDownloadBehavior",
    "Storage.getCookies",
    "Storage.setCookies",
    "Storage.clearCookies",
    "Browser.setPermission",
];

/// The events whose [`Subject`] is needed. Any other belongs to whoever has its session.
pub(super) const EVENTS_WITH_SUBJECT: [&str; 8] = [
    "Target.attachedToTarget",
    "Target.detachedFromTarget",
    "Page.frameAttached",
    "Page.frameDetached",
    "Browser.downloadWillBegin",
    "Browser.downloadProgress",
    "Fetch.requestPaused",
    "Fetch.authRequired",
];

/// What an event is about.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Subject {
    session_id: String,
    frame_id: String,
    /// A download's id.
    guid: String,
    /// Why a frame was detached.
    reason: String,
    target_info: Target,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Target {
    target_id: String,
    browser_context_id: String,
}

/// The sessions, frames and downloads that a context is known to have.
#[derive(Default)]
pub(super) struct Belongings {
    context: String,
    sessions: HashSet<String>,
    frames: HashSet<String>,
    downloads: HashSet<String>,
}

impl Belongings {
    pub fn new(context: String) -> Self {
        Self { context, ..Self::default() }
    }

    /// Whether an event is this context's. If so, what it brings or ends is noted.
    pub fn claim(&mut self, session: &str, method: &str, subject: &Subject) -> bool {
        let Subject { session_id, frame_id, guid, reason, target_info: target } = subject;
        let is_ours = match method {
            _ if !session.is_empty() => self.sessions.contains(session),
            "Target.attachedToTarget" => target.browser_context_id == self.context,
            "Target.detachedFromTarget" => self.sessions.contains(session_id),
            "Browser.downloadProgress" => self.downloads.contains(guid),
            _ => self.frames.contains(frame_id),
        };
        match method {
            _ if !is_ours => false,
            "Target.attachedToTarget" => {
                self.frames.insert(target.target_id.clone());
                self.sessions.insert(session_id.clone())
            }
            "Target.detachedFromTarget" => self.sessions.remove(session_id),
            "Page.frameAttached" => self.frames.insert(frame_id.clone()),
            // A swapped frame lives on in another process.
            "Page.frameDetached" if reason != "swap" => self.frames.remove(frame_id),
            "Browser.downloadWillBegin" => self.downloads.insert(guid.clone()),
            _ => false,
        };
        is_ours
    }
}

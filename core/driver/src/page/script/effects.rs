//! The arguments and replies of questions about an action's effects.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::event::Aspect;

/// How to measure a document's activity.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ActivityQuestion {
    pub span: Span,
    /// Whether to include what earlier actions began, if their results said `still working`.
    pub with_earlier: bool,
    /// Whether the action brought this document, whose load is then part of its work.
    pub is_load: bool,
    /// For how many milliseconds the answer may be put off while the document is plainly at work.
    pub patience: f64,
}

/// The time in which a change means that a document is still changing.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Span {
    /// Until the next frame has been drawn.
    NextFrame,
    /// The frame in which a scroll came to rest, if one has; else the next.
    ScrollFrame,
    /// The last moments, so that nothing is waited for.
    Lately,
}

/// What a document is still doing for the action.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Activity {
    /// For how many milliseconds the answer was put off, before the span that it tells of.
    pub put_off: f64,
    /// Milliseconds since the first span ended in which the document had been parsed.
    pub since_first: f64,
    pub ready_state: ReadyState,
    /// Whether the action changed or scrolled it during the frame.
    pub changing: bool,
    /// Milliseconds since the action last changed it.
    pub since_change: f64,
    /// Whether an animation will end soon, or has just ended.
    pub animating: bool,
    /// Whether it has just loaded, and its scripts have drawn nothing yet.
    pub blank: bool,
    /// Whether a link has asked for a download since the last report.
    pub download: bool,
    /// Whether the document runs no scripts, and so could not let a frame pass.
    pub timeless: bool,
    pub busy: Vec<BusySign>,
    /// Whether a busy sign has come and gone, which is the page's word that it has its answer.
    pub busy_ended: bool,
    /// Whether it has the hooks. Without them, the keys that follow `unhookedTimers` say nothing.
    pub hooked: bool,
    /// Whether it has set timers that the hooks didn't see.
    pub unhooked_timers: bool,
    /// Whether a timer, a frame callback or a task is worth waiting for.
    pub timer: bool,
    /// Whether a timer is set that is too far off to wait for.
    pub distant_timer: bool,
    pub exchanges: Vec<Exchange>,
    /// The requests made since the last report, in order: the address, and whether it is a poll's.
    pub requests: Vec<(String, bool)>,
}

impl Activity {
    /// Whether it shows work that the document would wait out by itself, given the patience.
    pub fn is_at_work(&self) -> bool {
        let busy = self.busy.iter().any(|sign| sign.certain);
        !self.timeless && (self.timer || self.animating || self.changing || busy)
    }
}

/// `document.readyState`.
#[derive(Clone, Copy, PartialEq, PartialOrd, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ReadyState {
    Loading,
    Interactive,
    Complete,
}

/// Something that appeared with the action, and that says that the page is at work.
#[derive(Deserialize, JsonSchema)]
pub struct BusySign {
    /// Such as `spinner`.
    pub kind: String,
    /// Its text or label.
    pub what: Option<String>,
    /// False for what may just as well stay for good, such as a disabled button.
    pub certain: bool,
}

/// The action's last message to a peer, and the replies to it. Times are in milliseconds.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Exchange {
    pub peer: Peer,
    /// Whether it is a worker that has answered every message of earlier actions, and not yet all
    /// of this one's.
    pub owes_reply: bool,
    pub since_sent: f64,
    /// Left out until a reply has come.
    pub since_heard: Option<f64>,
    /// The longest wait for a reply so far.
    pub longest_gap: f64,
}

/// Whom a page sends messages to.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Peer {
    Socket,
    Worker,
    /// A server that got a request, and that may answer on a stream which was open already.
    Stream,
}

/// What has happened in a document since the last result, that its tree doesn't show.
#[derive(Deserialize, JsonSchema)]
pub struct SideEffects {
    /// Whether anything has changed by itself.
    pub restless: bool,
    /// The texts that appeared and went again.
    pub fleeting: Vec<String>,
    pub restyling: Option<Restyling>,
    /// Whether a question about the action's input or activity is still waiting for its answer.
    pub early: bool,
}

/// A change to how an element looks.
#[derive(Deserialize, JsonSchema)]
pub struct Restyling {
    pub element: u32,
    pub what: Aspect,
}

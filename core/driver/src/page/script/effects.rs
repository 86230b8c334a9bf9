//! The arguments and replies of questions about an action's effects.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::event::Aspect;

/// How to measure a document's activity.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ActivityQuestion {
    /// Whether to let a frame pass first.
    pub after_frame: bool,
    /// Whether to include what earlier actions began, if their results said `still working`.
    pub with_earlier: bool,
}

/// What a document is still doing for the action.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Activity {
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
}

/// A change to how an element looks.
#[derive(Deserialize, JsonSchema)]
pub struct Restyling {
    pub element: u32,
    pub what: Aspect,
}

//! An action's effects: waiting until they have ended, and learning those that no tree shows.
//!
//! Waiting for quiet would be both too slow, since a clock never stops, and too quick, since a
//! debounce is silent. So the action's causes are followed: by the protocol's events for requests,
//! by the page script for what is drawn, and by hooks in the page's own world for timers and
//! messages. `docs/effects.md` has the rules.

mod ahead;
mod documents;
mod loading;
mod outcomes;
mod settle;
mod work;

use std::{sync::Arc, time::Duration};

use tabhand_snapshot::{Tree, dom::Handle};

pub use self::{
    loading::LoadState,
    outcomes::{Asides, Reading},
    settle::Waiting,
    work::{Work, WorkKind},
};

/// Where things stood before an action.
#[derive(Clone, Default)]
pub struct Mark {
    at: Duration,
    requests: u64,
    errors: u64,
    commits: u64,
    frame_commits: u64,
    downloads: u64,
    tabs: Vec<String>,
}

/// What a page keeps of its actions, from one to the next.
#[derive(Default)]
pub struct Actions {
    /// Where things stood before the latest.
    latest: Mark,
    /// The same for the first whose result said `still working`, until all have been waited for.
    unfinished: Option<Mark>,
    /// Whether the last result said so.
    pub still_working: bool,
    /// Whether one has begun, or been waited for, since the last result.
    pub was_awaited: bool,
    /// The document that the latest one's input went to.
    document: Option<u32>,
    /// What was asked along with that input.
    ahead: Option<ahead::Ahead>,
    /// Whether a link has asked for a download that hasn't been waited for.
    download_asked: bool,
    /// Each dialog that is open, outermost first, with the page as it was before that opened.
    pub covered: Vec<(Handle, Arc<Tree>)>,
}

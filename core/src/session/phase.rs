//! The session's state machine.
//!
//! ```text
//!            command             ready
//!    Idle ───────────▶ Opening ────────▶ Open
//!     ▲  ◀───────────   │   ▲              │ close, or the
//!     │      failure    ▼   │ command      │ browser is lost
//!     └─────────────── Closing ◀───────────┘
//! ```
//!
//! The phase changes at once, under a lock. The work of a change is a shared future that first
//! finishes the work of the phase before it: so concurrent callers share one browser, cleanup
//! always ends before the next creation, and any caller can carry on what another dropped.

use std::sync::Arc;

use event_listener::Event;
use futures_channel::oneshot;
use futures_util::{FutureExt, future::Shared};
use tabhand_base::{Code, Error, Result, lock::Lock, ports::BoxFuture};

use super::{
    opening::{Held, LOST},
    owner::Owner,
};

pub(super) type Work<T> = Shared<BoxFuture<'static, Result<T>>>;

#[derive(Default)]
enum Phase {
    #[default]
    Idle,
    Opening {
        work: Work<Arc<Held>>,
        /// Dropped to tell the work that its browser is no longer wanted.
        _wanted: oneshot::Sender<()>,
    },
    Open(Arc<Held>),
    Closing {
        work: Work<bool>,
        /// Whether this is a close, and not only the clearing up after a lost browser.
        asked: bool,
    },
}

impl Phase {
    /// Gives up an opening now. The future finishes this phase's work and gives its browser.
    fn leave(self) -> BoxFuture<'static, Option<Arc<Held>>> {
        match self {
            Self::Idle => async { None }.boxed(),
            Self::Opening { work, .. } => work.map(Result::ok).boxed(),
            Self::Open(held) => async { Some(held) }.boxed(),
            Self::Closing { work, .. } => work.map(|_| None).boxed(),
        }
    }
}

#[derive(Default)]
struct State {
    phase: Phase,
    /// What became of the last browser, until the one that replaces it is open.
    predecessor: Option<String>,
}

/// How a command gets its browser.
pub(super) enum Access {
    Ready(Arc<Held>),
    Opening(Work<Arc<Held>>),
    /// The browser died unnoticed, and this command is the one to say so.
    Lost(Work<bool>),
}

impl Access {
    pub async fn held(self) -> Result<Arc<Held>> {
        match self {
            Self::Ready(held) => Ok(held),
            Self::Opening(opening) => opening.await,
            Self::Lost(cleanup) => {
                let _ = cleanup.await;
                Err(Error::new(Code::BrowserGone, "the browser is gone: it ended while idle"))
            }
        }
    }
}

pub(super) struct Machine {
    pub owner: Arc<Owner>,
    state: Lock<State>,
    changed: Event,
}

impl Machine {
    pub fn new(owner: Owner) -> Self {
        let state = Lock::<State>::default();
        state.with(|state| state.predecessor.clone_from(&owner.options.predecessor));
        Self { owner: Arc::new(owner), state, changed: Event::new() }
    }

    /// The browser for a command. One that `starts_over` needs nothing of a lost browser.
    pub fn access(&self, starts_over: bool) -> Access {
        self.change(|state| {
            if let Phase::Open(held) = &state.phase {
                if held.browser.is_connected() {
                    return Access::Ready(held.clone());
                }
                let cleanup = self.discard(state);
                if !starts_over {
                    return Access::Lost(cleanup);
                }
            }
            match &state.phase {
                Phase::Opening { work, .. } => Access::Opening(work.clone()),
                _ => Access::Opening(self.open(state)),
            }
        })
    }

    pub fn close(&self) -> Work<bool> {
        let (before, hand_over) = oneshot::channel::<BoxFuture<'static, Option<Arc<Held>>>>();
        let owner = self.owner.clone();
        let closing = async move {
            let held = match hand_over.await {
                Ok(before) => before.await,
                Err(oneshot::Canceled) => None,
            };
            owner.close(held).await
        };
        let (work, left) = self.change(|state| {
            if let Phase::Closing { work, asked: true } = &state.phase {
                return (work.clone(), None);
            }
            let work = closing.boxed().shared();
            state.predecessor = None;
            let phase = Phase::Closing { work: work.clone(), asked: true };
            (work, Some(std::mem::replace(&mut state.phase, phase)))
        });
        // Leaving an opening wakes its task, which a host may do by polling it: so not under the lock.
        if let Some(left) = left {
            let _ = before.send(left.leave());
        }
        work
    }

    /// Starts clearing up after `held`, if it has died and is still the session's browser.
    pub fn discard_if_lost(&self, held: &Arc<Held>) -> Option<Work<bool>> {
        self.change(|state| {
            let current = matches!(&state.phase, Phase::Open(open) if Arc::ptr_eq(open, held));
            (current && !held.browser.is_connected()).then(|| self.discard(state))
        })
    }

    pub fn held(&self) -> Option<Arc<Held>> {
        self.change(|state| match &state.phase {
            Phase::Open(held) => Some(held.clone()),
            _ => None,
        })
    }

    pub fn is_unused(&self) -> bool {
        self.change(|state| matches!(state.phase, Phase::Idle)) && !self.owner.was_used()
    }

    /// Finishes the work under way, or if there is none, waits for some.
    pub fn next_step(&self) -> BoxFuture<'static, ()> {
        let changed = self.changed.listen();
        self.change(|state| match &state.phase {
            Phase::Opening { work, .. } => work.clone().map(drop).boxed(),
            Phase::Closing { work, .. } => work.clone().map(drop).boxed(),
            Phase::Idle | Phase::Open(_) => changed.boxed(),
        })
    }

    fn open(&self, state: &mut State) -> Work<Arc<Held>> {
        let (wanted, unwanted) = oneshot::channel();
        let (owner, predecessor) = (self.owner.clone(), state.predecessor.clone());
        let before = std::mem::take(&mut state.phase).leave();
        let work = async move {
            before.await;
            owner.open(predecessor, unwanted.shared()).await.map(Arc::new)
        };
        let work = work.boxed().shared();
        state.phase = Phase::Opening { work: work.clone(), _wanted: wanted };
        work
    }

    fn discard(&self, state: &mut State) -> Work<bool> {
        let (owner, before) = (self.owner.clone(), std::mem::take(&mut state.phase).leave());
        let work = async move { owner.discard(before.await).await }.boxed().shared();
        state.phase = Phase::Closing { work: work.clone(), asked: false };
        state.predecessor = Some(LOST.to_owned());
        work
    }

    /// Moves on from a phase whose work has ended, then runs `change`.
    fn change<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        let busy = |phase: &Phase| matches!(phase, Phase::Opening { .. } | Phase::Closing { .. });
        let (result, began, _ended) = self.state.with(|state| {
            let next = match &state.phase {
                Phase::Opening { work, .. } => {
                    work.peek().map(|held| held.clone().map_or(Phase::Idle, Phase::Open))
                }
                Phase::Closing { work, .. } => work.peek().map(|_| Phase::Idle),
                Phase::Idle | Phase::Open(_) => None,
            };
            let ended = next.map(|next| std::mem::replace(&mut state.phase, next));
            if matches!(state.phase, Phase::Open(_)) {
                state.predecessor = None;
            }
            let was_busy = busy(&state.phase);
            (change(state), !was_busy && busy(&state.phase), ended)
        });
        if began {
            self.changed.notify(usize::MAX);
        }
        result
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.changed.notify(usize::MAX);
    }
}

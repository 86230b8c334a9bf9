//! What opening and closing both work with.

use std::sync::Arc;

use tabhand_base::{lock::Lock, ports::Clock};
use tabhand_driver::RefCounter;

use super::{SessionOptions, ledger::Ledger};
use crate::{record::Recorder, session::Provider};

pub(super) struct Owner {
    pub name: String,
    pub provider: Arc<dyn Provider>,
    pub clock: Arc<dyn Clock>,
    pub options: SessionOptions,
    /// This provider's browsers. It is stored only if they outlive the host.
    pub ledger: Ledger,
    /// Shared by all its browsers, so that an old ref never names a new element.
    pub refs: RefCounter,
    /// Shared too, so that a recording outlasts a crash.
    pub recorder: Recorder,
    pub history: Lock<History>,
}

/// What the session did last.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum History {
    /// Nothing, so a browser that a dead host left is its own.
    #[default]
    New,
    /// It opened a browser, which it may connect to again.
    Opened,
    /// It closed, so its next browser must be a fresh one.
    Closed,
}

impl Owner {
    pub fn new(
        provider: Arc<dyn Provider>,
        clock: Arc<dyn Clock>,
        options: SessionOptions,
    ) -> Self {
        let store = options.store.clone().filter(|_| provider.outlives_host());
        Self {
            name: options.name.clone().unwrap_or_else(|| "default".to_owned()),
            ledger: Ledger::new(store, clock.clone(), provider.mode()),
            provider,
            clock,
            options,
            refs: RefCounter::default(),
            recorder: Recorder::default(),
            history: Lock::default(),
        }
    }

    /// Whether a browser has been open since the last close.
    pub fn was_used(&self) -> bool {
        self.history.with(|history| *history == History::Opened)
    }
}

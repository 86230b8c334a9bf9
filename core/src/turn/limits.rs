//! The limits on a command's time and output.

use std::time::Duration;

use serde_json::{Map, Value};
use tabhand_base::Result;

use crate::definition::params::{milliseconds, read, usage};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
const DEFAULT_SETTLE: Duration = Duration::from_secs(5);
/// Below this, a fold's marker leaves no room for content.
const SMALLEST_BUDGET: u32 = 200;
/// What one key or one pointer move may take on a slow machine.
const EVENT: Duration = Duration::from_millis(50);
/// Stands for no limit: the command's own deadline comes first.
pub(crate) const DAY: Duration = Duration::from_secs(24 * 60 * 60);

definitions! {
    /// The options that commands share; a row's effect says which of them it takes.
    #[derive(Default)]
    struct Limits {
        /// Give up after this many milliseconds (default 30000).
        timeout: Option<u32>,
        /// Most characters to print (default 12000 for a snapshot, 4000 for a diff).
        budget: Option<u32>,
        /// Lift the budget.
        full: Option<bool>,
        /// Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame.
        settle: Option<u32>,
    }
}

impl Limits {
    /// Moves the shared options among `keys` out of the parameters of `command`.
    pub fn take(command: &str, keys: &[&str], params: &mut Map<String, Value>) -> Result<Self> {
        let shared = keys.iter().filter_map(|&key| params.shift_remove_entry(key));
        let limits: Self = read(command, shared.collect())?;
        if limits.budget.is_some_and(|budget| budget < SMALLEST_BUDGET) {
            return Err(usage(command, &format!("budget must be at least {SMALLEST_BUDGET}")));
        }
        if limits.timeout == Some(0) {
            return Err(usage(command, "timeout must be at least 1"));
        }
        Ok(limits)
    }

    pub(crate) fn timeout(&self) -> Duration {
        self.timeout.map_or(DEFAULT_TIMEOUT, |ms| Duration::from_millis(ms.into()))
    }

    pub(crate) fn settle(&self) -> Duration {
        self.settle.map_or(DEFAULT_SETTLE, |ms| Duration::from_millis(ms.into()))
    }

    /// The time to allow for sending `events`, `delay` apart, beyond the default timeout.
    pub fn pacing(&self, events: usize, delay: Option<u32>) -> Duration {
        let events = if self.timeout.is_some() { 0 } else { events as u32 };
        (EVENT + milliseconds(delay)).saturating_mul(events)
    }

    /// The extra time of a command that runs others. It has no deadline of its own, unless the
    /// caller gives one: each of its steps has.
    pub(crate) fn for_steps(&self) -> Duration {
        if self.timeout.is_some() { Duration::ZERO } else { DAY }
    }

    pub(crate) fn budget_or(&self, default: usize) -> usize {
        match (self.full, self.budget) {
            (Some(true), _) => usize::MAX,
            (_, budget) => budget.map_or(default, |budget| budget as usize),
        }
    }
}

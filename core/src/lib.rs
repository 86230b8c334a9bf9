//! tabhand's core: it drives a browser for an agent and says what each action changed.
//!
//! It makes every decision and does no I/O. A host supplies the [`ports`], builds a [`Command`]
//! and runs it on a [`Browser`].

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod browse_cli;
mod browser;
mod command;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
pub mod library;
pub mod ports;
mod record;
mod session;

pub use browse_cli::{Browse, BrowseOptions};
pub use browser::{Browser, BrowserOptions, Caller};
pub use command::{Command, Reply, spec};
pub use session::{Browserbase, BrowserbaseOptions, CloseHook, Session, SessionOptions};
pub use tabhand_base::{
    Code, Error, Result,
    text::{nearest, printable},
};
pub use tabhand_contract as contract;
pub use tabhand_driver::{AllowedHosts, RefCounter};
pub use tabhand_grade::{evaluate, run, tally};
pub use tabhand_snapshot::{Change, Diff, Node, Op, Snapshot, diff_snapshots};

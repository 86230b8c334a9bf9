//! tabhand's core: it drives a browser for an agent and says what each action changed.
//!
//! It makes every decision and does no I/O. A host supplies the [`ports`], builds a [`Command`]
//! and runs it on a [`Browser`].

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod browse;
mod browser;
mod cdp;
mod command;
pub mod contract;
mod encoding;
mod error;
pub mod evaluate;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod json;
pub mod library;
mod lock;
mod page;
mod pattern;
pub mod ports;
mod record;
pub mod run;
#[cfg(any(test, fuzzing))]
#[cfg_attr(fuzzing, allow(dead_code))]
mod scheduler;
mod session;
mod snapshot;
pub mod tally;
mod text;
mod watch;

pub use browse::{Browse, BrowseOptions};
pub use browser::{AllowedHosts, Browser, BrowserOptions, Caller, RefCounter};
pub use command::{Command, Reply, spec};
pub use error::{Code, Error, Result};
pub use session::{Browserbase, BrowserbaseOptions, CloseHook, Session, SessionOptions};
pub use snapshot::{Change, Diff, Node, Op, Snapshot, diff_snapshots};
pub use text::{nearest, printable};

//! tabhand's core: it drives a browser for an agent and says what each action changed.
//!
//! It makes every decision and does no I/O. A host supplies the [`ports`], builds a [`Command`]
//! and runs it on a [`Browser`].

#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[macro_use]
mod definition;

mod address;
mod allowance;
mod browse_cli;
mod browser;
mod command;
mod commands;
#[doc(hidden)]
pub mod export;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
pub mod library;
mod options;
pub mod ports;
mod record;
#[cfg(any(test, fuzzing))]
#[cfg_attr(fuzzing, allow(dead_code, reason = "the fuzz targets use only part of it"))]
#[path = "../../tests/support/transport.rs"]
mod scripted;
mod session;
pub mod spec;
#[doc(hidden)]
pub mod suite;
#[doc(hidden)]
pub mod tools;
mod turn;
mod world;
mod world_options;

pub use browse_cli::{Browse, BrowseOptions};
pub use browser::Browser;
pub use command::Command;
pub use definition::Reply;
pub use options::{BrowserOptions, Caller};
pub use session::{Browserbase, BrowserbaseOptions, CloseHook, Session, SessionOptions};
pub use tabhand_base::{
    Code, Error, Result,
    text::{nearest, printable},
};
pub use tabhand_contract as contract;
#[doc(hidden)]
pub use tabhand_driver::network::parse_header;
pub use tabhand_driver::{AllowedHosts, RefCounter};
pub use tabhand_grade::{evaluate, run, tally};
pub use tabhand_snapshot::{Change, Diff, Node, Op, Snapshot, diff_snapshots};
pub use world::World;
pub use world_options::WorldOptions;

//! Drives a browser over the Chrome DevTools Protocol.
//!
//! From the wire up: `cdp` matches replies to calls, `watch` keeps what events say, `page` reads
//! and acts on one tab, and `tabs` and `gate` do what takes the whole browser. `network` has the rules
//! that the gate applies to requests.

#![forbid(unsafe_code)]

pub mod cdp;
pub mod event;
pub mod gate;
pub mod har;
mod hosts;
mod later;
pub mod network;
pub mod page;
mod prompts;
mod refs;
mod request;
pub mod tabs;
pub mod vault;
pub mod watch;

pub use hosts::AllowedHosts;
pub use refs::RefCounter;

/// A function that gives its page's IndexedDB if `this` is null, and otherwise restores `this`.
pub const DATABASES_SCRIPT: &str = include_str!("../page-script/databases.bundle.js");

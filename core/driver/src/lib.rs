//! Drives a browser over the Chrome DevTools Protocol.
//!
//! From the wire up: `cdp` matches replies to calls, `watch` keeps what events say, `page` reads
//! and acts on one tab, and `tabs` and `gate` do what takes the whole browser.

#![forbid(unsafe_code)]

pub mod cdp;
pub mod event;
pub mod gate;
mod hosts;
pub mod page;
mod prompts;
mod refs;
mod request;
pub mod tabs;
pub mod watch;

pub use hosts::AllowedHosts;
pub use refs::RefCounter;

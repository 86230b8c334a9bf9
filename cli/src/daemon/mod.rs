//! The daemon that holds a session, so that one-shot commands share a browser.

mod client;
mod exchange;
mod files;
pub(crate) mod list;
mod memory;
mod server;
mod start;
mod stop;
pub(crate) mod trial;
mod visit;
mod wire;

pub(crate) use client::send;
pub(crate) use files::DaemonFiles;
pub(crate) use server::serve;
pub(crate) use start::idle_limit;
pub(crate) use wire::Confinement;

/// The first argument of a daemon's command line; the second is its session's name.
pub(crate) const ENTRY: &str = "__daemon";

//! What a client and a daemon say to each other: one JSON text a line.
//!
//! The client sends a [`Request`]. The daemon answers [`Response::Accepted`] before it runs the
//! command, then the outcome. A request that was never accepted didn't run, so it is safe to send
//! again. Hanging up cancels the command.
//!
//! `version`, `intent` and the responses must stay as they are in every release: they are how one
//! release replaces another's daemon.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tabhand_core::{Command, Error};
use tabhand_host::SessionOptions;

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");
pub(super) const LARGEST_REQUEST: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub version: String,
    pub intent: Intent,
    /// A [`Call`], left unread until the version is known to match.
    pub call: Box<RawValue>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Intent {
    /// A daemon of another version makes way, without accepting.
    Run,
    Status,
    Stop,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Call {
    pub command: Command,
    pub options: SessionOptions,
    /// The caller's directory, if it still has one.
    pub directory: Option<OsString>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Response {
    Accepted,
    Done { json: Box<RawValue>, text: String },
    Failed(Error),
}

pub(super) fn line(message: &impl Serialize) -> Vec<u8> {
    // Messages are plain data with string keys, which always serialise.
    let mut line = serde_json::to_vec(message).unwrap_or_default();
    line.push(b'\n');
    line
}

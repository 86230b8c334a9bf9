//! What a client and a daemon say to each other: one JSON text a line.
//!
//! The client sends a [`Request`]. The daemon answers [`Response::Accepted`] before it runs the
//! command, then the outcome. A request that was never accepted didn't run, so it is safe to send
//! again. Hanging up cancels the command.
//!
//! `version`, `intent` and the responses must stay as they are in every release: they are how one
//! release replaces another's daemon.

use std::{ffi::OsString, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tabhand_core::{Caller, Code, Command, Error, Result};
use tabhand_host::{LocalFiles, SessionOptions, confined_caller};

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
    /// For what `options` leave out, if this call starts the session.
    #[serde(default)]
    pub defaults: Option<SessionOptions>,
    /// The caller's directory, if it still has one.
    pub directory: Option<OsString>,
    /// What the caller is kept from.
    #[serde(default)]
    pub confinement: Confinement,
}

/// What an MCP client is kept from. A person at a shell is kept from nothing.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Confinement {
    pub web_only: bool,
    pub own_files_only: bool,
}

impl Confinement {
    /// The caller who works in `directory`.
    pub fn caller(self, directory: Option<&Path>) -> Caller {
        let mut caller = match directory {
            Some(directory) if self.own_files_only => confined_caller(directory),
            Some(directory) => Caller::with_files(Arc::new(LocalFiles::new(directory))),
            None => Caller::default(),
        };
        caller.web_only = self.web_only;
        caller
    }
}

impl Call {
    /// A call from this process, with no defaults and no confinement.
    pub fn new(command: &Command, options: &SessionOptions) -> Self {
        Self {
            command: command.clone(),
            options: options.clone(),
            defaults: None,
            directory: std::env::current_dir().ok().map(Into::into),
            confinement: Confinement::default(),
        }
    }

    pub fn read(text: &str) -> Result<Self> {
        serde_json::from_str(text)
            .map_err(|error| Error::new(Code::InvalidInput, format!("a bad request: {error}")))
    }

    pub fn caller(&self) -> Caller {
        self.confinement.caller(self.directory.as_deref().map(Path::new))
    }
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

//! What a command line says besides its command.

use serde_json::{Map, Value};
use tabhand_core::{
    Code, Error, Result,
    spec::{CommandSpec, Row},
};
use tabhand_host::SessionOptions;
use tokio::runtime::Builder;

use crate::output::Outcome;

/// What the names of the sessions of a suite's trials begin with.
pub(crate) const TRIAL_PREFIX: &str = "trial-of-suite-";

/// A command that runs in the caller's own process: one row of `local/table.rs`.
pub(crate) struct Local {
    pub row: Row,
    pub describe: fn(Row) -> CommandSpec,
    pub takes_session: bool,
    pub run: fn(Map<String, Value>, &Invocation) -> Result<Outcome>,
}

/// The options that aren't the command's own.
#[derive(Clone, Default)]
pub(crate) struct Invocation {
    /// Whether `--json` was given.
    pub json: bool,
    /// Whether `--backend browse` was given.
    pub through_browse: bool,
    /// The session flags, `TABHAND_SESSION` and their defaults, with absolute paths.
    pub session: SessionOptions,
    /// The same without what `tabhand.toml` added, if it added anything. A session that is already
    /// running is held only to these.
    pub asked: Option<SessionOptions>,
    /// The table of local commands. Some of them list all commands, and can't import the table
    /// that imports them.
    pub locals: &'static [Local],
}

/// Runs `work` on a runtime of its own, on this thread. Most commands never need one.
pub(crate) fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    block_on_runtime(Builder::new_current_thread(), work)
}

/// The same, with a thread for each core to run what it spawns.
pub(crate) fn block_on_all_cores<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    block_on_runtime(Builder::new_multi_thread(), work)
}

fn block_on_runtime<T>(mut builder: Builder, work: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = builder.enable_all().build().map_err(|error| {
        Error::new(Code::LimitExceeded, format!("can't start: {error}"))
            .with_hint("Check the limit on open files.")
    })?;
    let outcome = runtime.block_on(work);
    // A thread that is reading standard input would otherwise be waited for.
    runtime.shutdown_background();
    outcome
}

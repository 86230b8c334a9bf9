//! What a command line says besides its command.

use tabhand_core::{Code, Error, Result};
use tabhand_host::SessionOptions;

/// The options that aren't the command's own.
#[derive(Clone, Default)]
pub(crate) struct Invocation {
    /// Whether `--json` was given.
    pub json: bool,
    /// Whether `--backend browse` was given.
    pub through_browse: bool,
    /// The session flags and `TABHAND_SESSION`, with absolute paths.
    pub session: SessionOptions,
}

/// Runs `work` on a runtime of its own, on this thread. Most commands never need one.
pub(crate) fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| {
        Error::new(Code::LimitExceeded, format!("can't start: {error}"))
            .with_hint("Check the limit on open files.")
    })?;
    let outcome = runtime.block_on(work);
    // A thread that is reading standard input would otherwise be waited for.
    runtime.shutdown_background();
    outcome
}

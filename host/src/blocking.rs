//! Work that blocks its thread.

use std::{
    thread,
    time::{Duration, Instant},
};

use tabhand_core::{Code, Error, Result};

/// Runs `work` on a thread where it may block.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let stopped = |error| Error::new(Code::CleanupFailed, format!("a task was cut short: {error}"));
    tokio::task::spawn_blocking(work).await.map_err(stopped)?
}

/// Blocks until `done` or `limit`, and says which. No platform offers a portable timed wait for a
/// process or a lock, hence the polling.
pub(crate) fn wait_until(limit: Duration, mut done: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !done() {
        if start.elapsed() >= limit {
            return false;
        }
        thread::sleep(Duration::from_millis(2));
    }
    true
}

//! Time.

use std::{pin::pin, time::Duration};

use futures_util::future::{Either, select};

use super::BoxFuture;

/// The host's time.
pub trait Clock: Send + Sync {
    /// Time since any fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// Time since 1970-01-01 UTC.
    fn unix_time(&self) -> Duration;

    /// Completes after `duration`.
    fn sleep(&self, duration: Duration) -> BoxFuture<'static, ()>;
}

/// The output of `work`, or `None` if `limit` passes first, in which case `work` is dropped.
pub async fn within<T>(
    clock: &dyn Clock,
    limit: Duration,
    work: impl Future<Output = T>,
) -> Option<T> {
    match select(pin!(work), clock.sleep(limit)).await {
        Either::Left((output, _)) => Some(output),
        Either::Right(_) => None,
    }
}

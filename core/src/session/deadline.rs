//! A time limit on one step of opening or closing.

use std::time::Duration;

use tabhand_base::{
    Code, Error, Result,
    ports::{Clock, within},
};

/// The outcome of `step`, or an error with `code` if it takes longer than `limit`.
pub(super) async fn limited<T>(
    clock: &dyn Clock,
    limit: Duration,
    (code, what): (Code, &str),
    step: impl Future<Output = Result<T>>,
) -> Result<T> {
    within(clock, limit, step).await.unwrap_or_else(|| {
        Err(Error::new(code, format!("{what} took more than {} s", limit.as_secs())))
    })
}

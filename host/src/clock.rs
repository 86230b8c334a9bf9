//! The system's time.

use std::{
    sync::LazyLock,
    time::{Duration, SystemTime},
};

use tabhand_core::ports::{BoxFuture, Clock};
use tokio::time::Instant;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The system's time, with tokio's timers.
#[derive(Debug, Clone, Copy, Default)]
pub struct TokioClock;

impl Clock for TokioClock {
    fn now(&self) -> Duration {
        START.elapsed()
    }

    fn unix_time(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn sleep(&self, duration: Duration) -> BoxFuture<'static, ()> {
        // The timer is made on the first poll: this may be called on a thread with no runtime.
        let end = Instant::now().checked_add(duration);
        Box::pin(async move {
            match end {
                // A delayed route's timer starts where its event came in, which may be a host's thread.
                Some(end) if tokio::runtime::Handle::try_current().is_err() => {
                    let (ended, ending) = tokio::sync::oneshot::channel();
                    std::thread::spawn(move || {
                        std::thread::sleep(end.saturating_duration_since(Instant::now()));
                        ended.send(())
                    });
                    let _ = ending.await;
                }
                Some(end) => tokio::time::sleep_until(end).await,
                None => std::future::pending().await,
            }
        })
    }
}

//! Doing something after a delay, though the core spawns no task: the timer's own wake-up runs it.

use std::{
    sync::Arc,
    task::{Context, Wake, Waker},
};

use tabhand_base::{lock::Lock, ports::BoxFuture};

struct Later(Lock<Stage>);

enum Stage {
    Waiting(BoxFuture<'static, ()>),
    /// It is being polled, and this says whether it has been woken meanwhile.
    Polled(bool),
}

/// Runs `work` to its end. It may wait for nothing but the clock.
pub(crate) fn run_by_itself(work: impl Future<Output = ()> + Send + 'static) {
    Arc::new(Later(Lock::new(Stage::Waiting(Box::pin(work))))).wake();
}

impl Wake for Later {
    fn wake(self: Arc<Self>) {
        let taken = self.0.with(|stage| match stage {
            Stage::Waiting(_) => std::mem::replace(stage, Stage::Polled(false)),
            Stage::Polled(_) => std::mem::replace(stage, Stage::Polled(true)),
        });
        let Stage::Waiting(mut work) = taken else { return };
        let waker = Waker::from(self.clone());
        if work.as_mut().poll(&mut Context::from_waker(&waker)).is_pending() {
            let was = self.0.with(|stage| std::mem::replace(stage, Stage::Waiting(work)));
            if matches!(was, Stage::Polled(true)) {
                self.wake();
            }
        }
    }
}

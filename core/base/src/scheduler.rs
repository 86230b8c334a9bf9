//! Virtual time, and an executor whose every choice comes from a seed.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    task::{Context, Wake, Waker},
    time::Duration,
};

use futures_channel::oneshot;
use futures_util::FutureExt;

use crate::{
    lock::Lock,
    ports::{BoxFuture, Clock},
};

/// The group of the tasks that no crash of a host ends.
pub const OUTSIDE: usize = usize::MAX;

#[derive(Default)]
pub struct Scheduler(Lock<State>);

#[derive(Default)]
struct State {
    random: u64,
    now: Duration,
    timers: BTreeMap<(Duration, u64), oneshot::Sender<()>>,
    timers_set: u64,
    tasks: Vec<Task>,
}

struct Task {
    group: usize,
    work: BoxFuture<'static, ()>,
    ready: Arc<Ready>,
}

struct Ready(AtomicBool);

impl Wake for Ready {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl State {
    /// SplitMix64.
    fn below(&mut self, bound: u64) -> u64 {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.random ^ self.random >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % bound
    }
}

impl Scheduler {
    pub fn new(seed: u64) -> Arc<Self> {
        let scheduler = Self::default();
        scheduler.0.with(|state| state.random = seed);
        Arc::new(scheduler)
    }

    pub fn below(&self, bound: u64) -> u64 {
        self.0.with(|state| state.below(bound))
    }

    pub fn pick<T: Copy>(&self, among: &[T]) -> T {
        among[self.below(among.len() as u64) as usize]
    }

    pub fn spawn(&self, group: usize, work: impl Future<Output = ()> + Send + 'static) {
        let task = Task { group, work: work.boxed(), ready: Arc::new(Ready(true.into())) };
        self.0.with(|state| state.tasks.push(task));
    }

    /// Drops a group's tasks wherever they are.
    pub fn kill(&self, group: usize) {
        let killed: Vec<_> =
            self.0.with(|state| state.tasks.extract_if(.., |task| task.group == group).collect());
        drop(killed);
    }

    /// Polls one ready task, or else lets time pass. False if nothing can ever happen again.
    pub fn step(&self) -> bool {
        let task = self.0.with(|state| {
            let is_ready = |&index: &usize| state.tasks[index].ready.0.load(Ordering::Relaxed);
            let ready: Vec<_> = (0..state.tasks.len()).filter(is_ready).collect();
            let chosen = *ready.get(state.below(ready.len().max(1) as u64) as usize)?;
            Some(state.tasks.swap_remove(chosen))
        });
        let Some(mut task) = task else { return self.fire_timer() };
        task.ready.0.store(false, Ordering::Relaxed);
        let waker = Waker::from(task.ready.clone());
        if task.work.poll_unpin(&mut Context::from_waker(&waker)).is_pending() {
            self.0.with(|state| state.tasks.push(task));
        }
        true
    }

    /// Steps until `work` has ended.
    pub fn run<T: Send + 'static>(&self, work: impl Future<Output = T> + Send + 'static) -> T {
        let (done, mut output) = oneshot::channel();
        self.spawn(OUTSIDE, work.map(|value| drop(done.send(value))));
        let limit = self.now() + Duration::from_secs(200_000);
        loop {
            if let Ok(Some(value)) = output.try_recv() {
                return value;
            }
            assert!(self.step() && self.now() < limit, "it hangs");
        }
    }

    fn fire_timer(&self) -> bool {
        while let Some(((due, _), timer)) = self.0.with(|state| state.timers.pop_first()) {
            if timer.send(()).is_ok() {
                self.0.with(|state| state.now = due);
                return true;
            }
        }
        false
    }
}

impl Clock for Scheduler {
    fn now(&self) -> Duration {
        self.0.with(|state| state.now)
    }

    fn unix_time(&self) -> Duration {
        Duration::from_secs(1_800_000_000) + self.now()
    }

    fn sleep(&self, duration: Duration) -> BoxFuture<'static, ()> {
        let (timer, fired) = oneshot::channel();
        self.0.with(|state| {
            state.timers_set += 1;
            state.timers.insert((state.now + duration, state.timers_set), timer);
        });
        fired.map(drop).boxed()
    }
}

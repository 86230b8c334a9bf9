//! Seeded schedules of concurrent calls, closes, cancellations, faults and crashes.

use std::{collections::HashMap, sync::Arc, time::Duration};

use tabhand_base::{
    Code, Result,
    lock::Lock,
    ports::{Clock, within},
    scheduler::OUTSIDE,
};

use super::world::{Host, World};
use crate::SessionOptions;

const SCHEDULES: u64 = 3_000;
/// Schedules that are also run once for each of their steps, with a crash at that step.
const SWEPT: u64 = 8;

/// What the hosts' callers saw.
#[derive(Default)]
struct Seen {
    /// The browsers that have answered each host, and how many of them it has since closed.
    used: HashMap<usize, (Vec<String>, usize)>,
    /// Browsers whose close has returned, for any host.
    closed: Vec<String>,
    unfinished: HashMap<usize, u32>,
    tally: Tally,
}

#[derive(Debug, Default)]
struct Tally {
    steps: u64,
    browsers: usize,
    faults: u64,
    crashes: u64,
    answers: u64,
    reconnections: u64,
    failed_releases: u64,
}

#[derive(Clone)]
struct Run {
    seed: u64,
    world: World,
    seen: Arc<Lock<Seen>>,
    /// With a broken store, one process can't tell another that a browser was closed.
    store_works: bool,
}

impl Run {
    /// Starts a host, and a few calls on it at random times.
    fn start(&self) -> Host {
        let (time, host) = (&self.world.time, self.world.start(SessionOptions::default()));
        let calls = 2 + time.below(4) as u32;
        self.seen.with(|seen| seen.unfinished.insert(host.number, calls));
        for _ in 0..calls {
            let (run, host) = (self.clone(), host.clone());
            let span = time.pick(&[1, 300, 1500, 8000]);
            let delay = time.sleep(Duration::from_millis(time.below(span)));
            let patience = if time.below(6) == 0 { time.below(400) } else { 3_600_000 };
            time.spawn(host.number, async move {
                delay.await;
                let (number, limit) = (host.number, Duration::from_millis(patience));
                let ended = within(&*run.world.time, limit, run.act(host)).await;
                assert!(ended.is_some() || patience < 400, "seed {}: a call hangs", run.seed);
                run.seen.with(|seen| *seen.unfinished.get_mut(&number).unwrap() -= 1);
            });
        }
        host
    }

    async fn act(&self, host: Host) {
        let time = &self.world.time;
        let outcome = match time.below(10) {
            0..=4 => self.call(host).await,
            5..=7 => self.close(host).await,
            8 => host.run("status").await.map(|status| self.check_secrets(&status.text)),
            _ => {
                if let Some(id) = self.world.running().last() {
                    self.world.cut(id, time.pick(&[None, Some("TIMED_OUT"), Some("ERROR")]));
                }
                Ok(())
            }
        };
        if let Err(error) = outcome {
            self.check_secrets(&format!("{error:?}"));
            let failed = u64::from(error.code == Code::ReleaseFailed);
            self.seen.with(|seen| seen.tally.failed_releases += failed);
        }
    }

    async fn call(&self, host: Host) -> Result<()> {
        let (number, seed) = (host.number, self.seed);
        let forbidden = self.seen.with(|seen| {
            let (used, closed) = seen.used.entry(number).or_default();
            [&used[..*closed], &seen.closed].concat()
        });
        let id = host.touch().await?;
        assert!(!forbidden.contains(&id), "seed {seed}: {id} was used after its close");
        self.seen.with(|seen| {
            let inherited =
                seen.used.iter().any(|(by, (used, _))| *by != number && used.contains(&id));
            seen.tally.reconnections += u64::from(inherited);
            seen.tally.answers += 1;
            seen.used.entry(number).or_default().0.push(id);
        });
        Ok(())
    }

    async fn close(&self, host: Host) -> Result<()> {
        let closing = self.seen.with(|seen| {
            let (used, closed) = seen.used.entry(host.number).or_default();
            *closed = used.len();
            used.clone()
        });
        self.world.facts.with(|facts| {
            for browser in &mut facts.browsers {
                browser.closing |= browser.links.iter().any(|(by, _)| *by == host.number);
            }
        });
        let outcome = host.close().await;
        let running = self.world.running();
        let left = closing.iter().find(|id| running.contains(id) && outcome.is_ok());
        assert_eq!(left, None, "seed {}: a close succeeded too soon", self.seed);
        self.seen.with(|seen| seen.closed.extend(closing.into_iter().filter(|_| self.store_works)));
        outcome.map(drop)
    }

    fn check_secrets(&self, text: &str) {
        assert!(!text.contains("secret"), "seed {}: {text}", self.seed);
    }

    /// What must hold between any two steps.
    fn check(&self) {
        let seed = self.seed;
        self.world.facts.with(|facts| {
            let stored = facts.stored.as_deref().unwrap_or_default();
            self.check_secrets(stored);
            for browser in facts.browsers.iter().filter(|browser| browser.is_running()) {
                let (id, names) = (&browser.id, |name| stored.contains(&format!("\"{name}\"")));
                assert!(names(id) || names(&browser.tag), "seed {seed}: {id} is not on record");
                let linked = browser.links.iter().filter(|it| facts.live_hosts.contains(&it.0));
                let most =
                    if browser.let_go && !browser.closing && self.store_works { 0 } else { 1 };
                assert!(
                    linked.count() <= most,
                    "seed {seed}: {id} is shared, or in use when let go"
                );
                let reused = self.store_works && !browser.dialled_after.is_empty();
                assert!(!reused, "seed {seed}: {id} was dialled after its release was asked for");
            }
        });
    }
}

/// Runs one schedule, in which the first host crashes at step `crash_at`, if it is still busy then.
fn simulate(seed: u64, crash_at: Option<u64>) -> Tally {
    let world = World::new(seed);
    let time = world.time.clone();
    let rates = (time.pick(&[0, 10, 30, 60]), time.pick(&[0, 0, 0, 10]));
    world.facts.with(|facts| facts.fault_rates = rates);
    let run = Run { seed, world: world.clone(), seen: Arc::default(), store_works: rates.1 == 0 };
    let mut hosts: Vec<_> = (0..time.pick(&[1, 1, 1, 2])).map(|_| run.start()).collect();

    let (mut steps, mut crashes, mut next_crash) = (0, 0, crash_at);
    let busy = |host: &Host| run.seen.with(|seen| seen.unfinished[&host.number] > 0);
    while hosts.iter().any(busy) {
        if next_crash == Some(steps) {
            world.crash(hosts.remove(0));
            hosts.push(run.start());
            crashes += 1;
            next_crash = (time.below(3) == 0).then(|| steps + 1 + time.below(100));
        }
        assert!(time.step(), "seed {seed}: everything is waiting");
        run.check();
        steps += 1;
    }

    // Whatever happened, a host that meets no fault can end it all.
    hosts.into_iter().for_each(|host| world.crash(host));
    world.facts.with(|facts| facts.fault_rates = (0, 0));
    time.run(time.sleep(Duration::from_secs(301)));
    run.check();
    let last = world.start(SessionOptions::default());
    time.run(last.clone().close()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    assert_eq!((world.running(), world.stored()), (Vec::new(), None), "seed {seed}");
    world.crash(last);
    time.kill(OUTSIDE);

    let (browsers, faults) = world.facts.with(|facts| (facts.browsers.len(), facts.faults));
    Tally {
        steps,
        browsers,
        faults,
        crashes,
        ..run.seen.with(|seen| std::mem::take(&mut seen.tally))
    }
}

/// Prints the totals, and fails if the schedules were too tame to show anything.
fn summarise(tallies: &[Tally]) {
    let total = |of: fn(&Tally) -> u64| tallies.iter().map(of).sum::<u64>();
    let totals = [
        ("steps", total(|tally| tally.steps)),
        ("browsers", total(|tally| tally.browsers as u64)),
        ("faults", total(|tally| tally.faults)),
        ("crashes", total(|tally| tally.crashes)),
        ("answers", total(|tally| tally.answers)),
        ("reconnections", total(|tally| tally.reconnections)),
        ("failed releases", total(|tally| tally.failed_releases)),
    ];
    println!("{} schedules: {totals:?}", tallies.len());
    assert!(totals.iter().all(|(_, count)| count * 100 > tallies.len() as u64), "{totals:?}");
}

#[test]
fn every_browser_ends_released_or_on_record_and_no_closed_one_is_reused() {
    let crash_at = |seed: u64| (!seed.is_multiple_of(3)).then_some(seed / 3 % 150);
    summarise(&(0..SCHEDULES).map(|seed| simulate(seed, crash_at(seed))).collect::<Vec<_>>());
}

#[test]
fn the_same_holds_for_a_crash_at_every_step() {
    let sweep = |seed| (0..simulate(seed, None).steps).map(move |step| simulate(seed, Some(step)));
    summarise(&(SCHEDULES..SCHEDULES + SWEPT).flat_map(sweep).collect::<Vec<_>>());
}

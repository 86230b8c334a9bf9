//! The schedule on virtual time, with a scripted player that can be killed at any step.

use std::{collections::HashMap, sync::Arc, time::Duration};

use serde_json::json;
use tabhand_base::{
    Code, Error, Result, build,
    lock::Lock,
    ports::{BoxFuture, Clock},
    scheduler::Scheduler,
};
use tabhand_grade::{
    evaluate::{Evaluator, Options, Status},
    run::{Run, Task},
};

use super::*;

struct World {
    time: Arc<Scheduler>,
    file: Lock<String>,
    runs: Lock<HashMap<String, Run>>,
    /// How often each trial was begun.
    begun: Lock<HashMap<String, u32>>,
}

impl Player for World {
    fn open(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async { Ok(()) })
    }

    /// The browser of the task `once` fails its first try, and that of `always` every try.
    fn play<'a>(&'a self, it: &'a Assignment) -> BoxFuture<'a, Result<Effort>> {
        Box::pin(async move {
            let tries = self
                .begun
                .with(|all| *all.entry(it.id.clone()).and_modify(|n| *n += 1).or_insert(1));
            self.time.sleep(Duration::from_millis(self.time.below(50))).await;
            if it.id.starts_with("always") || (it.id.starts_with("once") && tries == 1) {
                return Err(Error::new(Code::BrowserGone, "it died"));
            }
            let steps = json!([{"observations": [{"source": "page", "text": "Saved"}]}]);
            let run = json!({"id": it.id, "task": it.task, "steps": steps});
            self.runs
                .with(|runs| runs.insert(it.folder.clone(), serde_json::from_value(run).unwrap()));
            self.time.sleep(Duration::from_millis(1)).await;
            Ok(Effort::default())
        })
    }
}

impl Results for World {
    fn folder(&self, task_id: &str, trial: u32) -> String {
        format!("{task_id}/{trial}")
    }

    fn clear(&self, folder: &str) -> Result<()> {
        self.runs.with(|runs| runs.remove(folder));
        Ok(())
    }

    fn load(&self, folder: &str) -> BoxFuture<'_, Result<Run>> {
        let run = self.runs.with(|runs| runs.get(folder).cloned());
        Box::pin(async { run.ok_or_else(|| Error::new(Code::NotFound, "no run")) })
    }

    fn add(&self, trial: &Trial) -> Result<()> {
        self.file.with(|file| *file += &trial.line());
        Ok(())
    }
}

fn world(seed: u64) -> Arc<World> {
    let (file, runs, begun) = Default::default();
    Arc::new(World { time: Scheduler::new(seed), file, runs, begun })
}

fn stored(world: &World) -> Vec<Trial> {
    read_trials("file", world.file.with(|file| file.clone()).as_bytes()).unwrap()
}

fn schedule(ids: &[&str], wanted: &str) -> Schedule {
    let task = |id| json!({"id": id, "instruction": "Save", "checks": [{"textPresent": wanted}]});
    Schedule {
        tasks: ids.iter().map(|id| Task::from_json(&task(id)).unwrap()).collect(),
        trials: 2,
        concurrency: 3,
        rules: Rules::default(),
        agent: Some("agent".into()),
        evaluator: Evaluator::new(Options::default()).unwrap(),
    }
}

async fn run(world: Arc<World>, schedule: Schedule) -> Vec<Trial> {
    schedule.run(&stored(&world), &*world, &*world).await.unwrap()
}

#[test]
fn a_failure_of_the_browser_gets_one_more_try_and_is_never_the_agents() {
    let world = world(1);
    let trials = world.time.run(run(world.clone(), schedule(&["once", "always", "fine"], "Saved")));
    let told = trials.iter().map(|it| (&*it.verdict.id, it.attempts, it.verdict.outcome_success));
    let expected = [("once-1", 2, Some(true)), ("always-1", 2, None), ("fine-1", 1, Some(true))];
    assert_eq!(told.step_by(2).collect::<Vec<_>>(), expected);
    assert_eq!(trials[2].verdict.status, Status::Ungraded);
    assert_eq!(summarize(&trials).counts.pass_rate, Some(1.0));
}

#[test]
fn killed_at_any_step_it_finishes_with_each_trial_once() {
    for steps in 0..40 {
        let (world, ids) = (world(steps), ["a", "b", "c", "d"]);
        let first = run(world.clone(), schedule(&ids, "Saved"));
        world.time.spawn(0, async { drop(first.await) });
        (0..steps).for_each(|_| _ = world.time.step());
        world.time.kill(0);
        let before = stored(&world);
        let trials = world.time.run(run(world.clone(), schedule(&ids, "Saved")));
        assert_eq!((trials.len(), world.file.with(|file| file.lines().count())), (8, 8));
        assert!(before.iter().all(|it| world.begun.with(|begun| begun[&it.verdict.id]) == 1));
    }
}

#[test]
fn new_checks_grade_the_old_runs_and_a_new_instruction_plays_again() {
    let world = world(2);
    world.time.run(run(world.clone(), schedule(&["a", "b"], "Saved")));
    let mut edited = schedule(&["a", "b"], "Sent");
    edited.tasks[1].instruction = "Send".into();
    assert!(edited.kept(&stored(&world)).is_empty());
    let trials = world.time.run(run(world.clone(), edited));
    assert!(trials.iter().all(|it| it.verdict.outcome_success == Some(false)));
    assert_eq!(world.begun.with(|begun| (begun["a-1"], begun["b-1"])), (1, 2));

    let other = Schedule { agent: Some("another".into()), ..schedule(&["a"], "Saved") };
    assert!(other.check(&trials).unwrap_err().message.contains("another agent"));
    assert_eq!(other.check(&[build!(Trial { trial: 1 })]), Ok(()));
}

//! Which trials are played, what becomes of each, and what is kept from an earlier attempt.

use std::collections::HashMap;

use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, build, lock::Lock, ports::BoxFuture};
use tabhand_grade::{
    evaluate::{Evaluator, FailureClass, Status, Verdict},
    run::{Run, Task},
    suite::{Trial, TrialStamps},
};

use super::{Assignment, Effort, Rules, Setback};

/// How often the browser, the set-up or the judge may fail before a trial is ungraded.
const TRIES: u32 = 2;
const MOST_AT_ONCE: u32 = 256;
const MOST_TRIALS: u32 = 1000;

/// Plays trials, here or elsewhere.
pub trait Player: Send + Sync {
    /// Called once before the first trial, if there is any to play. An error ends the suite.
    fn open(&self) -> BoxFuture<'_, Result<()>>;

    /// Plays a trial, and leaves its run in the assignment's folder.
    fn play<'a>(&'a self, assignment: &'a Assignment) -> BoxFuture<'a, Result<Effort>>;
}

/// Where runs and verdicts are kept. An error of any but `load` ends the suite.
pub trait Results: Send + Sync {
    /// The folder for a trial's run.
    fn folder(&self, task_id: &str, trial: u32) -> String;

    /// Makes that folder, or empties it.
    fn clear(&self, folder: &str) -> Result<()>;

    /// Reads the run in it.
    fn load(&self, folder: &str) -> BoxFuture<'_, Result<Run>>;

    /// Stores a trial, so that no kill can lose it.
    fn add(&self, trial: &Trial) -> Result<()>;
}

/// A suite to run.
pub struct Schedule {
    /// Each has an id of its own.
    pub tasks: Vec<Task>,
    /// How many trials each gets.
    pub trials: u32,
    /// How many are played at once.
    pub concurrency: u32,
    /// What holds for each.
    pub rules: Rules,
    /// What tells this agent from another, where that is known.
    pub agent: Option<String>,
    /// What grades the runs.
    pub evaluator: Evaluator,
}

/// What is still to be done for a trial.
enum Need {
    Nothing(Box<Trial>),
    /// Its run is whole, but its judge failed, or its checks or the way of grading have changed.
    Grading(Box<Trial>),
    Playing,
}

impl Schedule {
    /// Fails if the options are out of range, or the `earlier` trials were another agent's.
    pub fn check(&self, earlier: &[Trial]) -> Result<()> {
        self.rules.time_limit()?;
        for (name, value, most) in [
            ("trials", self.trials, MOST_TRIALS),
            ("concurrency", self.concurrency, MOST_AT_ONCE),
            ("maxSteps", self.rules.max_steps.unwrap_or(1), 100_000),
        ] {
            if !(1..=most).contains(&value) {
                return Err(Error::new(Code::Usage, format!("`{name}` must be from 1 to {most}")));
            }
        }
        let own = self.stamps(&Task::default()).agent;
        if earlier.iter().any(|it| it.effort.is_some() && it.trial_stamps.agent != own) {
            let message = "the folder holds trials of another agent, or with other limits";
            return Err(Error::new(Code::InvalidInput, message)
                .with_hint("Name a new folder, so that one total never mixes two agents."));
        }
        Ok(())
    }

    /// The `earlier` trials that stand as they are.
    pub fn kept<'a>(&self, earlier: &'a [Trial]) -> Vec<&'a Trial> {
        let tasks: HashMap<_, _> = self.tasks.iter().map(|task| (id_of(task), task)).collect();
        let stands = |it: &&Trial| {
            let task = tasks.get(&*it.task_id).filter(|_| it.trial <= self.trials);
            task.is_some_and(|task| matches!(self.need(task, Some(it)), Need::Nothing(_)))
        };
        earlier.iter().filter(stands).collect()
    }

    /// Gives every trial of every task, each once, in the order of the tasks.
    pub async fn run(
        &self,
        earlier: &[Trial],
        player: &dyn Player,
        results: &dyn Results,
    ) -> Result<Vec<Trial>> {
        let earlier: HashMap<_, _> =
            earlier.iter().map(|it| ((&*it.task_id, it.trial), it)).collect();
        // Every task's first trial comes before any second one, so that a suite which is stopped
        // halfway has tried them all alike.
        let mut jobs = Vec::new();
        for trial in 1..=self.trials {
            for (place, task) in self.tasks.iter().enumerate() {
                let need = self.need(task, earlier.get(&(id_of(task), trial)).copied());
                jobs.push((place, trial, need));
            }
        }
        if jobs.iter().any(|(.., need)| matches!(need, Need::Playing)) {
            player.open().await?;
        }
        jobs.reverse();
        let queue = Lock::<Vec<_>>::default();
        queue.with(|queue| *queue = jobs);
        let workers = (0..self.concurrency).map(|_| self.work(&queue, player, results));
        let mut done: Vec<_> = try_join_all(workers).await?.into_iter().flatten().collect();
        done.sort_by_key(|(place, trial)| (*place, trial.trial));
        Ok(done.into_iter().map(|(_, trial)| trial).collect())
    }

    fn stamps(&self, task: &Task) -> TrialStamps {
        let limit = self.rules.time_limit().ok();
        let agent: Value = json!([self.agent, limit, self.rules.max_steps]);
        TrialStamps::of(&agent, task)
    }

    fn need(&self, task: &Task, earlier: Option<&Trial>) -> Need {
        let stamps = self.stamps(task);
        let played = |it: &&Trial| it.effort.is_some() && it.trial_stamps.brief == stamps.brief;
        let had_a_site = |it: &&Trial| it.verdict.failure_class != Some(FailureClass::Environment);
        let Some(earlier) = earlier.filter(played).filter(had_a_site) else { return Need::Playing };
        let (then, now) = (&earlier.verdict.stamps, self.evaluator.stamps(&Run::default()));
        let is_current = earlier.verdict.status == Status::Graded
            && earlier.trial_stamps == stamps
            && (&then.build, &then.configuration) == (&now.build, &now.configuration);
        (if is_current { Need::Nothing } else { Need::Grading })(Box::new(earlier.clone()))
    }

    async fn work(
        &self,
        queue: &Lock<Vec<(usize, u32, Need)>>,
        player: &dyn Player,
        results: &dyn Results,
    ) -> Result<Vec<(usize, Trial)>> {
        let mut done = Vec::new();
        while let Some((place, number, need)) = queue.with(Vec::pop) {
            let task = self.tasks[place].clone();
            let assignment = Assignment {
                id: format!("{}-{number}", id_of(&task)),
                folder: results.folder(id_of(&task), number),
                trial: number,
                task,
                rules: self.rules.clone(),
            };
            let regraded = match need {
                Need::Nothing(trial) => {
                    done.push((place, *trial));
                    continue;
                }
                Need::Grading(trial) => self.regrade(&assignment, *trial, results).await,
                Need::Playing => None,
            };
            let trial = match regraded {
                Some(trial) => trial,
                None => self.play(&assignment, player, results).await?,
            };
            results.add(&trial)?;
            done.push((place, trial));
        }
        Ok(done)
    }

    async fn play(
        &self,
        assignment: &Assignment,
        player: &dyn Player,
        results: &dyn Results,
    ) -> Result<Trial> {
        let mut trial = build!(Trial {
            task_id: id_of(&assignment.task).to_owned(),
            trial: assignment.trial,
            trial_stamps: self.stamps(&assignment.task),
        });
        while trial.effort.is_none() && trial.attempts < TRIES {
            trial.attempts += 1;
            results.clear(&assignment.folder)?;
            let played = async {
                let effort = player.play(assignment).await?;
                Ok::<_, Setback>((effort, results.load(&assignment.folder).await?))
            };
            match played.await {
                Ok((effort, run)) => {
                    trial.verdict = self.grade(&run, &effort).await;
                    trial.effort = Some(effort);
                }
                Err(Setback { class, error }) => {
                    trial.verdict = Verdict::unreadable(&assignment.id, &error);
                    trial.verdict.failure_class = Some(class);
                }
            }
        }
        Ok(trial)
    }

    /// Grades a stored run by the task as it is now. None if the run has gone.
    async fn regrade(
        &self,
        assignment: &Assignment,
        mut trial: Trial,
        results: &dyn Results,
    ) -> Option<Trial> {
        let mut run = results.load(&assignment.folder).await.ok()?;
        // The run's own instruction is the same, but has its passwords masked.
        let instruction = std::mem::take(&mut run.task.instruction);
        run.task = assignment.task.clone();
        run.task.instruction = instruction;
        trial.verdict = self.grade(&run, trial.effort.as_ref()?).await;
        trial.trial_stamps = self.stamps(&assignment.task);
        Some(trial)
    }

    async fn grade(&self, run: &Run, effort: &Effort) -> Verdict {
        let mut verdict = self.evaluator.grade(run).await;
        if verdict.failure_class == Some(FailureClass::Judge) {
            let calls = verdict.usage.judge_calls;
            verdict = self.evaluator.grade(run).await;
            verdict.usage.judge_calls += calls;
        }
        if let Some(cause) = &effort.cause {
            verdict.explanation += &format!(" {cause}");
        }
        verdict
    }
}

fn id_of(task: &Task) -> &str {
    task.id.as_deref().unwrap_or_default()
}

//! What a suite's trials add up to. `docs/suites.md` has the formulas in words.

use std::collections::{BTreeMap, HashMap};

use super::{Effort, Trial};
use crate::{
    run::data::{data, plain},
    tally::{self, decision},
};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

data! {
    /// The totals of a suite. Its pass rate is the mean of the tasks' own rates.
    #[schemars(rename = "SuiteSummary")]
    struct Summary {
        /// The counts of trials, and the judge's costs.
        #[serde(flatten)]
        counts: tally::Summary,
        /// How many tasks there are.
        tasks: usize,
        /// Where the pass rate on such tasks lies, with 95% confidence; null if none was decided.
        interval: Option<Interval>,
        /// The chances of passing in k trials, for each k from 1.
        by_attempts: Vec<Attempts>,
        /// The steps of a trial; null if no agent got to end.
        steps: Option<Spread>,
        /// The time of a trial, in milliseconds.
        duration_ms: Option<Spread>,
        /// The characters that the agent read in a trial.
        characters_read: Option<Spread>,
        /// How many trials had each ending.
        endings: BTreeMap<String, usize>,
        /// The ids of the tasks that both passed and failed.
        flaky: Vec<String>,
        /// Each task's trials, in the order of the task file.
        by_task: Vec<TaskTally>,
    }

    /// A range of pass rates.
    struct Interval {
        /// Its lower end.
        #[serde(serialize_with = "plain")]
        low: f64,
        /// Its upper end.
        #[serde(serialize_with = "plain")]
        high: f64,
    }

    /// What k trials of one task give.
    struct Attempts {
        /// How many trials.
        k: usize,
        /// pass@k: the chance that at least one passes.
        #[serde(serialize_with = "plain")]
        any_pass: f64,
        /// pass^k: the chance that all pass.
        #[serde(serialize_with = "plain")]
        all_pass: f64,
        /// How many tasks have k decided trials, and so enter these.
        tasks: usize,
    }

    /// A measure over trials.
    struct Spread {
        /// Its mean.
        #[serde(serialize_with = "plain")]
        mean: f64,
        /// Its median.
        #[serde(serialize_with = "plain")]
        median: f64,
        /// Its largest value.
        max: u64,
    }

    /// One task's decided trials.
    struct TaskTally {
        /// The task's id.
        task_id: String,
        /// How many passed.
        passed: usize,
        /// How many passed or failed.
        decided: usize,
    }
}

impl TaskTally {
    pub(super) fn rate(&self) -> Option<f64> {
        (self.decided > 0).then(|| self.passed as f64 / self.decided as f64)
    }
}

/// Adds up a suite's trials.
pub fn summarize(trials: &[Trial]) -> Summary {
    let verdicts: Vec<_> = trials.iter().map(|it| it.verdict.clone()).collect();
    let (mut counts, by_task) = (tally::summarize(&verdicts, None), by_task(trials));
    let rates: Vec<_> = by_task.iter().filter_map(TaskTally::rate).collect();
    counts.pass_rate = mean(&rates);
    let efforts: Vec<_> = trials.iter().filter_map(|it| it.effort.as_ref()).collect();
    let spread_of = |measure: fn(&Effort) -> u64| spread(efforts.iter().map(|it| measure(it)));
    let mut endings = BTreeMap::new();
    for effort in &efforts {
        *endings.entry(effort.ending.as_str().to_owned()).or_default() += 1;
    }
    let flaky = by_task.iter().filter(|it| 0 < it.passed && it.passed < it.decided);
    Summary {
        tasks: by_task.len(),
        interval: interval(&rates, counts.passed + counts.failed),
        by_attempts: (1..).map_while(|k| attempts(&by_task, k)).collect(),
        steps: spread_of(|it| it.steps.into()),
        duration_ms: spread_of(|it| it.duration_ms),
        characters_read: spread_of(|it| it.characters_read),
        endings,
        flaky: flaky.map(|it| it.task_id.clone()).collect(),
        by_task,
        counts,
    }
}

pub(super) fn by_task(trials: &[Trial]) -> Vec<TaskTally> {
    let (mut tallies, mut places) = (Vec::new(), HashMap::new());
    for trial in trials {
        let place = *places.entry(&trial.task_id).or_insert_with(|| {
            tallies.push(TaskTally { task_id: trial.task_id.clone(), ..TaskTally::default() });
            tallies.len() - 1
        });
        if let Some(passed) = decision(&trial.verdict) {
            tallies[place].decided += 1;
            tallies[place].passed += usize::from(passed);
        }
    }
    tallies
}

pub(super) fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// Wilson's interval, on as many independent trials as would give the variance seen between the
/// tasks' `rates`. That is one for each task if its trials always agree, and `trials` at most.
fn interval(rates: &[f64], trials: usize) -> Option<Interval> {
    let (rate, tasks) = (mean(rates)?, rates.len() as f64);
    let squares: f64 = rates.iter().map(|it| (it - rate).powi(2)).sum();
    let variance = squares / (tasks * (tasks - 1.0));
    // With one task, or with nothing but passes or failures, the ratio is no number, which `max`
    // takes for the lesser.
    let size = (rate * (1.0 - rate) / variance).max(tasks).min(trials as f64);
    let (shift, scale) = (Z * Z / (2.0 * size), 1.0 + Z * Z / size);
    let half = Z * (rate * (1.0 - rate) / size + shift / (2.0 * size)).sqrt();
    let end = |offset: f64| (rate + shift + offset) / scale;
    Some(Interval { low: end(-half).clamp(0.0, rate), high: end(half).clamp(rate, 1.0) })
}

/// The unbiased estimates: the share of all choices of k of a task's trials.
fn attempts(tallies: &[TaskTally], k: usize) -> Option<Attempts> {
    let all_among = |some: usize, all: usize| -> f64 {
        (0..k).map(|taken| some.saturating_sub(taken) as f64 / (all - taken) as f64).product()
    };
    let (any, all): (Vec<_>, Vec<_>) = (tallies.iter().filter(|it| it.decided >= k))
        .map(|&TaskTally { passed, decided, .. }| {
            (1.0 - all_among(decided - passed, decided), all_among(passed, decided))
        })
        .unzip();
    Some(Attempts { k, any_pass: mean(&any)?, all_pass: mean(&all)?, tasks: any.len() })
}

fn spread(values: impl Iterator<Item = u64>) -> Option<Spread> {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    let (max, count) = (*values.last()?, values.len());
    let median = (values[(count - 1) / 2] as f64 + values[count / 2] as f64) / 2.0;
    Some(Spread {
        mean: values.iter().map(|it| *it as f64).sum::<f64>() / count as f64,
        median,
        max,
    })
}

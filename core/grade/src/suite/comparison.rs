//! Whether two results of a suite really differ.

use std::collections::{BTreeMap, HashMap};

use super::{
    TaskTally, Trial,
    totals::{by_task, mean},
};
use crate::run::data::{data, plain, plain_or_null};

/// Differences of pass rates are counted in such parts, which is exact for up to 10 trials.
const PARTS: f64 = 2520.0;
/// Sums that are less likely than this are dropped, which keeps large suites quick.
const NEGLIGIBLE: f64 = 1e-18;

data! {
    /// Two results of a suite, paired by task.
    #[schemars(rename = "SuiteComparison")]
    struct Comparison {
        /// The version of this shape.
        version: u32,
        /// How many tasks have a decided trial in both.
        tasks: usize,
        /// The ids of the other tasks. They enter nothing below.
        unpaired: Vec<String>,
        /// The first result's pass rate on the paired tasks.
        #[serde(serialize_with = "plain_or_null")]
        before: Option<f64>,
        /// The second result's.
        #[serde(serialize_with = "plain_or_null")]
        after: Option<f64>,
        /// The tasks that pass more often.
        fixed: Vec<TaskChange>,
        /// The tasks that pass less often.
        broken: Vec<TaskChange>,
        /// The ids of paired tasks whose wording or checks differ between the two.
        edited: Vec<String>,
        /// The chance of a difference this large if the two were alike: an exact, two-sided test
        /// that flips the sign of each task's difference.
        #[serde(serialize_with = "plain")]
        p_value: f64,
        /// Whether that chance is under 0.05.
        significant: bool,
    }

    /// A task whose pass rate differs.
    struct TaskChange {
        /// Its trials in the first result.
        before: TaskTally,
        /// Its trials in the second.
        after: TaskTally,
    }
}

/// Pairs the tasks of two results.
pub fn compare(before: &[Trial], after: &[Trial]) -> Comparison {
    let mut comparison = Comparison { version: 1, ..Comparison::default() };
    let mut sides: BTreeMap<String, [TaskTally; 2]> = BTreeMap::new();
    for (side, trials) in [before, after].into_iter().enumerate() {
        for tally in by_task(trials) {
            sides.entry(tally.task_id.clone()).or_default()[side] = tally.clone();
        }
    }
    let [old_stamps, new_stamps] = [before, after].map(|trials| -> HashMap<_, _> {
        trials.iter().map(|it| (&it.task_id, &it.trial_stamps.task)).collect()
    });
    let (mut old_rates, mut new_rates) = (Vec::new(), Vec::new());
    for (id, [before, after]) in sides {
        let Some((old, new)) = before.rate().zip(after.rate()) else {
            comparison.unpaired.push(id);
            continue;
        };
        old_rates.push(old);
        new_rates.push(new);
        if old != new {
            let list = if new > old { &mut comparison.fixed } else { &mut comparison.broken };
            list.push(TaskChange { before, after });
        }
        if old_stamps.get(&id) != new_stamps.get(&id) {
            comparison.edited.push(id);
        }
    }
    let differences = old_rates.iter().zip(&new_rates).map(|(old, new)| new - old);
    let p_value = flip_signs(differences.map(|it| (it * PARTS).round() as i64).collect());
    Comparison {
        tasks: old_rates.len(),
        before: mean(&old_rates),
        after: mean(&new_rates),
        p_value,
        significant: p_value < 0.05,
        ..comparison
    }
}

/// The share of all ways to sign the `differences` whose sum is at least as far from 0 as theirs.
/// With one trial of each task, this is McNemar's exact test.
fn flip_signs(differences: Vec<i64>) -> f64 {
    let mut chances = BTreeMap::from([(0, 1.0)]);
    for difference in differences.iter().filter(|it| **it != 0) {
        let mut next = BTreeMap::new();
        for (sum, chance) in chances.into_iter().filter(|(_, chance)| *chance > NEGLIGIBLE) {
            for sum in [sum - difference, sum + difference] {
                *next.entry(sum).or_insert(0.0) += chance / 2.0;
            }
        }
        chances = next;
    }
    let seen = differences.iter().sum::<i64>().abs();
    let as_far = chances.into_iter().filter(|(sum, _)| i64::abs(*sum) >= seen);
    as_far.fold(0.0, |total, (_, chance)| total + chance).min(1.0)
}

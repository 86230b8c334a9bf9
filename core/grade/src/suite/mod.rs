//! Several trials of each of a set of tasks: the task file, each trial's result, the totals, and
//! the difference between two sets.

mod comparison;
mod tasks;
#[cfg(test)]
mod tests;
mod totals;
mod trial;

pub use comparison::{Comparison, TaskChange, compare};
pub use tasks::read_tasks;
pub use totals::{Attempts, Interval, Spread, Summary, TaskTally, summarize};
pub use trial::{Effort, Trial, TrialStamps, read_trials};

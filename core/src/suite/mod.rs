//! Running a set of tasks with any agent. It serves the command line and the packages, and is not
//! a stable API.
//!
//! `schedule` decides which trials to play and grades them. A [`Player`] plays one: here with
//! [`play`] on a [`Pool`]'s browser, or on another machine.

mod assignment;
mod browser;
mod play;
mod pool;
mod schedule;
#[cfg(test)]
mod tests;

pub use crate::commands::session::state_file::check_state;
pub use assignment::{Assignment, Brief, Rules, Setback, read_tasks};
pub use browser::TrialBrowser;
pub use play::{Agent, Finish, play};
pub use pool::Pool;
pub use schedule::{Player, Results, Schedule};
pub use tabhand_grade::suite::{
    Comparison, Effort, Summary, TaskChange, Trial, compare, read_trials, summarize,
};

//! Recorded runs: one model, tabhand's own [`journal`], and importers for other tools' formats.
//!
//! An importer sorts every piece of text by where it came from. What a page or a tool showed is
//! an [`Observation`]; what the agent wrote stays in [`Step::reasoning`] and [`Run::answer`].
//! Rewards and labels are never read, so nothing downstream can leak them.

mod check;
pub(crate) mod data;
mod files;
mod image;
mod import;
pub mod journal;
pub(crate) mod json;
pub(crate) mod literal;
mod model;
mod task;
pub(crate) mod task_values;
#[cfg(test)]
mod tests;

pub use check::{AnswerCheck, Check, RequestCheck};
pub use files::MemoryFolder;
pub use image::Image;
pub use import::{detect, import, import_as_first_released};
pub use model::{
    Ending, Format, Moment, Observation, Recorded, Run, Screenshot, ScriptValue, Seen, SentRequest,
    Source, Step, Taker,
};
pub use task::{Criterion, Rubric, Task, Tasks};

//! Grading a recorded [`Run`](crate::run::Run) without a browser: do its observations support
//! that the task was done? What the agent says is a claim, never evidence.
//!
//! | Stage | Modules |
//! |---|---|
//! | Import, provenance | [`run`](crate::run), `deeds`, `scripts`, `claims` |
//! | Evidence | `corpus`, `anchors`, `pieces`, `rank`, `chooser`, `evidence`, `screenshots` |
//! | Deterministic reading | `reading`, `checks`, `answers`, `requests`, `outage` |
//! | Judgment | `prompt`, `schema`, `judge` |
//! | Verification | `citations` |
//! | Scoring | `decide` |

mod anchors;
mod answers;
mod case;
mod checks;
mod chooser;
mod citations;
mod claims;
mod corpus;
mod decide;
mod deeds;
mod evaluator;
mod evidence;
mod final_page;
mod found;
mod judge;
mod options;
mod outage;
mod pieces;
mod prompt;
mod rank;
mod reading;
mod requests;
mod schema;
mod screenshots;
mod scripts;
mod selection;
mod stamps;
#[cfg(test)]
mod tests;
mod text;
mod verdict;

pub use evaluator::Evaluator;
pub use evidence::Evidence;
pub use judge::{Judge, JudgeImage, JudgeRequest};
pub use options::{Images, Options, PassMode};
#[doc(hidden)]
pub use scripts::script_only_reads;
pub use selection::Chunk;
pub(crate) use stamps::fingerprint;
pub use verdict::*;

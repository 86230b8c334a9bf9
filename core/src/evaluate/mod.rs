//! Grading a recorded [`Run`] without a browser: do its observations support that the task was
//! done? What the agent says is a claim, never evidence.

mod options;
mod verdict;

use serde_json::Value;

use crate::{
    Code, Error, Result,
    run::{Run, Source, data::data},
};
pub use options::{Images, Options, PassMode};
pub use verdict::*;

data! {
    /// What the judge would see of a run's observations.
    struct Evidence {
        /// The version of this shape.
        version: u32,
        /// The run's id.
        id: String,
        /// The chosen observations, in the order of the run. A citation's `chunk` indexes this.
        chunks: Vec<Chunk>,
        /// The exact values in the answer, and where each was seen.
        anchors: Vec<Anchor>,
        /// Whether the budget left something out.
        truncated: bool,
    }

    /// A piece of one observation.
    #[schemars(rename = "EvidenceChunk")]
    struct Chunk {
        /// Its step, from 0.
        step: usize,
        /// The kind of observation.
        source: Source,
        /// Its text.
        text: String,
    }
}

/// Grades runs. Share one among tasks: it checks its judge's health only once.
#[derive(Clone)]
pub struct Evaluator {
    options: Options,
}

impl Evaluator {
    /// An evaluator that reaches no network: enough for `rules`, for evidence, for batch
    /// requests and for recorded replies.
    pub fn new(options: Options) -> Result<Self> {
        Ok(Self { options })
    }

    /// Grades a run. Whatever goes wrong ends as an ungraded verdict.
    pub async fn grade(&self, run: &Run) -> Verdict {
        Verdict::unreadable(&run.id, &self.unbuilt())
    }

    /// The observations that the judge would see.
    pub async fn evidence(&self, _run: &Run) -> Result<Evidence> {
        Err(self.unbuilt())
    }

    /// The run's line for a file of requests in OpenAI's batch format; `custom_id` is its id.
    pub async fn request(&self, _run: &Run) -> Result<Value> {
        Err(self.unbuilt())
    }

    /// Grades a run by a reply that was recorded: a line of a batch's output, a provider's
    /// response, or a verdict's `judgeReply`. Null means that there is none: the run is ungraded.
    pub async fn grade_recorded(&self, run: &Run, _reply: &Value) -> Verdict {
        self.grade(run).await
    }

    /// The stamps that a verdict on `run` would have, without grading it.
    pub fn stamps(&self, _run: &Run) -> Stamps {
        Stamps::default()
    }

    fn unbuilt(&self) -> Error {
        let judge = self.options.judge.as_deref().unwrap_or("rules");
        Error::new(Code::Unsupported, format!("this build has no {judge} judge"))
    }
}

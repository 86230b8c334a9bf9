//! How to grade.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::run::data::choices;

/// How to grade. Every option has a default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schemars(rename = "GradingOptions")]
#[non_exhaustive]
pub struct Options {
    /// `rules` (the default), `openai/MODEL`, `google/MODEL` or `anthropic/MODEL`.
    pub judge: Option<String>,
    /// The address of a server that speaks the provider's protocol.
    pub base_url: Option<String>,
    /// How many characters of evidence the judge sees (default 24000).
    pub budget: Option<u32>,
    /// How screenshots are chosen (default recency).
    pub images: Option<Images>,
    /// How many screenshots the judge sees (default 4; 0 for a model that can't see).
    pub max_images: Option<u32>,
    /// How many tokens the judge may think for.
    pub thinking_budget: Option<u32>,
    /// How many tokens the judge may write, besides its thinking budget (default 8192).
    pub max_tokens: Option<u32>,
    /// How many milliseconds one attempt may take (default 60000).
    pub timeout: Option<u32>,
    /// What a run needs to pass (default outcome).
    pub pass_mode: Option<PassMode>,
    /// Read the text in screenshots, as evidence.
    pub ocr: bool,
    /// Split the task into requirements, and judge each on its own.
    pub checklist: bool,
    /// Pass an unresolved run if no check failed and its process score is at least 0.8.
    pub relaxed: bool,
}

choices! {
    /// How screenshots are chosen for the judge.
    #[schemars(rename = "ImageChoice")]
    enum Images {
        /// The latest.
        Recency "recency",
        /// Those of the steps with anchors, errors and submissions, and the last.
        Signals "signals",
        /// The judge chooses, in an extra call.
        Llm "llm",
    }

    /// What a run needs to pass.
    enum PassMode {
        /// A supported outcome.
        Outcome "outcome",
        /// A process score of at least 0.8.
        Process "process",
        /// Both.
        Both "both",
    }
}

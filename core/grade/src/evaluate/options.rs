//! How to grade.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_base::{Code, Error, Result, text};

use super::judge::Provider;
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
    /// How many characters of evidence the judge sees (default 80000).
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

impl Options {
    pub(super) fn budget(&self) -> usize {
        self.budget.unwrap_or(80_000) as usize
    }

    pub(super) fn max_images(&self) -> usize {
        self.max_images.unwrap_or(4) as usize
    }

    pub(super) fn max_tokens(&self) -> u32 {
        self.max_tokens.unwrap_or(8192).saturating_add(self.thinking_budget.unwrap_or(0))
    }

    pub(super) fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout.unwrap_or(60_000).into())
    }

    /// The provider and the model that `judge` names; none for `rules`.
    pub(super) fn model(&self) -> Result<Option<(Provider, &str)>> {
        let Some(judge) = self.judge.as_deref().filter(|judge| *judge != "rules") else {
            return Ok(None);
        };
        let (provider, model) = judge.split_once('/').unwrap_or((judge, ""));
        let named = Provider::named(provider).filter(|_| !model.trim().is_empty());
        named.map(|provider| Some((provider, model))).ok_or_else(|| {
            Error::new(
                Code::Usage,
                format!("there is no judge {}", text::quote(&text::clip(judge, 80))),
            )
            .with_hint("Use rules, openai/MODEL, google/MODEL or anthropic/MODEL.")
        })
    }

    pub(super) fn check(&self) -> Result<()> {
        let ranges = [
            ("budget", self.budget, 100..=10_000_000),
            ("maxImages", self.max_images, 0..=50),
            ("maxTokens", self.max_tokens, 1..=1_000_000),
            ("thinkingBudget", self.thinking_budget, 0..=1_000_000),
            ("timeout", self.timeout, 1..=86_400_000),
        ];
        for (name, value, range) in ranges {
            if value.is_some_and(|value| !range.contains(&value)) {
                let message = format!("{name} must be from {} to {}", range.start(), range.end());
                return Err(Error::new(Code::Usage, message));
            }
        }
        let is_http = |url: &String| url.starts_with("http://") || url.starts_with("https://");
        if !self.base_url.iter().all(is_http) {
            return Err(Error::new(
                Code::Usage,
                "the base URL must start with http:// or https://",
            ));
        }
        self.model().map(drop)
    }
}

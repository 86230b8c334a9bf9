//! The outcome of one check.

use tabhand_base::text::clip;

use super::{CheckResult, Citation};
use crate::run::Source;

/// What a check comes to, and why.
pub(super) enum Found {
    /// With the observed text that made it pass, if there is one.
    Passed(String, Option<Citation>),
    Failed(String),
    /// The run doesn't show.
    Open(String),
    /// It would pass, but only by what the agent itself made.
    Claimed(String),
}

pub(super) struct Checked {
    pub result: CheckResult,
    pub citation: Option<Citation>,
    pub is_claimed: bool,
}

impl Found {
    pub fn decided(passed: bool, detail: String) -> Self {
        if passed { Self::Passed(detail, None) } else { Self::Failed(detail) }
    }

    pub fn seen(detail: String, quote: &str, step: usize, source: Source) -> Self {
        let (quote, step, source) = (clip(quote, 300), Some(step), Some(source));
        Self::Passed(detail, Some(Citation { quote, verified: true, chunk: None, step, source }))
    }

    pub fn of(self, kind: &str, subject: &str) -> Checked {
        let is_claimed = matches!(self, Self::Claimed(_));
        let (passed, detail, citation) = match self {
            Self::Passed(detail, citation) => (Some(true), detail, citation),
            Self::Failed(detail) => (Some(false), detail, None),
            Self::Open(detail) | Self::Claimed(detail) => (None, detail, None),
        };
        let result =
            CheckResult { kind: kind.to_owned(), subject: subject.to_owned(), passed, detail };
        Checked { result, citation, is_claimed }
    }
}

//! What many verdicts add up to: totals, agreement with labels, and the difference between two sets.
//!
//! A verdict with a null `outcomeSuccess` is counted apart, and never enters a rate or a test.

mod agreement;
mod comparison;
mod labels;
#[cfg(test)]
mod tests;

pub use agreement::Agreement;
pub use comparison::{Comparison, compare};
pub use labels::{Labels, parse_labels};

use serde_json::Value;
use tabhand_base::Result;

use crate::{
    evaluate::{Status, Verdict},
    run::{
        data::{data, plain_or_null},
        json,
    },
};

data! {
    /// The totals of a set of verdicts.
    #[schemars(rename = "GradingSummary")]
    struct Summary {
        /// The version of this shape.
        version: u32,
        /// How many verdicts there are.
        runs: usize,
        /// How many passed.
        passed: usize,
        /// How many failed.
        failed: usize,
        /// How many the `rules` judge couldn't decide, or whose site was down.
        undecided: usize,
        /// How many couldn't be read, or lost their judge.
        ungraded: usize,
        /// Passed over passed and failed; null if there are none.
        #[serde(serialize_with = "plain_or_null")]
        pass_rate: Option<f64>,
        /// Passed over all verdicts, as if every undecided or ungraded run had failed.
        #[serde(serialize_with = "plain_or_null")]
        pass_rate_over_all: Option<f64>,
        /// The mean of the process scores; null if there are none.
        #[serde(serialize_with = "plain_or_null")]
        mean_process_score: Option<f64>,
        /// Calls to the judge.
        judge_calls: u64,
        /// Tokens sent to it.
        input_tokens: u64,
        /// Tokens received from it.
        output_tokens: u64,
        ;
        /// How the verdicts agree with the labels, if there are labels.
        labels?: Agreement,
    }
}

/// Adds up `verdicts`, and measures them against `labels` if there are any.
pub fn summarize(verdicts: &[Verdict], labels: Option<&Labels>) -> Summary {
    let mut summary = Summary { version: 1, runs: verdicts.len(), ..Summary::default() };
    for verdict in verdicts {
        *match (verdict.status, decision(verdict)) {
            (Status::Ungraded, _) => &mut summary.ungraded,
            (_, Some(true)) => &mut summary.passed,
            (_, Some(false)) => &mut summary.failed,
            (_, None) => &mut summary.undecided,
        } += 1;
        let usage = &verdict.usage;
        summary.judge_calls += u64::from(usage.judge_calls);
        summary.input_tokens = summary.input_tokens.saturating_add(usage.input_tokens);
        summary.output_tokens = summary.output_tokens.saturating_add(usage.output_tokens);
    }
    let scores: Vec<_> = verdicts.iter().filter_map(|verdict| verdict.process_score).collect();
    summary.pass_rate = ratio(summary.passed as f64, summary.passed + summary.failed);
    summary.pass_rate_over_all = ratio(summary.passed as f64, summary.runs);
    summary.mean_process_score = ratio(scores.iter().sum(), scores.len());
    summary.labels = labels.map(|labels| Agreement::of(verdicts, labels));
    summary
}

/// The values in a file of verdicts or replies, and whether it ends partway through one more.
#[doc(hidden)]
pub fn json_lines(name: &str, bytes: &[u8]) -> Result<(Vec<Value>, bool)> {
    let text = json::decode_strictly(name, bytes)?;
    // A writer that was killed in its very first line leaves the start of a verdict alone.
    let begun = text.starts_with(r#"{"version":1,"id":"#) && !text.contains('\n');
    let read = json::log(name, &text).map(|(values, torn)| (json::unwrapped(values), torn));
    read.or_else(|error| if begun { Ok((Vec::new(), true)) } else { Err(error) })
}

/// Whether the run passed, if that is known.
pub(crate) fn decision(verdict: &Verdict) -> Option<bool> {
    verdict.outcome_success.filter(|_| verdict.status == Status::Graded)
}

fn ratio(part: f64, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part / whole as f64)
}

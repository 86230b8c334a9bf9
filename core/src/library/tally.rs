//! The library functions that add up and compare verdicts.

use tabhand_base::{Error, Result};
use tabhand_grade::{
    evaluate::Verdict,
    tally::{self, Comparison, Labels, Summary},
};

use super::function::parameters;

parameters! {
    /// Add up verdicts, and measure them against labels.
    struct Summarize {
        /// The verdicts.
        verdicts: Vec<Verdict>,
        /// Whether each run, by its id, really succeeded.
        labels: Option<Labels>,
    }

    /// Compare two sets of verdicts on the same runs, with McNemar's exact test.
    struct CompareVerdicts {
        /// The first set.
        before: Vec<Verdict>,
        /// The second set.
        after: Vec<Verdict>,
        /// With labels, the sets are compared on agreeing with them, not on passing.
        labels: Option<Labels>,
    }

    /// Read the text of a label file: JSON Lines or CSV, with `id` and `label`.
    struct ParseLabels {
        /// The file's text.
        text: String,
    }

    /// Give the ungraded verdict for a run that couldn't be read, so that totals count it.
    struct UngradedVerdict {
        /// The run's id.
        id: String,
        /// What went wrong.
        failure: Error,
    }
}

pub(super) fn summarize(call: Summarize) -> Result<Summary> {
    Ok(tally::summarize(&call.verdicts, call.labels.as_ref()))
}

pub(super) fn compare(call: CompareVerdicts) -> Result<Comparison> {
    Ok(tally::compare(&call.before, &call.after, call.labels.as_ref()))
}

pub(super) fn parse_labels(call: ParseLabels) -> Result<Labels> {
    tally::parse_labels("the label file", call.text.as_bytes())
}

pub(super) fn ungraded(call: UngradedVerdict) -> Result<Verdict> {
    Ok(Verdict::unreadable(&call.id, &call.failure))
}

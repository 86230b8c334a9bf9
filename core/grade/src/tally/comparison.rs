//! Whether two sets of verdicts on the same runs really differ.

use std::collections::BTreeMap;

use super::{Labels, decision};
use crate::{
    evaluate::Verdict,
    run::data::{data, plain},
};

data! {
    /// Two sets of verdicts, paired by id. A verdict is good if it passes or, where there are
    /// labels, if it agrees with its label.
    #[schemars(rename = "VerdictComparison")]
    struct Comparison {
        /// The version of this shape.
        version: u32,
        /// What makes a verdict good: `passing` or `agreeing`.
        measure: String,
        /// How many runs are decided in both sets, and labelled if there are labels.
        pairs: usize,
        /// How many other ids there are. They enter no count below.
        excluded: usize,
        /// Good in both sets.
        both: usize,
        /// Good in neither.
        neither: usize,
        /// Good only in the first set.
        only_before: usize,
        /// Good only in the second.
        only_after: usize,
        /// The two-sided p-value of McNemar's exact test on those last two counts.
        #[serde(serialize_with = "plain")]
        p_value: f64,
        /// The ids of the runs on which the sets differ.
        discordant: Vec<String>,
    }
}

/// Compares two sets of verdicts. Where a set has an id twice, its last verdict counts.
pub fn compare(before: &[Verdict], after: &[Verdict], labels: Option<&Labels>) -> Comparison {
    let mut good: BTreeMap<&str, [Option<bool>; 2]> = BTreeMap::new();
    for (side, verdicts) in [before, after].into_iter().enumerate() {
        for verdict in verdicts {
            let wanted = labels.map_or(Some(true), |labels| labels.get(&verdict.id).copied());
            good.entry(&verdict.id).or_default()[side] =
                decision(verdict).zip(wanted).map(|(passed, wanted)| passed == wanted);
        }
    }
    let count = |a, b| good.values().filter(|pair| **pair == [Some(a), Some(b)]).count();
    let (both, neither) = (count(true, true), count(false, false));
    let (only_before, only_after) = (count(true, false), count(false, true));
    let pairs = both + neither + only_before + only_after;
    let differ = good.iter().filter(|(_, pair)| matches!(pair, [Some(a), Some(b)] if a != b));
    Comparison {
        version: 1,
        measure: if labels.is_some() { "agreeing" } else { "passing" }.to_owned(),
        pairs,
        excluded: good.len() - pairs,
        both,
        neither,
        only_before,
        only_after,
        p_value: mcnemar(only_before, only_after),
        discordant: differ.map(|(id, _)| (*id).to_owned()).collect(),
    }
}

/// Twice the smaller tail of a fair binomial, in arithmetic that is the same on every platform.
pub(super) fn mcnemar(b: usize, c: usize) -> f64 {
    let tosses = b + c;
    // The halvings are spread through the sum, which would overflow past about 1,000 tosses.
    let (mut term, mut tail, mut halvings) = (1.0_f64, 1.0_f64, tosses);
    for heads in 1..=b.min(c) {
        term = term * (tosses - heads + 1) as f64 / heads as f64;
        tail += term;
        while tail > 1e100 && halvings > 0 {
            (term, tail, halvings) = (term / 2.0, tail / 2.0, halvings - 1);
        }
    }
    (0..halvings).fold(2.0 * tail, |p, _| p / 2.0).min(1.0)
}

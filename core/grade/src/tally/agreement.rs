//! How well verdicts agree with labels. A pass is the positive class.

use std::collections::HashSet;

use super::{Labels, decision, ratio};
use crate::{
    evaluate::Verdict,
    run::data::{data, plain_or_null},
};

data! {
    /// Verdicts against labels. A measure is null where it would divide by zero.
    #[schemars(rename = "LabelAgreement")]
    struct Agreement {
        /// How many runs have both a label and a decision. Only they are measured.
        compared: usize,
        /// How many labelled runs are undecided or ungraded.
        excluded: usize,
        /// How many runs have no label.
        unlabelled: usize,
        /// How many labels name no run.
        unmatched: usize,
        /// Passed, and labelled so.
        true_positives: usize,
        /// Passed, but labelled as a failure.
        false_positives: usize,
        /// Failed, but labelled as a pass.
        false_negatives: usize,
        /// Failed, and labelled so.
        true_negatives: usize,
        /// The share of decisions that agree with their label.
        #[serde(serialize_with = "plain_or_null")]
        accuracy: Option<f64>,
        /// The share of passes that are labelled so.
        #[serde(serialize_with = "plain_or_null")]
        precision: Option<f64>,
        /// The share of labelled passes that passed.
        #[serde(serialize_with = "plain_or_null")]
        recall: Option<f64>,
        /// The harmonic mean of precision and recall.
        #[serde(serialize_with = "plain_or_null")]
        f1: Option<f64>,
        /// Cohen's kappa: agreement beyond chance.
        #[serde(serialize_with = "plain_or_null")]
        kappa: Option<f64>,
        /// The ids of the false positives.
        false_positive_ids: Vec<String>,
        /// The ids of the false negatives.
        false_negative_ids: Vec<String>,
    }
}

impl Agreement {
    pub(super) fn of(verdicts: &[Verdict], labels: &Labels) -> Self {
        let mut it = Self::default();
        for verdict in verdicts {
            match (labels.get(&verdict.id), decision(verdict)) {
                (None, _) => it.unlabelled += 1,
                (Some(_), None) => it.excluded += 1,
                (Some(true), Some(true)) => it.true_positives += 1,
                (Some(false), Some(false)) => it.true_negatives += 1,
                (Some(false), Some(true)) => it.false_positive_ids.push(verdict.id.clone()),
                (Some(true), Some(false)) => it.false_negative_ids.push(verdict.id.clone()),
            }
        }
        let ids: HashSet<_> = verdicts.iter().map(|verdict| &verdict.id).collect();
        let (tp, tn) = (it.true_positives, it.true_negatives);
        let (fp, fn_) = (it.false_positive_ids.len(), it.false_negative_ids.len());
        let product = |a: usize, b: usize| a as f64 * b as f64;
        let by_chance = product(tp + fp, fp + tn) + product(tp + fn_, fn_ + tn);
        Self {
            compared: tp + tn + fp + fn_,
            unmatched: labels.keys().filter(|id| !ids.contains(id)).count(),
            false_positives: fp,
            false_negatives: fn_,
            accuracy: ratio((tp + tn) as f64, tp + tn + fp + fn_),
            precision: ratio(tp as f64, tp + fp),
            recall: ratio(tp as f64, tp + fn_),
            f1: ratio(2.0 * tp as f64, 2 * tp + fp + fn_),
            kappa: (by_chance > 0.0)
                .then(|| 2.0 * (product(tp, tn) - product(fp, fn_)) / by_chance),
            ..it
        }
    }
}

//! `tabhand_core::tally` as released.

use std::collections::BTreeMap;
use tabhand_core::Result;
use tabhand_core::evaluate::Verdict;
use tabhand_core::tally::{Agreement, Comparison, Labels, Summary, compare, parse_labels, summarize};

use crate::Data;

has!(Agreement: Data + Default + PartialEq);
fields!(Agreement { compared: usize, excluded: usize, unlabelled: usize, unmatched: usize,
    true_positives: usize, false_positives: usize, false_negatives: usize, true_negatives: usize,
    accuracy: Option<f64>, precision: Option<f64>, recall: Option<f64>, f1: Option<f64>,
    kappa: Option<f64>, false_positive_ids: Vec<String>, false_negative_ids: Vec<String> });

has!(Comparison: Data + Default + PartialEq);
fields!(Comparison { version: u32, measure: String, pairs: usize, excluded: usize, both: usize,
    neither: usize, only_before: usize, only_after: usize, p_value: f64, discordant: Vec<String> });

fn alias_labels(a: Labels) -> BTreeMap<String, bool> { a }

has!(Summary: Data + Default + PartialEq);
fields!(Summary { version: u32, runs: usize, passed: usize, failed: usize, undecided: usize,
    ungraded: usize, pass_rate: Option<f64>, mean_process_score: Option<f64>, judge_calls: u64,
    input_tokens: u64, output_tokens: u64, labels: Option<Agreement> });

const _: fn(&[Verdict], &[Verdict], Option<&Labels>) -> Comparison = compare;
const _: fn(&str, &[u8]) -> Result<Labels> = parse_labels;
const _: fn(&[Verdict], Option<&Labels>) -> Summary = summarize;

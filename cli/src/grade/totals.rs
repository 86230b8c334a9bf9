//! The totals of a set of verdicts.

use std::collections::BTreeMap;

use serde::Serialize;
use tabhand_core::tally::{Comparison, Summary};

/// What `--summary` holds.
#[derive(Serialize)]
pub struct Totals {
    #[serde(flatten)]
    pub summary: Summary,
    /// How many verdicts `--out` already held.
    pub resumed: usize,
    /// The files under the paths that could be runs, but are in no known format.
    pub skipped: Vec<String>,
    #[serde(flatten)]
    pub replayed: Option<Replayed>,
}

/// What a replay adds to the totals.
#[derive(Serialize)]
pub struct Replayed {
    /// For each stamp that differs from a frozen one, the ids of those runs.
    pub changed: BTreeMap<&'static str, Vec<String>>,
    pub comparison: Comparison,
}

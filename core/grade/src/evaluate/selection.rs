//! The stretches of observations that have been chosen so far, within a budget.

use std::{collections::BTreeMap, ops::Range};

use fnv::FnvHashSet;

use super::{
    corpus::{Corpus, Hit},
    text::{hash, length},
};
use crate::run::{Moment, Source, data::data};

data! {
    /// A stretch of one observation.
    #[schemars(rename = "EvidenceChunk")]
    struct Chunk {
        /// The last step that saw it, from 0.
        step: usize,
        /// The kind of observation.
        source: Source,
        /// Whether it was seen before or after that step's action.
        moment: Moment,
        /// Its text.
        text: String,
    }
}

pub(super) struct Selection<'a> {
    corpus: &'a Corpus<'a>,
    /// For each document, ranges in order that neither overlap nor touch.
    chosen: BTreeMap<usize, Vec<Range<usize>>>,
    /// Each chosen line together with the one before it.
    shown: FnvHashSet<u64>,
    pub spent: usize,
}

impl<'a> Selection<'a> {
    pub fn new(corpus: &'a Corpus<'a>) -> Self {
        Self { corpus, chosen: BTreeMap::new(), shown: FnvHashSet::default(), spent: 0 }
    }

    /// Chooses `place` if the total then stays within `limit`.
    pub fn take(&mut self, place: &Hit, limit: usize) -> bool {
        let text = &self.corpus.documents[place.document].text;
        let ranges = self.chosen.entry(place.document).or_default();
        let first = ranges.partition_point(|range| range.end < place.range.start);
        let last = ranges.partition_point(|range| range.start <= place.range.end);
        let mut merged = place.range.clone();
        let mut cost = length(&text[merged.clone()]);
        for range in &ranges[first..last] {
            cost -=
                length(&text[range.start.max(place.range.start)..range.end.min(place.range.end)]);
            merged = merged.start.min(range.start)..merged.end.max(range.end);
        }
        if cost > 0 && self.spent + cost > limit {
            return false;
        }
        ranges.splice(first..last, [merged]);
        self.spent += cost;
        self.shown.extend(line_pairs(self.corpus.text(place)).map(|(pair, _)| pair));
        true
    }

    /// The share of the text at `place` that nothing chosen so far shows.
    pub fn newness(&self, place: &Hit) -> f64 {
        let pairs = line_pairs(self.corpus.text(place));
        let new = pairs.filter(|(pair, _)| !self.shown.contains(pair)).map(|(_, size)| size);
        new.sum::<usize>() as f64 / place.range.len().max(1) as f64
    }

    pub fn holds(&self, place: &Hit) -> bool {
        let mut ranges = self.chosen.get(&place.document).into_iter().flatten();
        ranges.any(|range| range.start <= place.range.start && place.range.end <= range.end)
    }

    /// `hit` with up to `radius` bytes on each side, ending at lines or else at words.
    pub fn around(&self, hit: &Hit, radius: usize) -> Hit {
        let text = &self.corpus.documents[hit.document].text;
        let Range { start, end } = hit.range;
        let from = (start.saturating_sub(radius)..start).find(|at| text.is_char_boundary(*at));
        let to = (end..=text.len().min(end + radius)).rfind(|at| text.is_char_boundary(*at));
        let (mut from, mut to) = (from.unwrap_or(start), to.unwrap_or(end));
        if from > 0 {
            let before = &text[from..start];
            from += before.find('\n').or(before.find(' ')).map_or(0, |at| at + 1);
        }
        if to < text.len() {
            let after = &text[end..to];
            to = after.rfind('\n').or(after.rfind(' ')).map_or(to, |at| end + at + 1);
        }
        Hit { document: hit.document, range: from..to }
    }

    /// What was chosen, in the order of the run.
    pub fn chunks(&self) -> Vec<(Hit, Chunk)> {
        let places = self.chosen.iter().flat_map(|(&document, ranges)| {
            ranges.iter().map(move |range| Hit { document, range: range.clone() })
        });
        let chunks = places.map(|place| {
            let held = &self.corpus.documents[place.document];
            let text = self.corpus.text(&place).trim().to_owned();
            (place, Chunk { step: held.step(), source: held.source, moment: held.moment, text })
        });
        chunks.filter(|(_, chunk)| !chunk.text.is_empty()).collect()
    }
}

/// A hash and a size for each line. A short line such as `$5` means nothing alone, so its hash
/// takes in the line before it.
fn line_pairs(text: &str) -> impl Iterator<Item = (u64, usize)> {
    text.split_inclusive('\n').scan(0, |previous: &mut u64, line| {
        let own = hash(line.trim());
        let before = std::mem::replace(previous, own);
        Some((if line.len() > 40 { own } else { own ^ before.rotate_left(1) }, line.len()))
    })
}

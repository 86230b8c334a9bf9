//! The pieces that have been chosen so far, within a budget, and the chunks that they make.

use std::ops::Range;

use tabhand_base::text::{clip, quote};

use super::{
    corpus::{Corpus, Hit},
    pieces::{Kind, Piece},
    text::length,
};
use crate::run::{Moment, Source, data::data};

/// How many things are said of one gap.
const MOST_NOTES: usize = 4;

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
        ;
        /// The earlier steps that saw the very same observation. Only its first chunk has them.
        earlier_steps?: Vec<usize>,
        /// What the observation has just before it that isn't shown here.
        gap_before?: String,
        /// The same for the rest of the observation, after its last chunk.
        gap_after?: String,
    }
}

pub(super) struct Selection<'a> {
    corpus: &'a Corpus<'a>,
    pub pieces: &'a [Piece],
    chosen: Vec<bool>,
    costs: Vec<usize>,
    pub spent: usize,
}

impl<'a> Selection<'a> {
    pub fn new(corpus: &'a Corpus<'a>, pieces: &'a [Piece]) -> Self {
        let costs = pieces.iter().map(|piece| length(corpus.text(&piece.place))).collect();
        Self { corpus, pieces, chosen: vec![false; pieces.len()], costs, spent: 0 }
    }

    /// What it would cost to show these pieces. A repeat is shown by the piece that it repeats.
    pub fn cost(&self, pieces: Range<usize>) -> usize {
        pieces
            .map(|at| self.shown(at))
            .filter(|at| !self.chosen[*at])
            .map(|at| self.costs[at])
            .sum()
    }

    /// Chooses all of these pieces, if the total then stays within `limit`.
    pub fn take(&mut self, pieces: Range<usize>, limit: usize) -> bool {
        let cost = self.cost(pieces.clone());
        if cost > 0 && self.spent + cost > limit {
            return false;
        }
        for at in pieces {
            let shown = self.shown(at);
            if !std::mem::replace(&mut self.chosen[shown], true) {
                self.spent += self.costs[shown];
            }
        }
        true
    }

    /// Chooses each of these pieces that still fits.
    pub fn take_each(&mut self, pieces: impl IntoIterator<Item = usize>, limit: usize) {
        for at in pieces {
            self.take(at..at + 1, limit);
        }
    }

    /// The piece that is shown for this one: itself, or its copy in the block that it repeats.
    pub fn shown(&self, at: usize) -> usize {
        let Piece { repeats, block, .. } = &self.pieces[at];
        repeats.map_or(at, |start| (start + at - block.start).min(self.pieces[start].block.end - 1))
    }

    fn holds(&self, at: usize) -> bool {
        self.chosen[self.shown(at)]
    }

    /// The piece that a place starts in.
    pub fn piece_at(&self, hit: &Hit) -> usize {
        let start = (hit.document, hit.range.start);
        let begun = |piece: &Piece| (piece.place.document, piece.place.range.start) <= start;
        self.pieces.partition_point(begun).saturating_sub(1)
    }

    /// The pieces of a document.
    pub fn of(&self, document: usize) -> Range<usize> {
        let first_of = |document| self.pieces.partition_point(|it| it.place.document < document);
        first_of(document)..first_of(document + 1)
    }

    /// What was chosen, in the order of the run.
    pub fn chunks(&self) -> Vec<(Hit, Chunk)> {
        let mut chunks: Vec<(Hit, Chunk)> = Vec::new();
        for (document, held) in self.corpus.documents.iter().enumerate() {
            let (places, first, mut gap) =
                (self.of(document).collect::<Vec<_>>(), chunks.len(), None);
            for run in places.chunk_by(|a, b| self.chosen[*a] == self.chosen[*b]) {
                if !self.chosen[run[0]] {
                    gap = Some(self.describe(run));
                    continue;
                }
                let [start, end] =
                    [run[0], run[run.len() - 1]].map(|at| &self.pieces[at].place.range);
                let place = Hit { document, range: start.start..end.end };
                let earlier = &held.steps[..held.steps.partition_point(|it| *it < held.step())];
                let chunk = Chunk {
                    step: held.step(),
                    source: held.source,
                    moment: held.moment,
                    text: self.corpus.text(&place).trim_end().to_owned(),
                    earlier_steps: Some(earlier[earlier.len().saturating_sub(10)..].to_vec())
                        .filter(|steps| !steps.is_empty() && chunks.len() == first),
                    gap_before: gap.take(),
                    gap_after: None,
                };
                chunks.push((place, chunk));
            }
            if let Some((_, last)) = chunks[first..].last_mut() {
                last.gap_after = gap;
            }
        }
        chunks
    }

    /// What some pieces that aren't shown are, in words.
    fn describe(&self, run: &[usize]) -> String {
        let key = |at: usize| {
            let (piece, shown) = (&self.pieces[at], &self.pieces[self.shown(at)]);
            let step = self.holds(at).then(|| self.corpus.documents[shown.place.document].step());
            match piece.kind {
                Kind::Menu => (Kind::Menu, None, 0),
                Kind::Records => (Kind::Records, step, piece.block.start),
                _ => (Kind::Text, step, 0),
            }
        };
        let mut notes: Vec<(bool, String)> = Vec::new();
        for alike in run.chunk_by(|a, b| key(*a) == key(*b)) {
            let ((kind, step, _), text) =
                (key(alike[0]), |at: &usize| self.corpus.text(&self.pieces[*at].place));
            let lines: usize = alike.iter().map(|at| text(at).lines().count()).sum();
            let fate = step.map_or("left out".to_owned(), |step| format!("as in step {step}"));
            let start = quote(&clip(text(&alike[0]).lines().next().unwrap_or_default(), 40));
            let note = match kind {
                Kind::Menu => "menus".to_owned(),
                Kind::Records if lines > 2 => format!("{lines} rows from {start} {fate}"),
                _ => format!("text {fate}"),
            };
            if notes.iter().all(|(_, known)| *known != note) {
                notes.push((kind == Kind::Records || step.is_none(), note));
            }
        }
        if notes.len() > MOST_NOTES {
            notes.sort_by_key(|(matters, note)| (!matters, note == "menus"));
            notes.splice(MOST_NOTES.., [(false, "more".to_owned())]);
        }
        notes.into_iter().map(|(_, note)| note).collect::<Vec<_>>().join("; ")
    }
}

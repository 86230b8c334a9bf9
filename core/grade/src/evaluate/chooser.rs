//! Filling a budget that can't hold all of a run with what is most likely to decide its task.

use std::{cmp::Reverse, ops::Range};

use super::{
    corpus::{Corpus, Hit},
    pieces::Kind,
    rank::Ranker,
    selection::Selection,
};
use crate::run::Source;

/// How many characters on each side of a table are taken with it, for its heading, its filters and
/// its "page 1 of 5".
const SURROUNDINGS: usize = 1500;
/// How many places of one value are looked at.
const MOST_PLACES: usize = 50;

pub(super) struct Chooser<'a, 'b> {
    corpus: &'a Corpus<'a>,
    ranker: Ranker<'a>,
    /// How much each piece is worth seeing.
    scores: Vec<f64>,
    selection: &'b mut Selection<'a>,
    budget: usize,
}

impl<'a, 'b> Chooser<'a, 'b> {
    pub fn new(corpus: &'a Corpus<'a>, selection: &'b mut Selection<'a>, budget: usize) -> Self {
        let (run, pieces) = (corpus.run, selection.pieces);
        let ranker = Ranker::new(corpus, pieces);
        let task = ranker.scores(&run.task.instruction);
        let answer = ranker.scores(run.answer.as_deref().unwrap_or_default());
        let relevance = |at: usize| task[at] + 0.6 * answer[at];
        let score = |at: usize| {
            let (piece, held) = (&pieces[at], &corpus.documents[pieces[at].place.document]);
            // A value often stands a line or two from the words that name it.
            let beside = [at.wrapping_sub(1), at + 1].into_iter().filter(|other| {
                pieces.get(*other).is_some_and(|it| it.place.document == piece.place.document)
            });
            let beside = beside.map(relevance).fold(0.0, f64::max);
            let recency = held.step() as f64 / run.steps.len() as f64;
            let output = if held.source == Source::Output { 0.15 } else { 0.0 };
            relevance(at) + 0.35 * beside + 0.3 * recency + 0.2 * ranker.novelty(piece) + output
        };
        let scores = (0..pieces.len()).map(score).collect();
        Self { corpus, ranker, scores, selection, budget }
    }

    /// `hits` are the places of the answer's values, `answered` of them, and then of the task's.
    pub fn fill(&mut self, mut hits: Vec<Vec<Hit>>, answered: usize) {
        // The rarer a value, the more its place proves.
        hits[..answered].sort_by_key(Vec::len);
        let places: Vec<_> = hits.iter().map(|hits| self.best_place(hits)).collect();
        self.outline();
        self.selection.take_each(places.iter().flatten().copied(), self.budget / 2);
        self.criteria();
        self.last_page(|kind| kind != Kind::Records, self.budget / 8);
        for at in places[..answered].iter().flatten() {
            self.in_context(*at, self.budget * 3 / 4);
        }
        self.last_page(|_| true, self.budget / 2);
        self.best();
    }

    /// The best piece that a value is in, on the last page if it is there.
    fn best_place(&self, hits: &[Hit]) -> Option<usize> {
        let pieces = hits.iter().take(MOST_PLACES).map(|hit| self.selection.piece_at(hit));
        let last_page = self.corpus.last(Source::Page);
        pieces.filter(|at| self.kind(*at) != Kind::Menu).min_by_key(|at| {
            let is_last = Some(self.selection.pieces[*at].place.document) == last_page;
            Reverse((is_last, (self.scores[self.selection.shown(*at)] * 1e6) as u64))
        })
    }

    fn kind(&self, at: usize) -> Kind {
        self.selection.pieces[at].kind
    }

    /// The pieces among some that are neither repeats nor menus, best first.
    fn order(&self, among: Range<usize>, scores: &[f64]) -> Vec<usize> {
        let is_own = |at: &usize| self.selection.shown(*at) == *at && self.kind(*at) != Kind::Menu;
        let mut order: Vec<_> = among.filter(is_own).collect();
        order.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]).then(b.cmp(a)));
        order
    }

    /// Where the run went: the last thing seen, and each address and title, the latest first.
    fn outline(&mut self) {
        let last = self.corpus.documents.len().saturating_sub(1);
        for (document, held) in self.corpus.documents.iter().enumerate().rev() {
            let top = self.selection.of(document).start;
            if document == last || matches!(held.source, Source::Url | Source::Page) {
                let share = if document + 3 > last { 4 } else { 10 };
                self.selection.take(top..top + 1, self.budget / share);
            }
        }
    }

    /// The two best pieces for each criterion.
    fn criteria(&mut self) {
        let all = 0..self.scores.len();
        let best: Vec<Vec<usize>> = (self.corpus.run.task.criteria().iter())
            .map(|item| {
                let scores =
                    self.ranker.scores(&format!("{} {}", item.criterion, item.description));
                let order = self.order(all.clone(), &scores);
                order.into_iter().take(2).filter(|at| scores[*at] > 0.0).collect()
            })
            .collect();
        for round in 0..2 {
            let pieces = best.iter().filter_map(|best| best.get(round).copied());
            self.selection.take_each(pieces, self.budget * 3 / 4);
        }
    }

    /// Up to `share` more characters of the last page's pieces of some kinds.
    fn last_page(&mut self, wanted: impl Fn(Kind) -> bool, share: usize) {
        let Some(page) = self.corpus.last(Source::Page).or(self.corpus.last(Source::Ocr)) else {
            return;
        };
        let limit = self.budget.min(self.selection.spent + share);
        let mut order = self.order(self.selection.of(page), &self.scores);
        order.retain(|at| wanted(self.kind(*at)));
        self.blocks_then_pieces(&order, limit);
    }

    /// The rest of the budget: what isn't a long table, up to a third of it, and then anything.
    fn best(&mut self) {
        let order = self.order(0..self.scores.len(), &self.scores);
        let third = self.selection.spent + self.budget.saturating_sub(self.selection.spent) / 3;
        for at in &order {
            let block = self.selection.pieces[*at].block.clone();
            if block.len() < 4 {
                self.selection.take(block, third);
            }
        }
        self.blocks_then_pieces(&order, self.budget);
    }

    /// A table is worth far more whole than in parts, so parts come only when no more fit whole.
    fn blocks_then_pieces(&mut self, order: &[usize], limit: usize) {
        let mut tried = vec![false; self.scores.len()];
        for at in order {
            if !std::mem::replace(&mut tried[self.selection.pieces[*at].block.start], true) {
                self.in_context(*at, limit);
            }
        }
        self.selection.take_each(order.iter().copied(), limit);
    }

    /// A piece with its whole table and what surrounds that; failing that, with the table's ends.
    fn in_context(&mut self, at: usize, limit: usize) {
        let block = self.selection.pieces[at].block.clone();
        if !self.selection.take(block.clone(), limit) {
            self.selection.take_each([at, block.start, block.end - 1], limit);
        }
        if self.kind(at) != Kind::Records || block.len() < 2 {
            return;
        }
        let page = self.selection.of(self.selection.pieces[at].place.document);
        let sides: [Vec<_>; 2] = [
            (page.start..block.start).rev().take(20).collect(),
            (block.end..page.end).take(20).collect(),
        ];
        for side in sides {
            let limit = limit.min(self.selection.spent + SURROUNDINGS);
            for near in side {
                if self.kind(near) != Kind::Menu && !self.selection.take(near..near + 1, limit) {
                    break;
                }
            }
        }
    }
}

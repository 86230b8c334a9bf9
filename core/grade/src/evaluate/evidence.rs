//! Choosing what the judge sees of a run: the final state, the surroundings of every value in the
//! answer, the best pieces for each criterion, and then whatever ranks highest.

use tabhand_base::text::{clip, one_line};

use super::{
    Anchor, anchors,
    corpus::{Corpus, Hit},
    rank::Ranker,
    selection::{Chunk, Selection},
    text::{length, needle::Needle, token::is_currency},
};
use crate::run::{Run, Source, data::data};

data! {
    /// What the judge would see of a run.
    struct Evidence {
        /// The version of this shape.
        version: u32,
        /// The run's id.
        id: String,
        /// The chosen observations, in the order of the run. A citation's `chunk` indexes this.
        chunks: Vec<Chunk>,
        /// What the agent did, a step a line. These are no observations, and can't be cited.
        actions: Vec<String>,
        /// The exact values in the answer, and where each was seen.
        anchors: Vec<Anchor>,
        /// Whether the budget left something out.
        truncated: bool,
    }
}

/// The evidence, and where in the corpus each of its chunks is.
pub(super) fn gather(corpus: &Corpus<'_>, budget: usize) -> (Evidence, Vec<Hit>) {
    let run = corpus.run;
    let values = anchors::values(run.answer.as_deref().unwrap_or_default());
    let mut needles: Vec<_> = values.iter().map(|value| value.needle.clone()).collect();
    needles.extend(wanted(run));
    let hits = corpus.find(&needles);
    let anchors =
        values.iter().zip(&hits).map(|(value, hits)| value.anchor(corpus, hits)).collect();

    let actions = actions(run, budget / 6);
    let budget = budget.saturating_sub(actions.iter().map(|line| length(line)).sum());
    let mut selection = Selection::new(corpus);
    let truncated = corpus.documents.iter().map(|held| length(&held.text)).sum::<usize>() > budget;
    if truncated {
        let ranker = Ranker::new(corpus);
        let about_money = needles.iter().any(|needle| needle.is_price);
        let scores = scores(corpus, &ranker, about_money);
        let mut chooser = Chooser { corpus, ranker, scores, selection: &mut selection, budget };
        chooser.final_state();
        chooser.values(hits, values.len());
        chooser.criteria();
        chooser.best();
    } else {
        for (document, held) in corpus.documents.iter().enumerate() {
            selection.take(&Hit { document, range: 0..held.text.len() }, budget);
        }
    }
    let (places, chunks) = selection.chunks().into_iter().unzip();
    (Evidence { version: 1, id: run.id.clone(), chunks, actions, anchors, truncated }, places)
}

/// The values that the task itself names.
fn wanted(run: &Run) -> Vec<Needle> {
    let task = &run.task;
    let checks = task.checks.iter().flatten();
    let checked = checks.flat_map(|check| [&check.text_present, &check.text_absent, &check.field]);
    let exact = checked.chain([&task.expected_answer]).flatten().map(|text| Needle::value(text));
    let texts = task.expected_answer.iter().chain([&task.instruction]);
    exact.chain(texts.flat_map(|text| anchors::values(text)).map(|value| value.needle)).collect()
}

/// How much each piece is worth seeing.
fn scores(corpus: &Corpus<'_>, ranker: &Ranker<'_>, about_money: bool) -> Vec<f64> {
    let run = corpus.run;
    let task = ranker.scores(&run.task.instruction);
    let answer = ranker.scores(run.answer.as_deref().unwrap_or_default());
    let relevance: Vec<_> = task.iter().zip(answer).map(|(task, said)| task + 0.6 * said).collect();
    let last_page = corpus.last(Source::Page);
    let pieces = ranker.pieces.iter().enumerate();
    pieces
        .map(|(at, piece)| {
            let held = &corpus.documents[piece.place.document];
            // A value often stands a line or two from the words that name it.
            let beside = [at.wrapping_sub(1), at + 1].into_iter().filter(|other| {
                ranker.pieces.get(*other).is_some_and(|o| o.place.document == piece.place.document)
            });
            let beside = beside.map(|other| relevance[other]).fold(0.0, f64::max);
            // Other prices are what could show a reported one to be the wrong one.
            let rival = about_money && corpus.text(&piece.place).contains(is_currency);
            let kind = match held.source {
                Source::Error => 0.4,
                Source::Output => 0.15,
                _ if Some(piece.place.document) == last_page => 0.15,
                _ => 0.0,
            };
            let recency = held.step() as f64 / run.steps.len() as f64;
            let prior = kind + 0.1 * recency + 0.2 * ranker.novelty(piece) + 0.05;
            // Text that repeats on many pages is a header, a menu or a footer, and counts for less.
            let framing = 1.0 + 0.05 * (piece.copies - 1).min(10) as f64;
            (relevance[at] + 0.35 * beside + prior + if rival { 0.3 } else { 0.0 }) / framing
        })
        .collect()
}

struct Chooser<'a, 'b> {
    corpus: &'a Corpus<'a>,
    ranker: Ranker<'a>,
    scores: Vec<f64>,
    selection: &'b mut Selection<'a>,
    budget: usize,
}

impl Chooser<'_, '_> {
    /// The ranked pieces, best first.
    fn order(&self, scores: &[f64]) -> Vec<usize> {
        let mut order: Vec<_> =
            (0..scores.len()).filter(|at| self.ranker.pieces[*at].is_last).collect();
        order.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]).then(b.cmp(a)));
        order
    }

    /// A quarter of the budget: the last address, the top of the last page and of the last thing
    /// seen, then the best of that page.
    fn final_state(&mut self) {
        let (corpus, limit) = (self.corpus, self.budget / 4);
        let page = corpus.last(Source::Page).or(corpus.last(Source::Ocr));
        let last = corpus.documents.len().checked_sub(1);
        for document in [corpus.last(Source::Url), page, last].into_iter().flatten() {
            let top = self.selection.around(&Hit { document, range: 0..0 }, (limit / 3).min(400));
            self.selection.take(&top, limit);
        }
        for at in self.order(&self.scores) {
            let place = &self.ranker.pieces[at].place;
            if Some(place.document) == page.or(last) {
                self.selection.take(place, limit);
            }
        }
    }

    /// The best place of each value, then its next two. The first `answered` are the answer's.
    fn values(&mut self, mut hits: Vec<Vec<Hit>>, answered: usize) {
        for hits in &mut hits {
            let worth = |hit: &Hit| (self.scores[self.ranker.piece_at(hit)] * 1e6) as u64;
            hits.sort_by_cached_key(|hit| std::cmp::Reverse(worth(hit)));
        }
        // The rarer a value, the more its place proves.
        hits[..answered].sort_by_cached_key(Vec::len);
        let found = hits.iter().filter(|hits| !hits.is_empty()).count();
        let radius = (self.budget / 4 / found.max(1)).clamp(20, 300);
        for round in 0..3 {
            for (which, hits) in hits.iter().enumerate() {
                let essential = round == 0 && which < answered;
                let limit = if essential { self.budget } else { self.budget * 3 / 5 };
                let places = hits.iter().take(50).map(|hit| self.selection.around(hit, radius));
                let mut places =
                    places.filter(|place| round == 0 || self.selection.newness(place) > 0.5);
                let Some(place) = places.next() else { continue };
                if !self.selection.take(&place, limit)
                    && essential
                    && !self.selection.holds(&hits[0])
                {
                    self.selection.take(&hits[0], limit);
                }
            }
        }
    }

    /// The two best pieces for each criterion.
    fn criteria(&mut self) {
        let criteria = self.corpus.run.task.criteria().iter();
        let best: Vec<Vec<usize>> = criteria
            .map(|item| {
                let scores =
                    self.ranker.scores(&format!("{} {}", item.criterion, item.description));
                self.order(&scores).into_iter().take(2).filter(|at| scores[*at] > 0.0).collect()
            })
            .collect();
        for round in 0..2 {
            for at in best.iter().filter_map(|best| best.get(round)) {
                self.selection.take(&self.ranker.pieces[*at].place, self.budget * 9 / 10);
            }
        }
    }

    /// The rest of the budget, first for pieces that are mostly new, then for any that add a line.
    fn best(&mut self) {
        let order = self.order(&self.scores);
        let (leading, _) = order.split_at(order.len().min(self.budget / 100));
        for (pieces, least_new) in [(leading, 0.4), (&order[..], 0.0)] {
            for at in pieces {
                if self.budget.saturating_sub(self.selection.spent) < 40 {
                    return;
                }
                let place = &self.ranker.pieces[*at].place;
                if self.selection.newness(place) > least_new {
                    self.selection.take(place, self.budget);
                }
            }
        }
    }
}

/// A line for each action. If they don't fit in `room`, the middle of the run is left out.
fn actions(run: &Run, room: usize) -> Vec<String> {
    let acting = run.steps.iter().enumerate().filter(|(_, step)| !step.action.is_empty());
    let each = (room / acting.clone().count().max(1)).clamp(60, 300);
    let lines = acting.map(|(at, step)| {
        let failed = if step.error.is_some() { " (failed)" } else { "" };
        format!("{at}. {}{failed}", clip(&one_line(&clip(&step.action, each)), each - 16))
    });
    let mut lines: Vec<_> = lines.collect();
    if lines.iter().map(|line| length(line)).sum::<usize>() <= room {
        return lines;
    }
    let fitting = |lines: &mut dyn Iterator<Item = &String>, mut room: usize| {
        lines
            .take_while(|line| room.checked_sub(length(line)).map(|left| room = left).is_some())
            .count()
    };
    let room = room.saturating_sub(30);
    let (head, tail) =
        (fitting(&mut lines.iter(), room / 3), fitting(&mut lines.iter().rev(), room * 2 / 3));
    let hidden = head..lines.len() - tail;
    lines.splice(hidden.clone(), [format!("… {} actions left out", hidden.len())]);
    lines
}

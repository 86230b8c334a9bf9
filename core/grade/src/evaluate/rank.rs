//! Ranking the pieces of observations against a text.

use fnv::FnvHashMap;

use super::{
    corpus::Corpus,
    pieces::Piece,
    text::{
        fold, hash, is_filler,
        token::{Token, tokens},
    },
};

const MOST_TERMS: usize = 400;

pub(super) struct Ranker<'a> {
    corpus: &'a Corpus<'a>,
    pieces: &'a [Piece],
    /// For each word or number, the pieces that have it and are no repeats, and how often.
    postings: FnvHashMap<u64, Vec<(u32, u32)>>,
    ranked: usize,
}

impl<'a> Ranker<'a> {
    pub fn new(corpus: &'a Corpus<'a>, pieces: &'a [Piece]) -> Self {
        let mut ranker = Self { corpus, pieces, postings: FnvHashMap::default(), ranked: 0 };
        for (at, piece) in (0..).zip(pieces).filter(|(_, piece)| piece.repeats.is_none()) {
            ranker.ranked += 1;
            for token in ranker.tokens(piece) {
                let listed = ranker.postings.entry(token.key).or_default();
                match listed.last_mut() {
                    Some((last, count)) if *last == at => *count += 1,
                    _ => listed.push((at, 1)),
                }
            }
        }
        ranker
    }

    /// Each piece's BM25 score for `query`, as a share of the best.
    pub fn scores(&self, query: &str) -> Vec<f64> {
        let mut scores = vec![0.0; self.pieces.len()];
        let words = tokens(query).into_iter().map(|token| (token.key, fold(&query[token.range()])));
        let mut terms: Vec<u64> = Vec::new();
        for (key, word) in words.filter(|(_, word)| !is_filler(word)).take(MOST_TERMS) {
            let stems = ["s", "es", "ed", "ing", "led"].map(|ending| word.strip_suffix(ending));
            let stems = stems.into_iter().flatten().filter(|stem| stem.len() > 3);
            terms.extend(stems.map(hash).chain([key, hash(format!("{word}s"))]));
        }
        terms.sort();
        terms.dedup();
        for listed in terms.iter().filter_map(|term| self.postings.get(term)) {
            let rarity = log2(1.0 + self.ranked as f64 / listed.len() as f64);
            for &(piece, count) in listed {
                scores[piece as usize] += rarity * f64::from(count) / (f64::from(count) + 0.6);
            }
        }
        let best = scores.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        scores.iter().map(|score| score / best).collect()
    }

    /// From 0 to 1, how many words a piece has that hardly any other has. What stands out from
    /// the rest of a run is worth seeing even if the task doesn't name it.
    pub fn novelty(&self, piece: &Piece) -> f64 {
        let few = (self.ranked / 500).max(2);
        let rare = |token: &&Token| self.postings.get(&token.key).is_some_and(|l| l.len() <= few);
        let words = self.tokens(piece).iter().filter(|token| !token.is_number && !token.glued);
        words.filter(rare).take(3).count() as f64 / 3.0
    }

    fn tokens(&self, piece: &Piece) -> &'a [Token] {
        let all = &self.corpus.documents[piece.place.document].tokens;
        let token_at = |byte| all.partition_point(|token| token.range().start < byte);
        &all[token_at(piece.place.range.start)..token_at(piece.place.range.end)]
    }
}

/// A logarithm from plain arithmetic. The platform's own differs in its last digits between
/// native code and wasm, which could reorder the evidence.
fn log2(mut number: f64) -> f64 {
    let mut whole = 0.0;
    while number >= 2.0 {
        (number, whole) = (number / 2.0, whole + 1.0);
    }
    whole + number - 1.0
}

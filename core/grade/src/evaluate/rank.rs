//! Cutting observations into pieces, and ranking the pieces against a text.

use std::ops::Range;

use fnv::FnvHashMap;

use super::{
    corpus::{Corpus, Hit},
    text::{
        fold, hash, is_filler,
        token::{Token, tokens},
    },
};

const SHORTEST: usize = 160;
const LONGEST: usize = 480;
const MOST_TERMS: usize = 400;

/// A few lines of a document.
pub(super) struct Piece {
    pub place: Hit,
    tokens: Range<usize>,
    /// How many documents have this same text.
    pub copies: usize,
    /// Whether this is the last of those. Only the last is ranked.
    pub is_last: bool,
}

pub(super) struct Ranker<'a> {
    corpus: &'a Corpus<'a>,
    /// In the corpus's order.
    pub pieces: Vec<Piece>,
    /// For each word or number, the ranked pieces that have it, and how often.
    postings: FnvHashMap<u64, Vec<(u32, u32)>>,
    ranked: usize,
}

impl<'a> Ranker<'a> {
    pub fn new(corpus: &'a Corpus<'a>) -> Self {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut latest = FnvHashMap::<u64, usize>::default();
        for (document, held) in corpus.documents.iter().enumerate() {
            let token_at = |byte| held.tokens.partition_point(|token| token.range().start < byte);
            for range in cut(&held.text) {
                let earlier = latest.insert(hash(&held.text[range.clone()]), pieces.len());
                let copies = earlier.map_or(1, |earlier| {
                    pieces[earlier].is_last = false;
                    pieces[earlier].copies + 1
                });
                let tokens = token_at(range.start)..token_at(range.end);
                pieces.push(Piece {
                    place: Hit { document, range },
                    tokens,
                    copies,
                    is_last: true,
                });
            }
        }
        let mut postings = FnvHashMap::<u64, Vec<(u32, u32)>>::default();
        for (at, piece) in (0..).zip(&pieces).filter(|(_, piece)| piece.is_last) {
            let held = &corpus.documents[piece.place.document];
            let keys = held.tokens[piece.tokens.clone()].iter().flat_map(|token| {
                let is_label = held.text[token.range().end..].starts_with(": ");
                [token.key].into_iter().chain(is_label.then_some(as_label(token.key)))
            });
            for key in keys {
                let listed = postings.entry(key).or_default();
                match listed.last_mut() {
                    Some((last, count)) if *last == at => *count += 1,
                    _ => listed.push((at, 1)),
                }
            }
        }
        Self { corpus, pieces, postings, ranked: latest.len() }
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
        terms.extend(terms.clone().into_iter().map(as_label));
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

    /// The piece that a place starts in.
    pub fn piece_at(&self, hit: &Hit) -> usize {
        let start = (hit.document, hit.range.start);
        let begun = |piece: &Piece| (piece.place.document, piece.place.range.start) <= start;
        self.pieces.partition_point(begun).saturating_sub(1)
    }

    fn tokens(&self, piece: &Piece) -> &[Token] {
        &self.corpus.documents[piece.place.document].tokens[piece.tokens.clone()]
    }
}

/// A word before a colon also counts as a term of its own: there it names the value that follows.
fn as_label(key: u64) -> u64 {
    !key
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

/// Ranges that cover `text`. A line's own content decides whether a piece ends with it, so two
/// pages that share a stretch cut it alike, and the repeat can be dropped.
fn cut(text: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let (mut start, mut end) = (0, 0);
    for line in text.split_inclusive('\n') {
        if end > start && end - start + line.len() > LONGEST {
            ranges.push(start..end);
            start = end;
        }
        end += line.len();
        while end - start > LONGEST {
            let stop =
                (0..=LONGEST).rfind(|at| text.is_char_boundary(start + at)).unwrap_or(LONGEST);
            let head = &text[start..start + stop];
            let pause = |mark| head.rfind(mark).filter(|at| *at >= SHORTEST).map(|at| at + 1);
            let stop = pause(". ").or(pause(" ")).unwrap_or(stop);
            ranges.push(start..start + stop);
            start += stop;
        }
        if end - start >= SHORTEST && (hash(line) >> 20).is_multiple_of(3) {
            ranges.push(start..end);
            start = end;
        }
    }
    ranges.extend((end > start).then_some(start..end));
    ranges
}

//! Cutting observations into pieces, and telling which only repeat others.

use std::ops::Range;

use fnv::FnvHashMap;

use super::{
    corpus::{Corpus, Hit},
    text::{
        compact::{is_links, is_record},
        hash,
    },
};
use crate::run::Source;

const SHORTEST: usize = 160;
const LONGEST: usize = 480;
/// A row or an item is kept in one piece up to this length.
const LONGEST_RECORD: usize = 2000;
/// A repeat that is shorter than this costs less than saying that it is one.
const SHORTEST_REPEAT: usize = 60;

/// A few lines of a document.
pub(super) struct Piece {
    pub place: Hit,
    pub kind: Kind,
    /// The pieces of its table or list; otherwise only itself.
    pub block: Range<usize>,
    /// The first piece of the block that is shown in the place of its own, if that is a repeat.
    pub repeats: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Text,
    /// Rows of a table, or items of a list.
    Records,
    Links,
    /// Links that pages with different titles share.
    Menu,
}

/// Every piece, in the corpus's order. Of equal blocks the first is shown, so that a step shows
/// what it changed. But the last page is shown whole, apart from its menus.
pub(super) fn pieces(corpus: &Corpus<'_>) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    // The first piece of each copy of a block.
    let mut copies = FnvHashMap::<u64, Vec<usize>>::default();
    for (document, held) in corpus.documents.iter().enumerate() {
        for (kind, ranges) in blocks(&held.text) {
            let block = pieces.len()..pieces.len() + ranges.len();
            let text = &held.text[ranges[0].start..ranges[ranges.len() - 1].end];
            if text.len() >= SHORTEST_REPEAT && held.source != Source::Url {
                copies.entry(hash(text.trim_end())).or_default().push(block.start);
            }
            pieces.extend(ranges.into_iter().map(|range| Piece {
                place: Hit { document, range },
                kind,
                block: block.clone(),
                repeats: None,
            }));
        }
    }
    let last_page = corpus.last(Source::Page);
    let titles: Vec<_> = corpus
        .documents
        .iter()
        .map(|it| hash(it.text.lines().next().unwrap_or_default()))
        .collect();
    for starts in copies.values().filter(|starts| starts.len() > 1) {
        let documents: Vec<_> = starts.iter().map(|at| pieces[*at].place.document).collect();
        let is_menu = pieces[starts[0]].kind == Kind::Links
            && documents.iter().any(|it| titles[*it] != titles[documents[0]]);
        let in_last = documents.iter().position(|it| Some(*it) == last_page).filter(|_| !is_menu);
        let shown = in_last.unwrap_or(0);
        for (start, document) in starts.iter().zip(&documents) {
            for at in pieces[*start].block.clone() {
                // What one page has twice, it has twice for a reason.
                pieces[at].repeats = (*document != documents[shown]).then_some(starts[shown]);
                pieces[at].kind = if is_menu { Kind::Menu } else { pieces[at].kind };
            }
        }
    }
    pieces
}

/// The blocks of a text, each as the ranges of its pieces.
fn blocks(text: &str) -> Vec<(Kind, Vec<Range<usize>>)> {
    let kind_of = |line: &str| match () {
        () if is_record(line) => Kind::Records,
        () if is_links(line) && line.len() >= SHORTEST_REPEAT => Kind::Links,
        () => Kind::Text,
    };
    let lines: Vec<_> =
        text.split_inclusive('\n').map(|line| (kind_of(line), line.len())).collect();
    let (mut blocks, mut start) = (Vec::new(), 0);
    for run in lines.chunk_by(|a, b| a.0 == b.0 && a.0 != Kind::Links) {
        let (kind, end) = (run[0].0, start + run.iter().map(|line| line.1).sum::<usize>());
        let longest = if kind == Kind::Text { LONGEST } else { LONGEST_RECORD };
        let ranges =
            cut(&text[start..end], longest).into_iter().map(|it| start + it.start..start + it.end);
        match kind {
            Kind::Text => blocks.extend(ranges.map(|range| (kind, vec![range]))),
            _ => blocks.push((kind, ranges.collect())),
        }
        start = end;
    }
    blocks
}

/// Ranges that cover `text`. A line's own content decides whether a piece ends with it, so two
/// pages that share a stretch cut it alike, and the repeat can be dropped.
fn cut(text: &str, longest: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let (mut start, mut end) = (0, 0);
    for line in text.split_inclusive('\n') {
        if end > start && end - start + line.len() > LONGEST {
            ranges.push(start..end);
            start = end;
        }
        end += line.len();
        while end - start > longest {
            let stop =
                (0..=longest).rfind(|at| text.is_char_boundary(start + at)).unwrap_or(longest);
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

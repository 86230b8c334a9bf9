//! A tree's entries in document order, in chunks that trees can share.
//!
//! Nothing in a chunk depends on where it stands. Each sums its entries up, so that a search passes
//! over most chunks without looking inside.

use std::{hash::BuildHasher, ops::Range, sync::Arc};

use super::{Entry, Items, Tree};
use crate::dom::Handle;

/// The most entries in a chunk, and the fewest but for the last. Tests use small chunks, so that
/// small pages have many.
const LARGEST: usize = if cfg!(test) { 8 } else { 128 };
const SMALLEST: usize = LARGEST / 4;
const FILTER_WORDS: usize = 64;

#[derive(Debug)]
pub(super) struct Chunk {
    pub entries: Vec<Arc<Entry>>,
    /// The size and the [`kind_hash`] of each entry, for going along siblings without reading them.
    shapes: Vec<(usize, u64)>,
    /// A bit for each entry that is a line of a snapshot.
    lines: u128,
    /// The furthest that a subtree which starts here reaches, from the chunk's start.
    reach: usize,
    has_cover: bool,
    /// Has the [`filter_bit`] of each element here, and so tells most others from them.
    filter: [u64; FILTER_WORDS],
}

fn filter_bit(handle: Handle) -> (usize, u64) {
    (handle.element as usize / 64 % FILTER_WORDS, 1 << (handle.element % 64))
}

/// Kinds are a fixed set of words, so no page can choose two with one hash.
fn kind_hash(kind: &str) -> u64 {
    fnv::FnvBuildHasher::default().hash_one(kind)
}

impl Chunk {
    fn new(entries: Vec<Arc<Entry>>) -> Self {
        let (mut lines, mut reach, mut has_cover) = (0, 0, false);
        let mut filter = [0; FILTER_WORDS];
        for (at, entry) in entries.iter().enumerate() {
            lines |= u128::from(!entry.silent) << at;
            reach = reach.max(at + entry.size);
            has_cover |= entry.may_cover();
            let (word, bit) = filter_bit(entry.handle);
            filter[word] |= bit;
        }
        let shapes = entries.iter().map(|it| (it.size, kind_hash(it.kind()))).collect();
        Self { entries, shapes, lines, reach, has_cover, filter }
    }
}

/// A chunk, with how many entries and lines come before it in one tree.
#[derive(Debug)]
pub(super) struct Placed {
    pub chunk: Arc<Chunk>,
    pub start: usize,
    first_line: usize,
}

#[derive(Debug, Default)]
pub(super) struct Chunks {
    pub all: Vec<Placed>,
    pub len: usize,
    lines: usize,
}

impl Chunks {
    /// The number of the chunk that holds an entry. Past the end, that of the last chunk.
    fn holder(&self, index: usize) -> usize {
        self.all.partition_point(|it| it.start <= index).saturating_sub(1)
    }

    pub fn get(&self, index: usize) -> &Entry {
        let Placed { chunk, start, .. } = &self.all[self.holder(index)];
        &chunk.entries[index - start]
    }

    pub fn entries(&self, indices: Range<usize>) -> impl Iterator<Item = &Arc<Entry>> {
        let first = indices.start;
        let chunks = self.all[self.holder(first)..].iter();
        chunks
            .flat_map(move |it| &it.chunk.entries[first.saturating_sub(it.start)..])
            .take(indices.len())
    }

    pub fn parent(&self, index: usize) -> Option<usize> {
        let earlier = self.all[..=self.holder(index)].iter().rev();
        earlier.filter(|it| it.start + it.chunk.reach > index).find_map(
            |Placed { chunk, start, .. }| {
                let before = 0..chunk.entries.len().min(index - start);
                before
                    .rev()
                    .find(|&at| start + at + chunk.shapes[at].0 > index)
                    .map(|at| start + at)
            },
        )
    }

    /// The subtrees of one kind among those that make up `indices`.
    pub fn tops_of_kind(&self, indices: Range<usize>, kind: &str) -> Vec<usize> {
        let (kind, mut next, mut found) = (kind_hash(kind), indices.start, Vec::new());
        while next < indices.end {
            let Placed { chunk, start, .. } = &self.all[self.holder(next)];
            while let Some(&(size, own)) =
                chunk.shapes.get(next - start).filter(|_| next < indices.end)
            {
                found.extend((own == kind).then_some(next));
                next += size;
            }
        }
        found
    }

    pub fn find(&self, near: usize, handle: Handle) -> Option<usize> {
        let is_it = |entry: &Arc<Entry>| entry.handle == handle && entry.whole;
        if let Some(offset) = self.entries(near..self.len).take(2).position(is_it) {
            return Some(near + offset);
        }
        let ((earlier, later), (word, bit)) =
            (self.all.split_at(self.holder(near)), filter_bit(handle));
        let mut likely = later.iter().chain(earlier).filter(|it| it.chunk.filter[word] & bit != 0);
        likely.find_map(|it| Some(it.start + it.chunk.entries.iter().position(is_it)?))
    }

    pub fn covers(&self) -> impl Iterator<Item = &Entry> {
        let entries =
            self.all.iter().filter(|it| it.chunk.has_cover).flat_map(|it| &it.chunk.entries);
        entries.map(|entry| &**entry).filter(|entry| entry.may_cover())
    }

    pub fn lines_before(&self, index: usize) -> usize {
        if index >= self.len {
            return self.lines;
        }
        let Placed { chunk, start, first_line } = &self.all[self.holder(index)];
        first_line + (chunk.lines & ((1 << (index - start)) - 1)).count_ones() as usize
    }

    pub fn item_on(&self, line: usize) -> Option<usize> {
        let holder = self.all.partition_point(|it| it.first_line <= line).checked_sub(1)?;
        let Placed { chunk, start, first_line } = &self.all[holder];
        let mut lines = (0..chunk.entries.len()).filter(|at| chunk.lines >> at & 1 != 0);
        lines.nth(line - first_line).map(|at| start + at)
    }

    fn push(&mut self, chunk: Arc<Chunk>) {
        let (start, first_line) = (self.len, self.lines);
        self.len += chunk.entries.len();
        self.lines += chunk.lines.count_ones() as usize;
        self.all.push(Placed { chunk, start, first_line });
    }
}

/// Makes a tree from new entries and parts of another tree, in document order.
#[derive(Default)]
pub(crate) struct TreeWriter {
    chunks: Chunks,
    /// The entries after the last chunk.
    loose: Vec<Arc<Entry>>,
}

impl TreeWriter {
    pub fn push(&mut self, entry: Entry) {
        self.loose.push(Arc::new(entry));
    }

    /// `indices` must be whole subtrees.
    pub fn share(&mut self, tree: &Tree, indices: Range<usize>) {
        let from = tree.chunks();
        let chunks = from.all[from.holder(indices.start)..].iter();
        for Placed { chunk, start, .. } in chunks.take_while(|it| it.start < indices.end) {
            let part =
                indices.start.saturating_sub(*start)..chunk.entries.len().min(indices.end - start);
            // A few loose entries take the next chunk in, or chunks would get ever smaller.
            if part.len() < chunk.entries.len() || (1..SMALLEST).contains(&self.loose.len()) {
                self.loose.extend_from_slice(&chunk.entries[part]);
            } else {
                self.close_chunks();
                self.chunks.push(chunk.clone());
            }
        }
    }

    /// Puts the loose entries into chunks of about equal size.
    fn close_chunks(&mut self) {
        let mut loose = self.loose.drain(..);
        for left in (1..=loose.len().div_ceil(LARGEST)).rev() {
            let size = loose.len() / left;
            self.chunks.push(Arc::new(Chunk::new(loose.by_ref().take(size).collect())));
        }
    }

    pub fn finish(mut self) -> Tree {
        self.close_chunks();
        Tree { items: Items { chunks: self.chunks, listed: Default::default() } }
    }
}

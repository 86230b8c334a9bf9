//! Pairing the lines of two trees without reading the subtrees that they share.
//!
//! Each shared stretch of siblings is abridged to its first line. Where the pairing then shows
//! that the lines left out could have made a difference, they are put back and it is made again.
//! So the result is always that of pairing every line.

use std::ops::Range;

use super::{
    Entry, Tree,
    pairing::{Pairing, Side},
    role::TEXT,
    tree::Stretch,
};

/// After this many pairings of abridged trees, every line is paired.
const MOST_TRIES: usize = 3;

pub(super) fn pair<'a>(old: &'a Tree, new: &'a Tree) -> (Side<'a>, Side<'a>, Pairing) {
    let mut stretches: Vec<_> =
        new.shared_with(old).into_iter().filter_map(|it| trimmed(new, it)).collect();
    let mut tries = 0;
    loop {
        let saved: usize = stretches.iter().map(|it| it.len).sum();
        if tries == MOST_TRIES || 2 * saved < new.descendants(None).len() {
            stretches.clear();
        }
        tries += 1;
        let mut olds: Vec<_> = stretches.iter().map(|it| (it.old, it.len)).collect();
        olds.sort_unstable();
        let news: Vec<_> = stretches.iter().map(|it| (it.new, it.len)).collect();
        let ((before, _), (mut after, firsts)) = (side(old, &olds), side(new, &news));
        let pairing = Pairing::new(&before, &after);
        if stretches.is_empty() {
            return (before, after, pairing);
        }
        let review = Review::of(&before, &after, &pairing);
        let mut is_exact = true;
        for (stretch, first) in std::mem::take(&mut stretches).into_iter().zip(&firsts) {
            let is_several = new.entry(stretch.new).size < stretch.len;
            if review.steady[*first] && !(is_several && review.disturbed[*first]) {
                stretches.push(stretch);
                continue;
            }
            is_exact = false;
            if is_several {
                split(new, stretch, &mut stretches);
            }
        }
        if is_exact {
            count_left_out(new, &stretches, &firsts, &review, &mut after);
            return (before, after, pairing);
        }
    }
}

/// Whether it is a line that is known by its element. A run of text is paired by its neighbours.
fn has_key(entry: &Entry) -> bool {
    entry.whole && !entry.silent
}

/// The stretch from its first sibling that has a key to its last. The text between those two then
/// pairs with itself.
fn trimmed(new: &Tree, stretch: Stretch) -> Option<Stretch> {
    let skipped = new.entries(stretch.new..stretch.new + stretch.len).position(has_key)?;
    let first = stretch.new + skipped;
    let depth = new.entry(first).node.depth;
    let last = (first..stretch.new + stretch.len).rev().find(|&at| {
        let entry = new.entry(at);
        has_key(entry) || !entry.silent && entry.node.depth > depth
    })?;
    Some(Stretch { old: stretch.old + skipped, new: first, len: last + 1 - first })
}

/// Adds a stretch for each sibling in `whole` that has a key and something under it.
fn split(new: &Tree, whole: Stretch, stretches: &mut Vec<Stretch>) {
    let mut offset = 0;
    while offset < whole.len {
        let entry = new.entry(whole.new + offset);
        let len = if has_key(entry) { entry.size } else { 1 };
        if len > 1 {
            stretches.push(Stretch { old: whole.old + offset, new: whole.new + offset, len });
        }
        offset += len;
    }
}

/// The tree's lines, with only the first of each stretch (a start and a length, in order), and the
/// index in the side of each such first line.
fn side<'a>(tree: &'a Tree, stretches: &[(usize, usize)]) -> (Side<'a>, Vec<usize>) {
    let (mut lines, mut numbers, mut firsts) = (Vec::new(), Vec::new(), Vec::new());
    let mut read = |indices: Range<usize>| {
        let shown = tree.entries(indices.clone()).filter(|entry| !entry.silent);
        for (entry, number) in shown.zip(tree.lines_before(indices.start)..) {
            lines.push(entry);
            numbers.push(number);
        }
        lines.len()
    };
    let (mut next, end) = (0, tree.descendants(None).end);
    for &(start, len) in stretches {
        firsts.push(read(next..start + 1) - 1);
        next = start + len;
    }
    read(next..end);
    numbers.push(tree.lines_before(end));
    let key = |&Entry { handle, reuses, .. }: &Entry| {
        u64::from(handle.document ^ reuses.reverse_bits()) << 32 | u64::from(handle.element)
    };
    let mut side = Side::new(lines.into_iter().map(|it| (&it.node, it.whole.then(|| key(it)))));
    side.numbers = numbers;
    (side, firsts)
}

/// Tells the side how many siblings each stretch leaves out, where a move is told by its place.
fn count_left_out(
    new: &Tree,
    stretches: &[Stretch],
    firsts: &[usize],
    review: &Review,
    side: &mut Side,
) {
    for (stretch, &first) in stretches.iter().zip(firsts) {
        if review.has_moves[side.parents[first]] {
            let mut next = stretch.new + new.entry(stretch.new).size;
            while next < stretch.new + stretch.len {
                let entry = new.entry(next);
                side.left_out[first] += usize::from(!entry.silent);
                next += if entry.silent { 1 } else { entry.size };
            }
        }
    }
    for parent in (0..review.has_moves.len()).filter(|&parent| review.has_moves[parent]) {
        let mut sum = 0;
        for child in side.children(parent).to_vec() {
            sum += side.left_out[child];
            side.left_out[child] = sum;
        }
    }
}

/// What a pairing says of each new line, and of the page.
struct Review {
    /// Whether it is the same element in the same place with the same ref, as are all around it.
    /// Nothing is then asked about what it holds.
    steady: Vec<bool>,
    /// Whether siblings left out after it could matter. If one has moved past it, they decide which
    /// of the two counts as moved. If a text was paired by its words, one may have the same.
    disturbed: Vec<bool>,
    /// Whether one of its children has moved.
    has_moves: Vec<bool>,
}

impl Review {
    fn of(old: &Side, new: &Side, pairing: &Pairing) -> Self {
        let page = new.nodes.len();
        let [mut steady, mut disturbed, mut has_moves, mut has_texts] =
            [(); 4].map(|()| vec![false; page + 1]);
        steady[page] = true;
        for (at, node) in new.nodes.iter().enumerate() {
            let (Some(was), parent) = (pairing.old_of[at], new.parents[at]) else { continue };
            let by_key = new.keys[at].is_some() && new.keys[at] == old.keys[was];
            let same_ref = node.r#ref == old.nodes[was].r#ref;
            steady[at] = steady[parent] && by_key && pairing.in_place[at] && same_ref;
            has_moves[parent] |= !pairing.in_place[at];
            has_texts[parent] |= !by_key && (node.role == TEXT || new.keys[at].is_none());
        }
        for parent in (0..=page).filter(|&parent| has_moves[parent] || has_texts[parent]) {
            let stayed = new.children(parent).iter().filter_map(|&at| {
                let was = pairing.old_of[at]?;
                (pairing.old_of[parent] == Some(old.parents[was])).then_some((at, was))
            });
            let (mut latest, mut earliest) = (0, usize::MAX);
            for (at, was) in stayed.clone() {
                latest = latest.max(was);
                disturbed[at] = has_texts[parent] || latest > was;
            }
            for (at, was) in stayed.rev() {
                earliest = earliest.min(was);
                disturbed[at] |= earliest < was;
            }
        }
        Self { steady, disturbed, has_moves }
    }
}

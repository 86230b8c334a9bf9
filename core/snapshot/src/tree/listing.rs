//! Working out where each of a tree's entries stands.

use std::sync::Arc;

use super::{Entry, Item};

pub(super) fn of<'a>(entries: impl Iterator<Item = &'a Arc<Entry>>) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for (index, entry) in entries.enumerate() {
        let mut around = std::iter::successors(index.checked_sub(1), |&at| items[at].parent);
        let parent = around.find(|&at| items[at].end > index);
        items.push(Item { entry: entry.clone(), parent, end: index + entry.size, rank: (0, 1) });
    }
    let (mut siblings, count) = (Vec::new(), items.len());
    for first in 0..count {
        let parent = items[first].parent;
        if first != parent.map_or(0, |parent| parent + 1) {
            continue;
        }
        let end = parent.map_or(count, |parent| items[parent].end);
        let next = |&at: &usize| Some(items[at].end).filter(|next| *next < end);
        siblings.extend(std::iter::successors(Some(first), next));
        while let Some(&sample) = siblings.first() {
            rank_like(&mut items, sample, &mut siblings);
        }
    }
    items
}

/// Ranks the `siblings` that are of the kind of `sample`, and leaves the others in the list.
fn rank_like(items: &mut [Item], sample: usize, siblings: &mut Vec<usize>) {
    let total = siblings.iter().filter(|&&at| items[at].kind() == items[sample].kind()).count();
    let mut place = 0;
    siblings.retain(|&at| {
        let is_alike = items[at].kind() == items[sample].kind();
        if is_alike {
            items[at].rank = (place, total);
            place += 1;
        }
        !is_alike
    });
}

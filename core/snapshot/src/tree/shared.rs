//! Finding the subtrees that two trees share.

use std::sync::Arc;

use fnv::FnvHashMap;

use super::{Tree, chunks::Placed};

/// Whole subtrees that are siblings, and follow each other in both trees.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stretch {
    /// The index of its first item in each tree.
    pub old: usize,
    pub new: usize,
    pub len: usize,
}

impl Tree {
    /// What this tree shares with `old`, in this tree's order.
    pub(crate) fn shared_with(&self, old: &Self) -> Vec<Stretch> {
        let (olds, news) = (&old.chunks().all[..], &self.chunks().all[..]);
        let same = |(old, new): &(&Placed, &Placed)| Arc::ptr_eq(&old.chunk, &new.chunk);
        let head = olds.iter().zip(news).take_while(same).count();
        let tail =
            olds[head..].iter().rev().zip(news[head..].iter().rev()).take_while(same).count();
        let between = &olds[head..olds.len() - tail];

        // Where each old chunk starts that the new tree has too, and each entry of the others.
        let mut starts = FnvHashMap::default();
        starts.extend(
            news[head..news.len() - tail].iter().map(|it| (address(&it.chunk), usize::MAX)),
        );
        let mut indices = FnvHashMap::default();
        for Placed { chunk, start, .. } in between {
            match starts.get_mut(&address(chunk)) {
                Some(known) => *known = *start,
                None => indices.extend(chunk.entries.iter().map(address).zip(*start..)),
            }
        }

        let mut found = Found::default();
        for (number, Placed { chunk, start, .. }) in news.iter().enumerate() {
            let old_start = match news.len() - number {
                _ if number < head => *start,
                left if left <= tail => olds[olds.len() - left].start,
                _ => starts[&address(chunk)],
            };
            if old_start != usize::MAX {
                found.add(Stretch { old: old_start, new: *start, len: chunk.entries.len() });
                continue;
            }
            for (entry, new) in chunk.entries.iter().zip(*start..) {
                match indices.get(&address(entry)) {
                    Some(&old) => found.add(Stretch { old, new, len: 1 }),
                    None => found.open.push(new + entry.size),
                }
            }
        }
        found.stretches
    }
}

fn address<T>(shared: &Arc<T>) -> u64 {
    Arc::as_ptr(shared).addr() as u64
}

#[derive(Default)]
struct Found {
    stretches: Vec<Stretch>,
    /// Where the items end that aren't shared. No stretch goes across such a place.
    open: Vec<usize>,
}

impl Found {
    fn add(&mut self, Stretch { mut old, mut new, mut len }: Stretch) {
        while len > 0 {
            let mut parted = false;
            while self.open.pop_if(|end| *end <= new).is_some() {
                parted = true;
            }
            let taken = self.open.last().map_or(len, |end| len.min(end - new));
            match self.stretches.last_mut() {
                Some(last)
                    if !parted && (last.old + last.len, last.new + last.len) == (old, new) =>
                {
                    last.len += taken
                }
                _ => self.stretches.push(Stretch { old, new, len: taken }),
            }
            (old, new, len) = (old + taken, new + taken, len - taken);
        }
    }
}

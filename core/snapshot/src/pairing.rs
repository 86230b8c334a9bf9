//! Which node of an old snapshot is which of a new one.
//!
//! Identity decides where there is any. What is left is paired by content among siblings, so that
//! a page which rebuilds equal content shows no change.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use super::Node;

/// One snapshot's nodes with their shape worked out. The page itself has the index `nodes.len()`.
///
/// A large page's nodes don't fit in a processor's cache, so each is read once, and the rest of the
/// work is on these small rows.
pub(super) struct Side<'a> {
    pub nodes: Vec<&'a Node>,
    /// What tells an element from every other, where that is known.
    pub keys: Vec<Option<u64>>,
    /// Each node's line in the snapshot, and then the count of lines. A side may leave lines out.
    pub numbers: Vec<usize>,
    /// For a node with a moved sibling, how many siblings are left out before the next one.
    pub left_out: Vec<usize>,
    pub parents: Vec<usize>,
    /// Every node, grouped by parent, and where each parent's group starts.
    by_parent: Vec<usize>,
    starts: Vec<usize>,
    /// A hash of each node's line, its ref included.
    pub lines: Vec<u64>,
    /// A hash of all that each subtree reads as.
    contents: Vec<u64>,
    /// The first name in each subtree, which tells one row from another.
    pub leads: Vec<&'a str>,
}

impl<'a> Side<'a> {
    /// Takes each node with what tells its element from every other, where that is known.
    pub fn new(keyed: impl Iterator<Item = (&'a Node, Option<u64>)>) -> Self {
        let (nodes, keys): (Vec<_>, _) = keyed.unzip();
        let page = nodes.len();
        let (mut parents, mut leads) = (Vec::with_capacity(page), Vec::with_capacity(page));
        let (mut lines, mut contents) = (Vec::with_capacity(page), Vec::with_capacity(page));
        let mut open: Vec<(usize, u32)> = Vec::new();
        for (index, &node) in nodes.iter().enumerate() {
            if index % STRIDE == 0 {
                preload(nodes[index..].iter().copied());
            }
            while open.last().is_some_and(|(_, depth)| *depth >= node.depth) {
                open.pop();
            }
            parents.push(open.last().map_or(page, |(outer, _)| *outer));
            open.push((index, node.depth));
            let content = hash(node.content());
            lines.push(hash((content, &node.r#ref)));
            contents.push(content);
            leads.push(node.name.as_str());
        }
        let mut starts = vec![0; page + 2];
        parents.iter().for_each(|&parent| starts[parent] += 1);
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        let mut by_parent = vec![0; page];
        for (index, &parent) in parents.iter().enumerate().rev() {
            starts[parent] -= 1;
            by_parent[starts[parent]] = index;
        }
        // Whether a lead is a checkbox's name. The one that selects a row reads alike in every row.
        let mut ticks: Vec<_> = nodes.iter().map(|node| node.role == "checkbox").collect();
        for index in (0..page).rev() {
            for &child in &by_parent[starts[index]..starts[index + 1]] {
                contents[index] = hash((contents[index], contents[child]));
                let yields = ticks[index] && nodes[index].role == "row" && !leads[child].is_empty();
                if leads[index].is_empty() || yields {
                    (leads[index], ticks[index]) = (leads[child], ticks[child]);
                }
            }
        }
        let (numbers, left_out) = ((0..=page).collect(), vec![0; page]);
        Self { nodes, keys, numbers, left_out, parents, by_parent, starts, lines, contents, leads }
    }

    /// A moved node's place among its siblings, counted from 1, and how many those are.
    pub fn place_of(&self, at: usize) -> (usize, usize) {
        let siblings = self.children(self.parents[at]);
        let place = siblings.partition_point(|&sibling| sibling < at) + 1 + self.left_out[at];
        (place, siblings.len() + siblings.last().map_or(0, |&last| self.left_out[last]))
    }

    pub fn children(&self, parent: usize) -> &[usize] {
        &self.by_parent[self.starts[parent]..self.starts[parent + 1]]
    }
}

/// How many nodes to [`preload`] at a time.
const STRIDE: usize = 64;

/// Asks for the nodes' strings together. On a large page they are scattered beyond the processor's
/// cache, and work that met them one by one would wait for each.
fn preload<'a>(nodes: impl Iterator<Item = &'a Node>) {
    let first = |text: &str| text.bytes().next().unwrap_or(0);
    let bytes = nodes
        .take(STRIDE)
        .map(|node| first(&node.role) ^ first(&node.name) ^ node.r#ref.as_deref().map_or(0, first));
    std::hint::black_box(bytes.fold(0, u8::wrapping_add));
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub(super) struct Pairing {
    pub old_of: Vec<Option<usize>>,
    pub new_of: Vec<Option<usize>>,
    /// For each new node, whether it has the same parent and is in order with its siblings.
    pub in_place: Vec<bool>,
}

/// A way to tell that two siblings are the same node.
struct Likeness {
    /// `None` keeps a node out of this round.
    key: fn(&Side, usize) -> Option<u64>,
    /// Whether they must lie between the same two nodes that stayed in place.
    same_gap: bool,
    /// Whether neither may have a twin.
    unique: bool,
}

/// From the surest to the least sure.
const ROUNDS: [Likeness; 4] = [
    Likeness { key: |side, at| Some(side.contents[at]), same_gap: false, unique: true },
    Likeness { key: |side, at| Some(side.contents[at]), same_gap: true, unique: false },
    Likeness {
        key: |side, at| Some(hash((&side.nodes[at].role, &side.nodes[at].hint, side.leads[at]))),
        same_gap: true,
        unique: false,
    },
    // A control or a row with other words is another one; text and plain boxes just read anew.
    Likeness {
        key: |side, at| {
            let node = side.nodes[at];
            let row = matches!(node.role.as_str(), "row" | "listitem" | "article");
            (node.r#ref.is_none() && !row).then(|| hash(&node.role))
        },
        same_gap: true,
        unique: true,
    },
];

impl Pairing {
    pub fn new(old: &Side, new: &Side) -> Self {
        let (old_page, new_page) = (old.nodes.len(), new.nodes.len());
        let mut pairing = Self {
            old_of: vec![None; new_page + 1],
            new_of: vec![None; old_page + 1],
            in_place: vec![false; new_page],
        };
        pairing.pair(old_page, new_page);
        let mut by_key: HashMap<_, _> =
            (0..old_page).filter_map(|at| Some((old.keys[at]?, at))).collect();
        for at in 0..new_page {
            if let Some(was) = new.keys[at].and_then(|key| by_key.remove(&key)) {
                pairing.pair(was, at);
            }
        }
        for parent in [new_page].into_iter().chain(0..new_page) {
            if let Some(was) = pairing.old_of[parent].filter(|_| !new.children(parent).is_empty()) {
                pairing.pair_children(old, was, new, parent);
            }
        }
        pairing
    }

    fn pair(&mut self, old: usize, new: usize) {
        (self.old_of[new], self.new_of[old]) = (Some(old), Some(new));
    }

    fn pair_children(&mut self, old: &Side, old_parent: usize, new: &Side, new_parent: usize) {
        let (olds, news) = (old.children(old_parent), new.children(new_parent));
        self.find_in_place(old, old_parent, news);
        for round in &ROUNDS {
            if news.iter().all(|&at| self.old_of[at].is_some())
                || olds.iter().all(|&at| self.new_of[at].is_some())
            {
                return;
            }
            let old_stays = |at: usize| {
                self.new_of[at]
                    .is_some_and(|now| new.parents[now] == new_parent && self.in_place[now])
            };
            let before = round.candidates(old, olds, &self.new_of, old_stays);
            let after = round.candidates(new, news, &self.old_of, |at| self.in_place[at]);
            let mut rest = &before[..];
            for nows in after.chunk_by(|a, b| a.0 == b.0) {
                rest = &rest[rest.iter().take_while(|was| was.0 < nows[0].0).count()..];
                let twins = rest.iter().take_while(|was| was.0 == nows[0].0).count();
                if !round.unique || (twins, nows.len()) == (1, 1) {
                    rest[..twins].iter().zip(nows).for_each(|(was, now)| self.pair(was.1, now.1));
                }
            }
            self.find_in_place(old, old_parent, news);
        }
    }

    /// Marks the longest run of `news` that kept both its parent and its order.
    fn find_in_place(&mut self, old: &Side, old_parent: usize, news: &[usize]) {
        // Each entry is a node, where it was, and the entry before it in the best run that it ends.
        let mut entries: Vec<(usize, usize, Option<usize>)> = Vec::new();
        let mut ends: Vec<usize> = Vec::new();
        for &now in news {
            self.in_place[now] = false;
            let Some(was) = self.old_of[now].filter(|&was| old.parents[was] == old_parent) else {
                continue;
            };
            let length = ends.partition_point(|&end| entries[end].1 < was);
            entries.push((now, was, length.checked_sub(1).map(|shorter| ends[shorter])));
            match ends.get_mut(length) {
                Some(end) => *end = entries.len() - 1,
                None => ends.push(entries.len() - 1),
            }
        }
        for entry in std::iter::successors(ends.last().copied(), |&entry| entries[entry].2) {
            self.in_place[entries[entry].0] = true;
        }
    }
}

impl Likeness {
    /// The siblings that have no partner yet, each after its gap and key, and sorted by those.
    fn candidates(
        &self,
        side: &Side,
        siblings: &[usize],
        partners: &[Option<usize>],
        stays: impl Fn(usize) -> bool,
    ) -> Vec<((usize, u64), usize)> {
        let mut found = Vec::new();
        let mut gap = 0;
        for &at in siblings {
            gap += usize::from(self.same_gap && stays(at));
            if let Some(key) = partners[at].is_none().then(|| (self.key)(side, at)).flatten() {
                found.push(((gap, key), at));
            }
        }
        found.sort();
        found
    }
}

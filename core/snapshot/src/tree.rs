//! The page as a tree of roles and names.
//!
//! A tree never changes. The next one shares with it the entries of every subtree that stayed as
//! it was, so that building and comparing trees costs about what differs between them.

mod chunks;
mod listing;
mod shared;

use std::{
    ops::{Deref, Range},
    sync::{Arc, OnceLock},
};

use self::chunks::Chunks;
pub(crate) use self::{chunks::TreeWriter, shared::Stretch};
use super::{Node, dom::Handle, role::GENERIC};

/// The roles of what may shut off the rest of the page while it is open.
const COVERS: [&str; 4] = ["dialog", "alertdialog", "menu", "listbox"];

/// What an item is, wherever it stands. Two trees that share an entry share all that is under it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entry {
    /// What a snapshot shows of it. The path is left empty: few are ever asked for.
    pub node: Node,
    /// Its element or, for a run of text, the nearest element around the run.
    pub handle: Handle,
    /// Whether it is all of that element, so that the element's identity is its own.
    pub whole: bool,
    /// How often that element has been reused for another record, each time as a new thing.
    pub reuses: u32,
    pub tag: String,
    /// A `div` that only groups its children: a directory in paths, but no line in a snapshot.
    pub silent: bool,
    /// How many items it and its descendants are.
    pub size: usize,
}

impl Entry {
    /// The word that it goes by in a path.
    pub(crate) fn kind(&self) -> &str {
        if self.node.role == GENERIC { "div" } else { &self.node.role }
    }

    fn may_cover(&self) -> bool {
        COVERS.contains(&self.node.role.as_str())
    }
}

/// An entry, and where it stands in one tree.
#[derive(Debug, Clone)]
pub struct Item {
    entry: Arc<Entry>,
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
    /// Its place among the siblings that share its path segment, and how many those are.
    pub rank: (usize, usize),
}

impl Deref for Item {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        &self.entry
    }
}

/// Every item, in document order, as a slice that is made when first used. Making it costs the
/// whole page, so what runs for each action uses the methods of [`Tree`] that don't need it.
#[derive(Debug, Default)]
pub struct Items {
    chunks: Chunks,
    listed: OnceLock<Vec<Item>>,
}

impl Deref for Items {
    type Target = [Item];

    fn deref(&self) -> &[Item] {
        self.listed.get_or_init(|| listing::of(self.chunks.entries(0..self.chunks.len)))
    }
}

#[derive(Debug, Default)]
pub struct Tree {
    pub items: Items,
}

impl Tree {
    fn chunks(&self) -> &Chunks {
        &self.items.chunks
    }

    pub fn entry(&self, index: usize) -> &Entry {
        self.chunks().get(index)
    }

    pub fn entries(&self, indices: Range<usize>) -> impl Iterator<Item = &Entry> {
        self.chunks().entries(indices).map(|entry| &**entry)
    }

    /// The children of an item, or of the page.
    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> + '_ {
        let span = self.descendants(parent);
        let within = move |index: usize| span.contains(&index).then_some(index);
        let first = within(parent.map_or(0, |parent| parent + 1));
        std::iter::successors(first, move |&index| within(index + self.entry(index).size))
    }

    pub(crate) fn children_of_kind(&self, parent: Option<usize>, kind: &str) -> Vec<usize> {
        self.chunks().tops_of_kind(self.descendants(parent), kind)
    }

    /// The indices of all that is under an item, or on the page.
    pub fn descendants(&self, parent: Option<usize>) -> Range<usize> {
        parent.map_or(0..self.chunks().len, |at| at + 1..at + self.entry(at).size)
    }

    /// An item's ancestors, nearest first.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let parent = |index: &usize| match self.items.listed.get() {
            Some(items) => items[*index].parent,
            None => self.chunks().parent(*index),
        };
        std::iter::successors(parent(&index), parent)
    }

    /// The item that stands for an element.
    pub fn find(&self, handle: Handle) -> Option<usize> {
        self.find_from(0, handle)
    }

    /// As [`find`](Self::find), but quicker if the item is at `near` or soon after it.
    pub(crate) fn find_from(&self, near: usize, handle: Handle) -> Option<usize> {
        self.chunks().find(near, handle)
    }

    /// What a snapshot shows of an element, if it has an item.
    pub fn node_of(&self, handle: Handle) -> Option<&Node> {
        self.find(handle).map(|index| &self.entry(index).node)
    }

    /// The dialogs, menus and list boxes, any of which may shut off the rest of the page.
    pub fn covers(&self) -> impl Iterator<Item = &Entry> {
        self.chunks().covers()
    }

    /// How many lines of a full snapshot come before the item.
    pub fn lines_before(&self, index: usize) -> usize {
        self.chunks().lines_before(index)
    }

    /// The item on a line of a full snapshot, counted from 0.
    pub fn item_on(&self, line: usize) -> Option<usize> {
        self.chunks().item_on(line)
    }

    /// Whether fewer than half of the items of `before` have an element that this tree shows.
    pub fn lacks_most_of(&self, before: &Self) -> bool {
        let [own, all] = [self, before].map(|tree| tree.descendants(None));
        let shared: usize = self.shared_with(before).iter().map(|stretch| stretch.len).sum();
        2 * shared < all.len() && {
            let shown: fnv::FnvHashSet<_> = self.entries(own).map(|it| it.handle).collect();
            2 * before.entries(all.clone()).filter(|it| shown.contains(&it.handle)).count()
                < all.len()
        }
    }
}

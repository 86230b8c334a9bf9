//! The page as a tree of roles and names.

use super::{Node, dom::Handle};

/// One node of the tree.
#[derive(Debug, Clone, Default)]
pub struct Item {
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
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
    /// Its place among the siblings that share its path segment, and how many those are.
    pub rank: (usize, usize),
}

/// Every item, in document order.
#[derive(Debug, Default)]
pub struct Tree {
    pub items: Vec<Item>,
}

impl Tree {
    /// The children of an item, or of the page.
    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> + '_ {
        let span = self.descendants(parent);
        let within = move |index: usize| span.contains(&index).then_some(index);
        let first = within(parent.map_or(0, |parent| parent + 1));
        std::iter::successors(first, move |&index| within(self.items[index].end))
    }

    /// The indices of all that is under an item, or on the page.
    pub fn descendants(&self, parent: Option<usize>) -> std::ops::Range<usize> {
        parent.map_or(0..self.items.len(), |parent| parent + 1..self.items[parent].end)
    }

    /// An item's ancestors, nearest first.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(self.items[index].parent, |&index| self.items[index].parent)
    }

    /// The item that stands for an element.
    pub fn find(&self, handle: Handle) -> Option<usize> {
        self.items.iter().position(|item| item.whole && item.handle == handle)
    }

    /// The indices of the items that are lines of a full snapshot.
    pub fn lines(&self) -> Vec<usize> {
        (0..self.items.len()).filter(|&index| !self.items[index].silent).collect()
    }
}

//! Which element is in which. Whatever the other side sends, each element ends up in one parent
//! and not inside itself, so that every walk ends.

use super::{ById, Content, Document, El, Element, Ids, Replaced, changes::equal_ends};

impl Document {
    pub(crate) fn parent_of(&self, id: u32) -> Option<u32> {
        self.parents.get(&id).copied().filter(|parent| *parent != id)
    }

    /// The element and those around it in this document, nearest first.
    pub fn ancestry(&self, element: u32) -> impl Iterator<Item = El<'_>> {
        std::iter::successors(self.get(element), |inner| self.get(self.parent_of(inner.id)?))
    }

    /// Updates the parents from the `replaced` elements alone, and gives the elements that have a
    /// new one. Gives `None` unless the result is one tree, and [`untangle`](Self::untangle) must
    /// then follow.
    pub(super) fn relink(&mut self, replaced: &Replaced) -> Option<Vec<u32>> {
        if self.is_tangled || !self.elements.contains_key(&self.root) {
            return None;
        }
        let (mut released, mut taken) = (ById::default(), Vec::new());
        for (&id, old) in replaced {
            let (old, new) = (old.as_deref(), self.elements.get(&id).map(|new| &**new));
            let ends = old.zip(new).map(|(old, new)| equal_ends(old, new)).unwrap_or_default();
            released.extend(children_between(old, ends).map(|child| (child, id)));
            taken.extend(children_between(new, ends).map(|child| (child, id)));
        }
        released.keys().for_each(|child| _ = self.parents.remove(child));
        let mut placed = Vec::new();
        for (child, parent) in taken {
            if !place(&mut self.parents, child, parent) || !self.elements.contains_key(&child) {
                return None;
            }
            placed.extend((released.get(&child) != Some(&parent)).then_some(child));
        }
        let agrees = |id: &u32| self.elements.contains_key(id) == self.parents.contains_key(id);
        let is_tree =
            released.keys().chain(replaced.keys()).all(agrees) && self.reach_root(&placed);
        is_tree.then_some(placed)
    }

    /// Whether the way up from each of the elements ends at the root.
    fn reach_root(&self, ids: &[u32]) -> bool {
        let mut reaching = Ids::from_iter([self.root]);
        ids.iter().all(|&id| {
            let mut way = vec![id];
            while let Some(&top) = way.last().filter(|top| !reaching.contains(top)) {
                // A way that is longer than the document goes round in a circle.
                match self.parent_of(top).filter(|_| way.len() <= self.elements.len()) {
                    Some(parent) => way.push(parent),
                    None => return false,
                }
            }
            reaching.extend(way);
            true
        })
    }

    /// Finds every parent anew, and takes out of an element's content what has another parent.
    /// Gives the elements in document order, which is the quickest to read them in.
    pub(super) fn untangle(&mut self) -> Vec<u32> {
        let (mut placed, mut in_order) = (ById::default(), Vec::with_capacity(self.elements.len()));
        placed.reserve(self.elements.len());
        self.is_tangled = false;
        let mut starts: Vec<_> = self.elements.keys().copied().chain([self.root]).collect();
        while let Some(start) = starts.pop().filter(|_| placed.len() < self.elements.len()) {
            self.is_tangled |= start != self.root;
            let mut open = Vec::from_iter(place(&mut placed, start, start).then_some(start));
            while let Some(id) = open.pop() {
                let Some(element) = self.elements.get_mut(&id) else {
                    placed.remove(&id);
                    self.is_tangled = true;
                    continue;
                };
                in_order.push(id);
                let first_child = open.len();
                element.content.retain(|content| match *content {
                    Content::Element(child) => {
                        place(&mut placed, child, id).then(|| open.push(child)).is_some()
                    }
                    Content::Text(_) => true,
                });
                open[first_child..].reverse();
            }
        }
        self.parents = placed;
        in_order
    }
}

/// The children that are in neither the first `head` nor the last `tail` parts of the content.
fn children_between(
    element: Option<&Element>,
    (head, tail): (usize, usize),
) -> impl Iterator<Item = u32> {
    let content = element.map_or(&[][..], |it| &it.content[head..it.content.len() - tail]);
    content.iter().filter_map(Content::element)
}

/// Gives an element its parent unless it has one, and says whether it did.
fn place(parents: &mut ById<u32>, element: u32, parent: u32) -> bool {
    let count = parents.len();
    parents.entry(element).or_insert(parent);
    parents.len() > count
}

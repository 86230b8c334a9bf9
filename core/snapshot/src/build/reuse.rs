//! Taking an element's items from the last tree, in place of building them again.
//!
//! That is right for an element that no change has touched, that takes the same from those around
//! it as it did, and that opens a draft, so that its text doesn't run on into its neighbours'.

use std::ops::Range;

use fnv::FnvHashMap;

use super::{Builder, Draft, touched::Touched};
use crate::{
    Node, Tree,
    dom::{Change, El, Handle},
    pairing::hash,
    role,
    walk::Walk,
};

/// The items that an element last gave, and in which [`Builder::context`].
#[derive(Debug, Clone, Copy)]
pub(super) struct Output {
    context: u64,
    /// The element of the first of them, by which they are found.
    first: Handle,
    size: usize,
}

/// A touched element has none.
pub(super) type Outputs = FnvHashMap<Handle, Output>;

/// What the last build left for this one.
pub(super) struct Past<'a> {
    pub tree: &'a Tree,
    pub outputs: &'a mut Outputs,
    pub touched: &'a Touched,
    /// The index after the items that were last taken, where the next most likely are.
    pub next: usize,
}

impl Past<'_> {
    fn items_of(&self, handle: Handle, context: u64) -> Option<Range<usize>> {
        let output = self.outputs.get(&handle).filter(|it| it.context == context)?;
        let start = self.tree.find_from(self.next, output.first)?;
        Some(start..start + output.size)
    }

    /// The furthest sibling after the one at `index` in `parent` up to which nothing has changed:
    /// its own index, and where its items end.
    fn last_unchanged(&self, parent: El, index: usize, context: u64) -> Option<(usize, usize)> {
        let content = &parent.facts().content;
        let limit = match parent.document.changes.elements.get(&parent.id) {
            None => content.len(),
            Some(&Change::Content { head, .. }) if index < head => head,
            Some(&Change::Content { tail, .. }) if index + tail >= content.len() => content.len(),
            Some(_) => return None,
        };
        let touched = self.touched.get(&parent.handle()).map_or(&[][..], Vec::as_slice);
        let is_untouched = |id: u32| touched.binary_search(&id).is_err();
        let later = content[index + 1..limit].iter();
        let count = later.take_while(|part| part.element().is_none_or(is_untouched)).count();
        (index + 1..=index + count).rev().find_map(|at| {
            let sibling = Handle { element: content[at].element()?, ..parent.handle() };
            Some((at, self.items_of(sibling, context)?.end))
        })
    }
}

impl<'a> Builder<'a> {
    /// A hash of all that the next element takes from those around it, unless it must be built.
    fn context(&mut self) -> Option<u64> {
        let level = self.levels.last_mut()?;
        if level.scope.always_built || level.scope.in_wrapper {
            return None;
        }
        // Text between elements belongs to the open draft, and is left out if it repeats its name.
        let open = |Draft { element, role, node, .. }: &Draft| {
            let name = role::is_widget(role).then(|| hash(&node.name));
            (element.handle(), element.document.reuses(element.id), name)
        };
        let all = || hash((level.scope, &level.said, self.open.last().map(open)));
        level.context = level.context.or_else(|| Some(all()));
        level.context
    }

    /// Takes the items of the element that `walk` has just entered, and of the unchanged siblings
    /// after it, and has the walk pass over them. Says whether it could.
    pub(super) fn reuse(&mut self, element: El<'a>, walk: &mut Walk<'a>) -> bool {
        if !self.past.outputs.contains_key(&element.handle()) {
            return false;
        }
        let found = self.context().and_then(|context| {
            let own = self.past.items_of(element.handle(), context)?;
            let place = walk.place();
            let last = place.and_then(|(parent, at)| self.past.last_unchanged(parent, at, context));
            Some((own.start..last.map_or(own.end, |(_, end)| end), last))
        });
        // A parent may take a lone item in as its name, so that one must be a real draft.
        let Some((items, last)) = found.filter(|(items, _)| items.len() > 1) else {
            self.past.outputs.remove(&element.handle());
            return false;
        };
        walk.prune();
        if let Some((index, _)) = last {
            walk.skip_through(index);
        }
        self.flush();
        self.past.next = items.end;
        // A parent asks whether it has one child or several.
        let second = items.start + self.past.tree.entry(items.start).size;
        for shared in [items.start..second, second..items.end] {
            if !shared.is_empty() {
                let blank = Draft::part_of(element, "", Node::default());
                self.adopt(Draft { size: shared.len(), shared, ..blank });
            }
        }
        true
    }

    /// Notes the output of an element that has just been closed, after `earlier` siblings.
    pub(super) fn remember(&mut self, element: El, earlier: usize) {
        let Some(context) = self.context() else { return };
        let own = &self.open.last().map_or(&self.loose, |parent| &parent.children)[earlier..];
        let first = own.first().map(|&first| &self.drafts[first]).and_then(|first| {
            match first.shared.is_empty() {
                true => first.whole.then(|| first.element.handle()),
                false => Some(self.past.tree.entry(first.shared.start).handle),
            }
        });
        if let Some(first) = first {
            let output = Output { context, first, size: self.size_of(own) };
            self.past.outputs.insert(element.handle(), output);
        }
    }

    /// Whether the draft stands for items of the last tree of which one has a ref.
    pub(super) fn shares_ref(&self, draft: &Draft) -> bool {
        self.past.tree.entries(draft.shared.clone()).any(|entry| entry.node.r#ref.is_some())
    }
}

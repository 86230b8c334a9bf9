//! The tree of a page, kept from one read to the next.

use std::sync::Arc;

use super::{
    layout,
    reuse::{Outputs, Past},
    touched::{self, Touched},
};
use crate::{Tree, dom::Documents};

/// A tree, with what it takes to make the next one at the cost of what has changed. It takes the
/// documents' notes of their changes, so only one may follow them.
#[derive(Debug, Default)]
pub struct KeptTree {
    tree: Arc<Tree>,
    outputs: Outputs,
    /// The numbers of the documents that there were.
    documents: Vec<u32>,
}

impl KeptTree {
    /// The tree that [`Tree::build`] would give.
    pub fn update(
        &mut self,
        documents: &mut Documents,
        main: u32,
        next_ref: &dyn Fn() -> u32,
    ) -> Arc<Tree> {
        let mut gone = std::mem::replace(&mut self.documents, documents.keys().copied().collect());
        gone.retain(|number| !documents.contains_key(number));
        if !gone.is_empty() || documents.values().any(|it| it.changes.everything) {
            let goes_on = |number| documents.get(&number).is_some_and(|it| !it.changes.everything);
            self.outputs.retain(|handle, _| goes_on(handle.document));
        }
        let touched = touched::by_changes(documents, &gone);
        touched.keys().for_each(|handle| _ = self.outputs.remove(handle));
        let past =
            Past { tree: &self.tree, outputs: &mut self.outputs, touched: &touched, next: 0 };
        let items = super::items(documents, main, past);
        self.tree = Arc::new(layout::tree(items, &self.tree, documents, next_ref));
        documents.values_mut().for_each(|document| document.changes = Default::default());
        self.tree.clone()
    }
}

impl Tree {
    /// The tree of the document `main` and its frames. New refs are taken from `next_ref`.
    pub fn build(documents: &mut Documents, main: u32, next_ref: &dyn Fn() -> u32) -> Self {
        let (tree, touched) = (&Self::default(), &Touched::default());
        let past = Past { tree, outputs: &mut Outputs::default(), touched, next: 0 };
        layout::tree(super::items(documents, main, past), tree, documents, next_ref)
    }
}

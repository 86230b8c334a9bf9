//! What one change to a long list costs the kept tree: taking the update in, making the next tree,
//! and comparing that with the last.

use std::{cell::Cell, sync::Arc};

use serde_json::{Value, json};
use tabhand_snapshot::{
    Comparison, DIFF_BUDGET, KeptTree, Tree,
    dom::{Document, Documents, Update},
};

use crate::list;

pub struct KeptList {
    documents: Documents,
    kept: KeptTree,
    seen: Arc<Tree>,
    last_ref: Cell<u32>,
    rows: usize,
    edits: usize,
}

impl KeptList {
    pub fn new(rows: usize) -> Self {
        let mut list = Self {
            documents: Documents::from_iter([(1, Document::new(1))]),
            kept: KeptTree::default(),
            seen: Arc::default(),
            last_ref: Cell::new(1),
            rows,
            edits: 0,
        };
        list.read(list::facts(rows, false));
        list
    }

    /// Rewords one row, another each time, and gives the lines of the diff.
    pub fn edit(&mut self) -> Vec<String> {
        self.edits += 1;
        let text = list::text(self.edits * 37 % self.rows, &format!("order {}", self.edits));
        let before = self.read(json!([text]));
        Comparison::of_trees(&before, &self.seen).render(DIFF_BUDGET, |_| false).lines
    }

    /// Gives the tree from before the read.
    fn read(&mut self, elements: Value) -> Arc<Tree> {
        let update = json!({
            "pass": 1, "whole": false, "root": 1, "removed": [], "behind": [], "suspects": 0,
            "title": "", "elements": elements,
        });
        let update: Update = serde_json::from_value(update).unwrap();
        self.documents.get_mut(&1).unwrap().apply(update);
        let next_ref = || self.last_ref.replace(self.last_ref.get() + 1);
        std::mem::replace(&mut self.seen, self.kept.update(&mut self.documents, 1, &next_ref))
    }
}

//! Which lines of the tree a caller asks for.

use tabhand_base::pattern::Pattern;

use super::{Item, Tree, line};

/// Which lines a snapshot shows.
#[derive(Default)]
pub struct Query {
    /// Only these items.
    pub only: Option<Vec<usize>>,
    /// The tree to show in place of the page's. Its nodes have their paths.
    pub subject: Option<Tree>,
    pub interactive: bool,
    pub filter: Option<Pattern>,
    pub max_depth: Option<u32>,
    pub offset: Option<usize>,
    /// Whether to leave the nodes out.
    pub text_only: bool,
    /// The arguments that ask for the same lines again, each after a space.
    pub arguments: String,
}

impl Query {
    /// Whether the item is of a kind that is asked for.
    pub(super) fn takes(&self, item: &Item) -> bool {
        !item.silent && (!self.interactive || item.node.r#ref.is_some())
    }
}

/// For each item, whether it is in the part that is asked for and leads to a match of the filter.
pub(super) fn wanted(tree: &Tree, query: &Query) -> Vec<bool> {
    let mut wanted = vec![query.only.is_none(); tree.items.len()];
    query.only.iter().flatten().for_each(|&index| wanted[index] = true);
    let Some(filter) = &query.filter else { return wanted };
    let mut leads_to_match = vec![false; wanted.len()];
    for (index, item) in tree.items.iter().enumerate().rev() {
        let node = &item.node;
        let matches = || {
            let parts = [Some(&node.name), node.value.as_ref()];
            parts.into_iter().flatten().any(|part| filter.matches(part))
                || filter.matches(&line::of(node))
        };
        leads_to_match[index] |= wanted[index] && query.takes(item) && matches();
        wanted[index] &= leads_to_match[index];
        if let Some(parent) = item.parent {
            leads_to_match[parent] |= leads_to_match[index];
        }
    }
    wanted
}

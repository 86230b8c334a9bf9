//! Snapshots and diffs: what a caller reads of a page.
//!
//! Raw facts (`dom`) become a `tree` of roles and names. A `view` of the tree is folded to a budget
//! and printed; two trees give a `diff`. Nothing here talks to a browser.

mod build;
mod diff;
mod diff_text;
pub(crate) mod dom;
mod fold;
pub(crate) mod grid;
mod hint;
pub(crate) mod line;
pub(crate) mod markdown;
mod name;
mod node;
mod pairing;
pub(crate) mod path;
pub(crate) mod plain;
mod role;
mod states;
mod tree;
mod view;
mod walk;

#[cfg(test)]
mod properties;

pub(crate) use self::{
    diff::Comparison,
    tree::{Item, Tree},
    view::{Query, View},
    walk::squeezed,
};
pub use diff::diff_snapshots;
pub use node::{Change, Diff, Node, Op, Snapshot};

/// The default budgets, in characters.
pub(crate) const SNAPSHOT_BUDGET: usize = 12_000;
pub(crate) const DIFF_BUDGET: usize = 4_000;

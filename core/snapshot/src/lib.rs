//! Snapshots and diffs: what a caller reads of a page.
//!
//! Raw facts (`dom`) become a `tree` of roles and names. A `view` of the tree is folded to a budget
//! and printed; two trees give a `diff`. Nothing here talks to a browser.

#![forbid(unsafe_code)]

mod abridged;
mod build;
mod diff;
mod diff_text;
pub mod dom;
mod fold;
pub mod grid;
pub mod line;
pub mod markdown;
mod name;
mod node;
mod pairing;
pub mod path;
pub mod plain;
mod query;
mod renewed;
pub mod restless;
pub mod role;
mod row_line;
mod states;
mod subject;
mod tree;
mod view;
mod walk;

#[cfg(test)]
mod kept_properties;
#[cfg(test)]
mod properties;
#[cfg(test)]
mod random_page;

pub use self::{
    build::KeptTree,
    diff::Comparison,
    query::Query,
    tree::{Entry, Item, Tree},
    view::View,
    walk::squeezed,
};
pub use diff::diff_snapshots;
pub use node::{Change, Diff, Node, Op, Snapshot};

/// The default budgets, in characters.
pub const SNAPSHOT_BUDGET: usize = 12_000;
pub const DIFF_BUDGET: usize = 4_000;

//! Snapshots and diffs: what a caller reads of a page.

mod node;

pub use node::{Change, Node, Op, Snapshot};

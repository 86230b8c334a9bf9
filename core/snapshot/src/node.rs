//! The data of a snapshot and of a diff.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The version of the snapshot format.
pub const VERSION: u32 = 1;

/// A page, or part of one, as a tree.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Snapshot {
    /// The format's version.
    pub version: u32,
    /// The page's address.
    pub url: String,
    /// The page's title.
    pub title: String,
    /// What plain output prints.
    pub text: String,
    /// Whether the budget left something out.
    pub truncated: bool,
    /// The nodes that `text` shows, in document order.
    pub nodes: Vec<Node>,
}

/// One line of a snapshot.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SnapshotNode")]
#[non_exhaustive]
pub struct Node {
    /// Its ARIA role, or `text` for a run of text.
    pub role: String,
    /// Its accessible name. For text, and for a box that holds only text, the text.
    pub name: String,
    /// Its path, which any command takes as a target.
    pub path: String,
    /// How many levels it is indented.
    #[serde(default)]
    pub depth: u32,
    /// Its ref, such as `@e2`, if it can be acted on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub r#ref: Option<String>,
    /// A field's value. A password's is masked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// For a control with no name, the best clue to what it is: a file name, a class, an id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// A heading's level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// Words such as `checked`, `disabled` and `invalid`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<String>,
}

impl Node {
    /// What it reads as, wherever it stands and whatever its ref.
    pub(super) fn content(&self) -> impl std::hash::Hash + PartialEq + '_ {
        let Self { role, name, value, hint, level, states, .. } = self;
        (role, name, value, hint, level, states, self.r#ref.is_some())
    }
}

/// What differs between two snapshots.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Diff {
    /// The changes as plain output prints them, or `no change`.
    pub text: String,
    /// The changes, in the new snapshot's order.
    pub changes: Vec<Change>,
}

/// One difference between two snapshots.
///
/// A node that is removed or moved takes along whatever is under it, except for nodes that have a
/// change of their own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Change {
    /// What happened to the node.
    pub op: Op,
    /// The node as it is now or, if it was removed, as it was.
    pub node: Node,
    /// Its index among the old snapshot's nodes, unless it was added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<usize>,
    /// Its index among the new snapshot's nodes, unless it was removed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<usize>,
    /// The ref that it had, if the page rebuilt it as a new element.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<String>,
}

/// What happened to a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(inline)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Op {
    Add,
    Remove,
    Update,
    Move,
}

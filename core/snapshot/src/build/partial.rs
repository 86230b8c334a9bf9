//! What a snapshot says where the page holds more than it can show.

use std::collections::HashSet;

use super::Placed;
use crate::{
    Node,
    dom::{Documents, El},
};

/// The state of something whose content the browser draws but doesn't expose.
pub(super) const NOT_SHOWN: &str = "content-not-shown";

const SAVING: &str =
    "eval 'Object.assign(document.createElement(`a`),{href:``,download:``}).click()'";

/// The line for a PDF at `address`, but for its role.
pub(super) fn pdf(address: &str, framed: bool) -> Node {
    let first = if framed { "open its address, then " } else { "" };
    Node {
        name: "PDF".to_owned(),
        hint: Some(format!("to get the file: {first}{SAVING}")),
        value: framed.then(|| address.to_owned()),
        states: vec![NOT_SHOWN.to_owned()],
        ..Node::default()
    }
}

/// Adds "18 of 500" to each table or list that declares more rows than it has.
pub(super) fn count_rows(items: &mut [Placed], documents: &Documents) {
    for index in 0..items.len() {
        if let Some(count) = row_count(items, index, documents) {
            items[index].entry.node.states.push(count);
        }
    }
}

/// The role of what a table or a list counts.
fn member_of(role: &str) -> Option<&'static str> {
    match role {
        "table" | "grid" | "treegrid" => Some("row"),
        "list" => Some("listitem"),
        "listbox" => Some("option"),
        "feed" => Some("article"),
        "tree" => Some("treeitem"),
        _ => None,
    }
}

/// Whether the element's rows may have to be counted. `holds_size` says whether something in it
/// has `aria-setsize`.
pub(super) fn may_count(element: El, role: &str, holds_size: impl FnOnce() -> bool) -> bool {
    match member_of(role) {
        Some("row") => element.has("aria-rowcount"),
        Some(_) => holds_size(),
        None => false,
    }
}

fn row_count(items: &[Placed], index: usize, documents: &Documents) -> Option<String> {
    let Placed { entry: owner, end, .. } = Some(&items[index]).filter(|it| it.may_count)?;
    let member = member_of(&owner.node.role)?;
    let number = |element: El, name| element.filled(name)?.parse::<i64>().ok();
    let mut members = Vec::new();
    let mut next = index + 1;
    while let Some(Placed { entry, end, .. }) = items[..*end].get(next) {
        let found = entry.node.role == member;
        members.extend(found.then(|| El::at(documents, entry.handle)).flatten());
        next = if found || entry.node.role == owner.node.role { *end } else { next + 1 };
    }
    let (shown, declared) = if member == "row" {
        let declared = number(El::at(documents, owner.handle)?, "aria-rowcount")?;
        // A row with pinned columns is drawn in several parts.
        let rows = members.iter().map(|row| number(*row, "aria-rowindex").ok_or(row.handle()));
        (rows.collect::<HashSet<_>>().len(), declared)
    } else {
        // A flattened tree declares a size for each branch.
        members.retain(|it| number(*it, "aria-level").is_none_or(|level| level == 1));
        (members.len(), members.iter().find_map(|it| number(*it, "aria-setsize"))?)
    };
    match usize::try_from(declared) {
        Ok(declared) => (shown < declared).then(|| format!("{shown} of {declared}")),
        Err(_) => Some(format!("{shown} of more")),
    }
}

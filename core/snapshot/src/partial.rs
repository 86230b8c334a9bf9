//! What a snapshot says where the page holds more than it can show.

use std::collections::HashSet;

use super::{
    Item, Node,
    dom::{Documents, El},
};

/// The state of something whose content the browser draws but doesn't expose.
pub(super) const NOT_SHOWN: &str = "content-not-shown";

const SAVING: &str =
    "eval 'Object.assign(document.createElement(`a`),{href:``,download:``}).click()'";

/// The line for a PDF at `address`.
pub(super) fn pdf(address: &str, framed: bool) -> Node {
    let first = if framed { "open its address, then " } else { "" };
    Node {
        role: "document".to_owned(),
        name: "PDF".to_owned(),
        hint: Some(format!("to get the file: {first}{SAVING}")),
        value: framed.then(|| address.to_owned()),
        states: vec![NOT_SHOWN.to_owned()],
        ..Node::default()
    }
}

/// Adds "18 of 500" to each table or list that declares more rows than it has.
pub(super) fn count_rows(items: &mut [(Item, bool)], documents: &Documents) {
    for index in 0..items.len() {
        if let Some(count) = row_count(items, index, documents) {
            items[index].0.node.states.push(count);
        }
    }
}

fn row_count(items: &[(Item, bool)], index: usize, documents: &Documents) -> Option<String> {
    let owner = &items[index].0;
    let member = match owner.node.role.as_str() {
        "table" | "grid" | "treegrid" => "row",
        "list" => "listitem",
        "listbox" => "option",
        "feed" => "article",
        "tree" => "treeitem",
        _ => return None,
    };
    let number = |element: El, name| element.filled(name)?.parse::<i64>().ok();
    let mut members = Vec::new();
    let mut next = index + 1;
    while let Some((item, _)) = items[..owner.end].get(next) {
        let found = item.node.role == member;
        members.extend(found.then(|| El::at(documents, item.handle)).flatten());
        next = if found || item.node.role == owner.node.role { item.end } else { next + 1 };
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

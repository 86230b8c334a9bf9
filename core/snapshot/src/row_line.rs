//! A table's row and all that it holds on one line, for a table that is too long for the budget.

use tabhand_base::text::quote;

use super::{Node, Tree, line, role::TEXT};

/// `row @e1 | "Oslo" | link "Edit" @e2, button "Delete" @e3`, and how many lines it stands for.
/// An item that is no row, or that holds another, has no such line.
pub(super) fn of(tree: &Tree, row: usize) -> Option<(String, usize)> {
    let is_row = |index: usize| tree.items[index].node.role == "row";
    if !is_row(row) || tree.descendants(Some(row)).any(is_row) {
        return None;
    }
    let own = &tree.items[row].node;
    let inside = tree.descendants(Some(row)).map(|index| &tree.items[index]);
    let nodes: Vec<_> = inside.filter(|item| !item.silent).map(|item| &item.node).collect();
    let mut text = line::of(own);
    for cell in nodes.chunk_by(|_, next| next.depth > own.depth + 1) {
        let mut parts: Vec<_> = cell.iter().copied().map(part).collect();
        // A cell that only holds other things says nothing itself.
        if parts.len() > 1 && parts[0] == quote("") {
            parts.remove(0);
        }
        text += " | ";
        text += &parts.join(", ");
    }
    Some((text, 1 + nodes.len()))
}

/// Text, and a cell that has only text, need no role.
fn part(node: &Node) -> String {
    let bare = node.r#ref.is_none() && node.value.is_none() && node.states.is_empty();
    match node.role.as_str() {
        TEXT | "cell" | "gridcell" if bare => quote(&node.name),
        _ => line::of(node),
    }
}

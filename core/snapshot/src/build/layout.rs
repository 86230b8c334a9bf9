//! From drafts that hold their children to a tree in document order.

use super::{Draft, Placed};
use crate::{Entry, Node, Tree, dom::Documents, role::GENERIC, tree::TreeWriter};

/// Lays out the page's own children, `tops`, and all under them.
pub(super) fn in_order(mut drafts: Vec<Draft>, tops: &[usize]) -> Vec<Placed> {
    let mut items: Vec<Placed> = Vec::with_capacity(drafts.len());
    let mut stack: Vec<_> = tops.iter().rev().map(|&draft| (draft, None)).collect();
    while let Some((draft, parent)) = stack.pop() {
        let draft = &mut drafts[draft];
        stack.extend(draft.children.iter().rev().map(|&child| (child, Some(items.len()))));
        let entry = Entry {
            silent: draft.role == GENERIC && !draft.wants_ref,
            node: Node { role: draft.role.to_owned(), ..std::mem::take(&mut draft.node) },
            handle: draft.element.handle(),
            whole: draft.whole,
            reuses: draft.element.document.reuses(draft.element.id),
            tag: if draft.whole { draft.element.tag.clone() } else { String::new() },
            size: draft.size,
        };
        let Draft { wants_ref, is_part, may_count, .. } = *draft;
        let (end, shared) = (items.len() + 1, draft.shared.clone());
        items.push(Placed { entry, parent, end, wants_ref, is_part, may_count, shared });
    }
    for index in (0..items.len()).rev() {
        if let Some(parent) = items[index].parent {
            items[parent].end = items[parent].end.max(items[index].end);
        }
    }
    items
}

/// Gives each item its depth and its ref, and puts in what is shared with the `last` tree.
pub(super) fn tree(
    items: Vec<Placed>,
    last: &Tree,
    documents: &mut Documents,
    next_ref: &dyn Fn() -> u32,
) -> Tree {
    let mut writer = TreeWriter::default();
    // The depth of each item's children.
    let mut depths: Vec<u32> = Vec::with_capacity(items.len());
    let mut items = items.into_iter().peekable();
    while let Some(Placed { mut entry, parent, wants_ref, mut shared, .. }) = items.next() {
        let depth = parent.map_or(0, |parent| depths[parent]);
        depths.push(depth + u32::from(!entry.silent));
        if shared.is_empty() {
            entry.node.depth = depth;
            if wants_ref && let Some(document) = documents.get_mut(&entry.handle.document) {
                entry.node.r#ref =
                    Some(format!("@e{}", document.ref_of(entry.handle.element, next_ref)));
            }
            writer.push(entry);
            continue;
        }
        // Chunks are shared only when they are asked for whole.
        let was = last.entry(shared.start).node.depth;
        let goes_on = |next: &Placed, end: usize| {
            next.parent == parent && next.shared.start == end && last.entry(end).node.depth == was
        };
        while let Some(next) = items.next_if(|next| goes_on(next, shared.end)) {
            shared.end = next.shared.end;
            depths.push(depth);
        }
        if was == depth {
            writer.share(last, shared);
            continue;
        }
        for mut entry in last.entries(shared).cloned() {
            entry.node.depth = entry.node.depth - was + depth;
            writer.push(entry);
        }
    }
    writer.finish()
}

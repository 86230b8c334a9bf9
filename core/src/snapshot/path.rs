//! Paths: the tree as a filesystem, such as `/main/form/button[0]`.

use std::collections::HashMap;

use super::{
    Item, Tree, line,
    role::{self, GENERIC},
    walk::squeezed,
};
use crate::{Code, Error, Result, text};

/// How many entries an error lists.
const LISTED: usize = 8;

/// The word that an item goes by in a path.
fn kind(item: &Item) -> &str {
    if item.node.role == GENERIC { "div" } else { &item.node.role }
}

/// Gives every item its place among the siblings of its kind.
pub(super) fn rank(tree: &mut Tree) {
    let mut counts: HashMap<(Option<usize>, &str), usize> = HashMap::new();
    let mut places = Vec::with_capacity(tree.items.len());
    for item in &tree.items {
        let count = counts.entry((item.parent, kind(item))).or_default();
        places.push(*count);
        *count += 1;
    }
    let totals: Vec<_> = tree.items.iter().map(|item| counts[&(item.parent, kind(item))]).collect();
    for (item, rank) in tree.items.iter_mut().zip(places.into_iter().zip(totals)) {
        item.rank = rank;
    }
}

/// An item's last path segment. A landmark with no twin needs no index.
pub(crate) fn segment(item: &Item) -> String {
    match item.rank {
        (_, 1) if role::is_landmark(&item.node.role) => kind(item).to_owned(),
        (place, _) => format!("{}[{place}]", kind(item)),
    }
}

pub(crate) fn of(tree: &Tree, index: usize) -> String {
    let line: Vec<_> = std::iter::once(index).chain(tree.ancestors(index)).collect();
    line.iter().rev().flat_map(|&index| ["/".to_owned(), segment(&tree.items[index])]).collect()
}

/// The item at `path`, or `None` for the page itself. A relative path starts at `base`.
pub(crate) fn resolve(tree: &Tree, base: Option<usize>, path: &str) -> Result<Option<usize>> {
    let mut at = base.filter(|_| !path.starts_with('/'));
    for segment in path.split('/') {
        at = match segment {
            "" | "." => at,
            ".." => at.and_then(|index| tree.items[index].parent),
            segment => Some(child(tree, at, segment)?),
        };
    }
    Ok(at)
}

fn child(tree: &Tree, parent: Option<usize>, segment: &str) -> Result<usize> {
    let indexed = segment.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    let (word, index) = match indexed.map(|(word, index)| (word, index.parse::<usize>())) {
        Some((word, Ok(index))) => (word, Some(index)),
        _ => (segment, None),
    };
    let among = |test: &dyn Fn(&Item) -> bool| {
        let found: Vec<_> =
            tree.children(parent).filter(|&child| test(&tree.items[child])).collect();
        Some(found).filter(|found| !found.is_empty())
    };
    // Kinds come first, so that no label can take a printed path from its element.
    let found = among(&|item| kind(item).eq_ignore_ascii_case(word))
        .or_else(|| among(&|item| item.tag == word || item.node.role == word))
        .or_else(|| among(&|item| squeezed(&item.node.name) == word));
    let place = parent.map_or_else(|| "/".to_owned(), |parent| of(tree, parent));
    let listing = |items: &mut dyn Iterator<Item = usize>| {
        let entry =
            |index| format!("\n  {} {}", of(tree, index), line::brief(&tree.items[index].node));
        items.take(LISTED).map(entry).collect::<String>()
    };
    match (found.as_deref(), index) {
        (Some(&[only]), None) => Ok(only),
        (Some(found), Some(index)) if index < found.len() => Ok(found[index]),
        (Some(found), None) => {
            let listing = listing(&mut found.iter().copied());
            let message = format!(
                "{} matches {} entries of {place}:{listing}",
                text::quote(segment),
                found.len()
            );
            Err(Error::new(Code::Ambiguous, message).with_hint("Add an index, counting from 0."))
        }
        _ => {
            let listing = match &found {
                Some(found) => listing(&mut found.iter().copied()),
                None => listing(&mut tree.children(parent)),
            };
            Err(Error::new(
                Code::NotFound,
                format!("{place} has no {}{listing}", text::quote(segment)),
            ))
        }
    }
}

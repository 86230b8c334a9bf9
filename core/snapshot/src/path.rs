//! Paths: the tree as a filesystem, such as `/main/form/button[0]`.
//!
//! A printed path holds only kinds and indices. A typed one may also use tags and labels. Kinds are
//! tried first, so that no label can take a printed path from its element.

use std::fmt::Write;

use fnv::FnvHashMap;
use tabhand_base::{Code, Error, Result, text, typed::comparable};

use super::{Entry, Item, Tree, line, role, walk::squeezed};

/// How many entries an error lists.
const LISTED: usize = 8;

/// The role that a tag spelling stands for where no element has that tag.
const SPELLINGS: &[(&str, &str)] = &[
    ("a", "link"),
    ("aside", "complementary"),
    ("footer", "contentinfo"),
    ("header", "banner"),
    ("img", "image"),
    ("input", "searchbox"),
    ("input", "textbox"),
    ("li", "listitem"),
    ("nav", "navigation"),
    ("p", "paragraph"),
    ("section", "region"),
    ("select", "combobox"),
    ("td", "cell"),
    ("tr", "row"),
    ("ul", "list"),
];

/// The role that a listing gives it. A landmark's own role is already its segment.
pub fn listed_role(item: &Item) -> &str {
    if role::is_landmark(&item.node.role) { "landmark" } else { &item.node.role }
}

/// Whether `word`, in any case, is one of the item's roles or its tag.
pub fn is_a(item: &Item, word: &str) -> bool {
    let own = [item.kind(), &item.node.role, listed_role(item), &item.tag];
    own.iter().any(|own| own.eq_ignore_ascii_case(word))
}

/// An item's last path segment. A landmark with no twin needs no index.
pub fn segment(item: &Item) -> String {
    let mut segment = String::new();
    push_segment(&mut segment, item, item.rank);
    segment
}

fn push_segment(path: &mut String, entry: &Entry, (place, alike): (usize, usize)) {
    path.push_str(entry.kind());
    if alike != 1 || !role::is_landmark(&entry.node.role) {
        let _ = write!(path, "[{place}]");
    }
}

/// It lists the tree's items, which suits a caller who reads much of the tree. See [`FewPaths`].
pub fn of(tree: &Tree, index: usize) -> String {
    let items = &*tree.items;
    let line: Vec<_> = std::iter::successors(Some(index), |&at| items[at].parent).collect();
    let mut path = String::with_capacity(12 * line.len());
    for &index in line.iter().rev() {
        path.push('/');
        push_segment(&mut path, &items[index], items[index].rank);
    }
    path
}

/// Gives paths in a tree without listing its items. It looks only at the siblings on the way.
pub struct FewPaths<'a> {
    tree: &'a Tree,
    /// The children of one kind under one parent.
    alike: FnvHashMap<(Option<usize>, &'a str), Vec<usize>>,
}

impl<'a> FewPaths<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self { tree, alike: FnvHashMap::default() }
    }

    pub fn of(&mut self, index: usize) -> String {
        let (tree, mut path, mut parent) = (self.tree, String::new(), None);
        let line: Vec<_> = std::iter::once(index).chain(tree.ancestors(index)).collect();
        for &index in line.iter().rev() {
            let entry = tree.entry(index);
            let alike = self
                .alike
                .entry((parent, entry.kind()))
                .or_insert_with(|| tree.children_of_kind(parent, entry.kind()));
            path.push('/');
            push_segment(&mut path, entry, (alike.partition_point(|&it| it < index), alike.len()));
            parent = Some(index);
        }
        path
    }
}

/// The path of an item, or of the page.
pub fn of_place(tree: &Tree, place: Option<usize>) -> String {
    place.map_or_else(|| "/".to_owned(), |index| of(tree, index))
}

/// Whether `path` starts at the working directory, and not at the page or a ref.
pub fn is_relative(path: &str) -> bool {
    !path.starts_with('/') && leading_ref(path).is_none()
}

/// A `PATH` argument as a target: here a bare word is a relative path, and CSS needs `css=`.
pub fn as_target(given: &str) -> String {
    let given = given.trim();
    let marked = ["/", "role=", "text=", "css=", "xpath="].iter().any(|it| given.starts_with(it));
    match marked || given.is_empty() || !is_relative(given) {
        true => given.to_owned(),
        false => format!("./{given}"),
    }
}

/// `@e3/a[0]` as `@e3` and `a[0]`.
pub fn leading_ref(path: &str) -> Option<(&str, &str)> {
    let (first, rest) = path.split_once('/').unwrap_or((path, ""));
    first.strip_prefix("@e")?.parse::<u32>().ok().map(|_| (first, rest))
}

/// The item at `path`, or `None` for the page itself. A relative path starts at `base`.
pub fn resolve(tree: &Tree, base: Option<usize>, path: &str) -> Result<Option<usize>> {
    let (mut at, mut rest) = match leading_ref(path) {
        Some((reference, rest)) => (Some(holder(tree, reference)?), rest),
        None => (base.filter(|_| is_relative(path)), path),
    };
    while !rest.is_empty() {
        let (segment, after) = rest.split_once('/').unwrap_or((rest, ""));
        (at, rest) = match segment {
            "" | "." => (at, after),
            ".." => (at.and_then(|index| tree.items[index].parent), after),
            _ => step(tree, at, rest).map(|(child, after)| (Some(child), after))?,
        };
    }
    Ok(at)
}

fn holder(tree: &Tree, reference: &str) -> Result<usize> {
    let found = tree.items.iter().position(|item| item.node.r#ref.as_deref() == Some(reference));
    found.ok_or_else(|| Error::new(Code::NotFound, format!("no entry has the ref {reference}")))
}

/// The child of `parent` that `path` starts with, and the rest of the path.
fn step<'a>(tree: &Tree, parent: Option<usize>, path: &'a str) -> Result<(usize, &'a str)> {
    let (segment, after) = path.split_once('/').unwrap_or((path, ""));
    let (word, index) = split_index(segment);
    let among = |test: &dyn Fn(&Item) -> bool| {
        let found: Vec<_> = tree.children(parent).filter(|&it| test(&tree.items[it])).collect();
        Some(found).filter(|found| !found.is_empty())
    };
    let labelled = |label: &str| among(&|item| comparable(&item.node.name) == label);
    let pick = |found: Vec<usize>, index, segment| choose(tree, parent, &found, index, segment);

    if let Some(found) = among(&|item| item.kind() == word) {
        return Ok((pick(found, index, segment)?, after));
    }
    if let Some((label, index, after)) = label_with_syntax(tree, parent, path) {
        return Ok((pick(labelled(&comparable(label)).unwrap_or_default(), index, label)?, after));
    }
    let (label, lower) = (comparable(word), comparable(word).to_lowercase());
    let found = (!label.is_empty()).then(|| {
        among(&|item| item.tag == word)
            .or_else(|| among(&|item| SPELLINGS.contains(&(word, &item.node.role))))
            .or_else(|| labelled(&label))
            .or_else(|| among(&|item| is_a(item, word)))
            .or_else(|| among(&|item| comparable(&item.node.name).to_lowercase() == lower))
    });
    match found.flatten() {
        Some(found) => Ok((pick(found, index, segment)?, after)),
        None if label.is_empty() || has_bad_index(word) => Err(bad_segment(segment)),
        None => Err(missing(tree, parent, segment, word)),
    }
}

fn split_index(segment: &str) -> (&str, Option<usize>) {
    let indexed = segment.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    match indexed {
        // A number too large to hold is past the end, like any other.
        Some((word, digits))
            if !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()) =>
        {
            (word, Some(digits.parse().unwrap_or(usize::MAX)))
        }
        _ => (segment, None),
    }
}

/// The longest label with a slash or a bracket that `path` starts with, its index, and the rest.
/// Matching against the labels that are there means that none needs escaping.
fn label_with_syntax<'a>(
    tree: &Tree,
    parent: Option<usize>,
    path: &'a str,
) -> Option<(&'a str, Option<usize>, &'a str)> {
    let names = tree.children(parent).map(|child| &tree.items[child].node.name);
    let starts = names.filter(|name| name.contains(['/', '[', ']'])).filter_map(|name| {
        // A label may have been copied from a listing, with all its characters.
        let rest = path.strip_prefix(&comparable(name)).or(path.strip_prefix(&squeezed(name)))?;
        let (tail, after) = rest.split_once('/').unwrap_or((rest, ""));
        let (extra, index) = split_index(tail);
        extra.is_empty().then_some((&path[..path.len() - rest.len()], index, after))
    });
    starts.max_by_key(|(label, ..)| label.len())
}

fn has_bad_index(word: &str) -> bool {
    word.split_once('[').is_some_and(|(kind, _)| kind.bytes().all(|b| b.is_ascii_alphanumeric()))
}

fn choose(
    tree: &Tree,
    parent: Option<usize>,
    found: &[usize],
    index: Option<usize>,
    segment: &str,
) -> Result<usize> {
    match (found, index) {
        (&[only], None) => Ok(only),
        (_, Some(index)) if index < found.len() => Ok(found[index]),
        (_, Some(_)) => {
            let (place, last) = (of_place(tree, parent), found.len().saturating_sub(1));
            let nearest = listing(tree, &found[found.len().saturating_sub(LISTED)..]);
            let message = format!("{place} has no {}; the nearest are:{nearest}", shown(segment));
            let hint = format!("Indices count from 0, and the last here is {last}.");
            Err(Error::new(Code::NotFound, message).with_hint(hint))
        }
        (_, None) => {
            let (place, count, all) = (of_place(tree, parent), found.len(), listing(tree, found));
            let message = format!("{} matches {count} entries of {place}:{all}", shown(segment));
            Err(Error::new(Code::Ambiguous, message).with_hint("Add an index, counting from 0."))
        }
    }
}

fn bad_segment(segment: &str) -> Error {
    Error::new(Code::InvalidInput, format!("{} has a bad index or no name", shown(segment)))
        .with_hint("An index is a whole number from 0, after a name, as in button[2].")
}

/// Lists the entries that are most like `word`, and looks for it further down.
fn missing(tree: &Tree, parent: Option<usize>, segment: &str, word: &str) -> Error {
    let folded = |words: &str| text::clip(words, 60).to_lowercase();
    let wanted = folded(word);
    let likeness = |item: &Item| {
        let scores = [item.kind(), &item.node.name].map(|own| strsim::jaro(&wanted, &folded(own)));
        scores[0].max(scores[1])
    };
    let mut near: Vec<_> =
        tree.children(parent).map(|it| (likeness(&tree.items[it]), it)).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let near: Vec<_> = near.into_iter().map(|(_, index)| index).collect();

    let place = of_place(tree, parent);
    let message = match near.is_empty() {
        true => format!("{place} has no {}; it has no entries", shown(segment)),
        false => {
            format!("{place} has no {}; the nearest are:{}", shown(segment), listing(tree, &near))
        }
    };
    let fits = |item: &Item| is_a(item, word) || item.node.name.eq_ignore_ascii_case(word);
    let hint = match tree.descendants(parent).find(|&index| fits(&tree.items[index])) {
        Some(deeper) => format!("Did you mean {}?", of(tree, deeper)),
        None if word.starts_with(['#', '.']) => "Here a CSS selector needs `css=`.".to_owned(),
        None => format!("Run `fs ls {}`, or search with `fs grep`.", line::argument(&place)),
    };
    Error::new(Code::NotFound, message).with_hint(hint)
}

/// The first few of `items`, each on a new line, for an error.
pub fn listing(tree: &Tree, items: &[usize]) -> String {
    let entry = |&it: &usize| format!("\n  {} {}", of(tree, it), line::brief(&tree.items[it].node));
    let more = (items.len() > LISTED).then(|| format!("\n  and {} more", items.len() - LISTED));
    items.iter().take(LISTED).map(entry).chain(more).collect()
}

fn shown(segment: &str) -> String {
    text::quote(&text::clip(segment, 100))
}

//! The equal element that took the place of one that was removed.
//!
//! Equal means more than the element itself, since every row has the same Delete button: so must be
//! its row and the words around the list or, outside a list, all that was rebuilt with it.

use std::sync::Arc;

use fnv::{FnvHashMap, FnvHashSet};

use super::{
    Fate, hash,
    lists::{KEY, Lists, is_declared, subtree},
    row::{Kind, Row, own_text},
};
use crate::dom::{ById, Document, El};

/// The attributes in which equal elements agree.
const TELLING: [&str; 9] =
    ["role", "type", "name", "href", "src", "alt", "title", "aria-label", KEY];

/// What is kept of an element that had a ref and was removed.
#[derive(Debug)]
pub(super) struct Trace {
    /// The element around it that stayed, and how often that had been reused.
    anchor: (u32, u32),
    /// Its likenesses under the anchor, without those that another element shared.
    likenesses: Likenesses,
    row: Option<Arc<Row>>,
}

/// Two hashes of an element in its setting: with all that the anchor holds, and with only its own
/// row and what is outside rows.
type Likenesses = [Option<u64>; 2];

impl Trace {
    /// A trace for the ref of each element that is about to be `removed`.
    pub fn of_all(lists: &mut Lists, removed: &FnvHashSet<u32>) -> Vec<(u32, Self)> {
        let document = lists.document;
        let mut under: ById<ById<Likenesses>> = ById::default();
        let mut rows: ById<Arc<Row>> = ById::default();
        let mut traces = Vec::new();
        for (&element, &number) in removed.iter().filter_map(|id| document.refs.get_key_value(id)) {
            let Some(anchor) = anchor_of(document, element, removed) else { continue };
            let all = under.entry(anchor.id).or_insert_with(|| unshared(likenesses(lists, anchor)));
            let trace = Self {
                anchor: (anchor.id, document.reuses(anchor.id)),
                likenesses: all.get(&element).copied().unwrap_or_default(),
                row: row_around(lists, element, &mut rows),
            };
            traces.push((number, trace));
        }
        traces
    }

    pub fn follow(&self, document: &Document) -> Fate<'static> {
        let (anchor, reuses) = self.anchor;
        let Some(anchor) = document.get(anchor).filter(|_| document.reuses(anchor) == reuses)
        else {
            return Fate::Gone;
        };
        let all = unshared(likenesses(&mut Lists::of(document), anchor));
        let equal = |kind: usize| {
            let wanted = self.likenesses[kind]?;
            all.iter().find(|(_, own)| own[kind] == Some(wanted)).map(|(id, _)| *id)
        };
        match equal(0).or_else(|| equal(1)) {
            Some(successor) => Fate::Replaced(successor),
            None if self.row.is_some() && !all.keys().any(|id| document.refs.contains_key(id)) => {
                Fate::Emptied
            }
            None => Fate::Gone,
        }
    }

    /// If the element has come back in a row that reads otherwise, that row and how the old one
    /// read. Some virtual lists keep their spare rows off the page.
    pub fn returned_as_another(&self, lists: &mut Lists, element: u32) -> Option<(u32, String)> {
        let (old, new) = (self.row.as_ref()?, row_around(lists, element, &mut ById::default())?);
        let lost_text = old.words.iter().any(|word| word.kind == Kind::Plain && !new.has(word));
        let moved = old.place != new.place && old.says_more_than(&new);
        ((lost_text || moved) && new.says_more_than(old)).then(|| (new.id, old.text.clone()))
    }
}

/// The nearest element around `element` that stays and is more than its wrapper; or its row, if
/// that stays too.
fn anchor_of<'a>(
    document: &'a Document,
    element: u32,
    removed: &FnvHashSet<u32>,
) -> Option<El<'a>> {
    let stays = |it: &El| !removed.contains(&it.id);
    let row = document.ancestry(element).find(|it| is_declared(*it));
    let is_wrapper = |it: &El| {
        row.is_none() && it.children().nth(1).is_none() && own_text(*it).trim().is_empty()
    };
    let mut around = document.ancestry(element).skip(1).skip_while(is_wrapper);
    row.filter(stays).or_else(|| around.find(stays)).or_else(|| document.get(document.root))
}

/// The nearest row around an element that has words besides its buttons', or else just the nearest.
fn row_around(lists: &mut Lists, element: u32, read: &mut ById<Arc<Row>>) -> Option<Arc<Row>> {
    let mut nearest = None;
    for outer in lists.document.ancestry(element) {
        if lists.is_repeated(outer) {
            let row = read.entry(outer.id).or_insert_with(|| Arc::new(Row::read(outer, 0)));
            if row.words.iter().any(|word| word.kind == Kind::Plain) {
                return Some(row.clone());
            }
            nearest.get_or_insert_with(|| row.clone());
        }
    }
    nearest
}

/// What an element passes down to those in it.
#[derive(Clone, Copy, Default)]
struct Setting {
    /// The content of everything from the anchor down to it.
    whole: u64,
    /// The same from its row down, if it is in one.
    in_row: Option<u64>,
    /// The first words of the rows that it is in.
    leads: u64,
    in_heading: bool,
}

/// The likenesses of the anchor and of all under it.
fn likenesses<'a>(lists: &mut Lists<'a>, anchor: El<'a>) -> ById<Likenesses> {
    let elements: Vec<_> = subtree(anchor).collect();
    // For each element, hashes of all its content and of its first words.
    let mut contents: ById<(u64, Option<u64>)> = ById::default();
    for &element in elements.iter().rev() {
        let text = own_text(element);
        let words = text.split_whitespace().map(hash).reduce(|all, word| hash((all, word)));
        let face = element.value.as_ref().filter(|_| element.is("type", "button"));
        let own = hash((&element.tag, words, face, TELLING.map(|name| element.attribute(name))));
        let inner = element.children().filter_map(|child| contents.get(&child.id));
        let all = inner.fold((own, words), |all, it| (hash((all.0, it.0)), all.1.or(it.1)));
        contents.insert(element.id, all);
    }
    let mut settings: ById<Setting> = ById::default();
    let mut outside_rows = 0;
    for &element in &elements {
        let outer = lists.parent(element).and_then(|parent| settings.get(&parent.id));
        let (outer, (content, lead)) = (outer.copied().unwrap_or_default(), contents[&element.id]);
        // A dialog's three buttons are no list of records.
        let is_row =
            element.id != anchor.id && element.tag != "button" && lists.is_repeated(element);
        let starts_row = is_row && (is_declared(element) || outer.in_row.is_none());
        let start = if starts_row { Some(outer.leads) } else { outer.in_row };
        let setting = Setting {
            whole: hash((outer.whole, content)),
            in_row: start.map(|start| hash((start, content))),
            leads: if is_row { hash((outer.leads, lead)) } else { outer.leads },
            in_heading: outer.in_heading
                || matches!(element.tag.as_str(), "h1" | "h2" | "h3" | "h4" | "caption" | "legend"),
        };
        if setting.in_row.is_none() {
            // A poll often rewrites a time or a count beside its list.
            let text = own_text(element);
            let counts = |word: &&str| setting.in_heading || !word.contains(char::is_numeric);
            let words = text.split_whitespace().filter(counts);
            outside_rows = words.fold(outside_rows, |all, word| hash((all, word)));
        }
        settings.insert(element.id, setting);
    }
    let both = |it: Setting| [Some(it.whole), it.in_row.map(|row| hash((outside_rows, row)))];
    settings.into_iter().map(|(id, setting)| (id, both(setting))).collect()
}

/// Takes out each likeness that several elements have.
fn unshared(mut all: ById<Likenesses>) -> ById<Likenesses> {
    let mut counts: FnvHashMap<u64, usize> = FnvHashMap::default();
    all.values().flatten().flatten().for_each(|own| *counts.entry(*own).or_default() += 1);
    all.values_mut().flatten().for_each(|own| *own = own.filter(|own| counts[own] == 1));
    all
}

//! Which elements are the rows of a list.

use std::sync::Arc;

use fnv::{FnvHashMap, FnvHashSet};

use super::hash;
use crate::dom::{ById, Document, El};

/// The page script's `record.ts` adds these two to the attributes: the id that the page gives an
/// element's record, and the index or position that it gives the element.
pub(super) const KEY: &str = ":key";
pub(super) const PLACE: &str = ":place";

/// How many plain siblings must be built alike to be taken for a list.
const FEWEST_ALIKE: usize = 3;
const MOST_CELLS: usize = 7;

/// The children of one element that are alike.
#[derive(Debug, Default)]
pub(super) struct Roster {
    /// Each one's place among them, counted from 1.
    pub numbers: ById<usize>,
    /// How many have each tag, by its hash.
    pub tags: FnvHashMap<u64, usize>,
}

impl Roster {
    pub fn has(&self, id: u32) -> bool {
        self.numbers.contains_key(&id)
    }

    /// 0 for an element that isn't one of them.
    pub fn number_of(&self, id: u32) -> usize {
        self.numbers.get(&id).copied().unwrap_or(0)
    }
}

/// By list. A list keeps the very same roster until its rows change.
pub(super) type Rosters = ById<Arc<Roster>>;

/// The rows of one document, each list's worked out once.
pub(super) struct Lists<'a> {
    pub document: &'a Document,
    rosters: &'a mut Rosters,
}

impl<'a> Lists<'a> {
    pub fn of(document: &'a Document, rosters: &'a mut Rosters) -> Self {
        Self { document, rosters }
    }

    /// The rows among an element's children.
    pub fn rows_in(&mut self, list: El<'a>) -> Arc<Roster> {
        let rows = self.alike_in(list).clone();
        // In a row, a few plain elements with only text are its cells.
        let is_text = |child: El| {
            !is_declared(child) && !child.has(PLACE) && child.children().next().is_none()
        };
        let cells = rows.numbers.len() <= MOST_CELLS
            && list.children().all(is_text)
            && self.is_repeated(list);
        if cells { Arc::default() } else { rows }
    }

    /// Whether the element is one of several alike: a row, or one of a plain row's cells.
    pub fn is_repeated(&mut self, element: El<'a>) -> bool {
        self.parent(element)
            .is_some_and(|list| is_declared(element) || self.alike_in(list).has(element.id))
    }

    /// A row's elements. In a grid with no element for a row, a text is followed by its controls.
    pub fn parts_of(&mut self, row: El<'a>) -> Vec<El<'a>> {
        let Some(list) = self.parent(row).filter(|_| !is_declared(row)) else { return vec![row] };
        let alike = self.alike_in(list);
        let after = list.children().skip_while(|it| it.id != row.id).skip(1);
        let own = after.take_while(|it| it.tag != row.tag && alike.has(it.id));
        [row].into_iter().chain(own).collect()
    }

    pub fn parent(&self, element: El<'a>) -> Option<El<'a>> {
        self.document.ancestry(element.id).nth(1)
    }

    pub fn alike_in(&mut self, list: El<'a>) -> &Arc<Roster> {
        self.rosters.entry(list.id).or_insert_with(|| Arc::new(alike(list)))
    }
}

/// The children that say they are rows, and those of a tag whose elements are mostly built alike.
fn alike(list: El) -> Roster {
    let children: Vec<_> = list.children().map(|child| (child, is_declared(child))).collect();
    let is_plain = |(child, declared): &&(El, bool)| !declared && !is_cell(*child);
    let mut of_tag: FnvHashMap<u64, usize> = FnvHashMap::default();
    for (child, _) in children.iter().filter(is_plain) {
        *of_tag.entry(hash(&child.tag)).or_default() += 1;
    }
    let mut of_shape: FnvHashMap<u64, usize> = FnvHashMap::default();
    let mut repeated = FnvHashSet::default();
    for (child, _) in children.iter().filter(is_plain) {
        let tag = hash(&child.tag);
        // A lone box may hold a long list, whose shape would be read for nothing.
        if of_tag[&tag] < FEWEST_ALIKE || repeated.contains(&tag) {
            continue;
        }
        let shape = match child.has(KEY) || child.has(PLACE) {
            true => 0,
            false => child.children().fold(1, |shape, inner| hash((shape, &inner.tag))),
        };
        let count = of_shape.entry(hash((tag, shape))).or_default();
        *count += 1;
        repeated.extend((*count >= FEWEST_ALIKE && 3 * *count >= of_tag[&tag]).then_some(tag));
    }
    let mut roster = Roster::default();
    roster.numbers.reserve(if repeated.is_empty() { 0 } else { children.len() });
    for entry @ (child, declared) in &children {
        let tag = hash(&child.tag);
        if *declared || is_plain(&entry) && repeated.contains(&tag) {
            roster.numbers.insert(child.id, roster.numbers.len() + 1);
            *roster.tags.entry(tag).or_default() += 1;
        }
    }
    roster
}

/// Whether its tag or its role says that it is a row.
pub(super) fn is_declared(element: El) -> bool {
    matches!(element.tag.as_str(), "li" | "tr" | "article")
        || matches!(
            element.filled("role"),
            Some("row" | "listitem" | "option" | "treeitem" | "article")
        )
}

fn is_cell(element: El) -> bool {
    matches!(element.tag.as_str(), "td" | "th")
        || element
            .filled("role")
            .is_some_and(|role| role.ends_with("cell") || role.ends_with("header"))
}

/// The element and all that it holds in its own document, in order.
pub(super) fn subtree(root: El<'_>) -> impl Iterator<Item = El<'_>> {
    let mut open = Vec::new();
    std::iter::successors(Some(root), move |element| {
        open.push(element.children());
        loop {
            match open.last_mut()?.next() {
                Some(next) => return Some(next),
                None => _ = open.pop(),
            }
        }
    })
}

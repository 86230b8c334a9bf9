//! Which elements are the rows of a list.

use std::rc::Rc;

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

/// The rows of one document, each list's worked out once.
pub(super) struct Lists<'a> {
    pub document: &'a Document,
    rows: ById<Rc<FnvHashSet<u32>>>,
}

impl<'a> Lists<'a> {
    pub fn of(document: &'a Document) -> Self {
        Self { document, rows: ById::default() }
    }

    /// The rows among an element's children, in order.
    pub fn rows_in(&mut self, list: El<'a>) -> Vec<El<'a>> {
        let rows = self.alike_in(list);
        // In a row, a few plain elements with only text are its cells.
        let is_text = |child: El| {
            !is_declared(child) && !child.has(PLACE) && child.children().next().is_none()
        };
        let cells =
            rows.len() <= MOST_CELLS && list.children().all(is_text) && self.is_repeated(list);
        list.children().filter(|child| !cells && rows.contains(&child.id)).collect()
    }

    /// Whether the element is one of several alike: a row, or one of a plain row's cells.
    pub fn is_repeated(&mut self, element: El<'a>) -> bool {
        self.parent(element).is_some_and(|list| self.alike_in(list).contains(&element.id))
    }

    /// A row's elements. In a grid with no element for a row, a text is followed by its controls.
    pub fn parts_of(&mut self, row: El<'a>) -> Vec<El<'a>> {
        let Some(list) = self.parent(row).filter(|_| !is_declared(row)) else { return vec![row] };
        let alike = self.alike_in(list);
        let after = list.children().skip_while(|it| it.id != row.id).skip(1);
        let own = after.take_while(|it| it.tag != row.tag && alike.contains(&it.id));
        [row].into_iter().chain(own).collect()
    }

    pub fn parent(&self, element: El<'a>) -> Option<El<'a>> {
        self.document.ancestry(element.id).nth(1)
    }

    fn alike_in(&mut self, list: El<'a>) -> Rc<FnvHashSet<u32>> {
        self.rows.entry(list.id).or_insert_with(|| Rc::new(alike(list))).clone()
    }
}

/// The children that say they are rows, and those of a tag whose elements are mostly built alike.
fn alike(list: El) -> FnvHashSet<u32> {
    let plain = || list.children().filter(|child| !is_declared(*child) && !is_cell(*child));
    let mut of_tag: FnvHashMap<&str, usize> = FnvHashMap::default();
    let mut of_shape: FnvHashMap<(&str, u64), usize> = FnvHashMap::default();
    for child in plain() {
        let tag = child.facts().tag.as_str();
        let shape = match child.has(KEY) || child.has(PLACE) {
            true => 0,
            false => child.children().fold(1, |shape, inner| hash((shape, &inner.tag))),
        };
        *of_tag.entry(tag).or_default() += 1;
        *of_shape.entry((tag, shape)).or_default() += 1;
    }
    let repeated: FnvHashSet<&str> = of_shape
        .into_iter()
        .filter(|((tag, _), count)| *count >= FEWEST_ALIKE && 3 * count >= of_tag[tag])
        .map(|((tag, _), _)| tag)
        .collect();
    let rows = plain().filter(|child| repeated.contains(child.tag.as_str()));
    rows.chain(list.children().filter(|child| is_declared(*child))).map(|row| row.id).collect()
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
    let mut stack = vec![root];
    std::iter::from_fn(move || {
        let element = stack.pop()?;
        let first = stack.len();
        stack.extend(element.children());
        stack[first..].reverse();
        Some(element)
    })
}

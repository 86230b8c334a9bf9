//! The equal element that took the place of one that was removed.
//!
//! Equal means more than the element itself, since every row has the same Delete button: so must be
//! its row and the words around the list or, outside a list, all that was rebuilt with it.

use std::sync::Arc;

use super::{
    Fate,
    likeness::{self, Contents, Likenesses},
    lists::{Lists, Rosters, is_declared},
    row::{Kind, Row, own_text},
};
use crate::dom::{ById, Document, El, Ids};

/// What is kept of an element that had a ref and was removed.
#[derive(Debug)]
pub(super) struct Trace {
    /// The element around it that stayed, and how often that had been reused.
    anchor: (u32, u32),
    /// Its likenesses under the anchor, without those that another element shared.
    likenesses: Likenesses,
    row: Option<Arc<Row>>,
}

impl Trace {
    /// A trace for the ref of each element that is about to be `removed`.
    pub fn of_all(lists: &mut Lists, contents: &mut Contents, removed: &Ids) -> Vec<(u32, Self)> {
        let document = lists.document;
        let mut by_anchor: ById<Vec<u32>> = ById::default();
        for &element in removed.iter().filter(|id| document.refs.contains_key(id)) {
            if let Some(anchor) = anchor_of(document, element, removed) {
                by_anchor.entry(anchor.id).or_default().push(element);
            }
        }
        let mut rows: ById<Arc<Row>> = ById::default();
        let mut traces = Vec::new();
        for (anchor, elements) in by_anchor {
            let Some(anchor) = document.get(anchor) else { continue };
            let all = likeness::of_some(lists, contents, anchor, &elements);
            for element in elements {
                let trace = Self {
                    anchor: (anchor.id, document.reuses(anchor.id)),
                    likenesses: all.get(&element).copied().unwrap_or_default(),
                    row: row_around(lists, element, &mut rows),
                };
                traces.push((document.refs[&element], trace));
            }
        }
        traces
    }

    pub fn follow(&self, document: &Document) -> Fate<'static> {
        let (anchor, reuses) = self.anchor;
        let Some(anchor) = document.get(anchor).filter(|_| document.reuses(anchor) == reuses)
        else {
            return Fate::Gone;
        };
        let all = likeness::of_all(&mut Lists::of(document, &mut Rosters::default()), anchor);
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
fn anchor_of<'a>(document: &'a Document, element: u32, removed: &Ids) -> Option<El<'a>> {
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

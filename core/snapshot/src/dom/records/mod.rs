//! Keeping a ref on the record that the caller saw, while a list reuses or rebuilds its elements.
//!
//! A virtual list shows another record in a row's old elements: their refs end (`reuse`). A list
//! that is rebuilt shows the same record in new elements: the old refs lead to those (`successor`).

mod census;
mod likeness;
mod lists;
mod readings;
mod reuse;
mod row;
mod successor;

use std::{collections::BTreeMap, sync::Arc};

use self::{lists::Lists, readings::Readings, reuse::ChangingList, row::Row, successor::Trace};
use crate::dom::{ById, Document, Element, Ids};

/// How many refs that have ended a document remembers. The oldest are forgotten first.
const MOST_ENDED: usize = 50_000;

/// What has become of a document's elements and refs.
#[derive(Debug, Default)]
pub struct Records {
    /// How often each element has been reused, if at all.
    reuses: ById<u32>,
    /// The refs that no element has any more.
    ended: BTreeMap<u32, Ending>,
    readings: Readings,
}

impl Records {
    pub(super) fn forget_removed(&mut self, element: u32) {
        self.reuses.remove(&element);
    }

    pub(super) fn forget_all_readings(&mut self) {
        self.readings = Readings::default();
    }
}

#[derive(Debug)]
enum Ending {
    Reused { element: u32, row: u32, was: Arc<str> },
    Removed(Trace),
}

/// What became of a ref that no element has any more.
pub enum Fate<'a> {
    /// Its `element` shows another record. The row around it read `was`, and reads `now`.
    Reused { element: u32, was: &'a str, now: String },
    /// This equal element took its place.
    Replaced(u32),
    /// Its list has been emptied, as some are just before they are filled again.
    Emptied,
    /// Nothing can stand for it.
    Gone,
}

impl Document {
    /// How often the element has been given another record to show.
    pub fn reuses(&self, element: u32) -> u32 {
        self.records.reuses.get(&element).copied().unwrap_or(0)
    }

    /// `None` unless the ref was this document's, and has ended.
    pub fn fate_of(&self, number: u32) -> Option<Fate<'_>> {
        Some(match self.records.ended.get(&number)? {
            Ending::Removed(trace) => trace.follow(self),
            Ending::Reused { element, row, was } => match self.get(*element).and(self.get(*row)) {
                Some(row) => Fate::Reused { element: *element, was, now: Row::read(row, 0).text },
                None => Fate::Gone,
            },
        })
    }

    /// Ends the refs of `elements`, which are in `row` and used to show `was`.
    fn retire(&mut self, elements: Vec<u32>, row: u32, was: &str) {
        let was = Arc::<str>::from(was);
        for element in elements {
            *self.records.reuses.entry(element).or_default() += 1;
            self.changes.note(element);
            if let Some(number) = self.refs.remove(&element) {
                self.untold.push((element, 0));
                let ending = Ending::Reused { element, row, was: was.clone() };
                self.records.ended.insert(number, ending);
            }
        }
    }
}

/// What an update is about to overwrite, for comparing with what it leaves.
#[derive(Default)]
pub(crate) struct Before {
    lists: Vec<ChangingList>,
    traces: Vec<(u32, Trace)>,
}

impl Before {
    /// `sent` and `removed` are the update's.
    pub fn of(document: &mut Document, sent: &[Box<Element>], removed: &Ids) -> Self {
        if document.elements.is_empty() {
            return Self::default();
        }
        let mut kept = std::mem::take(&mut document.records.readings);
        let differs = |new: &&Element| {
            document.elements.get(&new.id).is_some_and(|old| {
                (&old.content, &old.attributes, &old.value)
                    != (&new.content, &new.attributes, &new.value)
            })
        };
        let changed = sent.iter().map(Box::as_ref).filter(differs).map(|element| element.id);
        let mut lists = Lists::of(document, &mut kept.rosters);
        let before = Self {
            lists: ChangingList::around(&mut lists, changed, removed),
            traces: Trace::of_all(&mut lists, &mut kept.contents, removed),
        };
        document.records.readings = kept;
        before
    }

    /// Ends the refs that the update has parted from their records. `returning` are the elements
    /// that it brought back, each with the ref that it had.
    pub fn compare(self, document: &mut Document, returning: &[(u32, u32)]) {
        for &(element, number) in returning {
            if document.elements.contains_key(&element) {
                document.refs.insert(element, number);
                document.changes.note(element);
            }
        }
        let mut kept = std::mem::take(&mut document.records.readings);
        let mut lists = Lists::of(document, &mut kept.rosters);
        let mut reused = Vec::new();
        let changing = self.lists.into_iter();
        let rows: Vec<_> =
            changing.flat_map(|it| it.reused(&mut lists, &mut kept.censuses)).collect();
        for (row, was) in rows {
            let parts = document.get(row).map(|row| lists.parts_of(row)).unwrap_or_default();
            let inside = parts.into_iter().flat_map(lists::subtree);
            reused.push((inside.map(|element| element.id).collect(), row, was));
        }
        for &(element, number) in returning {
            if let Some(Ending::Removed(trace)) = document.records.ended.get(&number)
                && let Some((row, was)) = trace.returned_as_another(&mut lists, element)
            {
                reused.push((vec![element], row, was));
            }
        }
        document.records.readings = kept;
        for (elements, row, was) in reused {
            document.retire(elements, row, &was);
        }
        let ended = &mut document.records.ended;
        ended.extend(self.traces.into_iter().map(|(number, it)| (number, Ending::Removed(it))));
        while ended.len() > MOST_ENDED {
            ended.pop_first();
        }
    }
}

fn hash(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&fnv::FnvBuildHasher::default(), value)
}

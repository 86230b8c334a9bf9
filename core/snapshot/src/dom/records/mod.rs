//! Keeping a ref on the record that the caller saw, while a list reuses or rebuilds its elements.
//!
//! A virtual list shows another record in a row's old elements: their refs end (`reuse`). A list
//! that is rebuilt shows the same record in new elements: the old refs lead to those (`successor`).

mod lists;
mod reuse;
mod row;
mod successor;

use std::{collections::BTreeMap, sync::Arc};

use fnv::FnvHashSet;

use self::{lists::Lists, reuse::ChangingList, row::Row, successor::Trace};
use crate::dom::{ById, Document, El, Element};

/// How many refs that have ended a document remembers. The oldest are forgotten first.
const MOST_ENDED: usize = 50_000;

/// What has become of a document's elements and refs.
#[derive(Debug, Default)]
pub struct Records {
    /// How often each element has been reused, if at all.
    reuses: ById<u32>,
    /// The refs that no element has any more.
    ended: BTreeMap<u32, Ending>,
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

    /// The element and those around it in this document, nearest first.
    pub fn ancestry(&self, element: u32) -> impl Iterator<Item = El<'_>> {
        std::iter::successors(self.get(element), |inner| {
            self.get(*self.parents.get(&inner.id).filter(|parent| **parent != inner.id)?)
        })
    }

    /// Ends the refs of `elements`, which are in `row` and used to show `was`.
    fn retire(&mut self, elements: Vec<u32>, row: u32, was: &str) {
        let was = Arc::<str>::from(was);
        for element in elements {
            *self.records.reuses.entry(element).or_default() += 1;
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
    /// `sent` and `removed` are the update's. If it is `whole`, all that it doesn't send is removed.
    pub fn of(document: &Document, sent: &[Element], removed: &[u32], whole: bool) -> Self {
        if document.elements.is_empty() {
            return Self::default();
        }
        let mut removed: FnvHashSet<u32> = removed.iter().copied().collect();
        if whole {
            removed.extend(document.elements.keys());
            sent.iter().for_each(|element| _ = removed.remove(&element.id));
        }
        let differs = |new: &&Element| {
            document.elements.get(&new.id).is_some_and(|old| {
                (&old.content, &old.attributes, &old.value)
                    != (&new.content, &new.attributes, &new.value)
            })
        };
        let changed = sent.iter().filter(differs).map(|element| element.id);
        let mut lists = Lists::of(document);
        Self {
            lists: ChangingList::around(&mut lists, changed, &removed),
            traces: Trace::of_all(&mut lists, &removed),
        }
    }

    /// Ends the refs that the update has parted from their records. `returning` are the elements
    /// that it brought back, each with the ref that it had.
    pub fn compare(self, document: &mut Document, returning: &[(u32, u32)]) {
        for &(element, number) in returning {
            document.refs.insert(element, number);
        }
        let mut lists = Lists::of(document);
        let mut reused = Vec::new();
        let rows: Vec<_> = self.lists.into_iter().flat_map(|it| it.reused(&mut lists)).collect();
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
        for (elements, row, was) in reused {
            document.retire(elements, row, &was);
        }
        let Records { reuses, ended } = &mut document.records;
        reuses.retain(|id, _| document.elements.contains_key(id));
        ended.extend(self.traces.into_iter().map(|(number, it)| (number, Ending::Removed(it))));
        while ended.len() > MOST_ENDED {
            ended.pop_first();
        }
    }
}

fn hash(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&fnv::FnvBuildHasher::default(), value)
}

//! What the rows of a list had between them, counted once and then only for the rows that change.

use std::sync::Arc;

use fnv::{FnvHashMap, FnvHashSet};

use super::{
    lists::Roster,
    row::{Kind, Row, Word},
};
use crate::dom::{ById, Document, Ids};

/// For each hash, how many of the shown rows had it.
type Counts = FnvHashMap<u64, usize>;

#[derive(Debug, Default)]
pub(super) struct Census {
    /// The rows as they were counted.
    rows: ById<Row>,
    /// Those of them that have changed since.
    outdated: Ids,
    /// The roster that has just these rows under these numbers, if there is one.
    roster: Option<Arc<Roster>>,
    words: Counts,
    wordings: Counts,
    places: Counts,
}

impl Census {
    pub fn note_change(&mut self, row: u32) {
        self.outdated.extend(self.rows.contains_key(&row).then_some(row));
    }

    /// Counts the rows that a list had `before` an update: those that it `changed` as they were
    /// read ahead of it, and the others as they are in `document`, `after` it.
    pub fn take(
        &mut self,
        document: &Document,
        [before, after]: [&Arc<Roster>; 2],
        changed: &[Row],
    ) {
        let mut unread = std::mem::take(&mut self.outdated);
        let same_rows = Arc::ptr_eq(before, after);
        if !same_rows || !self.roster.as_ref().is_some_and(|own| Arc::ptr_eq(own, before)) {
            let holds = |id: u32| {
                let number = self.rows.get(&id).map(|row| row.number);
                before.has(id) && number.is_some_and(|own| after.numbers.get(&id) == Some(&own))
            };
            unread.extend(self.rows.keys().chain(before.numbers.keys()).filter(|id| !holds(**id)));
        }
        self.roster = same_rows.then(|| before.clone());
        for row in changed {
            unread.remove(&row.id);
            self.outdated.insert(row.id);
            self.set(row.id, Some(row.clone()));
        }
        for id in unread {
            let row = document.get(id).filter(|_| before.has(id));
            self.set(id, row.map(|row| Row::words_of(row, after.number_of(id))));
        }
    }

    fn set(&mut self, id: u32, row: Option<Row>) {
        if let Some(old) = self.rows.remove(&id) {
            self.count(&old, -1);
        }
        if let Some(new) = row {
            self.count(&new, 1);
            self.rows.insert(id, new);
        }
    }

    fn count(&mut self, row: &Row, step: isize) {
        let add = |counts: &mut Counts, key: u64| {
            let count = counts.entry(key).or_default();
            *count = count.saturating_add_signed(step);
            if *count == 0 {
                counts.remove(&key);
            }
        };
        if !row.hidden {
            let words: FnvHashSet<u64> = row.words.iter().map(|word| word.hash).collect();
            words.into_iter().for_each(|word| add(&mut self.words, word));
            add(&mut self.wordings, row.wording());
            row.place.into_iter().for_each(|place| add(&mut self.places, place));
        }
    }

    /// Whether exactly one row read as this one does.
    pub fn had_one_like(&self, row: &Row) -> bool {
        self.wordings.get(&row.wording()) == Some(&1)
    }

    pub fn had_place(&self, place: u64) -> bool {
        self.places.contains_key(&place)
    }

    /// The words that only this row had. Measures name it only if nothing else does.
    pub fn name_of(&self, row: &Row) -> Vec<Word> {
        let mut seen = FnvHashSet::default();
        let own = row.words.iter().copied().filter(|word| {
            let rows = self.words.get(&word.hash).copied().unwrap_or(0);
            word.kind != Kind::Value && rows <= usize::from(!row.hidden) && seen.insert(word.hash)
        });
        let (names, measures): (Vec<_>, Vec<_>) = own.partition(Word::may_name);
        if names.is_empty() { measures } else { names }
    }
}

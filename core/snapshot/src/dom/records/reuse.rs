//! Whether a row that reads differently has been edited, or now shows another record.
//!
//! Pages don't say, so it is told from the row's name: the words that no other row of its list has.
//! An edit changes one row and a ticking cell leaves the name, while reuse renames many rows at
//! once, or renames a row as it moves, or gives a row what another one read.

use std::sync::Arc;

use fnv::FnvHashSet;

use super::{
    census::Census,
    hash,
    lists::{Lists, PLACE, Roster, subtree},
    row::{Kind, Row, Word, own_text},
};
use crate::dom::{ById, El, Ids};

/// A list in which some row is about to change.
pub(super) struct ChangingList {
    id: u32,
    offset: u64,
    roster: Arc<Roster>,
    /// The rows that are about to change or go, in order. The others can be read afterwards.
    rows: Vec<Row>,
}

impl ChangingList {
    /// The lists that have one of the `changed` elements in a row.
    pub fn around(
        lists: &mut Lists,
        changed: impl Iterator<Item = u32>,
        removed: &Ids,
    ) -> Vec<Self> {
        let document = lists.document;
        let (mut touched, mut by_list) = (Ids::default(), ById::<Vec<u32>>::default());
        for id in changed {
            for element in document.ancestry(id).take_while(|it| touched.insert(it.id)) {
                if let Some(list) = lists.parent(element).filter(|_| lists.is_repeated(element)) {
                    by_list.entry(list.id).or_default().push(element.id);
                }
            }
        }
        for &id in removed.difference(&touched) {
            if let Some(rows) = document.parent_of(id).and_then(|list| by_list.get_mut(&list)) {
                rows.push(id);
            }
        }
        let changing = by_list.into_iter().filter_map(|(id, mut rows)| {
            let list = document.get(id)?;
            let roster = lists.rows_in(list);
            rows.sort_by_key(|row| roster.number_of(*row));
            let read = |id| Some(Row::read(document.get(id)?, *roster.numbers.get(&id)?));
            let rows = rows.into_iter().filter_map(read).collect();
            Some(Self { id, offset: offset(list), roster, rows })
        });
        changing.collect()
    }

    /// The rows that now show another record, each with how it read before.
    pub fn reused(self, lists: &mut Lists, censuses: &mut ById<Census>) -> Vec<(u32, String)> {
        let document = lists.document;
        let Some(list) = document.get(self.id) else { return Vec::new() };
        let (before, after) = (&self.roster, &lists.rows_in(list));
        let read = |id| Some(Row::words_of(document.get(id)?, after.number_of(id)));
        let mut changes: Vec<(&Row, Row)> = Vec::new();
        for old in &self.rows {
            let lost_a_word = |new: &Row| old.words.iter().any(|word| !new.has(word));
            changes.extend(read(old.id).filter(lost_a_word).map(|new| (old, new)));
        }
        if changes.is_empty() {
            return Vec::new();
        }
        let census = censuses.entry(self.id).or_default();
        census.take(document, [before, after], &self.rows);
        // Buttons that stand between the rows of a flat grid are no rows of the same kind.
        let tag = |id| document.get(id).map(|it| hash(&it.tag));
        let tags: FnvHashSet<_> = changes.iter().filter_map(|(old, _)| tag(old.id)).collect();
        let stayed = if Arc::ptr_eq(before, after) {
            tags.iter().filter_map(|tag| before.tags.get(tag)).sum()
        } else {
            before.numbers.keys().filter_map(|id| tag(*id)).filter(|it| tags.contains(it)).count()
        };
        let none_went = self.rows.iter().all(|row| document.get(row.id).is_some());
        let setting = Setting {
            before: census,
            stayed,
            same_elements: none_went && after.numbers.len() <= before.numbers.len(),
            shifted: offset(list) != self.offset,
        };
        let verdicts = setting.judge(&changes);
        let reused = changes.iter().zip(verdicts).filter(|(_, reused)| *reused);
        reused.map(|((old, _), _)| (old.id, old.text.clone())).collect()
    }
}

/// Changes when a virtual list moves all its rows at once: by a style on the boxes around them, or
/// by an empty spacer before them.
fn offset(list: El) -> u64 {
    let boxes = list.document.ancestry(list.id).take(3);
    let is_spacer = |first: &El| subtree(*first).take(8).all(|it| own_text(it).trim().is_empty());
    let placed = boxes.flat_map(|outer| outer.children().take(1).filter(is_spacer).chain([outer]));
    placed.filter_map(|it| it.facts().attribute(PLACE)).fold(0, |all, place| hash((all, place)))
}

/// What became of one row's name.
struct Renaming {
    lost: Vec<Word>,
    kept: usize,
    lost_first: bool,
}

impl Renaming {
    fn of(name: Vec<Word>, new: &Row) -> Self {
        let lost_first = name.first().is_some_and(|word| !new.has(word));
        let (kept, lost): (Vec<_>, Vec<_>) = name.into_iter().partition(|word| new.has(word));
        Self { lost, kept: kept.len(), lost_first }
    }

    fn is_mostly_new(&self) -> bool {
        self.lost_first && self.lost.len() > self.kept
    }

    /// How many elements lost a word of the name, buttons apart.
    fn texts_lost(&self) -> usize {
        let plain = self.lost.iter().filter(|word| word.kind != Kind::Label);
        plain.map(|word| word.element).collect::<FnvHashSet<_>>().len()
    }
}

/// What happened to the list as a whole.
struct Setting<'a> {
    before: &'a Census,
    /// How many of its rows are still there.
    stayed: usize,
    /// Whether no row came or went.
    same_elements: bool,
    shifted: bool,
}

impl Setting<'_> {
    /// For each changed row, as it was and as it is, whether it shows another record.
    fn judge(&self, changes: &[(&Row, Row)]) -> Vec<bool> {
        let (mut verdicts, mut renamed, mut texts_renamed, mut slid) = (Vec::new(), 0, 0, 0);
        for (old, new) in changes {
            let renaming = Renaming::of(self.before.name_of(old), new);
            let reused = self.is_reused(old, new, &renaming);
            let counts = reused || renaming.is_mostly_new();
            renamed += usize::from(counts);
            texts_renamed += usize::from(counts && renaming.texts_lost() > 0);
            let moved = self.shifted || self.has_moved(old, new);
            slid += usize::from(moved && self.same_elements && old.says_more_than(new));
            verdicts.push(reused);
        }
        // Two of a toolbar's three buttons may change their labels together.
        let most = |count: usize, fewest| count >= fewest && 2 * count > self.stayed;
        if most(texts_renamed, 2) || most(renamed, 3) || most(slid, 2) {
            for ((old, new), reused) in changes.iter().zip(&mut verdicts) {
                let name = self.before.name_of(old);
                *reused |= old.says_more_than(new) || name.iter().any(|word| !new.has(word));
            }
        }
        verdicts
    }

    /// Whether the row by itself shows that it was reused.
    fn is_reused(&self, old: &Row, new: &Row, renaming: &Renaming) -> bool {
        let Renaming { lost, kept, lost_first } = renaming;
        let has_another_key = old.key.zip(new.key).is_some_and(|(old, new)| old != new);
        let reads_as_another = self.before.had_one_like(new)
            && old.wording() != new.wording()
            && (!lost.is_empty()
                || old.words.iter().any(|word| word.kind != Kind::Label && !new.has(word)));
        let moved_and_renamed = self.has_moved(old, new) && *lost_first && lost.len() >= *kept;
        let texts = renaming.texts_lost();
        let list_changed = self.shifted || !self.same_elements;
        let wholly_new = *kept == 0
            && lost.iter().any(|word| word.kind == Kind::Plain)
            && new.says_more_than(old)
            && (texts > 1 || list_changed);
        has_another_key || reads_as_another || moved_and_renamed || wholly_new
    }

    /// Whether the row has gone to a place where none was. A sort only exchanges places.
    fn has_moved(&self, old: &Row, new: &Row) -> bool {
        old.place.is_some() && new.place.is_some_and(|place| !self.before.had_place(place))
    }
}

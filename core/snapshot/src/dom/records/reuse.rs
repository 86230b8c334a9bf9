//! Whether a row that reads differently has been edited, or now shows another record.
//!
//! Pages don't say, so it is told from the row's name: the words that no other row of its list has.
//! An edit changes one row and a ticking cell leaves the name, while reuse renames many rows at
//! once, or renames a row as it moves, or gives a row what another one read.

use fnv::{FnvHashMap, FnvHashSet};

use super::{
    hash,
    lists::{Lists, PLACE, subtree},
    row::{Kind, Row, Word, own_text},
};
use crate::dom::El;

/// A list in which some row is about to change.
pub(super) struct ChangingList {
    id: u32,
    offset: u64,
    /// Each row, and its words if it is about to change or go. The others can be read afterwards.
    rows: Vec<(u32, Option<Row>)>,
}

impl ChangingList {
    /// The lists that have one of the `changed` elements in a row.
    pub fn around(
        lists: &mut Lists,
        changed: impl Iterator<Item = u32>,
        removed: &FnvHashSet<u32>,
    ) -> Vec<Self> {
        let document = lists.document;
        let (mut touched, mut parents) = (FnvHashSet::default(), FnvHashSet::default());
        for id in changed {
            for element in document.ancestry(id).take_while(|it| touched.insert(it.id)) {
                if lists.is_repeated(element) {
                    parents.extend(lists.parent(element).map(|list| list.id));
                }
            }
        }
        let changing = parents.into_iter().filter_map(|id| document.get(id)).map(|list| {
            let rows = lists.rows_in(list).into_iter().zip(1..).map(|(row, number)| {
                let goes = touched.contains(&row.id) || removed.contains(&row.id);
                (row.id, goes.then(|| Row::read(row, number)))
            });
            Self { id: list.id, offset: offset(list), rows: rows.collect() }
        });
        changing.collect()
    }

    /// The rows that now show another record, each with how it read before.
    pub fn reused(self, lists: &mut Lists) -> Vec<(u32, String)> {
        let document = lists.document;
        let Some(list) = document.get(self.id) else { return Vec::new() };
        let numbers: FnvHashMap<u32, usize> =
            lists.rows_in(list).iter().map(|row| row.id).zip(1..).collect();
        let read = |id| Some(Row::read(document.get(id)?, numbers.get(&id).copied().unwrap_or(0)));
        let mut changes: Vec<(&Row, Row)> = Vec::new();
        for old in self.rows.iter().filter_map(|(_, row)| row.as_ref()) {
            let lost_a_word = |new: &Row| old.words.iter().any(|word| !new.has(word));
            changes.extend(read(old.id).filter(lost_a_word).map(|new| (old, new)));
        }
        if changes.is_empty() {
            return Vec::new();
        }
        let unchanged = self.rows.iter().filter(|(_, row)| row.is_none());
        let unchanged: Vec<Row> = unchanged.filter_map(|(id, _)| read(*id)).collect();
        let all = self.rows.iter().filter_map(|(_, row)| row.as_ref()).chain(&unchanged);
        let stayed = self.rows.iter().filter(|(id, _)| document.get(*id).is_some()).count();
        // Buttons that stand between the rows of a flat grid are no rows of the same kind.
        let tag = |id| document.get(id).map(|it| it.facts().tag.as_str());
        let tags: FnvHashSet<_> = changes.iter().map(|(old, _)| tag(old.id)).collect();
        let setting = Setting {
            before: Census::of(all),
            stayed: self.rows.iter().filter(|(id, _)| tags.contains(&tag(*id))).count(),
            same_elements: stayed == self.rows.len() && numbers.len() <= stayed,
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

/// What the rows of a list had between them.
#[derive(Default)]
struct Census {
    /// In how many of the shown rows each word was.
    words: FnvHashMap<u64, usize>,
    /// How many rows had each wording.
    wordings: FnvHashMap<u64, usize>,
    places: FnvHashSet<u64>,
}

impl Census {
    fn of<'a>(rows: impl Iterator<Item = &'a Row>) -> Self {
        let mut census = Self::default();
        for row in rows.filter(|row| !row.hidden) {
            let words: FnvHashSet<u64> = row.words.iter().map(|word| word.hash).collect();
            words.into_iter().for_each(|word| *census.words.entry(word).or_default() += 1);
            *census.wordings.entry(row.wording()).or_default() += 1;
            census.places.extend(row.place);
        }
        census
    }

    /// The words that only this row had. Measures name it only if nothing else does.
    fn name_of(&self, row: &Row) -> Vec<Word> {
        let mut seen = FnvHashSet::default();
        let own = row.words.iter().copied().filter(|word| {
            let rows = self.words.get(&word.hash).copied().unwrap_or(0);
            word.kind != Kind::Value && rows <= usize::from(!row.hidden) && seen.insert(word.hash)
        });
        let (names, measures): (Vec<_>, Vec<_>) = own.partition(Word::may_name);
        if names.is_empty() { measures } else { names }
    }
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
struct Setting {
    before: Census,
    /// How many of its rows are still there.
    stayed: usize,
    /// Whether no row came or went.
    same_elements: bool,
    shifted: bool,
}

impl Setting {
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
        let reads_as_another = self.before.wordings.get(&new.wording()) == Some(&1)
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
        old.place.is_some() && new.place.is_some_and(|place| !self.before.places.contains(&place))
    }
}

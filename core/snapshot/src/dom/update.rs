//! Taking in what a read found changed, at a cost that grows with the change and not the page.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Change, Document, Element, Ids, Replaced,
    appearance::{Appearance, Sight},
    records::Before,
    relations::Relations,
};

/// What one read found changed.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Update {
    pub pass: u32,
    /// Whether `elements` is the whole document.
    whole: bool,
    root: u32,
    removed: Vec<u32>,
    /// The refs that new elements had before they left the page.
    #[serde(default)]
    returning: Vec<(u32, u32)>,
    behind: Vec<u32>,
    /// Absent if it is as before.
    #[serde(default)]
    appearance: Option<Appearance>,
    /// How many elements may hold a closed shadow root.
    pub suspects: usize,
    #[serde(default)]
    pub growth: Growth,
    /// The addresses of style sheets that the page script may not read for itself.
    #[serde(default, rename = "wantedSheets")]
    pub wanted_sheets: Vec<String>,
    title: String,
    /// The fields that the browser's validation has rejected since the last read, and why.
    #[serde(default)]
    rejected: Vec<(u32, String)>,
    #[allow(clippy::vec_box, reason = "the document keeps the boxes")]
    elements: Vec<Box<Element>>,
}

/// What a read says of itself, from which the driver knows what else to ask.
#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Growth {
    /// How many nodes it saw added since the last read.
    pub added_nodes: u64,
    /// How many closed shadow roots it reads.
    pub closed_roots: usize,
    /// Whether the hooks tell it of every new shadow root.
    pub hooked: bool,
    /// Whether the listeners may have changed since the last read.
    pub relist: bool,
    /// How many elements it restyled, unless that was all of them.
    pub restyled: Option<u32>,
}

impl Document {
    /// Takes in an update, and says whether it changed anything.
    pub fn apply(&mut self, update: Update) -> bool {
        self.untold.clear();
        self.title = update.title;
        if !update.rejected.is_empty() {
            self.rejected = update.rejected;
        }
        let behind = Ids::from_iter(update.behind);
        let appearance = update.appearance.filter(|new| !self.sight.is_of(new));
        let same = (update.root, &behind) == (self.root, &self.behind) && appearance.is_none();
        if same && !update.whole && update.elements.is_empty() && update.removed.is_empty() {
            return false;
        }
        let mut removed = Ids::from_iter(update.removed);
        if update.whole {
            removed.extend(self.elements.keys());
            update.elements.iter().for_each(|element| _ = removed.remove(&element.id));
        }
        let before = Before::of(self, &update.elements, &removed);
        let is_new = self.elements.is_empty() || update.root != self.root;
        let replaced = self.replace(update.elements, &removed);
        behind.symmetric_difference(&self.behind).for_each(|id| self.changes.note(*id));
        (self.root, self.behind) = (update.root, behind);
        if is_new {
            self.index_everything(appearance);
        } else {
            self.index(&replaced, appearance);
        }
        before.compare(self, &update.returning);
        for id in removed.iter().filter(|id| !self.elements.contains_key(id)) {
            self.refs.remove(id);
            self.listeners.remove(id);
            self.frames.remove(id);
            self.records.forget_removed(*id);
        }
        true
    }

    /// Makes the next update work everything out anew, as tests' measure for the usual way.
    #[cfg(test)]
    pub(crate) fn forget_what_is_derived(&mut self) {
        self.is_tangled = true;
        self.records.forget_all_readings();
    }

    /// Stores what was `sent`, and gives what differs from before. A first read replaces nothing.
    fn replace(&mut self, sent: impl IntoIterator<Item = Box<Element>>, removed: &Ids) -> Replaced {
        if self.elements.is_empty() {
            self.elements.extend(sent.into_iter().map(|element| (element.id, element)));
            return Replaced::default();
        }
        let mut replaced: Replaced =
            removed.iter().map(|id| (*id, self.elements.remove(id))).collect();
        for element in sent {
            let id = element.id;
            replaced.entry(id).or_insert(self.elements.insert(id, element));
        }
        replaced.retain(|id, old| old.as_ref() != self.elements.get(id));
        replaced
    }

    /// Brings all that is derived from the elements up to date with those that were `replaced`.
    pub(super) fn index(&mut self, replaced: &Replaced, appearance: Option<Appearance>) {
        let Some(placed) = self.relink(replaced) else { return self.index_everything(appearance) };
        for (id, old) in replaced {
            let (old, new) = (old.as_deref(), self.elements.get(id).map(|new| &**new));
            let change = old.zip(new).map(|(old, new)| Change::between(old, new));
            self.changes.note_as(*id, change.unwrap_or(Change::Facts));
            if let Some((old, new)) = old.zip(new) {
                if !old.child_ids().eq(new.child_ids()) {
                    self.changes.regrouped.insert(*id);
                }
                self.changes.regrouped.extend(self.parent_of(*id).filter(|_| old.tag != new.tag));
            }
            self.relations.replace(old, new, &mut self.changes);
        }
        placed.iter().for_each(|id| self.changes.note(*id));
        if appearance.is_some() || replaced.keys().any(|id| self.sight.depends_on(*id)) {
            let old = self.look_again(appearance);
            self.sight.note_differences(&old, &mut self.changes);
        }
        self.arrange_relations();
        self.forget_readings(replaced, &placed);
    }

    fn index_everything(&mut self, appearance: Option<Appearance>) {
        self.changes.note_everything();
        let in_order = self.untangle();
        self.look_again(appearance);
        self.relations = Relations::default();
        for element in in_order.iter().map(|id| &self.elements[id]) {
            self.relations.replace(None, Some(element), &mut self.changes);
        }
        self.arrange_relations();
        self.records.forget_all_readings();
    }

    /// Works the sight out anew, and gives the one that it replaces.
    fn look_again(&mut self, appearance: Option<Appearance>) -> Sight {
        let appearance = appearance.unwrap_or_else(|| self.sight.appearance().clone());
        std::mem::replace(&mut self.sight, Sight::new(appearance, &self.elements))
    }
}

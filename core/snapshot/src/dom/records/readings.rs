//! What has been worked out about a document's lists, kept so that a change to one row doesn't
//! have all the others read again. Each part is made when first needed, and dropped when an
//! element that it depends on changes.

use super::{
    census::Census,
    likeness::Contents,
    lists::{KEY, PLACE, Rosters, is_declared},
};
use crate::dom::{ById, Document, Element, Ids, Replaced};

#[derive(Debug, Default)]
pub(super) struct Readings {
    pub rosters: Rosters,
    /// By list.
    pub censuses: ById<Census>,
    pub contents: Contents,
}

impl Document {
    /// Drops what depended on the `replaced` elements, and on those `placed` in another parent.
    pub(in crate::dom) fn forget_readings(&mut self, replaced: &Replaced, placed: &[u32]) {
        let mut kept = std::mem::take(&mut self.records.readings);
        for (&id, old) in replaced {
            let Some(new) = self.get(id) else {
                kept.rosters.remove(&id);
                kept.censuses.remove(&id);
                kept.contents.remove(&id);
                continue;
            };
            let Some(old) = old else { continue };
            // A roster depends on what each child says it is, and on the tags of its children.
            let regrouped = !old.child_ids().eq(new.child_ids());
            let reshaped = kind(old) != kind(&new) || regrouped && !is_declared(new);
            for (around, outdated) in
                self.ancestry(id).zip([regrouped, reshaped, old.tag != new.tag])
            {
                if outdated {
                    kept.rosters.remove(&around.id);
                }
            }
        }
        let mut passed = Ids::default();
        for &id in replaced.keys().chain(placed) {
            for element in self.ancestry(id).take_while(|it| passed.insert(it.id)) {
                kept.contents.remove(&element.id);
                let list = self.parent_of(element.id);
                if let Some(census) = list.and_then(|list| kept.censuses.get_mut(&list)) {
                    census.note_change(element.id);
                }
            }
        }
        self.records.readings = kept;
    }
}

fn kind(element: &Element) -> impl PartialEq {
    (&element.tag, element.attribute("role"), element.has(KEY), element.has(PLACE))
}

//! The relations that depend on where elements stand: the order of a control's labels, and what
//! `aria-owns` moves. Only the elements that take part, and those around them, are visited.

use crate::dom::{ById, Document, El, Ids, state, style};

struct Place {
    parent: Option<u32>,
    /// Grows in document order.
    rank: usize,
}

/// What `aria-owns` moves.
#[derive(Debug, Default, PartialEq)]
pub struct Ownership {
    /// What each element takes from elsewhere, in the order that it lists them.
    pub owned: ById<Vec<u32>>,
    /// The owner of every element that is in `owned`.
    pub owners: ById<u32>,
}

impl Document {
    /// The document must hold no cycle.
    pub(in crate::dom) fn arrange_relations(&mut self) {
        let mut places = places(self);
        let rank = |id: &u32| (places.get(id).map(|place| place.rank), *id);
        for control in &self.relations.labelled_twice {
            let labels = self.relations.labels.entry(*control).or_default();
            if !labels.is_sorted_by_key(rank) {
                labels.sort_by_key(rank);
                self.changes.note(*control);
            }
        }
        let mut claimants = self.relations.claimants.clone();
        claimants.sort_by_key(rank);
        let mut ownership = Ownership::default();
        for owner in claimants.into_iter().filter_map(|id| self.get(id)) {
            ownership.adopt(owner, &mut places);
        }
        if ownership != self.relations.ownership {
            for (moved, owner) in ownership.owners.iter().chain(&self.relations.ownership.owners) {
                self.changes.note(*moved);
                self.changes.note(*owner);
            }
            self.relations.ownership = ownership;
        }
    }
}

impl Ownership {
    /// Moves under `owner` what it owns. An element stays where it is if moving it would make a
    /// cycle, or change whether it is shown.
    fn adopt(&mut self, owner: El, places: &mut ById<Place>) {
        let ancestry = |id: u32, places: &ById<Place>| -> Vec<u32> {
            std::iter::successors(Some(id), |id| places.get(id)?.parent).collect()
        };
        let shown = |id: &u32| owner.document.get(*id).is_some_and(is_shown);
        let above = ancestry(owner.id, places);
        if !can_own(owner) || !places.contains_key(&owner.id) || !above.iter().all(shown) {
            return;
        }
        for &id in &owner.owns {
            let around = ancestry(id, places);
            let apart = !above.contains(&id) && !around.contains(&owner.id);
            if apart
                && around.iter().all(shown)
                && let Some(place) = places.get_mut(&id)
                && !self.owners.contains_key(&id)
            {
                place.parent = Some(owner.id);
                self.owners.insert(id, owner.id);
                self.owned.entry(owner.id).or_default().push(id);
            }
        }
    }
}

fn is_shown(element: El) -> bool {
    !element.styled(style::HIDDEN | style::INVISIBLE)
        && !element.in_state(state::EDITABLE)
        && !element.is_unseen()
        && !element.is_shut_off()
}

/// A text field or a picture has no children, and a popup is no part of the button that opens it.
fn can_own(element: El) -> bool {
    let opens_popup = element.filled("aria-haspopup").is_some_and(|kind| kind != "false");
    !matches!(element.tag.as_str(), "input" | "textarea" | "select" | "img")
        && !element.is_frame()
        && (!opens_popup || element.is("role", "combobox"))
}

fn places(document: &Document) -> ById<Place> {
    let relations = &document.relations;
    let labels = relations.labelled_twice.iter().flat_map(|control| &relations.labels[control]);
    let claimed = relations.claimants.iter().flat_map(|id| &document.elements[id].owns);
    let mut wanted = Ids::default();
    for id in labels.chain(claimed).chain(&relations.claimants) {
        document.ancestry(*id).take_while(|it| wanted.insert(it.id)).for_each(drop);
    }
    let mut places = ById::default();
    let mut stack = Vec::from_iter(wanted.get(&document.root).map(|root| (*root, None)));
    while let Some((id, parent)) = stack.pop() {
        let rank = places.len();
        places.insert(id, Place { parent, rank });
        let children = document.elements[&id].child_ids().filter(|child| wanted.contains(child));
        stack.extend(children.rev().map(|child| (child, Some(id))));
    }
    places
}

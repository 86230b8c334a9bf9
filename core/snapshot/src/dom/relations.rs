//! What elements say about other elements, indexed once for each update.

use fnv::FnvHashSet;

use super::{ById, Document, El, state, style};

/// The links between one document's elements.
#[derive(Debug, Default)]
pub struct Relations {
    /// Each control's labels, in document order.
    pub(crate) labels: ById<Vec<u32>>,
    /// What each element takes from elsewhere through `aria-owns`, in the order that it lists them.
    pub(crate) owned: ById<Vec<u32>>,
    /// Every element that is in `owned`.
    pub(crate) moved: FnvHashSet<u32>,
    /// The elements that an `aria-activedescendant` points to.
    pub(crate) active: FnvHashSet<u32>,
    /// The custom elements that have a definition, oldest first.
    pub(super) custom: Vec<u32>,
    /// The frame elements that aren't hidden, oldest first.
    pub(super) drawn_frames: Vec<u32>,
}

struct Place {
    parent: Option<u32>,
    /// How many elements come before it in the document.
    rank: usize,
}

impl Relations {
    /// `document` must hold no cycle.
    pub(super) fn of(document: &Document) -> Self {
        let (mut relations, mut owners) = (Self::default(), Vec::<u32>::new());
        for element in document.elements.values() {
            if let Some(control) = element.control {
                relations.labels.entry(control).or_default().push(element.id);
            }
            let shown = !element.styled(style::HIDDEN);
            relations.active.extend(element.active_descendant.filter(|_| shown));
            relations.custom.extend(element.in_state(state::CUSTOM).then_some(element.id));
            relations.drawn_frames.extend((shown && element.is_frame()).then_some(element.id));
            owners.extend((!element.owns.is_empty()).then_some(element.id));
        }
        relations.custom.sort_unstable();
        relations.drawn_frames.sort_unstable();
        if owners.is_empty() && relations.labels.values().all(|labels| labels.len() == 1) {
            return relations;
        }
        let mut places = places(document);
        for ids in relations.labels.values_mut().chain([&mut owners]) {
            ids.sort_by_key(|id| places.get(id).map(|place| place.rank));
        }
        for owner in owners.into_iter().filter_map(|id| document.get(id)) {
            relations.adopt(owner, &mut places);
        }
        relations
    }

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
                && self.moved.insert(id)
            {
                place.parent = Some(owner.id);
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
    let mut places = ById::default();
    places.reserve(document.elements.len());
    let mut stack = Vec::from_iter(document.get(document.root).map(|root| (root, None)));
    while let Some((element, parent)) = stack.pop() {
        let rank = places.len();
        places.insert(element.id, Place { parent, rank });
        let first = stack.len();
        stack.extend(element.children().map(|child| (child, Some(element.id))));
        stack[first..].reverse();
    }
    places
}

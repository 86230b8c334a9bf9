//! What layout adds to the facts of each element: what can't be seen, and the order of the rest.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ById, Changes, Elements, Ids, listens};

/// How the page looks, as the page script's `appearance.ts` finds it.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
pub struct Appearance {
    /// The subtrees that have boxes but are transparent, off the screen or clipped away.
    unseen: Vec<u32>,
    /// The elements with `aria-hidden` or `inert` that show content, as opposed to decoration.
    exposed: Vec<u32>,
    /// For an element whose content is seen out of order, the indices of that content as seen.
    order: Vec<(u32, Vec<usize>)>,
    /// The elements whose listeners decide whether something counts as seen.
    asked: Vec<u32>,
    /// The document's address, if it is a PDF.
    pdf: Option<String>,
}

/// An [`Appearance`], arranged for looking elements up.
#[derive(Debug, Default)]
pub struct Sight {
    appearance: Appearance,
    /// The elements that `appearance` calls unseen or gives an order, whether or not they are there.
    named: Ids,
    unseen: Ids,
    exposed: Ids,
    order: ById<Vec<usize>>,
}

impl Sight {
    /// `elements` must hold no cycle.
    pub(crate) fn new(appearance: Appearance, elements: &Elements) -> Self {
        let (mut unseen, mut open) = (Ids::default(), appearance.unseen.clone());
        while let Some(id) = open.pop() {
            let inside = elements.get(&id).filter(|_| unseen.insert(id));
            open.extend(inside.into_iter().flat_map(|it| it.child_ids()));
        }
        let has_each_once = |(id, order): &&(u32, Vec<usize>)| {
            let mut sorted = order.clone();
            sorted.sort_unstable();
            elements.get(id).is_some_and(|it| sorted.into_iter().eq(0..it.content.len()))
        };
        let order = appearance.order.iter().filter(has_each_once).cloned().collect();
        let exposed = appearance.exposed.iter().copied().collect();
        let ordered = appearance.order.iter().map(|(id, _)| *id);
        let named = ordered.chain(appearance.unseen.iter().copied()).collect();
        Self { appearance, named, unseen, exposed, order }
    }

    pub(super) fn appearance(&self) -> &Appearance {
        &self.appearance
    }

    /// Whether it must be worked out anew when the element changes.
    pub(super) fn depends_on(&self, id: u32) -> bool {
        self.named.contains(&id) || self.unseen.contains(&id)
    }

    pub(super) fn note_differences(&self, old: &Self, changes: &mut Changes) {
        if self.pdf() != old.pdf() {
            changes.note_everything();
        }
        for (one, other) in [(self, old), (old, self)] {
            let ordered = one.order.keys().filter(|id| one.order.get(id) != other.order.get(id));
            let unseen = one.unseen.difference(&other.unseen);
            let exposed = one.exposed.difference(&other.exposed);
            ordered.chain(unseen).chain(exposed).for_each(|id| changes.note(*id));
        }
    }

    pub(crate) fn is_of(&self, appearance: &Appearance) -> bool {
        self.appearance == *appearance
    }

    pub(crate) fn hides(&self, id: u32) -> bool {
        self.unseen.contains(&id)
    }

    pub(crate) fn exposes(&self, id: u32) -> bool {
        self.exposed.contains(&id)
    }

    /// Whether the element's content is seen out of order.
    pub(crate) fn reorders(&self, id: u32) -> bool {
        self.order.contains_key(&id)
    }

    /// The index of the part of an element's content that is seen in the given place.
    pub(crate) fn seen_at(&self, id: u32, place: usize) -> usize {
        self.order.get(&id).and_then(|order| order.get(place)).copied().unwrap_or(place)
    }

    pub(crate) fn pdf(&self) -> Option<&str> {
        self.appearance.pdf.as_deref()
    }

    /// What the page script asked to know of `listeners`, which no script can see.
    pub(super) fn answers(&self, listeners: &ById<u8>) -> Vec<(u32, u8)> {
        let answer = |id: &u32| Some((*id, listeners.get(id)? & (listens::HOVER | listens::WHEEL)));
        self.appearance.asked.iter().filter_map(answer).filter(|(_, bits)| *bits != 0).collect()
    }
}

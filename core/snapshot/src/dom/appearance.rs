//! What layout adds to the facts of each element: what can't be seen, and the order of the rest.

use fnv::FnvHashSet;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{ById, Content, Element, listens};

/// How the page looks, as the page script's `appearance.ts` finds it.
#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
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
    unseen: FnvHashSet<u32>,
    exposed: FnvHashSet<u32>,
    order: ById<Vec<usize>>,
}

impl Sight {
    /// `elements` must hold no cycle.
    pub(crate) fn new(appearance: Appearance, elements: &ById<Element>) -> Self {
        let (mut unseen, mut open) = (FnvHashSet::default(), appearance.unseen.clone());
        while let Some(id) = open.pop() {
            let inside = elements.get(&id).filter(|_| unseen.insert(id));
            open.extend(inside.iter().flat_map(|it| &it.content).filter_map(|part| match part {
                Content::Element(child) => Some(*child),
                Content::Text(_) => None,
            }));
        }
        let has_each_once = |(id, order): &&(u32, Vec<usize>)| {
            let mut sorted = order.clone();
            sorted.sort_unstable();
            elements.get(id).is_some_and(|it| sorted.into_iter().eq(0..it.content.len()))
        };
        let order = appearance.order.iter().filter(has_each_once).cloned().collect();
        let exposed = appearance.exposed.iter().copied().collect();
        Self { appearance, unseen, exposed, order }
    }

    pub(super) fn take_appearance(&mut self) -> Appearance {
        std::mem::take(&mut self.appearance)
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

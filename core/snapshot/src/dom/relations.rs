//! What elements say about other elements, and which are of a kind, kept up to date one element at
//! a time.

mod order;

use self::order::Ownership;
use super::{ById, Changes, Element, state, style};

/// The indexes of one document. Lists of ids are sorted, oldest first, unless they say otherwise.
#[derive(Debug, Default)]
pub struct Relations {
    /// Each control's labels, in document order.
    pub labels: ById<Vec<u32>>,
    /// The controls with more than one label.
    labelled_twice: Vec<u32>,
    /// For each element, those that name it in their `aria-labelledby`.
    pub named_after: ById<Vec<u32>>,
    /// For each element, those that are shown and name it as their `aria-activedescendant`.
    pub active: ById<Vec<u32>>,
    /// The elements that have `aria-owns`.
    claimants: Vec<u32>,
    pub ownership: Ownership,
    /// The custom elements that have a definition.
    pub custom: Vec<u32>,
    /// The frame elements that aren't hidden.
    pub drawn_frames: Vec<u32>,
    pub titles: Vec<u32>,
    /// The elements that have `aria-setsize`.
    pub sized: Vec<u32>,
}

impl Relations {
    /// Takes an element's `old` facts out and its `new` ones in, and notes the other elements that
    /// this changes.
    pub(super) fn replace(
        &mut self,
        old: Option<&Element>,
        new: Option<&Element>,
        changes: &mut Changes,
    ) {
        for (element, listed) in [(old, false), (new, true)] {
            if let Some(element) = element {
                self.list(element, listed, changes);
            }
        }
    }

    fn list(&mut self, element: &Element, listed: bool, changes: &mut Changes) {
        let (id, shown) = (element.id, !element.styled(style::HIDDEN));
        if let Some(control) = element.control {
            let labels = self.labels.entry(control).or_default();
            labels.retain(|label| *label != id);
            labels.extend(listed.then_some(id));
            set(&mut self.labelled_twice, control, labels.len() > 1);
            if labels.is_empty() {
                self.labels.remove(&control);
            }
            changes.note(control);
        }
        for label in &element.labelled_by {
            set_under(&mut self.named_after, *label, id, listed);
        }
        if let Some(active) = element.active_descendant.filter(|_| shown) {
            set_under(&mut self.active, active, id, listed);
            changes.note(active);
        }
        for (list, belongs) in [
            (&mut self.claimants, !element.owns.is_empty()),
            (&mut self.custom, element.in_state(state::CUSTOM)),
            (&mut self.drawn_frames, shown && element.is_frame()),
            (&mut self.titles, element.tag == "title"),
            (&mut self.sized, element.has("aria-setsize")),
        ] {
            if belongs {
                set(list, id, listed);
            }
        }
    }
}

/// Puts `id` into a sorted list, or takes it out.
fn set(list: &mut Vec<u32>, id: u32, listed: bool) {
    match list.binary_search(&id) {
        Ok(at) if !listed => _ = list.remove(at),
        Err(at) if listed => list.insert(at, id),
        _ => {}
    }
}

fn set_under(lists: &mut ById<Vec<u32>>, key: u32, id: u32, listed: bool) {
    let list = lists.entry(key).or_default();
    set(list, id, listed);
    if list.is_empty() {
        lists.remove(&key);
    }
}

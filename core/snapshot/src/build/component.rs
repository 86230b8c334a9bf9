//! One line for a web component that is one control.
//!
//! Such a component wraps its control in boxes that listen for the pointer, and fills it with more.
//! A click on any of them is a click on the control, so they lose their lines and their refs. They
//! stay directories in paths.

use super::Placed;
use crate::{
    Entry, Node,
    dom::{El, state},
    role::{self, GENERIC},
    walk::{Step, Walk},
};

/// A component with more elements of its own than this is more than one control.
const MOST_PARTS: usize = 24;

/// `items` are in document order.
pub(super) fn merge(items: &mut [Placed]) {
    // Backwards, so that a control is merged before the one that may be wrapped around it.
    for index in (0..items.len()).rev() {
        let item = &items[index];
        if item.wants_ref && item.is_part && is_pressed(&item.entry.node.role) {
            empty(items, index);
            unbox(items, index);
        }
    }
}

/// Whether the element is a host with few elements of its own, leaving out what the page put in
/// its slots. The host and those elements are its parts.
pub(super) fn is_small_host(element: El) -> bool {
    if !element.in_state(state::CUSTOM) {
        return false;
    }
    let (mut walk, mut parts) = (Walk::new(element), 0);
    while let Some(step) = walk.next().filter(|_| parts <= MOST_PARTS) {
        let Step::Enter(element) = step else { continue };
        parts += 1;
        if element.tag == "slot" {
            walk.prune();
        }
    }
    parts <= MOST_PARTS
}

/// Whether the element is a part, for one that wasn't reached from its parent.
pub(super) fn is_part(element: El) -> bool {
    let around = element.document.ancestry(element.id).take(MOST_PARTS);
    around.take_while(|it| it.id == element.id || it.tag != "slot").any(is_small_host)
}

pub(super) fn is_pressed(role: &str) -> bool {
    role::is_widget(role) && role::is_named_by_content(role)
}

/// Whether its line says no more than that it takes the pointer or the focus.
fn is_plain(item: &Entry, control: &Entry) -> bool {
    let passing = |state: &String| {
        matches!(state.as_str(), "clickable" | "hoverable" | "focusable")
            || control.node.states.contains(state)
    };
    item.node.role == GENERIC
        && is_named_like(item, control)
        && item.node.states.iter().all(passing)
}

fn is_named_like(item: &Entry, control: &Entry) -> bool {
    let [own, controls] = [item, control].map(|it| &it.node.name);
    own.is_empty() || controls.is_empty() || own == controls
}

/// Silences the boxes inside a control.
fn empty(items: &mut [Placed], control: usize) {
    // In a chip or a tab that the page made by hand, a clickable icon is often its close button.
    let native = matches!(items[control].entry.tag.as_str(), "button" | "a");
    for index in control + 1..items[control].end {
        let item = &items[index].entry;
        let own_click = !native && item.node.states.iter().any(|state| state == "clickable");
        if items[index].is_part && !own_click && is_plain(item, &items[control].entry) {
            silence(&mut items[index]);
        }
    }
}

/// Silences the boxes around a control that hold nothing else, and a host that repeats its role.
fn unbox(items: &mut [Placed], control: usize) {
    let mut inner = control;
    while let Some(outer) = items[inner].parent.filter(|&at| items[at].is_part) {
        let (wrapper, own) = (&items[outer].entry, &items[control].entry);
        let beside = (outer + 1..inner).chain(items[inner].end..items[outer].end);
        // A ripple only follows the pointer. Anything clickable is a second control.
        let is_ornament = |at: usize| {
            let item = &items[at].entry;
            item.silent || is_plain(item, own) && item.node.states == ["hoverable"]
        };
        let repeats = wrapper.node.role == own.node.role && is_named_like(wrapper, own);
        if !(repeats || is_plain(wrapper, own)) || !beside.clone().all(is_ornament) {
            return;
        }
        let Node { name, mut states, .. } = wrapper.node.clone();
        let node = &mut items[control].entry.node;
        states.retain(|state| repeats && !node.states.contains(state));
        node.states.extend(states);
        if !name.is_empty() {
            (node.name, node.hint) = (name, None);
        }
        beside.chain([outer]).for_each(|at| silence(&mut items[at]));
        inner = outer;
    }
}

fn silence(item: &mut Placed) {
    item.entry.node = Node { role: GENERIC.to_owned(), ..Node::default() };
    (item.entry.silent, item.wants_ref) = (true, false);
}

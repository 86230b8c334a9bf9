//! One line for a web component that is one control.
//!
//! Such a component wraps its control in boxes that listen for the pointer, and fills it with more.
//! A click on any of them is a click on the control, so they lose their lines and their refs. They
//! stay directories in paths.

use fnv::FnvHashSet;

use super::{
    Item, Node,
    dom::{Documents, El, Handle},
    role::{self, GENERIC},
    walk::{Step, Walk},
};

/// A component with more elements of its own than this is more than one control.
const MOST_PARTS: usize = 24;

/// `items` are in document order, each with whether it should have a ref.
pub(super) fn merge(items: &mut [(Item, bool)], documents: &Documents) {
    let hosts = documents.values().flat_map(|document| document.custom_elements());
    let parts: FnvHashSet<Handle> = hosts.flat_map(parts_of).collect();
    if parts.is_empty() {
        return;
    }
    // Backwards, so that a control is merged before the one that may be wrapped around it.
    for index in (0..items.len()).rev() {
        let (item, has_ref) = &items[index];
        if *has_ref && parts.contains(&item.handle) && is_pressed(&item.node.role) {
            empty(items, index, &parts);
            unbox(items, index, &parts);
        }
    }
    for index in 0..items.len() {
        let parent = items[index].0.parent.map(|parent| &items[parent].0);
        let depth = parent.map_or(0, |parent| parent.node.depth + u32::from(!parent.silent));
        items[index].0.node.depth = depth;
    }
}

/// The host and its own elements, without what the page put in its slots.
fn parts_of(host: El) -> Vec<Handle> {
    let (mut walk, mut parts) = (Walk::new(host), Vec::new());
    while let Some(step) = walk.next() {
        let Step::Enter(element) = step else { continue };
        if parts.len() == MOST_PARTS {
            return Vec::new();
        }
        parts.push(element.handle());
        if element.tag == "slot" {
            walk.prune();
        }
    }
    parts
}

fn is_pressed(role: &str) -> bool {
    role::is_widget(role) && role::is_named_by_content(role)
}

/// Whether its line says no more than that it takes the pointer or the focus.
fn is_plain(item: &Item, control: &Item) -> bool {
    let passing = |state: &String| {
        matches!(state.as_str(), "clickable" | "hoverable" | "focusable")
            || control.node.states.contains(state)
    };
    item.node.role == GENERIC
        && is_named_like(item, control)
        && item.node.states.iter().all(passing)
}

fn is_named_like(item: &Item, control: &Item) -> bool {
    let [own, controls] = [item, control].map(|it| &it.node.name);
    own.is_empty() || controls.is_empty() || own == controls
}

/// Silences the boxes inside a control.
fn empty(items: &mut [(Item, bool)], control: usize, parts: &FnvHashSet<Handle>) {
    // In a chip or a tab that the page made by hand, a clickable icon is often its close button.
    let native = matches!(items[control].0.tag.as_str(), "button" | "a");
    for index in control + 1..items[control].0.end {
        let item = &items[index].0;
        let own_click = !native && item.node.states.iter().any(|state| state == "clickable");
        if parts.contains(&item.handle) && !own_click && is_plain(item, &items[control].0) {
            silence(&mut items[index]);
        }
    }
}

/// Silences the boxes around a control that hold nothing else, and a host that repeats its role.
fn unbox(items: &mut [(Item, bool)], control: usize, parts: &FnvHashSet<Handle>) {
    let mut inner = control;
    while let Some(outer) = items[inner].0.parent.filter(|&at| parts.contains(&items[at].0.handle))
    {
        let (wrapper, own) = (&items[outer].0, &items[control].0);
        let beside = (outer + 1..inner).chain(items[inner].0.end..wrapper.end);
        // A ripple only follows the pointer. Anything clickable is a second control.
        let is_ornament = |at: usize| {
            let item = &items[at].0;
            item.silent || is_plain(item, own) && item.node.states == ["hoverable"]
        };
        let repeats = wrapper.node.role == own.node.role && is_named_like(wrapper, own);
        if !(repeats || is_plain(wrapper, own)) || !beside.clone().all(is_ornament) {
            return;
        }
        let Node { name, mut states, .. } = wrapper.node.clone();
        let node = &mut items[control].0.node;
        states.retain(|state| repeats && !node.states.contains(state));
        node.states.extend(states);
        if !name.is_empty() {
            (node.name, node.hint) = (name, None);
        }
        beside.chain([outer]).for_each(|at| silence(&mut items[at]));
        inner = outer;
    }
}

fn silence((item, wants_ref): &mut (Item, bool)) {
    item.node = Node { role: GENERIC.to_owned(), ..Node::default() };
    (item.silent, *wants_ref) = (true, false);
}

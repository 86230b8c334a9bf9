//! What one element's line says, before its children are known.

use super::{Draft, Scope, partial, said::Said};
use crate::{
    Node,
    dom::{Documents, El, state, style},
    name::{self, Source},
    plain,
    role::{self, GENERIC, Setting},
    states,
};

pub(super) fn of<'a>(
    documents: &Documents,
    element: El<'a>,
    role: &'static str,
    outer: Scope,
) -> Draft<'a> {
    let mut draft = Draft { whole: true, ..Draft::part_of(element, role, Node::default()) };
    if element.styled(style::INVISIBLE) {
        return draft;
    }
    if outer.inert && role == GENERIC {
        return draft;
    }
    if let Some(control) = element.control.and_then(|id| element.document.get(id)) {
        return label(draft, control);
    }
    let pointer = element.styled(style::POINTER) && !outer.pointer && !outer.in_control;
    let affordances = states::affordances(element, role, pointer);
    let name =
        name::of(element, role).filter(|(_, source)| role != GENERIC || *source != Source::Title);
    let (name, source) = name.unwrap_or((String::new(), Source::Author));
    let picture = role == "image" && !outer.in_control;
    draft.wants_ref = !outer.in_dropdown
        && !outer.inert
        && (role::is_widget(role)
            || picture
            || matches!(role, "canvas" | "video" | "audio" | "dialog" | "alertdialog")
            || !affordances.is_empty()
            || role == GENERIC && element.document.relations.active.contains_key(&element.id)
            || !name.is_empty() && !outer.in_control && !role::is_named_by_content(role));
    if source == Source::Content {
        draft.said = Some(Said::by_content(element, role, &name));
    }
    let node = &mut draft.node;
    node.name = name;
    node.level = states::level(element, role);
    node.value = if element.in_state(state::EDITABLE) && role::is_field(role) {
        Some(plain::text(documents, element)).filter(|text| !text.is_empty())
    } else if element.tag == "li" && !role::is_field(role) {
        // Its marker, if that says more than its place does.
        element.value.clone()
    } else {
        states::value(element, role)
    };
    node.states =
        states::words(element, role, outer.details_open.filter(|_| element.tag == "summary"));
    node.states.extend(affordances.into_iter().map(str::to_owned));
    if element.tag == "canvas" {
        node.states.push(partial::NOT_SHOWN.to_owned());
    }
    if outer.in_dropdown {
        // The drop-down's value already says which option is chosen.
        node.states.retain(|state| state != "selected");
    }
    draft
}

/// A label's text is its control's name. If the control is hidden, as styled checkboxes and file
/// inputs often are, the label is what people use, so it takes the control's place.
fn label<'a>(mut draft: Draft<'a>, control: El<'a>) -> Draft<'a> {
    let role = role::of(control, Setting::default());
    let hidden = control.styled(style::HIDDEN | style::INVISIBLE)
        || control.is_unseen()
        || control.is_passed_over()
        || control.has("inert");
    if hidden && !matches!(control.input_type().as_str(), "checkbox" | "radio" | "file") {
        return draft;
    }
    let name = name::of(control, role).map(|(name, _)| name).unwrap_or_default();
    draft.said = Said::by_label(draft.element, control, &name);
    if hidden {
        let (value, states) = (states::value(control, role), states::words(control, role, None));
        draft.role = role;
        draft.node = Node { name, value, states, ..Node::default() };
        draft.wants_ref = true;
    }
    draft
}

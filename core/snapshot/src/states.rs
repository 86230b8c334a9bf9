//! An element's value, level and state words.

use super::{
    dom::{El, listens, state, style},
    role,
};

/// What to call a state's absence when a diff reports that it went.
pub(super) const OPPOSITES: &[(&str, &str)] = &[
    ("checked", "unchecked"),
    ("mixed", "unchecked"),
    ("pressed", "unpressed"),
    ("selected", "unselected"),
    ("active", "inactive"),
    ("disabled", "enabled"),
    ("readonly", "editable"),
    ("invalid", "valid"),
    ("required", "optional"),
    ("busy", "idle"),
    ("current", "not-current"),
    ("ascending", "unsorted"),
    ("descending", "unsorted"),
    ("looks-selected", "looks-unselected"),
    ("looks-disabled", "looks-enabled"),
];

/// `expanded` is the state of the `<details>` that a summary opens.
pub(super) fn words(element: El, role: &str, expanded: Option<bool>) -> Vec<String> {
    let active = element.document.relations.active.contains_key(&element.id);
    if element.attributes.is_empty()
        && !active
        && element.state == 0
        && expanded.is_none()
        && role != "textbox"
    {
        return Vec::new();
    }
    let aria = |name| element.is(name, "true");
    let claimed = |name| element.filled(name).is_some_and(|value| value != "false");
    let has = |bits| element.in_state(bits);
    let own = |name| role::is_widget(role) && element.has(name);
    let disabled = has(state::DISABLED) || aria("aria-disabled");
    // A class is only a guess at a state, so it yields to one that the element declares.
    let declares = || {
        role::is_field(role)
            || has(state::CHECKED | state::SELECTED)
            || ["aria-checked", "aria-pressed", "aria-selected", "aria-expanded", "aria-current"]
                .iter()
                .any(|name| element.has(name))
    };
    let words = [
        ("checked", has(state::CHECKED) || aria("aria-checked") && element.tag != "input"),
        ("mixed", has(state::MIXED) || element.is("aria-checked", "mixed")),
        ("pressed", aria("aria-pressed")),
        ("selected", has(state::SELECTED) || aria("aria-selected")),
        ("active", active),
        ("expanded", has(state::EXPANDED) || aria("aria-expanded") || expanded == Some(true)),
        (
            "collapsed",
            has(state::COLLAPSED)
                || element.is("aria-expanded", "false")
                || expanded == Some(false),
        ),
        ("has-popup", claimed("aria-haspopup") && !element.has("aria-expanded")),
        ("looks-selected", has(state::LOOKS_SELECTED) && !declares()),
        ("current", claimed("aria-current")),
        ("ascending", element.is("aria-sort", "ascending")),
        ("descending", element.is("aria-sort", "descending")),
        ("password", has(state::SECRET)),
        ("multiline", element.tag == "textarea"),
        ("file", element.input_type() == "file"),
        ("multiple", own("multiple")),
        ("required", own("required") || aria("aria-required")),
        ("readonly", own("readonly") || aria("aria-readonly")),
        ("disabled", disabled),
        ("looks-disabled", has(state::LOOKS_DISABLED) && !disabled),
        ("invalid", has(state::INVALID) || claimed("aria-invalid")),
        ("busy", aria("aria-busy")),
    ];
    // A flat list of rows or items shows its nesting by indentation, which only this attribute tells.
    let level = element.filled("aria-level").and_then(|level| level.parse::<u32>().ok());
    let level = level.filter(|_| matches!(role, "row" | "treeitem" | "listitem"));
    let words = words.into_iter().filter(|(_, on)| *on).map(|(word, _)| word.to_owned());
    level.map(|level| format!("level-{level}")).into_iter().chain(words).collect()
}

/// What can be done to an element that its role doesn't already say. `pointer` is whether the hand
/// cursor starts at it.
pub(super) fn affordances(element: El, role: &str, pointer: bool) -> Vec<&'static str> {
    if matches!(element.tag.as_str(), "html" | "body") {
        return if element.styled(style::SCROLLS) && element.tag == "body" {
            vec!["scrollable"]
        } else {
            Vec::new()
        };
    }
    let plain = !role::is_widget(role) && role != "canvas";
    let focusable = element.filled("tabindex").is_some_and(|index| !index.starts_with('-'));
    let draggable = element.is("draggable", "true");
    let clickable = element.listens(listens::CLICK) || pointer && !draggable;
    let scrollable = element.styled(style::SCROLLS) && element.tag != "textarea";
    let words = [
        ("clickable", plain && clickable),
        ("hoverable", plain && !clickable && element.listens(listens::HOVER)),
        ("focusable", plain && !clickable && !scrollable && focusable),
        ("draggable", draggable),
        ("droppable", element.listens(listens::DROP)),
        ("scrollable", scrollable),
    ];
    words.into_iter().filter(|(_, on)| *on).map(|(word, _)| word).collect()
}

pub(super) fn value(element: El, role: &str) -> Option<String> {
    let has_value = role::is_field(role) || matches!(role, "progressbar" | "meter");
    if !has_value && element.input_type() != "file" {
        return None;
    }
    let spoken = element.filled("aria-valuetext").filter(|_| !element.in_state(state::SECRET));
    let value = spoken.or(element.value.as_deref()).or(element.filled("aria-valuenow"));
    // A list's options say which of them are chosen.
    value.filter(|value| !value.is_empty() && role != "listbox").map(str::to_owned)
}

pub(super) fn level(element: El, role: &str) -> Option<u8> {
    let declared = || element.filled("aria-level")?.parse().ok();
    let native = || element.tag.strip_prefix('h')?.parse().ok();
    (role == "heading").then(|| declared().or_else(native).unwrap_or(2))
}

//! The roles that snapshots know, by what they mean for a line and for a name.

const WIDGETS: &[&str] = &[
    "button",
    "link",
    "textbox",
    "searchbox",
    "checkbox",
    "radio",
    "switch",
    "combobox",
    "listbox",
    "option",
    "slider",
    "spinbutton",
    "tab",
    "menuitem",
    "menuitemcheckbox",
    "menuitemradio",
    "treeitem",
    "scrollbar",
    "DisclosureTriangle",
    "Date",
    "DateTime",
    "InputTime",
    "ColorWell",
];

const LANDMARKS: &[&str] =
    &["banner", "complementary", "contentinfo", "form", "main", "navigation", "region", "search"];

/// Roles that hold other things, and so lend nothing to the name of what they are inside.
const CONTAINERS: &[&str] = &[
    "alert",
    "alertdialog",
    "application",
    "article",
    "dialog",
    "document",
    "feed",
    "figure",
    "grid",
    "group",
    "log",
    "marquee",
    "menu",
    "menubar",
    "note",
    "radiogroup",
    "status",
    "tablist",
    "tabpanel",
    "timer",
    "toolbar",
    "tree",
    "treegrid",
    "blockquote",
    "table",
];

const OTHERS: &[&str] = &[
    "caption",
    "cell",
    "columnheader",
    "definition",
    "deletion",
    "gridcell",
    "heading",
    "image",
    "insertion",
    "list",
    "listitem",
    "math",
    "meter",
    "paragraph",
    "progressbar",
    "row",
    "rowheader",
    "separator",
    "term",
    "tooltip",
];

/// Roles that mark up words or group rows. Such an element gets no line for its role alone.
const MARKUP: &[&str] = &[
    "code",
    "emphasis",
    "mark",
    "rowgroup",
    "sectionfooter",
    "sectionheader",
    "strong",
    "subscript",
    "superscript",
    "time",
];

/// The role that a word of a `role` attribute spells, in any case.
pub(super) fn spelled(word: &str) -> Option<&'static str> {
    let all = [WIDGETS, LANDMARKS, CONTAINERS, OTHERS, MARKUP].into_iter().flatten();
    all.copied()
        .filter(|role| role.starts_with(char::is_lowercase))
        .find(|role| role.eq_ignore_ascii_case(word))
}

pub(super) fn is_markup(role: &str) -> bool {
    MARKUP.contains(&role)
}

pub fn is_widget(role: &str) -> bool {
    WIDGETS.contains(&role)
}

pub fn is_landmark(role: &str) -> bool {
    LANDMARKS.contains(&role)
}

pub fn is_container(role: &str) -> bool {
    CONTAINERS.contains(&role) || is_landmark(role)
}

pub fn is_cell(role: &str) -> bool {
    matches!(role, "cell" | "gridcell" | "columnheader" | "rowheader")
}

/// Whether the role holds a value that a person enters.
pub fn is_field(role: &str) -> bool {
    is_widget(role) && !is_named_by_content(role)
}

pub fn is_named_by_content(role: &str) -> bool {
    role.starts_with("menuitem")
        || matches!(role, "button" | "link" | "heading" | "option" | "tab" | "treeitem" | "tooltip")
        || matches!(role, "checkbox" | "radio" | "switch" | "DisclosureTriangle")
}

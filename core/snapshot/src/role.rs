//! An element's role, spelled as Chrome's accessibility tree spells it.

use super::dom::{El, listens, state};

/// The role of an element that means nothing by itself.
pub const GENERIC: &str = "generic";
/// The role of a run of text.
pub const TEXT: &str = "text";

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

/// What an element's ancestors mean for its role.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    /// Inside an article, section or the like, where a header is no page banner.
    sectioned: bool,
    table: Table,
    /// In a row that has data cells, where a `<th>` heads the row.
    data_row: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Table {
    #[default]
    Data,
    Grid,
    Layout,
}

impl Setting {
    /// The setting of the children of `element`, whose role is `role`.
    pub fn inside(mut self, element: El, role: &str) -> Self {
        match element.tag.as_str() {
            "article" | "aside" | "main" | "nav" | "section" => self.sectioned = true,
            "tr" => self.data_row = element.children().any(|cell| cell.tag == "td"),
            "table" if role == GENERIC => self.table = Table::Layout,
            "table" if role == "table" => self.table = Table::Data,
            "table" => self.table = Table::Grid,
            "html" => self = Self::default(),
            _ => {}
        }
        self
    }
}

pub fn of(element: El, setting: Setting) -> &'static str {
    let native = native(element, setting);
    let declared = element.attribute("role").into_iter().flat_map(str::split_ascii_whitespace);
    match declared.filter_map(known).next() {
        // A control can't give up its role.
        Some(GENERIC) if is_widget(native) => native,
        Some(role) => role,
        None => native,
    }
}

fn known(word: &str) -> Option<&'static str> {
    match word.to_ascii_lowercase().as_str() {
        "none" | "presentation" | "generic" | "rowgroup" => Some(GENERIC),
        "img" => Some("image"),
        "doc-backlink" | "doc-biblioref" | "doc-glossref" | "doc-noteref" => Some("link"),
        word => [WIDGETS, LANDMARKS, CONTAINERS, OTHERS].concat().into_iter().find(|r| *r == word),
    }
}

fn native(element: El, setting: Setting) -> &'static str {
    let labelled = || {
        !element.labelled_by.is_empty()
            || element.filled("aria-label").or(element.filled("title")).is_some()
    };
    match element.tag.as_str() {
        "a" | "area" if element.has("href") || element.has("xlink:href") => "link",
        "a" if element.listens(listens::CLICK) => "link",
        "button" => "button",
        "input" => input(element),
        "textarea" => "textbox",
        "select" if is_dropdown(element) => "combobox",
        "select" => "listbox",
        "option" => "option",
        "summary" => "DisclosureTriangle",
        _ if element.in_state(state::EDITABLE) => "textbox",
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => "heading",
        "p" => "paragraph",
        "ul" | "ol" | "menu" => "list",
        "li" => "listitem",
        "dt" => "term",
        "dd" => "definition",
        "img" if element.attribute("alt") != Some("") || labelled() => "image",
        "svg" if labelled() || element.children().any(|child| child.tag == "title") => "image",
        "canvas" => "canvas",
        "video" => "video",
        "audio" => "audio",
        "iframe" | "frame" | "object" | "embed" => "iframe",
        "main" => "main",
        "nav" => "navigation",
        "aside" => "complementary",
        "form" => "form",
        "search" => "search",
        "header" if !setting.sectioned => "banner",
        "footer" if !setting.sectioned => "contentinfo",
        "section" if labelled() => "region",
        "article" => "article",
        "blockquote" => "blockquote",
        "dialog" => "dialog",
        "fieldset" | "optgroup" => "group",
        "figure" => "figure",
        "output" => "status",
        "progress" => "progressbar",
        "meter" => "meter",
        "del" | "s" => "deletion",
        "ins" => "insertion",
        "table" => "table",
        "tr" | "td" | "th" if setting.table == Table::Layout => GENERIC,
        "tr" => "row",
        "td" if setting.table == Table::Grid => "gridcell",
        "td" => "cell",
        "th" if element.is("scope", "col") => "columnheader",
        "th" if element.is("scope", "row") || setting.data_row => "rowheader",
        "th" => "columnheader",
        _ => GENERIC,
    }
}

fn input(element: El) -> &'static str {
    match element.input_type().as_str() {
        "button" | "submit" | "reset" | "image" | "file" => "button",
        "checkbox" => "checkbox",
        "radio" => "radio",
        "range" => "slider",
        "date" => "Date",
        "time" => "InputTime",
        "datetime-local" | "month" | "week" => "DateTime",
        "color" => "ColorWell",
        "hidden" => GENERIC,
        _ if element.has("list") => "combobox",
        "number" => "spinbutton",
        "search" => "searchbox",
        _ => "textbox",
    }
}

pub fn is_dropdown(select: El) -> bool {
    let rows = select.filled("size").and_then(|size| size.parse::<u32>().ok());
    select.tag == "select" && !select.has("multiple") && rows.is_none_or(|rows| rows <= 1)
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

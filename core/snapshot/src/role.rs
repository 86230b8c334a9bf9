//! An element's role, spelled as Chrome's accessibility tree spells it.

mod kinds;

pub use self::kinds::{
    is_cell, is_container, is_field, is_landmark, is_named_by_content, is_widget,
};
use super::dom::{El, listens, state};

/// The role of an element that means nothing by itself.
pub const GENERIC: &str = "generic";
/// The role of a run of text.
pub const TEXT: &str = "text";
/// What a page declares to take an element's own role away.
const NONE: &str = "none";

/// What an element's ancestors mean for its role.
#[derive(Clone, Copy, Default, Hash)]
pub struct Setting {
    /// Inside an article, section or the like, where a header is no page banner.
    sectioned: bool,
    /// Inside one of those other than `<main>`, where an aside needs a name to be a landmark.
    in_part: bool,
    /// Inside something that can hold list items, options or tree items.
    in_collection: bool,
    table: Table,
    /// In a row that has data cells, where a `<th>` heads the row.
    data_row: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Hash)]
enum Table {
    #[default]
    Data,
    Grid,
    Layout,
}

impl Setting {
    /// The setting of the children of `element`, whose role is `role`.
    pub fn inside(mut self, element: El, role: &str) -> Self {
        self.in_collection |= matches!(
            role,
            "list" | "listbox" | "combobox" | "menu" | "tree" | "treegrid" | "group"
        );
        match element.tag.as_str() {
            "main" => self.sectioned = true,
            "article" | "aside" | "nav" | "section" => {
                (self.sectioned, self.in_part) = (true, true)
            }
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

/// The role that the element's line has in the snapshot of a page.
///
/// An element that only marks up or groups its content counts as generic, unless it has a label.
pub fn of(element: El, setting: Setting) -> &'static str {
    let role = exact(element, setting);
    let quiet = role != GENERIC
        && (kinds::is_markup(role)
            || !element.has("role")
                && matches!(
                    element.tag.as_str(),
                    "abbr" | "address" | "caption" | "details" | "dfn" | "hgroup" | "math"
                ));
    if quiet && !is_widget(role) && !has_label(element) { GENERIC } else { role }
}

/// The element's role by WAI-ARIA and HTML-AAM.
pub fn exact(element: El, setting: Setting) -> &'static str {
    let native = native(element, setting);
    let applies = |role: &&str| match *role {
        "form" | "region" => has_label(element) || element.filled("title").is_some(),
        // Outside a collection these yield to a meaning that the element has by itself. An option
        // that is a control stays one, for `select` to find.
        "listitem" | "treeitem" | "option" => {
            setting.in_collection
                || matches!(native, GENERIC | "listitem")
                || *role == "option" && is_widget(native)
        }
        _ => true,
    };
    let declared = element.attribute("role").into_iter().flat_map(str::split_ascii_whitespace);
    match declared.filter_map(known).find(applies) {
        // A control can't give up its role, nor can what has a label or takes the focus.
        Some(NONE) if is_widget(native) || has_label(element) || element.has("tabindex") => native,
        Some(GENERIC) if is_widget(native) => native,
        Some(NONE) => GENERIC,
        Some(role) => role,
        None => native,
    }
}

fn has_label(element: El) -> bool {
    !element.labelled_by.is_empty() || element.filled("aria-label").is_some()
}

fn known(word: &str) -> Option<&'static str> {
    match word.to_ascii_lowercase().as_str() {
        "none" | "presentation" => Some(NONE),
        "generic" => Some(GENERIC),
        "img" => Some("image"),
        "directory" => Some("list"),
        "doc-backlink" | "doc-biblioref" | "doc-glossref" | "doc-noteref" => Some("link"),
        word => kinds::spelled(word),
    }
}

fn native(element: El, setting: Setting) -> &'static str {
    let labelled = || has_label(element) || element.filled("title").is_some();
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
        "ul" | "ol" | "menu" | "dir" => "list",
        "li" => "listitem",
        "dt" | "dfn" => "term",
        "dd" => "definition",
        "img" if element.attribute("alt") != Some("") || has_label(element) => "image",
        "svg" if labelled() || element.title_child().is_some() => "image",
        "canvas" => "canvas",
        "video" => "video",
        "audio" => "audio",
        "iframe" | "frame" | "object" | "embed" => "iframe",
        "main" => "main",
        "nav" => "navigation",
        "aside" if !setting.in_part || labelled() => "complementary",
        "form" => "form",
        "search" => "search",
        "header" if !setting.sectioned => "banner",
        "footer" if !setting.sectioned => "contentinfo",
        "header" => "sectionheader",
        "footer" => "sectionfooter",
        "section" if labelled() => "region",
        "article" => "article",
        "blockquote" => "blockquote",
        "dialog" => "dialog",
        "fieldset" | "optgroup" | "address" | "details" | "hgroup" => "group",
        "hr" => "separator",
        "abbr" => "Abbr",
        "code" => "code",
        "em" => "emphasis",
        "mark" => "mark",
        "math" => "math",
        "strong" => "strong",
        "sub" => "subscript",
        "sup" => "superscript",
        "time" => "time",
        "figure" => "figure",
        "output" => "status",
        "progress" => "progressbar",
        "meter" => "meter",
        "del" | "s" => "deletion",
        "ins" => "insertion",
        "table" => "table",
        "caption" => "caption",
        "thead" | "tbody" | "tfoot" | "tr" | "td" | "th" if setting.table == Table::Layout => {
            GENERIC
        }
        "thead" | "tbody" | "tfoot" => "rowgroup",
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

//! An element's accessible name, worked out as Chrome does.

use std::borrow::Cow;

use fnv::FnvHashSet;

use super::{
    dom::{El, state, style},
    role::{self, GENERIC, Setting},
    walk::{Step, Walk, push_collapsed},
};

/// Where a name came from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// An attribute, or another element.
    Author,
    /// The element's own content, which needn't be shown again.
    Content,
    /// The `title` attribute, for want of anything better.
    Title,
}

pub fn of(element: El, role: &str) -> Option<(String, Source)> {
    let named = |text: Option<String>, source| text.map(|text| (text, source));
    let attribute = |name| element.attribute(name).and_then(tidy);
    // A label, even a hidden one, keeps Chrome from falling back to the placeholder.
    let labelled = element.document.relations.labels.contains_key(&element.id);
    let placeholder =
        || attribute("placeholder").or(attribute("aria-placeholder")).filter(|_| !labelled);
    let by_content = role::is_named_by_content(role);
    named(labelled_by(element).or_else(|| attribute("aria-label")), Source::Author)
        .or_else(|| named(labels(element).or_else(|| native(element)), Source::Author))
        .or_else(|| named(caption(element), Source::Content))
        .or_else(|| named(by_content.then(|| content(element, element, true))?, Source::Content))
        .or_else(|| named(attribute("title"), Source::Title))
        .or_else(|| named(placeholder(), Source::Author))
}

fn labelled_by(element: El) -> Option<String> {
    let label = |id: &u32| {
        let label = element.document.get(*id)?;
        stand_in(label, role::of(label, Setting::default()), element, false)
            .or_else(|| content(label, element, false))
            .or_else(|| label.filled("title").and_then(tidy))
    };
    tidy(&element.labelled_by.iter().filter_map(label).collect::<Vec<_>>().join(" "))
}

fn labels(control: El) -> Option<String> {
    let ids = control.document.relations.labels.get(&control.id)?;
    let labels = ids.iter().filter_map(|id| control.document.get(*id));
    let text = |label: El| {
        label.filled("aria-label").and_then(tidy).or_else(|| content(label, control, true))
    };
    let shown = labels.filter(|label| !label.styled(style::HIDDEN | style::INVISIBLE));
    tidy(&shown.filter_map(text).collect::<Vec<_>>().join(" "))
}

/// What HTML or SVG itself names the element by, besides labels and captions.
fn native(element: El) -> Option<String> {
    let value = element.value.as_deref().filter(|value| !value.is_empty());
    let text = match (element.tag.as_str(), element.input_type().as_str()) {
        ("img" | "area", _) => element.filled("alt"),
        ("option" | "optgroup", _) => element.filled("label"),
        (_, "button") => value,
        (_, "submit") => value.or(Some("Submit")),
        (_, "reset") => value.or(Some("Reset")),
        (_, "image") => {
            element.filled("alt").or(value).or(element.filled("title")).or(Some("Submit"))
        }
        (_, "file") if element.has("multiple") => Some("Choose Files"),
        (_, "file") => Some("Choose File"),
        _ => {
            let title = element.title_child()?;
            return text_of(Walk::new(title).with_unseen_text(true));
        }
    };
    text.and_then(tidy)
}

fn text_of(walk: Walk) -> Option<String> {
    let texts = walk.filter_map(|step| match step {
        Step::Text(text) => Some(text),
        _ => None,
    });
    tidy(&texts.collect::<String>())
}

fn caption(element: El) -> Option<String> {
    let tag = match element.tag.as_str() {
        "fieldset" => "legend",
        "table" => "caption",
        _ => return None,
    };
    content(element.children().find(|child| child.tag == tag)?, element, true)
}

/// The text of what `root` holds, for the name of `named`.
///
/// `follow` allows one hop along `aria-labelledby`; a label reached by such a hop may be hidden.
fn content(root: El, named: El, follow: bool) -> Option<String> {
    let unseen = !follow && (root.styled(style::HIDDEN | style::INVISIBLE) || root.is_shut_off());
    let mut walk = Walk::new(root).with_unseen_text(unseen).with_owned();
    // What has been read as an inner element's label isn't read again in its own place.
    let mut borrowed = FnvHashSet::<u32>::default();
    let mut out = String::new();
    let mut starts = Vec::new();
    while let Some(step) = walk.next() {
        match step {
            Step::Text(text) => push_collapsed(&mut out, &text),
            Step::Enter(element) if element.id == root.id => starts.push(0),
            Step::Enter(element) => {
                let role = role::of(element, Setting::default());
                let hidden = !unseen && (element.styled(style::HIDDEN) || element.is_shut_off());
                let read = element.id == named.id || borrowed.contains(&element.id);
                if hidden || read || is_description(element) {
                    walk.prune();
                } else if let Some(text) = stand_in(element, role, named, follow) {
                    push_collapsed(&mut out, &format!(" {text} "));
                    borrowed.extend(element.labelled_by.iter().copied().filter(|_| follow));
                    walk.prune();
                } else if follow && role::is_container(role) {
                    push_collapsed(&mut out, " ");
                    walk.prune();
                } else {
                    push_collapsed(&mut out, gap(element));
                    starts.push(out.len());
                }
            }
            Step::Exit(element) => {
                let wordless = starts.pop().is_some_and(|start| out[start..].trim().is_empty());
                let titled =
                    element.id != root.id && role::of(element, Setting::default()) != GENERIC;
                if let Some(title) = element.filled("title").filter(|_| wordless && titled) {
                    push_collapsed(&mut out, &format!(" {title} "));
                }
                push_collapsed(&mut out, gap(element));
            }
        }
    }
    tidy(&out)
}

/// What stands for the element inside another's name, in place of its content.
fn stand_in(element: El, role: &str, named: El, follow: bool) -> Option<String> {
    if follow && element.styled(style::INVISIBLE) || element.tag == "slot" {
        return None;
    }
    let embedded =
        role::is_field(role) && element.id != named.id && !element.in_state(state::SECRET);
    let text = (follow.then(|| labelled_by(element)).flatten())
        .or_else(|| embedded.then(|| entered(element, role))?);
    // A field that a page made by hand shows its value as its content.
    let shows_value = || {
        let is_words = |step: Step| matches!(step, Step::Text(text) if !is_wordless(&text));
        embedded
            && matches!(role, "combobox" | "textbox" | "searchbox")
            && element.tag != "select"
            && Walk::new(element).any(is_words)
    };
    if text.is_some() || shows_value() {
        return text;
    }
    element.filled("aria-label").and_then(tidy).or_else(|| native(element))
}

/// The value that a field lends to the name of what it is inside.
fn entered(field: El, role: &str) -> Option<String> {
    let value = field.filled("aria-valuetext").or(field.value.as_deref());
    let chosen = || {
        let texts = Walk::new(field).with_owned().filter_map(|step| match step {
            Step::Enter(option) if option.is("aria-selected", "true") => text_of(Walk::new(option)),
            _ => None,
        });
        tidy(&texts.collect::<Vec<_>>().join(" "))
    };
    (value.or(field.filled("aria-valuenow")).and_then(tidy))
        .or_else(|| (role == "listbox").then(chosen)?)
}

/// SVG's `<title>` and `<desc>`, which are never drawn.
pub fn is_description(element: El) -> bool {
    matches!(element.tag.as_str(), "title" | "desc" | "metadata")
}

fn gap(element: El) -> &'static str {
    let apart = element.styled(style::BLOCK | style::BOX | style::HIDDEN);
    if apart || matches!(element.tag.as_str(), "br" | "wbr") { " " } else { "" }
}

fn tidy(text: &str) -> Option<String> {
    let mut out = String::with_capacity(text.len());
    push_collapsed(&mut out, &without_icons(text));
    out.truncate(out.trim_end_matches(' ').len());
    Some(out).filter(|out| !out.trim().is_empty())
}

/// Icon fonts draw their pictures for private-use characters, which mean nothing as text.
fn is_icon(c: char) -> bool {
    matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
}

pub fn without_icons(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(is_icon) {
        return text.into();
    }
    text.replace(is_icon, " ").into()
}

/// Whether the text is only icon-font glyphs and invisible characters, which tell a reader nothing.
pub fn is_wordless(text: &str) -> bool {
    text.chars().all(|c| {
        c.is_whitespace() || is_icon(c) || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}')
    })
}

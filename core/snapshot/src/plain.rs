//! The text that a person would see, through frames and shadow roots, and finding words in it.

use std::{collections::HashSet, ops::Range};

use tabhand_base::typed::comparable;

use super::{
    dom::{Documents, El, Handle, style},
    name, role,
    walk::{Step, Walk, push_collapsed},
};

/// The visible text of an element, with a line for each block.
pub fn text(documents: &Documents, root: El) -> String {
    let text = Reading::of(documents, root).text;
    text.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// The innermost elements `among` some that show `words`. Those whose whole text it is come before those that
/// only hold it, and the same case before any case; only the best kind is given.
pub fn find(
    documents: &Documents,
    root: El,
    words: &str,
    exact: bool,
    among: &dyn Fn(Handle) -> bool,
) -> Vec<Handle> {
    let reading = Reading::of(documents, root);
    let words = comparable(words);
    let lower = words.to_lowercase();
    // Spans are in the order that elements end, so one inside another comes first.
    let mut innermost: Vec<(&Range<usize>, Handle, String)> = Vec::new();
    for (span, handle) in &reading.spans {
        if span.len() < words.len() / 2
            || !among(*handle)
            || innermost.last().is_some_and(|(last, ..)| span.start <= last.start)
        {
            continue;
        }
        let own = comparable(&reading.text[span.clone()]);
        if own.to_lowercase().contains(&lower) {
            innermost.push((span, *handle, own));
        }
    }
    let kinds: [&dyn Fn(&str) -> bool; 3] =
        [&|own| own == words, &|own| !exact && own.to_lowercase() == lower, &|_| !exact];
    let of_kind = |kind: &&dyn Fn(&str) -> bool| {
        let found = innermost.iter().filter(|(.., own)| kind(own));
        found.map(|(_, handle, _)| *handle).collect::<Vec<_>>()
    };
    kinds.iter().map(of_kind).find(|found| !found.is_empty()).unwrap_or_default()
}

struct Reading {
    text: String,
    /// Each element's part of the text.
    spans: Vec<(Range<usize>, Handle)>,
}

impl Reading {
    fn of(documents: &Documents, root: El) -> Self {
        let mut reading = Self { text: String::new(), spans: Vec::new() };
        let mut open: Vec<(usize, bool)> = Vec::new();
        let mut walk = Walk::through_frames(root, documents);
        while let Some(step) = walk.next() {
            let keeps_lines = open.last().is_some_and(|(_, keeps)| *keeps);
            match step {
                Step::Enter(element)
                    if element.styled(style::HIDDEN) || name::is_description(element) =>
                {
                    walk.prune()
                }
                Step::Enter(element) => {
                    reading.separate(element);
                    let boxed = element.styled(style::BLOCK | style::BOX);
                    let keeps =
                        if boxed { element.styled(style::KEEPS_LINES) } else { keeps_lines };
                    let start = reading.text.len();
                    if let Some(face) = face(element) {
                        push_collapsed(&mut reading.text, face);
                        reading.spans.push((start..reading.text.len(), element.handle()));
                        reading.separate(element);
                        walk.prune();
                    } else {
                        open.push((start, keeps));
                    }
                }
                Step::Text(text) if keeps_lines => reading.text.push_str(&text),
                Step::Text(text) => push_collapsed(&mut reading.text, &text),
                Step::Exit(element) => {
                    let start = open.pop().map_or(0, |(start, _)| start);
                    if start < reading.text.len() {
                        reading.spans.push((start..reading.text.len(), element.handle()));
                    }
                    match element.tag.as_str() {
                        "br" => reading.text.push('\n'),
                        "td" | "th" => reading.text.push('\t'),
                        _ => reading.separate(element),
                    }
                }
            }
        }
        reading
    }

    fn separate(&mut self, element: El) {
        let cell = matches!(element.tag.as_str(), "td" | "th");
        if element.styled(style::BLOCK) && !cell || element.is_frame() {
            if !self.text.is_empty() && !self.text.ends_with('\n') {
                self.text.push('\n');
            }
        } else if element.styled(style::BOX) {
            push_collapsed(&mut self.text, " ");
        }
    }
}

/// The text that a control shows in place of its content.
fn face(element: El<'_>) -> Option<&str> {
    let button = matches!(element.input_type().as_str(), "button" | "submit" | "reset");
    let shows_value = (button || role::is_dropdown(element)) && !element.styled(style::INVISIBLE);
    element.facts().value.as_deref().filter(|_| shows_value)
}

/// Every element under `root`, itself included.
pub fn handles(root: El, documents: &Documents) -> HashSet<Handle> {
    elements(Walk::through_frames(root, documents)).map(El::handle).collect()
}

pub(super) fn elements(walk: Walk<'_>) -> impl Iterator<Item = El<'_>> {
    walk.filter_map(|step| if let Step::Enter(element) = step { Some(element) } else { None })
}

/// The text under `root`, with nothing between its blocks.
pub(super) fn unspaced_text(root: El) -> String {
    let text = |step| if let Step::Text(text) = step { Some(text) } else { None };
    Walk::new(root).filter_map(text).collect()
}

/// Those of `candidates` that a snapshot offers: not inert, decoration or behind a modal dialog.
pub fn offered(root: El, documents: &Documents, candidates: &[Handle]) -> Vec<Handle> {
    let candidates: HashSet<_> = candidates.iter().collect();
    let mut offered = Vec::new();
    let mut walk = Walk::through_frames(root, documents);
    while let Some(step) = walk.next() {
        match step {
            Step::Enter(element) if element.is_passed_over() || element.has("inert") => {
                walk.prune()
            }
            Step::Enter(element) if candidates.contains(&element.handle()) => {
                offered.push(element.handle())
            }
            _ => {}
        }
    }
    offered
}

//! The best clue to what a nameless control is.

use super::{
    dom::El,
    walk::{Step, Walk, squeezed},
};
use crate::text::clip;

const MOST_ELEMENTS: usize = 12;
const LONGEST: usize = 60;

pub(super) fn of(element: El) -> Option<String> {
    let inside: Vec<_> = Walk::new(element)
        .filter_map(|step| if let Step::Enter(element) = step { Some(element) } else { None })
        .take(MOST_ELEMENTS)
        .collect();
    let first = |clue: fn(El<'_>) -> Option<&str>| inside.iter().copied().find_map(clue);
    let hint = first(|e| e.facts().filled("title").or(e.facts().filled("aria-label")))
        .or_else(|| element.facts().filled("placeholder"))
        .or_else(|| first(picture))
        .or_else(|| first(|e| e.facts().filled("name").or(e.facts().filled("data-testid"))))
        .or_else(|| first(|e| e.facts().filled("class").filter(|class| looks_like_icon(class))))
        .or_else(|| first(|e| e.facts().filled("class")))
        .or_else(|| element.facts().filled("id").or(element.facts().filled("href")))?;
    Some(clip(&squeezed(hint), LONGEST))
}

/// The name of the element's image file or SVG symbol.
fn picture(element: El<'_>) -> Option<&str> {
    let facts = element.facts();
    match facts.tag.as_str() {
        "use" => facts.filled("href").or(facts.filled("xlink:href"))?.rsplit('#').next(),
        "img" | "input" => facts.filled("src")?.split(['?', '#']).next()?.rsplit('/').next(),
        _ => facts.filled("data-icon"),
    }
    .filter(|name| !matches!(*name, "" | "data:"))
}

fn looks_like_icon(class: &str) -> bool {
    ["icon", "fa-", "bi-", "mdi-", "lucide"].iter().any(|mark| class.contains(mark))
}

//! The best clue to what a nameless control is.

use tabhand_base::text::clip;

use crate::{
    dom::El,
    walk::{Step, Walk, squeezed},
};

const MOST_ELEMENTS: usize = 12;
const LONGEST: usize = 60;
const SHAPES: [&str; 6] = ["circle", "ellipse", "line", "polygon", "polyline", "rect"];

pub(super) fn of(element: El) -> Option<String> {
    let inside: Vec<_> = Walk::new(element)
        .filter_map(|step| if let Step::Enter(element) = step { Some(element) } else { None })
        .take(MOST_ELEMENTS)
        .collect();
    let first = |clue: fn(El<'_>) -> Option<&str>| inside.iter().copied().find_map(clue);
    let telling = first(|e| e.facts().filled("title").or(e.facts().filled("aria-label")))
        .or_else(|| element.facts().filled("placeholder"))
        .or_else(|| first(picture))
        .or_else(|| first(|e| e.facts().filled("name").or(e.facts().filled("data-testid"))))
        .or_else(|| first(|e| e.facts().filled("class").filter(|class| looks_like_icon(class))));
    if let Some(hint) = telling {
        return Some(clip(&squeezed(hint), LONGEST));
    }
    // A class is often the same for a whole row of controls, so add what may tell them apart.
    let shape = SHAPES.contains(&element.tag.as_str()).then_some(element.tag.as_str());
    let class = first(|e| e.facts().filled("class"));
    let id = element.filled("id").or(element.filled("href").filter(|_| class.is_none()));
    // The colour of the paths inside an icon says nothing.
    let mut boxes = inside.iter().take_while(|e| e.tag != "svg");
    let colour = boxes.find_map(|e| e.facts().colour.as_deref());
    let clues = [shape, class, id.filter(|id| Some(*id) != class), colour];
    let clues: Vec<_> = clues.iter().flatten().map(|clue| clip(&squeezed(clue), LONGEST)).collect();
    Some(clues.join(" ")).filter(|hint| !hint.is_empty())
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

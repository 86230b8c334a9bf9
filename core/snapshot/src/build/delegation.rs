//! The children whose clicks a plain container takes for them.
//!
//! Nothing shows what a handler does with a click, so this goes by shape: several children alike
//! are things to choose from, while a card or a button is one thing made of parts.

use crate::{
    dom::{Content, El, Handle, listens, state, style},
    role::{self, Setting},
    walk::{Step, Walk},
};

/// How many wrappers, or rows of a board, may lie between the container and its items.
const DEEPEST: usize = 2;
/// More siblings like a container than this say nothing more about it.
const ENOUGH_CARDS: usize = 3;

/// The items of a container that listens for clicks.
pub(super) fn items(container: El) -> Vec<Handle> {
    // Lists and tables say what their items are.
    if matches!(container.tag.as_str(), "html" | "body" | "ul" | "ol" | "table" | "tbody" | "tr") {
        return Vec::new();
    }
    let items = alike(container, DEEPEST);
    if items.is_empty() {
        return Vec::new();
    }
    // Cards each have a handler of their own. Two parts are more often a label and a detail.
    let siblings =
        container.document.ancestry(container.id).nth(1).into_iter().flat_map(El::children);
    let cards = siblings.filter(|it| it.tag == container.tag && it.listens(listens::CLICK));
    let cards = cards.take(ENOUGH_CARDS).count();
    let pointer = container.styled(style::POINTER);
    let is_whole = if items.len() == 2 { pointer || cards > 1 } else { pointer && cards > 2 };
    if is_whole {
        return Vec::new();
    }
    // Where most parts have controls, it is a layout that listens for clicks outside something.
    let plain: Vec<_> = items.iter().filter(|item| !holds_control(**item)).collect();
    let is_layout = 2 * plain.len() <= items.len();
    plain.into_iter().filter(|_| !is_layout).map(|item| item.handle()).collect()
}

/// The children of `parent` whose items may depend on which siblings they have: those that listen
/// for clicks, unless enough of their tag have stayed `unchanged` to be cards both then and now.
pub(super) fn affected_by_siblings(parent: El, unchanged: impl Fn(u32) -> bool) -> Vec<u32> {
    let listeners = parent.document.listeners();
    let listening = parent.child_ids().filter(|id| listeners.contains_key(id) && unchanged(*id));
    let mut cards: Vec<_> = listening.filter_map(|id| parent.document.get(id)).collect();
    cards.retain(|it| it.listens(listens::CLICK));
    let mut affected = Vec::new();
    while let Some(&first) = cards.first() {
        let alike: Vec<_> =
            cards.extract_if(.., |it| it.tag == first.tag).map(|it| it.id).collect();
        if alike.len() < ENOUGH_CARDS {
            affected.extend(alike);
        }
    }
    affected
}

/// The children that stand next to one like them or, for wrappers and rows, such children's.
fn alike(parent: El<'_>, depth: usize) -> Vec<El<'_>> {
    // Words between two children make them parts of a sentence.
    let is_word =
        |it: &Content| matches!(it, Content::Text(text) if text.contains(char::is_alphabetic));
    let mut found: Vec<El> = Vec::new();
    for run in parent.facts().content.split(is_word) {
        let children = run.iter().filter_map(|content| match content {
            Content::Element(id) => parent.document.get(*id),
            Content::Text(_) => None,
        });
        let shown = |it: &El| !it.styled(style::HIDDEN) && !matches!(it.tag.as_str(), "br" | "hr");
        let children: Vec<_> = children.filter(shown).collect();
        let twins = children.chunk_by(|a, b| a.tag == b.tag);
        found.extend(twins.filter(|twins| are_choices(twins)).flatten());
    }
    let Some(depth) = depth.checked_sub(1) else { return found };
    let mut blocks = parent.children().filter(|child| child.children().nth(1).is_some());
    if found.is_empty() {
        let only = parent.children().next().filter(|_| parent.children().nth(1).is_none());
        let wrapper = only.or_else(|| blocks.next().filter(|_| blocks.next().is_none()));
        return wrapper
            .filter(|it| !holds_control(*it))
            .map(|it| alike(it, depth))
            .unwrap_or_default();
    }
    let cells: Vec<_> = found.iter().map(|row| alike(*row, 0)).collect();
    let is_board = cells.iter().all(|row| row.len() > 2);
    if is_board { cells.concat() } else { found }
}

/// Whether siblings of one tag are several things, and not an icon with its label or the strokes
/// of one icon.
fn are_choices(twins: &[El]) -> bool {
    let has_text = |it: &&El| {
        Walk::new(**it).any(|step| matches!(step, Step::Text(text) if !text.trim().is_empty()))
    };
    match (twins, twins.iter().filter(has_text).take(2).count()) {
        ([] | [_], _) => false,
        (_, 2) => true,
        ([first, ..], _) if matches!(first.tag.as_str(), "path" | "line" | "polyline") => false,
        ([first, second, rest @ ..], texts) => {
            rest.len() > 1
                || texts == 0 && !rest.is_empty() && first.attributes != second.attributes
        }
    }
}

fn holds_control(item: El) -> bool {
    Walk::new(item).any(|step| matches!(step, Step::Enter(it) if is_control(it)))
}

fn is_control(element: El) -> bool {
    !element.styled(style::HIDDEN)
        && (element.listens(listens::CLICK)
            || element.in_state(state::EDITABLE)
            || role::is_widget(role::of(element, Setting::default())))
}

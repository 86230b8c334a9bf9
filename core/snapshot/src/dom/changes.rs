//! A note of what has changed in a document, kept until the tree is next built.

use super::{ById, Element, Ids};

#[derive(Debug, Default)]
pub struct Changes {
    /// Whether anything at all may have changed.
    pub everything: bool,
    /// The elements that came, went, moved or have other facts.
    pub elements: ById<Change>,
    /// The elements whose children are others, or have other tags or listeners.
    pub regrouped: Ids,
}

#[derive(Debug, Clone, Copy)]
pub enum Change {
    /// Only its content, of which the first `head` and the last `tail` parts are as they were.
    Content {
        head: usize,
        tail: usize,
    },
    Facts,
}

impl Changes {
    pub(super) fn note(&mut self, id: u32) {
        self.note_as(id, Change::Facts);
    }

    pub(super) fn note_as(&mut self, id: u32, change: Change) {
        if !self.everything {
            self.elements.entry(id).and_modify(|it| *it = it.and(change)).or_insert(change);
        }
    }

    pub(super) fn note_everything(&mut self) {
        *self = Self { everything: true, ..Self::default() };
    }
}

impl Change {
    pub(super) fn between(old: &Element, new: &Element) -> Self {
        if facts_of(old) != facts_of(new) {
            return Self::Facts;
        }
        let (head, tail) = equal_ends(old, new);
        Self::Content { head, tail }
    }

    fn and(self, next: Self) -> Self {
        match (self, next) {
            (Self::Content { head, tail }, Self::Content { head: next_head, tail: next_tail }) => {
                Self::Content { head: head.min(next_head), tail: tail.min(next_tail) }
            }
            _ => Self::Facts,
        }
    }
}

/// All but its content. Every field is named, so that a new one can't be overlooked.
fn facts_of(element: &Element) -> impl PartialEq {
    let Element {
        id: _,
        content: _,
        tag,
        style,
        attributes,
        state,
        before,
        after,
        value,
        colour,
        labelled_by,
        control,
        owns,
        active_descendant,
        defaults,
    } = element;
    let relations = (labelled_by, control, owns, active_descendant);
    (tag, style, attributes, state, before, after, value, colour, defaults, relations)
}

/// How many parts of content two elements share at the start, and how many others at the end.
pub(super) fn equal_ends(old: &Element, new: &Element) -> (usize, usize) {
    let head = old.content.iter().zip(&new.content).take_while(|(a, b)| a == b).count();
    let rest = old.content[head..].iter().rev().zip(new.content[head..].iter().rev());
    (head, rest.take_while(|(a, b)| a == b).count())
}

//! The words of one row.

use tabhand_base::{text::clip, typed::comparable};

use super::{
    hash,
    lists::{KEY, PLACE},
};
use crate::dom::{Content, El, style};

/// A record is named near its start, so this many of a row's elements and words are enough.
const MOST_READ: usize = 300;
/// How many characters of a row a message shows.
const SHOWN: usize = 80;

#[derive(Debug, Clone)]
pub(super) struct Row {
    pub id: u32,
    /// Its place in its list when it was read.
    pub number: usize,
    pub hidden: bool,
    pub key: Option<u64>,
    pub place: Option<u64>,
    pub words: Vec<Word>,
    /// How it reads, for a message.
    pub text: String,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Word {
    pub hash: u64,
    pub kind: Kind,
    /// The element that holds it.
    pub element: u32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Plain,
    /// A button's, which may change with what the button does next.
    Label,
    /// A time, an amount or the row's own number, which change while the record stays.
    Measure,
    /// What a field holds.
    Value,
}

impl Word {
    /// Whether it could be part of a record's name.
    pub fn may_name(&self) -> bool {
        matches!(self.kind, Kind::Plain | Kind::Label)
    }
}

impl Row {
    /// `number` is its place in its list, counted from 1. What is hidden counts too: a row is the
    /// same whether or not the pointer reveals its buttons.
    pub fn read(root: El, number: usize) -> Self {
        Self::with_text(root, number, SHOWN)
    }

    /// As [`read`](Self::read), for a row that no message will show.
    pub fn words_of(root: El, number: usize) -> Self {
        Self::with_text(root, number, 0)
    }

    fn with_text(root: El, number: usize, shown: usize) -> Self {
        let mut row = Self {
            id: root.id,
            number,
            hidden: root.styled(style::HIDDEN),
            key: root.attribute(KEY).map(hash),
            place: root.attribute(PLACE).map(hash),
            words: Vec::new(),
            text: String::new(),
        };
        let mut stack = vec![(root, Kind::Plain)];
        for _ in 0..MOST_READ {
            let Some((element, outer)) = stack.pop() else { break };
            let is_button = matches!(element.tag.as_str(), "button" | "summary")
                || element.is("role", "button");
            let kind = if is_button { Kind::Label } else { outer };
            let text = own_text(element);
            let is_number = text.trim().trim_matches(['#', '.']).parse() == Ok(number);
            row.add(&text, if is_number { Kind::Measure } else { kind }, element.id);
            for label in ["aria-label", "alt"].iter().filter_map(|name| element.attribute(name)) {
                row.add(label, Kind::Label, element.id);
            }
            row.add(element.value.as_deref().unwrap_or_default(), Kind::Value, element.id);
            if !element.styled(style::HIDDEN) && row.text.len() < 8 * shown {
                row.text.extend([" ", &clip(&comparable(&text), SHOWN)]);
            }
            let first = stack.len();
            stack.extend(element.children().take(MOST_READ).map(|child| (child, kind)));
            stack[first..].reverse();
        }
        row.text = clip(&comparable(&row.text), SHOWN);
        row
    }

    fn add(&mut self, text: &str, kind: Kind, element: u32) {
        for token in text.split_whitespace().take(MOST_READ.saturating_sub(self.words.len())) {
            let word = token.trim_matches(|c: char| !c.is_alphanumeric());
            let is_measure = word.starts_with(|c: char| c.is_ascii_digit())
                && (!word.bytes().all(|b| b.is_ascii_digit())
                    || token.contains(['%', '°', '$', '€', '£', '¥']));
            let kind = if is_measure && kind != Kind::Value { Kind::Measure } else { kind };
            self.words.extend((!word.is_empty()).then(|| Word { hash: hash(word), kind, element }));
        }
    }

    pub fn has(&self, word: &Word) -> bool {
        self.words.iter().any(|own| own.hash == word.hash)
    }

    /// Whether it has a word that could name a record, and that `other` lacks.
    pub fn says_more_than(&self, other: &Self) -> bool {
        self.words.iter().any(|word| word.may_name() && !other.has(word))
    }

    /// Equal for rows that read the same, their measures apart.
    pub fn wording(&self) -> u64 {
        let words = self.words.iter().filter(|word| word.kind != Kind::Measure);
        words.fold(0, |all, word| hash((all, word.hash)))
    }
}

/// The element's text without its children's. Frameworks often split a word across text nodes.
pub(super) fn own_text(element: El) -> String {
    let pieces = element.facts().content.iter().map(|content| match content {
        Content::Text(text) => text.as_str(),
        Content::Element(_) => " ",
    });
    pieces.collect()
}

//! Lasting descriptions of an element, as a run stores them.

mod choose;
mod describe;
mod place;
mod surroundings;

use serde::{Deserialize, Serialize};
use tabhand_snapshot::{dom::Handle, role};

pub use self::{
    choose::{Choice, Miss},
    describe::{ATTRIBUTES, Element, describe},
    place::Place,
};
use crate::{
    outline::{Line, Outline, brief, folded},
    variation::lasting,
};

/// The element that a step acted on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Target {
    /// Its role. It is empty if the element has no line in a snapshot.
    pub role: String,
    /// Its name or, if it has no line, its text.
    pub name: String,
    /// Its tag, with an `<input>`'s type after a colon.
    pub tag: String,
    /// Its line, or the nearest around it, in the page before the step.
    pub line: Option<usize>,
    /// The best first. Each matched this element and no other.
    pub ways: Vec<Way>,
    /// Whether it is under `aria-hidden`, where other tools don't look for roles.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_unspoken: bool,
    /// Whether a style adds to its text or changes its case, so that other tools may name it otherwise.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_restyled: bool,
    /// For a step at a point, how far that was from the element's top left corner.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[f64; 2]>,
    /// For an export, whether an action made an id in its name, which will be another next time.
    #[serde(skip)]
    pub(crate) has_new_id: bool,
    /// What followed the ref in a target such as `@e3 >> text=Save`, where only the ref is described.
    #[serde(skip)]
    pub rest: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Way {
    #[serde(flatten)]
    pub by: By,
    /// All of these hold for the element.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub within: Vec<Place>,
    /// Whether it counts only when the better ways find nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_last_resort: bool,
    /// Whether it counts only when they find several, such as one in a new banner.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_tie_break: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "camelCase")]
pub enum By {
    TestId {
        attribute: String,
        value: String,
    },
    /// A role and a name, whatever times and random ids that has.
    Wording {
        role: String,
        name: String,
    },
    Role {
        role: String,
        name: String,
    },
    /// A field of any role.
    Label {
        name: String,
    },
    Text {
        text: String,
    },
    Attribute {
        attribute: String,
        value: String,
    },
    Hint {
        role: String,
        hint: String,
    },
    /// A target as a command takes it.
    Selector {
        selector: String,
    },
    /// One of `count` equal elements, if it is still `between` the same texts.
    Position {
        role: String,
        name: String,
        index: usize,
        count: usize,
        between: Vec<Place>,
    },
}

/// An element that a way may mean.
#[derive(Debug, Clone, PartialEq)]
pub struct Spot {
    pub handle: Handle,
    /// Its line, or else the nearest around it.
    pub line: Option<usize>,
    /// As a [`Target`] has them.
    pub role: String,
    pub name: String,
}

impl Spot {
    pub fn on_line(page: &Outline, index: usize) -> Self {
        let Line { handle, role, name, .. } = page.lines[index].clone();
        Self { handle, line: Some(index), role, name }
    }
}

/// A CSS selector for an attribute's value.
pub(crate) fn attribute_selector(attribute: &str, value: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        c if c.is_control() => format!("\\{:x} ", u32::from(c)),
        c => c.to_string(),
    };
    format!("[{attribute}=\"{}\"]", value.chars().map(escape).collect::<String>())
}

/// What must be asked of a live page.
pub enum Query {
    /// A CSS selector, for every frame and shadow root.
    Css(String),
    Text(String),
    Target(String),
}

impl By {
    /// The elements that it means, or the query for them if the lines can't tell.
    pub fn spots(&self, page: &Outline) -> Result<Vec<Spot>, Query> {
        let among = |fits: &dyn Fn(&Line) -> bool| {
            let lines = (0..page.lines.len()).filter(|index| fits(&page.lines[*index]));
            Ok(lines.map(|index| Spot::on_line(page, index)).collect())
        };
        match self {
            Self::Role { role, name } | Self::Position { role, name, .. } => {
                let name = folded(name);
                among(&|line| line.role == *role && folded(&line.name) == name)
            }
            Self::Wording { role, name } => {
                let name = lasting(&folded(name));
                among(&|line| line.role == *role && lasting(&folded(&line.name)) == name)
            }
            Self::Label { name } => {
                among(&|line| role::is_field(&line.role) && folded(&line.name) == folded(name))
            }
            Self::Hint { role, hint } => {
                among(&|line| line.role == *role && line.hint.as_ref() == Some(hint))
            }
            Self::TestId { attribute, value } | Self::Attribute { attribute, value } => {
                Err(Query::Css(attribute_selector(attribute, value)))
            }
            Self::Text { text } => Err(Query::Text(text.clone())),
            Self::Selector { selector } => Err(Query::Target(selector.clone())),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::TestId { value, .. } => format!("the test id {}", brief(value)),
            Self::Wording { role, name } | Self::Role { role, name } => named(role, name),
            Self::Label { name } => format!("the label {}", brief(name)),
            Self::Text { text } => format!("the text {}", brief(text)),
            Self::Attribute { attribute, value } => format!("the {attribute} {}", brief(value)),
            Self::Hint { hint, .. } => format!("the hint {}", brief(hint)),
            Self::Selector { selector } => format!("the selector {}", brief(selector)),
            Self::Position { role, name, index, count, .. } => {
                format!("{}, number {} of {count}", named(role, name), index + 1)
            }
        }
    }
}

fn named(role: &str, name: &str) -> String {
    Line { role: role.into(), name: name.into(), ..Line::default() }.brief()
}

impl Way {
    pub(crate) fn new(by: By, within: Vec<Place>, is_last_resort: bool) -> Self {
        Self { by, within, is_last_resort, is_tie_break: false }
    }

    /// Those of its `by`'s elements that are in its places.
    fn narrow(&self, page: &Outline, spots: &[Spot]) -> Vec<Spot> {
        let is_in = |spot: &&Spot| self.within.iter().all(|place| place.holds(page, spot.line));
        let mut spots: Vec<_> = spots.iter().filter(is_in).cloned().collect();
        if let By::Position { index, count, between, .. } = &self.by {
            let is_it = |it: &&Spot| {
                spots.len() == *count && between.iter().all(|place| place.holds(page, it.line))
            };
            spots = spots.get(*index).filter(is_it).cloned().into_iter().collect();
        }
        spots
    }

    pub fn describe(&self) -> String {
        self.within.iter().fold(self.by.describe(), |text, place| text + &place.describe())
    }
}

impl Target {
    /// The element in words.
    pub fn describe(&self) -> String {
        let Some(first) = self.ways.first() else { return brief(&self.name) };
        let row = first.within.iter().filter(|place| place.is_row()).map(Place::describe);
        let element = match (self.role.is_empty(), self.name.is_empty()) {
            (false, _) => named(&self.role, &self.name),
            (true, false) => brief(&self.name),
            (true, true) => first.by.describe(),
        };
        element + &row.collect::<String>() + &tabhand_base::text::one_line(&self.rest)
    }

    /// The same, with `rewrite` applied to all the page's words that it has.
    pub fn rewritten(&self, rewrite: impl Fn(&str) -> String) -> Self {
        let mut target = self.clone();
        let mut texts = vec![&mut target.name];
        for Way { by, within, .. } in &mut target.ways {
            texts.extend(within.iter_mut().flat_map(Place::texts));
            texts.extend(match by {
                By::TestId { value: text, .. } | By::Text { text } | By::Label { name: text } => {
                    Some(text)
                }
                By::Wording { name, .. } | By::Role { name, .. } | By::Position { name, .. } => {
                    Some(name)
                }
                By::Attribute { .. } | By::Hint { .. } | By::Selector { .. } => None,
            });
        }
        texts.into_iter().for_each(|text| *text = rewrite(text));
        target
    }
}

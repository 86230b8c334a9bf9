//! Where an element lies: the row, box or section that tells it from others like it.

use serde::{Deserialize, Serialize};

use super::named;
use crate::{
    outline::{Outline, brief, folded},
    variation::lasting,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "in", rename_all = "camelCase")]
pub enum Place {
    /// The nearest row, item or article of this role, which has each of these as a whole text.
    Row {
        role: String,
        holds: Vec<String>,
        /// More of its texts, which weren't needed to tell it from the others.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        also: Vec<String>,
    },
    /// Any box around it that has these texts, and about `size` in all: a card.
    Box {
        holds: Vec<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        also: Vec<String>,
        size: usize,
    },
    /// The nearest heading before it.
    Under {
        text: String,
    },
    /// A page that still has this heading.
    With {
        text: String,
    },
    /// A text so many texts after it, or before it. A stored page doesn't show its boxes.
    Beside {
        text: String,
        offset: isize,
    },
    Section {
        role: String,
        name: String,
    },
    /// A page that no longer has this section.
    Without {
        role: String,
        name: String,
    },
}

fn has_all(page: &Outline, outer: usize, wanted: [&[String]; 2]) -> bool {
    let texts: Vec<_> = page.texts_in(outer).into_iter().map(|(_, text)| folded(text)).collect();
    wanted.into_iter().flatten().all(|text| texts.contains(&folded(text)))
}

/// The line that is `offset` lines with a name away from `index`.
pub(super) fn beside(page: &Outline, index: usize, offset: isize) -> Option<usize> {
    let has_name = |at: &usize| !page.lines[*at].name.is_empty();
    let skipped = offset.unsigned_abs().checked_sub(1)?;
    match offset < 0 {
        true => (0..index).rev().filter(has_name).nth(skipped),
        false => (page.lines[index].end..page.lines.len()).filter(has_name).nth(skipped),
    }
}

pub(super) fn heading_over(page: &Outline, index: usize) -> Option<usize> {
    page.lines[..index].iter().rposition(|line| line.role == "heading")
}

impl Place {
    /// Whether it holds for the element on or under `line`.
    pub(crate) fn holds(&self, page: &Outline, line: Option<usize>) -> bool {
        let is_section = |index: usize, role: &str, name: &str| {
            let line = &page.lines[index];
            let wording = |name: &str| lasting(&folded(name)).unwrap_or_else(|| folded(name));
            line.role == role && wording(&line.name) == wording(name)
        };
        let mut around = line.into_iter().flat_map(|line| page.ancestry(line));
        match self {
            Self::Row { role, holds, also } => around
                .find(|it| page.lines[*it].role == *role)
                .is_some_and(|row| has_all(page, row, [holds, also])),
            // With more room, a card that has lost its button would take in the next card's.
            Self::Box { holds, also, size } => around
                .take_while(|it| page.lines[*it].end - it <= size.saturating_mul(10) + 50)
                .take_while(|it| page.texts_in(*it).len() <= size + size / 3)
                .any(|outer| has_all(page, outer, [holds, also])),
            Self::Under { text } => line
                .and_then(|line| heading_over(page, line))
                .is_some_and(|it| folded(&page.lines[it].name) == folded(text)),
            Self::With { text } => {
                page.lines.iter().any(|it| it.role == "heading" && folded(&it.name) == folded(text))
            }
            Self::Beside { text, offset } => line
                .and_then(|line| beside(page, line, *offset))
                .is_some_and(|other| folded(&page.lines[other].name) == folded(text)),
            Self::Section { role, name } => around.any(|it| is_section(it, role, name)),
            Self::Without { role, name } => {
                !(0..page.lines.len()).any(|it| is_section(it, role, name))
            }
        }
    }

    /// Whether it says which record the element belongs to.
    pub(crate) fn is_row(&self) -> bool {
        matches!(
            self,
            Self::Row { .. } | Self::Box { .. } | Self::Beside { .. } | Self::Under { .. }
        )
    }

    pub(super) fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Row { holds, also, .. } | Self::Box { holds, also, .. } => {
                holds.iter_mut().chain(also).collect()
            }
            Self::Beside { text: name, .. }
            | Self::Under { text: name }
            | Self::With { text: name }
            | Self::Section { name, .. }
            | Self::Without { name, .. } => vec![name],
        }
    }

    /// Words to follow an element's.
    pub(super) fn describe(&self) -> String {
        let all =
            |texts: &[String]| texts.iter().map(|it| brief(it)).collect::<Vec<_>>().join(", ");
        match self {
            Self::Row { role, holds, also } => {
                format!(" in the {role} with {}", all(&[&holds[..], also].concat()))
            }
            Self::Box { holds, also, .. } => {
                format!(" beside {}", all(&[&holds[..], also].concat()))
            }
            Self::Under { text } => format!(" under {}", brief(text)),
            Self::With { text } => format!(", on a page with {}", brief(text)),
            Self::Beside { text, .. } => format!(" beside {}", brief(text)),
            Self::Section { role, name } => format!(" in {}", named(role, name)),
            Self::Without { role, name } => format!(", though {} is gone", named(role, name)),
        }
    }
}

//! A page as a list of lines, from a stored snapshot's text or from a live tree.

use serde::Deserialize;
use tabhand_base::{
    text::{clip, quote},
    typed::comparable,
};
use tabhand_snapshot::{Tree, dom::Handle, role};

/// The roles of one item among others like it.
const RECORDS: [&str; 4] = ["row", "listitem", "article", "treeitem"];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Outline {
    pub url: String,
    /// Its HTTP status, if that is an error.
    pub status: Option<u16>,
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Line {
    pub role: String,
    pub name: String,
    pub value: Option<String>,
    pub hint: Option<String>,
    pub reference: Option<String>,
    pub states: Vec<String>,
    /// Its element. In a stored page, only a number that no other line has.
    pub handle: Handle,
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
}

/// Text as it is compared: as a person would type it, in lower case.
pub(crate) fn folded(text: &str) -> String {
    comparable(text).to_lowercase()
}

/// Text in quotes, short enough for a message.
pub(crate) fn brief(text: &str) -> String {
    quote(&clip(text, 100))
}

/// The quoted text that `rest` starts with, and what follows it. A snapshot quotes as JSON does.
pub(crate) fn unquote(rest: &str) -> Option<(String, &str)> {
    let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<serde_json::Value>();
    let text = String::deserialize(rest.starts_with('"').then(|| stream.next())??.ok()?).ok()?;
    Some((text, &rest[stream.byte_offset()..]))
}

impl Line {
    fn parse(text: &str) -> Self {
        let (role, mut rest) = text.split_once(' ').unwrap_or((text, ""));
        let mut line = Self { role: role.to_owned(), ..Self::default() };
        while !rest.is_empty() {
            let after = |mark| unquote(rest.strip_prefix(mark)?);
            rest = if let Some((name, rest)) = after("") {
                line.name = name;
                rest
            } else if let Some((hint, rest)) = after("hint:") {
                line.hint = Some(hint);
                rest
            } else if let Some((value, rest)) = after("= ") {
                line.value = Some(value);
                rest
            } else {
                let (word, rest) = rest.split_once(' ').unwrap_or((rest, ""));
                match word.starts_with('@') {
                    true => line.reference = Some(word.to_owned()),
                    false => line.states.push(word.to_owned()),
                }
                rest
            }
            .trim_start();
        }
        line
    }

    pub fn is_control(&self) -> bool {
        role::is_widget(&self.role)
    }

    pub(crate) fn is_field(&self) -> bool {
        role::is_field(&self.role)
    }

    pub(crate) fn is(&self, state: &str) -> bool {
        self.states.iter().any(|it| it == state)
    }

    pub(crate) fn is_dialog(&self) -> bool {
        self.role.ends_with("dialog")
    }

    /// Its role and name, for a message.
    pub(crate) fn brief(&self) -> String {
        match self.name.is_empty() {
            true => self.role.clone(),
            false => format!("{} {}", self.role, brief(&self.name)),
        }
    }
}

impl Outline {
    /// Reads what `snapshot --full` printed.
    pub fn parse(url: &str, text: &str) -> Self {
        let mut rows = text.lines();
        let status = rows.next().and_then(|header| header.rsplit_once(" · HTTP ")?.1.parse().ok());
        let (mut lines, mut open) = (Vec::<Line>::new(), Vec::<(usize, usize)>::new());
        for row in rows.filter(|row| row.trim_start().starts_with(char::is_alphabetic)) {
            let (index, indent) = (lines.len(), row.len() - row.trim_start().len());
            while open.pop_if(|(_, outer)| *outer >= indent).is_some() {}
            let parent = open.last().map(|(parent, _)| *parent);
            let handle = Handle { document: 0, element: index as u32 };
            lines.push(Line { parent, handle, ..Line::parse(row.trim_start()) });
            open.push((index, indent));
            open.iter().for_each(|(outer, _)| lines[*outer].end = index + 1);
        }
        Self { url: url.to_owned(), status, lines }
    }

    /// A line for each item of the tree, also for the boxes that a snapshot doesn't print.
    /// `mask` hides in each text what a recording would.
    pub fn of_tree(tree: &Tree, mask: impl Fn(&mut String)) -> Self {
        let line = |item: &tabhand_snapshot::Item| {
            let node = item.node.clone();
            let mut line = Line {
                role: node.role,
                name: node.name,
                value: node.value,
                hint: node.hint,
                reference: node.r#ref,
                states: node
                    .level
                    .map(|it| format!("h{it}"))
                    .into_iter()
                    .chain(node.states)
                    .collect(),
                handle: item.handle,
                parent: item.parent,
                end: item.end,
            };
            line.value.iter_mut().chain([&mut line.name]).for_each(&mask);
            line
        };
        Self { lines: tree.items.iter().map(line).collect(), ..Self::default() }
    }

    /// A line and those around it, nearest first.
    pub(crate) fn ancestry(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(index), |index| self.lines[*index].parent)
    }

    /// The dialog that a line is or lies in.
    pub fn dialog_of(&self, index: usize) -> Option<&Line> {
        self.ancestry(index).map(|it| &self.lines[it]).find(|it| it.is_dialog())
    }

    /// A field that has `text` as its value, unless some line has it as its name.
    pub(crate) fn field_holding(&self, text: &str) -> Option<&Line> {
        let field = self.lines.iter().find(|it| it.is_field() && it.value.as_deref() == Some(text));
        field.filter(|_| self.lines.iter().all(|it| it.name != text))
    }

    pub(crate) fn is_leaf(&self, index: usize) -> bool {
        self.lines[index].end == index + 1
    }

    /// Whether a line's name is words that the page shows, and not a control's or a box's label.
    pub(crate) fn is_wording(&self, index: usize) -> bool {
        let Line { role, .. } = &self.lines[index];
        let is_label = !self.is_leaf(index) || role::is_container(role) || role == "image";
        role == "link" || role == "heading" || !(is_label || role::is_widget(role))
    }

    /// The row, item or article that a line is or lies in.
    pub(crate) fn record_of(&self, index: usize) -> Option<usize> {
        let mut inside = self.ancestry(index).take_while(|it| !self.lines[*it].is_dialog());
        inside.find(|it| RECORDS.contains(&&*self.lines[*it].role))
    }

    /// The texts in a line and under it, each after its line, but for those of the items of its own
    /// kind that are nested in it. What tells most about a record comes first: its words and links,
    /// then its fields' values, then its other controls.
    pub(crate) fn texts_in(&self, outer: usize) -> Vec<(usize, &str)> {
        let (mut texts, mut index) = (Vec::new(), outer);
        let Line { role, end, .. } = &self.lines[outer];
        while index < *end {
            let line = &self.lines[index];
            if index > outer && line.role == *role && RECORDS.contains(&&**role) {
                index = line.end;
                continue;
            }
            texts.push((if self.is_wording(index) { 0 } else { 2 }, index, &*line.name));
            texts
                .extend(line.value.as_deref().filter(|_| line.is_field()).map(|it| (1, index, it)));
            index += 1;
        }
        texts.retain(|(.., text)| !text.is_empty());
        texts.sort_by_key(|(rank, ..)| *rank);
        texts.into_iter().map(|(_, index, text)| (index, text)).collect()
    }
}

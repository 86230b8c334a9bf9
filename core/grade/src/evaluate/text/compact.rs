//! A page as other tools print it, without what spends a budget and says nothing: indentation,
//! element ids, empty containers, and text that only repeats its parent's name.

use std::borrow::Cow;

use crate::run::literal;

/// Roles that only group or style. With no name, their lines say nothing.
const PLAIN_ROLES: &str = "article banner cell code complementary contentinfo div emphasis figure \
    form generic gridcell group image img labeltext layouttable layouttablecell layouttablerow \
    linebreak list listitem main navigation none paragraph region rowgroup search section \
    separator span strong svgroot table";

/// Properties that are the default, or are about operating the element.
const IDLE: [&str; 10] = [
    ", clickable",
    ", visible",
    ", focused",
    ", expanded=False",
    ", selected=False",
    ", required=False",
    ", hasPopup='menu'",
    ", hasPopup='listbox'",
    " [cursor=pointer]",
    " <!-- SVG content collapsed -->",
];

/// One line of an accessibility tree: `role "name" rest`.
pub(crate) struct Node<'a> {
    pub role: &'a str,
    pub name: Cow<'a, str>,
    pub rest: &'a str,
}

impl<'a> Node<'a> {
    /// Reads a line as BrowserGym, Playwright and tabhand write it.
    pub fn read(line: &'a str) -> Option<Self> {
        let line = without_id(line);
        let line = line.strip_prefix("- ").unwrap_or(line);
        let (role, rest) = line.split_at(line.bytes().position(|b| !b.is_ascii_alphabetic())?);
        let (name, rest) = literal::read(rest.strip_prefix(' ')?)?;
        // In a sentence, a capital starts only the first word.
        let prose = role.starts_with(char::is_uppercase) && !role[1..].contains(char::is_uppercase);
        (!role.is_empty() && (!prose || name.is_empty())).then_some(Self { role, name, rest })
    }

    fn is_text(&self) -> bool {
        matches!(self.role, "StaticText" | "text" | "InlineTextBox" | "ListMarker")
    }
}

/// A trimmed line without the element id that starts it.
pub(crate) fn without_id(line: &str) -> &str {
    let line = line.trim();
    // browser-use puts `*` or `|note|` first.
    let noted = line.strip_prefix('|').and_then(|rest| rest.split_once('|')).map(|(_, rest)| rest);
    let rest = noted.unwrap_or(line).trim_start_matches('*');
    let Some((id, rest)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) else {
        return line;
    };
    let is_id = id.len() <= 12
        && id.ends_with(|c: char| c.is_ascii_digit())
        && id.chars().all(|c| c.is_ascii_digit() || c.is_ascii_lowercase() || c == '-');
    if is_id { rest.trim_start() } else { line }
}

pub(crate) fn is_plain_role(role: &str) -> bool {
    PLAIN_ROLES.split(' ').any(|plain| plain.eq_ignore_ascii_case(role))
}

pub(crate) fn compact(page: &str) -> String {
    let mut out = String::with_capacity(page.len() / 2);
    // The names of the lines that this one is inside, with their indentation.
    let mut parents: Vec<(usize, Cow<'_, str>)> = Vec::new();
    let mut last_name = Cow::Borrowed("");
    for line in page.lines() {
        let Some(node) = Node::read(line) else {
            other_line(without_id(line), &mut out);
            continue;
        };
        let depth = line.len() - line.trim_start().len();
        parents.truncate(parents.partition_point(|(outer, _)| *outer < depth));
        let rest = without_idle(node.rest);
        // Icon fonts put private-use characters in names.
        let name = node.name.trim_matches(|c: char| c.is_whitespace() || is_icon(c));
        if rest.is_empty() {
            let in_parent = parents.last().is_some_and(|(_, outer)| {
                **outer == *name || (node.is_text() && outer.len() < 4096 && outer.contains(name))
            });
            let repeats = in_parent || (name.len() > 20 && last_name == name);
            if name.is_empty() && node.role == "row" {
                out.push_str("row\n");
            }
            if name.is_empty() || repeats || node.role == "ListMarker" {
                continue;
            }
        }
        match node.role {
            _ if node.is_text() => out.push_str(name),
            "cell" | "gridcell" | "columnheader" | "rowheader" | "LayoutTableCell" => {
                if out.ends_with('\n') {
                    out.pop();
                }
                out.extend([" | ", name]);
            }
            role => out.extend([role, " \"", name, "\""]),
        }
        out.extend([&*rest, "\n"]);
        last_name = node.name.clone();
        if depth > 0 || node.role != "RootWebArea" {
            parents.push((depth, node.name));
        }
    }
    out.truncate(out.trim_end().len());
    out
}

fn other_line(line: &str, out: &mut String) {
    let line = without_idle(line.strip_prefix("StaticText: ").unwrap_or(line));
    let empty_tag = line.strip_prefix('<').and_then(|tag| tag.strip_suffix(" />"));
    let empty_role = line.strip_prefix("- ").and_then(|role| role.strip_suffix(':'));
    if !(line.is_empty()
        || empty_tag.is_some_and(|tag| !tag.contains(' '))
        || empty_role.is_some_and(is_plain_role))
    {
        out.extend([&*line, "\n"]);
    }
}

fn without_idle(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    if !text.contains([',', '[', '<']) {
        return text;
    }
    for idle in IDLE {
        // In a sentence, more words follow.
        if let Some((before, after)) = text.rsplit_once(idle)
            && (after.is_empty() || after.starts_with([',', ':']))
        {
            text = format!("{before}{after}").into();
        }
    }
    if let Some((before, rest)) = text.split_once(" [ref=")
        && let Some((_, after)) = rest.split_once(']')
    {
        text = format!("{before}{after}").into();
    }
    text
}

fn is_icon(c: char) -> bool {
    matches!(c, '\u{e000}'..='\u{f8ff}')
}

//! One line of a page, as BrowserGym, Playwright, browser-use and tabhand print it.

use std::borrow::Cow;

use crate::run::literal;

/// Roles that only group or style. With no name, their lines say nothing.
const PLAIN_ROLES: &str = "article banner cell code complementary contentinfo div emphasis figure \
    form generic gridcell group image img labeltext layouttable layouttablecell layouttablerow \
    linebreak list listitem main navigation none paragraph region rowgroup search section \
    separator span strong svgroot table";

/// The roles of what holds a value.
pub(crate) const FIELDS: [&str; 9] = [
    "textbox",
    "searchbox",
    "combobox",
    "spinbutton",
    "slider",
    "checkbox",
    "radio",
    "switch",
    "listbox",
];

/// Other roles that may have no name.
const NAMELESS: &str = "alert button columnheader dialog grid heading link menu menubar row \
    rowheader status text StaticText RootWebArea";

/// One line of an accessibility tree: `role "name" rest`.
pub(crate) struct Node<'a> {
    pub role: &'a str,
    pub name: Cow<'a, str>,
    pub rest: &'a str,
}

impl<'a> Node<'a> {
    /// Reads a line that has a quoted name.
    pub fn read(line: &'a str) -> Option<Self> {
        let (role, rest) = split_role(line);
        let (name, rest) = literal::read(rest.strip_prefix(' ')?)?;
        // In a sentence, a capital starts only the first word.
        let prose = role.starts_with(char::is_uppercase) && !role[1..].contains(char::is_uppercase);
        (!role.is_empty() && (!prose || name.is_empty())).then_some(Self { role, name, rest })
    }

    /// Reads a line with or without a name.
    pub fn read_any(line: &'a str) -> Option<Self> {
        Self::read(line).or_else(|| {
            let (role, rest) = split_role(line);
            let is_known = (role.starts_with(char::is_lowercase) && is_plain_role(role))
                || FIELDS.contains(&role)
                || NAMELESS.split_whitespace().any(|it| it == role);
            let marks = [":", " @", " [", " hint:"];
            let stands_alone = rest.is_empty() || marks.iter().any(|mark| rest.starts_with(mark));
            (is_known && stands_alone).then_some(Self { role, name: "".into(), rest })
        })
    }

    /// The value in what follows the name: `= "x"`, `value='x'` or `: x`.
    pub fn value(&self) -> Option<String> {
        let quoted = self.rest.split_once(" = ").or(self.rest.split_once("value="));
        if let Some((value, _)) = quoted.and_then(|(_, value)| literal::read(value)) {
            return Some(value.into_owned());
        }
        self.rest.split_once(": ").map(|(_, bare)| unquoted(bare))
    }
}

fn split_role(line: &str) -> (&str, &str) {
    let line = without_id(line);
    let line = line.strip_prefix("- ").unwrap_or(line);
    line.split_at(line.bytes().position(|b| !b.is_ascii_alphabetic()).unwrap_or(line.len()))
}

/// The content of `text` if it is exactly one string literal, or else `text` itself.
pub(crate) fn unquoted(text: &str) -> String {
    let whole = literal::read(text).filter(|(_, rest)| rest.is_empty());
    whole.map_or(text.into(), |(content, _)| content.into())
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

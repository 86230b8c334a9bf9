//! A page without what spends a budget and says nothing: indentation, element ids, empty
//! containers, and text that only repeats its parent's name. A table's row, a list's item and a
//! run of links each become one line.

use std::borrow::Cow;

use super::node::{Node, is_plain_role, unquoted, without_id};

/// How the lines begin that are a table's row, a list's item, more of an item, and a run of links.
const ROW: &str = "|";
const ITEM: &str = "- ";
const MORE: &str = "  ";
const LINKS: &str = "links: ";
/// An item of so few nodes inside another is one of its controls, not a record of its own.
const SMALLEST_INNER_ITEM: usize = 5;
const DEEPEST_INDENT: usize = 6;

/// Properties that are the default, or are about operating the element.
const IDLE: [&str; 18] = [
    ", clickable",
    ", visible",
    ", focused",
    ", expanded=False",
    ", selected=False",
    ", required=False",
    ", hasPopup='menu'",
    ", hasPopup='listbox'",
    ", live='polite'",
    ", relevant='additions text'",
    ", orientation='horizontal'",
    ", orientation='vertical'",
    ", multiselectable=False",
    " [cursor=pointer]",
    " <!-- SVG content collapsed -->",
    " focusable",
    " hoverable",
    " clickable",
];

/// Whether a compacted line is part of a table or a list.
pub(crate) fn is_record(line: &str) -> bool {
    [ROW, ITEM, MORE].iter().any(|start| line.starts_with(start))
}

/// Whether a compacted line is nothing but links and buttons.
pub(crate) fn is_links(line: &str) -> bool {
    line.starts_with(LINKS)
}

/// A line of the page, with how many of the lines after it are inside it.
struct Entry<'a> {
    role: &'a str,
    name: Cow<'a, str>,
    rest: Cow<'a, str>,
    inside: usize,
}

/// An entry that later ones are inside.
#[derive(Clone, Copy, Default)]
struct Outer<'a> {
    /// The place of the last entry inside it.
    last: usize,
    /// The nearest name at it or above it.
    name: &'a str,
    /// The place of the row, item or paragraph whose line those entries go on.
    owner: Option<usize>,
    in_row: bool,
    in_menu: bool,
    /// How many items it is in.
    items: usize,
}

pub(crate) fn compact(page: &str) -> String {
    let entries = entries(page);
    let (mut out, mut outers) = (Writer::default(), Vec::<Outer<'_>>::new());
    for (at, entry) in entries.iter().enumerate() {
        outers.truncate(outers.partition_point(|outer| outer.last >= at));
        let above = outers.last().copied().unwrap_or_default();
        let mut own = Outer { last: at + entry.inside, ..above };
        let inside = &entries[at + 1..=own.last];
        let words = words(entry, above.name);
        match entry.role {
            "row" => {
                (own.owner, own.in_row, own.name) = (Some(at), true, "");
                out.start(Some(at), ROW);
                // Its name is most often its cells' text again.
                let first = inside.iter().find(|it| !it.name.is_empty());
                match first
                    .filter(|first| !entry.name.is_empty() && !entry.name.starts_with(&*first.name))
                {
                    Some(_) => out.ending = format!(" ({words})"),
                    None if first.is_none() => out.add(own, &words),
                    None => out.ending = entry.rest.to_string(),
                }
            }
            "cell" | "gridcell" | "columnheader" | "rowheader" if above.in_row => {
                own.name = &entry.name;
                out.cell(own, &format!("{}{}", entry.name, entry.rest));
            }
            "listitem" | "article" | "treeitem" if is_record_item(entry, inside, above) => {
                (own.owner, own.items, own.name) = (Some(at), above.items + 1, &entry.name);
                out.start(Some(at), &(MORE.repeat(above.items.min(DEEPEST_INDENT)) + ITEM));
                out.add(own, &words);
            }
            role => {
                own.in_menu |= matches!(role, "navigation" | "menu" | "menubar" | "contentinfo");
                if !entry.name.is_empty() && role != "RootWebArea" {
                    own.name = &entry.name;
                }
                // A field's text is inside it again.
                if matches!(role, "textbox" | "searchbox") && !entry.rest.is_empty() {
                    own.name = &entry.rest;
                }
                if above.owner.is_some() {
                    out.add(own, &words);
                } else if is_link(entry) {
                    out.link(&entry.name, &words);
                } else if matches!(role, "paragraph" | "combobox" | "listbox") {
                    own.owner = Some(at);
                    out.start(Some(at), "");
                    out.add(own, &words);
                } else if !words.is_empty() {
                    out.start(None, "");
                    out.line.push_str(&words);
                }
            }
        }
        outers.push(own);
    }
    out.start(None, "");
    out.text.trim_end().to_owned()
}

fn entries(page: &str) -> Vec<Entry<'_>> {
    let (mut entries, mut open) = (Vec::<Entry<'_>>::new(), Vec::<(usize, usize)>::new());
    for line in page.lines().filter(|line| !line.trim().is_empty()).map(Some).chain([None]) {
        let depth = line.map_or(0, |line| line.len() - line.trim_start().len());
        for (at, _) in open.drain(open.partition_point(|(_, outer)| *outer < depth)..) {
            entries[at].inside = entries.len() - at - 1;
        }
        open.push((entries.len(), depth));
        entries.extend(line.map(entry));
    }
    entries
}

fn entry(line: &str) -> Entry<'_> {
    let Some(Node { role, name, rest }) = Node::read_any(line) else {
        let line = without_id(line);
        let is_empty_tag =
            line.starts_with('<') && line.strip_suffix(" />").is_some_and(|it| !it.contains(' '));
        let line =
            if is_empty_tag { "" } else { line.strip_prefix("StaticText: ").unwrap_or(line) };
        return Entry { role: "", name: without_idle(line), rest: "".into(), inside: 0 };
    };
    let rest = without_idle(rest.strip_suffix(':').unwrap_or(rest));
    // Playwright writes a nameless node's text after a colon.
    if let Some(text) = rest.strip_prefix(": ").filter(|_| name.is_empty()) {
        return Entry { role, name: unquoted(text).into(), rest: "".into(), inside: 0 };
    }
    // Icon fonts put private-use characters in names.
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{e000}'..='\u{f8ff}');
    let is_tidy = name.trim_matches(is_blank) == name && !name.contains(['\n', '\u{a0}']);
    let tidied = || name.split(is_blank).filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ");
    Entry { role, name: if is_tidy { name.clone() } else { tidied().into() }, rest, inside: 0 }
}

/// What an entry adds to the name of what it is in.
fn words<'a>(Entry { role, name, rest, .. }: &'a Entry<'_>, outer: &str) -> Cow<'a, str> {
    let is_text = matches!(*role, "" | "StaticText" | "text" | "InlineTextBox" | "option")
        || is_plain_role(role);
    let is_bare = is_text || matches!(*role, "link" | "button" | "menuitem" | "time");
    let repeats = *outer == **name || (is_bare && outer.len() < 4096 && outer.contains(&**name));
    match rest.is_empty() {
        true if name.is_empty() || (repeats && !role.is_empty()) || *role == "ListMarker" => {
            "".into()
        }
        true if is_bare => Cow::Borrowed(name),
        _ if is_text && !name.is_empty() => format!("{name}{rest}").into(),
        _ => format!("{role} \"{name}\"{rest}").into(),
    }
}

fn is_link(entry: &Entry<'_>) -> bool {
    matches!(entry.role, "link" | "button" | "menuitem") && entry.rest.is_empty()
}

/// Whether an item gets a line of its own. One in a menu, or that is only a link, doesn't.
fn is_record_item(item: &Entry<'_>, inside: &[Entry<'_>], above: Outer<'_>) -> bool {
    let is_small = inside.len() < SMALLEST_INNER_ITEM;
    let only_links = inside.first().is_some_and(|it| is_link(it) && it.inside + 1 == inside.len());
    let is_control = above.items > 0 && is_small && item.name.is_empty();
    !(above.in_row || above.in_menu || is_control || (only_links && is_small))
}

#[derive(Default)]
struct Writer {
    text: String,
    line: String,
    /// What goes after the line.
    ending: String,
    /// How much of the line is only its mark.
    mark: usize,
    owner: Option<usize>,
    /// The last thing added, which a link and its picture often both say.
    last: String,
}

impl Writer {
    fn start(&mut self, owner: Option<usize>, mark: &str) {
        if self.line[self.mark..].contains(|c| c != ' ' && c != '|') {
            self.text.extend([self.line.trim_end(), &self.ending, "\n"]);
        }
        (self.owner, self.mark) = (owner, mark.len());
        mark.clone_into(&mut self.line);
        self.last.clear();
        self.ending.clear();
    }

    /// Goes on with the line of `outer`'s owner, or with another if something came between.
    fn resume(&mut self, outer: Outer<'_>) {
        if self.owner != outer.owner {
            let indent = MORE.repeat(outer.items.min(DEEPEST_INDENT));
            self.start(outer.owner, if outer.in_row { ROW } else { &indent });
        }
    }

    fn cell(&mut self, outer: Outer<'_>, words: &str) {
        self.resume(outer);
        self.line.extend([if self.line.len() > self.mark { " | " } else { " " }, words]);
        words.clone_into(&mut self.last);
    }

    fn add(&mut self, outer: Outer<'_>, words: &str) {
        if words.is_empty() || (words.len() > 12 && self.last == words) {
            return;
        }
        self.resume(outer);
        let gap = match self.last.is_empty() {
            false => " · ",
            true if self.line == ROW => " ",
            true => "",
        };
        self.line.extend([gap, words]);
        words.clone_into(&mut self.last);
    }

    fn link(&mut self, name: &str, words: &str) {
        if !words.is_empty() && !is_links(&self.line) {
            self.start(None, LINKS);
        }
        if self.last != name {
            self.add(Outer::default(), words);
        }
    }
}

fn without_idle(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    if !text.contains([',', '[', '<', '@']) {
        return text;
    }
    let has_ref = text.starts_with(" @e");
    for idle in IDLE.iter().filter(|idle| has_ref || idle.contains([',', '[', '<'])) {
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
    match text.strip_prefix(" @e") {
        Some(rest) => rest.trim_start_matches(|c: char| c.is_ascii_digit()).to_owned().into(),
        None => text,
    }
}

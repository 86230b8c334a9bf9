//! What a person would see, as Markdown.
//!
//! It is written from the kept facts, not from HTML, so that hidden content stays out and frames
//! and shadow roots come in.

use std::collections::HashMap;

use super::{
    dom::{Documents, El, Handle, style},
    name, plain,
    walk::{Step, Walk, push_collapsed, squeezed},
};

/// Lists and quotes nested deeper than this are indented no further.
const DEEPEST: usize = 16;

/// The addresses of the links and images under `root`, as the page spells them.
pub fn addresses(documents: &Documents, root: El) -> Vec<(Handle, String)> {
    let address = |step| match step {
        Step::Enter(element) if !element.styled(style::HIDDEN) => {
            let attribute = if element.tag == "img" { "src" } else { "href" };
            Some((element.handle(), element.filled(attribute)?.to_owned()))
        }
        _ => None,
    };
    Walk::through_frames(root, documents).filter_map(address).collect()
}

/// `addresses` holds the absolute form of what [`addresses`] gave.
pub fn render(documents: &Documents, root: El, addresses: &HashMap<Handle, String>) -> String {
    let mut writer = Writer::new(addresses);
    let mut walk = Walk::through_frames(root, documents);
    while let Some(step) = walk.next() {
        match step {
            Step::Enter(element)
                if element.styled(style::HIDDEN) || name::is_description(element) =>
            {
                walk.prune()
            }
            Step::Enter(element) if matches!(element.tag.as_str(), "pre" | "code" | "select") => {
                writer.literal(element, &plain::text(documents, element));
                walk.prune();
            }
            Step::Enter(element) => writer.enter(element),
            Step::Text(text) => push_collapsed(&mut writer.line, &escape(&text)),
            Step::Exit(element) => writer.exit(element),
        }
    }
    writer.end_block();
    writer.out.trim_end().to_owned()
}

struct Writer<'a> {
    addresses: &'a HashMap<Handle, String>,
    out: String,
    line: String,
    /// What each open list item or quote puts before its next line.
    margins: Vec<String>,
    /// The last number of each open list; `None` for bullets.
    lists: Vec<Option<u32>>,
    /// Where in `line` each open link, emphasis, heading or cell began. Blocks don't break those.
    spans: Vec<usize>,
    /// How many cells the open row has, and how many rows came before it.
    table: (usize, usize),
    /// Whether the next line follows with no empty one between.
    tight: bool,
}

impl<'a> Writer<'a> {
    fn new(addresses: &'a HashMap<Handle, String>) -> Self {
        Self {
            addresses,
            out: String::new(),
            line: String::new(),
            margins: Vec::new(),
            lists: Vec::new(),
            spans: Vec::new(),
            table: (0, 0),
            tight: false,
        }
    }

    fn enter(&mut self, element: El) {
        let tag = element.tag.as_str();
        if !matches!(tag, "td" | "th") {
            self.separate(element);
        }
        match tag {
            _ if is_span(element) => self.spans.push(self.line.len()),
            "img" => {
                if let (Some(alt), Some(address)) = (element.filled("alt"), self.address(element)) {
                    self.line += &format!("![{}]({address})", escape(&squeezed(alt)));
                }
            }
            _ if !self.spans.is_empty() => {}
            "ul" | "ol" => self.lists.push((tag == "ol").then_some(0)),
            "li" => {
                let marker = match self.lists.last_mut() {
                    Some(Some(number)) => {
                        *number += 1;
                        format!("{number}. ")
                    }
                    _ => "- ".to_owned(),
                };
                self.tight |= self.lists.len() > 1;
                self.margins.push(marker);
            }
            "blockquote" => self.margins.push("> ".to_owned()),
            "table" => self.table = (0, 0),
            "hr" => self.write("---"),
            _ => {}
        }
    }

    fn exit(&mut self, element: El) {
        let tag = element.tag.as_str();
        if is_span(element) {
            self.close_span(element);
        } else if tag == "tr" && self.spans.is_empty() && self.table.0 > 0 {
            let row = format!("{}|", std::mem::take(&mut self.line));
            let rule = if self.table.1 == 0 {
                format!("\n{}|", "| --- ".repeat(self.table.0))
            } else {
                String::new()
            };
            self.tight = self.table.1 > 0;
            self.write(&(row + &rule));
            self.table = (0, self.table.1 + 1);
        }
        if !matches!(tag, "td" | "th") {
            self.separate(element);
        }
        match tag {
            _ if !self.spans.is_empty() => {}
            "ul" | "ol" => (_, self.tight) = (self.lists.pop(), false),
            "li" | "blockquote" => (_, self.tight) = (self.margins.pop(), tag == "li"),
            _ => {}
        }
    }

    fn close_span(&mut self, element: El) {
        let inner = self.line.split_off(self.spans.pop().unwrap_or(0));
        let text = inner.trim();
        let marked = match element.tag.as_str() {
            "td" | "th" if self.spans.is_empty() => {
                self.table.0 += 1;
                self.line += &format!("| {} ", text.replace('|', "\\|"));
                return;
            }
            _ if text.is_empty() => String::new(),
            "a" => self.address(element).map_or(text.to_owned(), |to| format!("[{text}]({to})")),
            "strong" | "b" => format!("**{text}**"),
            "em" | "i" => format!("*{text}*"),
            "del" | "s" => format!("~~{text}~~"),
            tag => match tag.strip_prefix('h').and_then(|level| level.parse().ok()) {
                Some(level) if self.spans.is_empty() => format!("{} {text}", "#".repeat(level)),
                _ => format!("{text} "),
            },
        };
        let edge = |spaced: bool| if spaced { " " } else { "" };
        let padded = [edge(inner.starts_with(' ')), &marked, edge(inner.ends_with(' '))].concat();
        push_collapsed(&mut self.line, &padded);
    }

    fn literal(&mut self, element: El, text: &str) {
        let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        if element.tag == "pre" && self.spans.is_empty() {
            self.end_block();
            let fence = "`".repeat(longest.max(2) + 1);
            self.write(&format!("{fence}\n{text}\n{fence}"));
        } else if element.tag == "select" {
            push_collapsed(&mut self.line, &format!(" {} ", escape(text)));
        } else if !text.is_empty() {
            let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
            self.line += &format!("{fence}{pad}{}{pad}{fence}", squeezed(text));
        }
    }

    fn address(&self, element: El) -> Option<String> {
        let address = self.addresses.get(&element.handle())?;
        let inert = !address.starts_with("javascript:") && !address.starts_with("data:");
        inert.then(|| address.replace('(', "%28").replace(')', "%29").replace(' ', "%20"))
    }

    fn separate(&mut self, element: El) {
        let breaks = element.styled(style::BLOCK) || element.is_frame() || element.tag == "br";
        if breaks && self.spans.is_empty() {
            self.end_block();
        } else if breaks || element.styled(style::BOX) {
            push_collapsed(&mut self.line, " ");
        }
    }

    fn end_block(&mut self) {
        let line = std::mem::take(&mut self.line);
        if !line.trim().is_empty() {
            self.write(line.trim());
        }
    }

    fn write(&mut self, block: &str) {
        if !std::mem::take(&mut self.tight) && !self.out.is_empty() {
            self.out.push('\n');
        }
        for line in block.lines() {
            for margin in self.margins.iter_mut().take(DEEPEST) {
                self.out += margin;
                if margin != "> " {
                    *margin = " ".repeat(margin.len());
                }
            }
            self.out += line;
            self.out.push('\n');
        }
    }
}

fn is_span(element: El) -> bool {
    let tag = element.tag.as_str();
    matches!(tag, "a" | "strong" | "b" | "em" | "i" | "del" | "s" | "td" | "th")
        || matches!(tag, "h1" | "h2" | "h3" | "h4" | "h5" | "h6")
}

/// Page text must not turn into links, emphasis, headings or HTML.
pub fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut opening = true;
    for c in text.chars() {
        if matches!(c, '\\' | '`' | '*' | '[' | ']' | '<') || opening && matches!(c, '#' | '>') {
            out.push('\\');
        }
        opening &= c.is_whitespace();
        out.push(c);
    }
    out
}

//! One node as one line of text.

use std::fmt::Write;

use tabhand_base::text::{clip, one_line, push_one_line, push_quoted, quote};

use super::Node;

/// The deepest indentation, 20 levels. With more, indentation alone would use up a budget.
const SPACES: &str = "                                        ";

/// How budgets count. UTF-16 units are never fewer than characters, whoever does the counting.
pub fn length(text: &str) -> usize {
    // Each character has one byte that isn't 10xxxxxx, and takes two units if that is 11110xxx.
    text.bytes().map(|byte| usize::from(byte & 0xc0 != 0x80) + usize::from(byte >= 0xf0)).sum()
}

pub fn indent(depth: u32) -> &'static str {
    SPACES.get(..2 * depth.min(100) as usize).unwrap_or(SPACES)
}

/// `role "name" h1 @e1 = "value" states`.
pub fn of(node: &Node) -> String {
    at_depth(node, 0)
}

/// The node's line, indented.
pub fn at_depth(node: &Node, depth: u32) -> String {
    let mut line = String::new();
    push(&mut line, node, depth);
    line
}

/// Appends the node's line, indented to `depth`.
pub fn push(out: &mut String, node: &Node, depth: u32) {
    out.push_str(indent(depth));
    // A stored snapshot can hold anything in any field.
    push_one_line(out, &node.role);
    if !node.name.is_empty() {
        out.push(' ');
        push_quoted(out, &node.name);
    }
    if let Some(hint) = &node.hint {
        out.push_str(" hint:");
        push_quoted(out, hint);
    }
    if let Some(level) = node.level {
        let _ = write!(out, " h{level}");
    }
    if let Some(reference) = &node.r#ref {
        out.push(' ');
        push_one_line(out, reference);
    }
    if let Some(value) = &node.value {
        out.push_str(" = ");
        push_quoted(out, value);
    }
    for state in &node.states {
        out.push(' ');
        push_one_line(out, state);
    }
}

/// The node with its name and value cut so that its line takes about `room` characters at most.
pub fn shortened(node: &Node, room: usize) -> Node {
    let mut short = node.clone();
    let mut most = room;
    while length(&of(&short)) > room && most > 1 {
        most = most * 3 / 4;
        short.name = clip(&node.name, most.max(1));
        short.value = node.value.as_deref().map(|value| clip(value, most.max(1)));
        short.hint = node.hint.as_deref().map(|hint| clip(hint, most.max(1)));
    }
    short
}

/// A line short enough for an error message.
pub fn brief(node: &Node) -> String {
    of(&shortened(node, 100))
}

/// `Title · URL`, in about `room` characters at most.
pub fn header(title: &str, url: &str, room: usize) -> String {
    let fit = |text: &str, show: fn(&str) -> String| {
        let mut most = (room / 2).clamp(8, 300);
        while length(&show(&clip(text, most))) > (room / 2).max(16) {
            most /= 2;
        }
        show(&clip(text, most))
    };
    // A title may stand bare only if nothing in it reads as a node, a change or a fold.
    let bare = title.starts_with(char::is_alphanumeric) && !title.contains(['"', '@']);
    match title {
        "" => fit(url, one_line),
        _ => {
            format!("{} · {}", fit(title, if bare { one_line } else { quote }), fit(url, one_line))
        }
    }
}

/// `word` as one argument of a shell command.
pub fn argument(word: &str) -> String {
    let safe = |c: char| c.is_ascii_alphanumeric() || "@/._-=:".contains(c);
    if !word.is_empty() && word.chars().all(safe) {
        return word.to_owned();
    }
    format!("'{}'", one_line(word).replace('\'', r"'\''"))
}

/// The first words in a box that has no name of its own.
pub(crate) fn lead(node: &Node, words: &str) -> String {
    if node.name.is_empty() && !words.is_empty() {
        format!(" ({})", quote(&clip(words, 40)))
    } else {
        String::new()
    }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

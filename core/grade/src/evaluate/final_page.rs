//! The page as a run left it: its visible text and its fields.

use super::{
    reading::acts,
    text::{
        compact::{Node, is_plain_role, without_id},
        fold,
        token::is_ideograph,
    },
};
use crate::run::{Format, Moment, Observation, Run, Source, literal};

const FIELDS: [&str; 9] = [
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

/// The last observation of a kind, unless a later action may have changed what it shows.
/// tabhand's own recorder leaves a page out only when it is unchanged.
pub(super) fn current(run: &Run, source: Source) -> Option<(usize, &Observation)> {
    let (step, seen) = run.last(source)?;
    let later = &run.steps[step + usize::from(seen.moment == Moment::After)..];
    // An action that timed out may have taken effect all the same.
    let outdated = later.iter().any(|step| acts(&step.action));
    (run.format == Format::Tabhand || !outdated).then_some((step, seen))
}

/// What a person would read on the page, folded: names and values, without roles or states.
pub(super) fn visible(page: &str) -> String {
    let mut text = String::new();
    for (at, line) in page.lines().enumerate() {
        let line = without_id(line);
        let line = line.strip_prefix("- ").unwrap_or(line);
        let unnamed = line.split([' ', ':']).next().filter(|role| is_role(role, line));
        match (Node::read(line), unnamed) {
            (Some(node), _) => {
                text.extend([&*node.name, " ", &value(node.rest).unwrap_or_default()])
            }
            (None, Some(role)) => text.push_str(&value(&line[role.len()..]).unwrap_or_default()),
            _ if line.starts_with('<') && line.ends_with('>') && !line.contains("</") => {}
            // tabhand's first line is `Title · URL`.
            _ if at == 0 => text.push_str(line.rsplit_once(" · ").map_or(line, |(title, _)| title)),
            _ => text.push_str(&unquoted(line)),
        }
        text.push(' ');
    }
    fold(&text)
}

/// Whether `word`, which starts `line`, is the role of a node with no quoted name.
fn is_role(word: &str, line: &str) -> bool {
    const OTHERS: [&str; 10] = [
        "alert",
        "button",
        "dialog",
        "heading",
        "link",
        "row",
        "status",
        "text",
        "StaticText",
        "RootWebArea",
    ];
    let rest = &line[word.len()..];
    let lower = word.starts_with(char::is_lowercase);
    let known = (lower && is_plain_role(word)) || FIELDS.contains(&word) || OTHERS.contains(&word);
    known && (rest.is_empty() || [":", " @", " ["].iter().any(|mark| rest.starts_with(mark)))
}

/// The value in what follows a node's name: `= "x"`, `value='x'` or `: x`.
fn value(rest: &str) -> Option<String> {
    let quoted = rest.split_once(" = ").or(rest.split_once("value="));
    if let Some((value, _)) = quoted.and_then(|(_, value)| literal::read(value)) {
        return Some(value.into_owned());
    }
    let (_, bare) = rest.split_once(": ")?;
    Some(unquoted(bare))
}

/// The content of `text` if it is exactly one string literal, or else `text` itself.
fn unquoted(text: &str) -> String {
    let whole = literal::read(text).filter(|(_, rest)| rest.is_empty());
    whole.map_or(text.into(), |(content, _)| content.into())
}

/// Whether folded `text` has `wanted`, neither starting inside a word nor inside a longer number.
pub(super) fn shows(text: &str, wanted: &str) -> bool {
    let wanted = fold(wanted);
    let digit = |c: char| c.is_ascii_digit();
    let wordy = |c: char| c.is_alphanumeric() && !is_ideograph(c);
    text.match_indices(&wanted).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + wanted.len()..]);
        let joined_before = (wanted.starts_with(wordy) && before.ends_with(wordy))
            || (wanted.starts_with(digit)
                && before.strip_suffix(['.', ',']).is_some_and(|b| b.ends_with(digit)));
        // `$18` is still `$18.00`.
        let cents = after.strip_prefix(['.', ',']).filter(|rest| rest.starts_with(digit));
        let more = cents.is_some_and(|c| c.strip_prefix("00").is_none_or(|c| c.starts_with(digit)));
        !joined_before && !(wanted.ends_with(digit) && (after.starts_with(digit) || more))
    })
}

/// What a field holds.
#[derive(Debug, PartialEq)]
pub(super) enum Held {
    Text(String),
    Checked(bool),
    /// A password, which no run records.
    Hidden,
}

/// What each field with this name holds; `None` if the page isn't in a form that shows fields.
pub(super) fn fields(page: &str, name: &str) -> Option<Vec<Held>> {
    let label = |name: &str| fold(name).trim_end_matches([':', '*', ' ']).to_owned();
    let mut nodes = page.lines().filter_map(Node::read).peekable();
    nodes.peek()?;
    let named =
        nodes.filter(|node| FIELDS.contains(&node.role) && label(&node.name) == label(name));
    let held = named.map(|node| {
        let states = node.rest.rsplit('"').next().unwrap_or_default();
        let has = |state: &str| states.split([' ', ',']).any(|word| word == state);
        match node.role {
            "checkbox" | "radio" | "switch" => {
                Held::Checked(["checked", "[checked]", "checked='true'"].into_iter().any(has))
            }
            _ if has("password") => Held::Hidden,
            _ => Held::Text(value(node.rest).unwrap_or_default()),
        }
    });
    Some(held.collect())
}

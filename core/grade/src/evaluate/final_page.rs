//! The page as a run left it: its visible text and its fields.

use super::{
    reading::acts,
    text::{
        fold,
        node::{FIELDS, Node, unquoted, without_id},
        token::is_ideograph,
    },
};
use crate::run::{Format, Moment, Observation, Run, Seen, Source};

/// The last observation of a kind, unless a later action may have changed what it shows.
/// tabhand's own recorder leaves a page out only when it is unchanged.
pub(super) fn current(run: &Run, source: Source) -> Option<(usize, &Observation)> {
    let (step, seen) = run.last(source)?;
    let later = &run.steps[step + usize::from(seen.moment == Moment::After)..];
    // An action that timed out may have taken effect all the same.
    let outdated = later.iter().any(|step| acts(&step.action));
    let is_current = run.format == Format::Tabhand || !outdated;
    (is_current && run.final_page() != Seen::Nothing).then_some((step, seen))
}

/// What a person would read on the page, folded: names and values, without roles or states. A
/// field's value is there only if it is `wanted`.
pub(super) fn visible(page: &str, wanted: impl Fn(&Node<'_>, &str) -> bool) -> String {
    let mut text = String::new();
    for (at, line) in page.lines().enumerate() {
        let node = Node::read_any(line);
        let line = without_id(line);
        let line = line.strip_prefix("- ").unwrap_or(line);
        match node {
            Some(node) => {
                let value = node.value().filter(|value| wanted(&node, value)).unwrap_or_default();
                text.extend([&*node.name, " ", &value]);
            }
            _ if line.starts_with('<') && line.ends_with('>') && !line.contains("</") => {}
            // tabhand's first line is `Title · URL`.
            _ if at == 0 => text.push_str(line.rsplit_once(" · ").map_or(line, |(title, _)| title)),
            _ => text.push_str(&unquoted(line)),
        }
        text.push(' ');
    }
    fold(&text)
}

/// How often folded `text` has `wanted`, neither starting inside a word nor inside a longer number.
pub(super) fn count(text: &str, wanted: &str) -> usize {
    let wanted = fold(wanted);
    let digit = |c: char| c.is_ascii_digit();
    let wordy = |c: char| c.is_alphanumeric() && !is_ideograph(c);
    let is_whole = |&(at, _): &(usize, &str)| {
        let (before, after) = (&text[..at], &text[at + wanted.len()..]);
        let joined_before = (wanted.starts_with(wordy) && before.ends_with(wordy))
            || (wanted.starts_with(digit)
                && before.strip_suffix(['.', ',']).is_some_and(|b| b.ends_with(digit)));
        // `$18` is still `$18.00`.
        let cents = after.strip_prefix(['.', ',']).filter(|rest| rest.starts_with(digit));
        let more = cents.is_some_and(|c| c.strip_prefix("00").is_none_or(|c| c.starts_with(digit)));
        !joined_before && !(wanted.ends_with(digit) && (after.starts_with(digit) || more))
    };
    text.match_indices(&wanted).filter(is_whole).count()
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
            _ => Held::Text(node.value().unwrap_or_default()),
        }
    });
    Some(held.collect())
}

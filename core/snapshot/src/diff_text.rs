//! A diff as lines: `+` added, `-` removed, `~` changed or moved.

use std::ops::Range;

use tabhand_base::text::{clip, one_line, quote};

use super::{
    Change, Comparison, Node,
    diff::Edit,
    line::{self, length},
    renewed,
    states::OPPOSITES,
};

/// A removed subtree with more lines than this is told by its top line alone.
const SPELLED_OUT: usize = 4;
/// How much of a long text is kept before the place where it changed.
const CONTEXT: usize = 40;

/// The part of a diff that fits its budget.
#[derive(Default)]
pub struct Shown {
    pub lines: Vec<String>,
    pub changes: Vec<Change>,
    pub truncated: bool,
}

impl Comparison<'_> {
    /// Whether every change can be shown in `budget`.
    pub fn fits(&self, budget: usize) -> bool {
        // No line is shorter than its mark and a role.
        self.edits.len() <= budget / 5
            && self.texts(usize::MAX).iter().map(|text| length(text) + 1).sum::<usize>() <= budget
    }

    /// `in_view` says whether a line of the new snapshot is in view; changes there come first.
    pub fn render(&self, budget: usize, in_view: impl Fn(usize) -> bool) -> Shown {
        let (numbers, mut texts) = (&self.new.numbers, self.entries(usize::MAX));
        let mut chosen = vec![true; texts.len()];
        let truncated = texts.iter().map(|(text, _)| length(text) + 1).sum::<usize>() > budget;
        if truncated {
            texts = self.entries(budget / 4);
            chosen.fill(false);
            let mut order: Vec<_> = (0..texts.len()).collect();
            // What appeared says more than what went.
            order.sort_by_key(|&at| match self.edits[texts[at].1.start] {
                (_, Edit::Remove { .. }) => 1,
                (place, _) => {
                    if in_view(numbers[place]) {
                        0
                    } else {
                        2
                    }
                }
            });
            let mut spent = length(&marker(self.edits.len(), numbers[self.new.nodes.len()]));
            for at in order {
                spent += length(&texts[at].0) + 1;
                if spent > budget {
                    break;
                }
                chosen[at] = true;
            }
        }
        let mut shown = Shown { truncated, ..Shown::default() };
        let mut hidden = Vec::new();
        for ((text, span), chosen) in texts.into_iter().zip(chosen) {
            let edits = self.edits[span].iter();
            if chosen {
                shown.lines.push(text);
                shown.changes.extend(edits.map(|&(_, edit)| self.change(edit)));
            } else {
                hidden.extend(edits.map(|&(place, _)| place));
            }
        }
        if truncated {
            let first = hidden.first().or(self.edits.first().map(|(place, _)| place));
            shown.lines.push(marker(hidden.len(), first.map_or(0, |&place| numbers[place])));
        }
        shown
    }

    /// The texts to print, each with the edits that it stands for.
    fn entries(&self, room: usize) -> Vec<(String, Range<usize>)> {
        let (mut texts, mut entries, mut at) = (self.texts(room), Vec::new(), 0);
        while let Some(own) = texts.get_mut(at) {
            let (text, count) = renewed::run(self, at).unwrap_or_else(|| (std::mem::take(own), 1));
            entries.push((text, at..at + count));
            at += count;
        }
        entries
    }

    /// Each edit's text, with no node taking over `room` characters.
    fn texts(&self, room: usize) -> Vec<String> {
        let show = |node: &Node| match room {
            usize::MAX => line::of(node),
            room => line::of(&line::shortened(node, room)),
        };
        // How far each new node is indented under the added node that holds it.
        let mut levels = vec![0; self.new.nodes.len()];
        let mut texts = Vec::with_capacity(self.edits.len());
        for &(_, edit) in &self.edits {
            if let Edit::Add { to } | Edit::Move { to, .. } = edit {
                let parent = self.new.parents[to];
                levels[to] =
                    if self.pairing.old_of[parent].is_none() { levels[parent] + 1 } else { 0 };
            }
            texts.push(match edit {
                Edit::Add { to } => {
                    format!("+ {}{}", line::indent(levels[to]), show(self.new.nodes[to]))
                }
                Edit::Remove { from } => self.removal(from),
                Edit::Update { from, to } => {
                    format!("~ {}", update(self.old.nodes[from], self.new.nodes[to], show))
                }
                Edit::Move { from, to } => {
                    let (place, count) = self.new.place_of(to);
                    let line = update(self.old.nodes[from], self.new.nodes[to], show);
                    let lead = line::lead(self.new.nodes[to], self.new.leads[to]);
                    format!(
                        "~ {}{line}{lead} moved to {place} of {count}",
                        line::indent(levels[to])
                    )
                }
            });
        }
        texts
    }

    fn removal(&self, from: usize) -> String {
        let top = self.old.nodes[from];
        let inside =
            (from + 1..self.old.nodes.len()).take_while(|&at| self.old.nodes[at].depth > top.depth);
        let gone: Vec<_> = inside.filter(|&at| self.pairing.new_of[at].is_none()).collect();
        let line = |node: &Node| {
            format!("- {}{}", line::indent(node.depth - top.depth), line::brief(node))
        };
        if gone.len() >= SPELLED_OUT {
            let lead = line::lead(top, self.old.leads[from]);
            return format!("{}{lead} with {}", line(top), line::count(gone.len(), "line"));
        }
        [from]
            .into_iter()
            .chain(gone)
            .map(|at| line(self.old.nodes[at]))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

fn marker(hidden: usize, place: usize) -> String {
    match hidden {
        0 => format!("… long text cut: snapshot --offset {place}"),
        _ => format!("… {}: snapshot --offset {place}", line::count(hidden, "more change")),
    }
}

/// The new line, with what a reader couldn't tell from it: states that went, an emptied value, the
/// old ref, and the old words of a node that has no ref to know it by.
fn update(old: &Node, new: &Node, show: impl Fn(&Node) -> String) -> String {
    let mut node = new.clone();
    let common = old.name.chars().zip(new.name.chars()).take_while(|(a, b)| a == b).count();
    let skipped = if common > 3 * CONTEXT { common - CONTEXT } else { 0 };
    let from_change = |name: &str| {
        if skipped == 0 {
            name.to_owned()
        } else {
            ['…'].into_iter().chain(name.chars().skip(skipped)).collect()
        }
    };
    node.name = from_change(&new.name);
    if old.value.is_some() {
        node.value.get_or_insert_default();
    }
    let opposite = |state: &str| {
        OPPOSITES.iter().find(|(word, _)| *word == state).map(|(_, opposite)| *opposite)
    };
    for gone in old.states.iter().filter_map(|state| opposite(state)) {
        if !new.states.iter().any(|state| opposite(state) == Some(gone)) {
            node.states.push(gone.to_owned());
        }
    }
    let was = match &old.r#ref {
        Some(was) if old.r#ref != new.r#ref => Some(one_line(was)),
        None if old.name != new.name && !old.name.is_empty() => {
            Some(quote(&clip(&from_change(&old.name), common - skipped + CONTEXT)))
        }
        _ => None,
    };
    show(&node) + &was.map(|was| format!(" (was {was})")).unwrap_or_default()
}

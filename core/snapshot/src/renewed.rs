//! One line of a diff for a run of elements that the page rebuilt as they were.

use super::{Comparison, Node, diff::Edit, line};

/// A shorter run is as quickly read line by line.
const SHORTEST: usize = 5;

/// The line for the run that starts at the edit `first`, and how many edits it stands for.
/// The new refs of a run count up by one, so its first and last name them all.
pub(super) fn run(comparison: &Comparison, first: usize) -> Option<(String, usize)> {
    let pair = |&(_, edit): &(usize, Edit)| {
        let Edit::Update { from, to } = edit else { return None };
        let (old, new) = (comparison.old.nodes[from], comparison.new.nodes[to]);
        (old.content() == new.content()).then_some((number(old)?, number(new)?, new))
    };
    let mut pairs: Vec<(u64, u64, &Node)> = Vec::new();
    for next in comparison.edits[first..].iter().map_while(pair) {
        if pairs.last().is_some_and(|last| last.1 + 1 != next.1) {
            break;
        }
        pairs.push(next);
    }
    let (start, end) = (pairs.first()?, pairs.last().filter(|_| pairs.len() >= SHORTEST)?);
    let in_step = pairs.windows(2).all(|two| two[0].0 + 1 == two[1].0);
    let rest = match in_step {
        true => format!(" (were @e{} to @e{})", start.0, end.0),
        false => {
            format!(": snapshot --offset {}", comparison.new.numbers[comparison.edits[first].0])
        }
    };
    let [from, to] = [start.2, end.2].map(|node| line::of(&line::shortened(node, 50)));
    let lead = match comparison.edits[first].1 {
        Edit::Update { to, .. } => line::lead(start.2, comparison.new.leads[to]),
        _ => String::new(),
    };
    Some((format!("~ {} rebuilt equal, {from}{lead} to {to}{rest}", pairs.len()), pairs.len()))
}

fn number(node: &Node) -> Option<u64> {
    node.r#ref.as_deref()?.strip_prefix("@e")?.parse::<u32>().ok().map(u64::from)
}

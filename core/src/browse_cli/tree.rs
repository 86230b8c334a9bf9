//! Reads `browse`'s snapshot, whose lines are `[F-N] role: name [state]`, as one of tabhand's.

use std::collections::HashSet;

use serde_json::Value;
use tabhand_base::{
    Result, build,
    text::{clip, one_line, quote},
};
use tabhand_snapshot::{SNAPSHOT_BUDGET, Snapshot};

use super::{failure::drifted, request::Request};
use crate::{Node, Reply};

/// The version of the snapshot format that this mapping gives.
const VERSION: u32 = 1;
/// Room for the line that says what was left out.
const MARKER_ROOM: usize = 60;

/// `found` is what `snapshot` printed, and `status` what `status` did.
pub(super) fn snapshot(request: &Request, found: &Value, status: &Value) -> Result<Reply> {
    let tree = found["tree"].as_str().ok_or_else(|| drifted("browse snapshot gave no tree"))?;
    let [url, title] = ["url", "title"].map(|key| status[key].as_str().unwrap_or_default());
    let offset = request.param("offset").as_u64().unwrap_or(0) as usize;
    let budget = request.command.limits.budget_or(SNAPSHOT_BUDGET);

    let mut nodes: Vec<_> = nodes(tree, &found["xpathMap"]).into_iter().skip(offset).collect();
    let mut text = clip(&one_line(&format!("{title} · {url}")), budget / 4);
    let mut room = budget - text.chars().count() - MARKER_ROOM;
    let (mut shown, mut cut) = (0, false);
    for line in nodes.iter().map(line) {
        let size = line.chars().count() + 1;
        if size > room && shown > 0 {
            break;
        }
        // A first line that is too long is cut, so that reading on always gets further.
        cut |= size > room;
        text.push('\n');
        text.push_str(&clip(&line, room - 1));
        room = room.saturating_sub(size);
        shown += 1;
    }
    let hidden = nodes.len() - shown;
    if hidden > 0 {
        text.push_str(&format!("\n… {hidden} more: snapshot --offset {}", offset + shown));
    }
    nodes.truncate(if request.param("compact") == true { 0 } else { shown });
    let (url, title) = (url.to_owned(), title.to_owned());
    let (version, truncated) = (VERSION, hidden > 0 || cut);
    Ok(Reply::of(&build!(Snapshot { version, url, title, text, truncated, nodes })))
}

/// `browse` prints a name's line breaks as they are. A line whose ref is unknown or repeated is
/// therefore the page's own text, and stays part of the name before it.
fn nodes(tree: &str, xpaths: &Value) -> Vec<Node> {
    let mut seen = HashSet::new();
    let mut entries: Vec<(usize, &str, String)> = Vec::new();
    for line in tree.split('\n') {
        let label = line.trim_start_matches(' ');
        let head = label.strip_prefix('[').and_then(|label| label.split_once("] "));
        match head.filter(|(id, _)| xpaths[id].is_string() && seen.insert(*id)) {
            Some((id, rest)) => entries.push(((line.len() - label.len()) / 2, id, rest.to_owned())),
            None => entries.last_mut().into_iter().for_each(|last| last.2.extend(["\n", line])),
        }
    }
    let node = |(depth, id, label): (usize, &str, String)| {
        let mut label = label.as_str();
        let mut states = Vec::new();
        for state in ["checked", "selected"] {
            if let Some(before) = label.strip_suffix(&format!(" [{state}]")) {
                label = before;
                states.push(state.to_owned());
            }
        }
        let (role, name) = label.split_once(": ").unwrap_or((label, ""));
        build!(Node {
            role: aria_role(role),
            name: name.to_owned(),
            path: format!("xpath={}", xpaths[id].as_str().unwrap_or_default()),
            depth: depth as u32,
            r#ref: Some(format!("@{id}")),
            states,
        })
    };
    entries.into_iter().map(node).collect()
}

fn aria_role(role: &str) -> String {
    match role.strip_prefix("scrollable, ").unwrap_or(role) {
        "StaticText" => "text".to_owned(),
        "RootWebArea" => "document".to_owned(),
        "select" => "combobox".to_owned(),
        role => one_line(role),
    }
}

fn line(node: &Node) -> String {
    let name = (!node.name.is_empty()).then(|| quote(&node.name));
    let words = [Some(node.role.clone()), name, node.r#ref.as_deref().map(one_line)];
    let words: Vec<_> = words.into_iter().flatten().chain(node.states.iter().cloned()).collect();
    "  ".repeat(node.depth as usize) + &words.join(" ")
}

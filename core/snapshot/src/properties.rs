//! Seeded properties of diffs and folding, on generated pages.

use std::collections::{HashMap, HashSet, VecDeque};

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use super::{
    Change, Comparison, Node, Op, Query, Snapshot, Tree, View, diff_snapshots,
    dom::{Document, Documents, style},
    line, path,
};

const TAGS: [&str; 10] = ["div", "div", "span", "p", "ul", "li", "button", "h2", "nav", "td"];
const WORDS: [&str; 7] = ["", "a", "b", ",", "Save", "送信 / [0]", "x\"\n+ y"];

/// A page as a list of elements, each with an earlier one as its parent.
#[derive(Debug, Clone)]
struct Part {
    parent: usize,
    tag: usize,
    word: usize,
    /// Equal for the same element; a rebuilt element gets a new one.
    id: u32,
    order: u8,
    hidden: bool,
}

fn page() -> impl Strategy<Value = Vec<Part>> {
    prop::collection::vec((any::<usize>(), 0..TAGS.len(), 0..WORDS.len(), any::<u8>()), 0..60)
        .prop_map(|parts| {
            let part = |(at, (parent, tag, word, order))| Part {
                parent: parent % (at + 1),
                tag,
                word,
                order,
                id: at as u32 + 2,
                hidden: false,
            };
            parts.into_iter().enumerate().map(part).collect()
        })
}

/// Two states of one page: parts are hidden or shown, moved, reordered, reworded and rebuilt.
fn edited() -> impl Strategy<Value = (Vec<Part>, Vec<Part>)> {
    (page(), prop::collection::vec((any::<usize>(), 0..6, any::<u8>()), 0..12)).prop_map(
        |(mut old, edits)| {
            let mut new = old.clone();
            for (at, kind, value) in
                edits.into_iter().filter(|_| !old.is_empty()).collect::<Vec<_>>()
            {
                let at = at % new.len();
                match kind {
                    0 => old[at].hidden = true,
                    1 => new[at].hidden = true,
                    2 => new[at].parent = usize::from(value) % (at + 1),
                    3 => new[at].order = value,
                    4 => new[at].word = usize::from(value) % WORDS.len(),
                    _ => new[at].id += 1000,
                }
            }
            (old, new)
        },
    )
}

/// Reads `parts` into the kept document, as the page's reader would send them.
fn tree(documents: &mut Documents, parts: &[Part], last_ref: &std::cell::Cell<u32>) -> Tree {
    let element = |place: usize, id: u32, tag: &str, word: &str, hidden: bool| {
        let mut children: Vec<_> = parts.iter().filter(|part| part.parent == place).collect();
        children.sort_by_key(|part| part.order);
        let content: Vec<Value> =
            [json!(word)].into_iter().chain(children.iter().map(|part| json!(part.id))).collect();
        let style = if hidden {
            style::HIDDEN
        } else if tag == "span" {
            0
        } else {
            style::BLOCK
        };
        json!({ "i": id, "t": tag, "s": style, "c": content })
    };
    let own = parts
        .iter()
        .enumerate()
        .map(|(at, part)| element(at + 1, part.id, TAGS[part.tag], WORDS[part.word], part.hidden));
    let elements: Vec<_> = own.chain([element(0, 1, "body", "", false)]).collect();
    let update = json!({ "pass": 1, "whole": true, "root": 1, "removed": [], "behind": [], "suspects": 0, "title": "", "elements": elements });
    let document = documents.entry(1).or_insert_with(|| Document::new(1));
    document.apply(serde_json::from_value(update).unwrap());
    Tree::build(documents, 1, &|| last_ref.replace(last_ref.get() + 1))
}

fn trees<const N: usize>(states: [&[Part]; N]) -> [Tree; N] {
    let (mut documents, last_ref) = (Documents::default(), 1.into());
    states.map(|parts| tree(&mut documents, parts, &last_ref))
}

fn snapshot(tree: &Tree, offset: Option<usize>, budget: usize) -> Snapshot {
    let in_view =
        tree.items.iter().skip(tree.items.len() / 2).take(3).map(|item| item.handle).collect();
    View::new(tree, &Query { offset, ..Query::default() }).render("Title · url", budget, &in_view)
}

/// Builds the new nodes from the old ones and the changes alone, as `Change` documents them.
fn apply(old: &[Node], changes: &[Change]) -> Vec<Node> {
    let placed: HashMap<_, _> =
        changes.iter().filter_map(|change| Some((change.to?, change))).collect();
    let left: HashSet<_> = changes
        .iter()
        .filter(|change| change.op != Op::Update)
        .filter_map(|change| change.from)
        .collect();
    let staying = |parent: Option<usize>| -> VecDeque<usize> {
        let depth = parent.map_or(0, |parent| old[parent].depth + 1);
        let inside = (parent.map_or(0, |parent| parent + 1)..old.len())
            .take_while(|&at| old[at].depth >= depth);
        inside.filter(|at| old[*at].depth == depth && !left.contains(at)).collect()
    };
    let (mut new, mut open) = (Vec::new(), vec![staying(None)]);
    loop {
        let change = placed.get(&new.len());
        let from = match change.filter(|change| change.op != Op::Update) {
            Some(change) => {
                open.truncate(change.node.depth as usize + 1);
                change.from
            }
            None => {
                while open.pop_if(|siblings| siblings.is_empty()).is_some() {}
                let Some(siblings) = open.last_mut() else { return new };
                siblings.pop_front()
            }
        };
        let node = change.map_or_else(|| &old[from.unwrap()], |change| &change.node);
        new.push(Node { depth: open.len() as u32 - 1, ..node.clone() });
        open.push(from.map(|from| staying(Some(from))).unwrap_or_default());
    }
}

/// A path says where a node stands, which is not content.
fn pathless(nodes: Vec<Node>) -> Vec<Node> {
    nodes.into_iter().map(|node| Node { path: String::new(), ..node }).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_diff_applied_to_the_old_snapshot_gives_the_new_one((old, new) in edited()) {
        let [old_tree, new_tree] = trees([&old, &new]);
        let (old, new) = (snapshot(&old_tree, None, usize::MAX), snapshot(&new_tree, None, usize::MAX));
        let live = Comparison::of_trees(&old_tree, &new_tree).render(usize::MAX, |_| false).changes;
        for changes in [live, diff_snapshots(&old, &new).unwrap().changes] {
            prop_assert_eq!(pathless(apply(&old.nodes, &changes)), pathless(new.nodes.clone()));
        }
    }

    #[test]
    fn a_page_that_is_rebuilt_equal_reports_only_its_new_refs(old in page()) {
        let new: Vec<_> = old.iter().map(|part| Part { id: part.id + 1000, ..part.clone() }).collect();
        let [old, new] = trees([&old, &new]);
        let changes = Comparison::of_trees(&old, &new).render(usize::MAX, |_| false).changes;
        prop_assert!(changes.iter().all(|change| change.op == Op::Update && change.was.is_some()));
        prop_assert_eq!(changes.len(), new.items.iter().filter(|item| item.node.r#ref.is_some()).count());
    }

    #[test]
    fn output_keeps_its_budget_and_folds_lead_to_every_line((old, new) in edited(), budget in 200..900usize) {
        let [old, tree] = trees([&old, &new]);
        let diff = Comparison::of_trees(&old, &tree).render(budget, |line| line % 2 == 0);
        prop_assert!(line::length(&diff.lines.join("\n")) <= budget);

        let mut unseen: HashSet<_> = (0..tree.items.len()).filter(|&index| !tree.items[index].silent).map(|index| path::of(&tree, index)).collect();
        let (mut offsets, mut tried) = (vec![None], HashSet::new());
        while let Some(offset) = offsets.pop() {
            let shown = snapshot(&tree, offset, budget);
            prop_assert!(line::length(&shown.text) <= budget, "{}", shown.text);
            let folds: Vec<_> = shown.text.lines().filter(|line| line.starts_with('…')).collect();
            prop_assert_eq!(shown.text.lines().count(), 1 + shown.nodes.len() + folds.len());
            shown.nodes.iter().for_each(|node| { unseen.remove(&node.path); });
            let named = folds.iter().map(|fold| fold.rsplit(' ').next().unwrap().parse::<usize>().unwrap());
            offsets.extend(named.filter(|offset| tried.insert(*offset)).map(Some));
        }
        prop_assert_eq!(unseen, HashSet::new());
    }
}

#[test]
fn a_snapshot_of_another_version_is_refused() {
    let [tree] = trees([&[]]);
    let known = snapshot(&tree, None, usize::MAX);
    assert_eq!(diff_snapshots(&known, &known).unwrap().text, "no change");
    let error = diff_snapshots(&known, &Snapshot { version: 2, ..known.clone() }).unwrap_err();
    assert_eq!(error.code, tabhand_base::Code::InvalidInput);
}

//! Pages that we didn't write, with Chrome's accessibility tree as the oracle.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};
use tabhand_tests::{Tester, rust_docs};

const PAGES: [&str; 3] =
    ["std/index.html", "book/ch04-01-what-is-ownership.html", "std/vec/struct.Vec.html"];
const INTERACTIVE: &str = "button link textbox searchbox checkbox radio switch combobox listbox option slider spinbutton \
    tab menuitem menuitemcheckbox menuitemradio treeitem DisclosureTriangle Date DateTime InputTime ColorWell";

/// The role and name of each interactive element: Chrome's, then ours.
async fn both(t: &Tester) -> [Vec<(String, String)>; 2] {
    let pair = |role: &Value, name: &Value| {
        let role =
            role.as_str().filter(|role| INTERACTIVE.split(' ').any(|known| known == *role))?;
        Some((
            role.to_owned(),
            name.as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" "),
        ))
    };
    let tree = t.protocol().await.call("Accessibility.getFullAXTree", json!({})).await;
    let shown = tree["nodes"].as_array().unwrap().iter().filter(|node| node["ignored"] == false);
    let chrome =
        shown.filter_map(|node| pair(&node["role"]["value"], &node["name"]["value"])).collect();
    [chrome, t.nodes().await.iter().filter_map(|node| pair(&node["role"], &node["name"])).collect()]
}

/// What `wanted` holds more often than `held` does.
fn lacking<T: Clone + Eq + std::hash::Hash>(wanted: &[T], held: &[T]) -> Vec<T> {
    let mut counts: HashMap<&T, isize> = HashMap::new();
    held.iter().for_each(|item| *counts.entry(item).or_default() += 1);
    let mut take = |item| *counts.entry(item).and_modify(|count| *count -= 1).or_insert(-1) < 0;
    wanted.iter().filter(|item| take(*item)).cloned().collect()
}

#[tokio::test]
async fn roles_and_names_agree_with_chrome_on_rusts_docs() {
    let t = Tester::start().await;
    for page in PAGES {
        t.text("open", json!([rust_docs(page), {"wait": "load", "timeout": 120_000}])).await;
        let [chrome, ours] = both(&t).await;
        let differing = lacking(&chrome, &ours);
        println!("{page}: {} of {} agree", chrome.len() - differing.len(), chrome.len());
        assert!(
            chrome.len() > 20 && differing.len() * 100 <= chrome.len(),
            "{page}: Chrome has {differing:?}\nwe have {:?}",
            lacking(&ours, &chrome)
        );
        let roles = |pairs: &[(String, String)]| {
            pairs.iter().map(|(role, _)| role.clone()).collect::<Vec<_>>()
        };
        assert_eq!(lacking(&roles(&chrome), &roles(&ours)), [""; 0], "{page}");
    }
}

#[tokio::test]
async fn names_agree_with_chrome_however_they_are_made() {
    let t = Tester::on(include_str!("names.html")).await;
    let [chrome, ours] = both(&t).await;
    assert!(chrome.len() > 40);
    assert_eq!(lacking(&ours, &chrome), lacking(&chrome, &ours));
}

#[tokio::test]
async fn the_folds_of_a_default_snapshot_lead_to_every_line() {
    let t = Tester::start().await;
    for page in PAGES {
        t.text("open", json!([rust_docs(page), {"wait": "load", "timeout": 120_000}])).await;
        let mut unseen: HashSet<_> =
            t.nodes().await.iter().map(|node| node["path"].to_string()).collect();
        let (mut offsets, mut tried) = (vec![None], HashSet::new());
        while let Some(offset) = offsets.pop().filter(|_| !unseen.is_empty()) {
            let snapshot = t.json("snapshot", json!({"offset": offset})).await;
            let text = snapshot["text"].as_str().unwrap();
            assert!(text.chars().count() <= 12_000, "{page} at {offset:?}");
            for node in snapshot["nodes"].as_array().unwrap() {
                unseen.remove(&node["path"].to_string());
            }
            let folds = text.lines().filter(|line| line.starts_with('…')).rev();
            let named = folds.map(|fold| {
                fold.split_once(": snapshot --offset ").unwrap().1.parse::<u32>().unwrap()
            });
            offsets.extend(named.filter(|offset| tried.insert(*offset)).map(Some));
        }
        assert!(unseen.is_empty(), "{page}: {unseen:?}");
    }
}

//! Every printed path resolves to the element that it was printed for.

use serde_json::{Value, json};
use tabhand_tests::{Tester, rust_docs};

/// Labels that look like paths, indices, other segments or nothing at all to an ASCII filter.
const LABELS: [&str; 14] = [
    "Yes/No",
    "Yes",
    "https://a.test/b/",
    "a[0]",
    "[1]",
    "x]/[y",
    "say \"hi\"",
    "it's",
    "a\\b",
    "送信",
    "حفظ",
    "Ünï 😀",
    "Button",
    "link[0]/text[0]",
];

async fn entries(t: &Tester) -> Vec<Value> {
    let listing = t.json("fs ls", json!(["/", {"recursive": true, "full": true}])).await;
    listing["entries"].as_array().unwrap().clone()
}

/// Nested boxes, shadow roots and controls.
fn tree(state: &mut u64, depth: u32) -> String {
    let below = |state: &mut u64, limit: usize| {
        *state = *state * 48271 % 2147483647;
        *state as usize % limit
    };
    let mut html = String::new();
    for _ in 0..2 + below(state, 3) {
        let label = LABELS[below(state, LABELS.len())].replace('"', "&quot;");
        let kind = below(state, if depth == 0 { 3 } else { 9 });
        let inner = if kind < 3 { String::new() } else { tree(state, depth - 1) };
        html += &match kind {
            0 => format!("<button>{label}</button>"),
            1 => format!("<a href=#>{label}</a> text"),
            2 => format!("<input aria-label=\"{label}\">"),
            3 => format!("<div>{inner}</div>"),
            4 => format!("<span>{inner}</span>"),
            5 => format!("<nav aria-label=\"{label}\">{inner}</nav>"),
            6 => format!("<div><template shadowrootmode=open>{inner}</template></div>"),
            7 => format!("<div><template shadowrootmode=closed>{inner}</template></div>"),
            _ => format!("<div role=group aria-label=\"{label}\">{inner}</div>"),
        };
    }
    html
}

#[tokio::test]
async fn on_generated_trees_by_kind_and_by_label() {
    let t = Tester::start().await;
    let mut by_label = 0;
    for seed in 1..=4 {
        let mut state = seed * 7919;
        let mut part = |depth| tree(&mut state, depth);
        t.site.add("/frame", &part(1));
        t.show(&format!("{}<iframe src={{other}}/frame></iframe>{}", part(3), part(2))).await;
        let all = entries(&t).await;
        assert!(all.iter().any(|it| it["path"].as_str().unwrap().starts_with("/iframe[0]/")));
        for entry in &all {
            let path = entry["path"].as_str().unwrap();
            assert_eq!(t.json("fs cat", path).await["path"], path);
            let Some(reference) = entry["ref"].as_str() else { continue };
            // The page itself says where each element is.
            let place = t.json("get", json!(["box", reference])).await;
            assert_eq!(t.json("get", json!(["box", path])).await, place, "{path}");

            let parent =
                |it: &Value| it["path"].as_str().unwrap().rsplit_once('/').unwrap().0.to_owned();
            let twins = all
                .iter()
                .filter(|it| parent(it) == parent(entry) && it["label"] == entry["label"]);
            let place = twins.take_while(|it| *it != entry).count();
            // That one is a printed path too, and stays one.
            let label = entry["label"].as_str().unwrap();
            if !label.starts_with("link[") {
                let typed = format!("{}/{label}[{place}]", parent(entry));
                assert_eq!(t.json("fs cat", &*typed).await["path"], path, "{typed}");
                by_label += 1;
            }
        }
    }
    println!("{by_label} resolved by label");
    assert!(by_label > 100, "{by_label}");
}

#[tokio::test]
async fn on_rusts_docs() {
    let t = Tester::start().await;
    // Each check is a command, so of the large page only some are tried.
    for (page, every) in [
        ("std/index.html", 1),
        ("book/ch04-01-what-is-ownership.html", 1),
        ("std/vec/struct.Vec.html", 101),
    ] {
        t.text("open", json!([rust_docs(page), {"wait": "load", "timeout": 120_000}])).await;
        let all = entries(&t).await;
        let paths: std::collections::HashSet<_> =
            all.iter().map(|it| it["path"].as_str()).collect();
        assert!(all.len() > 200 && paths.len() == all.len(), "{page}");
        for entry in all.iter().step_by(every) {
            let found = t.json("fs cat", entry["path"].clone()).await;
            for key in ["path", "label", "ref", "children"] {
                assert_eq!(found[key], entry[key], "{page}");
            }
        }
        println!("{page}: {} entries, every {every} tried", all.len());
    }
}

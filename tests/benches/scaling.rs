//! How the core's time grows with ten times the nodes. No browser takes part: a transport plays a
//! page that doesn't change.

use std::sync::Arc;

use criterion::{Criterion, criterion_group, criterion_main};
use serde_json::{Value, json};
use tabhand_core::{Browser, BrowserOptions, Caller, Command, Snapshot, diff_snapshots};
use tabhand_host::TokioClock;
use tabhand_tests::transport::{self, Scripted};

/// A row is four elements and four lines, so the larger page is as large as the `Vec` page.
const SIZES: [(&str, usize); 2] = [("n", 400), ("10n", 4000)];

/// The facts of a list. In its edited form every tenth row is reworded, gone or moved.
fn facts(rows: usize, edited: bool) -> Value {
    let id = |row: usize| 3 + 4 * row;
    let mut order: Vec<_> = (0..rows).filter(|row| !edited || row % 30 != 10).collect();
    for place in (20..order.len() - 2).step_by(30).filter(|_| edited) {
        order.swap(place, place + 2);
    }
    let mut elements = vec![
        json!({ "i": 1, "t": "html", "s": 4, "c": [2] }),
        json!({ "i": 2, "t": "ul", "s": 4, "c": order.iter().map(|row| id(*row)).collect::<Vec<_>>() }),
    ];
    for row in order {
        let (i, state) = (id(row), if edited && row % 30 == 0 { "sold" } else { "in stock" });
        elements.extend([
            json!({ "i": i, "t": "li", "s": 4, "c": [i + 1, i + 2, i + 3] }),
            json!({ "i": i + 1, "t": "a", "a": [["href", "#"]], "c": [format!("Item {row}")] }),
            json!({ "i": i + 2, "t": "p", "s": 4, "c": [format!("Item {row} is {state}")] }),
            json!({ "i": i + 3, "t": "button", "s": 8, "c": ["Buy"] }),
        ]);
    }
    elements.into()
}

/// A page whose first read gives `elements`, and whose later reads give no change.
fn still(elements: Value) -> Scripted {
    let mut unread = Some(elements);
    Scripted::new(move |call, _| {
        let result = match transport::name(call) {
            "Target.getTargetInfo" => {
                json!({ "targetInfo": { "targetId": "T", "type": "page", "url": "about:blank" } })
            }
            "DOMDebugger.getEventListeners" => json!({ "listeners": [] }),
            "read" => {
                let elements = unread.take();
                // An element's id is its ref, so that both pages give it the same one.
                let ids = elements.iter().flat_map(|all| all.as_array().unwrap());
                let refs: Vec<_> = ids.map(|it| [&it["i"], &it["i"]].map(Value::clone)).collect();
                let update = json!({
                    "pass": 1, "whole": elements.is_some(), "root": 1, "removed": [], "behind": [],
                    "returning": refs, "suspects": 0, "title": "", "elements": elements.unwrap_or(json!([])),
                });
                json!({ "result": { "value": update.to_string() } })
            }
            _ => json!({}),
        };
        Ok(vec![transport::answer(call, result.to_string())])
    })
}

fn scaling(criterion: &mut Criterion) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let _entered = runtime.enter();
    let open = |elements| {
        let page = Arc::new(still(elements));
        let connecting = Browser::connect(page, Arc::new(TokioClock), BrowserOptions::default());
        runtime.block_on(connecting).unwrap()
    };
    let render = |browser: &Browser, compact: bool| {
        let command =
            Command::new("snapshot", json!({ "full": true, "compact": compact })).unwrap();
        runtime.block_on(browser.run(command, &Caller::default())).unwrap()
    };
    for (size, rows) in SIZES {
        let pages = [false, true].map(|edited| open(facts(rows, edited)));
        let [old, new]: [Snapshot; 2] =
            pages.each_ref().map(|page| serde_json::from_value(render(page, false).json).unwrap());
        assert!(old.nodes.len() > 4 * rows);
        assert!(diff_snapshots(&old, &new).unwrap().changes.len() >= rows / 12);
        criterion
            .benchmark_group("diff")
            .bench_function(size, |bench| bench.iter(|| diff_snapshots(&old, &new)));
        criterion
            .benchmark_group("render")
            .bench_function(size, |bench| bench.iter(|| render(&pages[0], true)));
    }
}

criterion_group!(benches, scaling);
criterion_main!(benches);

//! How the core's time grows with ten times the nodes. No browser takes part: a transport plays a
//! page that doesn't change, and the kept tree is given its updates directly.

mod kept;
mod list;

use std::sync::Arc;

use criterion::{Criterion, criterion_group, criterion_main};
use serde_json::{Value, json};
use tabhand_core::{Browser, BrowserOptions, Caller, Command, Snapshot, diff_snapshots};
use tabhand_host::TokioClock;
use tabhand_tests::transport::{self, Scripted};

/// A row is four elements and four lines, so the larger page is as large as the `Vec` page.
const SIZES: [(&str, usize); 2] = [("n", 400), ("10n", 4000)];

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
        let pages = [false, true].map(|edited| open(list::facts(rows, edited)));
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
        let mut list = kept::KeptList::new(rows);
        assert_eq!(
            list.edit(),
            [r#"~ paragraph "Item 37 is order 1" (was "Item 37 is in stock")"#]
        );
        criterion.benchmark_group("kept").bench_function(size, |bench| bench.iter(|| list.edit()));
    }
}

criterion_group!(benches, scaling);
criterion_main!(benches);

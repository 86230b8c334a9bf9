//! The ways to read a page, timed on Rust's docs: `cargo bench -p tabhand-tests --bench readers`.

use std::time::{Duration, Instant};

use serde_json::json;
use tabhand_tests::{Tester, rust_docs};

const PAGES: [&str; 2] = ["std/index.html", "std/vec/struct.Vec.html"];
const RUNS: usize = 7;
const ROWS: [&str; 4] = [
    "`Accessibility.getFullAXTree`, raw",
    "`DOMSnapshot.captureSnapshot` with seven styles, raw",
    "tabhand's first full snapshot",
    "tabhand's click with its settled diff",
];

async fn timed<T>(work: impl Future<Output = T>) -> Duration {
    let start = Instant::now();
    work.await;
    start.elapsed()
}

/// One time for each of `ROWS`, on a freshly loaded page.
async fn measure(owner: &Tester, page: &str) -> [Duration; 4] {
    owner.text("open", json!([rust_docs(page), { "wait": "networkidle" }])).await;
    let (reader, mut protocol) = (owner.attach().await, owner.protocol().await);
    let first = timed(reader.text("snapshot", json!({ "full": true, "compact": true }))).await;
    let add = "document.querySelector('h1').insertAdjacentHTML('afterend', '<button id=b onclick=this.textContent++>0</button>')";
    reader.eval(add).await;
    reader.text("click", "#b").await;
    let click = timed(async { assert!(reader.text("click", "#b").await.contains("\"2\"")) }).await;
    let styles =
        ["display", "visibility", "cursor", "overflow", "text-transform", "white-space", "content"];
    let snapshot =
        timed(protocol.call("DOMSnapshot.captureSnapshot", json!({ "computedStyles": styles })))
            .await;
    let tree = timed(protocol.call("Accessibility.getFullAXTree", json!({}))).await;
    reader.browser.close().await.unwrap();
    [tree, snapshot, first, click]
}

#[tokio::main]
async fn main() {
    let owner = Tester::start().await;
    let mut table = ROWS.map(|row| format!("| {row} |"));
    for page in PAGES {
        let mut runs = Vec::new();
        for _ in 0..RUNS {
            runs.push(measure(&owner, page).await);
        }
        for (index, row) in table.iter_mut().enumerate() {
            runs.sort_by_key(|run| run[index]);
            *row += &format!(" {} ms |", runs[RUNS / 2][index].as_millis());
        }
    }
    println!(
        "| Median of {RUNS} | `{}` | `{}` |\n|---|---|---|\n{}",
        PAGES[0],
        PAGES[1],
        table.join("\n")
    );
}

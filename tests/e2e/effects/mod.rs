//! An action's result holds all that the action caused, and says so when it doesn't.

mod by_itself;
mod causes;
mod hooks;
mod streams;
mod unfinished;
mod unseen;

use serde_json::{Value, json};
use tabhand_tests::Tester;

/// A page with a button that runs `handler`, and a paragraph `out` for it to write to.
fn page(handler: &str, rest: &str) -> String {
    format!(
        "<button id=go>Go</button><p id=out>-</p><script>
        const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
        const say = (text) => {{ out.textContent = text }};
        go.onclick = async () => {{ {handler} }};
        </script>{rest}"
    )
}

/// Clicks the button, with a cap that a loaded machine doesn't reach.
async fn go(t: &Tester) -> Value {
    t.json("click", json!(["#go", { "settle": 20_000 }])).await
}

#[track_caller]
fn assert_whole(result: &Value, part: &str) {
    let text = result["text"].as_str().unwrap();
    assert!(text.contains(part) && !text.contains("still working"), "{part:?} in:\n{text}");
    assert_eq!((&result["settled"], &result["pending"]), (&json!(true), &json!([])));
}

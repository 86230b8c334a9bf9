//! After any changes, the tree that was kept up to date equals one that is read afresh.

use serde_json::{Value, json};
use tabhand_tests::Tester;

const SEEDS: [u32; 3] = [1, 2, 3];
const ROUNDS: u32 = 12;

async fn without_refs(t: &Tester) -> Vec<Value> {
    let mut nodes = t.nodes().await;
    nodes.iter_mut().for_each(|node| node["ref"] = node.get("ref").is_some().into());
    nodes
}

/// `padding` elements make a page too large to have all its styles read every time.
async fn shuffle(padding: usize) {
    let t = Tester::start().await;
    let mut changing_rounds = 0;
    for seed in SEEDS {
        t.show(&format!(
            "<main id=stage></main><div>{}</div><script>{}\nstart({seed})</script>",
            "<i></i>".repeat(padding),
            include_str!("kept_tree.js")
        ))
        .await;
        for round in 0..ROUNDS {
            let point = t.eval("mutate()").await;
            let mut told = t.text("mouse hover", point).await;
            if t.eval("document.activeElement.matches('input:not([type])')").await == true {
                told += &t.text("type", "ab").await;
            }
            changing_rounds += u32::from(told.contains(['+', '-', '~']));
            let fresh = t.attach().await;
            let (kept, fresh_nodes) = (without_refs(&t).await, without_refs(&fresh).await);
            let first = kept.iter().zip(&fresh_nodes).find(|(kept, fresh)| kept != fresh);
            assert_eq!(
                (first, kept.len()),
                (None, fresh_nodes.len()),
                "seed {seed}, round {round}"
            );
            fresh.browser.close().await.unwrap();
        }
    }
    assert!(
        changing_rounds * 2 > ROUNDS * SEEDS.len() as u32,
        "the changes must be ones that show"
    );
}

#[tokio::test]
async fn on_a_small_page() {
    shuffle(0).await;
}

#[tokio::test]
async fn on_a_large_page() {
    shuffle(1500).await;
}

#[tokio::test]
async fn after_a_read_that_was_cut_short() {
    let t = Tester::on("<ul id=l></ul><button>Kept</button>").await;
    t.eval("l.innerHTML = '<li><a href=#>Row</a>'.repeat(3000); 0").await;
    for timeout in [1, 5, 20] {
        let _ = t.run("snapshot", json!({"timeout": timeout})).await;
    }
    let nodes = t.nodes().await;
    assert_eq!((nodes.len(), &nodes[6001]["ref"]), (6002, &json!("@e1")));
}

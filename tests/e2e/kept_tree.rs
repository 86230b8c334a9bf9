//! After any changes, the tree that was kept up to date equals one that is read afresh.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tabhand_core::{
    Browser, BrowserOptions, Command, Result,
    ports::{Dialer, Inbox, Transport},
};
use tabhand_host::{TokioClock, WebSocketDialer};
use tabhand_tests::{Tester, transport};
use tokio::sync::oneshot;

const ROUNDS: u32 = 16;

async fn without_refs(t: &Tester) -> Vec<Value> {
    let mut nodes = t.nodes().await;
    nodes.iter_mut().for_each(|node| node["ref"] = node.get("ref").is_some().into());
    nodes
}

/// `padding` is how many more elements the page has. `KEPT_TREE_SEEDS` asks for more seeds.
async fn shuffle(padding: u32) {
    let t = Tester::start().await;
    let seeds = std::env::var("KEPT_TREE_SEEDS").map_or(3, |it| it.parse().unwrap());
    let mut changing_rounds = 0;
    for seed in (1..=seeds).map(|seed| seed + padding) {
        t.show(&format!(
            "<main id=stage></main><div>{}</div><script>{}\nstart({seed})</script>",
            "<i></i>".repeat(padding as usize),
            include_str!("kept_tree.js")
        ))
        .await;
        let mut before = without_refs(&t).await;
        for round in 0..ROUNDS {
            let point = t.eval("mutate()").await;
            if round % 2 == 0 {
                t.text("mouse hover", point).await;
            } else if t.eval("document.activeElement.matches('input:not([type])')").await == true {
                t.text("type", "ab").await;
            }
            let fresh = t.attach().await;
            let (kept, fresh_nodes) = (without_refs(&t).await, without_refs(&fresh).await);
            let first = kept.iter().zip(&fresh_nodes).find(|(kept, fresh)| kept != fresh);
            assert_eq!(
                (first, kept.len()),
                (None, fresh_nodes.len()),
                "seed {seed}, round {round}"
            );
            fresh.browser.close().await.unwrap();
            changing_rounds += u32::from(kept != before);
            before = kept;
        }
    }
    assert!(changing_rounds * 3 > ROUNDS * seeds, "the changes must be ones that show");
}

#[tokio::test]
async fn on_a_small_page() {
    shuffle(0).await;
}

#[tokio::test]
async fn on_a_page_whose_rules_are_matched() {
    shuffle(600).await;
}

#[tokio::test]
async fn on_a_page_whose_listeners_are_listed_only_when_they_change() {
    shuffle(2100).await;
}

/// A real link that can lose the answer to one read. The page still runs that read, and so takes
/// its changes as told.
struct Lossy {
    link: Arc<dyn Transport>,
    /// While this is set, the next read's answer is lost. It is signalled as that read is sent.
    lose_next_read: Mutex<Option<oneshot::Sender<()>>>,
}

impl Transport for Lossy {
    fn start(&self, inbox: Inbox) {
        self.link.start(inbox);
    }

    fn send(&self, frame: String) -> Result<()> {
        let mut call: Value = serde_json::from_str(&frame).unwrap();
        if transport::name(&call) == "read"
            && let Some(lost) = self.lose_next_read.lock().unwrap().take()
        {
            // Nobody waits for the answer to this id.
            call["id"] = i32::MAX.into();
            lost.send(()).unwrap();
        }
        self.link.send(call.to_string())
    }

    fn close(&self) {
        self.link.close();
    }
}

#[tokio::test]
async fn after_a_read_that_was_cut_short() {
    let t = Tester::on("<ul id=l></ul><button>Kept</button>").await;
    let mut page = t.protocol().await;
    let link = WebSocketDialer.dial(&t.port()).await.unwrap();
    let lossy = Arc::new(Lossy { link, lose_next_read: Mutex::default() });
    let browser = Browser::connect(lossy.clone(), Arc::new(TokioClock), BrowserOptions::default());
    let browser = browser.await.unwrap();
    let snapshot = async || {
        let command = Command::new("snapshot", json!({"full": true})).unwrap();
        browser.run(command, &t.caller).await.unwrap().json["nodes"].as_array().unwrap().clone()
    };
    let button = snapshot().await.pop().unwrap();
    assert_eq!(button["ref"], "@e1");

    let rows = "l.innerHTML = '<li><a href=#>Row</a>'.repeat(30)";
    page.call("Runtime.evaluate", json!({"expression": rows})).await;
    let (lost, sent) = oneshot::channel();
    *lossy.lose_next_read.lock().unwrap() = Some(lost);
    tokio::select! {
        _ = snapshot() => panic!("the snapshot ended without the answer to a read"),
        sent = sent => sent.unwrap(),
    }

    let nodes = snapshot().await;
    assert_eq!((nodes.len(), nodes.last()), (62, Some(&button)));
}

/// Rules that restyle far-off rows, each with a script that makes it apply.
const FAR_REACHING: [(&str, &str); 15] = [
    (".on + main li::after", "flag.className = 'on'"),
    ("#flag:checked ~ main li::after", "flag.checked = true"),
    ("body:has(#flag:focus) li::after", "flag.focus()"),
    ("li:nth-child(1101)::after", "list.prepend(document.createElement('li'))"),
    ("#note:not(:empty) ~ * li::after", "note.append('x')"),
    (".never::after", "document.styleSheets[0].cssRules[0].selectorText = 'li::after'"),
    ("@container (width < 300px) { li::after", "note.style.width = 'calc(100% - 250px)'"),
    ("@scope (.on + main) { li::after", "flag.className = 'on'"),
    (
        "li::after { content: none } .x",
        "document.styleSheets[0].cssRules[0].style = 'content: \" late\"'",
    ),
    (".never", "document.styleSheets[0].insertRule('li::after { content: \" late\" }')"),
    ("#note:target ~ main li::after", "location.hash = 'note'"),
    ("#flag:invalid ~ main li::after", "flag.setCustomValidity('no')"),
    (":popover-open ~ main li::after", "tip.showPopover()"),
    ("body:has([data-on]) li::after", "note.dataset.on = ''"),
    ("@media print { li::after", "document.styleSheets[0].cssRules[0].media.mediaText = 'all'"),
];

#[tokio::test]
async fn after_a_change_whose_effect_is_far_away() {
    let t = Tester::start().await;
    for (rule, script) in FAR_REACHING {
        t.show(&format!(
            "<style>{rule} {{ content: ' late' }}</style><style>body {{ display: flex }} main {{ flex: 1; container-type: inline-size }}</style>
            <p id=note></p><p id=tip popover></p><input id=flag type=checkbox><main><ul id=list>{}<li>Last</ul></main>",
            "<li>Row".repeat(1099)
        ))
        .await;
        t.eval(&format!("void ({script})")).await;
        let drawn = t.eval("getComputedStyle(list.lastChild, '::after').content").await;
        assert_eq!(drawn, "\" late\"", "{rule}");
        assert_eq!(t.nodes().await.last().unwrap()["name"], "Last late", "{rule}");
    }
}

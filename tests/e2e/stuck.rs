//! Busy and stuck pages: which scripts are ended, and what is waited for.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::{StreamExt, TryStreamExt};
use serde_json::json;
use tabhand_core::{Code, Command};
use tabhand_tests::Tester;
use tokio_tungstenite::{accept_async, connect_async};

use crate::assert_has;

const TIMER: &str = "setInterval(() => { for (;;); }, 20)";

#[tokio::test]
async fn a_cancelled_click_leaves_its_handler_to_finish() {
    let t = Tester::on(
        "<button onclick=\"const ask = new XMLHttpRequest(); ask.open('GET', '/begun', false); ask.send();
            for (const end = Date.now() + 4000; Date.now() < end;); this.textContent = 'Finished'\">Go</button>",
    )
    .await;
    let begun = async {
        while !t.site.requests().iter().any(|request| request.ends_with("/begun")) {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::select! {
        result = t.run("click", "button") => panic!("the click wasn't cancelled: {result:?}"),
        () = begun => {}
    }
    assert_eq!(t.text("get", json!(["text", "button"])).await, "Finished");
}

#[tokio::test]
async fn a_page_that_gets_stuck_again_and_again_can_be_left() {
    let t = Tester::start().await;
    let next = t.site.add("/next", "<p id=p></p><script>p.textContent = 'Scripts run'</script>");
    for (start, leave) in [
        (TIMER, "reload"),
        ("(function again() { setTimeout(() => { again(); for (;;); }) })()", "open"),
        ("(function again() { requestAnimationFrame(() => { again(); for (;;); }) })()", "back"),
        (
            "new Worker(URL.createObjectURL(new Blob(['setInterval(postMessage, 20, 1)'])))
                .onmessage = () => { ask('/stuck'); for (;;); }",
            "open",
        ),
    ] {
        t.text("open", next.clone()).await;
        t.show("<p id=p></p><script>p.textContent = 'Scripts run'; ask = navigator.sendBeacon.bind(navigator)</script>").await;
        let before = t.site.requests().len();
        let start = start
            .replace("{ for (;;)", "{ ask('/stuck'); for (;;)")
            .replace("again(); for", "again(); ask('/stuck'); for");
        t.eval(&format!("void setTimeout(() => {{ {start} }}, 100)")).await;
        while !t.site.requests()[before..].iter().any(|request| request.ends_with("/stuck")) {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        let left = t.json(leave, if leave == "open" { json!(next) } else { json!([]) }).await;
        assert_has!(left["notice"].as_str().unwrap_or_default(), "stopped");
        assert_has!(left["text"].as_str().unwrap(), "Scripts run");
    }
}

#[tokio::test]
async fn a_page_that_gets_stuck_as_it_loads_is_still_shown() {
    let t = Tester::on("").await;
    let url = t.site.add("/stuck", &format!("<h1>Stuck</h1><script>{TIMER}; for (;;);</script>"));
    let error = t.fails(Code::Timeout, "open", json!([url, {"timeout": 6000}])).await;
    assert_has!(error.message, "has been stopped");
    assert_has!(t.text("snapshot", ()).await, "heading \"Stuck\"");
    assert_has!(t.text("tab new", t.site.url("/")).await, "127.0.0.1");
}

#[tokio::test]
async fn stuck_frames_are_waited_for_once() {
    let t = Tester::start().await;
    t.site.add("/ad", "Ad<script>for (;;);</script>");
    let frames = "<iframe src='{other}/ad'></iframe>".repeat(8);
    let page = t.site.add("/", &format!("{frames}<button onclick='this.append(1)'>Go</button>"));
    t.text("open", page).await;
    // Asked one after another, they would take 24 s.
    for _ in 0..3 {
        let text = t.text("click", json!(["button", {"timeout": 15000}])).await;
        assert_has!(text, "not answering");
    }
    assert_eq!(t.eval("document.querySelector('button').textContent").await, "Go111");
}

#[tokio::test]
async fn two_hundred_frames_are_read_side_by_side() {
    let t = Tester::start().await;
    let page = t.site.add("/", &"<iframe srcdoc='<button>In</button>'></iframe>".repeat(200));
    let ports = std::fs::read_to_string(t.folder().join("profile/DevToolsActivePort")).unwrap();
    let chrome = format!("ws://127.0.0.1:{}", ports.replace('\n', ""));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("ws://{}/relay", listener.local_addr().unwrap());
    let calls = Arc::new(Mutex::new(Vec::new()));
    let noted = calls.clone();
    tokio::spawn(async move {
        let client = accept_async(listener.accept().await.unwrap().0).await.unwrap();
        let (chrome, _) = connect_async(chrome).await.unwrap();
        let ((to_client, from_client), (to_chrome, from_chrome)) = (client.split(), chrome.split());
        let from_client =
            from_client.inspect_ok(|call| noted.lock().unwrap().push(call.to_string()));
        let _ = tokio::join!(from_client.forward(to_chrome), from_chrome.forward(to_client));
    });
    let relayed = tabhand_host::connect(&address).await.unwrap();
    let open = json!({ "url": page, "wait": "load", "full": true, "timeout": 300_000 });
    let reply = relayed.run(Command::new("open", open).unwrap(), &t.caller).await.unwrap();
    assert_eq!(reply.text.matches("button \"In\"").count(), 200);

    // Each frame is entered and then read. One after another, the two would alternate.
    let calls = calls.lock().unwrap();
    let entered: Vec<_> = (calls.iter())
        .filter(|call| {
            call.contains("Page.createIsolatedWorld") || call.contains("getEventListeners")
        })
        .map(|call| call.contains("Page.createIsolatedWorld"))
        .collect();
    let longest = entered.split(|entered| !entered).map(<[bool]>::len).max();
    assert!(longest >= Some(100), "{longest:?}");
}

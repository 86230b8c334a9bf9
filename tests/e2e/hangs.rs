//! Nothing that a page does makes a command hang, or spoils the next one.

use futures_util::{StreamExt, TryStreamExt};
use serde_json::json;
use tabhand_core::{Code, Command};
use tabhand_tests::Tester;
use tokio_tungstenite::{
    accept_async, connect_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

use crate::assert_has;

#[tokio::test]
async fn a_dialog_is_reported_and_blocks_until_answered() {
    let t = Tester::on(r#"<button onclick="out.textContent = confirm('Sure?') + ' ' + prompt('Name?', 'Bo')">Ask</button><p id=out></p>"#).await;
    let result = t.json("click", "button").await;
    assert_eq!(result["text"], "confirm \"Sure?\" is open: dialog accept or dismiss");
    assert_eq!(
        result["events"],
        json!([{"type": "dialog", "kind": "confirm", "message": "Sure?"}])
    );
    for (name, args) in [
        ("snapshot", json!([])),
        ("click", json!("@e1")),
        ("eval", json!("1")),
        ("open", json!("about:blank")),
    ] {
        assert_has!(t.fails(Code::DialogOpen, name, args).await.message, "Sure?");
    }
    assert_has!(t.text("dialog dismiss", ()).await, "prompt \"Name?\"");
    assert_eq!(t.text("dialog accept", "Ada").await, "+ paragraph \"false Ada\"");
    t.fails(Code::NotFound, "dialog accept", ()).await;
    assert_has!(t.text("eval", "alert('From a script')").await, "From a script");
    t.text("dialog accept", ()).await;
    let eager = t.site.add("/eager", "<script>alert('On load')</script><p>After");
    assert_has!(t.text("open", eager).await, "On load");
    assert_has!(t.text("dialog accept", ()).await, "After");
}

#[tokio::test]
async fn leaving_can_be_refused_and_then_allowed() {
    let t = Tester::on(
        "<a href=/next>Leave</a><script>onbeforeunload = e => e.preventDefault()</script>",
    )
    .await;
    assert_has!(t.text("click", "a").await, "beforeunload");
    assert_eq!(t.text("dialog dismiss", ()).await, "no change");
    assert_has!(t.text("open", t.site.url("/other")).await, "beforeunload");
    assert_has!(t.text("dialog accept", ()).await, "/other\ntext \"ok\"");
}

#[tokio::test]
async fn a_stuck_script_times_out_and_the_page_works_again() {
    let t = Tester::on("<button onclick='for (;;);'>Loop</button>").await;
    for (name, arg) in
        [("eval", "for (;;);"), ("eval", "new Promise(() => {})"), ("click", "button")]
    {
        t.fails(Code::Timeout, name, json!([arg, {"timeout": 2500}])).await;
        assert_eq!(t.eval("1 + 1").await, 2);
    }
    t.fails(Code::Timeout, "open", json!([t.site.url("/?delay=600000"), {"timeout": 1500}])).await;
    assert_has!(t.text("snapshot", ()).await, "Loop");
}

#[tokio::test]
async fn a_crashed_tab_is_named_and_can_be_reloaded() {
    let t = Tester::on("<button>Alive</button>").await;
    let mut protocol = t.protocol().await;
    protocol.send("Page.crash", json!({})).await;
    assert_has!(
        t.fails(Code::BrowserGone, "wait", json!(["text", "never"])).await.message,
        "crashed"
    );
    assert!(t.browser.is_connected());
    assert_has!(t.text("reload", ()).await, "button \"Alive\" @e2");
    assert_eq!(t.text("click", "@e2").await, "no change");
}

#[tokio::test]
async fn a_frozen_tab_of_an_attached_browser_spares_the_others() {
    let t = Tester::on("<p>Fine</p>").await;
    t.text("tab new", t.site.url_on("localhost", "/frozen")).await;
    t.eval("void setTimeout(() => { for (;;); })").await;
    let other = t.attach().await;
    let tabs = other.json("tab list", ()).await;
    let fine =
        tabs["tabs"].as_array().unwrap().iter().find(|tab| tab["url"] == t.site.url("/")).unwrap();
    assert_has!(other.text("tab switch", fine["targetId"].clone()).await, "Fine");
}

#[tokio::test]
async fn a_dropped_link_fails_the_running_command() {
    let t = Tester::on("").await;
    let other = t.attach().await;
    // Over a WebSocket's usual limit on a frame.
    assert_eq!(other.eval("'x'.repeat(17 << 20)").await.as_str().unwrap().len(), 17 << 20);
    let waiting = other.fails(Code::BrowserGone, "eval", "new Promise(() => {})");
    let (_, closed) = tokio::join!(waiting, t.browser.close());
    closed.unwrap();
    t.fails(Code::BrowserGone, "snapshot", ()).await;
}

#[tokio::test]
async fn binary_frames_and_one_of_over_16_mib_are_accepted() {
    let t = Tester::on("<title>Relayed</title>").await;
    let ports = std::fs::read_to_string(t.folder().join("profile/DevToolsActivePort")).unwrap();
    let chrome = format!("ws://127.0.0.1:{}", ports.replace('\n', ""));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("ws://{}/relay", listener.local_addr().unwrap());
    tokio::spawn(async move {
        let client = accept_async(listener.accept().await.unwrap().0).await.unwrap();
        let limits = WebSocketConfig::default().max_frame_size(None);
        let (chrome, _) = connect_async_with_config(chrome, Some(limits), true).await.unwrap();
        let ((to_client, from_client), (to_chrome, from_chrome)) = (client.split(), chrome.split());
        let binary = from_chrome.map_ok(|frame| Message::Binary(frame.into_data()));
        let _ = tokio::join!(from_client.forward(to_chrome), binary.forward(to_client));
    });
    let relayed = tabhand_host::connect(&address).await.unwrap();
    let script = Command::new("eval", json!({ "expression": "'x'.repeat(17 << 20)" })).unwrap();
    let reply = relayed.run(script, &t.caller).await.unwrap();
    assert_eq!(reply.json["result"].as_str().unwrap().len(), 17 << 20);
}

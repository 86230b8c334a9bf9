//! `network show`, `network har` and `--replay-har`.

use axum::routing::any;
use serde_json::{Value, json};
use tabhand_core::Code;
use tabhand_tests::Tester;

use super::{everywhere, in_worker, open_nest, thrice};
use crate::assert_has;

async fn id_of(t: &Tester, part: &str) -> Value {
    t.json("network", json!({"filter": part})).await["requests"][0]["id"].clone()
}

#[tokio::test]
async fn a_request_is_shown_with_its_bodies_after_its_page_has_gone() {
    let t = Tester::on("<p>Hello").await;
    t.site.route("/echo", any(async |body: String| format!("got {body}")));
    t.eval("fetch('/echo', { method: 'POST', body: 'é\\x1b' }).then((it) => it.text())").await;
    t.text("open", t.site.url_on("localhost", "/elsewhere")).await;
    let shown = t.text("network show", json!({"id": id_of(&t, "/echo").await})).await;
    assert!(shown.starts_with("POST http") && !shown.contains('\x1b'), "{shown}");
    assert_has!(shown, "response 200");
    assert_has!(shown, "body \"got é");
    t.fails(Code::NotFound, "network show", json!({"id": 999})).await;
}

#[tokio::test]
async fn a_session_is_served_from_its_recording_and_a_missing_request_is_named() {
    let live = Tester::start().await;
    let site = &live.site;
    site.route("/bytes", any(([("access-control-allow-origin", "*")], vec![0u8, 255, 7])));
    site.route("/old", any(([("content-type", "text/html; charset=latin1")], b"caf\xe9".to_vec())));
    live.text("network", "on").await;
    let read = format!("fetch('{}').then((it) => it.bytes()).then(String)", site.url("/bytes"));
    for path in ["/redirect?/sign-in", "/old"] {
        live.text("open", site.url(path)).await;
    }
    open_nest(&live).await;
    assert_eq!(everywhere(&live, &read).await, thrice("0,255,7"));
    let saved = live.json("network har", json!({"path": "a.har"})).await;
    assert_eq!(saved["notes"], json!([]));

    let before = site.requests().len();
    let path = saved["saved"].as_str().map(str::to_owned);
    let t = Tester::launch(|options| options.world.replay_har = path).await;
    assert_has!(t.text("open", site.url("/redirect?/sign-in")).await, "signed in");
    assert_has!(t.text("cookies list", ()).await, "token=\"t1\"");
    assert_has!(t.text("open", site.url("/old")).await, "café");
    assert_has!(t.text("open", site.url("/")).await, "textbox \"Far\"");
    assert_eq!(everywhere(&t, &read).await, thrice("0,255,7"));
    assert_eq!(in_worker(&t, &read).await, "0,255,7");

    t.eval("document.body.onclick = () => fetch('/new')").await;
    let told = t.text("click", "role=textbox[name=Near]").await;
    assert_has!(told, format!("refused GET {}: the HAR file lacks it", site.url("/new")));
    assert_has!(t.fails(Code::Blocked, "open", site.url("/other")).await.message, "/other");
    assert_eq!(site.requests().len(), before);
}

#[tokio::test]
async fn a_file_says_what_it_leaves_out() {
    let t = Tester::on("<p>Hello").await;
    t.site.route("/huge", any(async || "x".repeat(21 << 20)));
    t.eval("fetch('/huge').then((it) => it.text()).then(() => 0)").await;
    t.text("network", "off").await;
    t.eval("fetch('/unlogged').then(() => 0)").await;
    let told = t.text("network har", json!({"path": "a.har"})).await;
    let file: Value =
        serde_json::from_slice(&std::fs::read(t.folder().join("a.har")).unwrap()).unwrap();
    for text in [&told, file["log"]["comment"].as_str().unwrap()] {
        assert_has!(text, "requests are left out");
        assert_has!(text, "/huge: it is over 20 MiB");
    }
}

#[tokio::test]
async fn a_bad_file_is_named_before_a_browser_starts() {
    let folder = tempfile::tempdir().unwrap();
    for (content, cause) in [
        ("PK\x03\x04", "zip archive"),
        ("{\n\"log\":", "line 2 is not JSON"),
        (r#"{"log": {"entries": []}}"#, "no entries"),
        (r#"{"log": {"entries": [{"request": {"url": "x"}}]}}"#, "log.entries[0].request"),
    ] {
        let path = folder.path().join("a.har");
        std::fs::write(&path, content).unwrap();
        let mut options = tabhand_host::LaunchOptions::default();
        options.world.replay_har = path.to_str().map(str::to_owned);
        assert_has!(tabhand_host::launch(options).await.err().unwrap().message, cause);
    }
}

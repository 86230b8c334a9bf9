//! `route`.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use super::{asked, everywhere, in_worker, open_nest, thrice};
use crate::assert_has;

fn fetching(t: &Tester, path: &str) -> String {
    let url = t.site.url(path);
    format!(
        "fetch('{url}', {{ headers: {{ 'x-a': 1 }} }}).then(async (it) => it.status + await it.text())"
    )
}

#[tokio::test]
async fn a_route_answers_frames_workers_and_new_tabs_until_it_is_cleared() {
    let t = Tester::start().await;
    open_nest(&t).await;
    t.text("route add", json!(["/api/*", {"status": 418, "body": "é"}])).await;
    let code = fetching(&t, "/api/tea?x=1");
    assert_eq!(everywhere(&t, &code).await, thrice("418é"));
    assert_eq!(in_worker(&t, &code).await, "418é");
    assert_eq!(asked(&t, "/api/tea"), 0);

    t.text("route add", json!(["*/tea", {"abort": true}])).await;
    assert_eq!(everywhere(&t, &code).await, thrice("TypeError"));
    assert_has!(t.text("route list", ()).await, "/api/* -> 418, ");
    assert_eq!(t.text("route clear", ()).await, "no routes");
    assert_eq!(t.eval(&code).await, "200ok");
}

#[tokio::test]
async fn a_delay_holds_a_request_between_commands_and_then_lets_it_go() {
    let t = Tester::on("<p>Hello").await;
    t.text("route add", json!(["/slow", {"delay": 300}])).await;
    t.eval("void fetch('/slow').then(() => { window.took = performance.now() - began }), window.began = performance.now()").await;
    while asked(&t, "/slow") == 0 {
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }
    let took = t.eval("fetch('/after').then(() => window.took)").await;
    assert!(took.as_f64().unwrap() >= 290.0, "{took}");
}

#[tokio::test]
async fn a_file_is_served_with_its_kind_and_a_bad_route_changes_nothing() {
    let t = Tester::start().await;
    std::fs::write(t.folder().join("m.mjs"), "export default 7").unwrap();
    t.text("route add", json!(["/m", {"file": "m.mjs", "responseHeader": "X-From: route"}])).await;
    t.show("<p>Hello").await;
    assert_eq!(t.eval("import('/m').then((it) => it.default)").await, 7);
    assert_eq!(t.eval("fetch('/m').then((it) => it.headers.get('x-from'))").await, "route");
    for (code, args, cause) in [
        (Code::InvalidInput, json!(["api", {"abort": true}]), "can match no URL"),
        (Code::InvalidInput, json!(["/m", {"status": 99}]), "status"),
        (Code::InvalidInput, json!(["/m", {"responseHeader": "a\r\nb: c"}]), "NAME:VALUE"),
        (Code::NotFound, json!(["/m", {"file": "none.json"}]), "none.json"),
        (Code::Usage, json!(["/m"]), "give a status"),
    ] {
        assert_has!(t.fails(code, "route add", args).await.message, cause);
    }
    assert_eq!(t.eval("fetch('/m').then((it) => it.text())").await, "export default 7");
}

#[tokio::test]
async fn an_isolated_browsers_routes_are_its_own() {
    let first = Tester::on("<p>Hello").await;
    let other = first.isolated().await;
    other.show("<p>Hello").await;
    other.text("route add", json!(["/a", {"body": "routed"}])).await;
    let code = "fetch('/a').then((it) => it.text())";
    assert_eq!([first.eval(code).await, other.eval(code).await], ["ok", "routed"]);
}

#[tokio::test]
async fn a_page_that_was_open_before_attaching_is_routed_and_then_let_go() {
    let owner = Tester::start().await;
    // A large upload makes the owner stop holding requests, as a browser that nobody drives doesn't.
    std::fs::File::create(owner.folder().join("big")).unwrap().set_len(33 << 20).unwrap();
    owner.show("<input type=file>").await;
    owner.text("upload", json!(["input", "big"])).await;
    owner.show("<p>Hello").await;
    let (t, code) = (owner.attach().await, "fetch('/a').then((it) => it.text())");
    t.text("route add", json!(["/a", {"body": "routed"}])).await;
    assert_eq!(t.eval(code).await, "routed");
    t.browser.close().await.unwrap();
    assert_eq!(owner.eval(code).await, "ok");
}

//! The hooks change nothing that a page does, can be left out, and leave with tabhand.

use axum::{response::Html, routing::get};
use serde_json::json;
use tabhand_tests::Tester;

use super::{assert_whole, go, page, streams::talking_socket};
use crate::assert_has;

/// A function that is behind a Proxy has no name in its source text.
const HOOKED: &str = "!`${setTimeout}`.includes('setTimeout')";

async fn unhooked() -> Tester {
    Tester::launch(|options| options.no_page_hooks = true).await
}

#[tokio::test]
async fn a_page_sees_the_same_with_and_without_them() {
    let mut seen = Vec::new();
    for (t, hooked) in [(Tester::start().await, true), (unhooked().await, false)] {
        t.show(&format!("<script>{}</script>", include_str!("behaviour.js"))).await;
        assert_eq!(t.eval(HOOKED).await, hooked);
        seen.push(t.eval("observe()").await);
    }
    assert_eq!(seen[0], seen[1]);
    for part in ["\"string\"", "[true,[\"a\",2]]", "error thrown", "unhandled AbortError"] {
        assert_has!(seen[0].to_string(), part);
    }
}

#[tokio::test]
async fn a_strict_content_security_policy_holds_and_is_no_obstacle() {
    let t = Tester::start().await;
    let policy = [(
        "content-security-policy",
        "default-src 'none'; script-src 'nonce-a'; require-trusted-types-for 'script'",
    )];
    let handler = "try { setTimeout('window.ran = true') } catch {} await sleep(300); say(`ran: ${window.ran}`)";
    let html = page(handler, "").replace("<script>", "<script nonce=a>");
    t.text("open", t.site.route("/strict", get((policy, Html(html))))).await;
    assert_whole(&go(&t).await, "ran: undefined");
}

#[tokio::test]
async fn without_them_sockets_are_followed_and_a_timer_is_said_not_to_be() {
    let t = unhooked().await;
    t.site.route("/talk", talking_socket());
    t.show(&page(
        "socket.send('go')",
        "<script>const socket = new WebSocket(`ws://${location.host}/talk`);
        socket.onmessage = ({ data }) => out.append(data)</script>",
    ))
    .await;
    let result = go(&t).await;
    assert_whole(&result, "five end");
    assert!(!result["text"].as_str().unwrap().contains("timer"), "{result}");
    t.show(&page("setTimeout(say, 900, 'late')", "")).await;
    assert_has!(t.text("click", "#go").await, "the page set a timer that isn't followed");
}

#[tokio::test]
async fn they_leave_an_attached_page_and_say_what_came_too_late_to_follow() {
    let t = unhooked().await;
    t.site.add("/inner", "<p>Inner");
    t.show(&page(
        "taken(say, 100, 'done')",
        "<script>const taken = setTimeout</script><iframe src=/inner></iframe>",
    ))
    .await;
    let second = t.attach().await;
    second.text("snapshot", ()).await;
    let everywhere = format!("[{HOOKED}, frames[0].eval({})]", json!(HOOKED));
    assert_eq!(t.eval(&everywhere).await, json!([true, true]));
    let result = go(&second).await;
    assert_whole(&result, "\"done\"");
    assert_whole(&result, "the page set a timer that isn't followed");

    second.browser.close().await.unwrap();
    assert_eq!(t.eval(&everywhere).await, json!([false, false]));
    t.text("reload", ()).await;
    assert_eq!(t.eval(&everywhere).await, json!([false, false]));
}

//! The browser's own prompts are avoided and reported, and input goes on arriving.

use axum::{
    http::{HeaderMap, StatusCode},
    routing::any,
};
use serde_json::json;
use tabhand_tests::Tester;

use crate::assert_has;

/// Clicks an element that may raise a prompt, and gives all that was reported. The prompt would
/// take a moment to appear.
async fn provoke(t: &Tester, html: &str) -> String {
    t.show(&format!("<button id=count onclick='n++'>Count</button><script>n = 0</script>{html}"))
        .await;
    let mut said = t.text("click", "#go").await;
    tokio::time::sleep(std::time::Duration::from_millis(1500)).await;
    said += &t.text("click", "#count").await;
    assert_eq!(t.eval("n").await, 1, "{html}");
    said
}

#[tokio::test]
async fn an_address_for_another_application_is_refused() {
    let t = Tester::start().await;
    let mut cases = vec![
        ("<a id=go href=tel:5550100>Call</a>", "tel:5550100"),
        ("<a id=go href=mailto:ada@example.com>Write</a>", "mailto:ada@example.com"),
        ("<a id=go onclick=\"setTimeout(() => location = 'sms:555', 1100)\">Later</a>", "sms:555"),
    ];
    if cfg!(target_os = "linux") {
        cases.extend([
            ("<a id=go href=/redirect?meet://room>Join</a>", "meet://room"),
            ("<a id=go onclick=\"this.after(Object.assign(document.createElement('iframe'), { src: 'meet://framed' }))\">Join</a>", "meet://framed"),
            ("<a id=go href=tel:5550101 target=_blank>Call</a>", "tel:5550101"),
        ]);
    }
    for (html, address) in cases {
        assert_has!(provoke(&t, html).await, format!("refused to open {address}"));
    }
}

#[tokio::test]
async fn a_sign_in_challenge_is_dismissed() {
    let t = Tester::start().await;
    let guarded = any(async |headers: HeaderMap| match headers.contains_key("authorization") {
        true => (StatusCode::OK, [("x-signed-in", "yes")], "welcome"),
        false => {
            (StatusCode::UNAUTHORIZED, [("www-authenticate", "Basic realm=\"shop\"")], "denied")
        }
    });
    let url = t.site.route("/private", guarded);
    let cases = [
        ("fetch('/private').then(it => got = it.status)", json!(401)),
        ("setTimeout(() => fetch('/private').then(it => got = it.status), 1100)", json!(401)),
        (
            "x = new XMLHttpRequest; x.open('POST', '/private'); x.onload = () => got = x.status; x.send('a')",
            json!(401),
        ),
        ("i = new Image; i.onerror = () => got = 'broken'; i.src = '/private'", json!("broken")),
    ];
    for (script, got) in cases {
        let said = provoke(&t, &format!("<button id=go onclick=\"{script}\">Load</button>")).await;
        assert_has!(said, "dismissed the browser's sign-in prompt");
        assert_eq!(t.eval("got").await, got);
    }
    let opened = t.text("open", url.clone()).await;
    assert_has!(opened, "sign-in prompt");
    assert_has!(opened, "denied");
    assert_has!(t.text("open", url.replace("://", "://ada:secret@")).await, "welcome");
}

#[tokio::test]
async fn a_request_for_a_passkey_or_the_screen_blocks_no_input() {
    let t = Tester::start().await;
    let asks = [
        "navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } })",
        "navigator.mediaDevices.getDisplayMedia()",
    ];
    for ask in asks {
        // A passkey needs a host name.
        let html = format!(
            "<button id=go onclick=\"{ask}\">Ask</button><button id=count onclick='n++'>Count</button><script>n = 0</script>"
        );
        t.text("open", t.site.page("localhost", &html)).await;
        t.text("click", "#go").await;
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        t.text("click", "#count").await;
        assert_eq!(t.eval("n").await, 1, "{ask}");
    }
}

//! What the page server's own routes can give a browser.

use axum::{
    extract::{WebSocketUpgrade, ws::WebSocket},
    response::Html,
    routing::get,
};
use tabhand_tests::Tester;

async fn echo(mut socket: WebSocket) {
    while let Some(Ok(message)) = socket.recv().await {
        let _ = socket.send(message).await;
    }
}

#[tokio::test]
async fn a_route_sets_its_own_headers_or_becomes_a_websocket() {
    let t = Tester::start().await;
    let policy = [("content-security-policy", "script-src 'none'")];
    let page = Html("<title>Strict</title><script>document.title = 'Lax'</script>");
    t.text("open", t.site.route("/strict", get((policy, page)))).await;
    assert_eq!(t.eval("document.title").await, "Strict");

    t.site.route("/echo", get(async |upgrade: WebSocketUpgrade| upgrade.on_upgrade(echo)));
    let script = "new Promise((done) => {
        const socket = new WebSocket(`ws://${location.host}/echo`);
        socket.onopen = () => socket.send('hello');
        socket.onmessage = ({ data }) => done(data);
    })";
    assert_eq!(t.eval(script).await, "hello");
}

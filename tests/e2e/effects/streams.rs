//! Replies on sockets and streams are waited for until they stop.

use std::{convert::Infallible, time::Duration};

use axum::{
    body::Body,
    extract::{WebSocketUpgrade, ws::WebSocket},
    routing::{MethodRouter, get, post},
};
use futures_util::{StreamExt, stream};
use tabhand_tests::Tester;
use tokio::{sync::broadcast, time::sleep};

use super::{assert_whole, go, page};

const WORDS: [&str; 6] = ["one ", "two ", "three ", "four ", "five ", "end"];
const GAP: Duration = Duration::from_millis(120);

/// Answers `ping` with `pong`, and anything else with the words, one by one.
pub fn talking_socket() -> MethodRouter {
    async fn talk(mut socket: WebSocket) {
        while let Some(Ok(message)) = socket.recv().await {
            let is_ping = message.to_text().is_ok_and(|text| text == "ping");
            for word in if is_ping { &["pong"][..] } else { &WORDS } {
                sleep(if is_ping { Duration::ZERO } else { GAP }).await;
                let _ = socket.send((*word).into()).await;
            }
        }
    }
    get(async |upgrade: WebSocketUpgrade| upgrade.on_upgrade(talk))
}

fn slow_body(gap: Duration, wrap: fn(&str) -> String) -> Body {
    Body::from_stream(stream::iter(WORDS).then(move |word| async move {
        sleep(gap).await;
        Ok::<_, Infallible>(wrap(word))
    }))
}

#[tokio::test]
async fn a_sockets_replies_are_waited_for() {
    let t = Tester::start().await;
    t.site.route("/talk", talking_socket());
    let connect = "window.socket = new WebSocket(`ws://${location.host}/talk`); socket.onmessage = ({ data }) => out.append(data);";
    t.show(&page("socket.send('go')", &format!("<script>{connect}</script>"))).await;
    assert_whole(&go(&t).await, "one two three four five end");
    t.show(&page(&format!("{connect} socket.onopen = () => socket.send('go')"), "")).await;
    assert_whole(&go(&t).await, "one two three four five end");
}

#[tokio::test]
async fn a_streamed_body_is_read_to_its_end() {
    let t = Tester::start().await;
    let headers = [("cache-control", "no-store"), ("content-type", "application/x-ndjson")];
    t.site.route("/body", get(move || async move { (headers, slow_body(GAP * 3, str::to_owned)) }));
    t.show(&page("for await (const part of (await fetch('/body')).body.pipeThrough(new TextDecoderStream)) out.append(part)", "")).await;
    assert_whole(&go(&t).await, "one two three four five end");

    let headers = [("content-type", "text/event-stream")];
    t.site.route(
        "/events",
        get(
            move || async move { (headers, slow_body(GAP * 3, |word| format!("data:{word}\n\n"))) },
        ),
    );
    t.show(&page("const events = new EventSource('/events'); events.onmessage = ({ data }) => { out.append(data); if (data == 'end') events.close() }", "")).await;
    assert_whole(&go(&t).await, "one two three four five end");
}

#[tokio::test]
async fn an_answer_on_a_stream_that_was_open_is_waited_for() {
    let t = Tester::start().await;
    let (asked, _) = broadcast::channel::<()>(1);
    let asking = asked.clone();
    t.site.route("/ask", post(async move || drop(asking.send(()))));
    t.site.route(
        "/events",
        get(async move || {
            let mut asked = asked.subscribe();
            let answer = stream::once(async move {
                let _ = asked.recv().await;
                slow_body(GAP, |word| format!("data:{word}\n\n")).into_data_stream()
            });
            let events = stream::iter([Ok(":open\n\n".into())])
                .chain(answer.flatten())
                .chain(stream::pending());
            ([("content-type", "text/event-stream")], Body::from_stream(events))
        }),
    );
    t.show(&page(
        "fetch('/ask', { method: 'POST' })",
        "<script>new EventSource('/events').onmessage = ({ data }) => out.append(data)</script>",
    ))
    .await;
    assert_whole(&go(&t).await, "one two three four five end");
}

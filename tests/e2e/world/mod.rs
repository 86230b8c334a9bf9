//! The page's world, by what pages and servers saw: in the top document, a cross-site frame, a worker
//! and a new tab.

mod access;
mod emulation;
mod guards;
mod har;
mod routes;
mod storage;

use serde_json::{Value, json};
use tabhand_tests::Tester;

/// Runs the code that it is sent, and answers with the value or the error's name.
const RUNNER: &str = "onmessage = async ({ data, ports }) => ports[0].postMessage(
    await (async () => eval(data))().catch((error) => error.name))";

/// Opens a page with a cross-site frame and a worker, which [`everywhere`] can ask.
async fn open_nest(t: &Tester) {
    t.site.add("/frame", &format!("<input aria-label=Far><script>{RUNNER}</script>"));
    t.show(&format!(
        "<a href=/frame target=_blank>Tab</a><input aria-label=Near>
        <iframe id=far src='{{other}}/frame' allow=geolocation></iframe>
        <script>const worker = new Worker(URL.createObjectURL(new Blob([{}])));
        const ask = (send) => new Promise((done) => {{
          const {{ port1, port2 }} = new MessageChannel();
          port1.onmessage = ({{ data }}) => done(data);
          send([port2]);
        }});
        const inFrame = (code) => ask((ports) => far.contentWindow.postMessage(code, '*', ports));
        const inWorker = (code) => ask((ports) => worker.postMessage(code, ports));</script>",
        json!(RUNNER)
    ))
    .await;
}

async fn in_frame(t: &Tester, code: &str) -> Value {
    t.eval(&format!("inFrame({})", json!(code))).await
}

async fn in_worker(t: &Tester, code: &str) -> Value {
    t.eval(&format!("inWorker({})", json!(code))).await
}

/// The value of `code` in the top document, the frame and a tab that the page opens.
async fn everywhere(t: &Tester, code: &str) -> [Value; 3] {
    let here = format!("(async () => eval({}))().catch((error) => error.name)", json!(code));
    let (top, framed) = (t.eval(&here).await, in_frame(t, code).await);
    t.text("click", "text=Tab").await;
    t.text("tab switch", "1").await;
    let tab = t.eval(&here).await;
    t.text("tab close", "1").await;
    [top, framed, tab]
}

fn thrice(value: impl Into<Value>) -> [Value; 3] {
    let value = value.into();
    [value.clone(), value.clone(), value]
}

/// How many requests for `path` the site has had.
fn asked(t: &Tester, path: &str) -> usize {
    t.site.requests().iter().filter(|it| it.ends_with(path)).count()
}

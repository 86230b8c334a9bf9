//! `--secrets`, `--deny` and `--read-only`.

use std::sync::{Arc, Mutex};

use axum::routing::any;
use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use super::{asked, everywhere, in_worker, open_nest, thrice};
use crate::assert_has;

const VALUE: &str = "tr0ub4dor&3 é";

async fn with_secret() -> Tester {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, json!({"KEY": {"value": VALUE, "hosts": ["127.0.0.1"]}}).to_string())
        .unwrap();
    Tester::launch(|options| options.world.secrets = file.path().to_str().map(str::to_owned)).await
}

#[tokio::test]
async fn a_secret_reaches_its_server_and_no_output_or_file() {
    let t = with_secret().await;
    let heard = Arc::<Mutex<String>>::default();
    let noted = heard.clone();
    t.site.route(
        "/save",
        any(async move |body: String| {
            *noted.lock().unwrap() = body.clone();
            axum::response::Html(format!("<p>Saved {body}"))
        }),
    );
    t.text("record start", json!(["run", {"screenshots": true}])).await;
    t.show("<form method=post action=/save><input name=k aria-label=Key oninput='
        const v = this.value; echo.textContent = document.title = v.toUpperCase(); console.log(v);
        localStorage.k = v; document.cookie = `k=${encodeURIComponent(v)}`;
        history.replaceState(null, ``, `?k=${encodeURIComponent(v)}`); fetch(`/log/${encodeURIComponent(v)}`)'>
        </form><p id=echo></p>").await;
    let mut outputs = Vec::new();
    for (name, args) in [
        ("fill", json!(["input", "{{KEY}}"])),
        ("snapshot", json!([])),
        ("get", json!(["html", "body"])),
        ("get", json!(["value", "input"])),
        ("get", json!(["url"])),
        ("tab list", json!([])),
        ("console", json!([])),
        ("cookies list", json!([])),
        ("storage list", json!([])),
        ("type", json!(["-{{KEY}}\n"])),
        ("network", json!([])),
    ] {
        let reply = t.run(name, args).await.unwrap();
        assert_has!(reply.text, "{{KEY}}");
        outputs.push(reply.text + &reply.json.to_string());
    }
    assert_eq!(*heard.lock().unwrap(), "k=tr0ub4dor%263+%C3%A9-tr0ub4dor%263+%C3%A9");
    t.fails(Code::Blocked, "screenshot", json!({"path": "a.png"})).await;
    t.fails(Code::Blocked, "pdf", "a.pdf").await;
    t.text("network har", json!({"path": "run/a.har"})).await;
    t.text("record stop", ()).await;
    for file in std::fs::read_dir(t.folder().join("run")).unwrap().flatten() {
        outputs.extend(std::fs::read_to_string(file.path()));
    }
    assert!(outputs.len() >= 13);
    for output in outputs {
        assert!(!output.to_lowercase().contains("tr0ub"), "{output}");
    }
}

#[tokio::test]
async fn a_secret_is_entered_in_no_other_frame_and_no_script_can_get_at_it() {
    let t = with_secret().await;
    open_nest(&t).await;
    let far = "role=textbox[name=Far]";
    for (name, args) in
        [("fill", json!([far, "{{KEY}}"])), ("type", json!(["{{KEY}}", {"selector": far}]))]
    {
        assert_has!(t.fails(Code::Blocked, name, args).await.message, "on http://localhost:");
    }
    assert_eq!(t.json("get", json!(["value", far])).await["value"], "");
    assert_has!(t.fails(Code::NotFound, "fill", json!([far, "{{KY}}"])).await.hint, "{{KEY}}");
    t.fails(Code::Blocked, "eval", "1").await;
    t.fails(Code::Blocked, "route add", json!(["/", {"body": "<script></script>"}])).await;
    t.text("open", "data:text/html,<input>").await;
    t.fails(Code::Blocked, "fill", json!(["input", "{{KEY}}"])).await;
}

#[tokio::test]
async fn a_denied_command_is_refused_by_every_way_to_it() {
    let first =
        Tester::launch(|options| options.world.deny = vec!["click,cookies".into(), "key".into()])
            .await;
    let t = first.isolated().await;
    t.show("<button onclick='document.title = 1'>Go</button>").await;
    let step = json!({"steps": [{"command": "click", "selector": "button"}]});
    for (name, args) in [
        ("click", json!("button")),
        ("tap", json!("button")),
        ("mouse click", json!([15, 15])),
        ("act click", json!("@e1")),
        ("press", json!("Enter")),
        ("cookies list", json!([])),
        ("batch", step),
    ] {
        t.fails(Code::Blocked, name, args).await;
    }
    assert_eq!(t.eval("document.title").await, "");
}

#[tokio::test]
async fn a_read_only_session_sends_no_write_from_anywhere() {
    let t = Tester::launch(|options| options.world.read_only = true).await;
    open_nest(&t).await;
    let url = t.site.url("/write");
    let code = format!("fetch('{url}', {{ method: 'POST', mode: 'no-cors' }}).then(() => 'sent')");
    assert_eq!(everywhere(&t, &code).await, thrice("TypeError"));
    assert_eq!(in_worker(&t, &code).await, "TypeError");
    t.show("<form method=post action=/write><button>Save</button></form>
        <button onclick='navigator.sendBeacon(`/write`); fetch(`/write`, { method: `DELETE` })'>Drop</button>").await;
    assert_has!(
        t.text("click", "text=Drop").await,
        format!("refused DELETE {url}: this session is read-only")
    );
    assert_has!(t.fails(Code::Blocked, "click", "text=Save").await.message, "refused POST");
    assert_eq!(asked(&t, "/write"), 0);
}

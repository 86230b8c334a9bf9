//! `get`, `is`, `eval`, `screenshot`, the logs and `batch`.

use base64::Engine;
use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

#[tokio::test]
async fn get_and_is_read_one_thing() {
    let t = Tester::on(r#"<title>T</title><body style="margin:0"><div id=box style="width:100px;height:40px"><b>Bold</b> <i hidden>no</i>text</div>
        <input id=f value=v disabled><input id=c type=checkbox checked><p>One<br>two</p>"#).await;
    for (name, args, expected) in [
        ("get", json!("title"), json!({"title": "T"})),
        ("get", json!("text"), json!({"text": "Bold text\nOne\ntwo"})),
        ("get", json!(["html", "p"]), json!({"html": "One<br>two"})),
        ("get", json!(["value", "#f"]), json!({"value": "v"})),
        ("get", json!(["count", "input"]), json!({"count": 2})),
        ("get", json!(["count", "text=absent"]), json!({"count": 0})),
        (
            "get",
            json!(["box", "#box"]),
            json!({"x": 50, "y": 20, "left": 0, "top": 0, "width": 100, "height": 40}),
        ),
        ("is", json!(["visible", "i"]), json!({"visible": false})),
        ("is", json!(["enabled", "#f"]), json!({"enabled": false})),
        ("is", json!(["checked", "#c"]), json!({"checked": true})),
    ] {
        assert_eq!(t.json(name, args).await, expected);
    }
    t.fails(Code::NotFound, "is", json!(["visible", "#none"])).await;
    t.fails(Code::NotActionable, "get", json!(["value", "p"])).await;
    t.fails(Code::Usage, "get", "value").await;
}

#[tokio::test]
async fn markdown_keeps_structure_and_page_text_stays_text() {
    let t = Tester::on("<h2>Title</h2><p>See <a href=/x>the <b>docs</b></a>, <code>a*b</code> and [not](this).<p hidden>Hidden</p>
        <ol><li>One<ul><li>Inner</ul><li>Two</ol><pre>fn a() {\n  b\n}</pre><table><tr><th>K<th>V<tr><td>a|b<td></table>").await;
    let expected = format!(
        "## Title\n\nSee [the **docs**]({}), `a*b` and \\[not\\](this).\n\n1. One\n   - Inner\n2. Two\n\n```\nfn a() {{\n  b\n}}\n```\n\n\
         | K | V |\n| --- | --- |\n| a\\|b |  |",
        t.site.url("/x")
    );
    assert_eq!(t.text("get", "markdown").await, expected);
}

#[tokio::test]
async fn eval_gives_plain_values_and_names_what_was_thrown() {
    let t = Tester::on("").await;
    for (script, expected) in [
        ("{a: 1}", json!({"result": {"a": 1}})),
        ("let x = 1; x", json!({"result": 1})),
        ("let x = await Promise.resolve(2); x", json!({"result": 2})),
        ("if (true) return 'early'", json!({"result": "early"})),
        (
            "Promise.resolve([null, 1n, NaN, new Set([1]), document.body])",
            json!({"result": [null, "1", "NaN", [1], "<body>"]}),
        ),
        ("(o = {}, o.o = o)", json!({"result": {"o": "[circular]"}})),
        ("null", json!({"result": null})),
        ("undefined", json!({})),
        ("Promise.resolve()", json!({})),
    ] {
        assert_eq!(t.json("eval", script).await, expected, "{script}");
    }
    assert_eq!(
        t.fails(Code::ScriptError, "eval", "throw new TypeError('boom')").await.message,
        "TypeError: boom"
    );
    assert_eq!(t.fails(Code::ScriptError, "eval", "Promise.reject('no')").await.message, "no");
    assert_has!(t.fails(Code::ScriptError, "eval", "1 +").await.message, "SyntaxError");
    t.fails(Code::ScriptError, "eval", "a = []; for (i = 0; i < 999; i++) a = [a]; a").await;
}

#[tokio::test]
async fn screenshots_have_the_size_that_was_asked_for() {
    let t = Tester::on("<body style='margin:0;height:2000px'><div style='height:1500px'></div><p style='width:70px;height:30px;background:red'>").await;
    let size =
        |png: &[u8]| [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()));
    let take = async |options| {
        let result = t.json("screenshot", options).await;
        size(
            &base64::engine::general_purpose::STANDARD
                .decode(result["base64"].as_str().unwrap())
                .unwrap(),
        )
    };
    assert_eq!(take(json!({"caret": "hide", "animations": "disabled"})).await, [1280, 720]);
    assert_eq!(take(json!({"fullPage": true})).await[1], 2000);
    assert_eq!(take(json!({"clip": "5,5,40,20"})).await, [40, 20]);
    assert_eq!(take(json!({"selector": "p"})).await, [70, 30]);
    assert_eq!(
        t.json("screenshot", json!({"path": "shots/a.jpg"})).await,
        json!({"mimeType": "image/jpeg", "saved": "shots/a.jpg"})
    );
    assert!(std::fs::read(t.folder().join("shots/a.jpg")).unwrap().starts_with(&[0xff, 0xd8]));
    t.fails(Code::InvalidInput, "screenshot", json!({"clip": "1,2"})).await;
}

#[tokio::test]
async fn the_logs_list_messages_and_requests() {
    let t = Tester::on("<script>console.log('hi', {a: 1}, [2]); console.warn('careful'); fetch('/api?status=500').then(r => r.text()); missing()</script>").await;
    let errors = "warning \"careful\"\nerror \"Uncaught ReferenceError: missing is not defined\"";
    assert_eq!(t.text("console", json!({"level": "warning"})).await, errors);
    assert_eq!(
        t.text("console", json!({"clear": true})).await,
        format!("log \"hi {{a: 1}} [2]\"\n{errors}")
    );
    assert_eq!(t.text("console", ()).await, "no messages");
    assert_eq!(
        t.text("network", json!({"filter": "api"})).await,
        format!("GET {} 500\nids for `network show`: 2", t.site.url("/api?status=500"))
    );
    assert_eq!(t.text("network", "clear").await, "no requests");
}

#[tokio::test]
async fn a_batch_stops_at_a_failure_and_tells_what_was_done() {
    let t = Tester::on("<input id=a aria-label=A>").await;
    let fill = |value| json!({"command": "fill", "selector": "#a", "value": value});
    let result = t
        .json(
            "batch",
            json!({"steps": [fill("1"), {"command": "get", "what": "value", "selector": "#a"}]}),
        )
        .await;
    assert_eq!(result["results"][1], json!({"value": "1"}));
    t.fails(Code::Usage, "batch", json!({"steps": [fill("2"), {"command": "clik"}]})).await;
    assert_eq!(t.eval("a.value").await, "1");
    let error = t
        .fails(
            Code::NotFound,
            "batch",
            json!({"steps": [fill("3"), {"command": "click", "selector": "#no"}, fill("4")]}),
        )
        .await;
    assert!(error.message.starts_with("step 2:") && error.message.contains("= \"3\""), "{error}");
    assert_eq!(t.eval("a.value").await, "3");
}

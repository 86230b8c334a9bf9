//! Going places, and what is said on arrival.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

#[tokio::test]
async fn a_new_document_gives_its_snapshot_and_history_works() {
    let t = Tester::start().await;
    t.fails(Code::NavigationFailed, "forward", ()).await;
    let second = t.site.add("/second", "<title>Second</title><h1>Two</h1>");
    t.site.add("/hop", "<script>location.replace('{other}/second')</script>");
    t.show("<title>First</title><a href='/second?delay=300'>Link</a><form action=/hop><button>Send</button></form>").await;
    let result = t.json("click", "a").await;
    assert_eq!(result["text"], format!("Second · {second}?delay=300\nheading \"Two\" h1"));
    assert_eq!(
        result["events"],
        json!([{"type": "navigation", "url": format!("{second}?delay=300"), "sameDocument": false, "status": 200}])
    );
    assert_eq!(t.json("back", ()).await["title"], "First");
    assert_eq!(t.json("forward", json!({"wait": "networkidle"})).await["title"], "Second");
    t.text("back", ()).await;
    assert_has!(
        t.text("click", "button").await,
        format!("Second · {}", t.site.url_on("localhost", "/second"))
    );
}

#[tokio::test]
async fn navigations_with_no_load_event_return() {
    let t = Tester::on("<button onclick=\"history.pushState(0, '', '/pushed'); document.title = 'Pushed'\">Push</button><a href='/none?status=204&empty'>None</a>").await;
    let url = |path| t.site.url(path);
    assert_eq!(t.text("open", url("/#part")).await, format!("url {}", url("/#part")));
    assert_eq!(
        t.text("click", "button").await,
        format!("url {}\ntitle \"Pushed\"", url("/pushed"))
    );
    assert_has!(t.text("back", ()).await, "/#part");
    assert_eq!(t.text("click", "a").await, "no change");
    assert_has!(t.text("open", url("/none?status=204&empty")).await, "gave no page");

    let slow = t.site.add("/slow", "<h1>Here</h1><img src='/never?delay=600000'>");
    let result = t.json("open", json!([slow, {"settle": 500}])).await;
    assert!(result["settled"] == false && result["text"].as_str().unwrap().contains("Here"));
    t.fails(Code::Timeout, "open", json!([slow, {"wait": "load", "timeout": 1500}])).await;
}

#[tokio::test]
async fn failures_are_told_apart_from_error_pages() {
    let t = Tester::start().await;
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    assert_has!(
        t.fails(Code::NavigationFailed, "open", closed.to_string()).await.message,
        "ERR_CONNECTION_REFUSED"
    );
    t.fails(Code::NavigationFailed, "reload", ()).await;
    t.fails(Code::InvalidInput, "open", "http://").await;
    for path in ["/a?status=404", "/b?status=404&empty"] {
        let result = t.json("open", t.site.url(path)).await;
        assert_eq!((&result["status"], &result["url"]), (&json!(404), &json!(t.site.url(path))));
        assert_has!(result["text"].as_str().unwrap(), "HTTP 404");
    }
    t.show(&format!("<a href='http://{closed}/'>Dead</a>")).await;
    assert_has!(t.text("click", "a").await, "navigation failed: net::ERR_CONNECTION_REFUSED");
}

#[tokio::test]
async fn a_web_only_caller_neither_opens_nor_reads_a_file() {
    let mut t = Tester::start().await;
    std::fs::write(t.folder().join("secret.txt"), "secret").unwrap();
    let file = format!("file://{}/secret.txt", t.folder().display());
    assert_has!(t.text("open", file.clone()).await, "\"secret\"");
    t.caller.web_only = true;
    for (name, args) in [
        ("snapshot", json!([])),
        ("eval", json!("1")),
        ("open", json!(file)),
        ("tab new", json!("chrome://version")),
    ] {
        t.fails(Code::Blocked, name, args).await;
    }
    t.show("Web").await;
    t.fails(Code::Blocked, "back", ()).await;
}

#[tokio::test]
async fn the_viewport_resizes_and_waits_wait() {
    let t = Tester::on("<style>@media (width < 500px) { nav { display: none } }</style><nav>Menu</nav><p id=p>Soon</p>").await;
    assert_eq!(t.text("viewport", json!([400, 300])).await, "- navigation \"Menu\"");
    assert_eq!(t.eval("[innerWidth, innerHeight]").await, json!([400, 300]));
    t.fails(Code::InvalidInput, "viewport", json!([0, 300])).await;

    let later =
        async |script: &str| t.eval(&format!("void setTimeout(() => {{ {script} }}, 200)")).await;
    later("p.textContent = 'Ready now'").await;
    assert_has!(t.text("wait", json!(["text", "ready now"])).await, "Ready now");
    later("p.hidden = true").await;
    assert_has!(
        t.text("wait", json!(["selector", "#p", {"state": "hidden"}])).await,
        "- paragraph"
    );
    later("location = '/done/1'").await;
    assert_has!(t.text("wait", json!(["url", "/done/*"])).await, "/done/1");
    assert_eq!(t.json("wait", json!(["timeout", 50, {"timeout": 20_000}])).await["waited"], true);
    assert_has!(
        t.fails(Code::Timeout, "wait", json!(["selector", "#never", {"timeout": 300}]))
            .await
            .message,
        "\"#never\" to be visible"
    );
    t.fails(Code::InvalidInput, "wait", json!(["timeout", "soon"])).await;
}

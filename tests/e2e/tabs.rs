//! Tabs, popups and downloads.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

#[tokio::test]
async fn tabs_open_switch_and_close() {
    let t = Tester::on("<title>One</title><button>First</button>").await;
    t.fails(Code::InvalidInput, "tab close", ()).await;
    let two = t.site.add("/two", "<title>Two</title><button onclick='requestAnimationFrame(() => this.remove())'>Second</button>");
    let opened = t.json("tab new", two.clone()).await;
    assert_eq!(
        (&opened["index"], &opened["title"], &opened["active"]),
        (&json!(1), &json!("Two"), &json!(true))
    );
    assert_eq!(
        t.text("tab list", ()).await,
        format!("  0 \"One\" {}\n* 1 \"Two\" {two}", t.site.url("/"))
    );
    t.fails(Code::StaleRef, "click", "@e1").await;
    assert_eq!(t.text("click", "@e2").await, "- button \"Second\" @e2");
    assert_has!(t.text("tab switch", 0).await, "button \"First\" @e1");
    assert_has!(t.fails(Code::NotFound, "tab switch", 7).await.message, "Two");
    t.fails(Code::NavigationFailed, "tab new", "http://nowhere.invalid").await;
    let closed = t.json("tab close", ()).await;
    assert_eq!(closed["selectedTargetId"], opened["targetId"]);
    assert_has!(closed["text"].as_str().unwrap(), "now on tab 0");
}

#[tokio::test]
async fn a_popup_is_named_and_never_taken_silently() {
    let t = Tester::on("<title>Home</title><a href='/pop?delay=200' target=_blank>Blank</a><button onclick=\"window.open('/pop')\">Open</button>").await;
    let pop = t.site.add("/pop", "<button onclick='window.close()'>Close</button>");
    assert_eq!(t.text("click", "a").await, format!("new tab 1 {pop}?delay=200: tab switch 1"));
    assert_eq!(t.json("click", "button").await["events"][0]["url"], pop);
    assert_eq!(t.text("get", "title").await, "Home");
    t.text("tab switch", 2).await;
    // The tab closes a moment after the click, so either of the two results may be the one to say so.
    let mut told = t.text("click", "text=Close").await;
    while !told.contains("closed tab 2") {
        told = t.text("diff", ()).await;
    }
    assert!(told.contains("now on tab 0") && told.contains("Home"), "{told}");
}

#[tokio::test]
async fn a_popups_dialog_can_be_answered_from_its_opener() {
    let t = Tester::on(
        "<button onclick=\"window.open('').alert('From the popup'); this.remove()\">Open</button>",
    )
    .await;
    assert_has!(t.text("click", "button").await, "From the popup");
    assert_has!(t.text("dialog accept", ()).await, "- button");
}

#[tokio::test]
async fn two_drivers_of_one_browser_keep_their_own_tabs() {
    let t = Tester::on("<title>Mine</title>").await;
    let other = t.attach().await;
    other.text("tab new", t.site.add("/theirs", "<title>Theirs</title>")).await;
    assert_eq!(
        (t.text("get", "title").await, other.text("get", "title").await),
        ("Mine".into(), "Theirs".into())
    );
    other.browser.close().await.unwrap();
    assert_eq!(t.json("tab list", ()).await["tabs"][1]["title"], "Theirs");
}

#[tokio::test]
async fn a_download_is_reported_with_its_path_and_size() {
    let t = Tester::on(r#"<a id=a href="/f?download=..%2F..%2Fout.txt&delay=200">A</a><button id=b>B</button><script>
        save = () => Object.assign(document.createElement("a"), {href: URL.createObjectURL(new Blob(["12345"])), download: "made.csv"}).click();
        b.onclick = save</script>"#).await;
    let folder = t.folder().join("home/downloads");
    let saved = |result: &serde_json::Value, content: &str| {
        let event = &result["events"][0];
        let path =
            std::path::PathBuf::from(event["path"].as_str().unwrap_or_else(|| panic!("{result}")));
        assert_eq!(
            (path.parent().unwrap(), &event["size"]),
            (folder.as_path(), &json!(content.len()))
        );
        assert_eq!(std::fs::read_to_string(&path).unwrap(), content);
        path
    };
    saved(&t.json("click", "#a").await, "ok");
    saved(&t.json("open", t.site.url("/g?download=direct.txt")).await, "ok");
    let first = saved(&t.json("click", "#b").await, "12345");
    t.eval("void setTimeout(save, 100)").await;
    let mut late = json!(null);
    while late["events"][0]["state"] != "completed" {
        late = t.json("wait", json!(["timeout", 50])).await;
    }
    assert_ne!(saved(&late, "12345"), first);
}

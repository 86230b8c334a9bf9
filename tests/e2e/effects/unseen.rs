//! `no change` is only for when nothing happened.

use serde_json::json;
use tabhand_tests::Tester;

use super::{go, page};
use crate::assert_has;

#[tokio::test]
async fn what_the_tree_does_not_show_gets_a_line() {
    let t = Tester::start().await;
    for (handler, text) in [
        ("", "no change"),
        ("fetch('/read')", "no change"),
        ("fetch('/save', { method: 'POST' })", "request sent: POST /save 200"),
        (
            "fetch('/save?status=500', { method: 'PUT' })",
            "request failed: PUT /save?status=500 500",
        ),
        (
            "await sleep(100); throw new RangeError('too far')",
            "page error: \"Uncaught RangeError: too far\"",
        ),
        ("go.className = 'big'", "button \"Go\" @e? looks different: its class changed"),
        ("out.style.color = 'red'", "paragraph \"-\" @e? looks different: its style changed"),
        (
            "document.styleSheets[0].insertRule('#go { width: 200px }')",
            "button \"Go\" @e? looks different: its size changed",
        ),
        (
            "const note = document.createElement('div'); note.append('Saved'); out.after(note); await sleep(900); note.remove()",
            "came and went: \"Saved\"",
        ),
    ] {
        t.show(&page(handler, "<style></style>")).await;
        let got = go(&t).await["text"].as_str().unwrap().to_owned();
        let words = got.split(' ').map(|word| if word.starts_with("@e") { "@e?" } else { word });
        assert_eq!(words.collect::<Vec<_>>().join(" "), text, "{handler}");
    }
    t.show("<canvas onclick=\"this.getContext('2d').fillRect(5, 5, 2, 2)\"></canvas>").await;
    assert_has!(t.text("click", "canvas").await, "looks different: its drawing changed");
    assert_eq!(t.text("click", "canvas").await, "no change");
}

#[tokio::test]
async fn a_failure_is_told_beside_a_change_but_not_if_it_is_the_pages_own() {
    let noise = "<script>setInterval(() => { fetch('/poll?status=503'); throw new Error('noise') }, 30)</script>";
    let t = Tester::on(&page("await fetch('/gone?status=404'); say('Sorry')", noise)).await;
    t.eval("new Promise((done) => setTimeout(done, 200))").await;
    let result = go(&t).await;
    assert_eq!(
        result["text"],
        "request failed: GET /gone?status=404 404\n~ paragraph \"Sorry\" (was \"-\")"
    );
    let event = json!({ "type": "request", "method": "GET", "url": t.site.url("/gone?status=404"), "status": 404 });
    assert_eq!(result["events"], json!([event]));
}

#[tokio::test]
async fn a_toast_between_two_results_is_reported_once() {
    let handler = "await sleep(1500); const toast = document.createElement('div');
        toast.innerHTML = '<b>Order 7</b> was sent'; document.body.append(toast);
        await sleep(600); toast.remove(); window.over = true";
    let t = Tester::on(&page(handler, "")).await;
    t.text("click", json!(["#go", { "settle": 0 }])).await;
    t.eval("while (!window.over) await sleep(50)").await;
    assert_eq!(t.text("diff", ()).await, "came and went: \"Order 7 was sent\"");
    assert_eq!(t.text("diff", ()).await, "no change");
}

#[tokio::test]
async fn a_toast_that_is_a_dialog_is_no_reason_to_compare_with_an_earlier_page() {
    let t = Tester::on(&page("out.insertAdjacentHTML('afterend', '<div id=toast role=alertdialog>Sent</div>'); say(1); more.innerHTML = '<li>a<li>b<li>c'",
        "<ul id=more></ul><button id=undo onclick=\"toast.remove(); say('-'); more.innerHTML = ''\">Undo</button>")).await;
    go(&t).await;
    assert_has!(t.text("click", "#undo").await, "~ paragraph \"-\" (was \"1\")");
}

#[tokio::test]
async fn closing_a_dialog_tells_only_what_differs_from_before_it() {
    let rows: String = (1..=30).map(|n| format!("<li>Row {n}")).collect();
    let t = Tester::on(&page("box.showModal()", &format!(
        "<ul>{rows}</ul><dialog id=box aria-label=Edit><button id=save onclick=\"say('Saved'); box.close()\">Save</button></dialog>"
    ))).await;
    assert_has!(t.text("click", "#go").await, "+ dialog \"Edit\"");
    let closed = t.text("click", "#save").await;
    assert!(closed.starts_with("- dialog \"Edit\"") && !closed.contains("Row"), "{closed}");
    assert!(closed.ends_with("~ paragraph \"Saved\" (was \"-\")"), "{closed}");
}

#[tokio::test]
async fn a_menu_that_is_restyled_on_its_way_out_did_not_come_and_go() {
    let t = Tester::on(r#"<div id=menu><i aria-hidden=true style="font-family: icons">*</i> <button>Rerun</button>
        <button>Clear cache</button> <button>Print</button> <b>v1</b></div>
        <button id=shut onclick="menu.className = 'leaving'; setTimeout(() => menu.remove(), 200)">Shut</button>"#).await;
    let text = t.text("click", "#shut").await;
    assert!(text.contains("- button \"Print\"") && !text.contains("came and went"), "{text}");
}

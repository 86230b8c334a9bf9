//! What has a box but can't be seen is not offered, and what is only meant to be unseen is.

use axum::routing::any;
use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

/// Makes a page large enough to be read by its CSS rules.
fn padding(large: bool) -> String {
    "<i></i>".repeat(if large { 400 } else { 0 })
}

/// Styles that put `#it` out of sight for as long as it has the class `shut`.
const SHUT: [&str; 14] = [
    ".shut { opacity: 0 }",
    ".shut { filter: opacity(0) }",
    ".shut { transform: scaleY(0) }",
    ".shut { clip-path: inset(0 0 100% 0) }",
    ".shut { clip-path: circle(0) }",
    ".shut { max-height: 0; overflow: hidden; border: 1px solid }",
    ".shut { width: 0; overflow: auto }",
    "#it { position: fixed; top: 40px; left: 0; width: 300px } .shut { translate: -100% }",
    "#it { position: fixed; top: 40px; width: 300px } .shut { left: -100% }",
    "#it { position: fixed; bottom: 0 } .shut { transform: translateY(100%) }",
    "body { overflow-x: hidden } .shut { position: absolute; left: 100% }",
    "body { margin: 0 } .shut { width: 250px; margin-left: -250px }",
    "#around { overflow: hidden } .shut { position: relative; left: 100% }",
    "#around:has(.shut) { display: grid; grid-template-rows: 0fr } #it { overflow: hidden }",
];

#[tokio::test]
async fn what_cannot_be_seen_is_left_out_until_it_opens() {
    let t = Tester::start().await;
    for (style, large) in SHUT.iter().flat_map(|style| [(style, false), (style, true)]) {
        let page = format!(
            "<style>{style}</style><button onclick=\"it.className = ''\">Open</button>
            <div id=around><nav id=it class=shut>Inside <a id=link href=#a>Settings</a></nav></div>{}",
            padding(large)
        );
        let shown = t.show(&page).await;
        assert!(!shown.contains("Inside") && !shown.contains("Settings"), "{style}\n{shown}");
        assert_eq!(t.text("is", json!(["visible", "#link"])).await, "false", "{style}");
        t.text("wait", json!(["text", "Inside", {"state": "hidden"}])).await;
        let opened = t.text("click", "button").await;
        assert!(
            opened.starts_with('+') && opened.contains("link \"Settings\""),
            "{style}\n{opened}"
        );
        assert_eq!(t.text("is", json!(["visible", "#link"])).await, "true", "{style}");
    }
    t.show("<p style='opacity: 0'>Saved</p>").await;
    t.fails(Code::Timeout, "wait", json!(["text", "Saved", {"timeout": 300}])).await;
}

const KEPT: [(&str, &str); 15] = [
    (
        "<label><input type=checkbox style='opacity:0;width:0;height:0'>Gift</label>",
        "checkbox \"Gift\"",
    ),
    ("<p style='opacity:0'><input type=file aria-label=Photo></p>", "button \"Photo\""),
    ("<input aria-label=Code style='position:absolute;opacity:0'>", "textbox \"Code\""),
    (
        "<style>.x { opacity: 0 } li:hover .x { opacity: 1 }</style><li>Row <button class=x>Edit</button>",
        "button \"Edit\"",
    ),
    (
        "<style>li:not(:hover) { & p { opacity: 0 } }</style><li>Row <p><a href=#>Edit</a></p>",
        "link \"Edit\"",
    ),
    (
        "<li onmouseenter='x.style.opacity = 1'>Row <button id=x style='opacity:0'>Edit</button>",
        "button \"Edit\"",
    ),
    (
        "<p style='position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)'>Heard</p>",
        "Heard",
    ),
    ("<h2 style='position:absolute;left:-9999px'>Heard</h2>", "Heard"),
    ("<a href=#main style='position:absolute;top:-40px'>Skip</a>", "link \"Skip\""),
    ("<button>☰<span style='opacity:0'> Menu</span></button>", "button \"☰ Menu\""),
    (
        "<div style='height:0;overflow:hidden'><p style='position:fixed;top:0'>Escaped</p></div>",
        "Escaped",
    ),
    (
        "<div style='height:30px;overflow:auto;position:relative'><p style='position:absolute;top:900px'>Far</p></div>",
        "Far",
    ),
    (
        "<div onwheel=';' style='height:30px;overflow:hidden'><p style='margin-top:900px'>Far</p></div>",
        "Far",
    ),
    (
        "<body style='overflow:hidden'><p style='margin-top:3000px;transform:scale(1)'>Far</p>",
        "Far",
    ),
    ("<body dir=rtl><p style='position:absolute;right:3000px'>Far</p>", "Far"),
];

#[tokio::test]
async fn what_is_meant_to_be_used_heard_or_scrolled_to_stays() {
    let t = Tester::start().await;
    for ((page, line), large) in KEPT.iter().flat_map(|case| [(case, false), (case, true)]) {
        let ghost = "<button style='opacity:0'>Ghost</button>";
        let shown = t.show(&format!("{ghost}{page}{}", padding(large))).await;
        assert!(shown.contains(line) && !shown.contains("Ghost"), "{page}\n{shown}");
    }
}

#[tokio::test]
async fn a_slide_and_a_tooltip_appear_as_changes() {
    let t = Tester::start().await;
    let shown = t.show(r#"<style>#track { display: flex } #track p { flex: 0 0 100% } .tip { opacity: 0 } b:hover + .tip { opacity: 1 }</style>
        <div style="width:200px;overflow:hidden"><div id=track><p>One<p>Two<p>Three</div></div>
        <button onclick="track.style.translate = '-100%'">Next</button><div><b>Fee</b><div class=tip>Paid yearly</div></div>"#).await;
    assert_eq!(shown, "paragraph \"One\"\nbutton \"Next\" @e1\ntext \"Fee\"");
    assert_has!(t.text("click", "@e1").await, "paragraph \"Two\"");
    assert_has!(t.text("hover", "b").await, "Paid yearly");
}

#[tokio::test]
async fn content_under_aria_hidden_is_shown_and_decoration_is_not() {
    let t = Tester::start().await;
    let shown = t.show(r#"<main aria-hidden=true><h1>Orders</h1><button onclick="window.hit = event.isTrusted">Pay</button></main>
        <p>Home<span aria-hidden=true> › </span> <i aria-hidden=true style="font-family:'Any Icons'">home</i><img aria-hidden=true alt=Swirl></p>
        <p><span aria-hidden=true>$12</span><span style="position:absolute;width:1px;height:1px;overflow:hidden">$12 a month</span></p>
        <button>Inbox <span aria-hidden=true>3</span></button>
        <input aria-hidden=true tabindex=-1 style="position:absolute;opacity:0">
        <i aria-hidden=true class=icon-bin onclick=";">×</i><div inert><button>Later</button></div>"#).await;
    assert_eq!(
        shown,
        r#"main
  heading "Orders" h1
  button "Pay" @e1
paragraph "Home"
paragraph "$12 a month"
button "Inbox" @e2
  text "3"
generic "×" @e3 clickable
text "Later""#
    );
    t.text("click", "@e1").await;
    assert_eq!(t.eval("hit").await, true);
}

#[tokio::test]
async fn the_page_that_a_popup_has_marked_as_hidden_stays_out() {
    let t = Tester::start().await;
    for popup in [
        "<div role=dialog aria-modal=true style='position:fixed;top:99px'>Sure?</div>",
        "<div style='position:fixed;inset:0'></div><div role=dialog style='position:fixed;top:99px'>Sure?</div>",
        "<style>body { pointer-events: none }</style><div role=menu style='pointer-events:auto'>Sure?</div>",
    ] {
        let shown =
            t.show(&format!("<main aria-hidden=true><button>Pay</button></main>{popup}")).await;
        assert!(shown.contains("Sure?") && !shown.contains("Pay"), "{popup}\n{shown}");
    }
}

#[tokio::test]
async fn the_rules_of_another_origin_count_as_the_pages_own() {
    let t = Tester::start().await;
    let sheet = |path, text| t.site.route(path, any(([("content-type", "text/css")], text)));
    sheet("/outer.css", "@import 'inner.css'; button { opacity: 0 }");
    sheet("/inner.css", "p:hover button { opacity: 1 } .on + p::after { content: ' late' }");
    for large in [false, true] {
        let page = "<link rel=stylesheet href={other}/outer.css><script>0</script><button id=ghost>Ghost</button><p>Row <button>Edit</button></p>";
        let shown = t.show(&format!("{page}{}", padding(large))).await;
        assert!(shown.contains("Edit") && !shown.contains("Ghost"), "{shown}");
        t.eval("ghost.className = 'on'").await;
        assert_has!(t.text("diff", ()).await, "late");
    }
}

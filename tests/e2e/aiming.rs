//! A click reaches its element, or says why it can't.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

const LOG: &str = "<script>hits = []; addEventListener('click', e => hits.push(e.isTrusted && e.target.id))</script>";

#[tokio::test]
async fn a_target_is_scrolled_to_and_aimed_at_where_it_can_be_hit() {
    let t = Tester::on(&format!(r#"{LOG}<style>html {{ scroll-behavior: smooth }}</style>
        <header style="position:sticky;top:0;height:450px;background:#fff;z-index:1"></header><div style="height:3000px"></div>
        <button id=far>Far</button><div style="height:80px;overflow:auto"><div style="height:900px"></div><button id=boxed>Boxed</button></div>
        <p style="width:90px">aaaa aaaa <a id=wrapped href="javascript:void 0">b cccccccc</a></p>
        <div id=card onclick="0" style="display:grid;place-items:center;height:90px"><button>Inner</button></div>
        <button id=icon><i style="pointer-events:none">Icon</i></button><div style="height:3000px"></div>"#)).await;
    for target in ["#far", "#boxed", "#wrapped", "#card", "text=Icon"] {
        t.text("click", target).await;
    }
    assert_eq!(t.eval("hits").await, json!(["far", "boxed", "wrapped", "card", "icon"]));
}

#[tokio::test]
async fn a_moving_target_is_clicked_once_it_is_still() {
    let t = Tester::on("<button id=b style='position:absolute;left:0' onclick='at = this.getBoundingClientRect().x'>B</button>").await;
    t.eval("void b.animate({left: ['0px', '600px']}, {duration: 1200, fill: 'forwards'})").await;
    t.text("click", "#b").await;
    assert_eq!(t.eval("at").await, 600);
}

#[tokio::test]
async fn a_cover_is_named_and_not_clicked() {
    let t = Tester::on(&format!(r#"{LOG}<button id=buy>Buy</button><input id=name>
        <div id=banner style="position:fixed;inset:0">We use cookies <button id=ok onclick="banner.remove()">Accept</button></div>"#)).await;
    let error = t.fails(Code::NotActionable, "click", "#buy").await;
    assert_eq!(
        error.message,
        "button \"Buy\" @e1 is covered by generic \"We use cookies Accept\" @e4"
    );
    assert_has!(error.hint, "button \"Accept\" @e3");
    t.fails(Code::NotActionable, "fill", json!(["#name", "x"])).await;
    assert_eq!(t.eval("hits").await, json!([]));
    t.text("click", "@e3").await;
    t.text("click", "#buy").await;
    assert_eq!(t.eval("hits").await, json!(["ok", "buy"]));
}

#[tokio::test]
async fn a_cover_that_the_pointer_brings_up_is_not_clicked() {
    let t = Tester::on(&format!(
        r#"{LOG}<button id=b onmouseover="ad.hidden = false">B</button>
        <div id=ad hidden style="position:fixed;inset:0">Ad</div>"#
    ))
    .await;
    assert_has!(t.fails(Code::NotActionable, "click", "#b").await.message, "covered by");
    assert_eq!(t.eval("hits").await, json!([]));
}

#[tokio::test]
async fn what_cannot_be_clicked_is_an_error_and_the_session_goes_on() {
    let t = Tester::on(&format!(r#"{LOG}<button id=off disabled><b>Off</b></button><a id=aria href=# aria-disabled=true>A</a>
        <button id=gone hidden>G</button><button id=ok>Save</button><button>Save as</button><i>x</i><i>x</i>"#)).await;
    for (code, target, cause) in [
        (Code::NotActionable, "#off", "disabled"),
        (Code::NotActionable, "text=Off", "disabled"),
        (Code::NotActionable, "#aria", "disabled"),
        (Code::NotActionable, "#gone", "not visible"),
        (Code::NotFound, "#none", "nothing matches"),
        (Code::NotFound, "/main", "has no \"main\""),
        (Code::InvalidInput, "a[[", "not a valid CSS"),
        (Code::InvalidInput, "//a[", "not a valid XPath"),
        (Code::Ambiguous, "text=x", "matches 2 elements"),
        (Code::Ambiguous, "role=button", "button \"Save as\" @e4"),
    ] {
        assert_has!(t.fails(code, "click", target).await.message, cause);
    }
    assert_has!(
        t.fails(Code::NotFound, "click", "role=button[name=Sav]").await.hint,
        "button \"Save\" @e3"
    );
    t.fails(Code::NotActionable, "mouse click", json!([5000, 5])).await;
    assert_eq!(t.eval("hits").await, json!([]));
    for target in [
        "text=Save",
        "role=button[name=\"save\"]",
        "/button[1]",
        "/Save",
        "//*[@id='ok']",
        "css=#ok",
        "@e3",
    ] {
        t.text("click", target).await;
    }
    assert_eq!(t.eval("hits").await, json!(vec!["ok"; 7]));
}

#[tokio::test]
async fn a_timeout_lets_a_target_take_its_time() {
    let t = Tester::on(LOG).await;
    t.eval(
        "void setTimeout(() => document.body.innerHTML = '<button id=late>Late</button>', 1600)",
    )
    .await;
    t.text("click", json!(["#late", {"timeout": 20_000}])).await;
    assert_eq!(t.eval("hits").await, json!(["late"]));
}

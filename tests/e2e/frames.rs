//! Frames are part of the page, whichever process draws them.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

const CONTROLS: &str = r#"<button onclick="this.textContent = `Hit ${event.isTrusted}`">Press</button><input aria-label=Field>
    <select aria-label=Pick><option>a<option>b</select>"#;

#[tokio::test]
async fn every_kind_of_frame_is_inline_and_takes_input() {
    let t = Tester::start().await;
    t.site.add("/leaf", CONTROLS);
    t.site.add("/nest", r#"<div style="height:400px"></div><iframe src="{own}/leaf" style="border:9px solid;padding:7px"></iframe>"#);
    let srcdoc = CONTROLS.replace('"', "&quot;");
    for frame in [
        "<iframe src=/leaf>".to_owned(),
        "<iframe src='{other}/leaf?delay=700'>".to_owned(),
        "<iframe src='{other}/nest' style='transform:scale(.6)'>".to_owned(),
        format!("<iframe sandbox=allow-scripts srcdoc=\"{srcdoc}\">"),
    ] {
        assert_has!(
            t.show(&format!("<div style='height:1500px'></div>{frame}</iframe>")).await,
            "  button \"Press\""
        );
        assert_has!(t.text("click", "text=Press").await, "~ button \"Hit true\"");
        assert_has!(t.text("fill", json!(["role=textbox", "one"])).await, "= \"one\"");
        assert_has!(t.text("type", "!").await, "= \"one!\"");
        assert_has!(t.text("select", json!(["role=combobox", "b"])).await, "= \"b\"");
        let field = t.json("get", json!(["box", "role=textbox"])).await;
        let clicked =
            t.json("mouse click", json!([field["x"], field["y"], {"returnXpath": true}])).await;
        assert!(
            clicked["xpath"].as_str().unwrap().ends_with("/iframe[1]/html[1]/body[1]/input[1]"),
            "{clicked}"
        );
    }
}

#[tokio::test]
async fn a_frame_without_scripts_is_read_and_driven() {
    let t = Tester::on(
        "<iframe sandbox srcdoc='<details><summary>More</summary>Inside</details>'></iframe>",
    )
    .await;
    assert_has!(t.text("click", "text=More").await, "+ text \"Inside\"");
}

#[tokio::test]
async fn a_frame_that_navigates_or_goes_takes_its_refs_along() {
    let t = Tester::start().await;
    t.site.add("/first", "<a href='{other}/second'>Onward</a>");
    t.site.add("/second", "<button>Second</button>");
    t.show("<iframe id=f src=/first></iframe>").await;
    assert_eq!(t.text("click", "@e1").await, "- link \"Onward\" @e1\n+ button \"Second\" @e2");
    t.fails(Code::StaleRef, "click", "@e1").await;
    t.eval("document.body.insertAdjacentHTML('beforeend', '<p style=position:fixed;inset:0;margin:0>Veil')").await;
    assert_has!(t.fails(Code::NotActionable, "click", "text=Second").await.message, "Veil");
    t.eval("f.remove()").await;
    t.fails(Code::StaleRef, "click", "@e2").await;
}

#[tokio::test]
async fn a_frozen_frame_does_not_hold_up_its_page() {
    let t = Tester::start().await;
    t.site.add("/ad", "Ad<script>onmessage = () => { for (;;); }</script>");
    t.show("<iframe id=f src='{other}/ad'></iframe><button onclick='this.remove()'>Go</button>")
        .await;
    t.eval("f.contentWindow.postMessage(1, '*'); new Promise(done => setTimeout(done, 300))").await;
    let text = t.text("click", "button").await;
    assert!(text.contains("- button \"Go\"") && text.contains("not answering"), "{text}");
}

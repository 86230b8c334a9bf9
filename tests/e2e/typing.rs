//! Text arrives whole in fields that react to keys, and in editors that draw it themselves.

use serde_json::json;
use tabhand_tests::Tester;

use crate::assert_has;

#[tokio::test]
async fn every_digit_reaches_boxes_that_pass_the_focus_on_late() {
    let t = Tester::start().await;
    let cases = [
        (6, "maxlength=1", "oninput = e => requestAnimationFrame(() => next(e))"),
        (6, "maxlength=1", "onkeyup = e => setTimeout(next, 120, e)"),
        (6, "maxlength=1", "oninput = next"),
        (2, "maxlength=3", "oninput = e => e.target.value.length == 3 && setTimeout(next, 30, e)"),
        (
            6,
            "size=1",
            "oninput = e => { e.target.value = e.target.value.slice(-1); setTimeout(next, 20, e) }",
        ),
    ];
    for (count, attributes, script) in cases {
        let boxes = format!("<input {attributes}>").repeat(count);
        t.show(&format!("<form id=f>{boxes}</form><script>next = e => e.target.nextSibling?.focus(); {script}</script>")).await;
        let said = t.text("type", json!(["123456", {"selector": "input:first-child"}])).await;
        assert_eq!(t.eval("[...f].map(it => it.value).join('')").await, "123456", "{script}");
        assert!(!said.contains("full"), "{said}");
    }
    t.show("<input id=f maxlength=2>").await;
    assert_has!(t.text("type", json!(["1234", {"selector": "#f"}])).await, "the field was full");
}

#[tokio::test]
async fn fill_ends_as_typing_would() {
    let t = Tester::start().await;
    let fields = [
        "<input id=f onkeyup='suggest(value)'>",
        "<input id=f onkeyup='/^\\w$/.test(event.key) && suggest(value)'>",
        "<textarea id=f onkeydown='setTimeout(() => suggest(value))'></textarea>",
        "<div id=f contenteditable onkeyup='suggest(textContent)'>old</div>",
    ];
    for field in fields {
        t.show(&format!("{field}<p id=out></p><script>suggest = text => out.textContent = text + 'o, Norway'</script>")).await;
        assert_has!(t.text("fill", json!(["#f", "Osl"])).await, "Oslo, Norway");
    }
}

/// Keeps its own text and selection, and closes each bracket that is typed.
const EDITOR: &str = r#"<script>text = 'old text'; all = false;
    put = more => { text = (all ? '' : text) + more; all = false; lines.textContent = text };
    typed = more => put(more.replaceAll('{', '{}'));
    keys.onkeydown = e => { if (e.ctrlKey && e.key == 'a') { all = true; return false } if (e.key == 'Backspace') put('') };
    keys.oninput = () => { typed(keys.value); keys.value = '' };
    keys.onpaste = e => { put(e.clipboardData.getData('text/plain')); return false };
    lines.onmousedown = () => { clicked = true; keys.focus(); return false }; put('')</script>"#;

#[tokio::test]
async fn fill_replaces_the_text_of_an_editor_with_an_unseen_input() {
    let t = Tester::start().await;
    let inputs = [
        (
            "<textarea id=keys style='position:absolute;width:1px;height:18px;padding:0;border:0;z-index:-1'></textarea>",
            "",
        ),
        (
            "<div style='position:relative;overflow:hidden;width:3px;height:0'><textarea id=keys style='position:absolute;width:1000px'></textarea></div>",
            "",
        ),
        (
            "<textarea id=keys style='position:absolute;opacity:0'></textarea>",
            "keys.onpaste = null; typed = put",
        ),
        (
            "<div id=keys role=textbox style='position:absolute;width:0'></div>",
            "keys.editContext = new EditContext; keys.editContext.ontextupdate = e => typed(e.text)",
        ),
    ];
    for (input, script) in inputs {
        t.show(&format!("<div id=editor style='position:relative;height:90px'>{input}<pre id=lines style='position:relative;height:90px;margin:0'></pre></div>{EDITOR}<script>{script}</script>")).await;
        for (target, value) in
            [("#keys", "if (a) {\n  b\n}"), ("#editor", "second"), ("#lines", "")]
        {
            let filled = t.json("fill", json!([target, value])).await;
            assert_eq!(
                (t.eval("text").await, &filled["value"]),
                (json!(value), &json!(value)),
                "{input}"
            );
        }
        t.text("click", "#keys").await;
        t.text("type", "x").await;
        assert_eq!(t.eval("[clicked, text]").await, json!([true, "x"]), "{input}");
    }
}

#[tokio::test]
async fn fill_reaches_an_editor_that_is_a_frame() {
    let t = Tester::start().await;
    for body in ["<body contenteditable><p>Old", "<body onload=document.designMode='on'><p>Old"] {
        t.show(&format!("<div id=editor><iframe id=f srcdoc=\"{body}\"></iframe></div>")).await;
        for (target, value) in [("#f", "First"), ("#editor", "Second")] {
            t.text("fill", json!([target, value])).await;
            assert_eq!(t.eval("f.contentDocument.body.textContent").await, value);
        }
    }
}

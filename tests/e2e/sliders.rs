//! `fill` moves sliders and spin buttons with input that their applications hear.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

#[tokio::test]
async fn a_range_is_committed_on_any_release() {
    let t = Tester::start().await;
    let cases = [
        ("onpointerup", "", "70"),
        ("onkeyup", "", "0"),
        ("onchange", "min=-5 max=5 step=0.1", "-1.3"),
        ("onmouseup", "max=100000", "100000"),
        ("onpointerup", "dir=rtl", "13"),
        ("onpointerup", "style='writing-mode:vertical-lr'", "81"),
        ("onkeyup", "step=any", "33.25"),
        ("onkeyup", "style='position:absolute;width:1px;height:1px;clip-path:inset(50%)'", "9"),
    ];
    for (handler, attributes, value) in cases {
        t.show(&format!(r#"<label>Volume <input id=r type=range {attributes} {handler}="commits.push(`${{value}} ${{event.isTrusted}}`)" oninput="seen.push(value)"></label><script>commits = []; seen = []</script>"#)).await;
        assert_eq!(t.json("fill", json!(["#r", value])).await["value"], value);
        let expected = json!([[format!("{value} true")], [value]]);
        assert_eq!(t.eval("[commits, seen]").await, expected, "{handler} {attributes}");
    }
}

/// `keys` gives each key's step, and `pull` says whether the thumb follows the pointer.
fn widget(role: &str, max: u32, keys: &str, pull: bool) -> String {
    format!(
        r#"<div style="position:relative;width:400px;height:20px;margin:40px"><div id=w role={role} tabindex=0 aria-label=Amount aria-valuemin=0 aria-valuemax={max} aria-valuenow=10
        style="position:absolute;width:20px;height:20px;margin-left:-10px;background:gray"></div></div>
        <script>now = 10; committed = null; keys = {keys};
        set = to => {{ now = Math.max(0, Math.min({max}, Math.round(to))); requestAnimationFrame(() => {{ w.ariaValueNow = now; w.style.left = now / {max} * 400 + 'px' }}) }}; set(10);
        w.onkeydown = e => {{ if (keys[e.key]) {{ e.preventDefault(); set(now + keys[e.key]) }} }};
        w.onkeyup = w.onpointerup = e => committed = e.isTrusted && now;
        if ({pull}) {{ w.onpointerdown = e => w.setPointerCapture(e.pointerId); w.onpointermove = e => e.buttons && set((e.clientX - w.parentNode.offsetLeft) / 400 * {max}) }}</script>"#
    )
}

#[tokio::test]
async fn an_element_with_the_role_takes_fill() {
    let t = Tester::start().await;
    let sideways = "{ArrowLeft: -1, ArrowRight: 1}";
    let cases = [
        (widget("slider", 100, sideways, false), 25),
        (widget("slider", 100, "{ArrowLeft: 1, ArrowRight: -1}", false), 4),
        (widget("slider", 100, "{}", true), 73),
        (widget("slider", 10000, sideways, true), 7321),
        (widget("spinbutton", 100, "{ArrowDown: -1, ArrowUp: 1}", false), 0),
        (
            widget(
                "spinbutton",
                9000,
                "{ArrowDown: -1, ArrowUp: 1, PageDown: -50, PageUp: 50}",
                false,
            ),
            1999,
        ),
    ];
    for (html, value) in cases {
        t.show(&html).await;
        let filled = t.json("fill", json!(["#w", value.to_string()])).await;
        assert_eq!(
            (&filled["value"], t.eval("committed").await),
            (&json!(value.to_string()), json!(value))
        );
    }
}

#[tokio::test]
async fn a_slider_that_cannot_get_there_says_so() {
    let t = Tester::on(&widget("slider", 100, "{ArrowLeft: -10, ArrowRight: 10}", false)).await;
    assert_has!(
        t.fails(Code::InvalidInput, "fill", json!(["#w", "101"])).await.hint,
        "from 0 to 100"
    );
    assert_has!(t.text("fill", json!(["#w", "32"])).await, "holds \"30\"");
    t.show(&widget("slider", 100, "{}", false)).await;
    t.fails(Code::NotActionable, "fill", json!(["#w", "20"])).await;
    t.show("<input id=r type=range onkeydown='return false' onmousedown='return false'>").await;
    t.fails(Code::NotActionable, "fill", json!(["#r", "20"])).await;
    assert_eq!(t.eval("r.value").await, "50");
}

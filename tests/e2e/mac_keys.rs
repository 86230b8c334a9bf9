//! Chords in a browser that says it is on a Mac. Editing commands work on every system, so this shows
//! that the browser knows each one that it is sent.

use serde_json::json;
use tabhand_tests::Tester;

const PAGE: &str =
    "<textarea id=t></textarea><button id=b onclick='held = event.metaKey'>Go</button>
    <script>onkeydown = e => { held = e.metaKey }</script>";

#[tokio::test]
async fn chords_edit_as_on_a_mac() {
    let t = Tester::on(PAGE).await;
    t.text("press", "ControlOrMeta+a").await;
    assert_eq!(t.eval("held").await, cfg!(target_os = "macos"));

    let mut protocol = t.protocol().await;
    let mac = json!({"userAgent": "Macintosh", "platform": "MacIntel"});
    protocol.call("Emulation.setUserAgentOverride", mac).await;
    t.show(PAGE).await;
    t.text("click", json!(["#b", {"modifiers": "ControlOrMeta"}])).await;
    assert_eq!(t.eval("held").await, true);
    for (chord, after) in [
        ("ControlOrMeta+a", "[ab cd ef\ngh]"),
        ("Meta+ArrowLeft", "[]ab cd ef\ngh"),
        ("Meta+Shift+ArrowRight", "ab cd[ ef]\ngh"),
        ("Meta+ArrowDown", "ab cd ef\ngh[]"),
        ("Alt+Shift+ArrowLeft", "ab [cd] ef\ngh"),
        ("Alt+Backspace", "ab [] ef\ngh"),
        ("Meta+Backspace", "[] ef\ngh"),
        ("Control+e", "ab cd ef[]\ngh"),
        ("Control+k", "ab cd[]\ngh"),
        ("Shift+End", "ab cd[ ef\ngh]"),
    ] {
        t.eval("t.value = 'ab cd ef\\ngh'; t.focus(); t.setSelectionRange(5, 5)").await;
        t.text("press", chord).await;
        let shown = "t.value.slice(0, t.selectionStart) + `[${t.value.slice(t.selectionStart, t.selectionEnd)}]` + t.value.slice(t.selectionEnd)";
        assert_eq!(t.eval(shown).await, after, "{chord}");
    }
}

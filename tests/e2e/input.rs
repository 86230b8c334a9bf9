//! Keys, the pointer and the wheel arrive as a person's would.

use std::time::Duration;

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

#[tokio::test]
async fn every_character_arrives_exactly() {
    let t =
        Tester::on("<textarea id=f></textarea><button>B</button><script>keys = []</script>").await;
    t.fails(Code::NotActionable, "type", "x").await;
    t.text("click", "button").await;
    t.fails(Code::NotActionable, "type", "a b").await;
    t.eval("void (f.onkeydown = e => { keys.push([e.key, e.code, e.isTrusted]) })").await;
    let ascii: String = (' '..='~').collect();
    let text = format!("{ascii}\néñ日本語😀");
    t.text("type", json!([text, {"selector": "#f"}])).await;
    assert_eq!(t.eval("f.value").await, text);
    assert_eq!(
        t.eval("keys.filter(k => k[0].length == 1 && k[2]).map(k => k[0]).join('')").await,
        ascii
    );
    assert_eq!(t.eval("keys.find(k => k[0] == '.')[1]").await, "Period");
    t.text("fill", json!(["#f", ""])).await;
    t.text("type", json!(["the quick brown fox", {"mistakes": true, "delay": 1}])).await;
    assert_eq!(
        t.eval("[f.value, keys.some(k => k[0] == 'Backspace')]").await,
        json!(["the quick brown fox", true])
    );
}

#[tokio::test]
async fn a_page_that_listens_for_keys_gets_them_with_no_field() {
    let t = Tester::on("<script>keys = ''; onkeydown = e => { keys += e.key }</script>").await;
    assert_has!(t.text("type", "wasd").await, "no field has focus");
    assert_eq!(t.eval("keys").await, "wasd");
}

#[tokio::test]
async fn chords_act_and_focus_is_told() {
    let t = Tester::on(
        "<input id=a aria-label=A value=one><input id=b type=email aria-label=B value=two>",
    )
    .await;
    t.text("type", json!(["!", {"selector": "#b"}])).await;
    assert_eq!(t.eval("b.value").await, "two!");
    t.text("press", "Control+a").await;
    assert_eq!(t.text("press", "Backspace").await, "~ textbox \"B\" @e2 = \"\"");
    assert_eq!(t.text("press", "Shift+Tab").await, "focus on textbox \"A\" @e1 = \"one\"");
    assert_has!(t.fails(Code::Usage, "press", "Entr").await.hint, "Enter");
}

#[tokio::test]
async fn buttons_counts_modifiers_and_positions_reach_the_page() {
    let t = Tester::on(r#"<body style="margin:0"><canvas id=c style="margin:20px"></canvas><script>log = [];
        for (const type of ["click", "dblclick", "contextmenu"]) c.addEventListener(type, e => { e.preventDefault(); log.push(`${type} ${e.offsetX},${e.offsetY}${e.shiftKey ? " shift" : ""}`) })</script>"#).await;
    t.text("click", json!(["#c", {"position": "101,60", "modifiers": "Shift"}])).await;
    t.text("click", json!(["#c", {"button": "right"}])).await;
    let result =
        t.json("mouse click", json!([25, 30, {"clickCount": 2, "returnXpath": true}])).await;
    assert_eq!(result["xpath"], "/html[1]/body[1]/canvas[1]");
    assert_eq!(
        t.eval("log").await,
        json!([
            "click 101,60 shift",
            "contextmenu 150,75",
            "click 5,10",
            "click 5,10",
            "dblclick 5,10"
        ])
    );
}

#[tokio::test]
async fn drags_carry_the_button_and_drops_fire() {
    let t = Tester::on(r#"<div id=knob style="height:40px;user-select:none">Knob</div><div id=card draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
        <div id=near style="height:60px">Near</div><div style="height:2000px"></div><div id=far style="height:60px">Far</div><script>masks = new Set; drops = [];
        knob.onpointerdown = () => { onpointermove = e => masks.add(e.buttons); onpointerup = e => { drops.push("up " + e.target.id); onpointermove = onpointerup = null } };
        for (const zone of [near, far]) { zone.ondragover = e => e.preventDefault(); zone.ondrop = e => { drops.push(e.dataTransfer.getData("text") + " " + zone.id) } }</script>"#).await;
    t.text("drag", json!(["#knob", "#near"])).await;
    t.text("mouse drag", json!([50, 20, 50, 90, {"steps": 3}])).await;
    t.text("drag", json!(["#card", "#near"])).await;
    t.text("drag", json!(["#card", "#far"])).await;
    assert_eq!(
        t.eval("[[...masks], drops]").await,
        json!([[1], ["up near", "up near", "card near", "card far"]])
    );
}

#[tokio::test]
async fn a_cancelled_drag_lets_go_of_the_button() {
    let t = Tester::on(
        "<p onmousedown='fetch(`/down`)'>x</p><script>ups = 0; onmouseup = () => ups++</script>",
    )
    .await;
    let watcher = t.attach().await;
    let pressed = async {
        while !watcher.text("network", ()).await.contains("/down") {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    watcher.text("get", "title").await;
    tokio::select! {
        _ = t.run("mouse drag", json!([10, 22, 300, 300, {"steps": 1000, "delay": 1000}])) => panic!("it ended by itself"),
        () = pressed => {}
    }
    t.text("mouse hover", json!([5, 5])).await;
    assert_eq!(t.eval("ups").await, 1);
}

#[tokio::test]
async fn the_nearest_box_scrolls_and_says_how_far() {
    let t = Tester::on(r#"<div id=list style="height:200px;overflow:auto" onwheel="trusted = event.isTrusted"><p id=row style="height:500px;margin:0">Row</p></div>"#).await;
    assert_eq!(t.text("scroll", "down").await, "scrolled down 170px");
    assert_eq!(
        t.text("scroll", json!(["down", "#row", {"by": 1000}])).await,
        "scrolled down 130px, to the end"
    );
    assert_eq!(t.text("scroll", "right").await, "not scrolled: nothing there scrolls that way");
    t.eval("void (document.body.style.height = '3000px')").await;
    let stuck = t.json("scroll", json!(["down", "#list"])).await;
    assert_eq!(
        (&stuck["text"], &stuck["scrolled"]),
        (&json!("not scrolled: already at the end"), &json!(false))
    );
    assert_eq!(t.text("mouse scroll", json!([50, 50, 0, -100])).await, "scrolled up 100px");
    assert_has!(t.text("scroll", "bottom").await, "to the end");
    assert_eq!(t.eval("[list.scrollTop, scrollY > 2000, trusted]").await, json!([200, true, true]));
}

#[tokio::test]
async fn a_scroll_follows_the_pointer_and_shows_what_observers_add() {
    let t = Tester::on(r#"<div id=box style="height:90px;overflow:auto"><p style="height:600px">Rows<p id=last>Last</div><p id=out></p><script>
        heard = [];
        for (const type of ['pointermove', 'wheel']) box.addEventListener(type, () => heard.push(type));
        new IntersectionObserver(([it]) => it.isIntersecting && fetch('/more?delay=200').then(() => out.append('More'))).observe(last)</script>"#).await;
    assert_has!(t.text("scroll", json!(["bottom", "#box"])).await, "More");
    assert_eq!(t.eval("heard").await, json!(["pointermove", "wheel"]));
}

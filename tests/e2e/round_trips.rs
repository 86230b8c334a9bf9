//! A distant browser costs few round trips, and what is sent ahead to it loses nothing.

use serde_json::{Value, json};
use tabhand_core::Code;
use tabhand_tests::{Distant, Tester};

use crate::assert_has;

const FORM: &str = r#"<button id=add onclick="out.textContent = `Added ${++n}`">Add</button>
    <input id=field aria-label=Name oninput="out.textContent = `Hello ${value}`"><p id=out>None</p>
    <div id=box style="height:60px;overflow:auto" onscroll="out.textContent = `At ${scrollTop}`"><p style="height:900px">Rows</div>
    <script>n = 0</script>"#;
const TWENTY: &str = "Ada Lovelace, London";

/// Asserts that a command shows `effect` every time, and takes `most` round trips or fewer. A frame
/// that a busy machine draws late costs one more, so it has several tries at that.
async fn assert_takes(far: &Distant<'_>, most: usize, name: &str, args: Value, effect: &str) {
    for _ in 0..5 {
        assert_has!(far.text(name, args.clone()).await, effect);
        if far.round_trips().len() <= most {
            return;
        }
    }
    panic!("{name} took more than {most} round trips: {:#?}", far.round_trips());
}

async fn show(t: &Tester, far: &Distant<'_>, html: &str) -> String {
    far.text("open", t.site.add("/", html)).await
}

#[tokio::test]
async fn an_action_and_its_effect_take_few() {
    let t = Tester::start().await;
    let far = Distant::to(&t).await;
    show(&t, &far, &format!("{FORM}<script>field.onfocus = () => out.textContent = ''</script>"))
        .await;
    assert_takes(&far, 3, "click", json!("#add"), "Added").await;
    assert_takes(&far, 3, "click", json!("@e1"), "Added").await;
    assert_takes(&far, 3, "scroll", json!(["down", "#box"]), "At ").await;
    assert_takes(&far, 4, "fill", json!(["#field", "Bo"]), "").await;
    assert_takes(
        &far,
        6,
        "type",
        json!([TWENTY, {"selector": "#field"}]),
        "Hello BoAda Lovelace, London",
    )
    .await;
    assert_takes(&far, 6, "type", json!(TWENTY), "London").await;
}

#[tokio::test]
async fn frames_cost_no_more_for_being_many() {
    let t = Tester::start().await;
    let far = Distant::to(&t).await;
    t.site.add("/part", "<button>Inner</button>");
    for count in [15, 25] {
        let page = format!("{FORM}{}", "<iframe src={other}/part></iframe>".repeat(count));
        assert_takes(&far, 14, "open", json!([t.site.add("/", &page), {"settle": 60000}]), "Inner")
            .await;
        assert_takes(&far, 4, "click", json!("#add"), "Added").await;
        assert_eq!(far.text("snapshot", ()).await.matches("Inner").count(), count);
    }
}

#[tokio::test]
async fn a_page_at_work_is_not_polled_and_its_late_effects_are_seen() {
    let t = Tester::start().await;
    let far = Distant::to(&t).await;
    t.site.add(
        "/echo",
        "<script>onmessage = () => setTimeout(() => document.write('Echo'), 200)</script>",
    );
    show(&t, &far, r#"<script>n = 0; say = words => out.textContent = `${words} ${++n}`</script><p id=out></p>
        <button id=late onclick="setTimeout(say, 900, 'Late')">A</button>
        <button id=slow onclick="for (const end = Date.now() + 200; Date.now() < end;); requestAnimationFrame(() => say('Slow'))">B</button>
        <button id=ask onclick="fetch('/api?delay=300').then(() => say('Fetched'))">C</button>
        <button id=tell onclick="frames[0].postMessage(1, '*')">D</button>"#).await;
    assert_takes(&far, 5, "click", json!("#late"), "Late").await;
    assert_has!(far.text("click", "#slow").await, "Slow");
    assert_has!(far.text("click", "#ask").await, "Fetched");
    t.eval("document.body.insertAdjacentHTML('beforeend', '<iframe src=/echo></iframe>')").await;
    far.text("snapshot", ()).await;
    assert_has!(far.text("click", "#tell").await, "Echo");
}

#[tokio::test]
async fn a_press_is_still_guarded_and_followed() {
    let t = Tester::start().await;
    let far = Distant::to(&t).await;
    show(&t, &far, r#"<script>clicks = []</script><p id=gap hidden style="height: 90px">Gap</p>
        <button id=moves onmousedown="gap.hidden = false" onclick="clicks.push(id)">A</button>
        <p id=box onmousedown="innerHTML = innerHTML"><button id=twin>B</button></p>
        <button id=plain onclick="setTimeout(() => 0); gap.addEventListener('click', () => 0)">C</button>"#).await;
    far.text("click", "#moves").await;
    assert_eq!(t.eval("clicks").await, json!(["moves"]));
    assert_has!(far.text("click", "#plain").await, "clickable");
    assert_has!(far.run("click", "#twin").await.unwrap_err().message, "button \"B\" @e");
}

#[tokio::test]
async fn keys_sent_at_once_are_not_lost_to_a_moving_focus() {
    let t = Tester::start().await;
    let far = Distant::to(&t).await;
    for handing_on in [
        "b.focus()",
        "setTimeout(() => b.focus(), 20)",
        "requestAnimationFrame(() => b.focus())",
        "{ a.blur(); setTimeout(() => b.focus()) }",
    ] {
        show(
            &t,
            &far,
            &format!("<input id=a oninput='if (value.length == 4) {handing_on}'><br><input id=b>"),
        )
        .await;
        far.text("type", json!(["abcdEFgh", {"selector": "#a"}])).await;
        assert_eq!(t.eval("[a.value, b.value]").await, json!(["abcd", "EFgh"]), "{handing_on}");
    }
}

#[tokio::test]
async fn keys_sent_at_once_stop_at_a_dialog() {
    let t = Tester::start().await;
    let far = Distant::to(&t).await;
    show(&t, &far, "<input id=a oninput='value == `abc` && alert(1)'>").await;
    let error = far.run("type", json!(["abcdefgh", {"selector": "#a"}])).await.unwrap_err();
    assert_eq!(error.code, Code::DialogOpen);
    assert_has!(error.message, "after 3 of 8 characters");
    far.text("dialog accept", ()).await;
    far.text("type", "!").await;
    assert_eq!(far.run("eval", "a.value").await.unwrap().json["result"], "abc!");
}

//! What an action says it changed, and how long it waits to know.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

#[tokio::test]
async fn an_action_gives_its_changes_once() {
    let t = Tester::on(r#"<input aria-label=Coupon id=c><button onclick="c.ariaInvalid = true; a.textContent = 'Enter a coupon first'">Apply</button>
        <div role=alert id=a></div>"#).await;
    let result = t.json("click", "@e2").await;
    assert_eq!(
        result["text"],
        "~ textbox \"Coupon\" @e1 invalid\n+ alert \"Enter a coupon first\""
    );
    assert_eq!(
        (&result["via"], &result["settled"], &result["clicked"]),
        (&json!("mouse"), &json!(true), &json!(true))
    );
    assert_eq!(
        (&result["changes"][1]["op"], &result["changes"][1]["node"]["path"]),
        (&json!("add"), &json!("/alert[0]"))
    );
    assert_eq!(t.text("click", "@e2").await, "no change");

    t.eval("c.ariaInvalid = null; a.textContent = 'Later'").await;
    t.text("snapshot", "button").await;
    assert_eq!(
        t.text("hover", "@e2").await,
        "~ textbox \"Coupon\" @e1 valid\n~ alert \"Later\" (was \"Enter a coupon first\")"
    );
}

#[tokio::test]
async fn a_ref_is_its_elements_for_life() {
    let t = Tester::on(r#"<ul id=l><li><button id=a onclick="hit = 'a'">Delete</button><li><button id=b onclick="hit = 'b'">Delete</button></ul>"#).await;
    t.eval("l.insertAdjacentHTML('afterbegin', '<li><button>Delete</button>')").await;
    assert_eq!(t.text("click", "@e2").await, "+ listitem\n+   button \"Delete\" @e3");
    assert_eq!(t.eval("hit").await, "b");

    t.eval("void (kept = a, a.remove())").await;
    t.fails(Code::StaleRef, "click", "@e1").await;
    t.eval("l.append(kept)").await;
    assert_has!(t.text("click", "@e1").await, "button \"Delete\" @e1");
    assert_eq!(t.eval("hit").await, "a");

    assert_has!(t.text("reload", ()).await, "button \"Delete\" @e4");
    t.fails(Code::StaleRef, "click", "@e1").await;
    t.fails(Code::NotFound, "click", "@e99").await;
}

#[tokio::test]
async fn position_is_not_content() {
    let rows: String = (0..50).map(|row| format!("<li>Row {row}")).collect();
    let t = Tester::on(&format!(r#"<style>#r button {{ display: none }} #r:hover button {{ display: inline; height: 40px }}</style>
        <div id=r>Item <button>Edit</button></div><ul id=l style="height:60px;overflow:auto">{rows}</ul>
        <div id=app><h2>Cart</h2><p>One, <a href=#>two</a>, three</p></div>"#)).await;
    assert_eq!(t.text("hover", "#r").await, "+ button \"Edit\" @e3");
    assert_eq!(t.text("mouse hover", json!([600, 600])).await, "- button \"Edit\" @e3");
    assert_eq!(t.text("scroll", json!(["down", "#l", {"by": 200}])).await, "scrolled down 200px");
    t.eval("void (app.innerHTML = app.innerHTML, l.innerHTML = l.innerHTML)").await;
    assert_eq!(t.text("diff", ()).await, "~ link \"two\" @e4 (was @e2)");
    t.eval("l.append(l.firstChild)").await;
    assert_eq!(t.text("diff", ()).await, "~ listitem \"Row 0\" moved to 50 of 50");
}

#[tokio::test]
async fn a_large_diff_folds_and_says_how_to_see_the_rest() {
    let t = Tester::on("<button onclick=\"for (let i = 0; i < 900; i++) l.append(Object.assign(document.createElement('p'), {textContent: 'Line ' + i}))\">Go</button><div id=l></div>").await;
    let result = t.json("click", "button").await;
    let text = result["text"].as_str().unwrap();
    let shown = result["changes"].as_array().unwrap().len();
    assert!(text.chars().count() <= 4000 && result["truncated"] == true);
    assert!(
        text.ends_with(&format!("… {} more changes: snapshot --offset {}", 900 - shown, shown + 1)),
        "{text}"
    );
    let rest = t.text("snapshot", json!({"offset": shown + 1})).await;
    assert_eq!(rest.lines().nth(1).unwrap(), format!("paragraph \"Line {shown}\""));
}

#[tokio::test]
async fn an_action_waits_for_its_requests_frames_and_transitions() {
    let t = Tester::on(r#"<p id=out>-</p><div id=box style="transition: opacity .3s" ontransitionend="this.remove()">Toast</div>
        <button id=f onclick="fetch('/a?delay=400').then(r => r.text()).then(() => fetch('/b?delay=100')).then(r => r.text()).then(x => out.textContent = x)">F</button>
        <button id=r onclick="requestAnimationFrame(() => out.textContent = 'frame')">R</button>
        <button id=u onclick="fetch('/c?no-store').then(() => out.textContent = 'unread')">U</button>
        <button id=a onclick="box.style.opacity = 0">A</button>"#).await;
    assert_has!(t.text("click", "#f").await, "\"ok\"");
    assert_has!(t.text("click", "#r").await, "\"frame\"");
    let unread = t.json("click", "#u").await;
    assert_eq!(
        (&unread["text"], &unread["settled"]),
        (&json!("~ paragraph \"unread\" (was \"frame\")"), &json!(true))
    );
    assert_eq!(t.text("click", "#a").await, "- text \"Toast\"");
}

//! What a page does by itself neither holds an action up nor crowds out its effect.

use serde_json::json;
use tabhand_tests::Tester;

use super::{assert_whole, page, streams::talking_socket};
use crate::assert_has;

const CELLS: &str = "<table aria-label=Prices id=prices></table><script>
    prices.innerHTML = `<tr>${'<td>0'.repeat(10)}`.repeat(20);
    const cells = [...prices.querySelectorAll('td')];
    const tick = (cell) => { cell.textContent = (Math.random() * 100).toFixed(2) };</script>";

#[tokio::test]
async fn a_restless_page_is_not_waited_for() {
    let t = Tester::start().await;
    t.site.route("/talk", talking_socket());
    let socket = "const socket = new WebSocket(`ws://${location.host}/talk`);";
    for script in [
        "setInterval(() => clock.textContent = Date.now(), 50)",
        "(function tick() { clock.textContent = Date.now(); setTimeout(tick, 30) })()",
        "(function tick() { clock.style.marginLeft = `${Date.now() % 99}px`; requestAnimationFrame(tick) })()",
        "clock.animate({ rotate: ['0turn', '1turn'] }, { duration: 900, iterations: Infinity })",
        "setInterval(async () => clock.textContent = await (await fetch(`/poll?delay=300&at=${Date.now()}`)).text() + Date.now(), 100)",
        "(async () => { for (;;) { await fetch('/poll?delay=200'); await sleep(0) } })()",
        &format!(
            "{socket} socket.onopen = () => setInterval(() => socket.send('ping'), 40); socket.onmessage = () => clock.textContent = Date.now()"
        ),
        "setInterval(() => cells.forEach(tick), 100)",
        "setInterval(() => cells.filter(() => Math.random() < .2).forEach(tick), 100)",
        "setInterval(() => prices.innerHTML = cells.map(() => `<tr><td>${Math.random()}`).join(''), 100)",
    ] {
        let rest = format!("<p id=clock>0</p>{CELLS}<script>{script}</script>");
        let opened = t
            .json("open", t.site.add("/", &page("say(`clicked ${++window.n || (n = 1)}`)", &rest)))
            .await;
        assert_eq!(opened["pending"], json!([]), "{script}");
        for count in 1..=3 {
            // With no time to wait, anything that was taken for the click's would be reported.
            let result = t.json("click", json!(["#go", { "settle": 0 }])).await;
            assert_whole(&result, &format!("clicked {count}"));
            assert!(result["text"].as_str().unwrap().len() < 340, "{script}\n{}", result["text"]);
            t.eval("new Promise((done) => setTimeout(done, 150))").await;
        }
    }
}

#[tokio::test]
async fn a_fold_names_the_command_that_shows_it() {
    let t = Tester::on(&page(
        "say('done')",
        &format!("{CELLS}<script>setInterval(() => cells.forEach(tick), 100)</script>"),
    ))
    .await;
    t.eval("new Promise((done) => setTimeout(done, 300))").await;
    let text = t.text("click", "#go").await;
    let (_, target) =
        text.split_once("in table \"Prices\", which changes by itself: snapshot ").expect(&text);
    assert!(t.text("snapshot", target).await.matches("cell").count() >= 200);
    t.eval("new Promise((done) => setTimeout(done, 300))").await;
    assert!(t.text("diff", json!({ "full": true })).await.lines().count() > 150);
}

#[tokio::test]
async fn the_actions_own_large_change_is_never_folded() {
    let t = Tester::on(&page("await sleep(50); cells.forEach(tick)", CELLS)).await;
    for _ in 0..4 {
        let text = t.text("click", "#go").await;
        assert!(!text.contains("by itself") && text.lines().count() > 20, "{text}");
    }
}

#[tokio::test]
async fn a_clock_that_the_action_starts_ends_the_wait_by_repeating() {
    let t = Tester::on(&page("setInterval(() => say(Date.now()), 100)", "")).await;
    let result = super::go(&t).await;
    assert_eq!(result["settled"], true);
    assert_has!(result["text"].as_str().unwrap(), "paragraph");
}

//! Each kind of cause in the page is followed to its end.

use serde_json::json;
use tabhand_tests::Tester;

use super::{assert_whole, go, page};

#[tokio::test]
async fn timers_are_followed_through_promises_requests_and_each_other() {
    let t = Tester::start().await;
    for handler in [
        "setTimeout(() => say('done'), 900)",
        "await sleep(300); await Promise.resolve(); await sleep(120); say('done')",
        "for (let n = 0; n < 4; n++) await sleep(100); say('done')",
        "await sleep(200); await (await fetch('/a?delay=200')).text(); await sleep(200); say('done')",
        "const r = new XMLHttpRequest; r.open('GET', '/a'); r.onload = () => setTimeout(say, 300, 'done'); r.send()",
        "let n = 0; const id = setInterval(() => { say(++n); if (n == 5) { clearInterval(id); say('done') } }, 100)",
        "requestIdleCallback(() => setTimeout(say, 200, 'done'))",
        "scheduler.postTask(() => say('done'), { delay: 300 })",
        "const c = new MessageChannel; c.port1.onmessage = () => setTimeout(say, 200, 'done'); c.port2.postMessage(0)",
        "setTimeout(\"say('done')\", 300)",
    ] {
        t.show(&page(handler, "")).await;
        assert_whole(&go(&t).await, "\"done\"");
    }
}

#[tokio::test]
async fn a_debounce_that_each_key_puts_off_is_waited_for() {
    let t = Tester::start().await;
    // The second kind keeps one timer, and sets another when that finds a newer key.
    for debounce in [
        "clearTimeout(id); id = setTimeout(search, 400)",
        "last = Date.now(); id ??= setTimeout(function check() {
            const left = last + 400 - Date.now();
            if (left > 0) id = setTimeout(check, left); else { id = null; search() } }, 400)",
    ] {
        t.show(&format!("<input id=q><p id=out>-</p><script>let id, last;
            const search = async () => {{ await fetch('/s?delay=100'); out.textContent = `found ${{q.value}}` }};
            q.oninput = () => {{ {debounce} }}</script>")).await;
        let typed = t.json("type", json!(["oslo fjord", { "selector": "#q", "delay": 120 }])).await;
        assert_whole(&typed, "found oslo fjord");
        for word in ["bergen", "tromsø", "bodø"] {
            assert_whole(&t.json("fill", json!(["#q", word])).await, &format!("found {word}"));
        }
    }
}

#[tokio::test]
async fn work_that_a_framework_schedules_on_its_own_port_stays_the_actions() {
    let scheduler = "<script>const { port1, port2 } = new MessageChannel; let page = 0;
        port1.onmessage = async () => say(`${await (await fetch(`/rows?delay=200&page=${++page}`)).text()} ${page}`);
        port2.postMessage(0)</script>";
    let t = Tester::on(&page("await sleep(100); port2.postMessage(0)", scheduler)).await;
    for number in 2..6 {
        assert_whole(&go(&t).await, &format!("ok {number}"));
    }
}

#[tokio::test]
async fn a_distant_or_cleared_timer_is_not_waited_for() {
    let handler =
        "setTimeout(say, 60000, 'late'); clearTimeout(setTimeout(say, 900, 'never')); say('now')";
    let t = Tester::on(&page(handler, "")).await;
    assert_whole(&t.json("click", json!(["#go", { "settle": 0 }])).await, "\"now\"");
}

#[tokio::test]
async fn a_workers_reply_is_waited_for() {
    let worker = "<script>const worker = new Worker(URL.createObjectURL(new Blob([
        'onmessage = ({ data, ports }) => setTimeout(() => (ports[0] ?? self).postMessage(data * 2), 300)'])));
        worker.onmessage = ({ data }) => say(`twice is ${data}`)</script>";
    let t = Tester::on(&page("worker.postMessage(21)", worker)).await;
    assert_whole(&go(&t).await, "twice is 42");
    t.show(&page("const c = new MessageChannel; c.port1.onmessage = worker.onmessage; worker.postMessage(4, [c.port2])", worker)).await;
    assert_whole(&go(&t).await, "twice is 8");
}

#[tokio::test]
async fn causes_are_followed_in_frames_and_between_them() {
    let t = Tester::start().await;
    t.site.add("/inner", &page("await sleep(300); say('inner done')",
        "<script>onmessage = () => setTimeout(() => { say('heard'); parent.postMessage(0, '*') }, 300)</script>"));
    for origin in ["{own}", "{other}"] {
        let frame = format!(
            "<iframe src='{origin}/inner'></iframe><script>onmessage = () => setTimeout(say, 200, 'answered')</script>"
        );
        t.show(&page("frames[0].postMessage(0, '*')", &frame).replace(">Go<", ">Ask<")).await;
        assert_whole(&t.json("click", "role=button[name=Go]").await, "inner done");
        let result = go(&t).await;
        assert_whole(&result, "\"heard\"");
        assert_whole(&result, "\"answered\"");
    }
    t.site.add(
        "/late",
        "<script>setTimeout(() => document.body.append('drawn'), 400)</script><p>Shell",
    );
    t.show(&page("out.innerHTML = '<iframe src={other}/late></iframe>'", "")).await;
    assert_whole(&go(&t).await, "drawn");
}

#[tokio::test]
async fn a_busy_sign_is_waited_out() {
    let t = Tester::start().await;
    let styles = "<style>@keyframes turn { to { transform: rotate(1turn) } } @keyframes pulse { to { opacity: .4 } }
        i { display: block; width: 20px; height: 20px; background: grey }</style>";
    // The timer is too far off to be waited for by itself.
    for sign in [
        "out.ariaBusy = 'true'",
        "out.innerHTML = '<progress></progress>'",
        "out.innerHTML = '<i role=progressbar></i>'",
        "out.innerHTML = '<i style=\"animation: turn 1s infinite\"></i>'",
        "out.innerHTML = '<i style=\"animation: pulse 1s infinite\"></i>'",
        "say('Saving…')",
        "out.dataset.state = 'loading'",
        "go.disabled = true",
    ] {
        let handler = format!(
            "{sign}; await sleep(1300); out.ariaBusy = out.dataset.state = null; go.disabled = false; say('done')"
        );
        t.show(&page(&handler, styles)).await;
        assert_whole(&go(&t).await, "\"done\"");
    }
    t.show(&page("out.innerHTML = '<div role=progressbar style=height:2px></div>At rest'", ""))
        .await;
    assert_whole(&go(&t).await, "At rest");
    t.show(&page("go.disabled = true", "")).await;
    assert_whole(&go(&t).await, "disabled");
}

#[tokio::test]
async fn open_waits_until_the_application_has_drawn_itself() {
    let t = Tester::start().await;
    let url = t.site.add(
        "/app",
        "<div id=root></div><script>setTimeout(async () => {
        root.innerHTML = '<h1>Shell</h1>'; await fetch('/data?delay=200');
        setTimeout(() => root.append('Three orders'), 300) }, 300)</script>",
    );
    assert_whole(&t.json("open", url).await, "Three orders");
}

#[tokio::test]
async fn an_attached_browser_follows_causes_on_the_page_that_was_open() {
    let t = Tester::on(&page("await sleep(400); say('done')", "")).await;
    let second = t.attach().await;
    second.text("snapshot", ()).await;
    assert_whole(&go(&second).await, "\"done\"");
}

#[tokio::test]
async fn a_worker_that_is_slow_to_start_is_waited_for() {
    let t = Tester::start().await;
    let handler = "const code = 'onmessage = () => setTimeout(postMessage, 1100, `done`)';
        const worker = new Worker(URL.createObjectURL(new Blob([code])));
        worker.onmessage = ({ data }) => say(data); worker.postMessage(0)";
    t.show(&page(handler, "")).await;
    assert_whole(&go(&t).await, "\"done\"");
}

#[tokio::test]
async fn a_thing_that_is_marked_as_running_for_good_is_no_work() {
    let t = Tester::start().await;
    t.show(&page("server.className = 'is-running'; say('done')", "<p id=server>Server</p>")).await;
    assert_whole(&go(&t).await, "\"done\"");
}

#[tokio::test]
async fn a_worker_that_answers_each_message_is_waited_for_until_it_has() {
    let worker = "<script>const worker = new Worker(URL.createObjectURL(new Blob([
        'onmessage = ({ data }) => setTimeout(postMessage, data, `took ${data}`)'])));
        worker.onmessage = ({ data }) => say(data); worker.postMessage(0)</script>";
    let t = Tester::on(&page("worker.postMessage(1); worker.postMessage(1200)", worker)).await;
    assert_whole(&go(&t).await, "took 1200");
}

#[tokio::test]
async fn debounces_of_one_library_that_lead_to_each_other_are_no_loop() {
    let library =
        "<script>const debounced = (then) => () => setTimeout(() => then(), 500)</script>";
    let t = Tester::on(&page("debounced(debounced(() => say('done')))()", library)).await;
    assert_whole(&go(&t).await, "\"done\"");
    let load =
        "<p id=shell>Shell</p><script>const draw = debounced(() => document.body.append('drawn'));
        debounced(() => { shell.textContent = 'Ready'; draw() })()</script>";
    t.site.add("/twice", &format!("{library}{load}"));
    assert_whole(&t.json("open", t.site.url("/twice")).await, "drawn");
}

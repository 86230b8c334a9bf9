//! A result that isn't whole says so, and `wait settled` gives the rest.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use super::{assert_whole, page};
use crate::assert_has;

#[tokio::test]
async fn a_cap_is_reported_and_wait_settled_goes_on() {
    let t = Tester::start().await;
    for (handler, kind, named) in [
        ("await fetch('/slow?delay=3000')", "request", "GET /slow?delay=3000"),
        ("say('Saving…'); await sleep(3000)", "busy", "a busy sign \"Saving…\""),
        (
            "for (let n = 0; n < 30; n++) { out.append('word '); await sleep(100) }",
            "timer",
            "a timer",
        ),
    ] {
        t.show(&page(&format!("{handler}; say('done')"), "<button id=other>Other</button>")).await;
        let cut = t.json("click", json!(["#go", { "settle": 0 }])).await;
        assert_eq!((&cut["settled"], &cut["pending"][0]["type"]), (&json!(false), &json!(kind)));
        let last = cut["text"].as_str().unwrap().lines().last().unwrap();
        assert!(last.starts_with(&format!("still working: {named}")), "{last}");
        assert!(last.ends_with(": wait settled"), "{last}");
        assert_whole(&t.json("wait", "settled").await, "\"done\"");
        assert_whole(&t.json("wait", "settled").await, "no change");
    }
}

#[tokio::test]
async fn what_never_ends_holds_up_only_its_own_action() {
    let t =
        Tester::on(&page("fetch('/never?delay=600000')", "<button id=other>Other</button>")).await;
    let flag = "no change yet; the page is still busy\nstill working: GET /never?delay=600000: wait settled";
    assert_eq!(t.text("click", json!(["#go", { "settle": 200 }])).await, flag);
    assert_eq!(t.text("diff", ()).await, flag);
    assert_whole(&t.json("click", "#other").await, "no change");
    // The timeout ends the wait with a result, not with an error.
    assert_eq!(t.text("wait", json!(["settled", { "timeout": 5000 }])).await, flag);
    assert_has!(t.fails(Code::Usage, "wait", json!(["settled", 5])).await.message, "--timeout");
}

//! What a run holds, and what its verdict is, when a command, the page or the site fails.

use std::{fs, time::Duration};

use serde_json::{Value, json};
use tabhand_core::{
    Code,
    evaluate::{FailureClass, Verdict},
    run::Run,
};
use tabhand_host::{evaluator, load_run};
use tabhand_tests::{Site, Tester};

use crate::assert_has;

async fn start(t: &Tester, name: &str, task: Value) {
    t.text("record start", json!([name, { "task": task }])).await;
}

async fn grade(t: &Tester, name: &str) -> (Run, Verdict) {
    let run = load_run(t.folder().join(name)).unwrap();
    let verdict = evaluator(Default::default()).unwrap().grade(&run).await;
    (run, verdict)
}

#[tokio::test]
async fn a_command_that_is_cut_off_is_a_step_after_which_the_page_is_unknown() {
    let t = Tester::on("<input id=word oninput=\"fetch('/save?delay=60000')\"><p>Fine").await;
    start(&t, "run", json!({ "checks": [{ "textAbsent": "Error" }] })).await;
    let reached = async {
        while !t.site.requests().iter().any(|it| it.ends_with("/save")) {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::select! {
        _ = t.run("fill", json!(["#word", "hunter", { "settle": 60_000 }])) => panic!("it ended"),
        () = reached => {}
    }
    // This is what a kill would leave.
    let (run, verdict) = grade(&t, "run").await;
    assert_eq!(run.steps[0].action, r##"fill {"selector":"#word","settle":60000}"##);
    assert_has!(run.steps[0].error.clone().unwrap(), "cancelled");
    assert_eq!(
        (verdict.outcome_success, verdict.failure_class),
        (None, Some(FailureClass::Harness))
    );

    t.text("get", "title").await;
    assert_eq!(t.json("record stop", ()).await["steps"], 2);
    let (run, verdict) = grade(&t, "run").await;
    assert_eq!((run.steps.len(), verdict.outcome_success), (3, Some(true)));
}

#[tokio::test]
async fn a_final_page_that_was_not_seen_decides_no_check() {
    let t = Tester::on("<button onclick=\"alert(); this.append(' Error')\">Go</button>").await;
    start(&t, "run", json!({ "checks": [{ "textAbsent": "Error" }, { "script": "true" }] })).await;
    t.text("click", "text=Go").await;
    t.text("record stop", ()).await;
    assert!(grade(&t, "run").await.1.checks.iter().all(|check| check.passed.is_none()));
}

#[tokio::test]
async fn a_site_that_is_down_is_not_the_agents_failure_unless_the_agent_left_for_it() {
    let t = Tester::start().await;
    let (home, closed) = (t.site.add("/", "<h1>Shop</h1>"), Site::start().url("/"));
    let (busy, missing) = (t.site.url("/?status=503"), t.site.url("/done?status=404"));
    for (at, (first, last, check, success)) in [
        (&home, &busy, json!({ "textAbsent": "Error" }), None),
        (&closed, &closed, json!({ "textPresent": "Saved" }), None),
        (&home, &closed, json!({ "textPresent": "Saved" }), Some(false)),
        (&home, &missing, json!({ "urlContains": "/done" }), Some(false)),
    ]
    .into_iter()
    .enumerate()
    {
        start(&t, &at.to_string(), json!({ "initUrl": first, "checks": [check] })).await;
        let opened = t.run("open", last.as_str()).await;
        assert_eq!(
            opened.err().map(|it| it.code),
            (*last == closed).then_some(Code::NavigationFailed)
        );
        t.text("record stop", ()).await;
        let verdict = grade(&t, &at.to_string()).await.1;
        let class = success.map_or(FailureClass::Environment, |_| FailureClass::Agent);
        assert_eq!(
            (verdict.outcome_success, verdict.failure_class),
            (success, Some(class)),
            "{last}"
        );
    }
}

#[tokio::test]
async fn every_request_is_kept_with_its_secrets_masked() {
    let t = Tester::on(r#"<input id=word type=password><button id=go>Go</button><script>go.onclick = async () => {
        const post = (url, body) => fetch(url, { method: "POST", body });
        await post("/first", JSON.stringify({ user: "ada", p: word.value, auth: { token: "t0k3n" } }));
        await post("/form?api_key=k3y", new URLSearchParams({ note: "é b", x: word.value }));
        await post("/large", "x".repeat(300_000));
        await Promise.all(Array.from({ length: 1001 }, () => post("/many")));
    }</script>"#).await;
    let requests = [
        json!({ "url": "/first", "bodyContains": "\"user\":\"ada\"" }),
        json!({ "method": "post", "url": "*/form", "bodyContains": "note=é b", "status": 200 }),
        json!({ "url": "*/form", "status": 201 }),
        json!({ "url": "*/large", "bodyContains": "y", "absent": true }),
    ];
    let mut checks = requests.map(|request| json!({ "request": request })).to_vec();
    checks
        .extend(["go.id == 'go'", "missing.x", "(", "0"].map(|script| json!({ "script": script })));
    start(&t, "run", json!({ "checks": checks })).await;
    t.text("fill", json!(["#word", "s3cret p&ss"])).await;
    t.text("click", json!(["#go", { "settle": 60_000 }])).await;
    t.text("record stop", ()).await;
    let (run, verdict) = grade(&t, "run").await;
    let passed: Value = verdict.checks.iter().map(|check| json!(check.passed)).collect();
    assert_eq!(passed, json!([true, true, false, null, true, false, null, false]), "{verdict:#?}");
    assert!(run.recorded.unwrap().requests.len() >= 1004);
    let journal = fs::read_to_string(t.folder().join("run/run.jsonl")).unwrap();
    assert!(!["s3cret", "t0k3n", "k3y"].iter().any(|secret| journal.contains(secret)));
}

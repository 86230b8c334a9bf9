//! Each provider's judge, over real HTTP, against the stand-in.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use serde_json::{Value, json};
use tabhand_core::{
    evaluate::{Evaluator, FailureClass, JudgeState, Outcome, Status, Verdict},
    run::{self, MemoryFolder, Run},
};
use tabhand_host::{HttpClient, TokioClock};
use tabhand_tests::judge::{Answer, Judge, KEY, WIRE};

use crate::assert_has;

const PROVIDERS: [&str; 3] = ["openai", "google", "anthropic"];
const JUDGMENT: &str = include_str!("../vectors/judgment.json");
const IMAGE: &str = "iVBORw0KGgoAAAANSUhEUgAA";
const GOOD: Answer = Answer::Body("ok", JUDGMENT);

/// A model that no other test has asked, at a stand-in of its own.
struct Model {
    provider: &'static str,
    model: String,
    stand_in: Judge,
}

impl Model {
    fn start(provider: &'static str, script: &[Answer]) -> Self {
        // Health is remembered for the process, and a port may be used again.
        static MODELS: AtomicUsize = AtomicUsize::new(0);
        let model = format!("model-{}", MODELS.fetch_add(1, Ordering::Relaxed));
        Self { provider, model, stand_in: Judge::start(provider, script) }
    }

    async fn grade(&self, mut options: Value) -> Verdict {
        options["judge"] = format!("{}/{}", self.provider, self.model).into();
        options["baseUrl"] = self.stand_in.url().into();
        let evaluator = Evaluator::new(serde_json::from_value(options).unwrap()).unwrap();
        let (http, clock) = (Arc::new(HttpClient::new()), Arc::new(TokioClock));
        evaluator.with_http(http, clock, &|_| Some(KEY.into())).unwrap().grade(&a_run()).await
    }

    fn calls(&self) -> usize {
        self.stand_in.log().received.len()
    }
}

fn a_run() -> Run {
    let step = json!({
        "actionName": "screenshot",
        "toolOutput": {"result": {"base64": IMAGE}},
        "probeEvidence": {"ariaTree": "Total 1.299,00 €"},
    });
    let run = json!({"task": {"instruction": "Report the total"}, "steps": [step], "finalAnswer": "1299"});
    run::import(
        Arc::new(MemoryFolder::from_iter([("trajectory.json", run.to_string())])),
        None,
        "a",
    )
    .unwrap()
}

/// `actual` with the parts that `expected` leaves open, such as `$PROMPT`, put back as they are there.
fn masked(actual: &Value, expected: &Value) -> Value {
    match actual {
        _ if ["$SYSTEM", "$PROMPT", "$LABEL", "$SCHEMA"].iter().any(|open| expected == open) => {
            expected.clone()
        }
        Value::Object(keys) => {
            keys.iter().map(|(key, it)| (key, masked(it, &expected[key]))).collect()
        }
        Value::Array(items) => {
            items.iter().enumerate().map(|(at, it)| masked(it, &expected[at])).collect()
        }
        other => other.clone(),
    }
}

#[tokio::test]
async fn a_request_is_what_the_official_sdk_would_send() {
    for provider in PROVIDERS {
        let judge = Model::start(provider, &[GOOD]);
        let verdict = judge.grade(json!({"thinkingBudget": 2000})).await;
        assert_eq!(verdict.outcome, Some(Outcome::Supported), "{verdict:#?}");
        assert_eq!(
            json!(verdict.usage),
            json!({"judgeCalls": 1, "inputTokens": 70, "outputTokens": 9})
        );
        let wire = WIRE[provider].to_string().replace("$MODEL", &judge.model);
        let wire: Value =
            serde_json::from_str(&wire.replace("$KEY", KEY).replace("$IMAGE", IMAGE)).unwrap();
        let (path, headers, body) = judge.stand_in.log().received.pop().unwrap();
        assert_eq!(path, wire["path"]);
        assert_eq!(masked(&body, &wire["request"]), wire["request"]);
        for (name, value) in wire["headers"].as_object().unwrap() {
            assert_eq!(headers[name], value.as_str().unwrap());
        }
    }
}

#[tokio::test]
async fn many_runs_cost_a_call_each_and_one_health_check() {
    for provider in PROVIDERS {
        let judge = Model::start(provider, &[GOOD]);
        let verdicts = join_all((0..5).map(|_| judge.grade(json!({})))).await;
        assert!(verdicts.iter().all(|verdict| verdict.outcome_success == Some(true)));
        assert_eq!(judge.calls(), 6);
    }
}

#[tokio::test]
async fn every_failure_ends_as_ungraded() {
    let cases = [
        (Answer::Hang, 2, "timed out"),
        (Answer::Error(401), 1, "HTTP 401: No, [key]"),
        (Answer::Error(429), 2, "HTTP 429"),
        (Answer::Error(500), 2, "HTTP 500"),
        (Answer::Error(529), 2, "HTTP 529"),
        (Answer::Body("refused", ""), 1, "refused"),
        (Answer::Body("empty", ""), 1, "empty"),
        (Answer::Body("cutOff", JUDGMENT), 1, "cut off"),
        (Answer::Body("ok", "Looks good to me"), 1, "isn't valid JSON"),
        (Answer::Body("ok", r#"{"outcome": "supported"}"#), 1, "breaks the schema"),
    ];
    let each = PROVIDERS.into_iter().flat_map(|provider| cases.map(|case| (provider, case)));
    join_all(each.map(|(provider, (answer, attempts, cause))| async move {
        let judge = Model::start(provider, &[GOOD, GOOD, answer]);
        judge.grade(json!({})).await;
        let timeout = if matches!(answer, Answer::Hang) { 300 } else { 60_000 };
        let verdict = judge.grade(json!({"timeout": timeout})).await;
        assert_eq!(verdict.status, Status::Ungraded, "{provider} {answer:?}");
        assert_eq!(
            (verdict.outcome, verdict.outcome_success, verdict.process_score),
            (None, None, None)
        );
        assert_eq!(
            (verdict.failure_class, verdict.health.attempts),
            (Some(FailureClass::Judge), attempts)
        );
        assert_has!(verdict.health.last_error.unwrap(), cause);
    }))
    .await;
}

#[tokio::test]
async fn a_passing_failure_succeeds_on_the_retry_after_the_servers_delay() {
    let cases = [(Answer::Error(503), 0), (Answer::Busy, 1200)];
    let each = PROVIDERS.into_iter().flat_map(|provider| cases.map(|case| (provider, case)));
    join_all(each.map(|(provider, (answer, pause))| async move {
        let (judge, start) = (Model::start(provider, &[GOOD, answer, GOOD]), Instant::now());
        let verdict = judge.grade(json!({})).await;
        assert_eq!((verdict.outcome_success, verdict.health.attempts), (Some(true), 2));
        assert!(start.elapsed() >= Duration::from_millis(pause));
    }))
    .await;
}

#[tokio::test]
async fn a_judge_that_fails_its_health_check_is_sent_no_run() {
    for provider in PROVIDERS {
        let judge = Model::start(provider, &[Answer::Error(401)]);
        for verdict in join_all((0..3).map(|_| judge.grade(json!({})))).await {
            assert_eq!(
                (verdict.health.state, verdict.outcome_success),
                (JudgeState::Unavailable, None)
            );
        }
        assert_eq!(judge.calls(), 1);
    }
}

#[tokio::test]
async fn a_way_of_thinking_that_a_model_refuses_gives_way_to_another() {
    for (provider, budget, refused, taken) in [
        ("openai", 0, &["\"none\"", "\"minimal\""][..], r#""reasoning_effort":"low""#),
        ("google", 0, &["\"thinkingBudget\":0"], r#""thinkingBudget":128"#),
        ("anthropic", 0, &["\"disabled\""], r#""effort":"low""#),
        ("anthropic", 4000, &["budget_tokens"], r#""thinking":{"type":"adaptive"}"#),
    ] {
        let judge = Model::start(provider, &[GOOD]);
        judge.stand_in.log().cannot_think = refused;
        assert_eq!(judge.grade(json!({"thinkingBudget": budget})).await.status, Status::Graded);
        assert_has!(judge.stand_in.log().received.last().unwrap().2.to_string(), taken);
    }
    let judge = Model { model: "claude-opus-4-7".into(), ..Model::start("anthropic", &[GOOD]) };
    judge.grade(json!({"thinkingBudget": 4000})).await;
    assert_eq!(judge.stand_in.log().received[1].2["output_config"]["effort"], "medium");
}

#[tokio::test]
async fn googles_400_for_a_bad_key_fails_the_health_check() {
    let judge = Model::start("google", &[Answer::Invalid("API key not valid (API_KEY_INVALID)")]);
    assert_eq!(
        (judge.grade(json!({})).await.health.state, judge.calls()),
        (JudgeState::Unavailable, 1)
    );
}

//! The bridge, with the test playing the host language.

use std::{
    sync::Arc,
    task::{Context as TaskContext, Waker},
    time::Duration,
};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use tabhand_base::{
    Result,
    lock::Lock,
    ports::{BoxFuture, Clock},
};

use super::*;
use crate::{Caller, Command, Reply};

crate::functions! {
    sync {
        internal "panic" () Nothing -> () => panic;
    }
    async {
        public "apply" ("to") Apply -> u32 => apply;
        internal "open" () Nothing -> Kept => open;
    }
}

#[derive(Deserialize, JsonSchema)]
struct Nothing {}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Apply {
    to: u32,
    with: HostFunction<u32, u32>,
}

fn panic(_: Nothing) -> Result<()> {
    panic!("on purpose")
}

async fn apply(context: Context, call: Apply) -> Result<u32> {
    context.callback(call.with).call(&call.to).await
}

async fn open(context: Context, _: Nothing) -> Result<Kept> {
    Ok(context.keep(Arc::new(Counter::default())))
}

/// Answers each command with how many it has run.
#[derive(Default)]
struct Counter(Lock<u32>);

impl Driver for Counter {
    fn run<'a>(&'a self, _: Command, _: &'a Caller) -> BoxFuture<'a, Result<Reply>> {
        let count = self.0.with(|count| {
            *count += 1;
            *count
        });
        Box::pin(async move { Ok(Reply { json: count.into(), text: String::new() }) })
    }

    fn close(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async { Ok(()) })
    }
}

struct Stopped;

impl Clock for Stopped {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn unix_time(&self) -> Duration {
        Duration::ZERO
    }

    fn sleep(&self, _: Duration) -> BoxFuture<'static, ()> {
        Box::pin(std::future::pending())
    }
}

struct Host {
    bridge: Bridge,
    heard: Arc<Lock<Vec<Message>>>,
}

impl Host {
    fn new() -> Self {
        let heard = Arc::new(Lock::<Vec<_>>::default());
        let ear = heard.clone();
        let post = move |message| ear.with(|heard| heard.push(message));
        Self { bridge: Bridge::new(FUNCTIONS, Ports::new(Arc::new(Stopped)), post), heard }
    }

    /// Polls `work` once, and gives what has been posted since the last time.
    fn step(&self, work: &mut BoxFuture<'static, ()>) -> Vec<(&'static str, Value)> {
        let _ = work.as_mut().poll(&mut TaskContext::from_waker(Waker::noop()));
        let read = |it: Message| (it.kind, serde_json::from_str(&it.json).unwrap_or_default());
        self.heard.with(std::mem::take).into_iter().map(read).collect()
    }

    fn outcome(&self, call: u32, object: u32, name: &str) -> Value {
        self.step(&mut self.bridge.start(call, object, name, "{}")).remove(0).1
    }
}

const APPLY: &str = r#"{"to": 4, "with": {"$function": 0}}"#;

#[test]
fn a_callback_is_asked_answered_and_then_released() {
    let host = Host::new();
    let mut work = host.bridge.start(1, 0, "apply", APPLY);
    assert_eq!(host.step(&mut work), [("invoke", json!(4))]);
    host.bridge.answer(1, false, "16");
    assert_eq!(host.step(&mut work), [("done", json!(16)), ("release", Value::Null)]);
}

#[test]
fn a_callback_that_fails_or_answers_wrongly_fails_the_call() {
    for (failed, answer, code) in [
        (true, r#"{"error": "boom"}"#, "script_error"),
        (true, r#"{"error": "slow", "code": "timeout", "hint": ""}"#, "timeout"),
        (false, r#""sixteen""#, "invalid_input"),
    ] {
        let host = Host::new();
        let mut work = host.bridge.start(1, 0, "apply", APPLY);
        host.step(&mut work);
        host.bridge.answer(1, failed, answer);
        assert_eq!(host.step(&mut work)[0].1["code"], code);
    }
}

#[test]
fn a_cancelled_call_only_releases_its_functions() {
    let host = Host::new();
    let mut work = host.bridge.start(1, 0, "apply", APPLY);
    host.step(&mut work);
    host.step(&mut host.bridge.cancel(1));
    host.bridge.answer(1, false, "16");
    assert_eq!(host.step(&mut work), [("release", Value::Null)]);
}

#[test]
fn cancelling_too_late_closes_what_the_call_opened() {
    let host = Host::new();
    assert_eq!(host.outcome(1, 0, "open"), 1);
    host.step(&mut host.bridge.cancel(1));
    assert_eq!(host.outcome(2, 1, "diff")["code"], "browser_gone");
}

#[test]
fn calls_on_an_object_begin_in_the_order_of_starting() {
    let host = Host::new();
    host.outcome(1, 0, "open");
    let mut first = host.bridge.start(2, 1, "diff", "{}");
    let mut second = host.bridge.start(3, 1, "diff", "{}");
    assert_eq!(host.step(&mut second), []);
    assert_eq!(host.step(&mut first)[0].1, 1);
    assert_eq!(host.step(&mut second)[0].1, 2);
}

#[test]
fn a_closed_object_is_gone_and_may_be_closed_again() {
    let host = Host::new();
    host.outcome(1, 0, "open");
    assert_eq!(host.outcome(2, 0, "close all"), Value::Null);
    assert_eq!(host.outcome(3, 1, "diff")["code"], "browser_gone");
    assert_eq!(host.outcome(4, 1, "close"), Value::Null);
}

#[test]
fn mistakes_and_panics_are_ordinary_failures() {
    let host = Host::new();
    let deep = "[".repeat(10_000);
    for (name, params, expected) in [
        ("panic", "{}", "bug in tabhand"),
        ("launch", "{}", "can't launch"),
        ("version", &deep, "limit_exceeded"),
        ("apply", r#"{"to": 1, "with": 2}"#, "with: expected a function"),
        ("apply", r#"{"to": 1, "wiht": 2}"#, "Did you mean `with`?"),
    ] {
        let failure = host.step(&mut host.bridge.start(1, 0, name, params)).remove(0);
        assert!(failure.0 == "failed" && failure.1.to_string().contains(expected), "{failure:?}");
    }
    assert_eq!(host.bridge.call("panic", "{}").kind, "failed");
}

#[test]
fn a_transport_that_ends_fails_the_connection_and_is_closed() {
    let host = Host::new();
    let transport = json!({"link": 7, "send": {"$function": 0}, "close": {"$function": 1}});
    let params = json!({"transport": transport, "options": {}}).to_string();
    let mut work = host.bridge.start(1, 0, "connect transport", &params);
    assert_eq!(host.step(&mut work)[0].0, "invoke");
    host.bridge.closed(7, "unplugged");
    let heard = host.step(&mut work);
    assert_eq!(heard[0], ("invoke", Value::Null));
    assert_eq!(heard[1].1["error"], "the browser is gone: unplugged");
}

#[test]
fn a_function_parameter_is_described_with_its_types() {
    let apply = specs().remove(1);
    assert!(apply.public && apply.waits);
    assert_eq!(apply.input["properties"]["with"]["x-function"]["argument"]["type"], "integer");
}

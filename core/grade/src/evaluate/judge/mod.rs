//! Asking a model: what is sent, what comes back, and how often it is tried.

mod remote;
pub(super) mod reply;
mod wire;

use std::{sync::Arc, time::Duration};

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use tabhand_base::{
    Result,
    ports::{BoxFuture, Clock, Retry, within},
};
pub(super) use {remote::Remote, wire::Provider};

/// The longest that a server may ask to be left alone for.
const PATIENCE: Duration = Duration::from_secs(60);

/// Any client of a model.
pub trait Judge: Send + Sync {
    /// Gives the model's reply: its text, the JSON object in that text, or the whole response of
    /// OpenAI, Google or Anthropic. After an error it is called once more.
    fn ask<'a>(&'a self, request: &'a JudgeRequest) -> BoxFuture<'a, Result<Value>>;
}

/// One question for a model.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct JudgeRequest {
    /// The run's id.
    pub id: String,
    /// What is asked for: `judgment`, or `screenshots` when the judge chooses those.
    pub name: &'static str,
    /// The system message.
    pub system: String,
    /// The user message.
    pub prompt: String,
    /// The pictures that follow it, each after its label.
    pub images: Vec<JudgeImage>,
    /// The JSON Schema that the reply must fit.
    pub schema: Value,
    /// How many tokens the model may write, thinking included.
    pub max_tokens: u32,
    /// How many of those it may think for.
    pub thinking_budget: Option<u32>,
}

/// A screenshot for a model.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct JudgeImage {
    /// Its step, whether it came before or after the action, and who took it.
    pub label: String,
    /// Its type, such as `image/png`.
    pub mime_type: String,
    /// Its bytes.
    pub base64: String,
}

/// Why an attempt got no reply.
#[derive(Debug, Clone)]
pub(super) struct Fault {
    pub message: String,
    pub retry: Retry,
}

/// A provider or an injected judge.
pub(super) trait Backend: Send + Sync {
    fn attempt<'a>(&'a self, request: &'a JudgeRequest) -> BoxFuture<'a, Result<Value, Fault>>;

    /// Why no run should be sent, if the judge is known to be down.
    fn outage<'a>(&'a self, _: &'a dyn Clock, _limit: Duration) -> BoxFuture<'a, Option<String>> {
        Box::pin(async { None })
    }
}

impl Backend for Arc<dyn Judge> {
    fn attempt<'a>(&'a self, request: &'a JudgeRequest) -> BoxFuture<'a, Result<Value, Fault>> {
        let fault =
            |error| Fault { message: format!("the judge failed: {error}"), retry: Retry::Backoff };
        Box::pin(async move { self.ask(request).await.map_err(fault) })
    }
}

/// How asking went.
pub(super) struct Asked {
    pub reply: Result<Value, String>,
    pub attempts: u32,
    /// Why the first attempt failed, if there was a second.
    pub first_error: Option<String>,
}

/// Makes an attempt of at most `limit`, and one more if its failure may pass.
pub(super) async fn twice<'a>(
    clock: &dyn Clock,
    limit: Duration,
    attempt: &(dyn Fn() -> BoxFuture<'a, Result<Value, Fault>> + Sync),
) -> Asked {
    let late = || {
        let message = format!("the judge timed out after {} ms", limit.as_millis());
        Err(Fault { message, retry: Retry::Backoff })
    };
    let fault = match within(clock, limit, attempt()).await.unwrap_or_else(late) {
        Ok(reply) => return Asked { reply: Ok(reply), attempts: 1, first_error: None },
        Err(fault) => fault,
    };
    let Some(pause) = fault.retry.pause(0, PATIENCE, clock) else {
        return Asked { reply: Err(fault.message), attempts: 1, first_error: None };
    };
    clock.sleep(pause).await;
    let reply = within(clock, limit, attempt()).await.unwrap_or_else(late);
    Asked {
        reply: reply.map_err(|fault| fault.message),
        attempts: 2,
        first_error: Some(fault.message),
    }
}

//! Asking a model: what is sent, what comes back, and how often it is tried.

mod provider;
mod remote;
pub(super) mod reply;
mod thinking;
mod wire;

use std::{sync::Arc, time::Duration};

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use tabhand_base::{
    Result,
    ports::{BoxFuture, Clock, Retry, within},
};
pub(super) use {provider::Provider, remote::Remote, thinking::Thinking};

/// The longest pause before a retry that a server may ask for.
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

/// A provider's model, or a client that the caller injected.
#[derive(Clone)]
pub(super) enum Model {
    Remote(Arc<Remote>),
    Injected(Arc<dyn Judge>, Arc<dyn Clock>),
}

impl Model {
    /// Asks at most twice, allowing `limit` for each attempt.
    pub async fn ask(&self, request: &JudgeRequest, limit: Duration) -> Asked {
        match self {
            Self::Remote(remote) => twice(&*remote.clock, limit, || remote.attempt(request)).await,
            Self::Injected(judge, clock) => {
                twice(&**clock, limit, || call(&**judge, request)).await
            }
        }
    }
}

async fn call(judge: &dyn Judge, request: &JudgeRequest) -> Result<Value, Fault> {
    let reply = judge.ask(request).await;
    reply.map_err(|e| Fault { message: format!("the judge failed: {e}"), retry: Retry::Backoff })
}

/// The reply to a request, and the attempts that it took.
pub(super) struct Asked {
    pub reply: Result<Value, String>,
    pub attempts: u32,
    /// Why the first attempt failed, if there was a second.
    pub first_error: Option<String>,
}

/// Makes an attempt of at most `limit`, and a second if the first one's failure is temporary.
async fn twice<F>(clock: &dyn Clock, limit: Duration, attempt: impl Fn() -> F) -> Asked
where
    F: Future<Output = Result<Value, Fault>>,
{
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

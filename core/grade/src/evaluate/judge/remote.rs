//! A provider's model over the HTTP port, and the one check of its health.

use std::{
    collections::HashMap,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use serde_json::Value;
use tabhand_base::{
    Code, Error, Result,
    lock::Lock,
    ports::{Clock, Http, HttpRequest, HttpResponse, Retry},
};

use super::{Fault, JudgeRequest, Provider, Thinking, reply, thinking::is_about_thinking, twice};
use crate::{evaluate::text::hash, run::json::Loose};

/// How long a failed health check is believed. A long-lived process then checks again.
const OUTAGE_STANDS: Duration = Duration::from_secs(60);

#[derive(Default)]
enum Checked {
    #[default]
    Never,
    Healthy,
    Down {
        cause: String,
        at: Duration,
    },
}

type Health = Arc<async_lock::Mutex<Checked>>;

/// Each judge's last health check, by a hash of its address, model and key. It is global because
/// the libraries make a new evaluator for every call.
static HEALTH: LazyLock<Lock<HashMap<u64, Health>>> = LazyLock::new(Lock::default);

pub(crate) struct Remote {
    provider: Provider,
    model: String,
    url: String,
    key: Option<String>,
    /// How many ways of asking for thinking the model has refused.
    refused_ways: AtomicUsize,
    http: Arc<dyn Http>,
    pub(super) clock: Arc<dyn Clock>,
}

impl Remote {
    pub fn new(
        (provider, model): (Provider, &str),
        base_url: Option<&str>,
        variable: &dyn Fn(&str) -> Option<String>,
        http: Arc<dyn Http>,
        clock: Arc<dyn Clock>,
    ) -> Result<Self> {
        let set =
            |name: &str| variable(name).map(|v| v.trim().to_owned()).filter(|v| !v.is_empty());
        let (keys, address) = provider.variables();
        let key = keys.iter().find_map(|name| set(name));
        let base_url = base_url.map(str::to_owned).or_else(|| set(address));
        if key.is_none() && base_url.is_none() {
            return Err(Error::new(
                Code::Usage,
                format!("the judge needs a key, and {} isn't set", keys[0]),
            )
            .with_hint("Set it, or give the base URL of a server that needs none."));
        }
        let url = provider.url(base_url.as_deref(), model);
        Ok(Self {
            provider,
            model: model.to_owned(),
            url,
            key,
            refused_ways: 0.into(),
            http,
            clock,
        })
    }

    async fn post(&self, body: &Value) -> Result<HttpResponse, Fault> {
        let headers = self.provider.headers(self.key.as_deref());
        let body = body.to_string().into_bytes();
        let request = HttpRequest { method: "POST", url: self.url.clone(), headers, body };
        self.http.send(request).await.map_err(|failure| Fault {
            message: format!("the judge couldn't be reached: {failure}"),
            retry: failure.retry(),
        })
    }

    fn body(&self, response: &HttpResponse) -> Result<Value, Fault> {
        let mut text = tabhand_base::encoding::repair(String::from_utf8_lossy(&response.body));
        // Servers quote a key that they reject. A very short one is a placeholder, not a secret.
        if let Some(key) = self.key.as_ref().filter(|key| key.len() >= 8 && text.contains(*key)) {
            text = text.replace(key, "[key]").into();
        }
        let body: Value = serde_json::from_str(&text).unwrap_or_default();
        if response.is_success() {
            let message = "the judge's response isn't a JSON object".to_owned();
            return if body.is_object() {
                Ok(body)
            } else {
                Err(Fault { message, retry: Retry::Never })
            };
        }
        let error = &body["error"];
        let asked = error["details"].items().iter().find_map(|detail| {
            let seconds = detail["retryDelay"].text().strip_suffix('s')?.parse().ok()?;
            Duration::try_from_secs_f64(seconds).ok()
        });
        let retry = match (response.retry(&*self.clock), asked) {
            _ if error["code"] == "insufficient_quota" => Retry::Never,
            (Retry::Backoff, Some(pause)) => Retry::After(pause),
            (retry, _) => retry,
        };
        let cause = reply::error(&body).unwrap_or_else(|| reply::brief(&text));
        let message = format!("the judge answered HTTP {}: {cause}", response.status);
        Err(Fault { message: message.trim_end_matches([':', ' ']).to_owned(), retry })
    }

    async fn probe(&self) -> Result<Value, Fault> {
        let response = self.post(&self.provider.probe(&self.model)).await?;
        // A server that dislikes so small a request is up all the same.
        // But Google answers a bad key with a 400 too.
        let is_bad_key = || String::from_utf8_lossy(&response.body).contains("API_KEY_INVALID");
        let up = response.is_success() || (matches!(response.status, 400 | 422) && !is_bad_key());
        if up { Ok(Value::Null) } else { self.body(&response) }
    }

    pub(super) async fn attempt(&self, request: &JudgeRequest) -> Result<Value, Fault> {
        let ways = Thinking::ways(self.provider, &self.model, request.thinking_budget);
        let mut way = self.refused_ways.load(Relaxed).min(ways.len() - 1);
        loop {
            let response = self.post(&self.provider.body(&self.model, request, ways[way])).await?;
            way += 1;
            match self.body(&response) {
                Err(fault)
                    if response.status == 400
                        && way < ways.len()
                        && is_about_thinking(&fault.message) =>
                {
                    self.refused_ways.fetch_max(way, Relaxed);
                }
                result => return result,
            }
        }
    }

    /// Why no run should be sent, if the judge fails its health check.
    pub async fn outage(&self, limit: Duration) -> Option<String> {
        let identity =
            hash([&self.url, &self.model, self.key.as_deref().unwrap_or_default()].join("\n"));
        let health = HEALTH.with(|known| known.entry(identity).or_default().clone());
        // Runs that start together wait here for the first one's check.
        let mut checked = health.lock().await;
        match &*checked {
            Checked::Healthy => return None,
            Checked::Down { cause, at } if self.clock.now() < *at + OUTAGE_STANDS => {
                return Some(cause.clone());
            }
            _ => {}
        }
        let cause = twice(&*self.clock, limit, || self.probe()).await.reply.err();
        let down = |cause| Checked::Down { cause, at: self.clock.now() };
        *checked = cause.clone().map_or(Checked::Healthy, down);
        cause
    }
}

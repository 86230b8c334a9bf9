//! A stand-in on loopback for a model's provider. Its responses are those of
//! `vectors/providers.json`, which `python/test_provider_sdks.py` holds to the official SDKs.

use std::{
    sync::{Arc, LazyLock, Mutex, MutexGuard},
    time::Duration,
};

use axum::{
    Router,
    body::{Body, Bytes},
    extract::DefaultBodyLimit,
    http::{HeaderMap, Uri},
    response::Response,
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use crate::server::Server;

/// The key that the stand-in's errors repeat, as a careless service might.
pub const KEY: &str = "key-for-the-stand-in";

/// Each provider's request, responses and error.
pub static WIRE: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../vectors/providers.json")).unwrap());

#[derive(Clone, Copy, Debug)]
pub enum Answer {
    /// The provider's response of this name, with this text in it.
    Body(&'static str, &'static str),
    Error(u16),
    /// A 400 with this message.
    Invalid(&'static str),
    /// A 429 that asks for a pause of 1.2 seconds.
    Busy,
    Hang,
}

#[derive(Default)]
pub struct Log {
    /// The path, headers and body of each request.
    pub received: Vec<(String, HeaderMap, Value)>,
    /// A request that holds this text is answered with a 400.
    pub refuses: Option<&'static str>,
    /// The text that the model refuses as a way of asking for thinking.
    pub cannot_think: &'static [&'static str],
    pub most_at_once: usize,
    at_once: usize,
}

pub struct Judge {
    log: Arc<Mutex<Log>>,
    server: Server,
}

impl Judge {
    /// Gives `script` in order, the health check first, and then repeats its last answer.
    pub fn start(provider: &'static str, script: &[Answer]) -> Self {
        let log = Arc::<Mutex<Log>>::default();
        let (shared, last) = (log.clone(), script[script.len() - 1]);
        let script = Arc::new(Mutex::new(Vec::from(script).into_iter()));
        let router =
            Router::new().fallback(async move |uri: Uri, headers: HeaderMap, body: Bytes| {
                let body: Value = serde_json::from_slice(&body).unwrap();
                let mut answer = script.lock().unwrap().next().unwrap_or(last);
                {
                    let mut log = shared.lock().unwrap();
                    if log.refuses.is_some_and(|text| body.to_string().contains(text)) {
                        answer = Answer::Error(400);
                    }
                    if log.cannot_think.iter().any(|way| body.to_string().contains(way)) {
                        answer = Answer::Invalid("This model does not support that thinking.");
                    }
                    if provider == "anthropic" && has_too_large_picture(&body) {
                        answer = Answer::Invalid("An image's dimensions exceed the allowed size.");
                    }
                    log.received.push((uri.to_string(), headers, body));
                    log.at_once += 1;
                    log.most_at_once = log.most_at_once.max(log.at_once);
                }
                // Long enough for requests that were sent together to be counted together.
                tokio::time::sleep(Duration::from_millis(50)).await;
                shared.lock().unwrap().at_once -= 1;
                respond(provider, answer).await
            });
        Self { log, server: Server::start(router.layer(DefaultBodyLimit::disable())) }
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.server.port)
    }

    pub fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap()
    }
}

/// The body of the provider's response of this name, with `text` in it.
pub fn response_body(provider: &str, name: &str, text: &str) -> String {
    fill(&WIRE[provider]["responses"][name], text)
}

/// The width and height of each picture in a request to Anthropic.
pub fn picture_sizes(request: &Value) -> Vec<(usize, usize)> {
    let size = |block: &Value| {
        let file = STANDARD.decode(block["source"]["data"].as_str()?).ok()?;
        imagesize::blob_size(&file).ok().map(|size| (size.width, size.height))
    };
    request["messages"][0]["content"].as_array().into_iter().flatten().filter_map(size).collect()
}

fn has_too_large_picture(request: &Value) -> bool {
    let sizes = picture_sizes(request);
    let longest = if sizes.len() > 20 { 2000 } else { 8000 };
    sizes.iter().any(|(width, height)| *width.max(height) > longest)
}

fn fill(body: &Value, text: &str) -> String {
    body.to_string().replace("\"$TEXT\"", &json!(text).to_string())
}

async fn respond(provider: &str, answer: Answer) -> Response {
    let response = Response::builder();
    let (response, body) = match answer {
        Answer::Body(name, text) => (response, response_body(provider, name, text)),
        Answer::Error(status) => {
            (response.status(status), fill(&WIRE[provider]["error"], &format!("No, {KEY}")))
        }
        Answer::Invalid(message) => (response.status(400), fill(&WIRE[provider]["error"], message)),
        Answer::Busy if provider == "google" => (
            response.status(429),
            json!({"error": {"details": [{"retryDelay": "1.2s"}]}}).to_string(),
        ),
        Answer::Busy => (response.status(429).header("retry-after-ms", "1200"), String::new()),
        Answer::Hang => std::future::pending().await,
    };
    response.body(Body::from(body)).unwrap()
}

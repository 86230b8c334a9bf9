//! Browsers rented from Browserbase.

use std::{collections::HashMap, sync::Arc, time::Duration};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tabhand_base::{
    Code, Error, Result,
    lock::Lock,
    ports::{BoxFuture, Clock, Http, HttpFailure, HttpRequest, HttpResponse, within},
    text,
};

use crate::session::{Dialer, Link, Provider, Refusal};

/// The key of a session's `userMetadata` that holds its tag.
const TAG: &str = "tabhand";
const ATTEMPTS: u32 = 3;
/// The time limit of any request but a create, which the session limits itself. All `ATTEMPTS` fit
/// in the time that the session allows for a release.
const REQUEST_LIMIT: Duration = Duration::from_secs(4);
const PATIENCE: Duration = Duration::from_secs(5);
/// The pauses, in milliseconds, between asking whether a released session is over.
const POLLS: [u64; 9] = [0, 100, 200, 400, 800, 1500, 2000, 2000, 2000];

/// How to reach Browserbase, and what to ask it for. It has no `Debug`, because of the key.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct BrowserbaseOptions {
    /// The API key.
    pub api_key: String,
    /// The API's address (default `https://api.browserbase.com`).
    pub base_url: Option<String>,
    /// Fields of the request that creates a session, such as `region` or `timeout`. `keepAlive` is
    /// true unless it is given here, or the plan refuses it.
    pub settings: Map<String, Value>,
}

impl BrowserbaseOptions {
    /// The API's address, with no slash at its end.
    #[doc(hidden)]
    pub fn address(&self) -> &str {
        self.base_url.as_deref().unwrap_or("https://api.browserbase.com").trim_end_matches('/')
    }
}

/// The provider of Browserbase sessions. No error of its holds the key or a connect URL.
pub struct Browserbase {
    http: Arc<dyn Http>,
    dialer: Arc<dyn Dialer>,
    clock: Arc<dyn Clock>,
    options: BrowserbaseOptions,
    /// The sessions created here, by id: only the reply to a create is sure to hold the address.
    created: Lock<HashMap<String, Remote>>,
    lacks_keep_alive: Lock<bool>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Remote {
    id: String,
    status: String,
    connect_url: Option<String>,
    signing_key: Option<String>,
    user_metadata: Value,
}

impl Remote {
    fn is_over(&self) -> bool {
        matches!(self.status.as_str(), "COMPLETED" | "TIMED_OUT" | "ERROR")
    }
}

impl Browserbase {
    /// A provider that sends its requests through `http` and connects through `dialer`.
    pub fn new(
        http: Arc<dyn Http>,
        dialer: Arc<dyn Dialer>,
        clock: Arc<dyn Clock>,
        options: BrowserbaseOptions,
    ) -> Self {
        Self {
            http,
            dialer,
            clock,
            options,
            created: Lock::default(),
            lacks_keep_alive: Lock::default(),
        }
    }

    /// One request: a POST if it has a body.
    async fn send<T: for<'de> Deserialize<'de>>(
        &self,
        path: &str,
        body: Option<&Value>,
    ) -> Result<T, Refusal> {
        let key = self.options.api_key.trim();
        if key.is_empty() {
            let error = Error::new(Code::InvalidInput, "there is no Browserbase API key");
            return Err(error.with_hint("Set BROWSERBASE_API_KEY.").into());
        }
        let mut headers = vec![("X-BB-API-Key".to_owned(), key.to_owned())];
        headers.extend(body.map(|_| ("Content-Type".to_owned(), "application/json".to_owned())));
        let request = HttpRequest {
            method: if body.is_some() { "POST" } else { "GET" },
            url: format!("{}/v1/sessions{path}", self.options.address()),
            headers,
            body: body.map(Value::to_string).unwrap_or_default().into(),
        };
        let response = self.http.send(request).await.map_err(|it| self.no_answer(&it))?;
        if !response.is_success() {
            return Err(self.refusal(&response));
        }
        // The parser's own message could quote a secret.
        serde_json::from_slice(&response.body).map_err(|_| self.garbled())
    }

    /// A request that is safe to repeat, repeated while that is worth it.
    async fn ask<T: for<'de> Deserialize<'de>>(
        &self,
        path: &str,
        body: Option<&Value>,
    ) -> Result<T> {
        let mut attempt = 0;
        loop {
            let refusal = match within(&*self.clock, REQUEST_LIMIT, self.send(path, body)).await {
                Some(Ok(answer)) => return Ok(answer),
                Some(Err(refusal)) => refusal,
                None => self.no_answer(&HttpFailure::Interrupted("it took too long".into())),
            };
            let pause = refusal.retry.pause(attempt, PATIENCE, &*self.clock);
            attempt += 1;
            self.clock.sleep(pause.filter(|_| attempt < ATTEMPTS).ok_or(refusal.error)?).await;
        }
    }

    /// Creates a session that outlives its connection, if the plan has those: the free one doesn't.
    async fn create_lasting(&self, plain: Value) -> Result<Remote, Refusal> {
        if plain.get("keepAlive").is_some() || self.lacks_keep_alive.with(|it| *it) {
            return self.send("", Some(&plain)).await;
        }
        let mut lasting = plain.clone();
        lasting["keepAlive"] = true.into();
        match self.send("", Some(&lasting)).await {
            Err(refusal) if refusal.error.message.starts_with(&answered(403)) => {
                let remote = self.send("", Some(&plain)).await?;
                self.lacks_keep_alive.with(|it| *it = true);
                Ok(remote)
            }
            answer => answer,
        }
    }

    async fn retrieve(&self, id: &str) -> Result<Remote> {
        self.ask(&format!("/{}", escape(id)), None).await
    }

    async fn end(&self, id: &str) -> Result<()> {
        let mut body = json!({ "status": "REQUEST_RELEASE" });
        if let Some(project) = self.options.settings.get("projectId") {
            body["projectId"] = project.clone();
        }
        let mut remote = match self.ask::<Remote>(&format!("/{}", escape(id)), Some(&body)).await {
            Ok(remote) => remote,
            // A session that has already ended may refuse the request.
            Err(error) => self.retrieve(id).await.ok().filter(Remote::is_over).ok_or(error)?,
        };
        // An accepted request is not yet an ended session.
        let mut polls = POLLS.into_iter();
        while !remote.is_over() {
            let message = format!("Browserbase still reports it as {}", self.scrub(&remote.status));
            let pause = polls.next().ok_or_else(|| Error::new(Code::ReleaseFailed, message))?;
            self.clock.sleep(Duration::from_millis(pause)).await;
            remote = self.retrieve(id).await?;
        }
        self.created.with(|created| created.remove(id));
        Ok(())
    }

    fn no_answer(&self, failure: &HttpFailure) -> Refusal {
        let message = format!("no answer from Browserbase: {}", self.scrub(&failure.to_string()));
        let error = Error::new(Code::BrowserGone, message)
            .with_hint("Check the network, BROWSERBASE_API_KEY and BROWSERBASE_BASE_URL.");
        let may_exist = matches!(failure, HttpFailure::Interrupted(_));
        Refusal { error, may_exist, retry: failure.retry() }
    }

    fn garbled(&self) -> Refusal {
        self.no_answer(&HttpFailure::Interrupted("its reply makes no sense".into()))
    }

    fn refusal(&self, response: &HttpResponse) -> Refusal {
        let (code, hint) = match response.status {
            401 | 403 => (Code::Blocked, "Check BROWSERBASE_API_KEY, and what its plan allows."),
            402 | 429 => (Code::LimitExceeded, "End other Browserbase sessions, or wait a minute."),
            404 => (Code::NotFound, "Check BROWSERBASE_API_KEY and BROWSERBASE_BASE_URL."),
            408 | 409 | 500.. => (Code::BrowserGone, "Try again later."),
            _ => (Code::InvalidInput, "Check the session's options."),
        };
        let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let said = body["message"].as_str().or(body["error"].as_str());
        let said = said.map(|said| format!(": {}", self.scrub(said))).unwrap_or_default();
        let message = answered(response.status) + &said;
        Refusal {
            error: Error::new(code, message).with_hint(hint),
            // A gateway can fail after the service behind it has succeeded.
            may_exist: matches!(response.status, 408 | 500..),
            retry: response.retry(&*self.clock),
        }
    }

    /// Someone else's text without any URL or known secret, on one short line.
    fn scrub(&self, said: &str) -> String {
        let mut secrets = vec![self.options.api_key.trim().to_owned()];
        self.created.with(|all| secrets.extend(all.values().flat_map(|it| it.signing_key.clone())));
        secrets.retain(|secret| !secret.is_empty());
        let is_secret = |word: &str| {
            word.contains("://") || secrets.iter().any(|secret| word.contains(secret.as_str()))
        };
        let words = said.split(' ').map(|word| if is_secret(word) { "[hidden]" } else { word });
        text::one_line(&text::clip(&words.collect::<Vec<_>>().join(" "), 300))
    }
}

impl Provider for Browserbase {
    fn mode(&self) -> &str {
        "remote"
    }

    fn outlives_host(&self) -> bool {
        true
    }

    fn create<'a>(&'a self, tag: &'a str) -> BoxFuture<'a, Result<String, Refusal>> {
        Box::pin(async move {
            let mut body = self.options.settings.clone();
            let Value::Object(metadata) = body.entry("userMetadata").or_insert(json!({})) else {
                return Err(Error::new(Code::InvalidInput, "userMetadata must be an object").into());
            };
            metadata.insert(TAG.to_owned(), tag.into());
            let remote: Remote = self.create_lasting(body.into()).await?;
            if remote.id.is_empty() {
                return Err(self.garbled());
            }
            self.created.with(|created| created.insert(remote.id.clone(), remote.clone()));
            Ok(remote.id)
        })
    }

    fn connect<'a>(&'a self, id: &'a str) -> BoxFuture<'a, Result<Link>> {
        Box::pin(async move {
            let gone =
                |why: &str| Error::new(Code::BrowserGone, format!("the remote browser {why}"));
            let known = self.created.with(|created| created.get(id)?.connect_url.clone());
            let address = match known {
                Some(address) => address,
                None => match self.retrieve(id).await? {
                    remote if remote.is_over() => return Err(gone("has ended")),
                    remote => remote.connect_url.ok_or_else(|| gone("has no address"))?,
                },
            };
            let refused =
                |error: Error| gone(&format!("can't be reached: {}", self.scrub(&error.message)));
            Ok(Link::new(self.dialer.dial(&address).await.map_err(refused)?))
        })
    }

    fn release<'a>(&'a self, id: &'a str) -> BoxFuture<'a, Result<()>> {
        Box::pin(self.end(id))
    }

    fn find<'a>(&'a self, tag: &'a str) -> BoxFuture<'a, Result<Vec<String>>> {
        Box::pin(async move {
            let query = escape(&format!("user_metadata['{TAG}']:'{tag}'"));
            let listed: Vec<Remote> = self.ask(&format!("?q={query}"), None).await?;
            // A search that matched too much must not end someone else's session.
            let tagged = listed.into_iter().filter(|remote| remote.user_metadata[TAG] == tag);
            Ok(tagged.map(|remote| remote.id).collect())
        })
    }
}

fn answered(status: u16) -> String {
    format!("Browserbase answered {status}")
}

/// `text` as one segment of a URL's path, or one value of its query.
fn escape(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    utf8_percent_encode(text, ESCAPED).to_string()
}

//! A tab's requests: those in flight, which actions wait for, and a log of the recent ones.

use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_base::text::clip;

use super::secrets::Secrets;
use crate::cdp::Event;

const LOGGED: usize = 1000;
const LONGEST_URL: usize = 2000;
/// The body of a `no-store` fetch moves only when the page reads it, so one that the page ignores
/// never ends. It is waited for only this long after the last sign of life.
pub const UNREAD: Duration = Duration::from_millis(150);

/// One network request.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    /// Its HTTP method.
    pub method: String,
    /// Its address.
    pub url: String,
    /// What it was for, such as `Document` or `Fetch`.
    pub resource_type: String,
    /// Its HTTP status, once known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
    /// Why it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Default)]
pub struct Traffic {
    top_frame: String,
    /// How many requests that are worth waiting for have started.
    pub started: u64,
    /// When one of those last ended.
    pub last_end: Duration,
    flights: HashMap<String, Flight>,
    log: VecDeque<(String, Request)>,
    pub unlogged: bool,
    /// The request for the newest top-level document.
    document: (String, Request),
}

struct Flight {
    number: u64,
    frame: String,
    loader: String,
    /// When to stop waiting for a body that may never be read.
    until: Option<Duration>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Message {
    request_id: String,
    loader_id: String,
    frame_id: String,
    r#type: String,
    request: Sent,
    response: Option<Answer>,
    redirect_response: Option<Answer>,
    error_text: Option<String>,
    canceled: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Sent {
    method: String,
    url: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    status: u16,
    headers: HashMap<String, String>,
}

impl Answer {
    fn is_no_store(&self) -> bool {
        let forbids = |(name, value): (&String, &String)| {
            name.eq_ignore_ascii_case("cache-control") && value.contains("no-store")
        };
        self.headers.iter().any(forbids)
    }
}

impl Traffic {
    pub(super) fn new(top_frame: String) -> Self {
        Self { top_frame, ..Self::default() }
    }

    /// Takes in a network event. Gives the request's id if it was cancelled.
    pub(super) fn take(
        &mut self,
        event: &Event,
        now: Duration,
        secrets: &Secrets,
    ) -> Option<String> {
        let wanted = [
            "requestWillBeSent",
            "responseReceived",
            "dataReceived",
            "loadingFinished",
            "loadingFailed",
        ];
        let name = event.method.strip_prefix("Network.").filter(|name| wanted.contains(name))?;
        let message: Message = event.params()?;
        let status = message
            .response
            .as_ref()
            .or(message.redirect_response.as_ref())
            .map(|answer| answer.status);
        // A redirect keeps its id, so only the newest entry of the log is meant.
        let logged = self.log.iter_mut().rev().find(|(id, _)| *id == message.request_id);
        let document = Some(&mut self.document).filter(|(id, _)| *id == message.request_id);
        for (_, request) in logged.into_iter().chain(document) {
            request.status = status.or(request.status);
            request.error = message.error_text.clone().or(request.error.take());
        }
        if let Some(flight) = self.flights.get_mut(&message.request_id) {
            let no_store = message.r#type == "Fetch"
                && message.response.as_ref().is_some_and(Answer::is_no_store);
            flight.until = (no_store || flight.until.is_some()).then_some(now + UNREAD);
        }
        if name == "requestWillBeSent" {
            self.start(message, secrets);
            return None;
        }
        if name.starts_with("loading") && self.flights.remove(&message.request_id).is_some() {
            self.last_end = now;
        }
        message.canceled.then_some(message.request_id)
    }

    fn start(&mut self, message: Message, secrets: &Secrets) {
        let Message {
            request_id: id,
            loader_id: loader,
            frame_id: frame,
            r#type: kind,
            request: sent,
            ..
        } = message;
        let url = secrets.mask_url(&clip(
            &sent.url,
            if sent.url.starts_with("data:") { 60 } else { LONGEST_URL },
        ));
        // Streams don't end, beacons change nothing, and a worker's script ends in its own session.
        let endless =
            matches!(&*kind, "EventSource" | "WebSocket" | "Media" | "Ping" | "Prefetch" | "Other");
        let request =
            Request { method: sent.method, url, resource_type: kind, ..Request::default() };
        if id == loader && frame == self.top_frame {
            self.document = (id.clone(), request.clone());
        }
        if self.flights.len() == LOGGED {
            self.flights.retain(|_, flight| flight.number > self.started - LOGGED as u64 / 2);
        }
        if !endless && !loader.is_empty() {
            self.started += 1;
            self.flights
                .insert(id.clone(), Flight { number: self.started, frame, loader, until: None });
        }
        if !self.unlogged {
            if self.log.len() == LOGGED {
                self.log.pop_front();
            }
            self.log.push_back((id, request));
        }
    }

    /// Stops waiting for requests whose document has gone; `gone` gets their frame and loader.
    pub(super) fn abandon(&mut self, gone: impl Fn(&str, &str) -> bool) {
        self.flights.retain(|_, flight| !gone(&flight.frame, &flight.loader));
    }

    /// The status and the error of a top-level document's request.
    pub(super) fn outcome(&self, loader: &str) -> (Option<u16>, Option<String>) {
        match &self.document {
            (id, request) if id == loader => (request.status, request.error.clone()),
            _ => (None, None),
        }
    }

    /// Whether any request is in flight that started after `started` had that value.
    pub fn busy_since(&self, started: u64, now: Duration) -> bool {
        self.flights
            .values()
            .any(|flight| flight.number > started && flight.until.is_none_or(|until| now < until))
    }

    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.log.iter().map(|(_, request)| request)
    }

    pub fn clear(&mut self) {
        self.log.clear();
    }
}

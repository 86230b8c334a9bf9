//! A tab's network events: it hands each on to what waits for it.

use std::{collections::HashMap, time::Duration};

use serde::Deserialize;
use tabhand_base::text::clip;

use super::{
    flights::{Flights, Unread},
    secrets::Secrets,
    sockets::Sockets,
};
use crate::{cdp::Event, request::Request};

const LONGEST_URL: usize = 2000;

#[derive(Default)]
pub struct Traffic {
    top_frame: String,
    pub flights: Flights,
    pub sockets: Sockets,
    /// Whether its requests are left out of the log.
    pub unlogged: bool,
    /// The request for the newest top-level document.
    document: (String, Request),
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
    data_length: u64,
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
    /// What kind of body it has, if that moves only when the page reads it.
    fn unread(&self) -> Option<Unread> {
        let header =
            |name| Some(self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1);
        let is_events = header("content-type").is_some_and(|kind| kind.contains("event-stream"));
        header("cache-control").filter(|value| value.contains("no-store") && !is_events)?;
        let length = header("content-length").and_then(|length| length.parse().ok());
        Some(length.map_or(Unread::Unsized, Unread::Bytes))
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
        let name = event.method.strip_prefix("Network.")?;
        self.sockets.take(name, now);
        wanted.contains(&name).then_some(())?;
        let message: Message = event.params()?;
        let status = message
            .response
            .as_ref()
            .or(message.redirect_response.as_ref())
            .map(|answer| answer.status);
        if self.document.0 == message.request_id {
            let request = &mut self.document.1;
            request.status = status.or(request.status);
            request.error = message.error_text.clone().or(request.error.take());
        }
        if name == "requestWillBeSent" {
            self.start(message, now, secrets);
            return None;
        }
        if let Some(flight) = self.flights.find(&message.request_id) {
            flight.request.status = status.or(flight.request.status);
            flight.request.error = message.error_text.clone();
            match &message.response {
                Some(answer) => {
                    flight.answered(now, answer.unread().filter(|_| message.r#type == "Fetch"))
                }
                None if name == "dataReceived" => flight.got_data(now, message.data_length),
                None => {
                    // Results say in their own words that a page was refused, or is an error page.
                    let blocked =
                        message.error_text.is_some_and(|it| it.contains("BLOCKED_BY_CLIENT"));
                    let answered = flight.request.status.is_some();
                    // A body that is empty, or that the page lets go of, ends as if cancelled.
                    flight.request.error.take_if(|_| message.canceled);
                    flight.told = message.canceled && !answered
                        || blocked
                        || message.request_id == self.document.0;
                    (flight.ended, self.flights.last_end) = (Some(now), now);
                }
            }
        }
        message.canceled.then_some(message.request_id)
    }

    fn start(&mut self, message: Message, now: Duration, secrets: &Secrets) {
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
        // Media and sockets don't end, beacons change nothing, and a worker's script ends in its own session.
        let endless =
            matches!(&*kind, "WebSocket" | "Media" | "Ping" | "Prefetch" | "Preflight" | "Other");
        let request =
            Request { method: sent.method, url, resource_type: kind, ..Request::default() };
        if id == loader && frame == self.top_frame {
            self.document = (id.clone(), request.clone());
        }
        if !endless && !loader.is_empty() {
            self.flights.start([id, frame, loader], &sent.url, request, now);
        }
    }

    /// The status and the error of a top-level document's request.
    pub(super) fn outcome(&self, loader: &str) -> (Option<u16>, Option<String>) {
        match &self.document {
            (id, request) if id == loader => (request.status, request.error.clone()),
            _ => (None, None),
        }
    }
}

//! The log of a browser's recent requests, in all its tabs, frames and workers, with their headers.
//! The browser keeps the responses' bodies until they are asked for.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use base64::{Engine, engine::general_purpose::STANDARD};
use futures_util::{
    FutureExt,
    future::{BoxFuture, Shared},
};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tabhand_base::text::clip;

use super::secrets::Secrets;
use crate::{
    cdp::{Connection, Event},
    network::{LARGEST_BODY, header, header_list},
    request::Request,
};

/// How many requests are kept.
pub const LOGGED: usize = 5000;
/// How many bytes of bodies are kept, by the browser for each tab and by us for all.
pub const BODIES_ROOM: usize = 200 << 20;
const LONGEST_URL: usize = 2000;
/// How many responses' cookies wait for their requests.
const EARLY_COOKIES: usize = 200;

/// A response's body.
#[derive(Clone)]
pub enum Body {
    /// It had none.
    None,
    Text(String),
    Base64(String),
    /// Why it can't be had.
    Missing(&'static str),
}

/// One request, and its response. Each step of a redirect is one.
#[derive(Clone, Default)]
pub struct Exchange {
    /// As listings show it.
    pub request: Request,
    pub tab: String,
    pub url: String,
    pub request_headers: Vec<(String, String)>,
    pub request_body: Option<String>,
    /// Whether the request had a body that is too large to keep, or no text.
    pub is_body_lost: bool,
    pub is_body_masked: bool,
    pub status_text: String,
    pub protocol: String,
    pub response_headers: Vec<(String, String)>,
    /// In seconds since 1970.
    pub wall_time: f64,
    pub answered_after: Option<Duration>,
    pub ended_after: Option<Duration>,
    began: Duration,
    /// The protocol's id, and the session that last told of it.
    key: String,
    session: String,
    is_redirect: bool,
    has_cookies: bool,
    size: usize,
    /// The body, if it was asked for as it arrived.
    kept: Option<Shared<BoxFuture<'static, Body>>>,
    /// The earlier request that has the body, if the page took this one's from its memory.
    original: Option<Arc<Exchange>>,
}

#[derive(Default)]
pub struct Exchanges {
    log: VecDeque<Exchange>,
    count: u32,
    /// How many the log has dropped for want of room, or left out because it was off.
    pub left_out: usize,
    /// Whether bodies are taken from the browser as they arrive, so that they outlast their tabs.
    pub keeps_bodies: bool,
    /// The bytes of bodies that the log holds.
    bytes: usize,
    /// `Set-Cookie` headers come in an event of their own, which may be before its request's.
    early_cookies: VecDeque<(String, Vec<(String, String)>)>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Message {
    request_id: String,
    r#type: String,
    wall_time: f64,
    request: Sent,
    response: Option<Answer>,
    redirect_response: Option<Answer>,
    error_text: Option<String>,
    data_length: usize,
    headers: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Sent {
    method: String,
    url: String,
    headers: Map<String, Value>,
    has_post_data: bool,
    post_data: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Answer {
    status: u16,
    status_text: String,
    protocol: String,
    headers: Map<String, Value>,
}

/// Where an event came from, and when.
pub(super) struct Source<'a> {
    pub connection: &'a Arc<Connection>,
    /// The tab, unless its requests aren't being logged.
    pub tab: Option<&'a str>,
    pub now: Duration,
    pub secrets: &'a Secrets,
}

impl Exchanges {
    pub(super) fn take(&mut self, event: &Event, source: Source) -> Option<()> {
        let name = event.method.strip_prefix("Network.")?;
        let wanted = "requestWillBeSent responseReceived responseReceivedExtraInfo dataReceived \
                      loadingFinished loadingFailed requestServedFromCache";
        wanted.split(' ').find(|it| *it == name)?;
        let mut message: Message = event.params()?;
        if name == "responseReceivedExtraInfo" {
            self.take_cookies(message);
            return None;
        }
        if name == "requestServedFromCache" {
            return self.find_original(&message.request_id);
        }
        // A redirect keeps its id, so only the newest entry of the log is meant.
        if let Some(it) = self.log.iter_mut().rfind(|it| it.key == message.request_id) {
            let after = Some(source.now.saturating_sub(it.began));
            it.is_redirect |= message.redirect_response.is_some();
            if let Some(answer) = message.response.take().or(message.redirect_response.take()) {
                (it.request.status, it.answered_after) = (Some(answer.status), after);
                (it.status_text, it.protocol) =
                    (answer.status_text, answer.protocol.to_uppercase());
                it.response_headers.splice(..0, header_list(answer.headers));
            }
            it.size += message.data_length;
            if it.is_redirect || name.starts_with("loading") {
                (it.request.error, it.ended_after) = (message.error_text.take(), after);
                it.session = event.session.to_owned();
            }
            let fits = it.size <= LARGEST_BODY && self.bytes + it.size <= BODIES_ROOM;
            if name == "loadingFinished" && self.keeps_bodies && fits && it.kept.is_none() {
                it.kept = Some(it.body(source.connection).shared());
                self.bytes += it.size;
            }
        }
        if name == "requestWillBeSent" {
            self.start(message, event.session, source);
        }
        Some(())
    }

    /// The browser keeps no second copy of a body that it served from memory.
    fn find_original(&mut self, key: &str) -> Option<()> {
        let at = self.log.iter().rposition(|it| it.key == key)?;
        let is_source = |it: &&Exchange| it.url == self.log[at].url && it.ended_after.is_some();
        let earlier = self.log.range(..at).rfind(is_source)?;
        let original = earlier.original.clone().unwrap_or_else(|| Arc::new(earlier.clone()));
        self.log[at].original = Some(original);
        Some(())
    }

    fn take_cookies(&mut self, message: Message) {
        let mut cookies = header_list(message.headers);
        cookies.retain(|(name, _)| name.eq_ignore_ascii_case("set-cookie"));
        let first = self.log.iter().rposition(|it| it.key == message.request_id && it.has_cookies);
        let mut later = self.log.iter_mut().skip(first.map_or(0, |at| at + 1));
        match later.find(|it| it.key == message.request_id) {
            Some(it) => {
                it.has_cookies = true;
                it.response_headers.extend(cookies);
            }
            None => {
                self.early_cookies.truncate(EARLY_COOKIES);
                self.early_cookies.push_front((message.request_id, cookies));
            }
        }
    }

    fn start(&mut self, message: Message, session: &str, source: Source) {
        let Some(tab) = source.tab else { return self.left_out += 1 };
        let Message { request_id: key, request: sent, r#type: resource_type, .. } = message;
        self.count += 1;
        let is_data = sent.url.starts_with("data:");
        let url = if is_data { clip(&sent.url, 60) } else { sent.url };
        let shown = clip(&source.secrets.mask_url(&url), LONGEST_URL);
        let early = self.early_cookies.iter().rposition(|(id, _)| *id == key);
        let cookies = early.and_then(|at| self.early_cookies.remove(at)).map(|(_, it)| it);
        let request_body = sent.post_data.filter(|it| self.bytes + it.len() <= BODIES_ROOM);
        self.bytes += request_body.as_ref().map_or(0, String::len);
        let (id, method) = (Some(self.count), sent.method);
        self.log.push_back(Exchange {
            request: Request { id, method, url: shown, resource_type, ..Request::default() },
            tab: tab.to_owned(),
            url,
            request_headers: header_list(sent.headers),
            is_body_lost: sent.has_post_data && request_body.is_none(),
            request_body,
            wall_time: message.wall_time,
            began: source.now,
            key,
            session: session.to_owned(),
            has_cookies: cookies.is_some(),
            response_headers: cookies.unwrap_or_default(),
            ..Exchange::default()
        });
        if self.log.len() > LOGGED {
            self.bytes -= self.log.pop_front().map_or(0, |it| it.held_bytes());
            self.left_out += 1;
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Exchange> {
        self.log.iter()
    }

    /// Forgets a tab's requests.
    pub fn clear(&mut self, tab: &str) {
        self.log.retain(|it| it.tab != tab);
        (self.bytes, self.left_out) = (self.log.iter().map(Exchange::held_bytes).sum(), 0);
    }
}

impl Exchange {
    fn held_bytes(&self) -> usize {
        self.request_body.as_ref().map_or(0, String::len)
            + self.kept.as_ref().map_or(0, |_| self.size)
    }

    /// Asks for the response's body at once.
    pub fn body(&self, connection: &Arc<Connection>) -> BoxFuture<'static, Body> {
        if let Some(original) = &self.original {
            return original.body(connection);
        }
        let known = match (&self.kept, self.request.status) {
            (Some(kept), _) => return kept.clone().boxed(),
            (_, Some(204 | 205)) => Some(Body::None),
            _ if self.is_redirect || self.request.method == "HEAD" => Some(Body::None),
            (_, None) if self.request.error.is_some() => Some(Body::None),
            _ if header(&self.response_headers, "content-length") == Some("0") => Some(Body::None),
            _ if self.size > LARGEST_BODY => Some(Body::Missing("it is over 20 MiB")),
            (_, None) => Some(Body::Missing("it has not been answered")),
            _ => None,
        };
        if let Some(body) = known {
            return std::future::ready(body).boxed();
        }
        let lost = match self.ended_after {
            None => "it has not ended, or the page has not read it",
            Some(_) if self.request.error.is_some() => "it was cut short",
            Some(_) => "the browser no longer has it",
        };
        let id = json!({ "requestId": self.key });
        let asked = connection.send(&self.session, "Network.getResponseBody", id);
        let body = asked.map(move |answer| {
            let mut answer = answer.unwrap_or_default();
            match (answer.get_mut("body").map(Value::take), answer["base64Encoded"] == true) {
                (Some(Value::String(text)), true) => Body::Base64(text),
                (Some(Value::String(text)), false) => Body::Text(text),
                _ => Body::Missing(lost),
            }
        });
        body.boxed()
    }

    /// Masks the secrets in all its text.
    pub fn mask(&mut self, secrets: &Secrets) {
        self.url = secrets.mask_url(&self.url);
        for (_, value) in self.request_headers.iter_mut().chain(&mut self.response_headers) {
            *value = secrets.mask_url(value);
        }
        if let Some(body) = &mut self.request_body {
            let masked = secrets.mask_body(body);
            self.is_body_masked = masked != *body;
            *body = masked;
        }
    }
}

impl Body {
    /// Masks the values of `--secrets`. A page may need any other word that it was sent.
    pub fn mask(&mut self, secrets: &Secrets) {
        match self {
            Self::Text(text) => secrets.vault.mask(text),
            Self::Base64(encoded) if !secrets.vault.is_empty() => {
                let bytes = STANDARD.decode(&encoded).unwrap_or_default();
                if secrets.vault.is_in(&String::from_utf8_lossy(&bytes)) {
                    *self = Self::Missing("it holds a secret, and is no text");
                }
            }
            _ => {}
        }
    }
}

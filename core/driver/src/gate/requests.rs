//! What becomes of one held request. In order: the allowed hosts, `read_only`, the routes, the HAR
//! file, and last the network, with the origin's headers.

use std::{sync::Arc, time::Duration};

use serde::Deserialize;
use serde_json::{Map, Value, json};
use tabhand_base::{
    Code, Error,
    text::{clip, one_line},
};

use super::Gate;
use crate::{
    cdp::Connection,
    later::run_by_itself,
    network::{Answer, Asked, Outcome, header_list, routes::entries, writes},
};

/// How many requests' sign-ins are remembered, to notice that a server has refused one.
const MOST_SIGN_INS: usize = 200;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Held {
    request_id: String,
    frame_id: String,
    resource_type: String,
    request: Request,
    auth_challenge: Challenge,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Request {
    url: String,
    method: String,
    headers: Map<String, Value>,
    post_data: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Challenge {
    source: String,
    origin: String,
}

impl Gate {
    pub(super) fn answer(&self, connection: &Arc<Connection>, session: &str, mut held: Held) {
        // On a borrowed link, other sessions and their requests are someone else's.
        let is_ours = match session {
            "" => self.holding.is_on(),
            _ => self.watch.with(|state| state.tabs.iter().any(|tab| tab.session == session)),
        };
        if !is_ours {
            return;
        }
        let headers = header_list(std::mem::take(&mut held.request.headers));
        let Request { url, method, post_data, .. } = &held.request;
        let asked = Asked { method, url, headers: &headers, body: post_data.as_deref() };
        let (is_current, is_driven) = self.watch.with(|state| {
            let is_driven = state.tab(&held.frame_id).is_some_and(|tab| tab.driven);
            (state.current == held.frame_id, is_driven)
        });
        let is_theirs = !is_driven && self.state.with(|it| it.theirs.contains(&held.frame_id));
        let is_document = held.resource_type == "Document";
        let (outcome, delay) = match session {
            "" if is_theirs => (Some(Outcome::Pass), Duration::ZERO),
            "" => self.decide(&asked, is_document && is_current),
            _ => (Some(Outcome::Answer(blank_page())), Duration::ZERO),
        };
        let fail = |reason| ("Fetch.failRequest", json!({ "errorReason": reason }));
        let (method, mut params) = match outcome {
            // An aborted navigation leaves the tab on its page; any other failure shows an error page.
            None if is_document => fail("Aborted"),
            None => fail("BlockedByClient"),
            Some(Outcome::Abort) => fail("Failed"),
            Some(Outcome::Answer(answer)) => ("Fetch.fulfillRequest", answer.fulfilment()),
            // The browser drops these headers at a redirect, whose request is then held anew.
            Some(Outcome::Pass) => match self.rules.access.headers_for(url, &headers) {
                Some(all) if !is_theirs => {
                    ("Fetch.continueRequest", json!({ "headers": entries(&all) }))
                }
                _ => ("Fetch.continueRequest", json!({})),
            },
        };
        params["requestId"] = held.request_id.into();
        if delay.is_zero() {
            return connection.notify(session, method, params);
        }
        let (waiting, connection) = (self.watch.clock.sleep(delay), Arc::downgrade(connection));
        run_by_itself(async move {
            waiting.await;
            if let Some(connection) = connection.upgrade() {
                connection.notify("", method, params);
            }
        });
    }

    /// What to do with a request, and after how long. `None` refuses it.
    fn decide(&self, asked: &Asked, is_navigation: bool) -> (Option<Outcome>, Duration) {
        if let Some(host) = self.rules.hosts.refused(asked.url) {
            self.refuse_host(host, is_navigation);
            return (None, Duration::ZERO);
        }
        if self.rules.read_only && writes(asked.method) {
            self.refuse(asked, "this session is read-only", is_navigation);
            return (None, Duration::ZERO);
        }
        let (routed, delay) = self.state.with(|state| {
            let route = state.routes.iter_mut().rfind(|route| route.pattern.matches(asked.url));
            route.map_or((Outcome::Pass, Duration::ZERO), |route| {
                route.hits += 1;
                (route.outcome.clone(), route.delay)
            })
        });
        let outcome = match routed {
            Outcome::Answer(answer) => Ok(Outcome::Answer(answer.shared_with(asked))),
            Outcome::Pass if asked.url.starts_with("http") => self.replay(asked),
            other => Ok(other),
        };
        (outcome.map_err(|why| self.refuse(asked, why, is_navigation)).ok(), delay)
    }

    fn replay(&self, asked: &Asked) -> Result<Outcome, &'static str> {
        if self.rules.archive.is_none() {
            return Ok(Outcome::Pass);
        }
        // A file of ours has an address with its secrets masked.
        let masked = self.watch.with(|state| state.secrets.mask_url(asked.url));
        let masked = url::Url::parse(&masked).map(String::from).unwrap_or(masked);
        let answer = self.state.with(|state| {
            let replay = state.replay.as_mut()?;
            Some(replay.answer(asked).or_else(|_| replay.answer(&Asked { url: &masked, ..*asked })))
        });
        match answer.unwrap_or(Ok(Outcome::Pass)) {
            // No tool records these, which the browser sends by itself.
            Err(_) if asked.url.ends_with("/favicon.ico") => Ok(Outcome::Abort),
            Err(_) if asked.is_preflight() => Ok(Outcome::Answer(blank_page().shared_with(asked))),
            answer => answer,
        }
    }

    pub(super) fn refuse_host(&self, host: String, is_navigation: bool) {
        let error = is_navigation.then(|| self.rules.hosts.error(&host));
        self.state.with(|state| {
            state.refusals.turned_back = error.or(state.refusals.turned_back.take());
            state.refusals.note_host(host);
        });
    }

    fn refuse(&self, asked: &Asked, why: &str, is_navigation: bool) {
        let url = self.watch.with(|state| state.secrets.mask_url(asked.url));
        let line = one_line(&format!("refused {} {}: {why}", asked.method, clip(&url, 200)));
        self.state.with(|state| match is_navigation {
            true => {
                let error = Error::new(Code::Blocked, line).with_hint("The tab is where it was.");
                state.refusals.turned_back = Some(error);
            }
            false => state.refusals.note_request(line),
        });
    }

    /// Answers a sign-in challenge, which would otherwise wait for a person.
    pub(super) fn sign_in(&self, connection: &Arc<Connection>, held: Held) {
        let Held { request_id: id, auth_challenge: Challenge { source, origin }, .. } = held;
        let (login, status, option) = match &*source {
            "Proxy" => (self.rules.access.proxy_login.as_ref(), 407, "--proxy"),
            _ => (self.rules.access.login_for(&origin), 401, "--http-auth"),
        };
        let attempt = format!("{id} {origin}");
        let is_first = self.state.with(|state| {
            let is_first = !state.sign_ins.contains(&attempt);
            state.sign_ins.truncate(MOST_SIGN_INS);
            state.sign_ins.push_front(attempt);
            is_first
        });
        let response = match login.filter(|_| is_first) {
            Some((user, password)) => {
                json!({ "response": "ProvideCredentials", "username": user, "password": password })
            }
            None => {
                let origin = one_line(&origin);
                self.prompts.note(format!(
                    "dismissed the browser's sign-in prompt for {origin} (HTTP {status})"
                ));
                self.prompts.note(match (login, status) {
                    (Some(_), _) => format!("hint: it refused the user and password of {option}"),
                    (None, 401) => {
                        format!("hint: start the session with {option} {origin}=USER:PASSWORD")
                    }
                    (None, _) => {
                        format!("hint: start the session with {option} USER:PASSWORD@HOST:PORT")
                    }
                });
                json!({ "response": "CancelAuth" })
            }
        };
        let answer = json!({ "requestId": id, "authChallengeResponse": response });
        connection.notify("", "Fetch.continueWithAuth", answer);
    }
}

/// What the tab that reads and writes storage gets for any address: it alone asks for its own
/// requests. The policy keeps the browser from asking the real site for an icon as the tab closes.
fn blank_page() -> Answer {
    let headers =
        [("Content-Type", "text/plain"), ("Content-Security-Policy", "default-src 'none'")];
    let headers = headers.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
    Answer { status: 200, headers, body: Arc::default() }
}

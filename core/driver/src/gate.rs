//! Answers the requests that the browser holds for us, and notes where pages have been.
//!
//! With a list of allowed hosts, the browser holds every request of every tab, frame and worker,
//! and each step of a redirect, until it is let through or refused here. A browser that we
//! launched holds them even with no list, because only then does it let us answer a sign-in challenge.

use std::{collections::HashSet, sync::Arc};

use serde::Deserialize;
use serde_json::json;
use tabhand_base::{Result, lock::Lock};
use url::Url;

use crate::{
    AllowedHosts,
    cdp::{Connection, Event, Listener},
    prompts::Prompts,
    tabs::Reach,
    watch::Watch,
};

/// A page chooses how many hosts it names, so each list here has an end.
const MOST_KEPT: usize = 1000;
const MOST_SHOWN: usize = 5;

/// Sees every event before the watch does.
pub struct Gate {
    watch: Arc<Watch>,
    hosts: AllowedHosts,
    state: Lock<State>,
    prompts: Prompts,
}

#[derive(Default)]
struct State {
    /// The tabs that an attached browser's user had open. They are left alone until driven.
    theirs: Vec<String>,
    /// The host that the current tab was kept from going to, during this command.
    turned_back: Option<String>,
    refused: Vec<String>,
    /// How many of `refused` the caller has been told of.
    told: usize,
    visited: HashSet<String>,
    /// Whether the browser has been told to hold requests.
    holding: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Params {
    request_id: String,
    frame_id: String,
    resource_type: String,
    request: Place,
    frame: Place,
    url: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Place {
    url: String,
    parent_id: Option<String>,
}

impl Gate {
    pub fn new(watch: Arc<Watch>, hosts: AllowedHosts) -> Self {
        Self { watch, hosts, state: Lock::default(), prompts: Prompts::default() }
    }

    /// Starts holding requests, if there is a reason. With a list, a browser that can't do so is
    /// not driven.
    pub async fn shut(&self, connection: &Arc<Connection>, reach: Reach) -> Result<()> {
        if connection.context().is_some() {
            // Requests are held for the whole browser or not at all, and it is sent its own.
            self.state.with(|state| state.holding = true);
            return Ok(());
        }
        let owned = self.watch.with(|state| state.setup.owned);
        let hold = json!({ "handleAuthRequests": owned });
        if self.hosts.is_open() {
            if owned && reach == Reach::Browser {
                self.state.with(|state| state.holding = true);
                connection.notify("", "Fetch.enable", hold);
            }
            return Ok(());
        }
        reach.require_browser()?;
        let theirs = self.watch.with(|state| state.tabs.iter().map(|tab| tab.id.clone()).collect());
        self.state.with(|state| (state.theirs, state.holding) = (theirs, true));
        connection.send("", "Fetch.enable", hold).await?;
        Ok(())
    }

    /// Stops holding requests. On a link that lives on, nobody would answer for them.
    pub fn open(&self, connection: &Arc<Connection>) {
        if self.state.with(|state| state.holding) {
            connection.notify("", "Fetch.disable", json!({}));
        }
    }

    /// Stops holding requests unless a list needs it. The browser sends us the whole body of each
    /// request that it holds, which for a large upload is too much.
    pub fn spare_uploads(&self, connection: &Arc<Connection>) {
        if self.hosts.is_open() {
            self.open(connection);
        }
    }

    /// A line for each of the browser's own prompts that was avoided since this was last asked.
    pub fn avoided_prompts(&self) -> Vec<String> {
        self.prompts.take()
    }

    /// A navigation that was refused between commands is no failure of the next one.
    pub fn begin_command(&self) {
        self.state.with(|state| state.turned_back = None);
    }

    /// Fails if this command's navigation was refused. Otherwise it gives a line on the hosts that
    /// were refused for the first time.
    pub fn report(&self) -> Result<Option<String>> {
        self.state.with(|state| {
            if let Some(host) = state.turned_back.take() {
                return Err(self.hosts.error(&host));
            }
            let new = &state.refused[std::mem::replace(&mut state.told, state.refused.len())..];
            let (shown, rest) = new.split_at(new.len().min(MOST_SHOWN));
            let more =
                if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            Ok((!new.is_empty()).then(|| format!("blocked requests to {}{more}", shown.join(", "))))
        })
    }

    /// The origins that tabs show now, and that driven tabs have shown.
    pub fn origins(&self) -> Vec<String> {
        let mut origins = self.state.with(|state| state.visited.clone());
        self.watch
            .with(|state| origins.extend(state.tabs.iter().filter_map(|tab| origin(&tab.url))));
        let mut origins: Vec<_> = origins.into_iter().collect();
        origins.sort();
        origins
    }

    fn answer(&self, connection: &Arc<Connection>, session: &str, held: Params) {
        let id = &held.request_id;
        // On a borrowed link, other sessions and their requests are someone else's.
        let is_ours = match session {
            "" => self.state.with(|state| state.holding),
            _ => self.watch.with(|state| state.tabs.iter().any(|tab| tab.session == session)),
        };
        if !is_ours {
            return;
        }
        if !session.is_empty() {
            // Only the tab that reads and writes local storage asks for its own requests.
            // Its policy keeps the browser from asking the real site for an icon as the tab closes.
            let headers = json!([
                { "name": "Content-Type", "value": "text/plain" },
                { "name": "Content-Security-Policy", "value": "default-src 'none'" },
            ]);
            let empty = json!({ "requestId": id, "responseCode": 200, "responseHeaders": headers, "body": "" });
            return connection.notify(session, "Fetch.fulfillRequest", empty);
        }
        let (is_current, is_driven) = self.watch.with(|state| {
            (
                state.current == held.frame_id,
                state.tab(&held.frame_id).is_some_and(|tab| tab.driven),
            )
        });
        let is_theirs =
            !is_driven && self.state.with(|state| state.theirs.contains(&held.frame_id));
        let Some(host) = self.hosts.refused(&held.request.url).filter(|_| !is_theirs) else {
            return connection.notify("", "Fetch.continueRequest", json!({ "requestId": id }));
        };
        let is_document = held.resource_type == "Document";
        self.note(host, is_document && is_current);
        // An aborted navigation leaves the tab on its page; any other failure shows an error page.
        let reason = if is_document { "Aborted" } else { "BlockedByClient" };
        connection.notify(
            "",
            "Fetch.failRequest",
            json!({ "requestId": id, "errorReason": reason }),
        );
    }

    fn note(&self, host: String, turned_back: bool) {
        self.state.with(|state| {
            if turned_back {
                state.turned_back = Some(host.clone());
            }
            if state.refused.len() < MOST_KEPT && !state.refused.contains(&host) {
                state.refused.push(host);
            }
        });
    }
}

impl Listener for Gate {
    fn event(&self, connection: &Arc<Connection>, event: &Event) {
        let params = || event.params::<Params>().unwrap_or_default();
        self.prompts.avoid(connection, &self.watch, event);
        match event.method {
            "Fetch.requestPaused" => self.answer(connection, event.session, params()),
            // The new tab's request may come only after the command that opened it has ended.
            "Page.windowOpen" => {
                self.hosts
                    .refused(&params().url)
                    .into_iter()
                    .for_each(|host| self.note(host, true));
            }
            "Page.frameNavigated" => {
                let Place { url, parent_id } = params().frame;
                self.state.with(|state| {
                    let kept = parent_id.is_none() && state.visited.len() < MOST_KEPT;
                    state.visited.extend(origin(&url).filter(|_| kept));
                });
            }
            _ => {}
        }
        self.watch.event(connection, event);
    }

    fn closed(&self) {
        self.watch.closed();
    }
}

/// The scheme, host and port of a web page's URL.
pub fn origin(url: &str) -> Option<String> {
    let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    Some(url.origin().ascii_serialization())
}

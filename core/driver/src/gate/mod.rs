//! Answers the requests that the browser holds for us, and notes where pages have been.
//!
//! With any rule or route, the browser holds every request of every tab, frame and worker, and each
//! step of a redirect, until it is let through, answered or refused here. A browser that we launched
//! holds them even with none, because only then does it let us answer a sign-in challenge.

mod holding;
mod refusals;
mod requests;

use std::{
    collections::{HashSet, VecDeque},
    sync::Arc,
};

use futures_util::future::join_all;
use serde::Deserialize;
use serde_json::json;
use tabhand_base::{Code, Error, Result, lock::Lock, ports::within};

use self::{holding::Holding, refusals::Refusals};
pub use crate::network::origin_of as origin;
use crate::{
    AllowedHosts,
    cdp::{Connection, Event, Listener},
    network::{Access, Archive, Replay, Route},
    prompts::Prompts,
    tabs::Reach,
    watch::Watch,
};

const MOST_VISITED: usize = 1000;
/// How long frames get to begin handing over their requests. One may be frozen.
const SWITCHING: std::time::Duration = std::time::Duration::from_secs(2);

/// What holds for all of a browser's requests, as long as it lasts.
#[derive(Clone, Default)]
pub struct Rules {
    pub hosts: AllowedHosts,
    pub read_only: bool,
    pub access: Arc<Access>,
    /// The only source of responses, if there is one.
    pub archive: Option<Arc<Archive>>,
}

/// Sees every event before the watch does.
pub struct Gate {
    watch: Arc<Watch>,
    rules: Rules,
    holding: Arc<Holding>,
    state: Lock<State>,
    prompts: Prompts,
}

#[derive(Default)]
struct State {
    /// The tabs that an attached browser's user had open. They are left alone until driven.
    theirs: Vec<String>,
    refusals: Refusals,
    visited: HashSet<String>,
    /// Oldest first.
    routes: Vec<Route>,
    replay: Option<Replay>,
    /// The latest requests that met a challenge.
    sign_ins: VecDeque<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Params {
    frame: Frame,
    url: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Frame {
    url: String,
    parent_id: Option<String>,
}

impl Gate {
    pub fn new(watch: Arc<Watch>, rules: Rules) -> Self {
        let state = State { replay: rules.archive.clone().map(Replay::new), ..State::default() };
        Self {
            watch,
            rules,
            holding: Arc::default(),
            state: Lock::new(state),
            prompts: Prompts::default(),
        }
    }

    /// The gate of another context of the same Chrome. It has the same rules, and no routes.
    pub fn for_isolated(&self, watch: Arc<Watch>) -> Self {
        Self { holding: self.holding.clone(), ..Self::new(watch, self.rules.clone()) }
    }

    /// Starts holding requests, if there is a reason. With a rule, a browser that can't do so is
    /// not driven.
    pub async fn shut(&self, connection: &Arc<Connection>, reach: Reach) -> Result<()> {
        let Rules { hosts, read_only, access, archive } = &self.rules;
        let owned = self.watch.with(|state| state.setup.owned);
        if connection.context().is_some() {
            return Ok(());
        }
        if !hosts.is_open() || *read_only || !access.is_empty() || archive.is_some() {
            self.hold(connection, reach, owned || !access.is_empty()).await?;
        } else if owned && reach == Reach::Browser {
            self.holding.start(connection, false, true);
        }
        Ok(())
    }

    async fn hold(
        &self,
        connection: &Arc<Connection>,
        reach: Reach,
        challenges: bool,
    ) -> Result<()> {
        if reach == Reach::Page {
            let message = "this transport reaches a single page, so it can't hold all its requests";
            return Err(Error::new(Code::Unsupported, message)
                .with_hint("Connect to the whole browser for routes and rules about requests."));
        }
        let theirs = self.watch.with(|state| {
            state.tabs.iter().filter(|tab| !tab.driven).map(|tab| tab.id.clone()).collect()
        });
        let Some(starting) = self.holding.start(connection, true, challenges) else {
            return Ok(());
        };
        self.state.with(|state| state.theirs = theirs);
        starting.await?;
        // A document that is open goes on as before, until its own session is asked to hold some.
        let none = json!({ "patterns": [{ "urlPattern": "tabhand:" }] });
        let sessions = self.watch.with(|state| state.sessions());
        let asked =
            sessions.iter().map(|(it, _)| connection.send(it, "Fetch.enable", none.clone()));
        within(&*self.watch.clock, SWITCHING, join_all(asked)).await;
        Ok(())
    }

    /// Stops holding requests. On a link that lives on, nobody would answer for them.
    pub fn open(&self, connection: &Arc<Connection>) {
        self.holding.stop(connection, true);
    }

    /// Stops holding requests unless something needs it. The browser sends us the whole body of each
    /// request that it holds, which for a large upload is too much.
    pub fn spare_uploads(&self, connection: &Arc<Connection>) {
        self.holding.stop(connection, false);
    }

    /// Adds a route, in place of any with the same pattern.
    pub async fn add_route(
        &self,
        connection: &Arc<Connection>,
        reach: Reach,
        route: Route,
    ) -> Result<()> {
        self.hold(connection, reach, false).await?;
        self.with_routes(|routes| {
            routes.retain(|old| old.pattern.text != route.pattern.text);
            routes.push(route);
        });
        Ok(())
    }

    pub fn with_routes<R>(&self, work: impl FnOnce(&mut Vec<Route>) -> R) -> R {
        self.state.with(|state| work(&mut state.routes))
    }

    /// A line for each of the browser's own prompts that was avoided since this was last asked.
    pub fn avoided_prompts(&self) -> Vec<String> {
        self.prompts.take()
    }

    /// A navigation that was refused between commands is no failure of the next one.
    pub fn begin_command(&self) {
        self.state.with(|state| state.refusals.turned_back = None);
    }

    /// Fails if this command's navigation was refused. Otherwise it gives lines on what else was.
    pub fn report(&self) -> Result<Vec<String>> {
        self.state.with(|state| state.refusals.report())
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
}

impl Listener for Gate {
    fn event(&self, connection: &Arc<Connection>, event: &Event) {
        let params = || event.params::<Params>().unwrap_or_default();
        let held = || event.params().unwrap_or_default();
        self.prompts.avoid(&self.watch, event);
        match event.method {
            "Fetch.requestPaused" => self.answer(connection, event.session, held()),
            "Fetch.authRequired" if event.session.is_empty() && self.holding.is_on() => {
                self.sign_in(connection, held())
            }
            // The new tab's request may come only after the command that opened it has ended.
            "Page.windowOpen" => {
                if let Some(host) = self.rules.hosts.refused(&params().url) {
                    self.refuse_host(host, true);
                }
            }
            "Page.frameNavigated" => {
                let Frame { url, parent_id } = params().frame;
                let origin = origin(&url).filter(|_| parent_id.is_none());
                if let Some(origin) = origin {
                    self.watch.end_seeding(connection, event.session, &origin);
                    self.state.with(|state| {
                        state.visited.extend((state.visited.len() < MOST_VISITED).then_some(origin))
                    });
                }
            }
            _ => {}
        }
        self.watch.event(connection, event);
    }

    fn closed(&self) {
        self.watch.closed();
    }
}

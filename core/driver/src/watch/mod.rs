//! What the browser's events have told us: tabs, navigations, dialogs, requests and downloads.
//!
//! The core never spawns, so all of this is updated as each frame is pushed in. Commands read it,
//! and wait on it with [`Watch::until`].

mod console;
mod download;
mod events;
mod flights;
mod hooks;
pub mod secrets;
mod sent;
mod sockets;
mod tab;
mod traffic;

use std::{collections::HashMap, sync::Arc, time::Duration};

use serde_json::{Value, json};

pub use self::{
    console::{Level, Message},
    download::Download,
    events::TargetInfo,
    flights::Flight,
    sent::{Sent, SentLog},
    tab::Tab,
};
use tabhand_base::{lock::Lock, ports::Clock};

use crate::cdp::{Connection, Pending};
pub use crate::request::Request;

/// A call to make once the state is unlocked: its session, method and parameters.
type Outgoing = (String, &'static str, Value);

pub struct Watch {
    state: Lock<State>,
    changed: event_listener::Event,
    pub clock: Arc<dyn Clock>,
}

#[derive(Default)]
pub struct State {
    /// Oldest first.
    pub tabs: Vec<Tab>,
    /// The id of the tab that commands go to. It may have closed since.
    pub current: String,
    /// The tab that each session belongs to, cross-site frames' sessions included.
    sessions: HashMap<String, String>,
    /// Downloads that no result has told the end of.
    pub downloads: Vec<Download>,
    pub downloads_begun: u64,
    pub secrets: secrets::Secrets,
    pub sent: SentLog,
    pub closed: bool,
    /// The shortest time in which a page has answered a call.
    pub round_trip: Option<Duration>,
    pub setup: Setup,
    /// The call that put the hooks on the transport's own session. That one outlives us.
    own_hooks: Option<Pending>,
}

/// How a tab is set up for driving.
#[derive(Default, Clone, Copy)]
pub struct Setup {
    pub owned: bool,
    /// Whether new targets wait for us, so that none of their events is missed. A transport to a
    /// single page may have no way to tell them to go on.
    pub pauses: bool,
    pub viewport: Option<(u32, u32)>,
    /// Whether hooks go into each page's own world.
    pub hooks: bool,
    /// Names the events that the hooks and the page script talk through. No page knows it.
    pub word: u64,
}

impl Watch {
    pub fn new(clock: Arc<dyn Clock>) -> Self {
        Self { state: Lock::default(), changed: event_listener::Event::new(), clock }
    }

    pub fn with<R>(&self, read: impl FnOnce(&mut State) -> R) -> R {
        self.state.with(read)
    }

    /// Waits until `found` gives something. Cancel-safe.
    pub async fn until<T>(&self, mut found: impl FnMut(&mut State) -> Option<T>) -> T {
        loop {
            let changed = self.changed.listen();
            if let Some(value) = self.with(&mut found) {
                return value;
            }
            changed.await;
        }
    }

    /// Starts following a tab's events, unless that has been done.
    pub fn drive(&self, connection: &Arc<Connection>, tab: &str) {
        self.send_all(connection, self.with(|state| state.drive(tab)));
    }

    fn send_all(&self, connection: &Arc<Connection>, calls: Vec<Outgoing>) {
        for (session, method, params) in calls {
            let call = connection.send(&session, method, params);
            if session.is_empty() && method == hooks::ADD {
                self.with(|state| state.own_hooks.replace(call));
            }
        }
    }
}

impl State {
    pub fn tab(&mut self, id: &str) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.id == id)
    }

    /// Whether a session belongs to one of our tabs.
    pub(crate) fn follows(&self, session: &str) -> bool {
        self.sessions.contains_key(session)
    }

    pub fn add_tab(&mut self, info: TargetInfo, session: &str) {
        self.sessions.insert(session.to_owned(), info.target_id.clone());
        let mut tab = Tab::new(info.target_id.clone(), session.to_owned());
        tab.opener = info.opener_id.clone();
        tab.shares_scripts = info.can_access_opener;
        self.tabs.push(tab);
        self.retitle(&info);
    }

    /// Takes in a tab's title and, if its events aren't followed, its address.
    pub fn retitle(&mut self, info: &TargetInfo) {
        let (title, url) = (self.secrets.mask_url(&info.title), self.secrets.mask_url(&info.url));
        if let Some(tab) = self.tab(&info.target_id) {
            tab.title = title;
            if !tab.driven {
                tab.url = url;
            }
        }
    }

    /// The tab whose dialog holds up `id`: itself, or a window that shares its script thread.
    pub fn blocker(&mut self, id: &str) -> Option<&mut Tab> {
        let own = self.tabs.iter().find(|tab| tab.id == id)?;
        let opened =
            |opener: &Tab, tab: &Tab| tab.shares_scripts && tab.opener.as_ref() == Some(&opener.id);
        let related = |tab: &Tab| tab.id == id || opened(own, tab) || opened(tab, own);
        let index = self.tabs.iter().position(|tab| tab.dialog.is_some() && related(tab))?;
        self.tabs.get_mut(index)
    }

    fn drive(&mut self, id: &str) -> Vec<Outgoing> {
        let setup = self.setup;
        let Some(tab) = self.tab(id).filter(|tab| !tab.driven) else { return Vec::new() };
        tab.driven = true;
        let mut calls = setup.for_frames(&tab.session);
        let mut add = |method, params| calls.push((tab.session.clone(), method, params));
        add("Inspector.enable", json!({}));
        if let Some((width, height)) = setup.viewport {
            add("Emulation.setDeviceMetricsOverride", metrics(width, height, 1.0));
        }
        calls
    }
}

impl Setup {
    /// What every session that holds documents needs.
    fn for_frames(self, session: &str) -> Vec<Outgoing> {
        let attach =
            json!({ "autoAttach": true, "waitForDebuggerOnStart": self.pauses, "flatten": true });
        let calls = [
            ("Page.enable", json!({})),
            ("Runtime.enable", json!({})),
            ("Network.enable", network_options()),
            ("Target.setAutoAttach", attach),
            ("Page.setInterceptFileChooserDialog", json!({ "enabled": self.owned })),
        ];
        // The prompt for a passkey would block all input, and no call closes it.
        let passkeys = self.owned.then(|| ("WebAuthn.enable", json!({ "enableUI": false })));
        let hooks = self.hooks.then(|| (hooks::ADD, hooks::installation(self.word)));
        calls
            .into_iter()
            .chain(hooks)
            .chain(passkeys)
            .map(|(method, params)| (session.to_owned(), method, params))
            .collect()
    }
}

/// Responses' bodies are never asked for, so the browser needn't keep them.
fn network_options() -> Value {
    json!({ "maxTotalBufferSize": 1024, "maxResourceBufferSize": 1024, "maxPostDataSize": sent::LARGEST_BODY })
}

/// The parameters of `Emulation.setDeviceMetricsOverride`.
pub fn metrics(width: u32, height: u32, scale: f64) -> Value {
    json!({ "width": width, "height": height, "deviceScaleFactor": scale, "mobile": false })
}

//! Sends each event to what it is about, and sets up targets as they appear.

use std::{sync::Arc, time::Duration};

use serde::Deserialize;
use serde_json::json;

use super::{Holder, Outgoing, State, Watch, exchanges::Source};
use crate::cdp::{Connection, Event, Listener};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TargetInfo {
    pub target_id: String,
    pub r#type: String,
    pub subtype: Option<String>,
    pub title: String,
    pub url: String,
    pub opener_id: Option<String>,
    pub can_access_opener: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Attachment {
    session_id: String,
    target_info: TargetInfo,
    waiting_for_debugger: bool,
}

impl Listener for Watch {
    fn event(&self, connection: &Arc<Connection>, event: &Event) {
        let now = self.clock.now();
        match event.method {
            "Target.attachedToTarget" => {
                let attachment = event.params().unwrap_or_default();
                self.send_all(
                    connection,
                    self.with(|state| state.attach(event.session, attachment)),
                );
            }
            "Target.detachedFromTarget" => {
                let Some(Attachment { session_id, .. }) = event.params() else { return };
                for session in self.with(|state| state.detach(&session_id)) {
                    connection.abandon(&session, "its target closed");
                }
            }
            _ => drop(self.with(|state| state.take(connection, event, now))),
        }
        self.changed.notify(usize::MAX);
    }

    fn closed(&self) {
        self.with(|state| state.closed = true);
        self.changed.notify(usize::MAX);
    }
}

impl State {
    fn take(&mut self, connection: &Arc<Connection>, event: &Event, now: Duration) -> Option<()> {
        if event.method.ends_with(".downloadWillBegin")
            || event.method.ends_with(".downloadProgress")
        {
            self.take_download(event);
        }
        if event.method == "Runtime.bindingCalled" {
            return self.secrets.take(event);
        }
        self.sent.take(event, &self.secrets.vault);
        let id = self.sessions.get(event.session).or(self.workers.get(event.session))?;
        let is_logged = self.tabs.iter().any(|tab| tab.id == *id && !tab.traffic.unlogged);
        let (tab, secrets) = (is_logged.then_some(&**id), &self.secrets);
        self.exchanges.take(event, Source { connection, tab, now, secrets });
        let id = self.sessions.get(event.session)?;
        self.tabs.iter_mut().find(|tab| tab.id == *id)?.take(event, now, &self.secrets)
    }

    fn attach(&mut self, parent: &str, attachment: Attachment) -> Vec<Outgoing> {
        let Attachment { session_id: session, target_info: info, waiting_for_debugger } =
            attachment;
        let id = info.target_id.clone();
        let mut calls = Vec::new();
        match (info.r#type.as_str(), self.sessions.get(parent).cloned()) {
            ("page", None) if info.subtype.is_none() && self.tab(&id).is_none() => {
                let opened_by_ours = self
                    .tabs
                    .iter()
                    .any(|tab| tab.driven && info.opener_id.as_ref() == Some(&tab.id));
                self.tabs.iter_mut().for_each(|tab| tab.tab_asked = None);
                self.add_tab(info, &session);
                if self.setup.owned && waiting_for_debugger || opened_by_ours {
                    calls = self.drive(&id);
                }
            }
            ("iframe", Some(tab)) => {
                if let Some(tab) = self.tab(&tab) {
                    tab.remote_frames.insert(id, session.clone());
                }
                self.sessions.insert(session.clone(), tab);
                calls = self.setup.for_frames(&session);
                calls.extend(self.furnish(&session, Holder::Frame));
            }
            // Their requests are logged, and not waited for.
            ("worker" | "service_worker", Some(tab)) => {
                self.workers.insert(session.clone(), tab);
                calls.push((session.clone(), "Network.enable", super::network_options()));
                calls.extend(self.furnish(&session, Holder::Worker));
            }
            _ => {}
        }
        if waiting_for_debugger {
            calls.push((session, "Runtime.runIfWaitingForDebugger", json!({})));
        }
        calls
    }

    /// Forgets a session, and gives every session that ends with it.
    fn detach(&mut self, session: &str) -> Vec<String> {
        let mut ended = vec![session.to_owned()];
        for tab in &mut self.tabs {
            let whole = tab.session == session;
            for (frame, session) in tab.remote_frames.extract_if(|_, own| whole || own == session) {
                tab.traffic.flights.abandon(|id, _| id == frame);
                ended.push(session);
            }
        }
        self.tabs.retain(|tab| tab.session != session);
        self.sessions.retain(|session, _| !ended.contains(session));
        let tabs = &self.tabs;
        self.workers.retain(|own, tab| own != session && tabs.iter().any(|it| it.id == *tab));
        self.seeds.retain(|seed| seed.session != session);
        ended
    }
}

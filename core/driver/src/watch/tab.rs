//! One tab, as its events describe it.

use std::{collections::HashMap, time::Duration};

use serde::Deserialize;
use serde_json::Value;

use super::{console::Console, secrets::Secrets, traffic::Traffic};
use crate::{cdp, event::Event};

#[derive(Default)]
pub struct Tab {
    /// Its target id, which is also its main frame's id.
    pub id: String,
    pub session: String,
    pub opener: Option<String>,
    pub(super) shares_scripts: bool,
    pub url: String,
    pub title: String,
    /// Whether its events are followed. Other people's tabs are only listed.
    pub driven: bool,
    /// Whether it has been told to act as the focused tab.
    pub awake: bool,
    pub crashed: bool,
    pub dialog: Option<Event>,
    /// The address of the document that opened the latest dialog.
    pub dialog_url: String,
    pub dialogs_closed: u64,
    pub navigation: Navigation,
    /// How many documents its frames have had.
    pub frame_commits: u64,
    /// The session of each frame that runs in another process.
    pub remote_frames: HashMap<String, String>,
    pub traffic: Traffic,
    pub console: Console,
    /// The data of a native drag that has started.
    pub drag: Option<Value>,
    pub chooser: Option<Chooser>,
    /// When the page last asked for a new tab that hasn't appeared yet.
    pub tab_asked: Option<Duration>,
}

/// The main frame's navigations.
#[derive(Default, Clone)]
pub struct Navigation {
    /// When one was asked for that hasn't started yet. It may never start.
    pub asked: Option<Duration>,
    /// The address and loader of one that has started and not yet ended.
    pub pending: Option<(String, String)>,
    /// How many documents have been committed.
    pub commits: u64,
    /// The HTTP status of the current document.
    pub status: Option<u16>,
    /// Why the current document is the browser's error page.
    pub error: Option<String>,
}

/// A file picker that the page opened.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Chooser {
    #[serde(skip)]
    pub session: String,
    pub mode: String,
    pub backend_node_id: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct FrameEvent {
    frame_id: String,
    url: String,
    loader_id: String,
    disposition: String,
    navigation_type: String,
    reason: String,
    frame: Frame,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Frame {
    id: String,
    parent_id: Option<String>,
    loader_id: String,
    url: String,
    url_fragment: String,
    unreachable_url: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct DialogEvent {
    r#type: String,
    message: String,
    default_prompt: String,
    url: String,
    result: bool,
}

impl Tab {
    pub(super) fn new(id: String, session: String) -> Self {
        Self { traffic: Traffic::new(id.clone()), id, session, ..Self::default() }
    }

    pub(super) fn take(
        &mut self,
        event: &cdp::Event,
        now: Duration,
        secrets: &Secrets,
    ) -> Option<()> {
        let own = event.session == self.session;
        match event.method.split_once('.')? {
            ("Network", _) => {
                let cancelled = self.traffic.take(event, now, secrets)?;
                self.navigation.pending.take_if(|(_, loader)| *loader == cancelled);
            }
            ("Runtime", _) => self.console.take(event, secrets)?,
            ("Inspector", "targetCrashed") if own => {
                (self.crashed, self.dialog, self.navigation.pending) = (true, None, None);
            }
            ("Inspector", "targetReloadedAfterCrash") if own => self.crashed = false,
            ("Input", "dragIntercepted") => {
                self.drag = Some(event.params::<Value>()?["data"].take())
            }
            ("Page", "fileChooserOpened") => {
                self.chooser =
                    Some(Chooser { session: event.session.to_owned(), ..event.params()? });
            }
            ("Page", "javascriptDialogOpening") => {
                let DialogEvent { r#type: kind, message, default_prompt, url, .. } =
                    event.params()?;
                self.dialog_url = url;
                let default_value = (kind == "prompt").then_some(default_prompt);
                self.dialog = Some(Event::Dialog { kind, message, default_value });
            }
            ("Page", "javascriptDialogClosed") => {
                self.close_dialog(event.params::<DialogEvent>()?.result, now)
            }
            ("Page", "windowOpen") => self.tab_asked = Some(now),
            ("Page", name) => self.take_frame_event(name, event.params()?, now, secrets),
            _ => {}
        }
        Some(())
    }

    pub fn close_dialog(&mut self, accepted: bool, now: Duration) {
        self.dialogs_closed += 1;
        if matches!(self.dialog.take(), Some(Event::Dialog { kind, .. }) if kind == "beforeunload")
        {
            self.navigation.asked = (accepted && self.navigation.pending.is_none()).then_some(now);
            self.navigation.pending.take_if(|_| !accepted);
        }
    }

    fn take_frame_event(
        &mut self,
        name: &str,
        event: FrameEvent,
        now: Duration,
        secrets: &Secrets,
    ) {
        let main = event.frame_id == self.id;
        let navigation = &mut self.navigation;
        match name {
            "frameRequestedNavigation" if event.disposition.starts_with("new") => {
                self.tab_asked = Some(now)
            }
            "frameRequestedNavigation" if main => navigation.asked = Some(now),
            "frameStartedNavigating" if main && !event.navigation_type.ends_with("ameDocument") => {
                navigation.asked = None;
                navigation.pending = Some((secrets.mask_url(&event.url), event.loader_id));
            }
            "navigatedWithinDocument" if main => {
                navigation.asked = None;
                self.url = secrets.mask_url(&event.url);
            }
            "frameStoppedLoading" if main => navigation.pending = None,
            "downloadWillBegin" if main => (navigation.asked, navigation.pending) = (None, None),
            "frameDetached" if event.reason != "swap" => {
                self.traffic.flights.abandon(|frame, _| frame == event.frame_id)
            }
            "frameNavigated" => self.commit(event.frame, secrets),
            _ => {}
        }
    }

    fn commit(&mut self, frame: Frame, secrets: &Secrets) {
        let main = frame.id == self.id && frame.parent_id.is_none();
        self.traffic
            .flights
            .abandon(|id, loader| (main || id == frame.id) && loader != frame.loader_id);
        if !main {
            self.frame_commits += 1;
            return;
        }
        self.traffic.sockets.open = 0;
        let (status, error) = self.traffic.outcome(&frame.loader_id);
        let failed = frame.unreachable_url.is_some() && status.is_none_or(|status| status < 400);
        self.navigation = Navigation {
            commits: self.navigation.commits + 1,
            status,
            error: failed.then(|| error.unwrap_or_else(|| "the page could not be reached".into())),
            ..Navigation::default()
        };
        self.url =
            secrets.mask_url(&frame.unreachable_url.unwrap_or(frame.url + &frame.url_fragment));
        (self.crashed, self.dialog) = (false, None);
    }
}

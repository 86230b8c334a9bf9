//! What counts as an action's unfinished work, given what the events and the documents say.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_base::{
    choices,
    text::{clip, quote},
};

use super::Mark;
use crate::{
    event::DownloadState,
    page::script::{Activity, Exchange, Peer, ReadyState},
    watch::{Flight, State, Tab},
};

/// How long a picture or a font is waited for, and a new document that is still blank.
const ORNAMENTS: Duration = Duration::from_secs(1);
const BLANK: Duration = Duration::from_secs(1);
/// How long a timer that went past the hooks is given, which is enough for most debounces.
const UNHOOKED: Duration = Duration::from_millis(400);
/// How long a stream that may be there for good gets for its first data, and for more.
const STREAM_START: Duration = Duration::from_secs(2);
const STREAM_GAP: Duration = Duration::from_secs(1);
/// How many milliseconds a worker that owes a reply may be silent. It may be starting, or computing.
const OWED_REPLY: f64 = 2500.0;
const MOST_LISTED: usize = 5;

/// Something that was still at work when a result was made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PendingWork")]
pub struct Work {
    /// Its kind.
    pub r#type: WorkKind,
    /// What it is, as plain output says it.
    pub description: String,
}

choices! {
    enum WorkKind { Navigation, Load, Request, Reply, Timer, Busy, Animation, Changes, Download, Tab }
}

impl Work {
    pub fn new(r#type: WorkKind, description: impl Into<String>) -> Self {
        Self { r#type, description: description.into() }
    }
}

/// One moment of the wait after an action.
pub(super) struct Survey<'a> {
    pub mark: &'a Mark,
    /// The top document's is the first.
    pub activities: &'a [Activity],
    /// Whether the action brought a new document.
    pub is_load: bool,
    pub now: Duration,
    pub waited: Duration,
}

impl Survey<'_> {
    /// The unfinished work, and whether to linger for something that is too unsure to be named.
    pub fn of(&self, state: &mut State, id: &str) -> (Vec<Work>, bool) {
        let mut work = self.in_browser(state, id);
        let mut lingering = self.any(|it| it.hooked && it.unhooked_timers)
            && self.waited < UNHOOKED
            || self.activities[0].blank && self.is_load && self.waited < BLANK;
        if let Some(tab) = state.tab(id) {
            self.sort_requests(tab);
            let flights = tab.traffic.flights.since(self.mark.requests);
            for flight in flights.filter(|it| self.is_awaited(it)) {
                match flight.is_ornament() {
                    true => lingering = true,
                    false => {
                        work.push(Work::new(WorkKind::Request, flight.request.brief(&tab.url)))
                    }
                }
            }
            let seen = self.exchanges_seen(tab);
            let reported = self.activities.iter().flat_map(|it| &it.exchanges);
            work.extend(reported.chain(&seen).filter(|it| self.is_open(it)).map(|it| {
                let peer = match it.peer {
                    Peer::Socket => "a WebSocket",
                    Peer::Worker => "a worker",
                    Peer::Stream => "a stream",
                };
                Work::new(WorkKind::Reply, format!("replies from {peer}"))
            }));
        }
        work.truncate(MOST_LISTED);
        work.extend(self.in_documents());
        work.dedup();
        (work, lingering)
    }

    fn any(&self, holds: impl Fn(&Activity) -> bool) -> bool {
        self.activities.iter().any(holds)
    }

    /// Milliseconds since the action last changed a document.
    fn since_change(&self) -> f64 {
        self.activities.iter().map(|it| it.since_change).fold(f64::MAX, f64::min)
    }

    fn in_browser(&self, state: &State, id: &str) -> Vec<Work> {
        let opening = |tab: &&Tab| {
            let is_new = tab.driven && tab.id != id && !self.mark.tabs.contains(&tab.id);
            let loading = tab.navigation.pending.is_some() || tab.url.is_empty();
            is_new && tab.navigation.commits == 0 && tab.dialog.is_none() && loading
        };
        let tabs = state.tabs.iter().filter(opening).map(|_| Work::new(WorkKind::Tab, "a new tab"));
        let downloads = state
            .downloads
            .iter()
            .filter(|it| it.number > self.mark.downloads && it.state == DownloadState::Started);
        tabs.chain(downloads.map(|it| {
            Work::new(WorkKind::Download, format!("the download of {}", quote(&it.name)))
        }))
        .collect()
    }

    fn in_documents(&self) -> Vec<Work> {
        // A sign that may stay for good means work only while something is left that could end it.
        let could_end = self
            .any(|it| it.distant_timer || it.exchanges.iter().any(|it| it.since_heard.is_none()));
        let signs =
            self.activities.iter().flat_map(|it| &it.busy).filter(|it| it.certain || could_end);
        let signs = signs.take(2).map(|sign| {
            let words = sign.what.as_ref().map(|what| format!(" {}", quote(&clip(what, 50))));
            Work::new(
                WorkKind::Busy,
                format!("a {}{}", clip(&sign.kind, 30), words.unwrap_or_default()),
            )
        });
        let others = [
            (
                self.is_load && self.activities[0].ready_state != ReadyState::Complete,
                WorkKind::Load,
                "the page's load",
            ),
            (self.any(|it| it.timer), WorkKind::Timer, "a timer"),
            (self.any(|it| it.animating), WorkKind::Animation, "an animation"),
            (self.any(|it| it.changing), WorkKind::Changes, "the page keeps changing"),
        ];
        signs
            .chain(
                others.into_iter().filter(|it| it.0).map(|(_, kind, words)| Work::new(kind, words)),
            )
            .collect()
    }

    /// Tells the action's requests from those of polls, where the hooks can't.
    fn sort_requests(&self, tab: &mut Tab) {
        if !self.is_load && self.any(|it| !it.timeless && (!it.hooked || it.unhooked_timers)) {
            tab.traffic.flights.guess_polls(self.mark.requests);
        }
    }

    fn is_awaited(&self, flight: &Flight) -> bool {
        let silence = self.now.saturating_sub(flight.heard.unwrap_or(flight.began));
        let changed_lately = self.since_change() < ORNAMENTS.as_millis() as f64;
        let may_be_for_good = flight.is_event_stream() || self.is_load && flight.heard.is_some();
        let is_script = flight.request.resource_type == "Script";
        flight.is_open(self.now)
            && match () {
                // With no change, it is most likely a carousel's.
                () if flight.is_ornament() => changed_lately && self.now < flight.began + ORNAMENTS,
                () if !may_be_for_good || is_script => true,
                () if self.is_load && flight.is_event_stream() => {
                    silence < STREAM_GAP / 3
                        && (changed_lately || self.now < flight.began + STREAM_GAP)
                }
                () if flight.has_data => {
                    silence < STREAM_GAP
                        && (changed_lately || self.now < flight.began + STREAM_START)
                }
                () => silence < STREAM_START,
            }
    }

    /// The exchanges that the network's events show, and the hooks can't.
    fn exchanges_seen(&self, tab: &mut Tab) -> Vec<Exchange> {
        let (sockets, flights) = (tab.traffic.sockets, &mut tab.traffic.flights);
        let since = |time: Duration| self.now.saturating_sub(time).as_secs_f64() * 1000.0;
        let exchange = |peer, sent: Duration, heard: Option<Duration>| Exchange {
            peer,
            owes_reply: false,
            since_sent: since(sent),
            since_heard: heard.map(since),
            longest_gap: 0.0,
        };
        let mut seen = Vec::new();
        let unhooked = !self.activities[0].hooked;
        let sent =
            sockets.last_opened.max(if unhooked { sockets.last_sent } else { Duration::ZERO });
        if sent > self.mark.at && sockets.open > 0 {
            seen.push(exchange(
                Peer::Socket,
                sent,
                Some(sockets.last_heard).filter(|it| *it > sent),
            ));
        }
        let writes = flights.since(self.mark.requests).filter(|it| it.writes());
        if let Some((ended, began)) = writes.filter_map(|it| Some((it.ended?, it.began))).max() {
            let streams =
                flights.open_before(self.mark.requests).map(|it| it.heard.unwrap_or_default());
            let heard = streams.chain((sockets.open > 0).then_some(sockets.last_heard)).max();
            seen.extend(
                heard.map(|heard| {
                    exchange(Peer::Stream, ended, Some(heard).filter(|it| *it > began))
                }),
            );
        }
        seen
    }

    /// Nothing says which reply is the last, so an exchange ends with a silence.
    fn is_open(&self, exchange: &Exchange) -> bool {
        if exchange.owes_reply && !self.is_load {
            return exchange.since_heard.unwrap_or(exchange.since_sent) < OWED_REPLY;
        }
        // In milliseconds: the wait for a first reply, and the least wait for another.
        let (first, next): (f64, f64) = match exchange.peer {
            Peer::Socket => (600.0, 350.0),
            Peer::Worker => (600.0, 100.0),
            Peer::Stream => (300.0, 350.0),
        };
        // A feed never falls silent, so after a while only replies that change the page count.
        let matters = exchange.since_sent.min(self.since_change()) < 1000.0;
        match exchange.since_heard {
            None => exchange.since_sent < first,
            Some(silence) if !self.is_load && self.any(|it| it.busy_ended) => {
                matters && silence < 80.0
            }
            Some(silence) => {
                matters && silence < (1.25 * exchange.longest_gap).min(1000.0).max(next)
            }
        }
    }
}

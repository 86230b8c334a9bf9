//! Every request that a browser's pages send while a run is being recorded.

use std::collections::HashMap;

use serde::Deserialize;
use tabhand_base::text::clip;

use crate::{cdp::Event, vault::Vault};

/// A larger body isn't reported with its request.
pub(super) const LARGEST_BODY: usize = 256 << 10;
const LONGEST_URL: usize = 8000;
/// How much is held between two commands, in bytes.
const ROOM: usize = 64 << 20;

/// One request.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Sent {
    pub method: String,
    pub url: String,
    pub has_post_data: bool,
    pub post_data: Option<String>,
    #[serde(skip)]
    pub status: Option<u16>,
    /// The step of the recording that it was sent in.
    #[serde(skip)]
    pub step: usize,
}

#[derive(Clone, Default)]
pub struct SentLog {
    /// The step that is under way, or was the last. None unless a run is being recorded.
    pub step: Option<usize>,
    /// Those with no answer yet, by id, each with its place in the order of sending.
    open: HashMap<String, (usize, Sent)>,
    ended: Vec<Sent>,
    count: usize,
    bytes: usize,
    /// Whether any was dropped for want of room.
    pub overflowed: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Message {
    request_id: String,
    request: Option<Sent>,
    #[serde(alias = "redirectResponse")]
    response: Option<Answer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    status: u16,
}

impl SentLog {
    pub(super) fn take(&mut self, event: &Event, vault: &Vault) -> Option<()> {
        let step = self.step?;
        let name = event.method.strip_prefix("Network.")?;
        matches!(name, "requestWillBeSent" | "responseReceived" | "loadingFailed").then_some(())?;
        let Message { request_id, request, response } = event.params()?;
        // A redirect ends one request and begins another, under the same id.
        if let Some((_, earlier)) = self.open.remove(&request_id) {
            self.ended.push(Sent { status: response.map(|it| it.status), ..earlier });
        }
        let mut sent = request.filter(|it| it.url.starts_with("http"))?;
        sent.post_data.iter_mut().chain([&mut sent.url]).for_each(|text| vault.mask(text));
        self.bytes +=
            sent.url.len().min(LONGEST_URL) + sent.post_data.as_ref().map_or(0, String::len);
        self.overflowed |= self.bytes > ROOM;
        self.count += 1;
        let sent = Sent { url: clip(&sent.url, LONGEST_URL), step, ..sent };
        self.open.extend((self.bytes <= ROOM).then_some((request_id, (self.count, sent))));
        Some(())
    }

    /// Gives up those that have ended, and with `all` the others too.
    pub fn drain(&mut self, all: bool) -> Vec<Sent> {
        let mut open: Vec<_> = self.open.extract_if(|_, _| all).map(|(_, it)| it).collect();
        open.sort_by_key(|(order, _)| *order);
        self.bytes = 0;
        self.ended.drain(..).chain(open.into_iter().map(|(_, sent)| sent)).collect()
    }
}

//! A tab's requests from start to end, for the action that waits for them and reports how they went.

use std::{
    collections::{HashSet, VecDeque},
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use crate::request::Request;

const MOST_KEPT: usize = 1000;
/// The body of a `no-store` fetch moves only when the page reads it, so one that the page ignores
/// never ends. It counts as ended after this much silence once it has all come, or after the longer
/// silence if more may come.
const UNREAD: Duration = Duration::from_millis(150);
const UNREAD_STREAM: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Flights {
    /// Oldest first, ended ones too.
    all: VecDeque<Flight>,
    /// How many have started.
    pub started: u64,
    /// When one last ended.
    pub last_end: Duration,
    /// Whether an action is under way.
    acting: bool,
    /// The patterns of the addresses that the page asks for by itself.
    polled: HashSet<u64>,
    /// The pattern of the last poll that the hooks named. They speak of its next request a moment
    /// after that has started.
    last_poll: Option<u64>,
}

pub struct Flight {
    id: String,
    number: u64,
    frame: String,
    loader: String,
    /// Hashes of its address, which may hold a password, and of that without its numbers.
    address: u64,
    pattern: u64,
    pub request: Request,
    pub began: Duration,
    /// When its headers or a part of its body last came.
    pub heard: Option<Duration>,
    pub has_data: bool,
    pub ended: Option<Duration>,
    /// What is left of a body that may never be read.
    unread: Option<Unread>,
    /// Whether it is a poll's, once the hooks have said.
    poll: Option<bool>,
    /// Whether its end is no news: it was cancelled, or a result has told of it.
    pub told: bool,
}

/// What is still to come of the body of a `no-store` fetch.
#[derive(Clone, Copy)]
pub(super) enum Unread {
    Bytes(u64),
    Unsized,
}

impl Flight {
    pub fn is_open(&self, now: Duration) -> bool {
        let silence = now.saturating_sub(self.heard.unwrap_or(now));
        self.ended.is_none()
            && match self.unread {
                None => true,
                Some(Unread::Bytes(0)) => silence < UNREAD,
                Some(_) => silence < UNREAD_STREAM,
            }
    }

    pub fn is_event_stream(&self) -> bool {
        self.request.resource_type == "EventSource"
    }

    /// Whether it is for something that is only drawn, and so changes no text.
    pub fn is_ornament(&self) -> bool {
        matches!(&*self.request.resource_type, "Image" | "Font")
    }

    pub fn writes(&self) -> bool {
        !matches!(&*self.request.method, "GET" | "HEAD" | "OPTIONS")
    }

    pub(super) fn answered(&mut self, now: Duration, unread: Option<Unread>) {
        (self.heard, self.unread) = (Some(now), unread);
    }

    pub(super) fn got_data(&mut self, now: Duration, bytes: u64) {
        (self.heard, self.has_data) = (Some(now), true);
        if let Some(Unread::Bytes(left)) = &mut self.unread {
            *left = left.saturating_sub(bytes);
        }
    }
}

impl Flights {
    /// Takes in a request for `url`, which is not masked.
    pub(super) fn start(
        &mut self,
        [id, frame, loader]: [String; 3],
        url: &str,
        request: Request,
        now: Duration,
    ) {
        // A redirect keeps its id, and is the same request to the page.
        if self.find(&id).is_some() {
            return;
        }
        if self.all.len() == MOST_KEPT {
            self.all.remove(self.all.iter().position(|it| it.ended.is_some()).unwrap_or(0));
        }
        let pattern = hash(url.replace(|c: char| c.is_ascii_digit() || c == '.', ""));
        if !self.acting && self.polled.len() < MOST_KEPT {
            self.polled.insert(pattern);
        }
        self.started += 1;
        self.all.push_back(Flight {
            id,
            number: self.started,
            frame,
            loader,
            address: hash(url),
            pattern,
            request,
            began: now,
            heard: None,
            has_data: false,
            ended: None,
            unread: None,
            poll: None,
            told: false,
        });
    }

    /// The request `id`, unless it has ended.
    pub(super) fn find(&mut self, id: &str) -> Option<&mut Flight> {
        self.all.iter_mut().rev().find(|it| it.ended.is_none() && it.id == id)
    }

    /// Forgets the requests whose document has gone; `gone` gets their frame and loader.
    pub(super) fn abandon(&mut self, gone: impl Fn(&str, &str) -> bool) {
        self.all.retain(|it| it.ended.is_some() || !gone(&it.frame, &it.loader));
    }

    /// Notes whether an action is under way. What is open when one begins may be a long poll.
    pub fn set_acting(&mut self, acting: bool) {
        self.acting = acting;
        let open = self.all.iter().filter(|it| acting && it.ended.is_none());
        self.polled
            .extend(open.take(MOST_KEPT.saturating_sub(self.polled.len())).map(|it| it.pattern));
    }

    /// Takes in what the hooks say of the last request for `url` after number `started` that they
    /// haven't spoken of yet.
    pub fn attribute(&mut self, started: u64, url: &str, is_poll: bool) {
        let address = hash(url);
        let unclaimed =
            |it: &&mut Flight| it.number > started && it.poll.is_none() && it.address == address;
        if let Some(flight) = self.all.iter_mut().rev().find(unclaimed) {
            flight.poll = Some(is_poll);
            self.last_poll = if is_poll { Some(flight.pattern) } else { self.last_poll };
        }
    }

    /// With no hooks to ask, a request is a poll's if the page has made one like it by itself.
    pub fn guess_polls(&mut self, started: u64) {
        for flight in self.all.iter_mut().filter(|it| it.number > started) {
            flight.poll.get_or_insert(self.polled.contains(&flight.pattern));
        }
    }

    /// The requests after number `started` that aren't polls'.
    pub fn since(&mut self, started: u64) -> impl Iterator<Item = &mut Flight> {
        let last_poll = self.last_poll;
        let is_poll = move |it: &Flight| it.poll.unwrap_or(last_poll == Some(it.pattern));
        self.all.iter_mut().filter(move |it| it.number > started && !is_poll(it))
    }

    /// The requests up to number `started` that are still open, and so may bring a reply.
    pub fn open_before(&self, started: u64) -> impl Iterator<Item = &Flight> {
        self.all.iter().filter(move |it| it.number <= started && it.ended.is_none())
    }

    /// Whether any request is open, other than an event stream.
    pub fn any_open(&self, now: Duration) -> bool {
        self.all.iter().any(|it| it.is_open(now) && !it.is_event_stream())
    }
}

fn hash(text: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

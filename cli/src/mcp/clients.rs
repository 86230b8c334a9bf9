//! The clients of `mcp --http`. Each has a session, and so a browser, of its own.

use std::{
    collections::HashMap,
    convert::Infallible,
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use tabhand_base::lock::Lock;
use tabhand_core::{Caller, Code, Command, Error, Reply, Result};
use tabhand_host::{Session, SessionOptions};
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

use super::recording;

/// How long a client that has no browser, and isn't heard of, is remembered.
pub const REMEMBERED: Duration = Duration::from_secs(24 * 3600);
/// How long a client whose stream broke gets to open another.
const RECONNECTING: Duration = Duration::from_secs(5);
const CHECK_EVERY: Duration = Duration::from_millis(500);
const CLOSED: &str = "notice: the previous browser was closed, as its client was idle or away";

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ClientId {
    /// The id that the handshake gave it.
    Session(String),
    /// The end of its URL.
    Named(String),
}

pub struct Settings {
    /// Each client's session has these, with a number added to the name.
    pub options: SessionOptions,
    pub caller: Caller,
    pub recording: recording::Flags,
    pub most_browsers: usize,
    pub idle_limit: Option<Duration>,
}

pub struct Clients {
    settings: Settings,
    known: Lock<HashMap<ClientId, Arc<Client>>>,
    numbered: AtomicU64,
    places: Arc<Semaphore>,
    /// Held while a recording starts, so that two don't choose the same folder.
    starting: Mutex<()>,
}

struct Client {
    activity: Lock<Activity>,
    /// Held while its browser is being given a place, or closed.
    seat: Mutex<Seat>,
}

#[derive(Default)]
struct Seat {
    /// Made by its first call. It is kept between browsers, so that no ref is given out twice.
    session: Option<Arc<Session>>,
    /// Its place among those who may have a browser.
    place: Option<OwnedSemaphorePermit>,
    /// Whether it has yet to hear that its browser was closed.
    lost_browser: bool,
}

struct Activity {
    calls: usize,
    last_call: Instant,
    streams: usize,
    /// When a stream ended, if no call has begun since.
    last_stream: Option<Instant>,
}

impl Activity {
    fn is_unused(&self, idle_limit: Option<Duration>) -> bool {
        let has_left =
            self.streams == 0 && self.last_stream.is_some_and(|it| it.elapsed() > RECONNECTING);
        self.calls == 0 && (has_left || idle_limit.is_some_and(|it| self.last_call.elapsed() > it))
    }
}

/// A call or a stream of a client's. Dropping it notes its end.
pub struct Use {
    client: Arc<Client>,
    end: fn(&mut Activity),
}

impl Drop for Use {
    fn drop(&mut self) {
        self.client.activity.with(self.end);
    }
}

impl Clients {
    pub fn new(settings: Settings) -> Self {
        let places = Semaphore::new(settings.most_browsers).into();
        Self {
            settings,
            places,
            known: Lock::default(),
            numbered: 1.into(),
            starting: Mutex::default(),
        }
    }

    fn begin(&self, id: ClientId, begin: fn(&mut Activity), end: fn(&mut Activity)) -> Use {
        let new = || {
            let activity =
                Activity { calls: 0, last_call: Instant::now(), streams: 0, last_stream: None };
            Arc::new(Client { activity: Lock::new(activity), seat: Mutex::default() })
        };
        self.known.with(|known| {
            let client = known.entry(id).or_insert_with(new).clone();
            client.activity.with(begin);
            Use { client, end }
        })
    }

    /// Notes that the client holds a stream open.
    pub fn listening(&self, id: ClientId) -> Use {
        let end = |it: &mut Activity| {
            (it.streams, it.last_stream) = (it.streams - 1, Some(Instant::now()))
        };
        self.begin(id, |it| it.streams += 1, end)
    }

    pub async fn run(&self, id: ClientId, command: Command) -> Result<Reply> {
        // A call that began is a sign of life. Its end is none: leaving may be what ended it.
        let begin = |it: &mut Activity| (it.calls, it.last_stream) = (it.calls + 1, None);
        let end = |it: &mut Activity| (it.calls, it.last_call) = (it.calls - 1, Instant::now());
        let call = self.begin(id, begin, end);
        let (session, lost_browser) = self.seat(&call.client, &command).await?;
        let mut outcome = session.run(command, &self.settings.caller).await;
        match &mut outcome {
            Ok(reply) if lost_browser => reply.text = format!("{CLOSED}\n{}", reply.text),
            Err(error) if lost_browser => error.message += &format!("\n{CLOSED}"),
            _ => {}
        }
        let mut seat = call.client.seat.lock().await;
        // After `stop`, its place is free for others.
        if session.is_unused()
            && !self.settings.recording.is_on()
            && call.client.activity.with(|it| it.calls) == 1
        {
            seat.place = None;
        }
        outcome
    }

    /// The client's session, with a place if `command` may open a browser, and whether it lost one.
    async fn seat(&self, client: &Client, command: &Command) -> Result<(Arc<Session>, bool)> {
        let mut seat = client.seat.lock().await;
        let session = match &seat.session {
            Some(session) => session.clone(),
            None => {
                let mut options = self.settings.options.clone();
                let number = self.numbered.fetch_add(1, Ordering::Relaxed);
                options.name = Some(format!("{}-{number}", options.session()));
                seat.session.insert(Arc::new(Session::new(options)?)).clone()
            }
        };
        if seat.place.is_none() && command.row().scope == tabhand_core::spec::Scope::Page {
            let place = self.places.clone().try_acquire_owned().map_err(|_| {
                let message = format!("all {} browsers are in use", self.settings.most_browsers);
                Error::new(Code::LimitExceeded, message).with_hint(
                    "Try again when another client has stopped, or raise --max-browsers.",
                )
            })?;
            let _one_at_a_time = self.starting.lock().await;
            self.settings.recording.start(&session).await?;
            seat.place = Some(place);
        }
        Ok((session, std::mem::take(&mut seat.lost_browser)))
    }

    /// Ends the client's recording and its browser, if `is_due` still holds by then.
    async fn close(&self, client: &Client, is_due: impl Fn(&Activity) -> bool) -> Result<()> {
        let mut seat = client.seat.lock().await;
        let Some(session) = seat.session.clone().filter(|_| seat.place.is_some()) else {
            return Ok(());
        };
        if !client.activity.with(|it| is_due(it)) {
            return Ok(());
        }
        // Ending a recording would wait for the calls that are running, and closing doesn't.
        let recorded = match client.activity.with(|it| it.calls) {
            0 => recording::stop(&session, &self.settings.caller).await,
            _ => Ok(()),
        };
        let closed = session.close().await;
        (seat.place, seat.lost_browser) = (None, closed != Ok(false));
        closed.and(recorded)
    }

    /// Closes and forgets a client that has said goodbye.
    pub async fn remove(self: &Arc<Self>, id: &ClientId) {
        let Some(client) = self.known.with(|known| known.get(id).cloned()) else { return };
        let (clients, id) = (self.clone(), id.clone());
        // A task, so that it finishes even if the client doesn't wait for the answer.
        let _ = tokio::spawn(async move {
            report(clients.close(&client, |_| true).await);
            clients.known.with(|known| known.remove(&id));
        })
        .await;
    }

    /// Keeps closing the browsers of clients that are idle or have gone.
    pub async fn close_unused(self: &Arc<Self>) -> Infallible {
        let is_unused = {
            let limit = self.settings.idle_limit;
            move |it: &Activity| it.is_unused(limit)
        };
        loop {
            tokio::time::sleep(CHECK_EVERY).await;
            let is_seated = |it: &Client| it.seat.try_lock().is_ok_and(|seat| seat.place.is_some());
            let is_due = |it: &Arc<Client>| is_seated(it) && it.activity.with(|it| is_unused(it));
            for client in self.all().into_iter().filter(is_due) {
                let clients = self.clone();
                tokio::spawn(async move { report(clients.close(&client, is_unused).await) });
            }
            // A call, a stream or a close holds its client too.
            let is_wanted = |it: &mut Arc<Client>| {
                let is_recent = it.activity.with(|it| it.last_call.elapsed() < REMEMBERED);
                is_recent || Arc::strong_count(it) > 1 || is_seated(it)
            };
            self.known.with(|known| known.retain(|_, client| is_wanted(client)));
        }
    }

    /// Closes every browser, and gives out no more.
    pub async fn close_all(&self) -> Result<()> {
        self.places.close();
        let all = self.all();
        join_all(all.iter().map(|client| self.close(client, |_| true))).await.into_iter().collect()
    }

    fn all(&self) -> Vec<Arc<Client>> {
        self.known.with(|known| known.values().cloned().collect())
    }
}

/// Nobody is waiting for this outcome, so a failure goes to the server's log.
fn report(closed: Result<()>) {
    if let Err(error) = closed {
        let _ = writeln!(io::stderr(), "can't close a client's browser: {}", error.message);
    }
}

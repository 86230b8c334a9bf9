//! A driver that is far from its browser, and that counts its round trips.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tabhand_core::{
    Browser, BrowserOptions, Reply, Result,
    ports::{Inbox, Transport},
};
use tabhand_host::TokioClock;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until},
};

use crate::{Tester, tester::command, transport};

/// Long enough that what the page does on a busy machine fits well within one round trip.
const ROUND_TRIP: Duration = Duration::from_millis(240);

/// A second driver of a [`Tester`]'s browser, which gets every frame late.
pub struct Distant<'a> {
    tester: &'a Tester,
    browser: Browser,
    count: Arc<Mutex<Count>>,
}

/// A call is one round trip further along than the furthest whose reply had come when it was sent.
#[derive(Default)]
struct Count {
    unanswered: HashMap<u64, usize>,
    furthest: usize,
    /// Whether an event is being delivered. What is sent then sets up a new frame, as each appears.
    is_greeting: bool,
    /// The names of the calls at each step.
    steps: Vec<BTreeSet<String>>,
}

struct Link {
    calls: mpsc::UnboundedSender<String>,
    inbox: Mutex<Option<oneshot::Sender<Inbox>>>,
    count: Arc<Mutex<Count>>,
}

impl Transport for Link {
    fn start(&self, inbox: Inbox) {
        let _ = self.inbox.lock().unwrap().take().unwrap().send(inbox);
    }

    fn send(&self, frame: String) -> Result<()> {
        let call: Value = serde_json::from_str(&frame).unwrap();
        let _ = self.calls.send(frame);
        let Count { unanswered, furthest, steps, is_greeting } = &mut *self.count.lock().unwrap();
        if *is_greeting {
            return Ok(());
        }
        unanswered.insert(call["id"].as_u64().unwrap(), *furthest + 1);
        steps.resize(*furthest + 1, BTreeSet::new());
        steps[*furthest].insert(transport::name(&call).to_owned());
        Ok(())
    }

    fn close(&self) {}
}

impl<'a> Distant<'a> {
    pub async fn to(tester: &'a Tester) -> Self {
        let file = std::fs::read_to_string(tester.folder().join("profile/DevToolsActivePort"));
        let address = format!("ws://127.0.0.1:{}", file.unwrap().trim().replace('\n', ""));
        let socket = tokio_tungstenite::connect_async_with_config(address, None, true).await;
        let (mut sink, mut stream) = socket.unwrap().0.split();
        let (calls, mut outgoing) = mpsc::unbounded_channel::<String>();
        let (received, mut incoming) = mpsc::unbounded_channel();
        let (inbox, started) = oneshot::channel::<Inbox>();
        let count = Arc::<Mutex<Count>>::default();
        tokio::spawn(async move {
            while let Some(call) = outgoing.recv().await {
                let _ = sink.send(call.into()).await;
            }
        });
        tokio::spawn(async move {
            while let Some(Ok(frame)) = stream.next().await {
                let _ = received.send((Instant::now() + ROUND_TRIP, frame.into_data()));
            }
        });
        let shared = count.clone();
        tokio::spawn(async move {
            let inbox = started.await.unwrap();
            while let Some((due, frame)) = incoming.recv().await {
                sleep_until(due).await;
                if let Some(id) = serde_json::from_slice::<Value>(&frame).unwrap()["id"].as_u64() {
                    let mut count = shared.lock().unwrap();
                    count.furthest = count.unanswered.remove(&id).unwrap_or(0).max(count.furthest);
                } else {
                    shared.lock().unwrap().is_greeting = true;
                }
                inbox.receive(&frame);
                shared.lock().unwrap().is_greeting = false;
            }
        });
        let link = Arc::new(Link { calls, inbox: Mutex::new(Some(inbox)), count: count.clone() });
        let browser = Browser::connect(link, Arc::new(TokioClock), BrowserOptions::default());
        Self { tester, browser: browser.await.unwrap(), count }
    }

    /// As [`Tester::run`].
    pub async fn run(&self, name: &str, args: impl Into<Value>) -> Result<Reply> {
        *self.count.lock().unwrap() = Count::default();
        self.browser.run(command(name, args.into())?, &self.tester.caller).await
    }

    pub async fn text(&self, name: &str, args: impl Into<Value>) -> String {
        self.run(name, args).await.unwrap_or_else(|error| panic!("{name}: {error:?}")).text
    }

    /// The round trips in sequence that the last command took, each as the names of its calls.
    pub fn round_trips(&self) -> Vec<String> {
        let count = self.count.lock().unwrap();
        count.steps[..count.furthest].iter().map(|names| format!("{names:?}")).collect()
    }
}

//! What a bridge shares with the functions that it runs: the objects, transports and questions
//! that are open, and the way to post a message.

use std::{collections::HashMap, future::poll_fn, sync::Arc};

use futures_channel::oneshot;
use futures_util::{FutureExt, future::AbortHandle};
use serde::Serialize;
use serde_json::Value;
use tabhand_base::{Code, Error, Result, lock::Lock, ports::BoxFuture, text};
use tabhand_driver::cdp::Inbox;

use super::{Driver, Ports, json::write};

/// What the library tells the host language about a call.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Message {
    /// `done` or `failed`: the call has ended. `invoke`: run one of its functions.
    /// `release`: none of its functions will be run again.
    pub kind: &'static str,
    /// The call's number.
    pub call: u32,
    /// The result, the failure or the function's argument.
    pub json: String,
    /// The function's number.
    pub function: u32,
    /// The number to [answer](super::Bridge::answer) under, or 0 if no answer is wanted.
    pub question: u32,
}

impl Message {
    pub(super) fn new(kind: &'static str, call: u32, json: String) -> Self {
        Self { kind, call, json, function: 0, question: 0 }
    }

    pub(super) fn outcome(call: u32, outcome: Result<String>) -> Self {
        match outcome {
            Ok(json) => Self::new("done", call, json),
            Err(error) => Self::new("failed", call, write(&error).unwrap_or_default()),
        }
    }
}

pub(super) struct Hub {
    pub ports: Ports,
    post: Box<dyn Fn(Message) + Send + Sync>,
    state: Lock<State>,
}

/// Whatever is removed from here is dropped outside the lock, since dropping may post a message.
#[derive(Default)]
pub(super) struct State {
    pub running: HashMap<u32, AbortHandle>,
    objects: HashMap<u32, Object>,
    pub links: HashMap<u32, Inbox>,
    pub questions: HashMap<u32, oneshot::Sender<Result<Value>>>,
    last_question: u32,
    lent: u32,
}

struct Object {
    driver: Arc<dyn Driver>,
    /// Ends once the latest call on it has begun.
    latest: Option<oneshot::Receiver<()>>,
}

impl Hub {
    pub fn new(ports: Ports, post: Box<dyn Fn(Message) + Send + Sync>) -> Arc<Self> {
        Arc::new(Self { ports, post, state: Lock::default() })
    }

    pub fn with<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        self.state.with(change)
    }

    /// Holds `work` back until the previous call on `object` has begun, whatever the order in
    /// which the host's threads pick them up.
    pub fn in_turn<T: 'static>(
        &self,
        object: u32,
        mut work: BoxFuture<'static, T>,
    ) -> BoxFuture<'static, T> {
        let (begun, latest) = oneshot::channel();
        let previous = self.with(|state| state.objects.get_mut(&object)?.latest.replace(latest));
        Box::pin(async move {
            if let Some(previous) = previous {
                let _ = previous.await;
            }
            let mut begun = Some(begun);
            poll_fn(|waker| {
                let progress = work.poll_unpin(waker);
                begun.take();
                progress
            })
            .await
        })
    }

    pub fn driver(&self, object: u32) -> Option<Arc<dyn Driver>> {
        self.with(|state| state.objects.get(&object).map(|it| it.driver.clone()))
    }

    pub async fn close(&self, object: u32) -> Result<()> {
        let Some(driver) = self.driver(object) else { return Ok(()) };
        let outcome = driver.close().await;
        if !driver.reopens() {
            self.forget(object);
        }
        outcome
    }

    pub fn forget(&self, object: u32) {
        self.with(|state| state.objects.remove(&object));
    }

    pub fn keep(&self, call: u32, driver: Arc<dyn Driver>) {
        self.with(|state| state.objects.insert(call, Object { driver, latest: None }));
    }

    /// Holds a driver that no call opened. Calls count up from 1, so these count down from the top.
    pub fn lend(&self, driver: Arc<dyn Driver>) -> u32 {
        let number = self.with(|state| {
            state.lent += 1;
            u32::MAX - state.lent
        });
        self.keep(number, driver);
        number
    }

    pub fn kept(&self) -> Vec<u32> {
        self.with(|state| state.objects.keys().copied().collect())
    }

    pub fn link(&self, link: u32, inbox: Option<Inbox>) {
        self.with(|state| match inbox {
            Some(inbox) => state.links.insert(link, inbox),
            None => state.links.remove(&link),
        });
    }

    pub fn ask(&self) -> Question<'_> {
        let (asker, answer) = oneshot::channel();
        let number = self.with(|state| {
            state.last_question = state.last_question.wrapping_add(1).max(1);
            state.questions.insert(state.last_question, asker);
            state.last_question
        });
        Question { hub: self, number, answer }
    }

    pub fn post(&self, message: Message) {
        (self.post)(message);
    }
}

/// A callback's answer to come. Cancel-safe: dropping it forgets the question.
pub(super) struct Question<'a> {
    hub: &'a Hub,
    pub number: u32,
    answer: oneshot::Receiver<Result<Value>>,
}

impl Question<'_> {
    pub async fn answer(mut self) -> Result<Value> {
        (&mut self.answer).await.unwrap_or_else(|_| Err(thrown(Value::Null)))
    }
}

impl Drop for Question<'_> {
    fn drop(&mut self) {
        self.hub.with(|state| state.questions.remove(&self.number));
    }
}

/// The error for what a callback threw.
pub(super) fn thrown(failure: Value) -> Error {
    let cause = text::one_line(&text::clip(failure["error"].as_str().unwrap_or("no answer"), 400));
    tabhand_base::json::read(&failure).unwrap_or_else(|_| {
        Error::new(Code::ScriptError, format!("a callback failed: {cause}"))
            .with_hint("Check the function that you passed.")
    })
}

//! Calls, cancellation, callbacks and held objects, done once for every binding.
//!
//! The host language calls in, and hears back through [`Message`]s. Rust never runs the user's
//! code itself, so that code may block, throw or call in again.

use std::{collections::HashMap, future::poll_fn, panic::AssertUnwindSafe, sync::Arc};

use futures_channel::oneshot;
use futures_util::{
    FutureExt,
    future::{AbortHandle, abortable},
};
use serde::Serialize;
use serde_json::Value;
use tabhand_base::{Code, Error, Result, lock::Lock, ports::BoxFuture, text};
use tabhand_driver::cdp::Inbox;

use super::{
    Context, Driver, Function, Handler, Ports,
    function::{parse, write},
    table::FUNCTIONS,
};
use crate::Command;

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
    /// The number to [answer](Bridge::answer) under, or 0 if no answer is wanted.
    pub question: u32,
}

impl Message {
    pub(super) fn new(kind: &'static str, call: u32, json: String) -> Self {
        Self { kind, call, json, function: 0, question: 0 }
    }

    fn outcome(call: u32, outcome: Result<String>) -> Self {
        match outcome {
            Ok(json) => Self::new("done", call, json),
            Err(error) => Self::new("failed", call, write(&error).unwrap_or_default()),
        }
    }
}

/// The library as one host language sees it. Clones are the same bridge.
#[derive(Clone)]
pub struct Bridge(Arc<Shared>);

struct Shared {
    host_functions: &'static [Function],
    ports: Ports,
    post: Box<dyn Fn(Message) + Send + Sync>,
    state: Lock<State>,
}

/// Whatever is removed from here is dropped outside the lock, since dropping may post a message.
#[derive(Default)]
struct State {
    running: HashMap<u32, AbortHandle>,
    objects: HashMap<u32, Object>,
    links: HashMap<u32, Inbox>,
    questions: HashMap<u32, oneshot::Sender<Result<Value>>>,
    last_question: u32,
}

struct Object {
    driver: Arc<dyn Driver>,
    /// Ends once the latest call on it has begun.
    latest: Option<oneshot::Receiver<()>>,
}

impl Bridge {
    /// A bridge to the core's functions and to `host_functions`, which win over those of the same
    /// name. `post` must queue its message and return.
    pub fn new(
        host_functions: &'static [Function],
        ports: Ports,
        post: impl Fn(Message) + Send + Sync + 'static,
    ) -> Self {
        let post = Box::new(post);
        Self(Arc::new(Shared { host_functions, ports, post, state: Lock::default() }))
    }

    /// Runs a synchronous function. The message is `done` or `failed`.
    pub fn call(&self, name: &str, params: &str) -> Message {
        let run = || match self.handler(name)? {
            Handler::Sync(handler) => handler(parse(params)?),
            Handler::Async(_) => Err(Error::new(Code::Usage, format!("{name} must be waited for"))),
        };
        let outcome = std::panic::catch_unwind(AssertUnwindSafe(run));
        Message::outcome(0, outcome.unwrap_or_else(|_| Err(panicked())))
    }

    /// The work of call number `call`, for the host to spawn. With `object` 0, `name` is a
    /// function's; otherwise it is a command's, or `close`. Unless it is cancelled, the work posts
    /// `done` or `failed`. Calls on one object begin in the order in which they were started.
    pub fn start(
        &self,
        call: u32,
        object: u32,
        name: &str,
        params: &str,
    ) -> BoxFuture<'static, ()> {
        let context = Context::new(self.clone(), call);
        let (name, params) = (name.to_owned(), params.to_owned());
        let work = match object {
            0 => run_function(context.clone(), name, params).boxed(),
            _ => self.in_turn(object, self.clone().run_method(object, name, params).boxed()),
        };
        let (work, handle) = abortable(AssertUnwindSafe(work).catch_unwind());
        self.0.state.with(|state| state.running.insert(call, handle));
        Box::pin(async move {
            let outcome = work.await;
            let bridge = context.bridge();
            match (outcome, bridge.0.state.with(|state| state.running.remove(&call))) {
                (Ok(outcome), Some(_)) => {
                    bridge
                        .post(Message::outcome(call, outcome.unwrap_or_else(|_| Err(panicked()))));
                }
                // It may have opened something just as it was cancelled.
                _ => drop(bridge.close(call).await),
            }
        })
    }

    /// Stops a call. If it had already opened an object, the work, which the host spawns, closes it.
    pub fn cancel(&self, call: u32) -> BoxFuture<'static, ()> {
        if let Some(handle) = self.0.state.with(|state| state.running.remove(&call)) {
            handle.abort();
            return Box::pin(async {});
        }
        let bridge = self.clone();
        Box::pin(async move { drop(bridge.close(call).await) })
    }

    /// Takes a function's answer: its result, or if it `failed`, `{error, code?, hint?}`.
    pub fn answer(&self, question: u32, failed: bool, json: &str) {
        if let Some(asker) = self.0.state.with(|state| state.questions.remove(&question)) {
            let answer = parse(json).and_then(|it| if failed { Err(thrown(it)) } else { Ok(it) });
            let _ = asker.send(answer);
        }
    }

    /// Takes a frame that the transport `link` received.
    pub fn receive(&self, link: u32, frame: &[u8]) {
        if let Some(inbox) = self.0.state.with(|state| state.links.get(&link).cloned()) {
            let delivery = std::panic::catch_unwind(AssertUnwindSafe(|| inbox.receive(frame)));
            if delivery.is_err() {
                inbox.closed(&panicked().message);
            }
        }
    }

    /// Takes the news that the transport `link` has ended.
    pub fn closed(&self, link: u32, reason: &str) {
        if let Some(inbox) = self.0.state.with(|state| state.links.remove(&link)) {
            inbox.closed(&text::clip(reason, 400));
        }
    }

    fn handler(&self, name: &str) -> Result<&'static Handler> {
        let found = self.0.host_functions.iter().chain(FUNCTIONS).find(|row| row.name == name);
        found.map(|row| &row.handler).ok_or_else(|| {
            Error::new(Code::Unsupported, format!("the wasm build can't {}", text::one_line(name)))
                .with_hint("Use the native package, or `connect` to a browser that is running.")
        })
    }

    /// Holds `work` back until the previous call on `object` has begun, whatever the order in
    /// which the host's threads pick them up.
    fn in_turn<T: 'static>(
        &self,
        object: u32,
        mut work: BoxFuture<'static, T>,
    ) -> BoxFuture<'static, T> {
        let (begun, latest) = oneshot::channel();
        let previous =
            self.0.state.with(|state| state.objects.get_mut(&object)?.latest.replace(latest));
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

    async fn run_method(self, object: u32, name: String, params: String) -> Result<String> {
        if name == "close" {
            return write(&self.close(object).await?);
        }
        let command = Command::new(&name, parse(&params)?)?;
        let driver = self.driver(object).ok_or_else(|| {
            Error::new(Code::BrowserGone, "the browser is gone: it was closed")
                .with_hint("Use `launch` or `connect` for another.")
        })?;
        write(&driver.run(command, &(self.0.ports.caller)()).await?.json)
    }

    fn driver(&self, object: u32) -> Option<Arc<dyn Driver>> {
        self.0.state.with(|state| state.objects.get(&object).map(|it| it.driver.clone()))
    }

    pub(super) async fn close(&self, object: u32) -> Result<()> {
        let Some(driver) = self.driver(object) else { return Ok(()) };
        let outcome = driver.close().await;
        if !driver.reopens() {
            self.forget(object);
        }
        outcome
    }

    pub(super) fn forget(&self, object: u32) {
        self.0.state.with(|state| state.objects.remove(&object));
    }

    pub(super) fn keep(&self, call: u32, driver: Arc<dyn Driver>) {
        self.0.state.with(|state| state.objects.insert(call, Object { driver, latest: None }));
    }

    pub(super) fn kept(&self) -> Vec<u32> {
        self.0.state.with(|state| state.objects.keys().copied().collect())
    }

    pub(super) fn link(&self, link: u32, inbox: Option<Inbox>) {
        self.0.state.with(|state| match inbox {
            Some(inbox) => state.links.insert(link, inbox),
            None => state.links.remove(&link),
        });
    }

    pub(super) fn ask(&self) -> Question<'_> {
        let (asker, answer) = oneshot::channel();
        let number = self.0.state.with(|state| {
            state.last_question = state.last_question.wrapping_add(1).max(1);
            state.questions.insert(state.last_question, asker);
            state.last_question
        });
        Question { bridge: self, number, answer }
    }

    pub(super) fn ports(&self) -> &Ports {
        &self.0.ports
    }

    pub(super) fn post(&self, message: Message) {
        (self.0.post)(message);
    }
}

/// A callback's answer to come. Cancel-safe: dropping it forgets the question.
pub(super) struct Question<'a> {
    bridge: &'a Bridge,
    number: u32,
    answer: oneshot::Receiver<Result<Value>>,
}

impl Question<'_> {
    pub fn number(&self) -> u32 {
        self.number
    }

    pub async fn answer(mut self) -> Result<Value> {
        (&mut self.answer).await.unwrap_or_else(|_| Err(thrown(Value::Null)))
    }
}

impl Drop for Question<'_> {
    fn drop(&mut self) {
        self.bridge.0.state.with(|state| state.questions.remove(&self.number));
    }
}

async fn run_function(context: Context, name: String, params: String) -> Result<String> {
    let params = parse(&params)?;
    match context.bridge().handler(&name)? {
        Handler::Sync(handler) => handler(params),
        Handler::Async(handler) => handler(context, params).await,
    }
}

fn thrown(failure: Value) -> Error {
    let cause = text::one_line(&text::clip(failure["error"].as_str().unwrap_or("no answer"), 400));
    tabhand_base::json::read(&failure).unwrap_or_else(|_| {
        Error::new(Code::ScriptError, format!("a callback failed: {cause}"))
            .with_hint("Check the function that you passed.")
    })
}

fn panicked() -> Error {
    Error::new(Code::Unsupported, "tabhand failed inside; the cause is on standard error")
        .with_hint("This is a bug in tabhand. Please report it.")
}

//! Calls, cancellation, callbacks and held objects, done once for every binding.
//!
//! The host language calls in, and hears back through [`Message`]s. Rust never runs the user's
//! code itself, so that code may block, throw or call in again.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::{FutureExt, future::abortable};
use serde_json::Value;
use tabhand_base::{Code, Error, Result, ports::BoxFuture, text};

use super::{
    Context, Function, Handler, Ports,
    hub::{Hub, Message, thrown},
    json::{parse, write},
    table::FUNCTIONS,
};
use crate::Command;

/// The library as one host language sees it. Clones are the same bridge.
#[derive(Clone)]
pub struct Bridge {
    hub: Arc<Hub>,
    host_functions: &'static [Function],
}

impl Bridge {
    /// A bridge to the core's functions and to `host_functions`, which win over those of the same
    /// name. `post` must queue its message and return.
    pub fn new(
        host_functions: &'static [Function],
        ports: Ports,
        post: impl Fn(Message) + Send + Sync + 'static,
    ) -> Self {
        Self { hub: Hub::new(ports, Box::new(post)), host_functions }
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
    /// function's; otherwise it is a command's, `close`, `isolated` or `call tool`. Unless it is cancelled, the work posts
    /// `done` or `failed`. Calls on one object begin in the order in which they were started.
    pub fn start(
        &self,
        call: u32,
        object: u32,
        name: &str,
        params: &str,
    ) -> BoxFuture<'static, ()> {
        let context = Context::new(self.hub.clone(), call);
        let (name, params) = (name.to_owned(), params.to_owned());
        let work = match object {
            0 => {
                let (bridge, context) = (self.clone(), context.clone());
                async move { bridge.run_function(context, &name, parse(&params)?).await }.boxed()
            }
            _ => self.hub.in_turn(
                object,
                self.clone().run_method(context.clone(), object, name, params).boxed(),
            ),
        };
        let (work, handle) = abortable(AssertUnwindSafe(work).catch_unwind());
        self.hub.with(|state| state.running.insert(call, handle));
        Box::pin(async move {
            let outcome = work.await;
            let hub = context.hub();
            match (outcome, hub.with(|state| state.running.remove(&call))) {
                (Ok(outcome), Some(_)) => {
                    hub.post(Message::outcome(call, outcome.unwrap_or_else(|_| Err(panicked()))));
                }
                // It may have opened something just as it was cancelled.
                _ => drop(hub.close(call).await),
            }
        })
    }

    /// Stops a call. If it had already opened an object, the work, which the host spawns, closes it.
    pub fn cancel(&self, call: u32) -> BoxFuture<'static, ()> {
        if let Some(handle) = self.hub.with(|state| state.running.remove(&call)) {
            handle.abort();
            return Box::pin(async {});
        }
        let hub = self.hub.clone();
        Box::pin(async move { drop(hub.close(call).await) })
    }

    /// Takes a function's answer: its result, or if it `failed`, `{error, code?, hint?}`.
    pub fn answer(&self, question: u32, failed: bool, json: &str) {
        if let Some(asker) = self.hub.with(|state| state.questions.remove(&question)) {
            let answer = parse(json).and_then(|it| if failed { Err(thrown(it)) } else { Ok(it) });
            let _ = asker.send(answer);
        }
    }

    /// Takes a frame that the transport `link` received.
    pub fn receive(&self, link: u32, frame: &[u8]) {
        if let Some(inbox) = self.hub.with(|state| state.links.get(&link).cloned()) {
            let delivery = std::panic::catch_unwind(AssertUnwindSafe(|| inbox.receive(frame)));
            if delivery.is_err() {
                inbox.closed(&panicked().message);
            }
        }
    }

    /// Takes the news that the transport `link` has ended.
    pub fn closed(&self, link: u32, reason: &str) {
        if let Some(inbox) = self.hub.with(|state| state.links.remove(&link)) {
            inbox.closed(&text::clip(reason, 400));
        }
    }

    fn handler(&self, name: &str) -> Result<&'static Handler> {
        let found = self.host_functions.iter().chain(FUNCTIONS).find(|row| row.name == name);
        found.map(|row| &row.handler).ok_or_else(|| {
            Error::new(Code::Unsupported, format!("the wasm build can't {}", text::one_line(name)))
                .with_hint("Use the native package, or `connect` to a browser that is running.")
        })
    }

    async fn run_method(
        self,
        context: Context,
        object: u32,
        name: String,
        params: String,
    ) -> Result<String> {
        let mut params = parse(&params)?;
        match &*name {
            "close" => write(&self.hub.close(object).await?),
            "isolated" => write(&context.keep(Arc::new(context.driver(object)?.isolated().await?))),
            // It is a function of the host's, which takes the object as a parameter.
            "call tool" if params.is_object() => {
                params["object"] = object.into();
                self.run_function(context, &name, params).await
            }
            name => {
                let command = Command::new(name, params)?;
                write(&context.driver(object)?.run(command, &(self.hub.ports.caller)()).await?.json)
            }
        }
    }

    async fn run_function(self, context: Context, name: &str, params: Value) -> Result<String> {
        match self.handler(name)? {
            Handler::Sync(handler) => handler(params),
            Handler::Async(handler) => handler(context, params).await,
        }
    }
}

fn panicked() -> Error {
    Error::new(Code::Unsupported, "tabhand failed inside; the cause is on standard error")
        .with_hint("This is a bug in tabhand. Please report it.")
}

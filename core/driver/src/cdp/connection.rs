//! Matching replies to calls, and handing events on in the order they came.

use std::{
    collections::HashMap,
    future::poll_fn,
    pin::Pin,
    sync::{
        Arc, Weak,
        atomic::{AtomicU64, Ordering},
    },
    task::{Context, Poll},
};

use futures_channel::oneshot;
use serde::de::DeserializeOwned;
use serde_json::{Value, json, value::RawValue};
use tabhand_base::{Code, Error, encoding::repair, lock::Lock, text};

use super::{
    context::{Belongings, EVENTS_WITH_SUBJECT, SCOPED_CALLS, Subject},
    frame::Frame,
    transport::{Inbox, Receiver, Transport},
};

/// Why a call has no result.
#[derive(Debug, Clone, PartialEq)]
pub enum Failure {
    /// The link has ended.
    Closed(String),
    /// The browser answered with an error, or the call's target went away.
    Refused { method: &'static str, message: String },
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Closed(reason) => {
                Error::new(Code::BrowserGone, format!("the browser is gone: {reason}"))
            }
            Failure::Refused { method, message } => Error::new(
                Code::NotActionable,
                format!("the browser refused {method}: {}", text::one_line(&message)),
            ),
        }
    }
}

/// An event from the browser.
pub struct Event<'a> {
    /// The session it came on; empty for the transport's own.
    pub session: &'a str,
    pub method: &'a str,
    params: &'a str,
}

impl Event<'_> {
    pub fn params<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.params).ok()
    }
}

/// Sees every event before any later reply is delivered.
pub trait Listener: Send + Sync {
    fn event(&self, connection: &Arc<Connection>, event: &Event);
    fn closed(&self);
}

/// One link to a browser, or one isolated context's share of that link.
pub struct Connection {
    wire: Arc<Wire>,
    /// The id of the context that it is kept to.
    context: Option<String>,
    listener: Arc<dyn Listener>,
    state: Lock<State>,
}

/// What a connection shares with its isolated contexts. It receives their frames, and hands them on.
struct Wire {
    transport: Arc<dyn Transport>,
    last_id: AtomicU64,
    contexts: Lock<HashMap<String, (Weak<Connection>, Belongings)>>,
}

impl Wire {
    fn next_id(&self) -> u64 {
        self.last_id.fetch_add(1, Ordering::Relaxed) + 1
    }

    fn isolated(&self) -> Vec<Arc<Connection>> {
        self.contexts.with(|all| all.values().filter_map(|(it, _)| it.upgrade()).collect())
    }

    /// The isolated context that an event belongs to, if any.
    fn owner_of(&self, event: &Event) -> Option<Weak<Connection>> {
        self.contexts.with(|all| {
            let has_subject = !all.is_empty() && EVENTS_WITH_SUBJECT.contains(&event.method);
            let subject: Subject =
                has_subject.then(|| event.params()).flatten().unwrap_or_default();
            all.values_mut().find_map(|(connection, belongings)| {
                belongings.claim(event.session, event.method, &subject).then(|| connection.clone())
            })
        })
    }
}

#[derive(Default)]
struct State {
    inputs: u64,
    waiting: HashMap<u64, Waiter>,
    closed: Option<String>,
}

struct Waiter {
    session: String,
    method: &'static str,
    reply: oneshot::Sender<Result<Box<RawValue>, Failure>>,
}

impl Waiter {
    fn refuse(self, message: &str) {
        let failure = Failure::Refused { method: self.method, message: message.to_owned() };
        let _ = self.reply.send(Err(failure));
    }
}

impl Connection {
    pub fn open(transport: Arc<dyn Transport>, listener: Arc<dyn Listener>) -> Arc<Self> {
        let wire = Arc::new(Wire { transport, last_id: 0.into(), contexts: Lock::default() });
        let connection = Arc::new(Self { wire, context: None, listener, state: Lock::default() });
        connection.wire.transport.start(Inbox::new(&connection));
        connection
    }

    /// A connection that sees only a new browser context, with its own cookies, storage and tabs.
    /// Closing it disposes of that context, and it ends when the link does.
    pub async fn isolate(
        self: &Arc<Self>,
        listener: Arc<dyn Listener>,
    ) -> Result<Arc<Self>, Failure> {
        let request = json!({ "disposeOnDetach": true });
        let created = self.send("", "Target.createBrowserContext", request).await?;
        let id = created["browserContextId"].as_str().unwrap_or_default().to_owned();
        let (wire, context) = (self.wire.clone(), Some(id.clone()));
        let isolated = Arc::new(Self { wire, context, listener, state: Lock::default() });
        let entry = (Arc::downgrade(&isolated), Belongings::new(id.clone()));
        self.wire.contexts.with(|all| all.insert(id, entry));
        self.check().map(|()| isolated)
    }

    /// The id of the isolated context that it is kept to.
    pub fn context(&self) -> Option<&str> {
        self.context.as_deref()
    }

    /// How many input events have been sent, besides moves of the pointer. It tells whether a
    /// command that failed can have done anything.
    pub fn inputs_sent(&self) -> u64 {
        self.state.with(|state| state.inputs)
    }

    /// Sends a call at once, so that several can be in flight in a known order. Dropping the
    /// result forgets the call but doesn't take it back.
    pub fn send(self: &Arc<Self>, session: &str, method: &'static str, params: Value) -> Pending {
        let (reply, receiver) = oneshot::channel();
        let id = self.wire.next_id();
        let is_input = method.starts_with("Input.") && params["type"] != "mouseMoved";
        let open = self.state.with(|state| {
            state.inputs += u64::from(is_input);
            match &state.closed {
                Some(reason) => drop(reply.send(Err(Failure::Closed(reason.clone())))),
                None => {
                    let waiter = Waiter { session: session.to_owned(), method, reply };
                    state.waiting.insert(id, waiter);
                }
            }
            state.closed.is_none()
        });
        if open {
            let mut frame = json!({ "id": id, "method": method });
            frame["params"] = params;
            if !session.is_empty() {
                frame["sessionId"] = session.into();
            } else if let Some(context) = self.context().filter(|_| SCOPED_CALLS.contains(&method))
            {
                frame["params"]["browserContextId"] = context.into();
            }
            if let Err(error) = self.wire.transport.send(frame.to_string()) {
                self.close(&error.message);
            }
        }
        Pending { id, method, receiver, connection: Arc::downgrade(self) }
    }

    /// Sends a call whose answer doesn't matter.
    pub fn notify(self: &Arc<Self>, session: &str, method: &'static str, params: Value) {
        drop(self.send(session, method, params));
    }

    /// Fails the calls that wait on a session which will never answer.
    pub fn abandon(&self, session: &str, why: &str) {
        let abandoned: Vec<_> = self.state.with(|state| {
            state.waiting.extract_if(|_, waiter| waiter.session == session).collect()
        });
        abandoned.into_iter().for_each(|(_, waiter)| waiter.refuse(why));
    }

    /// Ends the link and fails every waiting call. Only the first reason is kept.
    pub fn close(&self, reason: &str) {
        let reason = text::one_line(reason);
        let waiting = self.state.with(|state| {
            state.closed.is_none().then(|| {
                state.closed = Some(reason.clone());
                std::mem::take(&mut state.waiting)
            })
        });
        let Some(waiting) = waiting else { return };
        for waiter in waiting.into_values() {
            let _ = waiter.reply.send(Err(Failure::Closed(reason.clone())));
        }
        self.listener.closed();
        let Some(context) = &self.context else {
            self.wire.isolated().iter().for_each(|isolated| isolated.close(&reason));
            return self.wire.transport.close();
        };
        self.wire.contexts.with(|all| all.remove(context));
        let (id, params) = (self.wire.next_id(), json!({ "browserContextId": context }));
        let call = json!({ "id": id, "method": "Target.disposeBrowserContext", "params": params });
        // If the link has ended, so has the context.
        let _ = self.wire.transport.send(call.to_string());
    }

    /// Fails if the link has ended.
    pub fn check(&self) -> Result<(), Failure> {
        self.state
            .with(|state| state.closed.clone())
            .map_or(Ok(()), |why| Err(Failure::Closed(why)))
    }

    /// How many calls have no answer yet.
    pub fn waiting(&self) -> usize {
        self.state.with(|state| state.waiting.len())
    }
}

impl Receiver for Connection {
    fn receive(self: Arc<Self>, bytes: &[u8]) {
        let text = repair(String::from_utf8_lossy(bytes));
        let frame: Frame = match serde_json::from_str(&text) {
            Ok(frame) => frame,
            // It may have been someone's reply, and they would wait for it for ever.
            Err(error) => return self.close(&format!("it sent an unreadable frame ({error})")),
        };
        if let Some(id) = frame.id {
            let take = |from: &Arc<Self>| from.state.with(|state| state.waiting.remove(&id));
            let waiter = take(&self).or_else(|| self.wire.isolated().iter().find_map(take));
            let Some(waiter) = waiter else { return };
            match frame.error {
                Some(error) => {
                    waiter.refuse(error["message"].as_str().or(error.as_str()).unwrap_or("error"));
                }
                None => {
                    drop(waiter.reply.send(Ok(frame.result.unwrap_or(RawValue::NULL).to_owned())))
                }
            }
        } else if let Some(method) = &frame.method {
            let session = frame.session_id.as_deref().unwrap_or_default();
            let params = frame.params.map_or("{}", RawValue::get);
            let event = Event { session, method, params };
            if let Some(owner) = self.wire.owner_of(&event).map_or(Some(self), |it| it.upgrade()) {
                owner.listener.event(&owner, &event);
            }
        }
    }

    fn closed(&self, reason: &str) {
        self.close(reason);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.close("it was dropped");
    }
}

/// A call that has been sent. Cancel-safe: dropping it removes its entry.
#[must_use = "use `notify` for a call whose answer doesn't matter"]
pub struct Pending {
    id: u64,
    method: &'static str,
    receiver: oneshot::Receiver<Result<Box<RawValue>, Failure>>,
    connection: Weak<Connection>,
}

impl Pending {
    /// The call's result as a `T`.
    pub async fn read<T: DeserializeOwned>(mut self) -> Result<T, Failure> {
        poll_fn(|context| self.poll_as(context)).await
    }

    fn poll_as<T: DeserializeOwned>(&mut self, context: &mut Context) -> Poll<Result<T, Failure>> {
        Pin::new(&mut self.receiver).poll(context).map(|reply| {
            let raw = reply.map_err(|_| Failure::Closed("it was dropped".into()))??;
            serde_json::from_str(raw.get()).map_err(|error| Failure::Refused {
                method: self.method,
                message: format!("odd reply: {error}"),
            })
        })
    }
}

impl Future for Pending {
    type Output = Result<Value, Failure>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        self.poll_as(context)
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        if let Some(connection) = self.connection.upgrade() {
            connection.state.with(|state| state.waiting.remove(&self.id));
        }
    }
}

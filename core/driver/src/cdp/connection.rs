//! Matching replies to calls, and handing events on in the order they came.

use std::{
    collections::HashMap,
    future::poll_fn,
    pin::Pin,
    sync::{Arc, Weak},
    task::{Context, Poll},
};

use futures_channel::oneshot;
use serde::de::DeserializeOwned;
use serde_json::{Value, json, value::RawValue};
use tabhand_base::{Code, Error, encoding::repair, lock::Lock, text};

use super::{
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

/// One link to a browser.
pub struct Connection {
    transport: Arc<dyn Transport>,
    listener: Arc<dyn Listener>,
    state: Lock<State>,
}

#[derive(Default)]
struct State {
    last_id: u64,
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
        let connection = Arc::new(Self { transport, listener, state: Lock::default() });
        connection.transport.start(Inbox::new(&connection));
        connection
    }

    /// Sends a call at once, so that several can be in flight in a known order. Dropping the
    /// result forgets the call but doesn't take it back.
    pub fn send(self: &Arc<Self>, session: &str, method: &'static str, params: Value) -> Pending {
        let (reply, receiver) = oneshot::channel();
        let (id, open) = self.state.with(|state| {
            state.last_id += 1;
            match &state.closed {
                Some(reason) => drop(reply.send(Err(Failure::Closed(reason.clone())))),
                None => {
                    let waiter = Waiter { session: session.to_owned(), method, reply };
                    state.waiting.insert(state.last_id, waiter);
                }
            }
            (state.last_id, state.closed.is_none())
        });
        if open {
            let mut frame = json!({ "id": id, "method": method });
            frame["params"] = params;
            if !session.is_empty() {
                frame["sessionId"] = session.into();
            }
            if let Err(error) = self.transport.send(frame.to_string()) {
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
        self.transport.close();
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
            let Some(waiter) = self.state.with(|state| state.waiting.remove(&id)) else { return };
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
            self.listener.event(&self, &Event { session, method, params });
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

//! What an asynchronous function is given, and the objects that it may leave behind.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use tabhand_base::{
    Result,
    ports::{BoxFuture, Clock},
};
use tabhand_driver::cdp::Transport;

use super::{Bridge, Callback, HostFunction, HostTransport, Machine, Message, transport::Link};
use crate::{Browser, Caller, Command, Reply};

/// The ports of the host that a package runs on.
#[derive(Clone)]
#[non_exhaustive]
pub struct Ports {
    /// Its time.
    pub clock: Arc<dyn Clock>,
    /// What a command may reach. It is asked each time, since the working directory may change.
    pub caller: fn() -> Caller,
    /// Its files, network and OCR, for grading.
    pub machine: Option<Arc<dyn Machine>>,
}

impl Ports {
    /// A host that has a clock and nothing else.
    pub fn new(clock: Arc<dyn Clock>) -> Self {
        Self { clock, caller: Caller::default, machine: None }
    }
}

/// Something that runs commands. The packages give it a typed method for each.
pub trait Driver: Send + Sync {
    /// Runs a command. Dropping the future cancels it.
    fn run<'a>(&'a self, command: Command, caller: &'a Caller) -> BoxFuture<'a, Result<Reply>>;

    /// Closes its browser.
    fn close(&self) -> BoxFuture<'_, Result<()>>;

    /// Whether it is still of use after `close`. If not, it is dropped then.
    fn reopens(&self) -> bool {
        false
    }
}

impl Driver for Browser {
    fn run<'a>(&'a self, command: Command, caller: &'a Caller) -> BoxFuture<'a, Result<Reply>> {
        Box::pin(Browser::run(self, command, caller))
    }

    fn close(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async {
            Browser::close(self).await;
            Ok(())
        })
    }
}

/// The number of a driver that the library holds.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Kept(u32);

/// One call from the host language. The functions that came with it stay callable for as long as
/// a clone of this, or a [`Callback`] made from it, is alive.
#[derive(Clone)]
pub struct Context(Arc<Scope>);

struct Scope {
    bridge: Bridge,
    call: u32,
}

impl Context {
    pub(super) fn new(bridge: Bridge, call: u32) -> Self {
        Self(Arc::new(Scope { bridge, call }))
    }

    /// The host's ports.
    pub fn ports(&self) -> &Ports {
        self.0.bridge.ports()
    }

    /// Makes callable a function that came in this call's parameters or in a callback's answer.
    pub fn callback<A, R>(&self, function: HostFunction<A, R>) -> Callback<A, R> {
        Callback::new(self.clone(), function)
    }

    /// Makes a port of the caller's transport.
    pub fn transport(&self, transport: HostTransport) -> Arc<dyn Transport> {
        Arc::new(Link::new(self, transport))
    }

    /// Holds `driver` for the caller until it is closed. A call keeps at most one.
    pub fn keep(&self, driver: Arc<dyn Driver>) -> Kept {
        self.0.bridge.keep(self.0.call, driver);
        Kept(self.0.call)
    }

    pub(super) fn bridge(&self) -> &Bridge {
        &self.0.bridge
    }

    pub(super) fn call(&self) -> u32 {
        self.0.call
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        self.bridge.post(Message::new("release", self.call, String::new()));
    }
}

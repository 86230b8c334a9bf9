//! What an asynchronous function is given, and the objects that it may leave behind.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use tabhand_base::{Code, Error, Result};

use super::{
    Driver, Ports,
    hub::{Hub, Message},
};

/// The number of a driver that the library holds.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Kept(u32);

/// One call from the host language. The functions that came with it stay callable for as long as
/// a clone of this, or a [`Callback`](super::Callback) made from it, is alive.
#[derive(Clone)]
pub struct Context(Arc<Scope>);

struct Scope {
    hub: Arc<Hub>,
    call: u32,
}

impl Context {
    pub(super) fn new(hub: Arc<Hub>, call: u32) -> Self {
        Self(Arc::new(Scope { hub, call }))
    }

    /// The host's ports.
    pub fn ports(&self) -> &Ports {
        &self.0.hub.ports
    }

    /// Holds `driver` for the caller until it is closed. A call keeps at most one.
    pub fn keep(&self, driver: Arc<dyn Driver>) -> Kept {
        self.0.hub.keep(self.0.call, driver);
        Kept(self.0.call)
    }

    /// Closes what this call keeps.
    pub async fn close_kept(&self) -> Result<()> {
        self.0.hub.close(self.0.call).await
    }

    /// The driver that is held under the number `object`.
    pub fn driver(&self, object: u32) -> Result<Arc<dyn Driver>> {
        self.0.hub.driver(object).ok_or_else(|| {
            Error::new(Code::BrowserGone, "the browser is gone: it was closed")
                .with_hint("Use `launch` or `connect` for another.")
        })
    }

    pub(super) fn hub(&self) -> &Hub {
        &self.0.hub
    }

    pub(super) fn call(&self) -> u32 {
        self.0.call
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        self.hub.post(Message::new("release", self.call, String::new()));
    }
}

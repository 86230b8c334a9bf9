//! The link to a browser.

use std::sync::{Arc, Weak};

use crate::{Result, cdp::Connection};

/// Carries Chrome DevTools Protocol frames, each one JSON message.
///
/// The far end is a whole browser or a single page; the core asks which.
pub trait Transport: Send + Sync {
    /// Called once, before any `send`: from now on, push what arrives into `inbox`.
    fn start(&self, inbox: Inbox);

    /// Queues a frame without blocking, keeping order. An error ends the connection.
    fn send(&self, frame: String) -> Result<()>;

    /// Called once, when the core is done with the link. Frames already queued should still go.
    fn close(&self);
}

/// Where the host pushes what a [`Transport`] receives.
#[derive(Clone)]
pub struct Inbox(Weak<Connection>);

impl Inbox {
    pub(crate) fn new(connection: &Arc<Connection>) -> Self {
        Self(Arc::downgrade(connection))
    }

    /// Delivers one frame, text or binary. This may call [`Transport::send`] before it returns.
    pub fn receive(&self, frame: &[u8]) {
        if let Some(connection) = self.0.upgrade() {
            connection.receive(frame);
        }
    }

    /// Reports that the link has ended. Every waiting call fails with `browser_gone`.
    pub fn closed(&self, reason: &str) {
        if let Some(connection) = self.0.upgrade() {
            connection.close(reason);
        }
    }
}

//! The link to a browser.

use std::sync::{Arc, Weak};

use tabhand_base::Result;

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

/// The connection behind an [`Inbox`].
pub(super) trait Receiver: Send + Sync {
    fn receive(self: Arc<Self>, frame: &[u8]);
    fn closed(&self, reason: &str);
}

/// Where the host pushes what a [`Transport`] receives.
#[derive(Clone)]
pub struct Inbox(Weak<dyn Receiver>);

impl Inbox {
    pub(super) fn new(connection: &Arc<impl Receiver + 'static>) -> Self {
        Self(Arc::downgrade(connection) as _)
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
            connection.closed(reason);
        }
    }
}

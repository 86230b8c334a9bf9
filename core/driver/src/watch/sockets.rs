//! When a tab's WebSockets last opened, sent and heard. What they carry is never looked at.

use std::time::Duration;

#[derive(Default, Clone, Copy)]
pub struct Sockets {
    /// How many are open.
    pub open: u32,
    pub last_opened: Duration,
    pub last_sent: Duration,
    pub last_heard: Duration,
}

impl Sockets {
    /// Takes in the network event `name`.
    pub(super) fn take(&mut self, name: &str, now: Duration) {
        match name {
            "webSocketCreated" => (self.open, self.last_opened) = (self.open + 1, now),
            "webSocketHandshakeResponseReceived" => self.last_opened = now,
            "webSocketClosed" => self.open = self.open.saturating_sub(1),
            "webSocketFrameSent" => self.last_sent = now,
            "webSocketFrameReceived" => self.last_heard = now,
            _ => {}
        }
    }
}

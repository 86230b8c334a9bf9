//! A transport that the user wrote in the host language.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_base::Result;
use tabhand_driver::cdp::{Inbox, Transport};

use super::{Callback, Context, HostFunction};

/// The user's transport, as a package passes it on.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HostTransport {
    /// The number under which the package pushes received frames, and the closing.
    link: u32,
    /// Sends a frame. The package reports a failure as the closing.
    send: HostFunction<String, ()>,
    /// Ends the link.
    close: HostFunction<(), ()>,
}

/// A [`HostTransport`] as a port: each of its methods calls back into the host language.
struct CallbackTransport {
    number: u32,
    send: Callback<String, ()>,
    close: Callback<(), ()>,
}

impl Context {
    /// Makes a port of the caller's transport.
    pub fn transport(&self, transport: HostTransport) -> Arc<dyn Transport> {
        Arc::new(CallbackTransport {
            number: transport.link,
            send: self.callback(transport.send),
            close: self.callback(transport.close),
        })
    }
}

impl Transport for CallbackTransport {
    fn start(&self, inbox: Inbox) {
        self.send.context().hub().link(self.number, Some(inbox));
    }

    fn send(&self, frame: String) -> Result<()> {
        self.send.notify(&frame)
    }

    fn close(&self) {
        self.send.context().hub().link(self.number, None);
        let _ = self.close.notify(&());
    }
}

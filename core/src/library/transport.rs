//! A transport that the user wrote in the host language.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_base::Result;
use tabhand_driver::cdp::{Inbox, Transport};

use super::{Context, HostFunction};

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
    given: HostTransport,
    context: Context,
}

impl Context {
    /// Makes a port of the caller's transport.
    pub fn transport(&self, transport: HostTransport) -> Arc<dyn Transport> {
        Arc::new(CallbackTransport { given: transport, context: self.clone() })
    }
}

impl Transport for CallbackTransport {
    fn start(&self, inbox: Inbox) {
        self.context.hub().link(self.given.link, Some(inbox));
    }

    fn send(&self, frame: String) -> Result<()> {
        self.context.bind(&self.given.send).notify(&frame)
    }

    fn close(&self) {
        self.context.hub().link(self.given.link, None);
        let _ = self.context.bind(&self.given.close).notify(&());
    }
}

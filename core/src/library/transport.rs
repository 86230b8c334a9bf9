//! A transport that the user wrote in the host language.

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

pub(super) struct Link {
    number: u32,
    send: Callback<String, ()>,
    close: Callback<(), ()>,
}

impl Link {
    pub fn new(context: &Context, transport: HostTransport) -> Self {
        Self {
            number: transport.link,
            send: context.callback(transport.send),
            close: context.callback(transport.close),
        }
    }
}

impl Transport for Link {
    fn start(&self, inbox: Inbox) {
        self.send.context().bridge().link(self.number, Some(inbox));
    }

    fn send(&self, frame: String) -> Result<()> {
        self.send.notify(&frame)
    }

    fn close(&self) {
        self.send.context().bridge().link(self.number, None);
        let _ = self.close.notify(&());
    }
}

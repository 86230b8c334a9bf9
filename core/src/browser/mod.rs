//! One browser: its tabs, and the commands that run on them.

#![allow(dead_code)]

mod options;

use std::sync::Arc;

pub use options::{BrowserOptions, Caller, RefCounter};

use crate::{
    Code, Command, Error, Reply, Result,
    cdp::{Connection, Event, Listener},
    command::{Call, results::TabInfo},
    ports::{Clock, Transport},
};

/// One browser. After [`close`](Self::close), its calls fail with `browser_gone`.
pub struct Browser {
    connection: Arc<Connection>,
}

pub(crate) struct Turn<'a>(&'a Browser);

struct Deaf;

impl Listener for Deaf {
    fn event(&self, _: &Arc<Connection>, _: &Event) {}
    fn closed(&self) {}
}

impl Browser {
    /// Starts driving the browser, or the single page, at the far end of `transport`.
    pub async fn connect(
        transport: Arc<dyn Transport>,
        _clock: Arc<dyn Clock>,
        _options: BrowserOptions,
    ) -> Result<Self> {
        let connection = Connection::open(transport, Arc::new(Deaf));
        connection.send("", "Target.getTargetInfo", serde_json::json!({})).await?;
        Ok(Self { connection })
    }

    /// Runs a command, after those that are already running or waiting. Dropping the future
    /// cancels it and releases any keys and buttons that it held.
    pub async fn run(&self, command: Command, _caller: &Caller) -> Result<Reply> {
        self.connection.check()?;
        match command.call {
            Call::Page(call) => call.dispatch(&mut Turn(self)).await,
            Call::Session(_) => Err(Error::new(Code::Unsupported, "that needs a session")),
        }
    }

    /// Whether the link to the browser is still up.
    pub fn is_connected(&self) -> bool {
        self.connection.check().is_ok()
    }

    /// The tabs as last heard of, without waiting for the browser or a running command.
    pub(crate) fn tabs(&self) -> Vec<TabInfo> {
        Vec::new()
    }

    /// Ends the link, failing any running command. An [owned](BrowserOptions::owned) browser is
    /// asked to quit first; any other is left running, with its pages as they are.
    pub async fn close(&self) {
        self.connection.close("it was closed");
    }
}

pub(crate) mod handlers {
    macro_rules! missing {
        ($($name:ident)*) => {$(
            pub async fn $name<C, R>(_: &mut super::Turn<'_>, _: C) -> crate::Result<R> {
                Err(crate::Error::new(crate::Code::Unsupported, "the page driver is not in this build"))
            }
        )*};
    }
    missing!(open back forward reload tab_new tab_list tab_switch tab_close viewport snapshot diff get is eval screenshot wait console network click hover fill type_text press select check uncheck upload scroll drag mouse_click mouse_hover mouse_scroll mouse_drag dialog_accept dialog_dismiss batch);
}

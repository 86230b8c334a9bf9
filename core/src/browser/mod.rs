//! One browser: its tabs, and the commands that run on them, one at a time.

pub(crate) mod address;
pub(crate) mod handlers;
mod options;
mod report;
pub(crate) mod shell;
mod state_file;
mod turn;

#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Duration};

use serde_json::json;

pub use options::{BrowserOptions, Caller};
use turn::Driver;
pub(crate) use turn::Turn;

use tabhand_base::{
    Code, Error, Result,
    ports::{Clock, within},
};
use tabhand_driver::{
    cdp::{Connection, Transport},
    gate::Gate,
    tabs::{Reach, Start},
    watch::{Setup, Watch},
};

use crate::{Command, Reply, command::results::TabInfo};

/// How long a browser gets to answer for the first time.
const GREETING: Duration = Duration::from_secs(60);
/// How long it gets to acknowledge that it is being let go.
const FAREWELL: Duration = Duration::from_secs(2);

/// One browser. After [`close`](Self::close), its calls fail with `browser_gone`.
pub struct Browser {
    connection: Arc<Connection>,
    watch: Arc<Watch>,
    gate: Arc<Gate>,
    reach: Reach,
    options: BrowserOptions,
    /// Held for the length of a command, which is what queues them.
    driver: async_lock::Mutex<Driver>,
}

impl Browser {
    /// Starts driving the browser, or the single page, at the far end of `transport`.
    pub async fn connect(
        transport: Arc<dyn Transport>,
        clock: Arc<dyn Clock>,
        options: BrowserOptions,
    ) -> Result<Self> {
        let watch = Arc::new(Watch::new(clock));
        let gate = Arc::new(Gate::new(watch.clone(), options.allowed_hosts.clone()));
        let connection = Connection::open(transport, gate.clone());
        let start = Start {
            setup: Setup { owned: options.owned, viewport: options.viewport, ..Setup::default() },
            downloads: options.downloads.as_ref().map(|downloads| downloads.folder()),
            target_id: options.target_id.clone(),
        };
        let greeting = within(&*watch.clock, GREETING, async {
            let found = Reach::discover(&connection, &watch, &start).await?;
            gate.shut(&connection, found.0).await.map(|()| found)
        });
        let silent = || {
            Error::new(Code::Timeout, "the browser did not answer")
                .with_hint("Check that it is running and not frozen.")
        };
        let (reach, first) = greeting.await.ok_or_else(silent)??;
        let driver = Driver::new(&watch, first).into();
        Ok(Self { connection, watch, gate, reach, options, driver })
    }

    /// Runs a command, after those that are already running or waiting. Dropping the future
    /// cancels it and releases any keys and buttons that it held.
    pub async fn run(&self, command: Command, caller: &Caller) -> Result<Reply> {
        let mut driver = self.driver.lock().await;
        let caller = &caller.kept_to(&self.options.allowed_hosts);
        handlers::run_recorded(self, &mut driver, caller, command).await
    }

    /// Whether the link to the browser is still up.
    pub fn is_connected(&self) -> bool {
        self.connection.check().is_ok()
    }

    /// Sends a call that does nothing, so that an idle link isn't dropped.
    pub(crate) fn heartbeat(&self) {
        self.connection.notify("", "Browser.getVersion", json!({}));
    }

    /// The tabs as last heard of, without waiting for the browser or a running command.
    pub(crate) fn tabs(&self) -> Vec<TabInfo> {
        self.watch.with(|state| {
            let info = |(index, tab): (usize, &tabhand_driver::watch::Tab)| TabInfo {
                index,
                target_id: tab.id.clone(),
                title: tab.title.clone(),
                url: tab.url.clone(),
                active: tab.id == state.current,
            };
            state.tabs.iter().enumerate().map(info).collect()
        })
    }

    /// Ends the link, failing any running command. An [owned](BrowserOptions::owned) browser is
    /// asked to quit first; any other is left running, with its pages as they are.
    pub async fn close(&self) {
        // First, or a running command would see its tab go and blame that.
        self.watch.with(|state| state.closed = true);
        let farewell = if self.options.owned && self.reach == Reach::Browser {
            self.connection.send("", "Browser.close", json!({}))
        } else {
            // The link may be borrowed and live on, so nothing of ours may stay on it.
            if let Some(driver) = self.driver.try_lock() {
                driver.dispose();
            }
            if self.reach == Reach::Page {
                self.connection.notify(
                    "",
                    "Emulation.setFocusEmulationEnabled",
                    json!({ "enabled": false }),
                );
            }
            self.gate.open(&self.connection);
            let stop =
                json!({ "autoAttach": false, "waitForDebuggerOnStart": false, "flatten": true });
            self.connection.send("", "Target.setAutoAttach", stop)
        };
        within(&*self.watch.clock, FAREWELL, farewell).await;
        self.connection.close("it was closed");
    }
}

//! One browser: its tabs, and the commands that run on them, one at a time.

#[cfg(test)]
mod deadline_tests;
mod dispatch;
mod recording;
#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Duration};

use async_lock::MutexGuard;
use serde_json::json;

use crate::{
    BrowserOptions, Caller,
    turn::{DrivenBrowser, Memory},
};

use tabhand_base::{
    Code, Error, Result,
    ports::{Clock, Downloads, within},
};
use tabhand_driver::{
    cdp::{Connection, Transport},
    gate::Gate,
    tabs::{Reach, Start},
    watch::{Setup, Watch},
};

use crate::{Command, Reply, turn::TabInfo};

/// How long a browser gets to answer for the first time.
const GREETING: Duration = Duration::from_secs(60);
/// How long it gets to acknowledge that it is being let go.
const FAREWELL: Duration = Duration::from_secs(2);

/// One browser. After [`close`](Self::close), its calls fail with `browser_gone`.
pub struct Browser {
    pub(crate) driven: DrivenBrowser,
    /// Held for the length of a command, which is what queues them.
    memory: async_lock::Mutex<Memory>,
}

impl Browser {
    /// Starts driving the browser, or the single page, at the far end of `transport`.
    pub async fn connect(
        transport: Arc<dyn Transport>,
        clock: Arc<dyn Clock>,
        options: BrowserOptions,
    ) -> Result<Self> {
        let watch = Arc::new(Watch::new(clock));
        let gate = Arc::new(Gate::new(watch.clone(), options.world.rules(&options.allowed_hosts)));
        Self::begin(Connection::open(transport, gate.clone()), watch, gate, options).await
    }

    /// Another browser in the same Chrome, with its own cookies, storage, downloads, tabs and refs.
    /// It keeps to the same hosts, and ends when the first browser of that Chrome is closed.
    pub async fn isolated(&self) -> Result<Self> {
        self.isolate(None).await
    }

    /// As [`isolated`](Self::isolated), with the folder for its downloads if that is chosen.
    pub(crate) async fn isolate(&self, downloads: Option<Arc<dyn Downloads>>) -> Result<Self> {
        let DrivenBrowser { connection, watch, gate, reach, options } = &self.driven;
        reach.require_browser()?;
        let watch = Arc::new(Watch::new(watch.clock.clone()));
        let gate = Arc::new(gate.for_isolated(watch.clone()));
        let isolating = within(&*watch.clock, GREETING, connection.isolate(gate.clone()));
        let connection = isolating.await.ok_or_else(silent)??;
        let apart = || options.downloads.as_ref()?.for_isolated(connection.context()?);
        let options = BrowserOptions {
            owned: true,
            target_id: None,
            downloads: downloads.or_else(apart).or(options.downloads.clone()),
            refs: Default::default(),
            recorder: Default::default(),
            ..options.clone()
        };
        Self::begin(connection, watch, gate, options).await
    }

    async fn begin(
        connection: Arc<Connection>,
        watch: Arc<Watch>,
        gate: Arc<Gate>,
        options: BrowserOptions,
    ) -> Result<Self> {
        let start = Start {
            setup: Setup {
                owned: options.owned,
                viewport: options.viewport,
                hooks: !options.no_page_hooks,
                word: watch.clock.unix_time().as_micros() as u64,
                ..Setup::default()
            },
            downloads: options.downloads.as_ref().map(|downloads| downloads.folder()),
            target_id: options.target_id.clone(),
        };
        watch.with(|state| {
            state.init_scripts = options.world.init_scripts.clone();
            state.secrets.vault = options.world.vault.clone();
        });
        let greeting = within(&*watch.clock, GREETING, async {
            let found = Reach::discover(&connection, &watch, &start).await?;
            gate.shut(&connection, found.0).await?;
            options.world.set_up(&connection).await.map(|()| found)
        });
        let (reach, first) = greeting.await.ok_or_else(silent)??;
        let memory = Memory::new(&watch, first).into();
        Ok(Self { driven: DrivenBrowser { connection, watch, gate, reach, options }, memory })
    }

    /// Runs a command, after those that are already running or waiting. Dropping the future
    /// cancels it and releases any keys and buttons that it held. A `timeout` that the command
    /// gives includes that wait.
    pub async fn run(&self, command: Command, caller: &Caller) -> Result<Reply> {
        let (mut memory, queued) = match command.limits.timeout {
            Some(_) => self.queue(&command).await?,
            None => (self.memory.lock().await, Duration::ZERO),
        };
        let caller = &caller.kept_to(&self.driven.options.allowed_hosts);
        dispatch::run(&self.driven, &mut memory, caller, command, queued).await
    }

    /// Waits for the commands before this one, within its timeout, and says how long that took.
    async fn queue(&self, command: &Command) -> Result<(MutexGuard<'_, Memory>, Duration)> {
        let (clock, limit) = (&*self.driven.watch.clock, command.limits.timeout());
        let began = clock.now();
        let memory = within(clock, limit, self.memory.lock()).await.ok_or_else(|| {
            let (name, ms) = (command.name(), limit.as_millis());
            let message =
                format!("`{name}` timed out after {ms} ms waiting for an earlier command");
            Error::new(Code::Timeout, message).with_hint(
                "It was not begun. Allow longer with `--timeout`, or cancel that command.",
            )
        })?;
        Ok((memory, clock.now().saturating_sub(began)))
    }

    /// Whether the link to the browser is still up.
    pub fn is_connected(&self) -> bool {
        self.driven.connection.check().is_ok()
    }

    /// Sends a call that does nothing, so that an idle link isn't dropped.
    pub(crate) fn heartbeat(&self) {
        self.driven.connection.notify("", "Browser.getVersion", json!({}));
    }

    /// The tabs as last heard of, without waiting for the browser or a running command.
    pub(crate) fn tabs(&self) -> Vec<TabInfo> {
        self.driven.tabs()
    }

    /// Ends the link, failing any running command. An [owned](BrowserOptions::owned) browser is
    /// asked to quit first; any other is left running, with its pages as they are.
    pub async fn close(&self) {
        let DrivenBrowser { connection, watch, gate, reach, options } = &self.driven;
        // First, or a running command would see its tab go and blame that.
        watch.with(|state| state.closed = true);
        let farewell = if let Some(context) = connection.context() {
            let params = json!({ "browserContextId": context });
            connection.send("", "Target.disposeBrowserContext", params)
        } else if options.owned && *reach == Reach::Browser {
            connection.send("", "Browser.close", json!({}))
        } else {
            // The link may be borrowed and live on, so nothing of ours may stay on it.
            if let Some(memory) = self.memory.try_lock() {
                memory.dispose();
            }
            if *reach == Reach::Page {
                connection.notify(
                    "",
                    "Emulation.setFocusEmulationEnabled",
                    json!({ "enabled": false }),
                );
            }
            within(&*watch.clock, FAREWELL, watch.remove_hooks(connection)).await;
            gate.open(connection);
            let stop =
                json!({ "autoAttach": false, "waitForDebuggerOnStart": false, "flatten": true });
            connection.send("", "Target.setAutoAttach", stop)
        };
        within(&*watch.clock, FAREWELL, farewell).await;
        connection.close("it was closed");
    }
}

pub(crate) fn silent() -> Error {
    Error::new(Code::Timeout, "the browser did not answer")
        .with_hint("Check that it is running and not frozen.")
}

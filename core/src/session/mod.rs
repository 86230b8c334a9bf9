//! A session owns browsers over time: it opens one lazily, and a fresh one after a close.
//!
//! `phase` is the state machine; `opening` and `closing` are its transitions; `ledger` is the
//! record that lets another process finish what a dead one began.

mod browserbase;
mod closing;
mod deadline;
mod fresh;
mod ledger;
mod opening;
mod owner;
mod phase;
mod provider;
mod status;
#[cfg(test)]
mod tests;

use std::{
    future::poll_fn,
    pin::pin,
    sync::{Arc, Weak},
    time::Duration,
};

use futures_channel::oneshot;
use futures_util::future::{OptionFuture, join, select};
use tabhand_base::{
    Result,
    lock::Lock,
    ports::{BoxFuture, Clock, Store},
};
use tabhand_driver::AllowedHosts;

use self::{owner::Owner, phase::Machine};
use crate::{
    Caller, Command, Reply, World,
    commands::{Call, SessionAccess, session::status::SessionStatus},
    definition::Tag,
    record::Recorder,
};

pub(crate) use self::fresh::Fresh;
pub use self::{
    browserbase::{Browserbase, BrowserbaseOptions},
    provider::{Dialer, Link, Provider, Refusal},
};

/// Well inside the ten idle minutes after which Browserbase drops a connection, and the one
/// minute after which many proxies do.
const UPKEEP_EVERY: Duration = Duration::from_secs(45);

/// What a host wants done after each close.
pub type CloseHook = Arc<dyn Fn() -> BoxFuture<'static, Result<()>> + Send + Sync>;

/// How a [`Session`] is set up.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct SessionOptions {
    /// Its name in results (default `default`).
    pub name: Option<String>,
    /// Where it records browsers that outlive this process (default: in memory).
    pub store: Option<Arc<dyn Store>>,
    /// Runs last in every close that follows the use of a browser, whatever failed before it.
    pub on_close: Option<CloseHook>,
    /// The tab to start on (default: the first).
    pub target_id: Option<String>,
    /// The hosts that pages may reach (default: all).
    pub allowed_hosts: AllowedHosts,
    /// Put nothing in the pages' own world. Timers and messages to workers are then not followed.
    pub no_page_hooks: bool,
    /// How pages get into sites and what they are served, and what the agent is kept from.
    pub world: World,
    /// The process that holds the session, for `status`.
    pub pid: Option<u32>,
    /// What became of a browser that an earlier process had. The first new one announces it.
    pub predecessor: Option<String>,
}

/// Runs commands on a browser that it opens when one is needed.
///
/// Every method is cancel-safe: an opening or a closing that was begun is finished by the next
/// call, or by [`upkeep`](Self::upkeep).
pub struct Session {
    machine: Arc<Machine>,
    /// Ends once the latest command has reached the browser's queue, or given up.
    latest: Lock<Option<oneshot::Receiver<()>>>,
}

impl Session {
    /// A session with no browser yet.
    pub fn new(
        provider: Arc<dyn Provider>,
        clock: Arc<dyn Clock>,
        options: SessionOptions,
    ) -> Self {
        let machine = Machine::new(Owner::new(provider, clock, options));
        Self { machine: Arc::new(machine), latest: Lock::default() }
    }

    /// Runs a command, after those that are already running or waiting; `status` and `stop` wait
    /// for none. Dropping the future cancels it.
    ///
    /// A browser that has died fails one command with `browser_gone`, unless that command is
    /// `open`. The first result from its replacement has a `notice`.
    pub async fn run(&self, command: Command, caller: &Caller) -> Result<Reply> {
        let call = match &command.call {
            Call::Page(call) => call,
            Call::Session(call) => return call.clone().dispatch(self).await,
        };
        self.machine.owner.options.world.admit(command.name())?;
        if !self.has_live_browser()
            && let Some(result) = call.run_idle(self, caller).await
        {
            return result;
        }
        self.run_on_browser(command, caller).await
    }

    /// Closes the browser, failing any running command, and says whether there was one. Every step
    /// is tried whatever failed before it. The next command gets a fresh browser.
    pub async fn close(&self) -> Result<bool> {
        self.machine.close().await
    }

    /// Whether it has no browser, wants none, records nothing, and has no loss of one to announce.
    pub fn is_unused(&self) -> bool {
        self.machine.is_unused() && !self.machine.owner.recorder.is_on()
    }

    /// Work for the host to spawn: it keeps an idle connection alive, retries failed releases, and
    /// finishes what a cancelled call began. It ends once the session has been dropped.
    pub fn upkeep(&self) -> impl Future<Output = ()> + Send + use<> {
        let (machine, clock) = (Arc::downgrade(&self.machine), self.machine.owner.clock.clone());
        async move {
            select(pin!(finish_transitions(&machine)), pin!(tend(&machine, &*clock))).await;
        }
    }

    fn has_live_browser(&self) -> bool {
        self.machine.held().is_some_and(|held| held.browser.is_connected())
    }

    async fn run_on_browser(&self, command: Command, caller: &Caller) -> Result<Reply> {
        // Calls that wait for one opening wake in any order, so each also waits for the one before.
        let (queued, latest) = oneshot::channel();
        let earlier = self.latest.with(|slot| slot.replace(latest));
        let held = self.machine.access(command.is(Tag::Starts)).held();
        let held = join(held, OptionFuture::from(earlier)).await.0?;

        let shows_page = !command.row().gives_value();
        let (mut running, mut queued) = (pin!(held.browser.run(command, caller)), Some(queued));
        let outcome = poll_fn(|context| {
            let progress = running.as_mut().poll(context);
            queued = None;
            progress
        });
        match outcome.await {
            Ok(mut reply) => {
                if let Some(notice) = held.take_notice() {
                    reply.announce(&notice, shows_page);
                }
                Ok(reply)
            }
            Err(error) => {
                if let Some(cleanup) = self.machine.discard_if_lost(&held) {
                    // What it could not release is on record, and the next close reports it.
                    let _ = cleanup.await;
                }
                Err(error)
            }
        }
    }
}

impl SessionAccess for Session {
    fn name(&self) -> &str {
        &self.machine.owner.name
    }

    fn clock(&self) -> &dyn Clock {
        &*self.machine.owner.clock
    }

    fn recorder(&self) -> &Recorder {
        &self.machine.owner.recorder
    }

    fn status(&self) -> BoxFuture<'_, SessionStatus> {
        Box::pin(self.machine.status())
    }

    fn close(&self) -> BoxFuture<'_, Result<bool>> {
        Box::pin(self.machine.close())
    }
}

async fn finish_transitions(machine: &Weak<Machine>) {
    while let Some(step) = machine.upgrade().map(|machine| machine.next_step()) {
        step.await;
    }
}

async fn tend(machine: &Weak<Machine>, clock: &dyn Clock) {
    loop {
        clock.sleep(UPKEEP_EVERY).await;
        let Some(machine) = machine.upgrade() else { return };
        machine.held().inspect(|held| held.browser.heartbeat());
        let owner = machine.owner.clone();
        drop(machine);
        owner.retry_releases().await;
    }
}

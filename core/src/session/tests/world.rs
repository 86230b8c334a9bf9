//! What outlives a host: the service's browsers, the stored record, and the faults of both.

use std::{collections::HashSet, future::pending, sync::Arc, time::Duration};

use serde_json::Value;
use tabhand_base::{
    Code, Error, Result,
    lock::Lock,
    ports::{BoxFuture, Clock, Store},
    scheduler::Scheduler,
};

use super::cloud::{KEY, Rented};
use crate::{Browserbase, BrowserbaseOptions, Caller, Command, Reply, Session, SessionOptions};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    Create,
    Retrieve,
    Release,
    Search,
    Dial,
    Load,
    Save,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    /// It fails with this status, and does nothing.
    Refused(u16),
    /// It never reaches the other side.
    Unreached,
    /// It takes effect, and then answers 502.
    Gateway,
    /// It takes effect, and its reply is lost.
    Lost,
    /// It takes effect, and never answers.
    Hang,
    /// It takes effect after its caller has given up.
    Late,
    /// It is accepted, and does nothing.
    Ignored,
}

#[derive(Default)]
pub struct Facts {
    pub browsers: Vec<Rented>,
    pub stored: Option<String>,
    pub live_hosts: HashSet<usize>,
    hosts: usize,
    /// Faults for the next steps of their kinds.
    pub script: Vec<(Step, Fault)>,
    /// The chances in 100 of any other fault: in the service, and in the store.
    pub fault_rates: (u64, u64),
    pub faults: u64,
    pub log: Vec<Step>,
}

#[derive(Clone)]
pub struct World {
    pub time: Arc<Scheduler>,
    pub facts: Arc<Lock<Facts>>,
}

/// The world as one host process reaches it.
pub struct Ports {
    pub world: World,
    pub host: usize,
    holder: String,
}

#[derive(Clone)]
pub struct Host {
    pub number: usize,
    pub session: Arc<Session>,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self { time: Scheduler::new(seed), facts: Arc::default() }
    }

    pub fn start(&self, mut options: SessionOptions) -> Host {
        let number = self.facts.with(|facts| {
            facts.hosts += 1;
            facts.live_hosts.insert(facts.hosts);
            facts.hosts
        });
        let ports =
            Arc::new(Ports { world: self.clone(), host: number, holder: number.to_string() });
        let account = BrowserbaseOptions { api_key: KEY.into(), ..BrowserbaseOptions::default() };
        let provider = Browserbase::new(ports.clone(), ports.clone(), self.time.clone(), account);
        options.store = Some(ports);
        let session = Session::new(Arc::new(provider), self.time.clone(), options);
        self.time.spawn(number, session.upkeep());
        Host { number, session: Arc::new(session) }
    }

    pub fn crash(&self, host: Host) {
        self.facts.with(|facts| facts.live_hosts.remove(&host.number));
        self.time.kill(host.number);
    }

    pub fn fault(&self, step: Step) -> Option<Fault> {
        use Fault::*;
        let (roll, any) = (self.time.below(100), self.time.below(u64::MAX) as usize);
        self.facts.with(|facts| {
            facts.log.push(step);
            let (rate, kinds): (_, &[Fault]) = match step {
                Step::Load | Step::Save => (facts.fault_rates.1, &[Unreached, Lost, Hang]),
                Step::Dial => (facts.fault_rates.0, &[Unreached, Hang, Ignored]),
                _ => (
                    facts.fault_rates.0,
                    &[Refused(429), Refused(500), Unreached, Gateway, Lost, Hang, Late, Ignored],
                ),
            };
            let scripted = facts.script.iter().position(|(scripted, _)| *scripted == step);
            let scripted = scripted.map(|index| facts.script.remove(index).1);
            let fault = scripted.or((roll < rate).then(|| kinds[any % kinds.len()]));
            facts.faults += u64::from(fault.is_some());
            fault
        })
    }

    /// A short wait, in which anything else may happen.
    pub fn latency(&self) -> BoxFuture<'static, ()> {
        self.time.sleep(Duration::from_millis(self.time.below(30)))
    }

    pub fn running(&self) -> Vec<String> {
        let running = |browser: &Rented| browser.is_running().then(|| browser.id.clone());
        self.facts.with(|facts| facts.browsers.iter().filter_map(running).collect())
    }

    pub fn stored(&self) -> Option<String> {
        self.facts.with(|facts| facts.stored.clone())
    }
}

impl Host {
    pub async fn run(self, name: &'static str) -> Result<Reply> {
        self.session.run(Command::new(name, Value::Null)?, &Caller::default()).await
    }

    /// Runs a page command, and gives the id of the browser that answered.
    pub async fn touch(self) -> Result<String> {
        Ok(self.run("tab list").await?.json["tabs"][0]["targetId"].as_str().unwrap().to_owned())
    }

    pub async fn close(self) -> Result<bool> {
        self.session.close().await
    }
}

impl Ports {
    async fn on_disk<T>(&self, step: Step, effect: impl FnOnce(&mut Facts) -> T) -> Result<T> {
        let broken = || Error::new(Code::CleanupFailed, "the disk failed");
        self.world.latency().await;
        let fault = self.world.fault(step);
        if fault == Some(Fault::Unreached) {
            return Err(broken());
        }
        let value = self.world.facts.with(effect);
        self.world.latency().await;
        match fault {
            Some(Fault::Hang) => pending().await,
            Some(_) => Err(broken()),
            None => Ok(value),
        }
    }
}

impl Store for Ports {
    fn load(&self) -> BoxFuture<'_, Result<Option<String>>> {
        Box::pin(self.on_disk(Step::Load, |facts| facts.stored.clone()))
    }

    fn replace<'a>(
        &'a self,
        expected: Option<&'a str>,
        new: Option<&'a str>,
    ) -> BoxFuture<'a, Result<bool>> {
        Box::pin(self.on_disk(Step::Save, move |facts| {
            let unchanged = facts.stored.as_deref() == expected;
            if unchanged {
                facts.stored = new.map(str::to_owned);
            }
            unchanged
        }))
    }

    fn holder(&self) -> &str {
        &self.holder
    }

    fn is_live(&self, holder: &str) -> bool {
        self.world.facts.with(|facts| facts.live_hosts.contains(&holder.parse().unwrap()))
    }
}

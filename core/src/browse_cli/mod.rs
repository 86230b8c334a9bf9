//! The `browse` back end: tabhand's commands, carried out by Browserbase's `browse` CLI.
//!
//! A command goes `request` → `program` → `reply`. What `browse` can do is read from its contract,
//! so nothing here lists its commands or flags.

mod checks;
mod failure;
mod program;
mod reply;
mod request;
#[cfg(test)]
mod tests;
mod tree;

use std::{
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
    time::Duration,
};

use event_listener::Event;
use futures_util::future::{Either, select};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tabhand_base::{
    Code, Error, Result,
    ports::{Clock, Runner},
};
use tabhand_contract::{Call, Contract, Mode};
use tabhand_snapshot::Snapshot;

use self::{program::Program, request::Request};
use crate::{
    Caller, Command, Reply,
    commands::{
        act::{batch::Batched, click::Clicked, fill::Filled, select::Selected, upload::Uploaded},
        navigate::tab::Tabs,
        read::screenshot::Picture,
        session::{status::SessionStatus, stop::Stopped},
    },
};

/// `browse` allows its daemon 30 seconds to start, and a request 35.
const START_LIMIT: Duration = Duration::from_secs(70);
/// `stop` may spend 35 seconds on a daemon that doesn't answer.
const STOP_LIMIT: Duration = Duration::from_secs(45);
const EXIT_LIMIT: Duration = Duration::from_secs(20);
const EXIT_POLL: Duration = Duration::from_millis(25);

/// How to use `browse`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct BrowseOptions {
    /// Where the browser runs (default `local`, unless `flags` attach to one).
    pub mode: Option<Mode>,
    /// The name of the `browse` session (default: a new one).
    pub session: Option<String>,
    /// More flags for every command that takes them, such as `{"headed": true}`.
    pub flags: Option<Map<String, Value>>,
    /// Check that the target is there and visible before `click` and `fill`, and the option before
    /// `select`, which `browse` reports as done regardless (default true). It costs one more run of
    /// the program.
    pub check_targets: Option<bool>,
}

impl BrowseOptions {
    /// The mode that calls are given. Left to itself, `browse` starts a billed cloud browser
    /// whenever it finds an API key, so there is one unless a flag picks the browser.
    pub fn effective_mode(&self) -> Option<Mode> {
        let given = |name: &&str| self.flags.as_ref()?.get(*name);
        let mut picks = ["cdp", "auto-connect", "remote"].iter().filter_map(given);
        let picked = picks.any(|value| !value.is_null() && *value != false);
        self.mode.or((!picked).then_some(Mode::Local))
    }
}

/// One browser behind the `browse` CLI. After [`close`](Self::close), its calls fail with
/// `browser_gone`.
///
/// `browse` keeps the browser in a daemon of its own, which dropping this leaves running.
pub struct Browse {
    program: Program,
    check_targets: bool,
    turn: async_lock::Mutex<()>,
    closed: AtomicBool,
    closing: Event,
    /// The process id of `browse`'s daemon, or 0 while that is unknown.
    daemon: AtomicU32,
    stopped: async_lock::OnceCell<()>,
}

impl Browse {
    /// Drives the `browse` that `runner` runs. The first command starts its browser.
    pub fn new(
        runner: Arc<dyn Runner>,
        clock: Arc<dyn Clock>,
        options: BrowseOptions,
    ) -> Result<Self> {
        let contract = Contract::parse(include_bytes!("../../../contract/browse.json"))?;
        Ok(Self {
            check_targets: options.check_targets.unwrap_or(true),
            program: Program::new(runner, clock, contract, options)?,
            turn: async_lock::Mutex::new(()),
            closed: AtomicBool::new(false),
            closing: Event::new(),
            daemon: AtomicU32::new(0),
            stopped: async_lock::OnceCell::new(),
        })
    }

    /// Starts the browser now, so that a missing CLI or Chrome shows at once. After a failure,
    /// [`close`](Self::close) still has a daemon to stop.
    pub async fn start(&self) -> Result<()> {
        let mut call = Call::new("get");
        call.args = json!(["url"]);
        let started = self.program.call(call, START_LIMIT).await;
        let status = self.status(START_LIMIT).await;
        started.and(status).map(drop)
    }

    /// Runs a command, after those that are already running or waiting. What `browse` lacks is
    /// `unsupported`.
    pub async fn run(&self, command: Command, caller: &Caller) -> Result<Reply> {
        let closing = self.closing.listen();
        if self.closed.load(Ordering::SeqCst) {
            return Err(gone());
        }
        if caller.web_only {
            return Err(unsupported("keep a caller to web pages"));
        }
        let work = pin!(async {
            let _turn = self.turn.lock().await;
            match &command {
                it if it.gives::<Batched>() => self.batch(&command, caller).await,
                _ => self.perform(Request::new(&self.program.contract, command)?, caller).await,
            }
        });
        match select(closing, work).await {
            Either::Left(_) => Err(gone()),
            Either::Right((reply, _)) => reply,
        }
    }

    /// Runs `browse stop --force` and waits for the daemon to end. Closing twice is fine.
    pub async fn close(&self) -> Result<()> {
        self.closed.store(true, Ordering::SeqCst);
        self.closing.notify(usize::MAX);
        let _turn = self.turn.lock().await;
        self.stopped.get_or_try_init(|| async { self.stop().await.map(drop) }).await.copied()
    }

    async fn batch(&self, command: &Command, caller: &Caller) -> Result<Reply> {
        let at_step = |index: usize, mut error: Error| {
            error.message = format!("step {}: {}", index + 1, error.message);
            error
        };
        let steps = command.params().get("steps").and_then(Value::as_array).into_iter().flatten();
        let request = |(index, step): (usize, &Value)| {
            let step = Command::from_json(step.clone());
            let request = step.and_then(|step| Request::new(&self.program.contract, step));
            request.map_err(|error| at_step(index, error))
        };
        let requests = steps.enumerate().map(request).collect::<Result<Vec<_>>>()?;
        let (mut texts, mut results) = (Vec::new(), Vec::new());
        for (index, request) in requests.into_iter().enumerate() {
            let reply = self.perform(request, caller).await.map_err(|e| at_step(index, e))?;
            texts.push(reply.text);
            results.push(reply.json);
        }
        Ok(Reply::of(&Batched { text: texts.join("\n"), results }))
    }

    async fn perform(&self, mut request: Request, caller: &Caller) -> Result<Reply> {
        let limit = request.time_limit();
        match &request.command {
            it if it.gives::<Stopped>() => return reply::map(&request, self.stop().await?),
            it if it.gives::<SessionStatus>() => {
                return reply::map(&request, self.status(limit).await?);
            }
            it if self.check_targets
                && (it.gives::<Clicked>() || it.gives::<Filled>())
                && request.text("selector").is_some() =>
            {
                self.check_target(&request, limit).await?
            }
            it if self.check_targets && it.gives::<Selected>() => {
                checks::check_options(&self.program, &request).await?
            }
            it if it.gives::<Uploaded>() => request.locate_files(caller).await?,
            _ => {}
        }
        let mut found = self.program.call(request.call.clone(), limit).await?;
        match &request.command {
            // Only `status` knows the page's address, and which tab is current.
            it if it.gives::<Snapshot>() => {
                return tree::snapshot(&request, &found, &self.status(limit).await?);
            }
            it if it.gives::<Tabs>() => {
                found["selectedTargetId"] = self.status(limit).await?["selectedTargetId"].take();
            }
            it if it.gives::<Picture>() => return reply::picture(&request, &found, caller).await,
            it if it.gives::<Selected>() => checks::check_selected(&request, &found)?,
            _ if request.text("what") == Some("value") => {
                checks::mask_password(&self.program, &mut found, limit).await?
            }
            _ => {}
        }
        reply::map(&request, found)
    }

    async fn check_target(&self, request: &Request, limit: Duration) -> Result<()> {
        let selector = request.text("selector").unwrap_or_default();
        let mut call = Call::new("is");
        call.args = json!(["visible", selector]);
        if self.program.call(call, limit).await?["visible"] == true {
            return Ok(());
        }
        Err(Error::new(
            Code::NotActionable,
            format!("{} is not visible", failure::quoted(selector)),
        ))
    }

    async fn status(&self, limit: Duration) -> Result<Value> {
        let status = self.program.call(Call::new("status"), limit).await?;
        let pid = status["pid"].as_u64().and_then(|pid| pid.try_into().ok());
        self.daemon.store(pid.unwrap_or(0), Ordering::SeqCst);
        Ok(status)
    }

    /// `browse stop` returns while its daemon is still closing the browser.
    async fn stop(&self) -> Result<Value> {
        if self.daemon.load(Ordering::SeqCst) == 0 {
            // The stop must go ahead even if the daemon can't say who it is.
            let _ = self.status(EXIT_LIMIT).await;
        }
        let mut call = Call::new("stop");
        call.flags = Some(Map::from_iter([("force".to_owned(), true.into())]));
        let stopped = self.program.call(call, STOP_LIMIT).await?;
        let (pid, clock) = (self.daemon.load(Ordering::SeqCst), &self.program.clock);
        let deadline = clock.now() + EXIT_LIMIT;
        while pid != 0 && self.program.runner.is_running(pid) {
            if clock.now() >= deadline {
                let message = format!("browse's daemon, process {pid}, outlived `stop --force`");
                return Err(Error::new(Code::CleanupFailed, message)
                    .with_hint("End that process. An open dialog is one thing that hangs it."));
            }
            clock.sleep(EXIT_POLL).await;
        }
        self.daemon.store(0, Ordering::SeqCst);
        Ok(stopped)
    }
}

fn gone() -> Error {
    Error::new(Code::BrowserGone, "the browser is closed")
}

fn unsupported(what: &str) -> Error {
    Error::new(Code::Unsupported, format!("browse can't {what}"))
        .with_hint("Use tabhand's own back end for that.")
}

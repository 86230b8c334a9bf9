//! The daemon: it serves one session until it is stopped, signalled, replaced or idle.

use std::{
    fs,
    io::{self, Write},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use serde_json::Value;
use tabhand_core::{Caller, Command, Error, Reply, Result};
use tabhand_host::{
    Session, SessionOptions,
    platform::{Listener, Stream, Termination},
};
use tokio::{
    task::JoinSet,
    time::{Instant, interval, timeout},
};

use super::{
    DaemonFiles, memory,
    start::idle_limit,
    visit::{REQUEST_LIMIT, accept, answer, read_request, run_for},
    wire::{self, Call, Intent, Response},
};
use crate::{args::as_flags, invocation::block_on, output::Outcome};

/// Closing the session fails the commands in progress. They get this long to tell their clients.
const FAREWELL_LIMIT: Duration = Duration::from_secs(2);
const CHECK_EVERY: Duration = Duration::from_secs(1);

struct Daemon {
    files: DaemonFiles,
    /// Made by the first command, with the options that it gave.
    session: OnceLock<(SessionOptions, Session)>,
    /// Whether the options have been written down for the next daemon.
    remembered: AtomicBool,
    ending: AtomicBool,
}

/// How a connection ended.
enum Visit {
    /// The client ran no command on the browser.
    NoCommand,
    /// It ran a command. If that left no browser, the daemon is about to exit, and the connection
    /// is kept so that the client waits for that.
    Command(Option<Stream>),
    /// It asked for `stop`, and waits for the outcome.
    Stop(Stream),
    /// It is of another version.
    OtherVersion,
}

/// Serves the session `name`. The first line of standard output says whether that began.
pub(crate) fn serve(name: &str) -> Result<Outcome> {
    let mut options = SessionOptions::default();
    options.name = Some(name.to_owned());
    let files = DaemonFiles::of(&options);
    let tell = |response: &Response| io::stdout().write_all(&wire::line(response));
    let served = files.lock("lock").and_then(|lock| {
        // Never unlocked: others learn from this lock that the process has ended.
        std::mem::forget(lock);
        block_on(async {
            let failure = |error| files.failure("start", &error);
            let termination = Termination::listen().map_err(failure)?;
            fs::write(files.file("pid"), std::process::id().to_string()).map_err(failure)?;
            let listener = Listener::bind(&files.socket()).map_err(failure)?;
            let daemon = Arc::new(Daemon {
                files: files.clone(),
                session: OnceLock::new(),
                remembered: AtomicBool::new(false),
                ending: AtomicBool::new(false),
            });
            let idle = idle_limit()?;
            let _ = tell(&Response::Accepted);
            daemon.run(listener, termination, idle).await
        })
    });
    served
        .map(|()| Outcome::silent())
        .inspect_err(|error| drop(tell(&Response::Failed(error.clone()))))
}

impl Daemon {
    async fn run(
        self: Arc<Self>,
        mut listener: Listener,
        mut termination: Termination,
        idle: Option<Duration>,
    ) -> Result<()> {
        let (mut visits, mut checks) = (JoinSet::new(), interval(CHECK_EVERY));
        let (mut last_command, mut stoppers) = (Instant::now(), Vec::new());
        let fate = loop {
            tokio::select! {
                stream = listener.accept() => match stream {
                    Ok(stream) => drop(visits.spawn(self.clone().visit(stream))),
                    // Out of descriptors, most likely; a visit that ends frees one.
                    Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
                },
                Some(visit) = visits.join_next() => match visit.unwrap_or(Visit::NoCommand) {
                    Visit::NoCommand => {}
                    Visit::Stop(client) => {
                        stoppers.push(client);
                        break None;
                    }
                    Visit::OtherVersion => break Some("was closed for another version of tabhand"),
                    // With no browser there is nothing to keep, and the next caller's environment
                    // may be the one that can start it.
                    Visit::Command(client) if self.is_unused() && visits.is_empty() => {
                        std::mem::forget(client);
                        break None;
                    }
                    Visit::Command(_) => last_command = Instant::now(),
                },
                () = termination.requested() => break Some("was closed by a signal"),
                _ = checks.tick() => {
                    let limit = if self.is_unused() { Some(REQUEST_LIMIT) } else { idle };
                    if !listener.is_reachable() {
                        break Some("was closed when its socket was removed");
                    }
                    if visits.is_empty() && limit.is_some_and(|it| last_command.elapsed() > it) {
                        break Some("was closed after being idle");
                    }
                }
            }
        };
        self.ending.store(true, Ordering::Relaxed);
        drop(listener);
        self.end(fate, visits, stoppers).await
    }

    async fn end(
        &self,
        fate: Option<&str>,
        mut visits: JoinSet<Visit>,
        mut stoppers: Vec<Stream>,
    ) -> Result<()> {
        if let (Some(fate), Some((options, _)), false) =
            (fate, self.session.get(), self.is_unused())
        {
            memory::keep(&self.files, &format!("the previous browser {fate}"), options);
        }
        let asked = !stoppers.is_empty();
        if asked {
            memory::forget(&self.files);
        }
        // A command that found no browser has already cleared up, as far as it could.
        let stopped = match asked || !self.is_unused() {
            true => Some(self.about_session("stop").await),
            false => None,
        };
        let _ = timeout(FAREWELL_LIMIT, async {
            while let Some(visit) = visits.join_next().await {
                if let Ok(Visit::Stop(client)) = visit {
                    stoppers.push(client);
                }
            }
        })
        .await;
        let _ = fs::remove_file(self.files.file("pid"));
        let Some(stopped) = stopped else { return Ok(()) };
        for mut client in stoppers {
            answer(&mut client, stopped.clone()).await;
            // The client returns when this closes, which is when the process has ended.
            std::mem::forget(client);
        }
        stopped.map(drop)
    }

    fn is_unused(&self) -> bool {
        self.session.get().is_none_or(|(_, session)| session.is_unused())
    }

    async fn visit(self: Arc<Self>, mut client: Stream) -> Visit {
        let Some(request) = read_request(&mut client).await else { return Visit::NoCommand };
        if request.intent == Intent::Run && request.version != wire::VERSION {
            // The client tries again at once, and must then find no daemon that accepts it.
            self.ending.store(true, Ordering::Relaxed);
            return Visit::OtherVersion;
        }
        let ending = self.ending.load(Ordering::Relaxed);
        if ending || !accept(&mut client).await {
            return Visit::NoCommand;
        }
        match request.intent {
            Intent::Stop => {
                self.ending.store(true, Ordering::Relaxed);
                Visit::Stop(client)
            }
            Intent::Status => {
                answer(&mut client, self.about_session("status").await).await;
                Visit::NoCommand
            }
            Intent::Run => {
                let answered = run_for(&mut client, self.call(request.call.get())).await;
                Visit::Command((answered && self.is_unused()).then_some(client))
            }
        }
    }

    async fn call(&self, call: &str) -> Result<Reply> {
        let call = Call::read(call)?;
        let (caller, Call { command, options, defaults, .. }) = (call.caller(), call);
        let (running, session) = match self.session.get() {
            Some(session) => session,
            None => {
                let session = self.begin(&options, defaults.as_ref())?;
                self.session.get_or_init(|| session)
            }
        };
        options.agree_with(running).map_err(|error| {
            Error::new(error.code, as_flags(&error.message)).with_hint(error.hint)
        })?;
        let outcome = session.run(command, &caller).await;
        let settled = self.ending.load(Ordering::Relaxed) || session.is_unused();
        if !settled && !self.remembered.swap(true, Ordering::Relaxed) {
            // Written now, because a daemon that is killed writes nothing then.
            memory::keep(&self.files, "the previous browser was lost with its daemon", running);
        }
        outcome
    }

    /// The session for a first command: as it was before, unless the command asks for otherwise.
    fn begin(
        &self,
        asked: &SessionOptions,
        defaults: Option<&SessionOptions>,
    ) -> Result<(SessionOptions, Session)> {
        let (fate, before) = memory::recall(&self.files).map(|it| (it.fate, it.options)).unzip();
        let options = match before {
            Some(before) if asked.agree_with(&before).is_ok() => before,
            // The guards stay when they are left out, even if other options have changed.
            Some(SessionOptions { allow_hosts, world, .. }) => {
                let mut options = asked.clone();
                for (list, old) in
                    [(&mut options.allow_hosts, allow_hosts), (&mut options.world.deny, world.deny)]
                {
                    if list.is_empty() {
                        *list = old;
                    }
                }
                options.world.read_only |= world.read_only;
                options.world.secrets = options.world.secrets.take().or(world.secrets);
                options
            }
            _ => asked.clone(),
        };
        let options = defaults.map(|defaults| options.over(defaults)).unwrap_or(options);
        Ok((options.clone(), Session::builder(options).after(fate).build()?))
    }

    /// Runs `status` or `stop`, which may come before any other command.
    async fn about_session(&self, name: &str) -> Result<Reply> {
        let (command, caller) = (Command::new(name, Value::Null)?, Caller::default());
        if let Some((_, session)) = self.session.get() {
            return session.run(command, &caller).await;
        }
        let mut options = SessionOptions::default();
        options.name = Some(self.files.session.clone());
        Session::new(options)?.run(command, &caller).await
    }
}

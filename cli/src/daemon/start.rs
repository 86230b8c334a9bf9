//! Starting a daemon, once however many callers want one.

use std::{
    env,
    io::{self, BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use tabhand_core::{Code, Error, Result};
use tabhand_host::platform;

use super::{DaemonFiles, ENTRY, exchange::silent, wire::Response};

/// Long enough for the daemon before to finish closing its browser.
const READY_LIMIT: Duration = Duration::from_secs(90);
const DEFAULT_IDLE: Duration = Duration::from_secs(3600);

/// Returns once a daemon listens.
pub(super) fn ensure(files: &DaemonFiles) -> Result<()> {
    let _one_starter = files.lock("start")?;
    if platform::connect(&files.socket()).is_ok() {
        return Ok(());
    }
    idle_limit()?;
    let failure = |error| files.failure("start", &error);
    let mut daemon = command(files).and_then(|mut command| command.spawn()).map_err(failure)?;

    // It prints one line when it listens, or has failed to.
    let (said, first_line) = mpsc::channel();
    let watch = move || {
        let line = daemon.stdout.take().and_then(|out| BufReader::new(out).lines().next()?.ok());
        let _ = said.send(line.and_then(|line| serde_json::from_str(&line).ok()));
        // Reaps the daemon, or a caller that lives on, such as the REPL, would gather zombies.
        daemon.wait()
    };
    thread::Builder::new().spawn(watch).map_err(failure)?;
    match first_line.recv_timeout(READY_LIMIT).map_err(|_| silent(files))? {
        Some(Response::Failed(error)) => Err(error),
        Some(_) => Ok(()),
        None => Err(failure(io::Error::other(format!("see {}", files.file("log").display())))),
    }
}

fn command(files: &DaemonFiles) -> io::Result<Command> {
    let log = platform::open_private(&files.file("log"))?;
    log.set_len(0)?;
    let mut command = Command::new(env::current_exe()?);
    command.args([ENTRY, &files.session]).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log);
    // The daemon has another directory. A bare program name is looked for on `PATH` there too.
    if env::var_os("TABHAND_HOME").is_some_and(|home| !home.is_empty()) {
        command.env("TABHAND_HOME", files.home.path());
    }
    if let Some(chrome) = env::var_os("TABHAND_CHROME").filter(|it| Path::new(it).is_file()) {
        command.env("TABHAND_CHROME", std::path::absolute(chrome)?);
    }
    platform::detach(&mut command);
    Ok(command)
}

/// How long a daemon waits for a command before it stops, or `None` for ever.
pub(crate) fn idle_limit() -> Result<Option<Duration>> {
    let Some(given) = env::var_os("TABHAND_IDLE_TIMEOUT").filter(|given| !given.is_empty()) else {
        return Ok(Some(DEFAULT_IDLE));
    };
    let limit = given.to_str().and_then(|it| Duration::try_from_secs_f64(it.parse().ok()?).ok());
    let limit = limit.ok_or_else(|| {
        Error::new(Code::InvalidInput, format!("TABHAND_IDLE_TIMEOUT is {given:?}"))
            .with_hint("Set it to a number of seconds, or to 0 for no limit.")
    })?;
    Ok(Some(limit).filter(|limit| !limit.is_zero()))
}

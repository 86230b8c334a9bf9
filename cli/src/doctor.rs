//! `tabhand doctor`: what stands between the caller and a working browser.

use std::{env::consts, fs, path::PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tabhand_core::{Code, Command, Error, Result, printable};
use tabhand_host::{Check, Health};

use crate::{
    daemon::{self, DaemonFiles},
    invocation::{Invocation, block_on},
    output::Outcome,
};

/// Check that a browser can be had, and show what an earlier one left behind.
///
/// It starts no browser, and removes abandoned temporary profiles. If a check fails it exits with
/// 1, except with `--json`.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Doctor {}

/// What `doctor` found.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "DoctorReport")]
pub(crate) struct Report {
    /// Each check.
    checks: Vec<Check>,
    /// The worst of them.
    verdict: Health,
    /// What to do next.
    next: String,
    /// The session's name.
    session: String,
    /// Where its browsers come from, as `{kind}`.
    target: Value,
    /// Where its files are.
    paths: Paths,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SessionPaths")]
#[serde(rename_all = "camelCase")]
struct Paths {
    /// tabhand's home.
    runtime_dir: String,
    /// The daemon's socket.
    socket: String,
    /// The file that the daemon keeps locked.
    lock: String,
    /// The file that holds the daemon's process id.
    pid: String,
    /// What the daemon wrote to standard error.
    log: String,
    /// The record of remote browsers.
    record: String,
}

pub(crate) fn run(_: Doctor, invocation: &Invocation) -> Result<Outcome> {
    let (options, files) = (&invocation.session, DaemonFiles::of(&invocation.session));
    let status = status_of(invocation);
    let known = status.clone().unwrap_or_default();
    let mode = known["mode"].as_str().unwrap_or(options.mode());
    let runtime =
        format!("tabhand {} on {} {}", env!("CARGO_PKG_VERSION"), consts::OS, consts::ARCH);
    let mut checks = vec![
        Check::new("runtime", Ok(runtime), Health::Ok),
        Check::new("session", Ok(options.session().to_owned()), Health::Ok),
        Check::new("daemon", status.map(|status| describe_daemon(&status)), Health::Fail),
        Check::new("target", Ok(mode.to_owned()), Health::Ok),
    ];
    checks.extend(block_on(async { Ok(options.checks().await) })?);
    if known["browserConnected"] == true && mode != options.mode() {
        // That check was of a source that the running session doesn't use.
        checks.retain(|check| check.name != "browser");
        checks.push(Check::new("browser", Ok("connected".to_owned()), Health::Ok));
    }
    checks.push(Check::new("remote", leftovers(&known), Health::Warn));
    checks.extend(other_sessions(invocation, &files));

    let verdict = checks.iter().map(|check| check.status).max().unwrap_or(Health::Ok);
    let fix = checks.iter().find(|check| check.status == verdict).and_then(|it| it.fix.clone());
    let spell = |path: PathBuf| path.display().to_string();
    let report = Report {
        checks,
        verdict,
        next: fix.unwrap_or_else(|| "Run `tabhand open URL`.".to_owned()),
        session: options.session().to_owned(),
        target: json!({ "kind": mode }),
        paths: Paths {
            runtime_dir: spell(options.home().path().to_owned()),
            socket: spell(files.socket()),
            lock: spell(files.file("lock")),
            pid: spell(files.file("pid")),
            log: spell(files.file("log")),
            record: spell(files.record()),
        },
    };
    Ok(Outcome::of(&report, plain(&report)).failing_if(verdict == Health::Fail && !invocation.json))
}

fn status_of(invocation: &Invocation) -> Result<Value> {
    let status = daemon::send(Command::new("status", Value::Null)?, invocation)?;
    Ok(serde_json::from_str(&status.json).unwrap_or_default())
}

/// A warning for each other session that has left a remote browser behind. Nobody may think to
/// ask about it: it may have been an MCP server's, named for its process.
fn other_sessions(invocation: &Invocation, files: &DaemonFiles) -> Vec<Check> {
    let entries = fs::read_dir(files.home.path().join("sessions")).into_iter().flatten().flatten();
    let records = entries.map(|file| file.path()).filter(|path| *path != files.record());
    let warning = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.strip_suffix(".json")?;
        let mut other = Invocation::default();
        other.session.name = Some(name.to_owned());
        other.session.home.clone_from(&invocation.session.home);
        let error = match DaemonFiles::of(&other.session).record() == path {
            true => leftovers(&status_of(&other).ok()?).err()?,
            // The session's name is too odd to be its file's.
            false => Error::new(Code::ReleaseFailed, "has browsers on record, in use or not"),
        };
        let error = Error::new(error.code, format!("session {name}: {error}"))
            .with_hint(format!("Run `tabhand --session {name} stop`."));
        Some(Check::new("remote", Err(error), Health::Warn))
    };
    records.filter_map(warning).collect()
}

fn describe_daemon(status: &Value) -> String {
    match status["pid"].as_u64() {
        Some(pid) if status["browserConnected"] == true => format!("running as process {pid}"),
        Some(pid) => format!("running as process {pid}; its browser is gone"),
        None => "not running; the first command starts it".to_owned(),
    }
}

fn leftovers(status: &Value) -> Result<String> {
    if let Some(warning) = status["warning"].as_str() {
        return Err(Error::new(Code::CleanupFailed, warning).with_hint(
            "End its browsers at the provider, then remove `paths.record` of `tabhand doctor --json`.",
        ));
    }
    let listed = ["suspect", "detached", "unconfirmed"].into_iter().flat_map(|kind| {
        let names = status[kind].as_array().into_iter().flatten().filter_map(Value::as_str);
        names.map(move |name| format!("{kind} {name}"))
    });
    match listed.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => Ok("no browser is waiting to be released".to_owned()),
        some => Err(Error::new(Code::ReleaseFailed, format!("may still be running: {some}"))),
    }
}

fn plain(report: &Report) -> String {
    let word = |health| format!("{health:?}").to_lowercase();
    let lines = (report.checks.iter())
        .map(|check| format!("{:4} {:8} {}\n", word(check.status), check.name, check.message));
    let lines: String = lines.collect();
    printable(&format!("{lines}\nverdict: {}\nnext: {}", word(report.verdict), report.next))
}

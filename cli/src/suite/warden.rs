//! A small process that runs one of the user's commands for a suite, and ends all that the command
//! started once its own input closes. So nothing of an agent outlives a suite that is killed.
//!
//! It reads an [`Order`] on one line, and prints an [`Exit`] on one line.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, BufRead, Read, Seek, SeekFrom, Write},
    path::Path,
    process::{self, Stdio},
    thread,
};

use serde::{Deserialize, Serialize};
use tabhand_core::{Code, Error, Result};
use tabhand_host::platform::{self, Descendants};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::Child,
};

use crate::output::Outcome;

/// The only argument of a warden's command line.
pub const ENTRY: &str = "__warden";
/// Of a longer output, the end is kept, where an answer usually is.
const LONGEST_OUTPUT: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Order {
    line: String,
    input: String,
}

/// How a command ended.
#[derive(Serialize, Deserialize)]
pub struct Exit {
    /// None if a signal ended it.
    pub code: Option<i32>,
    /// The same in words.
    pub description: String,
    pub output: String,
}

/// The suite's end of a warden. Dropping it also ends the command, but doesn't wait for that.
pub struct Warden(Child);

impl Warden {
    /// Has a new warden run `line`, with `input` on its standard input and `log` for its standard
    /// error. The future gives its exit.
    pub async fn start(
        program: &Path,
        line: &str,
        input: &str,
        variables: Vec<(&str, OsString)>,
        log: File,
    ) -> io::Result<(Self, impl Future<Output = io::Result<Exit>> + use<>)> {
        let mut command = process::Command::new(program);
        command.arg(ENTRY).envs(variables).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log);
        platform::shield(&mut command);
        let mut child = tokio::process::Command::from(command).spawn()?;
        let (Some(orders), Some(exits)) = (&mut child.stdin, child.stdout.take()) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let order = Order { line: line.to_owned(), input: format!("{input}\n") };
        orders.write_all((serde_json::to_string(&order)? + "\n").as_bytes()).await?;
        Ok((Self(child), read_exit(exits)))
    }

    /// Returns once the command and all that it started have ended.
    pub async fn end(mut self) {
        // Waiting closes its input first.
        let _ = self.0.wait().await;
    }
}

async fn read_exit(exits: tokio::process::ChildStdout) -> io::Result<Exit> {
    let line = BufReader::new(exits).lines().next_line().await?;
    Ok(serde_json::from_str(&line.ok_or_else(|| io::Error::other("see its agent.log"))?)?)
}

/// The warden's own program.
pub fn run() -> Result<Outcome> {
    let failed = |error| Error::new(Code::LimitExceeded, format!("can't run a command: {error}"));
    watch().map(|()| Outcome::silent()).map_err(failed)
}

fn watch() -> io::Result<()> {
    let (mut orders, mut order) = (io::stdin().lock(), String::new());
    orders.read_line(&mut order)?;
    let Order { line, input } = serde_json::from_str(&order)?;
    // Files, because a pipe stays open for as long as any descendant lives.
    let (mut given, mut printed) = (tempfile::tempfile()?, tempfile::tempfile()?);
    given.write_all(input.as_bytes())?;
    given.rewind()?;
    let mut command = platform::shell(&line);
    command.stdin(given).stdout(printed.try_clone()?);
    let (mut child, all) = Descendants::spawn(command)?;
    let report = move || -> io::Result<()> {
        let (status, mut output) = (child.wait()?, Vec::new());
        printed.seek(SeekFrom::Start(printed.metadata()?.len().saturating_sub(LONGEST_OUTPUT)))?;
        printed.take(LONGEST_OUTPUT).read_to_end(&mut output)?;
        let output = String::from_utf8_lossy(&output).into_owned();
        let exit = Exit { code: status.code(), description: status.to_string(), output };
        writeln!(io::stdout(), "{}", serde_json::to_string(&exit)?)
    };
    let waited =
        thread::Builder::new().spawn(report).and_then(|_| io::copy(&mut orders, &mut io::sink()));
    all.end();
    waited.map(drop)
}

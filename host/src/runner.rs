//! Runs a program on this machine.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    io::{self, ErrorKind},
    path::PathBuf,
    process::Stdio,
};

use tabhand_core::{
    Code, Error, Result,
    ports::{BoxFuture, Finished, Runner},
};
use tokio::io::{AsyncRead, AsyncReadExt};

use crate::platform;

/// Far above a full-page screenshot as base64.
const MOST_OUTPUT: u64 = 256 << 20;

/// Runs one program, with no shell, in this process's directory and environment.
#[derive(Debug, Clone)]
pub struct LocalRunner {
    program: PathBuf,
    leading: Vec<OsString>,
    env: BTreeMap<OsString, OsString>,
}

impl LocalRunner {
    /// Runs `program`: a path, or a name to look for on `PATH`.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), leading: Vec::new(), env: BTreeMap::new() }
    }

    /// Puts `argument` in front of every argv, such as an interpreter's script.
    #[must_use]
    pub fn arg(mut self, argument: impl Into<OsString>) -> Self {
        self.leading.push(argument.into());
        self
    }

    /// Sets an environment variable for the program.
    #[must_use]
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.env.insert(name.into(), value.into());
        self
    }

    async fn finish(&self, argv: &[String]) -> io::Result<Finished> {
        let mut command = tokio::process::Command::new(&self.program);
        platform::hide_window(command.as_std_mut());
        let mut child = command
            .args(&self.leading)
            .args(argv)
            .envs(&self.env)
            // oclif would take a missing argument from standard input.
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        let (stdout, stderr) =
            tokio::try_join!(drain(child.stdout.take()), drain(child.stderr.take()))?;
        Ok(Finished { status: child.wait().await?.code(), stdout, stderr })
    }
}

impl Runner for LocalRunner {
    fn run<'a>(&'a self, argv: &'a [String]) -> BoxFuture<'a, Result<Finished>> {
        Box::pin(async move {
            self.finish(argv).await.map_err(|error| {
                let (code, hint) = match error.kind() {
                    ErrorKind::NotFound => (Code::NotFound, "Install it, or give its path."),
                    ErrorKind::ArgumentListTooLong | ErrorKind::FileTooLarge => {
                        (Code::LimitExceeded, "Send or ask for less at a time.")
                    }
                    _ => (Code::InvalidInput, "Check the path and its permissions."),
                };
                Error::new(code, format!("can't run {:?}: {error}", self.program)).with_hint(hint)
            })
        })
    }

    fn is_running(&self, pid: u32) -> bool {
        platform::is_running(pid)
    }
}

async fn drain(pipe: Option<impl AsyncRead + Unpin>) -> io::Result<String> {
    let mut bytes = Vec::new();
    if let Some(pipe) = pipe {
        pipe.take(MOST_OUTPUT + 1).read_to_end(&mut bytes).await?;
    }
    if bytes.len() as u64 > MOST_OUTPUT {
        let cause = format!("it printed over {} MiB", MOST_OUTPUT >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use std::time::Duration;

    use super::*;

    fn script(script: &str) -> LocalRunner {
        LocalRunner::new("sh").arg("-c").arg(script).arg("sh")
    }

    #[tokio::test]
    async fn arguments_arrive_as_they_are() {
        let runner =
            script(r#"printf '%s|' "$@" "$WHO"; cat; echo bad >&2; exit 3"#).env("WHO", "me");
        let argv = ["$(echo x); *", "", "é\n"].map(String::from);
        let (stdout, stderr) = ("$(echo x); *||é\n|me|".to_owned(), "bad\n".to_owned());
        assert_eq!(runner.run(&argv).await.unwrap(), Finished { status: Some(3), stdout, stderr });
    }

    #[tokio::test]
    async fn what_cannot_run_says_why() {
        let missing = LocalRunner::new("/no/such/program").run(&[]).await.unwrap_err();
        assert!(missing.code == Code::NotFound && missing.message.contains("/no/such/program"));
        let huge = script("true").run(&["x".repeat(8 << 20)]).await.unwrap_err();
        assert_eq!(huge.code, Code::LimitExceeded);
    }

    #[tokio::test]
    async fn a_dropped_run_ends_its_process() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("pid");
        let runner = script(r#"echo $$ > "$1"; exec sleep 600"#).arg(&file);
        let pause = || tokio::time::sleep(Duration::from_millis(10));
        let started = async {
            loop {
                match std::fs::read_to_string(&file).unwrap_or_default().trim().parse() {
                    Ok(pid) => break (pid, runner.is_running(pid)),
                    Err(_) => pause().await,
                }
            }
        };
        let (pid, was_running) = tokio::select! {
            finished = runner.run(&[]) => panic!("{finished:?}"),
            started = started => started,
        };
        assert!(was_running);
        let ended = async {
            while runner.is_running(pid) {
                pause().await;
            }
        };
        tokio::time::timeout(Duration::from_secs(60), ended).await.unwrap();
    }
}

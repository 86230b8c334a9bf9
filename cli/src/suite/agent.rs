//! An agent that is a shell command, and how it is told where its browser is.

use std::{
    env,
    ffi::OsString,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use serde_json::json;
use tabhand_base::{lock::Lock, text};
use tabhand_core::{
    Code, Error, Result,
    ports::BoxFuture,
    run::Ending,
    suite::{Agent, Assignment, Brief, Finish, TrialBrowser},
};
use tabhand_host::{SessionOptions, file_failure};

use super::warden::{Exit, Warden};
use crate::{
    daemon::{DaemonFiles, trial},
    invocation::TRIAL_PREFIX,
};

/// What a shell exits with when it can't run a program, and when it can't find one.
const NOT_RUN: [i32; 2] = [126, 127];
const CONFIG: &str = "mcp.config";

/// The user's commands, and what all their trials share.
pub struct Commands {
    agent: String,
    setup: Option<String>,
    session: SessionOptions,
    /// What the names of the trials' sessions begin with.
    prefix: String,
    begun: AtomicU64,
    program: PathBuf,
    /// `PATH`, with this program's folder last.
    path: OsString,
}

impl Commands {
    /// Also removes the sockets and files that a killed attempt at the suite `name` left.
    pub fn new(
        agent: String,
        setup: Option<String>,
        session: SessionOptions,
        name: &str,
    ) -> Result<Self> {
        let prefix = format!("{TRIAL_PREFIX}{}-", name.trim_start_matches("suite-"));
        for file in fs::read_dir(session.home().folder("sessions")?).into_iter().flatten().flatten()
        {
            if file.file_name().to_string_lossy().starts_with(&prefix) {
                let _ = fs::remove_file(file.path());
            }
        }
        let program = env::current_exe().map_err(|it| file_failure("find", "tabhand", &it))?;
        let inherited = env::var_os("PATH").unwrap_or_default();
        let folders = env::split_paths(&inherited).chain(program.parent().map(Path::to_owned));
        let path = env::join_paths(folders).unwrap_or_else(|_| inherited.clone());
        Ok(Self { agent, setup, session, prefix, begun: 0.into(), program, path })
    }

    pub fn agent(&self, assignment: &Assignment) -> ShellAgent<'_> {
        let mut session = self.session.clone();
        let number = self.begun.fetch_add(1, Ordering::Relaxed);
        session.name = Some(format!("{}{number}", self.prefix));
        let config = DaemonFiles::of(&session).file(CONFIG);
        let log = Path::new(&assignment.folder).join("agent.log");
        ShellAgent { commands: self, session, config, log, wardens: Lock::default() }
    }
}

/// The commands, for one trial.
pub struct ShellAgent<'a> {
    commands: &'a Commands,
    session: SessionOptions,
    /// The file that points an MCP client at the trial's browser.
    config: PathBuf,
    /// Where both commands' standard error goes.
    log: PathBuf,
    wardens: Lock<Vec<Warden>>,
}

impl ShellAgent<'_> {
    /// Runs `line` until it exits. What it has started runs on until the trial ends.
    async fn run(&self, line: &str, brief: &Brief, more: &[(&str, OsString)]) -> Result<Exit> {
        let shared = [
            ("PATH", self.commands.path.clone()),
            ("TABHAND_TASK_ID", brief.id.clone().into()),
            ("TABHAND_TRIAL", brief.trial.to_string().into()),
        ];
        let running = async {
            let log = File::options().append(true).create(true).open(&self.log)?;
            let variables = shared.iter().chain(more).cloned().collect();
            let (warden, exit) =
                Warden::start(&self.commands.program, line, &brief.instruction, variables, log)
                    .await?;
            self.wardens.with(|wardens| wardens.push(warden));
            exit.await
        };
        running.await.map_err(|error: io::Error| {
            Error::new(Code::LimitExceeded, format!("can't run a command: {error}"))
                .with_hint("Check the limits on processes and files, or lower --concurrency.")
        })
    }

    /// How a command failed, with the last that it wrote to standard error.
    fn cause(&self, exit: &Exit) -> String {
        let log = fs::read(&self.log).unwrap_or_default();
        let log = String::from_utf8_lossy(&log[log.len().saturating_sub(4096)..]);
        let mut last: Vec<_> =
            log.lines().rev().filter(|it| !it.trim().is_empty()).take(2).collect();
        last.reverse();
        let said = (!last.is_empty()).then(|| format!(": {}", text::clip(&last.join(" "), 400)));
        format!("ended with {}{}", exit.description, said.unwrap_or_default())
    }
}

impl Agent for ShellAgent<'_> {
    fn set_up<'a>(&'a self, brief: &'a Brief) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let Some(line) = &self.commands.setup else { return Ok(()) };
            match self.run(line, brief, &[]).await? {
                Exit { code: Some(0), .. } => Ok(()),
                exit => Err(Error::new(Code::ScriptError, format!("it {}", self.cause(&exit)))),
            }
        })
    }

    fn work<'a>(
        &'a self,
        brief: &'a Brief,
        browser: Arc<TrialBrowser>,
    ) -> BoxFuture<'a, Result<Finish>> {
        Box::pin(async move {
            let (name, home) = (self.session.session(), self.session.home());
            let env = json!({ "TABHAND_SESSION": name, "TABHAND_HOME": home.path() });
            let server = json!({ "command": self.commands.program, "args": ["mcp"], "env": env });
            fs::write(&self.config, json!({ "mcpServers": { "tabhand": server } }).to_string())
                .map_err(|error| file_failure("write", &self.config, &error))?;
            let variables = [
                ("TABHAND_SESSION", name.into()),
                ("TABHAND_HOME", home.path().into()),
                ("TABHAND_MCP_CONFIG", self.config.clone().into()),
            ];
            let exit = tokio::select! {
                never = trial::listen(self.session.clone(), browser.clone())? => match never {},
                exit = self.run(&self.commands.agent, brief, &variables) => exit?,
            };
            match exit.code {
                Some(0) => {
                    Ok(Finish { answer: Some(exit.output.trim().to_owned()), ..Finish::default() })
                }
                Some(code) if NOT_RUN.contains(&code) && browser.steps() == 0 => {
                    let message = format!("the agent couldn't be run: it {}", self.cause(&exit));
                    Err(Error::new(Code::NotFound, message).with_hint("Check --agent."))
                }
                _ => Ok(Finish {
                    answer: None,
                    ending: Some(Ending::Crashed),
                    cause: Some(format!("It {}", self.cause(&exit))),
                }),
            }
        })
    }

    fn end(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            for warden in self.wardens.with(std::mem::take).into_iter().rev() {
                warden.end().await;
            }
        })
    }
}

impl Drop for ShellAgent<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.config);
    }
}

//! The REPL on a terminal.

use std::{
    borrow::Cow,
    env,
    io::{self, IsTerminal, Write},
    process::Command,
    time::Duration,
};

use rustyline::{
    CompletionType, Config, Context, Editor, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::FileHistory, validate::Validator,
};
use tabhand_core::{Code, Error, Result, spec::CommandSpec};
use tokio::{signal::ctrl_c, time::timeout};

use super::{
    complete::complete,
    history,
    line::{Line, Runner, failed_to_run},
    session::SessionView,
};
use crate::invocation::{Invocation, block_on};

const GREETING: &str = "Try `open URL`, then `ls`, `cd`, `cat` and `grep`. Tab completes, `help` lists \
    the commands, `quit` leaves.";
/// How long a command gets to clear up after Ctrl-C before it is ended.
const GRACE: Duration = Duration::from_secs(5);

struct Assistant {
    session: SessionView,
    specs: Vec<CommandSpec>,
    colour: bool,
    last_failed: bool,
}

pub(super) fn run(runner: &Runner, invocation: &Invocation) -> Result<()> {
    let broken =
        |error| Error::new(Code::InvalidInput, format!("can't use this terminal: {error}"));
    // Listening once is enough to keep Ctrl-C from ever ending this process.
    block_on(async { Ok(timeout(Duration::ZERO, ctrl_c()).await.is_ok()) })?;
    let config = Config::builder().completion_type(CompletionType::List).build();
    let mut editor = Editor::<Assistant, FileHistory>::with_config(config).map_err(broken)?;
    let _ = history::file().map(|file| editor.load_history(&file));
    let colour =
        io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
    let (session, specs) = (SessionView::new(invocation), runner.catalog.all_specs());
    editor.set_helper(Some(Assistant { session, specs, colour, last_failed: false }));
    say(GREETING);

    loop {
        let prompt = editor.helper().map(Assistant::prompt).unwrap_or_default();
        let typed = match editor.readline(&prompt) {
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
            Err(error) => return Err(broken(error)),
        };
        // A paste may hold several lines.
        for line in typed.lines().filter(|line| !line.trim().is_empty()) {
            let _ = editor.add_history_entry(line);
            history::save(runner.catalog, line);
            let Some(assistant) = editor.helper_mut() else { break };
            assistant.tell_notices();
            let ending = match runner.read(line) {
                Ok(Line::Quit) => return Ok(()),
                Ok(Line::Nothing) => continue,
                Ok(Line::Run(command)) => block_on(supervise(command)),
                Err(error) => Err(error),
            };
            let ending = ending.map_err(|error| runner.report(error)).unwrap_or(Ending::Failed);
            assistant.last_failed = ending != Ending::Succeeded;
            if ending == Ending::Cancelled {
                say("\ncancelled");
                break;
            }
        }
    }
}

#[derive(PartialEq)]
enum Ending {
    Succeeded,
    Failed,
    Cancelled,
}

/// Runs a command to its end. The terminal sends Ctrl-C to it as well as to this process.
async fn supervise(command: Command) -> Result<Ending> {
    let mut child = tokio::process::Command::from(command).spawn().map_err(failed_to_run)?;
    let status = tokio::select! {
        biased;
        Ok(()) = ctrl_c() => None,
        status = child.wait() => status.map_err(failed_to_run)?.code(),
    };
    if status.is_none() && timeout(GRACE, child.wait()).await.is_err() {
        let _ = child.kill().await;
    }
    Ok(match status {
        Some(0) => Ending::Succeeded,
        Some(_) => Ending::Failed,
        None => Ending::Cancelled,
    })
}

fn say(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

impl Assistant {
    fn prompt(&self) -> String {
        let place = self.session.describe().map(|place| format!(" {place}")).unwrap_or_default();
        self.tell_notices();
        format!("tabhand{place}> ")
    }

    fn tell_notices(&self) {
        for notice in self.session.take_notices() {
            say(&format!("{} {notice}", self.painted("33", "notice:")));
        }
    }

    fn painted(&self, style: &str, text: &str) -> String {
        if self.colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

impl Completer for Assistant {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(complete(&line[..at], &self.specs, |directory| self.session.entries(directory)))
    }
}

impl Highlighter for Assistant {
    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        let place = prompt.strip_prefix("tabhand").and_then(|rest| rest.strip_suffix("> "));
        let Some(place) = place else { return prompt.into() };
        let mark = self.painted(if self.last_failed { "31" } else { "32" }, ">");
        format!("{}{}{mark} ", self.painted("1", "tabhand"), self.painted("36", place)).into()
    }
}

impl Hinter for Assistant {
    type Hint = String;
}

impl Validator for Assistant {}

impl Helper for Assistant {}

//! The REPL. On a terminal it prompts; otherwise it runs standard input as a script.

mod complete;
mod history;
mod line;
mod prompt;
mod script;
mod session;

use std::io::{self, IsTerminal};

use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::Result;

use crate::{invocation::Invocation, output::Outcome};

/// Type commands at a prompt, or pipe in a script. This is what `tabhand` alone does.
///
/// `ls`, `cd`, `cat` and the other `fs` commands need no `fs` here. `quit`, `exit` and `q` leave,
/// and the browser stays open. A script runs every line, and exits with 1 if any failed.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Repl {}

pub(crate) fn run(_: Repl, invocation: &Invocation) -> Result<Outcome> {
    let runner = line::Runner::new(invocation);
    match io::stdin().is_terminal() {
        true => prompt::run(&runner, invocation).map(|()| Outcome::silent()),
        false => script::run(&runner).map(|failed| Outcome::silent().failing_if(failed)),
    }
}

//! From a typed line to a command.
//!
//! Each command runs in a process of its own, exactly as it would from a shell. Ending that process
//! is what cancels it, whichever command it is.

use std::{env, io, process::Command};

use tabhand_core::{Code, Error, Result};

use crate::{
    args::{self, Catalog},
    invocation::Invocation,
    output,
};

/// What a line asks for.
pub(super) enum Line {
    Nothing,
    Quit,
    Run(Command),
}

pub(super) struct Runner {
    pub catalog: Catalog,
    json: bool,
    /// The flags that the REPL was started with, which every command gets.
    flags: Vec<String>,
    /// Those of them that choose the file of defaults, which a command without a session takes too.
    config_flags: Vec<String>,
}

impl Runner {
    pub fn new(invocation: &Invocation) -> Self {
        let words: Vec<_> = env::args().skip(1).collect();
        let (config_flags, mut flags) = args::split_config_flags(&words);
        let name = args::leading_flags(&flags);
        if name < flags.len() {
            flags.remove(name);
        }
        Self { catalog: Catalog(invocation.locals), json: invocation.json, flags, config_flags }
    }

    pub fn read(&self, line: &str) -> Result<Line> {
        if line.trim().is_empty() || line.trim_start().starts_with('#') {
            return Ok(Line::Nothing);
        }
        let (own_flags, words) = spelled_out(args::split(line)?);
        match words.first().map(String::as_str) {
            Some("quit" | "exit" | "q") => return Ok(Line::Quit),
            None | Some("repl") => {
                return Err(Error::new(Code::Usage, "this is the REPL already")
                    .with_hint("Type a command, or `help`."));
            }
            Some(_) => {}
        }
        let mut command = Command::new(env::current_exe().map_err(failed_to_run)?);
        command.args(&self.config_flags);
        match self.catalog.takes_session(&words) {
            true => command.args(&self.flags),
            false => command.args(self.json.then_some("--json")),
        };
        command.args(own_flags).args(words);
        Ok(Line::Run(command))
    }

    /// Prints a failure as a command would have.
    pub fn report(&self, error: Error) {
        output::finish(Err(error), self.json);
    }
}

/// A line's leading flags, and its command in full: `ls` is `fs ls`, and a pasted `tabhand` goes.
pub(super) fn spelled_out(mut words: Vec<String>) -> (Vec<String>, Vec<String>) {
    if words.first().is_some_and(|first| first == "tabhand") {
        words.remove(0);
    }
    let mut command = words.split_off(args::leading_flags(&words));
    let name = usize::from(command.first().is_some_and(|first| first == "help"));
    if command.get(name).is_some_and(|word| shortcuts().contains(&word.as_str())) {
        command.insert(name, "fs".to_owned());
    }
    (words, command)
}

/// The `fs` commands' last words.
pub(super) fn shortcuts() -> Vec<&'static str> {
    let specs = tabhand_core::spec::commands_where(|row| row.name.starts_with("fs "));
    specs.iter().filter_map(|spec| spec.row.name.strip_prefix("fs ")).collect()
}

pub(super) fn failed_to_run(error: io::Error) -> Error {
    let code = match error.kind() {
        io::ErrorKind::ArgumentListTooLong => Code::LimitExceeded,
        _ => Code::InvalidInput,
    };
    Error::new(code, format!("can't run that line: {error}"))
}

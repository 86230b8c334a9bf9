//! The `tabhand` command.

mod args;
mod bakeoff;
mod browse;
mod contract;
mod daemon;
mod doctor;
mod export;
mod grade;
mod install;
mod invocation;
mod local;
mod mcp;
mod output;
mod reference;
mod repl;
mod suite;

use std::{env, ffi::OsString, process::ExitCode};

use args::Parsed;
use output::Outcome;
use tabhand_core::{Code, Error, Result};

fn main() -> ExitCode {
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    let mut json = words.iter().take_while(|word| *word != "--").any(|word| word == "--json");
    let words = words.into_iter().map(|word| {
        let odd = |word| Error::new(Code::Usage, format!("the argument {word:?} is not Unicode"));
        word.into_string().map_err(odd)
    });
    let outcome = words.collect::<Result<Vec<_>>>().and_then(|words| run(&words, &mut json));
    output::finish(outcome, json)
}

/// Runs one command line, given without the program's name. It sets `json` if the defaults do.
fn run(words: &[String], json: &mut bool) -> Result<Outcome> {
    if let [first, session] = words
        && first == daemon::ENTRY
    {
        return daemon::serve(session);
    }
    if words == [suite::warden::ENTRY] {
        return suite::warden::run();
    }
    let parsed = args::parse(args::Catalog(local::LOCALS), words)?;
    if let Parsed::Local(_, _, invocation) | Parsed::Command(_, invocation) = &parsed {
        *json |= invocation.json;
    }
    match parsed {
        Parsed::Text(text) => Ok(Outcome::verbatim(text)),
        Parsed::Local(local, _, it) if it.through_browse => Err(browse::refusal(local.row.name)),
        Parsed::Command(command, it) if it.through_browse => browse::send(*command, &it),
        Parsed::Local(row, params, invocation) => (row.run)(params, &invocation),
        Parsed::Command(command, invocation) => daemon::send(*command, &invocation),
    }
}

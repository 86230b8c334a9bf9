//! Using a contract: building an argv, checking one, and asking what a command takes.

use std::{
    io::{self, BufRead, Read, Write},
    path::PathBuf,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_core::{
    Code, Error, Result,
    contract::{Call, Contract, Env, Linted, MAX_BYTES},
    printable,
};
use tabhand_host::load_contract;

use super::environment;
use crate::{invocation::Invocation, output::Outcome};

/// Build an argv for each call on standard input.
///
/// A call is one line of JSON: `{"command": ID, "args": {…}, "flags": {…}, "mode": "local",
/// "session": NAME}`, of which only `command` is needed. Each is answered with one line, an array or
/// an error object. It exits with 1 if any was an error.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Argv {
    /// A generated contract, a manifest, or the folder of an installed package.
    contract: PathBuf,
}

pub(crate) fn argv(given: Argv, _: &Invocation) -> Result<Outcome> {
    let (contract, env) = (load_contract(&given.contract)?, environment());
    let (mut input, mut line, mut failed) = (io::stdin().lock(), Vec::new(), false);
    for number in 1_u64.. {
        let more = next_line(&mut input, &mut line).map_err(|error| {
            Error::new(Code::InvalidInput, format!("can't read standard input: {error}"))
        })?;
        if !more {
            break;
        }
        if line.trim_ascii().is_empty() {
            continue;
        }
        let built = build(&contract, &line, number, &env);
        failed |= built.is_err();
        let answer = built.map_or_else(|e| Outcome::of(&e, ""), |argv| Outcome::of(&argv, ""));
        // Line by line, so that a harness can keep this process and talk to it.
        match writeln!(io::stdout(), "{}", answer.json) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            Err(error) => {
                return Err(Error::new(
                    Code::InvalidInput,
                    format!("can't write the output: {error}"),
                ));
            }
        }
    }
    Ok(Outcome::silent().failing_if(failed))
}

/// Reads a line, of which it keeps just enough for the core to refuse one that is too long.
fn next_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let read = input.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', line)?;
    if read > MAX_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    line.pop_if(|last| *last == b'\n');
    Ok(read > 0)
}

fn build(contract: &Contract, line: &[u8], number: u64, env: &Env) -> Result<Vec<String>> {
    let mut call = Call::parse(line).map_err(|mut error| {
        error.message =
            format!("line {number}: {}", error.message.replace("line 1 column", "column"));
        error.with_hint("Give one call a line: {\"command\": ID, \"args\": {…}, \"flags\": {…}}.")
    })?;
    call.env.get_or_insert_with(|| env.clone());
    contract.argv(&call)
}

/// Check one argv against a contract, and suggest the nearest command or flag.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Lint {
    /// A generated contract, a manifest, or the folder of an installed package.
    contract: PathBuf,
    /// The argv, after `--` and without the program's name.
    argv: Vec<String>,
}

pub(crate) fn lint(given: Lint, _: &Invocation) -> Result<Outcome> {
    let linted: Linted = load_contract(&given.contract)?.lint(&given.argv, &environment())?;
    let warnings: String = linted.warnings.iter().map(|it| format!("\nwarning: {it}")).collect();
    Ok(Outcome::of(&linted, format!("ok{warnings}")))
}

/// Tell whether a command of a contract takes a flag.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Accepts {
    /// A generated contract, a manifest, or the folder of an installed package.
    contract: PathBuf,
    /// The command, such as `tab:new`.
    command: String,
    /// The flag's name, without dashes.
    flag: String,
}

/// The result of `contract accepts`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Accepted {
    /// Whether the command exists and takes the flag.
    accepts: bool,
}

pub(crate) fn accepts(given: Accepts, _: &Invocation) -> Result<Outcome> {
    let accepts = load_contract(&given.contract)?.accepts_flag(&given.command, &given.flag);
    Ok(Outcome::of(&Accepted { accepts }, accepts.to_string()))
}

/// List the commands of a contract that take neither `--local` nor `--remote`.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Modeless {
    /// A generated contract, a manifest, or the folder of an installed package.
    contract: PathBuf,
}

/// The result of `contract modeless`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ModelessCommands {
    /// Their ids, sorted.
    commands: Vec<String>,
}

pub(crate) fn modeless(given: Modeless, _: &Invocation) -> Result<Outcome> {
    let contract = load_contract(&given.contract)?;
    let commands: Vec<_> = contract.modeless_commands().into_iter().map(str::to_owned).collect();
    let text = printable(&commands.join("\n"));
    Ok(Outcome::of(&ModelessCommands { commands }, text))
}

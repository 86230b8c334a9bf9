//! Printing results and failures, and choosing the exit code.

use std::{
    io::{self, ErrorKind, Write},
    process::ExitCode,
};

use serde::Serialize;
use tabhand_core::{Code, Error, Result, printable};

/// What a command leaves to be printed.
#[derive(Debug, Default)]
pub(crate) struct Outcome {
    /// What `--json` prints.
    pub json: String,
    /// What plain output prints.
    pub text: String,
    /// Whether to exit with 1, although there is a result.
    pub failed: bool,
}

impl Outcome {
    /// A result, and its plain form.
    pub fn of(result: &impl Serialize, text: impl Into<String>) -> Self {
        // Results are plain data with string keys, which always serialise.
        let json = serde_json::to_string(result).unwrap_or_default();
        Self { json, text: text.into(), failed: false }
    }

    /// Text that is the same with `--json`.
    pub fn verbatim(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { json: text.clone(), text, failed: false }
    }

    /// For a command that has already printed all it has to say.
    pub fn silent() -> Self {
        Self::default()
    }

    /// The same, but exiting with 1 if `failed`.
    pub fn failing_if(self, failed: bool) -> Self {
        Self { failed, ..self }
    }
}

/// Prints how a command ended, and gives its exit code.
pub(crate) fn finish(outcome: Result<Outcome>, json: bool) -> ExitCode {
    let (printed, code) = match outcome {
        Ok(outcome) => {
            let shown = if json { &outcome.json } else { &outcome.text };
            (print(io::stdout(), shown), u8::from(outcome.failed))
        }
        Err(error) => {
            let printed = match json {
                true => print(io::stdout(), &Outcome::of(&error, "").json),
                false => print(io::stderr(), &describe(&error)),
            };
            (printed, if error.code == Code::Usage { 2 } else { 1 })
        }
    };
    match printed {
        // A reader such as `head` has all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: can't write the output: {error}");
            ExitCode::from(code.max(1))
        }
        _ => code.into(),
    }
}

/// Such as `1 run` or `2 runs`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn describe(error: &Error) -> String {
    printable(&format!("error ({}): {}\n{}", error.code, error.message, error.hint))
}

fn print(mut to: impl Write, text: &str) -> io::Result<()> {
    to.write_all(text.as_bytes())?;
    if !text.is_empty() && !text.ends_with('\n') {
        to.write_all(b"\n")?;
    }
    to.flush()
}

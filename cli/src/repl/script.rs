//! Running standard input, a line at a time, as it arrives.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read, Write},
    process::Stdio,
};

use encoding_rs_io::DecodeReaderBytes;
use tabhand_core::{Code, Error, Result};

use super::line::{Line, Runner, failed_to_run};

/// More than any system lets a command line hold.
const LONGEST_LINE: u64 = 4 << 20;

/// Runs every line, and says whether any failed.
pub(super) fn run(runner: &Runner) -> Result<bool> {
    // Bytes that aren't text get through as they are, so that their line can be refused.
    let decoded = DecodeReaderBytes::new(io::stdin().lock());
    let (mut input, mut failed) = (BufReader::new(decoded), Vec::new());
    let mut waiting = VecDeque::new();
    for number in 1.. {
        if waiting.is_empty() {
            waiting = next_lines(&mut input, number)?;
        }
        let Some(line) = waiting.pop_front() else { break };
        let text = String::from_utf8(line).map_err(|_| {
            Error::new(Code::InvalidInput, "the line is not UTF-8").with_hint("Save it as UTF-8.")
        });
        let succeeded = match text.and_then(|it| runner.read(it.trim_start_matches('\u{feff}'))) {
            Ok(Line::Quit) => break,
            Ok(Line::Nothing) => Ok(true),
            // A command that reads standard input must not eat the script.
            Ok(Line::Run(mut command)) => {
                command.stdin(Stdio::null()).status().map(|it| it.success()).map_err(failed_to_run)
            }
            Err(error) => Err(error),
        };
        if succeeded.map_err(|error| runner.report(error)) != Ok(true) {
            failed.push(number.to_string());
        }
    }
    if !failed.is_empty() {
        let noun = if failed.len() == 1 { "line" } else { "lines" };
        let _ = writeln!(io::stderr(), "{noun} {} failed", failed.join(", "));
    }
    Ok(!failed.is_empty())
}

/// The lines up to the next line feed; none at the end. A lone carriage return ends a line too.
fn next_lines(input: &mut impl BufRead, number: u64) -> Result<VecDeque<Vec<u8>>> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE + 1).read_until(b'\n', &mut line).map_err(|error| {
        Error::new(Code::InvalidInput, format!("can't read standard input: {error}"))
    })?;
    if line.len() as u64 > LONGEST_LINE {
        return Err(Error::new(Code::LimitExceeded, format!("line {number} is over 4 MiB")));
    }
    let lines = line.trim_ascii_end().split(|byte| *byte == b'\r').map(<[u8]>::to_vec);
    Ok(lines.filter(|_| !line.is_empty()).collect())
}

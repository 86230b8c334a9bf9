//! Commands as they are typed. It serves the `tabhand` binary and the Gymnasium environment, and is
//! not a stable API.

pub mod grammar;
mod words;

use tabhand_core::{Command, Result, spec};
pub use words::split;

/// The command of a browser or a session that `line` spells.
pub fn parse(line: &str) -> Result<Command> {
    let words = split(line)?;
    for count in (1..=words.len().min(2)).rev() {
        let name = words[..count].join(" ");
        let named = spec::commands_where(|row| row.name == name || row.aliases.contains(&&*name));
        if let Some(spec) = named.first() {
            return Command::new(&name, grammar::own_params(spec, &words[count..])?.into());
        }
    }
    // Its error names the nearest command.
    Command::new(words.first().map_or("", String::as_str), Default::default())
}

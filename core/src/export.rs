//! A recorded run as a program.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_base::Result;
use tabhand_rerun::{export, plan::Plan};

use crate::{Command, command, definition::params::Words};

/// Write a recorded run as a Playwright test, or as a tabhand script, with assertions from its effects.
///
/// A masked password is read from an environment variable.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Export {
    /// The run's folder.
    pub path: String,
    /// What to write: a Playwright test in TypeScript or for pytest, or a script.
    to: export::Format,
    /// Go to another site: `OLD=NEW`.
    origin: Option<Words>,
    /// Enter another value: `NAME=VALUE`, by the field's name.
    set: Option<Words>,
    /// Assert no text that holds this text or matches this `/regex/`.
    ignore: Option<Words>,
}

/// The result of `export`.
#[derive(Serialize, JsonSchema)]
pub struct Exported {
    /// The program.
    pub code: String,
}

impl Export {
    /// Writes the run `name`, whose journal is `bytes`, from the file `file`.
    pub fn write(self, name: &str, file: &str, bytes: &[u8]) -> Result<Exported> {
        let mut plan = Plan::read(file, bytes, &Words::listed(self.origin), &command::nature)?;
        plan.set(&Words::listed(self.set))?;
        // A run is a file that anyone may have edited, and its parameters' names become code.
        for step in &plan.steps {
            Command::new(&step.command, step.params.clone().into()).map_err(|mut error| {
                error.message = format!("step {}: {}", step.number, error.message);
                error
            })?;
        }
        let code =
            export::write(plan, name, self.to, &Words::listed(self.ignore), &command::positionals)?;
        Ok(Exported { code })
    }
}

//! Contracts of oclif command lines: what a CLI accepts, taken from its own manifest.
//!
//! `route`, `parse` and `rules` read an argv the way `@oclif/core` does. Linting is that reading,
//! and building offers only an argv that the reading gives back unchanged.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod argv;
mod call;
mod delimiter;
mod drift;
mod generate;
mod lint;
mod manifest;
mod model;
mod parse;
mod route;
mod rules;
mod source;
mod suggest;
#[cfg(test)]
mod tests;

use serde_json::Value;

use self::model::{Cli, FORMAT, VERSION};
pub use self::{
    call::{Call, Mode},
    drift::{Difference, DifferenceKind},
    generate::Lang,
    lint::Linted,
    model::Separator,
    rules::Env,
    source::MAX_BYTES,
};
use tabhand_base::{Code, Error, Result, text};

/// The commands, arguments and flags of one CLI.
#[derive(Debug, Clone, PartialEq)]
pub struct Contract(Cli);

impl Contract {
    /// Reads an `oclif.manifest.json`. Its topic separator is then unknown.
    pub fn from_manifest(manifest: &[u8]) -> Result<Self> {
        manifest::read(&source::document(&source::decode(manifest)?)?).map(Self)
    }

    /// Adds what only the CLI's `package.json` says: its name, topic separator and help flags.
    pub fn with_package(mut self, package: &[u8]) -> Result<Self> {
        manifest::add_package(&mut self.0, &source::document(&source::decode(package)?)?)?;
        Ok(self)
    }

    /// Says what separates the words of a command.
    #[must_use]
    pub fn with_separator(mut self, separator: Separator) -> Self {
        self.0.topic_separator = Some(separator);
        self
    }

    /// Reads what [`generate`](Self::generate) wrote, in any of its languages.
    pub fn parse(contract: &[u8]) -> Result<Self> {
        let text = source::decode(contract)?;
        Self::from_json(match generate::embedded(&text) {
            Some((_, json)) => source::leading_json(json)?,
            None => source::json(&text)?,
        })
    }

    /// Reads a contract or, failing that, a manifest.
    pub fn parse_either(bytes: &[u8]) -> Result<Self> {
        let text = source::decode(bytes)?;
        if generate::embedded(&text).is_some() {
            return Self::parse(bytes);
        }
        match source::document(&text)? {
            json if json["format"] == FORMAT => Self::from_json(json),
            json => manifest::read(&json).map(Self),
        }
    }

    fn from_json(json: Value) -> Result<Self> {
        let hint = "Make a contract with `tabhand contract generate MANIFEST`.";
        if json["format"] != FORMAT {
            let message = format!("not a contract: at `format`, expected \"{FORMAT}\"");
            return Err(invalid(message).with_hint(hint));
        }
        if let Some(newer) = json["version"].as_u64().filter(|version| *version > VERSION.into()) {
            let message = format!("the contract has version {newer}; this tabhand reads {VERSION}");
            return Err(invalid(message).with_hint("Upgrade tabhand, or generate it again."));
        }
        tabhand_base::json::read(&json).map(Self).map_err(|error| {
            let place = if error.place.is_empty() { "." } else { &error.place };
            let message = format!("not a contract: at {}, {}", code(place), shown(&error.cause));
            invalid(message).with_hint(hint)
        })
    }

    /// The contract as a file. The same contract always gives the same text.
    pub fn generate(&self, lang: Lang) -> String {
        generate::file(&self.0, lang)
    }

    /// The version of the CLI that the manifest came from.
    pub fn cli_version(&self) -> Option<&str> {
        self.0.cli_version.as_deref()
    }

    /// What separates the words of a command, if that is known.
    pub fn separator(&self) -> Option<Separator> {
        self.0.topic_separator
    }

    /// Every command's id, sorted.
    pub fn commands(&self) -> Vec<&str> {
        self.0.commands.keys().map(String::as_str).collect()
    }

    /// The commands that declare neither `--local` nor `--remote` as a boolean.
    pub fn modeless_commands(&self) -> Vec<&str> {
        let commands = self.0.commands.iter();
        commands
            .filter(|(_, shape)| !Mode::ALL.iter().any(|mode| shape.has_switch(mode.flag())))
            .map(|(id, _)| id.as_str())
            .collect()
    }

    /// Whether `command` exists and takes `flag`, given as `name`, `--name` or `-n`.
    pub fn accepts_flag(&self, command: &str, flag: &str) -> bool {
        let token = if flag.starts_with('-') { flag.to_owned() } else { format!("--{flag}") };
        // oclif looks only at the first letter after a single dash.
        let whole = token.starts_with("--") || token.chars().count() == 2;
        whole && self.0.command(command).is_some_and(|(_, shape)| shape.flag_at(&token).is_some())
    }

    /// Whether `command` exists and has an argument `name` that may hold `value`.
    #[doc(hidden)]
    pub fn accepts_arg(&self, command: &str, name: &str, value: &Value) -> bool {
        let args = self.0.command(command).into_iter().flat_map(|(_, shape)| &shape.args);
        args.filter(|arg| arg.name == name).any(|arg| {
            arg.options.as_ref().is_none_or(|options| options.iter().any(|option| value == option))
        })
    }

    /// Whether `command` is an id or an alias.
    #[doc(hidden)]
    pub fn has_command(&self, command: &str) -> bool {
        self.0.command(command).is_some()
    }

    /// The arguments, without a program name, that oclif reads back as exactly `call`.
    pub fn argv(&self, call: &Call) -> Result<Vec<String>> {
        argv::build(&self.0, call)
    }

    /// Reads `argv`, which has no program name, as the CLI would in the environment `env`.
    pub fn lint(&self, argv: &[String], env: &Env) -> Result<Linted> {
        lint::lint(&self.0, argv, env)
    }

    /// How `current` differs from this contract, with what breaks callers first.
    pub fn drift(&self, current: &Self) -> Vec<Difference> {
        drift::between(&self.0, &current.0)
    }

    /// Fails with `contract_drift`, listing every difference, unless `current` has none.
    pub fn check(&self, current: &Self) -> Result<()> {
        match self.drift(current).as_slice() {
            [] => Ok(()),
            differences => Err(drift::report(&self.0, &current.0, differences)),
        }
    }
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(Code::InvalidInput, message)
}

/// A name or a word from outside, fit for a one-line message.
fn shown(word: &str) -> String {
    text::one_line(&text::clip(word, 200))
}

/// [`shown`], in backticks.
fn code(word: &str) -> String {
    format!("`{}`", shown(word))
}

/// `a`, `a or b`, `a, b or c`.
fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    match items.pop() {
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} {conjunction} {last}", items.join(", ")),
        None => "nothing".to_owned(),
    }
}

/// A flag's name as a message shows it.
fn dashed(name: &str) -> String {
    code(&format!("--{name}"))
}

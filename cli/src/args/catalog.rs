//! Finding a command by its words, in the core's table or the local one.

use tabhand_core::{
    Code, Error, Result,
    spec::{self, CommandSpec, Row},
};

use tabhand_host::command_line::grammar;

use super::session;
use crate::invocation::Local;

/// Every command: those of the core's table, and these local ones.
#[derive(Clone, Copy)]
pub(crate) struct Catalog(pub &'static [Local]);

pub(super) struct Named {
    pub spec: CommandSpec,
    pub local: Option<&'static Local>,
}

impl Named {
    pub fn takes_session(&self) -> bool {
        self.local.is_none_or(|local| local.takes_session)
    }

    pub fn parser(&self) -> clap::Command {
        let shared = if self.takes_session() { session::flags() } else { Vec::new() };
        grammar::parser(&self.spec, shared)
    }
}

#[allow(
    clippy::large_enum_variant,
    reason = "a command line makes one, and takes it apart at once"
)]
pub(super) enum Found<'a> {
    /// A command, and the words after its name.
    Command(Named, &'a [String]),
    /// The first word of some commands, such as `tab`.
    Topic(&'a str),
}

impl Catalog {
    /// Every command, in the order of help.
    pub(super) fn all(self) -> Vec<Named> {
        let core = spec::commands().into_iter().map(|spec| Named { spec, local: None });
        let mut all: Vec<_> = core.chain(self.0.iter().map(describe)).collect();
        all.sort_by_key(|named| named.spec.row.group);
        all
    }

    /// Every command's description, in the order of help.
    pub(crate) fn all_specs(self) -> Vec<CommandSpec> {
        self.all().into_iter().map(|named| named.spec).collect()
    }

    pub(super) fn named(self, name: &str) -> Option<Named> {
        let matches = |row: &Row| row.name == name || row.aliases.contains(&name);
        let local = self.0.iter().find(|local| matches(&local.row)).map(describe);
        local.or_else(|| Some(Named { spec: spec::commands_where(matches).pop()?, local: None }))
    }

    /// The command that `words` begin with. `tab:new` is `tab new`.
    pub(super) fn find(self, words: &[String]) -> Result<Found<'_>> {
        let first = words.first().map_or("", String::as_str);
        for count in (1..=words.len().min(2)).rev() {
            if let Some(named) = self.named(&words[..count].join(" ").replace(':', " ")) {
                return Ok(Found::Command(named, &words[count..]));
            }
        }
        if !self.subcommands(first).is_empty() {
            return Ok(Found::Topic(first));
        }
        if first.starts_with('-') {
            let flags =
                session::flags().into_iter().filter_map(|flag| Some(flag.get_long()?.to_owned()));
            let flags = flags.chain(["json", "help", "version"].map(str::to_owned));
            return Err(unknown("option", first, flags.map(|flag| format!("--{flag}"))));
        }
        Err(unknown(
            "command",
            first,
            self.all().iter().map(|named| named.spec.row.name.to_owned()),
        ))
    }

    /// Whether `words` begin with a command.
    pub(crate) fn is_command(self, words: &[String]) -> bool {
        matches!(self.find(words), Ok(Found::Command(..)))
    }

    /// Whether `words` begin with a command that takes the session flags.
    pub(crate) fn takes_session(self, words: &[String]) -> bool {
        matches!(self.find(words), Ok(Found::Command(named, _)) if named.takes_session())
    }

    /// The error for a topic with no subcommand, or with the wrong one.
    pub(super) fn incomplete(self, topic: &str, next: Option<&String>) -> Error {
        let known = self.subcommands(topic);
        match next.filter(|next| !next.starts_with('-')) {
            Some(next) => {
                let known = known.iter().map(|word| format!("{topic} {word}"));
                unknown("command", &format!("{topic} {next}"), known)
            }
            None => Error::new(Code::Usage, format!("{topic} needs one of: {}", known.join(", ")))
                .with_hint(format!("See `tabhand {topic} --help`.")),
        }
    }

    pub(super) fn subcommands(self, topic: &str) -> Vec<&'static str> {
        let names = self.all().into_iter().map(|named| named.spec.row.name);
        names.filter_map(|name| name.strip_prefix(topic)?.strip_prefix(' ')).collect()
    }
}

fn describe(local: &'static Local) -> Named {
    Named { spec: (local.describe)(local.row), local: Some(local) }
}

fn unknown(kind: &str, given: &str, known: impl Iterator<Item = String>) -> Error {
    let given: String = given.chars().take(60).collect();
    let error = Error::new(Code::Usage, format!("unknown {kind} {given:?}"));
    let known: Vec<_> = known.collect();
    match tabhand_core::nearest(&given, known.iter().map(String::as_str)) {
        Some(near) => error.with_hint(format!("Did you mean `{near}`?")),
        None => error,
    }
}

//! What changed between two contracts, and which of it breaks callers.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::Serialize;
use tabhand_base::{Code, Error};

use super::{
    code, dashed,
    model::{Arg, Cli, Flag, Names, Separator, Shape},
    shown,
};

/// One way in which a CLI no longer matches its contract.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "ContractDifference")]
#[non_exhaustive]
pub struct Difference {
    /// What happened.
    pub kind: DifferenceKind,
    /// The command's id; empty for the CLI as a whole.
    pub command: String,
    /// The difference in words.
    pub text: String,
    /// Whether a call that the contract allows may now fail, or be read differently.
    pub breaking: bool,
}

/// What happened to a part of a contract.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
#[allow(missing_docs)]
pub enum DifferenceKind {
    Removed,
    Changed,
    Added,
}

use DifferenceKind::{Added, Changed, Removed};

pub(super) fn between(old: &Cli, new: &Cli) -> Vec<Difference> {
    let mut found = Vec::new();
    // A bare manifest doesn't know what package.json says, which is not a change.
    let mut whole = Notes { found: &mut found, command: "", owner: "the CLI".to_owned() };
    if let (Some(was), Some(is)) = (old.topic_separator, new.topic_separator) {
        whole.value("topic separator", &was, &is, was == Separator::Space);
    }
    if old.bin.is_some() && new.bin.is_some() {
        whole.value("name", &old.bin, &new.bin, true);
        whole.names("help flag", &old.help_flags, &new.help_flags, Added);
    }
    for (id, was) in &old.commands {
        let mut notes = Notes { found: &mut found, command: id, owner: code(&old.spelled(id)) };
        match new.command(id) {
            None => notes.note(Removed, format!("command {}", notes.owner), true),
            Some((now, is)) if now == id => notes.command(was, is),
            Some((now, is)) => {
                notes.changed(&format!("is now an alias of {}", code(&new.spelled(now))), false);
                let mut aliases = is.aliases.clone();
                aliases.remove(id);
                notes.command(was, &Shape { aliases, ..is.clone() });
            }
        }
    }
    for id in new.commands.keys().filter(|id| !old.commands.contains_key(*id)) {
        let mut notes = Notes { found: &mut found, command: id, owner: code(&old.spelled(id)) };
        notes.note(Added, format!("command {}", notes.owner), false);
    }
    found.sort_by_key(|difference| (!difference.breaking, difference.kind));
    found
}

pub(super) fn report(old: &Cli, new: &Cli, differences: &[Difference]) -> Error {
    let mut message = "the contract is stale".to_owned();
    match (&old.cli_version, &new.cli_version) {
        (Some(was), Some(is)) if was != is => {
            let _ = write!(message, " (it is of {}; the manifest, of {})", shown(was), shown(is));
        }
        _ => {}
    }
    for (breaking, title) in [(true, "Breaks callers"), (false, "Compatible")] {
        let group: Vec<_> = differences.iter().filter(|one| one.breaking == breaking).collect();
        if !group.is_empty() {
            let _ = write!(message, "\n{title} ({}):", group.len());
        }
        for difference in group {
            let kind = format!("{:?}", difference.kind).to_lowercase();
            let _ = write!(message, "\n  {kind:<7} {}", difference.text);
        }
    }
    Error::new(Code::ContractDrift, message)
        .with_hint("Generate it again with `tabhand contract generate MANIFEST --out CONTRACT`.")
}

/// Collects the differences in one command, argument or flag: the `owner`.
struct Notes<'a> {
    found: &'a mut Vec<Difference>,
    command: &'a str,
    owner: String,
}

impl Notes<'_> {
    fn command(&mut self, was: &Shape, is: &Shape) {
        // Destructured, here and below, so that a new field can't go uncompared.
        let Shape { aliases, hidden, deprecated, takes_rest, passes_dashes, args, flags } = was;
        self.names("alias", aliases, &is.aliases, Removed);
        self.state("hidden", *hidden, is.hidden, false);
        self.state("deprecated", *deprecated, is.deprecated, false);
        self.state("strict", !takes_rest, !is.takes_rest, *takes_rest);
        self.state("passing `--` through", *passes_dashes, is.passes_dashes, true);
        for (place, arg) in args.iter().enumerate() {
            let mut notes = self.part(&format!("argument {}", code(&arg.name)));
            match is.args.iter().enumerate().find(|(_, now)| now.name == arg.name) {
                None => notes.note(Removed, notes.owner.clone(), true),
                Some((now, is)) => {
                    notes.value("position", &(place + 1), &(now + 1), true);
                    notes.arg(arg, is);
                }
            }
        }
        for arg in is.args.iter().filter(|arg| args.iter().all(|old| old.name != arg.name)) {
            self.added(&format!("argument {}", code(&arg.name)), arg.is_needed());
        }
        for (name, flag) in flags {
            let mut notes = self.part(&format!("flag {}", dashed(name)));
            match is.flag_named(name) {
                None => notes.note(Removed, notes.owner.clone(), true),
                Some((now, is)) => {
                    let mut is = is.clone();
                    if now != name {
                        notes.changed(&format!("is now an alias of {}", dashed(now)), false);
                        is.aliases.remove(name);
                    }
                    notes.flag(flag, &is);
                }
            }
        }
        for (name, flag) in is.flags.iter().filter(|(name, _)| !flags.contains_key(*name)) {
            let renamed = flag.aliases.iter().any(|alias| flags.contains_key(alias));
            self.added(&format!("flag {}", dashed(name)), flag.is_needed() && !renamed);
        }
    }

    fn arg(&mut self, was: &Arg, is: &Arg) {
        let Arg { name: _, required, multiple, options, default } = was;
        let newly_needed = is.is_needed() && !was.is_needed();
        self.state("required", *required, is.required, newly_needed);
        self.state("variadic", *multiple, is.multiple, *multiple);
        self.allowed("value", set(options).as_ref(), set(&is.options).as_ref());
        self.value("default", default, &is.default, newly_needed);
    }

    fn flag(&mut self, was: &Flag, is: &Flag) {
        #[rustfmt::skip]
        let Flag {
            r#type, char, aliases, char_aliases, required, hidden, deprecated, allow_no, multiple,
            delimiter, options, default, computed_default, env, depends_on, exclusive, some_of,
            combinable,
        } = was;
        let newly_needed = is.is_needed() && !was.is_needed();
        let letter_lost = char.as_ref().is_some_and(|letter| !is.char_aliases.contains(letter));
        self.value("type", r#type, &is.r#type, true);
        self.value("short flag", char, &is.char, letter_lost);
        self.names("alias", aliases, &is.aliases, Removed);
        self.names("short alias", char_aliases, &is.char_aliases, Removed);
        self.state("required", *required, is.required, newly_needed);
        self.state("hidden", *hidden, is.hidden, false);
        self.state("deprecated", *deprecated, is.deprecated, false);
        self.state("negatable with `--no-`", *allow_no, is.allow_no, *allow_no);
        // Either way round: a flag that becomes multiple swallows the positionals after it.
        self.state("multiple", *multiple, is.multiple, true);
        self.value("delimiter", delimiter, &is.delimiter, true);
        self.allowed("value", set(options).as_ref(), set(&is.options).as_ref());
        self.value("default", default, &is.default, newly_needed);
        self.state(
            "given a computed default",
            *computed_default,
            is.computed_default,
            newly_needed,
        );
        self.value("environment variable", env, &is.env, env.is_some());
        self.names("dependency on", depends_on, &is.depends_on, Added);
        self.names("exclusion of", exclusive, &is.exclusive, Added);
        let harder = is.some_of.iter().any(|now| !some_of.iter().any(|old| old.is_subset(now)));
        self.value("need for one of", some_of, &is.some_of, harder);
        self.allowed("companion", combinable.as_ref(), is.combinable.as_ref());
    }

    fn part(&mut self, part: &str) -> Notes<'_> {
        Notes {
            owner: format!("{part} of {}", self.owner),
            found: self.found,
            command: self.command,
        }
    }

    fn added(&mut self, part: &str, needed: bool) {
        let required = if needed { "required " } else { "" };
        self.note(Added, format!("{required}{part} of {}", self.owner), needed);
    }

    fn state(&mut self, state: &str, was: bool, is: bool, breaking: bool) {
        if was != is {
            self.changed(&format!("is {} {state}", if is { "now" } else { "no longer" }), breaking);
        }
    }

    fn value<T: PartialEq + Serialize>(&mut self, what: &str, was: &T, is: &T, breaking: bool) {
        let show = |value: &T| match serde_json::to_string(value).unwrap_or_default().as_str() {
            "null" | "[]" => "none".to_owned(),
            json => shown(json),
        };
        if was != is {
            let text = format!("{}: {what} {} is now {}", self.owner, show(was), show(is));
            self.note(Changed, text, breaking);
        }
    }

    fn names(&mut self, what: &str, was: &Names, is: &Names, breaks: DifferenceKind) {
        for (kind, names) in [(Removed, was - is), (Added, is - was)] {
            for name in names {
                self.note(kind, format!("{}: {what} {}", self.owner, code(&name)), kind == breaks);
            }
        }
    }

    /// `None` allows anything.
    fn allowed(&mut self, what: &str, was: Option<&Names>, is: Option<&Names>) {
        match (was, is) {
            (Some(was), Some(is)) => self.names(what, was, is, Removed),
            (None, None) => {}
            (Some(_), None) => self.changed(&format!("now takes any {what}"), false),
            (None, Some(is)) => {
                let only = super::listed(is.iter().map(|name| code(name)), "or");
                self.changed(&format!("now takes as its {what} only {only}"), true);
            }
        }
    }

    fn changed(&mut self, how: &str, breaking: bool) {
        self.note(Changed, format!("{} {how}", self.owner), breaking);
    }

    fn note(&mut self, kind: DifferenceKind, text: String, breaking: bool) {
        self.found.push(Difference { kind, command: self.command.to_owned(), text, breaking });
    }
}

fn set(options: &Option<Vec<String>>) -> Option<Names> {
    options.as_ref().map(|options| options.iter().cloned().collect())
}

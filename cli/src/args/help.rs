//! Help that spans commands, and shell completions.

use std::fmt::Write;

use clap_complete::Shell;
use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::Result;

use super::{
    catalog::{Catalog, Found},
    grammar::synopsis,
    session,
};
use crate::{invocation::Invocation, output::Outcome};

const INTRODUCTION: &str = "\
tabhand drives a browser, and says what each action changed.

Usage: tabhand COMMAND [ARGUMENTS] [--json] [SESSION OPTIONS]

  tabhand open example.com     show the page, with a ref on whatever can be acted on
  tabhand click @e2            act on one, and see what changed
  tabhand stop                 close the browser
";

const CLOSING: &str = "
An element is a ref (@e2), a path (/main/button[0]), role=button[name=\"Save\"], text=Save, XPath or CSS.
Session options: -s NAME, --headed, --profile, --cdp, --auto-connect, --remote, --allow-host and more.
Environment: TABHAND_SESSION, TABHAND_HOME, TABHAND_CHROME, TABHAND_IDLE_TIMEOUT.
tabhand.toml gives defaults for any option; --config FILE and --no-config choose it.
`tabhand COMMAND --help` gives a command's options; `tabhand --version` gives the version.
";

/// The widest synopsis that shares its line with a summary.
const COLUMN: usize = 28;

/// The list of all commands by group, or of those under `topic`.
pub(super) fn overview(catalog: Catalog, topic: Option<&str>) -> String {
    let mut text = String::from(if topic.is_none() { INTRODUCTION } else { "" });
    let mut specs = catalog.all_specs();
    specs.retain(|spec| topic.is_none() || spec.row.name.split(' ').next() == topic);
    for group in specs.chunk_by(|a, b| a.row.group == b.row.group) {
        let _ = writeln!(text, "\n{:?}:", group[0].row.group);
        for spec in group {
            let (usage, summary) = (synopsis(spec), spec.about.lines().next().unwrap_or_default());
            let gap =
                if usage.len() > COLUMN { format!("\n  {:COLUMN$}", "") } else { String::new() };
            let _ = writeln!(text, "  {usage:COLUMN$}{gap} {}", summary.trim_end_matches('.'));
        }
    }
    if topic.is_none() { text + CLOSING } else { text.trim_start().to_owned() }
}

/// `tabhand help WORDS`.
pub(super) fn about(catalog: Catalog, words: &[String]) -> Result<String> {
    let words: Vec<_> = words.iter().filter(|word| !word.starts_with('-')).cloned().collect();
    if words.is_empty() {
        return Ok(overview(catalog, None));
    }
    Ok(match catalog.find(&words)? {
        Found::Topic(topic) => overview(catalog, Some(topic)),
        Found::Command(named, _) => named.parser().render_help().to_string(),
    })
}

/// Print a script that completes tabhand's commands and options in a shell.
///
/// For bash, add `source <(tabhand completions bash)` to `~/.bashrc`.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Completions {
    /// The shell.
    shell: KnownShell,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum KnownShell {
    Bash,
    Zsh,
    Fish,
    PowerShell,
    Elvish,
}

pub(crate) fn completions(asked: Completions, invocation: &Invocation) -> Result<Outcome> {
    let shell = match asked.shell {
        KnownShell::Bash => Shell::Bash,
        KnownShell::Zsh => Shell::Zsh,
        KnownShell::Fish => Shell::Fish,
        KnownShell::PowerShell => Shell::PowerShell,
        KnownShell::Elvish => Shell::Elvish,
    };
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut tree(Catalog(invocation.locals)), "tabhand", &mut script);
    let script = String::from_utf8_lossy(&script);
    Ok(Outcome::of(&script, script.as_ref()))
}

/// Every command's parser under one root.
fn tree(catalog: Catalog) -> clap::Command {
    let root = clap::Command::new("tabhand").version(env!("CARGO_PKG_VERSION"));
    let mut root = root.args(session::flags()).disable_help_subcommand(true);
    for named in catalog.all() {
        let summary = named.spec.about.lines().next().unwrap_or_default().to_owned();
        let parser = named.parser().about(summary);
        root = match named.spec.row.name.split_once(' ') {
            None => root.subcommand(parser.visible_aliases(named.spec.row.aliases)),
            Some((topic, word)) if root.find_subcommand(topic).is_some() => {
                root.mut_subcommand(topic, |topic| topic.subcommand(parser.name(word)))
            }
            Some((topic, word)) => {
                root.subcommand(clap::Command::new(topic).subcommand(parser.name(word)))
            }
        };
    }
    root
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_makes_a_sound_parser() {
        super::tree(super::Catalog(crate::local::LOCALS)).debug_assert();
    }
}

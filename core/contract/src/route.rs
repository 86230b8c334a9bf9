//! Finds the command that an argv names, as oclif's `run` does.

use super::model::{Cli, ROOT, Separator, Shape};

/// The command, and the words that are left for its parser.
pub(super) struct Route<'a> {
    pub id: &'a str,
    pub shape: &'a Shape,
    pub tokens: &'a [String],
}

/// Where `argv` leads if the CLI separates words by `separator`.
pub(super) fn find<'a>(
    cli: &'a Cli,
    argv: &'a [String],
    separator: Separator,
) -> Option<Route<'a>> {
    if let Some(shape) = root(cli) {
        return Some(Route { id: ROOT, shape, tokens: argv });
    }
    let first = argv.first()?;
    let (name, length) = if separator == Separator::Colon || first.contains(':') {
        (first.clone(), 1)
    } else {
        let name = collate(cli, argv)?;
        let length = name.split(':').count();
        (name, length)
    };
    // `Cli::command` forgives spellings that oclif doesn't.
    if name == ROOT || !cli.names().any(|(known, _)| known == name) {
        return None;
    }
    let (id, shape) = cli.command(&name)?;
    Some(Route { id, shape, tokens: argv.get(length..).unwrap_or_default() })
}

/// The command of a single-command CLI.
fn root(cli: &Cli) -> Option<&Shape> {
    cli.commands.get(ROOT).filter(|_| cli.commands.len() == 1)
}

/// Joins words for as long as they extend a known id.
fn collate(cli: &Cli, argv: &[String]) -> Option<String> {
    let mut id = String::new();
    for word in argv.iter().filter(|word| !word.is_empty()) {
        let longer = if id.is_empty() { word.clone() } else { format!("{id}:{word}") };
        if cli.names().any(|(name, _)| is_within(name, &longer)) {
            id = longer;
            continue;
        }
        let takes_args = |(_, shape): (_, &Shape)| shape.takes_rest || !shape.args.is_empty();
        let ends = word.starts_with('-') || word.contains('=');
        return (ends || cli.command(&id).is_some_and(takes_args)).then_some(id);
    }
    Some(id)
}

/// Whether `id` is `topic`, or a command under it.
pub(super) fn is_within(id: &str, topic: &str) -> bool {
    id.strip_prefix(topic).is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
}

/// Whether oclif prints help or its version, and runs no command.
pub(super) fn asks_for_help(cli: &Cli, argv: &[String]) -> bool {
    let mut flags = argv.iter().take_while(|word| *word != "--");
    (argv.first().is_some_and(|first| first == "--version") && root(cli).is_none())
        || flags.any(|word| word == "--help" || cli.help_flags.contains(word))
}

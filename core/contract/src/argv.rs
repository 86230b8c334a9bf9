//! Lays a call's values out as words, in the plainest order that oclif reads back unchanged.

use tabhand_base::{Error, Result};

use super::{
    Call, code, dashed, delimiter, invalid,
    model::{Cli, Flag, Separator, Shape},
    parse::{self, Given, Values},
    route, suggest,
};

pub(super) fn build(cli: &Cli, call: &Call) -> Result<Vec<String>> {
    let (id, shape) = cli.command(&call.command).ok_or_else(|| {
        let words: Vec<_> = call.command.split_whitespace().map(str::to_owned).collect();
        let hint = suggest::command(cli, &words, |shape, _| call.values(shape).is_ok());
        invalid(format!("unknown command {}", code(&call.command))).with_hint(hint)
    })?;
    let built = call.values(shape).and_then(|values| lay_out(cli, id, shape, &values));
    built.map_err(|error| suggest::within(cli, id, error))
}

fn lay_out(cli: &Cli, id: &str, shape: &Shape, values: &Values) -> Result<Vec<String>> {
    let words = cli.words(id);
    let mut reordered = false;
    for layout in [Layout::Plain, Layout::Guarded, Layout::Split, Layout::FlagsFirst] {
        for joined in [false, true] {
            let argv = layout.arrange(words.clone(), shape, values, joined)?;
            if reads_back(cli, id, &argv, values) {
                if parse::keeps_order(values, &argv[words.len()..]) {
                    return Ok(argv);
                }
                reordered = true;
            }
        }
    }
    if reordered {
        return Err(invalid(
            "oclif would reorder the positionals, because one occurs twice in the argv",
        )
        .with_hint(
            "Put equal values next to each other, and give none that is also a flag of the call.",
        ));
    }
    Err(inexpressible(shape, values))
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// `command a b --name x`. With positionals first, no greedy flag can swallow them.
    Plain,
    /// `command --name x -- a b`, for positionals that look like flags or subcommands.
    Guarded,
    /// `command a --name x -- -- b`. A positional `--` is sorted to where the first `--` is.
    Split,
    /// `command --name x a b`, for a command that gives `--` no meaning.
    FlagsFirst,
}

impl Layout {
    /// With `joined`, every option is written `--name=x`.
    fn arrange(
        self,
        mut argv: Vec<String>,
        shape: &Shape,
        values: &Values,
        joined: bool,
    ) -> Result<Vec<String>> {
        let mut positionals = values.positionals().cloned().peekable();
        let leads = |word: &String| match self {
            Self::Plain => true,
            Self::Split => !word.starts_with('-'),
            Self::Guarded | Self::FlagsFirst => false,
        };
        argv.extend(std::iter::from_fn(|| positionals.next_if(leads)));
        for (name, given) in &values.flags {
            match given {
                Given::Switch(true) => argv.push(format!("--{name}")),
                Given::Switch(false) => argv.push(format!("--no-{name}")),
                Given::Words(words) => {
                    for word in words {
                        let word = spell(shape, name, word)?;
                        // On its own, `--`, `--help` or `-h` would be acted on before parsing.
                        if !joined && !word.is_empty() && !word.starts_with('-') {
                            argv.extend([format!("--{name}"), word]);
                        } else {
                            argv.push(format!("--{name}={word}"));
                        }
                    }
                }
            }
        }
        if self != Self::FlagsFirst && positionals.peek().is_some() && !shape.passes_dashes {
            argv.push("--".to_owned());
        }
        argv.extend(positionals);
        Ok(argv)
    }
}

/// The token that gives the option `name` the value `word`.
fn spell(shape: &Shape, name: &str, word: &str) -> Result<String> {
    let refuse = |why: &str| invalid(format!("{} can't take {}: {why}", dashed(name), code(word)));
    let usable = |token: &String| !parse::looks_like_flag(shape, token);
    match shape.flags.get(name).and_then(Flag::splits_at) {
        None => Some(word.to_owned()).filter(usable).ok_or_else(|| {
            refuse("oclif would read that as a flag, even after `=`")
                .with_hint("Change how the value starts, such as `./-name` for a file.")
        }),
        Some(at) if delimiter::is_plain(at) => {
            delimiter::spellings(word, at).find(usable).ok_or_else(|| {
                refuse("oclif would trim or unquote it")
                    .with_hint("Remove its line breaks, or what surrounds it.")
            })
        }
        Some(at) => Err(refuse(&format!("oclif splits it by the regular expression {}", code(at)))
            .with_hint("The CLI must declare a delimiter that has no special character.")),
    }
}

fn reads_back(cli: &Cli, id: &str, argv: &[String], values: &Values) -> bool {
    // If the separator is unknown, a positional must not be able to pass for a subcommand.
    let separator = cli.topic_separator.unwrap_or(Separator::Space);
    let Some(route) = route::find(cli, argv, separator).filter(|route| route.id == id) else {
        return false;
    };
    let wants_help = values.flag("help") == Some(&Given::Switch(true));
    (wants_help || !route::asks_for_help(cli, argv))
        && parse::read(route.shape, route.tokens)
            .is_ok_and(|reading| reading.unknown.is_empty() && reading.values == *values)
}

/// Why no layout worked.
fn inexpressible(shape: &Shape, values: &Values) -> Error {
    let positionals: Vec<_> = values.positionals().cloned().collect();
    let dealt = parse::assign(shape, positionals.clone()).0;
    let mut args = shape.args.iter().zip(values.args.iter().zip(&dealt));
    let shadowed = values.flags.iter().find(|(name, given)| {
        *given == Given::Switch(false) && shape.flag_named(&format!("no-{name}")).is_some()
    });
    let dashed_word = positionals.iter().find(|word| word.starts_with('-'));
    if let Some((arg, _)) = args.find(|(_, (given, dealt))| given.len() < dealt.len()) {
        let name = code(&arg.name);
        invalid(format!("argument {name} would take a positional that is meant for another place"))
            .with_hint(format!("Give that value, or one of its own, to {name}."))
    } else if let Some((name, _)) = shadowed {
        let negation = dashed(&format!("no-{name}"));
        invalid(format!("{} can't be false: {negation} is another flag", dashed(name)))
            .with_hint(format!("Give {negation} if that is what you mean."))
    } else if let (true, Some(word)) = (shape.passes_dashes, dashed_word) {
        invalid(format!("a positional such as {} would be read as a flag", code(word)))
            .with_hint("This command gives `--` no meaning, so change how the value starts.")
    } else {
        invalid("oclif would take a positional for a subcommand or a flag")
            .with_hint("No argv gives the command these values.")
    }
}

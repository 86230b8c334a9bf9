//! Checks an argv that was written elsewhere.

use serde::Serialize;
use serde_json::{Map, Value};
use tabhand_base::Result;

use super::{
    Env, code, dashed, invalid, listed,
    model::{Cli, Separator, Shape},
    parse::{self, Given, Reading, Values},
    route::{self, Route},
    rules, suggest,
};

/// What the CLI reads in a valid argv, defaults aside.
#[derive(Debug, Clone, Default, PartialEq, Serialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct Linted {
    /// The command's id. It is empty if the argv only asks for help on the whole CLI or a topic.
    pub command: String,
    /// Its arguments by name.
    pub args: Map<String, Value>,
    /// Its flags by name.
    pub flags: Map<String, Value>,
    /// Positionals after the declared ones.
    pub rest: Vec<String>,
    /// What is accepted but probably not meant.
    pub warnings: Vec<String>,
}

pub(super) fn lint(cli: &Cli, argv: &[String], env: &Env) -> Result<Linted> {
    match cli.topic_separator {
        Some(separator) => lint_as(cli, argv, env, separator),
        None => lint_as(cli, argv, env, Separator::Space)
            .or_else(|error| lint_as(cli, argv, env, Separator::Colon).map_err(|_| error)),
    }
}

fn lint_as(cli: &Cli, argv: &[String], env: &Env, separator: Separator) -> Result<Linted> {
    let route = route::find(cli, argv, separator);
    let words = argv.iter().take_while(|word| !word.starts_with('-'));
    let topic = words.map(String::as_str).collect::<Vec<_>>().join(":");
    let is_topic = || topic.is_empty() || cli.names().any(|(id, _)| route::is_within(id, &topic));
    if route::asks_for_help(cli, argv) && (route.is_some() || is_topic()) {
        return Ok(Linted {
            command: route.map(|route| route.id.to_owned()).unwrap_or_default(),
            warnings: vec!["this prints help or the version, and runs no command".to_owned()],
            ..Linted::default()
        });
    }
    let Some(route) = route else { return Err(unknown_command(cli, argv, env)) };
    let values = read(route.shape, route.tokens, env);
    let values = values.map_err(|error| suggest::within(cli, route.id, error))?;
    Ok(linted(&route, values))
}

fn unknown_command(cli: &Cli, argv: &[String], env: &Env) -> tabhand_base::Error {
    match argv.first() {
        None => {
            invalid("the argv is empty").with_hint("Give a command, without the program's name.")
        }
        Some(first) if first.starts_with('-') => {
            invalid(format!("the argv starts with the flag {}", code(first)))
                .with_hint("oclif takes flags only after the command.")
        }
        Some(first) if cli.bin.as_ref() == Some(first) => {
            invalid(format!("unknown command {}", code(first)))
                .with_hint("Leave out the program's name.")
        }
        Some(_) => {
            let name = argv[..suggest::name_length(cli, argv)].join(" ");
            let hint = suggest::command(cli, argv, |shape, rest| read(shape, rest, env).is_ok());
            invalid(format!("unknown command {}", code(&name))).with_hint(hint)
        }
    }
}

fn read(shape: &Shape, tokens: &[String], env: &Env) -> Result<Values> {
    /// More than this many unknown flags would make the message unreadable.
    const SHOWN: usize = 8;
    let Reading { values, mut unknown } = parse::read(shape, tokens)?;
    if unknown.is_empty() {
        return rules::check(shape, &values, env).map(|()| values);
    }
    unknown.truncate(SHOWN);
    let plural = if unknown.len() > 1 { "s" } else { "" };
    let names = listed(unknown.iter().map(|(token, _)| code(suggest::flag_part(token))), "and");
    let hints = unknown.iter().map(|(token, next)| suggest::flag(shape, token, next.as_deref()));
    let doubts = misplaced(shape, tokens).map(|doubt| format!("Also, {doubt}."));
    let mut hints: Vec<_> = hints.chain(doubts).collect();
    hints.dedup();
    Err(invalid(format!("unknown flag{plural} {names}")).with_hint(hints.join(" ")))
}

/// A letter that moved to another flag still parses. The sign is a value that belongs to a flag
/// with the same initial.
fn misplaced<'a>(shape: &'a Shape, tokens: &'a [String]) -> impl Iterator<Item = String> + 'a {
    tokens.windows(2).take_while(|pair| pair[0] != "--").filter_map(|pair| {
        let (token, value) = (&pair[0], &pair[1]);
        let letter = token.strip_prefix('-').filter(|letter| letter.chars().count() == 1)?;
        let (name, _) = shape.flag_at(token).filter(|(_, flag)| flag.options.is_none())?;
        let (other, _) = shape.flags.iter().find(|(other, flag)| {
            other.starts_with(letter) && flag.options.iter().flatten().any(|own| own == value)
        })?;
        let (token, value) = (code(token), code(value));
        Some(format!("{token} means {}, but {value} is a value of {}", dashed(name), dashed(other)))
    })
}

fn linted(route: &Route, values: Values) -> Linted {
    let shape = route.shape;
    let json = |mut words: Vec<String>, multiple: bool| match multiple {
        true => Value::from(words),
        false => Value::from(words.pop()),
    };
    let mut linted =
        Linted { command: route.id.to_owned(), rest: values.rest, ..Linted::default() };
    if shape.deprecated {
        linted.warnings.push("the command is deprecated".to_owned());
    }
    for (arg, words) in shape.args.iter().zip(values.args).filter(|(_, words)| !words.is_empty()) {
        linted.args.insert(arg.name.clone(), json(words, arg.multiple));
    }
    for (name, given) in values.flags {
        let flag = &shape.flags[&name];
        if flag.deprecated {
            linted.warnings.push(format!("{} is deprecated", dashed(&name)));
        }
        let value = match given {
            Given::Switch(on) => on.into(),
            Given::Words(words) => json(words, flag.multiple),
        };
        linted.flags.insert(name, value);
    }
    linted.warnings.extend(misplaced(shape, route.tokens));
    linted
}

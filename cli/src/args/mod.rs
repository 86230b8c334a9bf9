//! From a command line to a command.
//!
//! The command's words are found first, so that a schema and a parser are built for it alone.

mod batch;
mod catalog;
mod config;
mod help;
mod session;

use std::{
    path::Path,
    sync::atomic::{AtomicU32, Ordering},
};

pub(crate) use catalog::Catalog;
use catalog::{Found, Named};
use clap::error::ErrorKind;
use config::Config;
pub(crate) use config::split_flags as split_config_flags;
pub(crate) use grammar::{flag_name, placeholder, synopsis, usage};
pub(crate) use help::{Completions, completions};
use serde_json::{Map, Value};
pub(crate) use session::{as_flags, flags as session_flags, leading_flags};
use tabhand_core::{Command, Result, spec::Kind};
pub(crate) use tabhand_host::command_line::split;
use tabhand_host::{command_line::grammar, platform};

use crate::invocation::{Invocation, Local};

/// What a command line asks for.
pub(crate) enum Parsed {
    /// Help, or the version.
    Text(String),
    Local(&'static Local, Map<String, Value>, Invocation),
    /// A command for a session.
    Command(Box<Command>, Invocation),
}

/// Reads a command line, given without the program's name.
pub(crate) fn parse(catalog: Catalog, words: &[String]) -> Result<Parsed> {
    let (config_flags, words) = split_config_flags(words);
    let (leading, rest) = words.split_at(session::leading_flags(&words));
    let (mut named, rest) = match rest.split_first() {
        None => match catalog.named("repl") {
            Some(repl) => (repl, rest),
            None => return Ok(Parsed::Text(help::overview(catalog, None))),
        },
        Some((first, topic)) if ["help", "--help", "-h"].contains(&first.as_str()) => {
            return help::about(catalog, topic).map(Parsed::Text);
        }
        Some((first, _)) if ["--version", "-V"].contains(&first.as_str()) => {
            return Ok(Parsed::Text(format!("tabhand {}", env!("CARGO_PKG_VERSION"))));
        }
        Some(_) => match catalog.find(rest)? {
            Found::Command(named, rest) => (named, rest),
            Found::Topic(topic) if rest.iter().any(|word| word == "--help" || word == "-h") => {
                return Ok(Parsed::Text(help::overview(catalog, Some(topic))));
            }
            Found::Topic(topic) => return Err(catalog.incomplete(topic, rest.get(1))),
        },
    };

    let name = named.spec.row.name;
    // A file's faults are held back, so that they don't stand in the way of `--help`.
    let config = Config::load(catalog, &config_flags);
    let defaults = config.as_ref().map_err(Clone::clone).and_then(|it| it.for_command(&named.spec));
    for param in &mut named.spec.params {
        param.required &= defaults.as_ref().is_ok_and(|it| !it.contains_key(&param.name));
    }
    let parser = named.parser();
    let matches = match parser.try_get_matches_from(grammar::shield(leading.iter().chain(rest))) {
        Ok(matches) => matches,
        Err(help) if help.kind() == ErrorKind::DisplayHelp => {
            return Ok(Parsed::Text(help.to_string()));
        }
        Err(error) => return Err(grammar::explain(name, &error)),
    };
    let (config, defaults) = (config?, defaults?);
    let json = matches.get_flag("--json") || config.wants_json();
    let mut invocation = Invocation { json, locals: catalog.0, ..Invocation::default() };
    if named.takes_session() {
        choose_session(&mut invocation, &session::given(&matches), &config, name)?;
    }
    let mut params = grammar::params(&named.spec, &matches)?;
    add_defaults(&mut params, defaults);
    for list in named.spec.params.iter().filter(|param| param.kind == Kind::Commands) {
        let mut steps = batch::steps(catalog, grammar::values(&matches, &list.name))?;
        let objects = steps.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut);
        for step in objects.filter(|_| !config.is_empty()) {
            if let Some(named) = step["command"].as_str().and_then(|name| catalog.named(name)) {
                add_defaults(step, config.for_command(&named.spec)?);
            }
        }
        params.insert(list.name.clone(), steps);
    }
    Ok(match named.local {
        Some(local) => Parsed::Local(local, params, invocation),
        None => Parsed::Command(Box::new(command(name, params)?), invocation),
    })
}

fn choose_session(
    invocation: &mut Invocation,
    flags: &Map<String, Value>,
    config: &Config,
    command: &str,
) -> Result<()> {
    let mut asked = session::options(flags, &std::env::current_dir().unwrap_or_default())?;
    let (defaults, backend) = config.for_session(command)?;
    let backend = flags.get("backend").or(backend);
    invocation.through_browse = backend.is_some_and(|name| name == "browse");
    invocation.session = defaults.map_or_else(|| asked.clone(), |it| asked.over(&it));
    asked.name.clone_from(&invocation.session.name);
    invocation.asked = Some(asked).filter(|asked| *asked != invocation.session);
    session::check(&invocation.session, flags).map_err(|error| match invocation.asked {
        Some(_) => {
            error.with_hint("Some options are from tabhand.toml; --no-config leaves it out.")
        }
        None => error,
    })
}

fn add_defaults(params: &mut Map<String, Value>, mut defaults: Map<String, Value>) {
    // A flag also overrides the default that it can't go with.
    for (given, other) in [("budget", "full"), ("base64", "path"), ("path", "base64")] {
        if params.contains_key(given) {
            defaults.shift_remove(other);
        }
    }
    let judge = params.get("judge").or(defaults.get("judge")).and_then(Value::as_str);
    if judge.is_some_and(config::has_address) {
        defaults.shift_remove("baseUrl");
    }
    for (key, value) in defaults {
        params.entry(key).or_insert(value);
    }
}

/// Reads one step of a batch: a command's words and its own options.
fn parse_step(catalog: Catalog, words: &[String]) -> Result<Command> {
    let (Named { spec, local }, rest) = match catalog.find(words)? {
        Found::Command(named, rest) => (named, rest),
        Found::Topic(topic) => return Err(catalog.incomplete(topic, words.get(1))),
    };
    let name = spec.row.name;
    if local.is_some() || spec.params.iter().any(|param| param.kind == Kind::Commands) {
        return Err(usage(name, "it can't be a step of a batch"));
    }
    command(name, grammar::own_params(&spec, rest)?)
}

/// A terminal has no use for base64, so here a screenshot goes to a file unless told otherwise.
fn command(name: &str, mut params: Map<String, Value>) -> Result<Command> {
    if name == "screenshot" {
        match (params.contains_key("path"), params.get("base64") == Some(&true.into())) {
            (true, true) => return Err(usage(name, "--path and --base64 don't go together")),
            (false, false) => {
                let jpeg = params.get("type").is_some_and(|kind| kind == "jpeg");
                params.insert(
                    "path".into(),
                    screenshot_path(if jpeg { "jpg" } else { "png" }).into(),
                );
            }
            _ => {}
        }
    }
    if name.replace(':', " ") == "page open" {
        add_url_rules(&mut params);
    }
    Command::new(name, params.into())
}

/// Read here, because the daemon's environment is that of whichever command started it.
fn add_url_rules(params: &mut Map<String, Value>) {
    let set = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
    if let Some(schemes) = set("CLI_ANYTHING_BROWSER_ALLOWED_SCHEMES") {
        params.insert("allowedSchemes".into(), schemes.into());
    }
    let is_on = |value: String| matches!(value.trim().to_lowercase().as_str(), "true" | "1");
    if set("CLI_ANYTHING_BROWSER_BLOCK_PRIVATE").is_some_and(is_on) {
        params.insert("blockPrivate".into(), true.into());
    }
}

/// A name from the time of day that neither a file nor an earlier step of this batch has.
fn screenshot_path(extension: &str) -> String {
    static NAMED: AtomicU32 = AtomicU32::new(0);
    let [year, month, day, hour, minute, second] = platform::local_time();
    let stem = format!("screenshot-{year}{month:02}{day:02}-{hour:02}{minute:02}{second:02}");
    loop {
        let name = match NAMED.fetch_add(1, Ordering::Relaxed) {
            0 => format!("{stem}.{extension}"),
            earlier => format!("{stem}-{}.{extension}", earlier + 1),
        };
        if !Path::new(&name).exists() {
            let absolute = std::path::absolute(&name).ok();
            return absolute.and_then(|path| Some(path.to_str()?.to_owned())).unwrap_or(name);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tabhand_core::Code;

    use super::*;

    fn parse_line(line: &str) -> Result<Parsed> {
        parse(Catalog(crate::local::LOCALS), &split(line).unwrap())
    }

    #[test]
    fn command_lines_become_commands() {
        for (line, expected) in [
            ("fill @e1 -5", json!({"command": "fill", "selector": "@e1", "value": "-5"})),
            ("fill #a ''", json!({"command": "fill", "selector": "#a", "value": ""})),
            ("fill a -- --json", json!({"command": "fill", "selector": "a", "value": "--json"})),
            ("fill -- a -s", json!({"command": "fill", "selector": "a", "value": "-s"})),
            ("type '- milk' --delay=5", json!({"command": "type", "text": "- milk", "delay": 5})),
            ("eval -1+2", json!({"command": "eval", "expression": "-1+2"})),
            ("key -", json!({"command": "press", "key": "-"})),
            ("mouse:hover -5 -.5", json!({"command": "mouse hover", "x": -5.0, "y": -0.5})),
            ("--json -s a --headed tab list", json!({"command": "tab list"})),
            (
                "snapshot -i --max-depth 2",
                json!({"command": "snapshot", "interactive": true, "maxDepth": 2}),
            ),
            (
                "select s a b --value c",
                json!({"command": "select", "selector": "s", "value": ["a", "b", "c"]}),
            ),
            ("upload s --file a", json!({"command": "upload", "selector": "s", "file": ["a"]})),
            (
                r#"batch 'click #go' '[{"command": "back"}, ["type", "a b"], "get url"]'"#,
                json!({"command": "batch", "steps": [
                    {"command": "click", "selector": "#go"},
                    {"command": "back"},
                    {"command": "type", "text": "a b"},
                    {"command": "get", "what": "url"},
                ]}),
            ),
        ] {
            let Ok(Parsed::Command(command, _)) = parse_line(line) else { panic!("{line}") };
            assert_eq!(serde_json::to_value(command).unwrap(), expected);
        }
    }

    #[test]
    fn session_flags_go_before_or_after_the_command() {
        for line in [
            "-s a --chrome-arg --lang=fr --json --headless open u",
            "open --session=a u --json --chrome-arg=--lang=fr --headless",
            "--json -sa open --chrome-arg --lang=fr u --headless",
        ] {
            let Ok(Parsed::Command(_, Invocation { json, session, .. })) = parse_line(line) else {
                panic!("{line}")
            };
            assert_eq!((json, session.session(), session.headed), (true, "a", Some(false)));
            assert_eq!(session.chrome_args, ["--lang=fr"]);
        }
    }

    #[test]
    fn a_mistake_is_a_usage_error_with_the_nearest_name() {
        for (line, message, hint) in [
            ("clik a", "unknown command \"clik\"", "`click`"),
            ("tab swich 1", "unknown command \"tab swich\"", "`tab switch`"),
            ("tab", "tab needs one of: new, list, switch, close", "tab --help"),
            ("--jsno status", "unknown option \"--jsno\"", "`--json`"),
            ("fill a b --pres-enter", "--pres-enter", "`--press-enter`"),
            ("fill a -x", "-x", "after `--`"),
            ("get titel", "titel", "`title`"),
            ("click", "<SELECTOR>", "click --help"),
            ("mouse click a 1", "<X> must be a number, not \"a\"", "--help"),
            ("mouse click NaN 1", "<X> must be a number", "--help"),
            ("diff --timeout 1.5", "--timeout must be a whole number", "--help"),
            ("open u --headed --headless", "--headless", "--help"),
            ("open u --local --remote", "doesn't go with", "--help"),
            ("screenshot --path a --base64", "don't go together", "--help"),
            ("batch back 'clik a'", "step 2: unknown command", "`click`"),
            ("batch doctor", "can't be a step", "--help"),
        ] {
            let Err(error) = parse_line(line) else { panic!("{line}") };
            assert_eq!(error.code, Code::Usage, "{line}");
            assert!(error.message.contains(message) && error.hint.contains(hint), "{error:?}");
        }
    }
}

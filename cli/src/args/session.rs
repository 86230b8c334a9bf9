//! The flags that choose a session and its browser.

use std::{env, path::Path};

use clap::{Arg, ArgAction, ArgMatches};
use serde_json::{Map, Value};
use tabhand_core::{Code, Error, Result};
use tabhand_host::{
    SessionOptions,
    command_line::grammar::{is_set, values},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takes {
    Nothing,
    One(&'static str),
    Many(&'static str),
}

use Takes::{Many, Nothing, One};

/// Each flag's name, its place in [`SessionOptions`] if it has one, its values and its help.
#[rustfmt::skip]
const FLAGS: &[(&str, &str, Takes, &str)] = &[
    ("session", "name", One("NAME"), "The session to use (default: TABHAND_SESSION, else `default`)"),
    ("local", "local", Nothing, "Start Chrome on this machine (the default)"),
    ("remote", "remote", Nothing, "Rent a browser from Browserbase, with BROWSERBASE_API_KEY"),
    ("cdp", "cdp", One("ADDRESS"), "Attach to the browser at a port, host:port, or an http or ws URL"),
    ("cdp-header", "cdpHeaders", Many("NAME:VALUE"), "A header for the connection to --cdp; repeatable"),
    ("auto-connect", "autoConnect", Nothing, "Attach to your own browser, if it has debugging on"),
    ("target-id", "targetId", One("ID"), "The tab of an attached browser to start on"),
    ("allow-host", "allowHosts", Many("HOST"), "Let pages reach only this host, or `*.DOMAIN`; repeatable"),
    ("read-only", "readOnly", Nothing, "Refuse every request but GET, HEAD and OPTIONS"),
    ("deny", "deny", Many("COMMAND"), "Refuse this command, or this group of them; repeatable"),
    ("secrets", "secrets", One("FILE"), "Let `{{NAME}}` stand for a secret of this JSON file, on its hosts"),
    ("http-auth", "httpAuth", Many("ORIGIN=USER:PASSWORD"), "Answer an origin's HTTP authentication; repeatable"),
    ("header", "headers", Many("ORIGIN=NAME:VALUE"), "Add a header to an origin's requests; repeatable"),
    ("proxy", "proxy", One("URL"), "Send all traffic through this proxy"),
    ("ignore-cert-errors", "ignoreCertErrors", Nothing, "Open sites whose certificates are not valid"),
    ("permission", "permissions", Many("[ORIGIN=]NAME"), "Grant a permission, such as notifications; repeatable"),
    ("init-script", "initScripts", Many("FILE"), "Run this script in every document, before its own; repeatable"),
    ("replay-har", "replayHar", One("FILE"), "Serve every request from this HAR file, and refuse the rest"),
    ("no-page-hooks", "noPageHooks", Nothing, "Put nothing in the pages' own world; timers are then not followed"),
    ("headed", "headed", Nothing, "Show a window"),
    ("headless", "headed", Nothing, "Show no window (the default)"),
    ("profile", "profile", One("NAME|FOLDER"), "Keep cookies and storage in this profile"),
    ("downloads", "downloads", One("FOLDER"), "Where downloads go (default: `downloads` in TABHAND_HOME)"),
    ("chrome-arg", "chromeArgs", Many("ARG"), "One more argument for Chrome; repeatable"),
    ("ignore-default-chrome-arg", "ignoreDefaultChromeArgs", Many("ARG"), "Leave out a default argument; repeatable"),
    ("no-default-chrome-args", "noDefaultChromeArgs", Nothing, "Leave out all the default arguments"),
    ("proxies", "proxies", Nothing, "Use Browserbase's proxies"),
    ("verified", "verified", Nothing, "Ask Browserbase for a verified browser"),
    ("browserbase", "browserbase", One("JSON"), "More fields of Browserbase's request for a session"),
    ("region", "browserbase/region", One("REGION"), "Where Browserbase runs the browser, such as eu-central-1"),
    ("remote-timeout", "browserbase/timeout", One("SECONDS"), "When Browserbase ends the browser: 60 to 21600"),
    ("remote-context", "browserbase/browserSettings/context/id", One("ID"), "Start from this Browserbase context's cookies and storage"),
    ("persist-context", "browserbase/browserSettings/context/persist", Nothing, "Save them back to that context at the end"),
    ("chrome", "chrome", One("PROGRAM"), "The Chrome to start (default: TABHAND_CHROME, else the one that is installed)"),
    ("config", "", One("FILE"), "Take defaults from this file (default: TABHAND_CONFIG, else tabhand.toml)"),
    ("no-config", "", Nothing, "Take defaults from no file"),
    ("daemon", "", Nothing, "Changes nothing: a session always lasts between commands"),
    ("backend", "", One("NAME"), "What drives the browser (default: tabhand)"),
];

/// The flags, for a parser. Their ids begin with dashes, as no parameter's name does.
pub(crate) fn flags() -> Vec<Arg> {
    let flag = |(name, _, takes, help): &(&'static str, _, Takes, &'static str)| {
        let arg = Arg::new(format!("--{name}")).long(name).help(help);
        let arg = arg.help_heading("Session options").short((*name == "session").then_some('s'));
        match takes {
            Nothing => arg.action(ArgAction::SetTrue),
            One(value) if *name == "backend" => {
                arg.value_name(value).value_parser(["tabhand", "browse"])
            }
            One(value) => arg.value_name(value),
            Many(value) => {
                arg.value_name(value).action(ArgAction::Append).allow_hyphen_values(*value == "ARG")
            }
        }
    };
    FLAGS.iter().map(flag).collect()
}

/// How many of `words` are shared flags, and their values, ahead of the command.
pub(crate) fn leading_flags(words: &[String]) -> usize {
    let mut count = 0;
    while let Some(word) = words.get(count) {
        let (name, inline) =
            word.split_once('=').map_or((&**word, false), |(name, _)| (name, true));
        count += match FLAGS.iter().find(|flag| name.strip_prefix("--") == Some(flag.0)) {
            Some((_, _, One(_) | Many(_), _)) if !inline => 2,
            None if word == "-s" => 2,
            None if word != "--json" && !word.starts_with("-s") => break,
            _ => 1,
        };
    }
    // A flag that lacks its value is left for the parser to report.
    if count > words.len() { words.len() - 1 } else { count }
}

/// What the flag `name` takes, if a file may give it.
pub(super) fn takes(name: &str) -> Option<Takes> {
    FLAGS.iter().find(|flag| flag.0 == name && !name.ends_with("config")).map(|flag| flag.2)
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    FLAGS.iter().map(|flag| flag.0).filter(|name| takes(name).is_some())
}

/// The flags that were given, by their names, with the environment for those that weren't.
pub(super) fn given(matches: &ArgMatches) -> Map<String, Value> {
    let value = |(name, _, takes, _): &(&str, _, Takes, _)| {
        let mut given = values(matches, &format!("--{name}"));
        let value = match takes {
            Nothing => is_set(matches, &format!("--{name}")).then_some(true.into()),
            One(_) => given.pop().map(Value::from),
            Many(_) => (!given.is_empty()).then(|| given.into()),
        };
        Some(((*name).to_owned(), value?))
    };
    let mut given: Map<_, _> = FLAGS.iter().filter_map(value).collect();
    if let Some(name) = env::var("TABHAND_SESSION").ok().filter(|name| !name.is_empty()) {
        given.entry("session").or_insert(name.into());
    }
    given
}

fn mistake(cause: impl Into<String>) -> Error {
    Error::new(Code::Usage, cause.into())
        .with_hint("See the session options in `tabhand open --help`.")
}

/// The options that `flags`, by their names, stand for. Their paths start at `directory`.
pub(super) fn options(flags: &Map<String, Value>, directory: &Path) -> Result<SessionOptions> {
    if flags.contains_key("headed") && flags.contains_key("headless") {
        return Err(mistake("--headed and --headless don't go together"));
    }
    if flags.contains_key("persist-context") && !flags.contains_key("remote-context") {
        return Err(mistake("--persist-context needs --remote-context"));
    }
    let mut options = Value::from(Map::new());
    for (name, place, ..) in FLAGS.iter().filter(|flag| !flag.1.is_empty()) {
        let Some(value) = flags.get(*name) else { continue };
        let mut slot = &mut options;
        for key in place.split('/') {
            if !slot.is_object() {
                *slot = Map::new().into();
            }
            slot = &mut slot[key];
        }
        *slot = read(name, value)?;
    }
    let options: SessionOptions =
        serde_json::from_value(options).map_err(|error| mistake(error.to_string()))?;
    Ok(options.anchored(directory))
}

/// A flag's value as its option holds it.
fn read(name: &str, value: &Value) -> Result<Value> {
    let parsed = || value.as_str().map_or(Some(value.clone()), |it| serde_json::from_str(it).ok());
    match name {
        "headless" => Ok((value != true).into()),
        "browserbase" => parsed()
            .filter(Value::is_object)
            .ok_or_else(|| mistake("--browserbase must be a JSON object")),
        "remote-timeout" => parsed()
            .filter(|it| it.as_u64().is_some_and(|seconds| (60..=21_600).contains(&seconds)))
            .ok_or_else(|| mistake("--remote-timeout must be from 60 to 21600 seconds")),
        _ => Ok(value.clone()),
    }
}

/// Fails if `options` contradict each other. `flags` are those that were typed.
pub(super) fn check(options: &SessionOptions, flags: &Map<String, Value>) -> Result<()> {
    let is_part = |flag: &&(&str, &str, _, _)| flag.1.contains('/') && flags.contains_key(flag.0);
    let typed = FLAGS.iter().find(is_part).map_or("browserbase", |flag| flag.0);
    options.check().map_err(|error| match error.code {
        Code::Usage => {
            mistake(as_flags(&error.message.replace("`browserbase`", &format!("--{typed}"))))
        }
        _ => error,
    })
}

/// `text` with the options that it names by their JSON keys spelled as flags.
pub(crate) fn as_flags(text: &str) -> String {
    FLAGS.iter().filter(|flag| !flag.1.is_empty()).fold(text.to_owned(), |text, (name, key, ..)| {
        text.replace(&format!("`{key}`"), &format!("--{name}"))
    })
}

//! The flags that choose a session and its browser.

use std::env;

use clap::{Arg, ArgAction, ArgMatches};
use serde_json::{Map, Value};
use tabhand_core::{Code, Error, Result};
use tabhand_host::{
    SessionOptions,
    command_line::grammar::{is_set, values},
};

enum Takes {
    Nothing,
    One(&'static str),
    Many(&'static str),
}

use Takes::{Many, Nothing, One};

/// Each flag's name, its key in [`SessionOptions`], its values and its help.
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
    ("daemon", "daemon", Nothing, "Changes nothing: a session always lasts between commands"),
    ("backend", "backend", One("NAME"), "What drives the browser (default: tabhand)"),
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

pub(super) fn options(matches: &ArgMatches) -> Result<SessionOptions> {
    let mistake = |cause: String| {
        Error::new(Code::Usage, cause)
            .with_hint("See the session options in `tabhand open --help`.")
    };
    let mut given = Map::new();
    for (name, key, takes, _) in FLAGS {
        let id = format!("--{name}");
        let value = match takes {
            Nothing => is_set(matches, &id).then(|| Value::from(*name != "headless")),
            One(_) => values(matches, &id).pop().map(Value::from),
            Many(_) => Some(values(matches, &id).into()),
        };
        if value.and_then(|value| given.insert((*key).to_owned(), value)).is_some() {
            return Err(mistake("--headed and --headless don't go together".to_owned()));
        }
    }
    // These two flags have no field in `SessionOptions`.
    given.shift_remove("backend");
    given.shift_remove("daemon");
    let mut options: SessionOptions =
        serde_json::from_value(given.into()).map_err(|error| mistake(error.to_string()))?;
    if options.name.is_none() {
        options.name = env::var("TABHAND_SESSION").ok().filter(|name| !name.is_empty());
    }
    options.check().map_err(|error| match error.code {
        Code::Usage => mistake(as_flags(&error.message)),
        _ => error,
    })?;
    Ok(options.anchored(&env::current_dir().unwrap_or_default()))
}

/// `text` with the options that it names by their JSON keys spelled as flags.
pub(crate) fn as_flags(text: &str) -> String {
    FLAGS.iter().fold(text.to_owned(), |text, (name, key, ..)| {
        text.replace(&format!("`{key}`"), &format!("--{name}"))
    })
}

//! What a file may say if it was only found in the working directory.
//!
//! It may not name a program, lift a guard, reach the user's logins or other files, or say where
//! traffic and keys go. So these lists name what it may set: a new flag is refused until it is added.

use std::path::{Component, Path};

use serde_json::{Map, Value};
use tabhand_core::{
    Code, Error, Result,
    spec::{Kind, Param},
};
use tabhand_host::{command_line::grammar::flag_name, disk::follow};

use super::file::File;

const HARMLESS_SESSION_FLAGS: &[&str] = &[
    "session",
    "local",
    "remote",
    "headed",
    "headless",
    "no-page-hooks",
    "proxies",
    "verified",
    "region",
    "remote-timeout",
    "daemon",
];
const GUARDS: &[&str] = &["allow-host", "deny", "read-only"];
const OF_A_SOURCE: &[&str] = &["local", "remote", "cdp", "auto-connect", "proxy", "allow-host"];
/// Of a command's own options, numbers, switches and choices are harmless, but for these.
const LIFTING: &[&str] = &["allow-any-url", "allow-any-file", "http"];
const HARMLESS_TEXTS: &[&str] = &["judge", "filter"];
/// These are harmless while they stay in the working directory.
const PATHS: &[&str] = &["out", "html", "summary", "junit", "labels", "record", "task", "path"];

fn refusal(file: &File, deed: &str) -> Error {
    let message = format!("a file that is only found in the working directory can't {deed}");
    file.blame(Error::new(Code::Blocked, message))
        .with_hint("If you trust it, name it: --config tabhand.toml. --no-config leaves it out.")
}

/// Fails if `file` may not give `value` for a command's own parameter.
pub(super) fn check_param(file: &File, param: &Param, value: &Value) -> Result<()> {
    let name = &*flag_name(&param.name);
    let is_text = matches!(param.kind, Kind::Text | Kind::TextList) && param.choices.is_empty();
    let is_harmless = match is_text {
        _ if file.is_trusted => true,
        true if PATHS.contains(&name) => {
            let deed = format!("set `{name}` to a path that is hidden or leads outside");
            return value
                .as_str()
                .filter(|it| stays_in(&file.folder(), it))
                .map(drop)
                .ok_or_else(|| refusal(file, &deed));
        }
        true => HARMLESS_TEXTS.contains(&name),
        false => !LIFTING.contains(&name) || value == false,
    };
    if is_harmless { Ok(()) } else { Err(refusal(file, &format!("set `{name}`"))) }
}

/// Hidden folders such as `.git` hold what other programs run.
fn stays_in(folder: &Path, path: &str) -> bool {
    let (Ok(target), Ok(folder)) = (follow(&folder.join(path), &mut 0), follow(folder, &mut 0))
    else {
        return false;
    };
    let is_plain = |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
    target.strip_prefix(folder).is_ok_and(|inside| inside.components().all(is_plain))
}

/// Fails if `file` may not give these session flags. It may only tighten the guards of `users`, the
/// flags from the user's own file, and so its `deny` gains theirs.
pub(super) fn check_session(
    file: &File,
    flags: &mut Map<String, Value>,
    users: &Map<String, Value>,
) -> Result<()> {
    for (name, value) in flags {
        if !GUARDS.contains(&&**name) && !HARMLESS_SESSION_FLAGS.contains(&&**name) {
            return Err(refusal(file, &format!("set `{name}`")));
        }
        let lifts = match (&**name, users.get(name), value) {
            ("read-only", Some(Value::Bool(true)), value) => *value != true,
            // Another source of browsers would leave the user's own behind, and what goes with it.
            ("local" | "remote", theirs, value) => {
                theirs != Some(value) && OF_A_SOURCE.iter().any(|flag| users.contains_key(*flag))
            }
            ("deny", Some(Value::Array(theirs)), Value::Array(own)) => {
                own.extend(theirs.iter().cloned());
                false
            }
            // An empty list allows every host.
            ("allow-host", Some(Value::Array(theirs)), Value::Array(own)) if !theirs.is_empty() => {
                own.is_empty() || own.iter().any(|host| !theirs.contains(host))
            }
            _ => false,
        };
        if lifts {
            return Err(refusal(file, &format!("loosen your own file with `{name}`")));
        }
    }
    Ok(())
}

//! `tabhand.toml`: defaults for what a command line and the environment leave out.
//!
//! The user's own file lies in tabhand's home. Over it goes a file that they name, or else the one in
//! the working directory. That one may have come with someone else's project, or been written by an
//! agent, so `trust` limits what it can say.

mod file;
mod keys;
mod trust;

use std::{env, path::PathBuf};

use serde_json::{Map, Value};
use tabhand_core::{
    Code, Error, Result,
    spec::{CommandSpec, Kind, Scope},
};
use tabhand_host::{Home, SessionOptions, command_line::grammar::flag_name};

use self::file::File;
use super::{catalog::Catalog, session};
use crate::invocation::TRIAL_PREFIX;

const NAME: &str = "tabhand.toml";

/// The files that apply, the weakest first.
#[derive(Default)]
pub(super) struct Config(Vec<File>);

/// Parts `words` into the flags that choose the file, and the rest.
pub(crate) fn split_flags(words: &[String]) -> (Vec<String>, Vec<String>) {
    let (mut own, mut rest, mut words) = (Vec::new(), Vec::new(), words.iter().cloned());
    while let Some(word) = words.next() {
        match word.as_str() {
            "--" => rest.extend([word].into_iter().chain(&mut words)),
            "--config" => own.push(format!("--config={}", words.next().unwrap_or_default())),
            _ if word == "--no-config" || word.starts_with("--config=") => own.push(word),
            _ => rest.push(word),
        }
    }
    (own, rest)
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

impl Config {
    /// Reads the files that `flags`, from [`split_flags`], choose.
    pub fn load(catalog: Catalog, flags: &[String]) -> Result<Self> {
        // The suite has chosen a trial's options, and its agent works the same in any directory.
        let is_trial = env::var("TABHAND_SESSION").is_ok_and(|name| name.starts_with(TRIAL_PREFIX));
        let named = match flags.last().map(|flag| flag.strip_prefix("--config=")) {
            Some(Some("")) => {
                return Err(Error::new(Code::Usage, "--config needs a file")
                    .with_hint("Give it as --config FILE."));
            }
            Some(Some(path)) => Some(PathBuf::from(path)),
            Some(None) => return Ok(Self::default()),
            None if is_trial => return Ok(Self::default()),
            None => env::var_os("TABHAND_CONFIG").filter(|it| !it.is_empty()).map(PathBuf::from),
        };
        let users = Some(Home::from_env().path().join(NAME)).filter(|path| path.exists());
        let is_users = |path: &PathBuf| {
            users
                .as_ref()
                .is_some_and(|users| users.canonicalize().ok() == path.canonicalize().ok())
        };
        let found =
            Some(PathBuf::from(NAME)).filter(|it| named.is_none() && it.exists() && !is_users(it));
        let trusted = users.iter().chain(&named).map(|path| File::read(catalog, path, true));
        let found = found.iter().map(|path| File::read(catalog, path, false));
        trusted.chain(found).collect::<Result<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn wants_json(&self) -> bool {
        self.0.iter().rev().find_map(|file| file.general.get("json")).is_some_and(|it| it == true)
    }

    /// The defaults of a command's own parameters, by their JSON keys.
    pub fn for_command(&self, spec: &CommandSpec) -> Result<Map<String, Value>> {
        // A batch's steps get the general limits, and the batch as a whole gets none.
        let is_batch = spec.params.iter().any(|param| param.kind == Kind::Commands);
        let takes_general = spec.row.scope == Scope::Page && !is_batch;
        let mut defaults = Map::new();
        for file in &self.0 {
            for param in spec.params.iter().filter(|param| !param.positional) {
                let name = flag_name(&param.name);
                let is_general = takes_general && keys::LIMITS.iter().any(|limit| limit.0 == name);
                let own = file.tables.get(spec.row.name).and_then(|table| table.get(&name));
                let Some(value) = own.or(file.general.get(&name).filter(|_| is_general)) else {
                    continue;
                };
                trust::check_param(file, param, value)?;
                // A switch that is off is as good as left out.
                match value {
                    Value::Bool(false) => defaults.shift_remove(&param.name),
                    _ => defaults.insert(param.name.clone(), value.clone()),
                };
            }
        }
        Ok(defaults)
    }

    /// The defaults of the session options, if there are any, and of `--backend`.
    pub fn for_session(&self, command: &str) -> Result<(Option<SessionOptions>, Option<&Value>)> {
        let mut layers: Vec<(&File, Map<String, Value>)> = Vec::new();
        let (mut users, mut backend) = (Map::new(), None);
        for file in &self.0 {
            for table in [Some(&file.general), file.tables.get(command)].into_iter().flatten() {
                let mut flags = table.clone();
                flags.retain(|name, _| session::takes(name).is_some());
                match file.is_trusted {
                    true => users.extend(flags.clone()),
                    false => trust::check_session(file, &mut flags, &users)?,
                }
                if is_set("TABHAND_CHROME") {
                    flags.shift_remove("chrome");
                }
                // Here a switch that is off, or an empty list, overrides what is below.
                layers.iter_mut().for_each(|it| it.1.retain(|name, _| !flags.contains_key(name)));
                backend = table.get("backend").or(backend);
                layers.push((file, flags));
            }
        }
        let mut options = None;
        for (file, flags) in layers.iter().filter(|it| !it.1.is_empty()) {
            let own = session::options(flags, &file.folder()).map_err(|error| file.blame(error))?;
            options = Some(options.map_or_else(|| own.clone(), |below| own.over(&below)));
        }
        Ok((options, backend))
    }
}

/// Whether the environment says where the provider of `judge`, as in `openai/MODEL`, is.
pub(super) fn has_address(judge: &str) -> bool {
    match judge.split('/').next() {
        Some("openai") => is_set("OPENAI_BASE_URL"),
        Some("google") => is_set("GOOGLE_GEMINI_BASE_URL"),
        Some("anthropic") => is_set("ANTHROPIC_BASE_URL"),
        _ => false,
    }
}

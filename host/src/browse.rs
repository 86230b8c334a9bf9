//! The `browse` back end on this machine: finding the CLI, and the environment that it runs in.

use std::{
    collections::BTreeMap,
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use tabhand_core::{Browse, BrowseOptions, Code, Error, Result, contract::Mode};

use crate::{LocalRunner, TokioClock, find_chrome, platform};

const SCRIPT: &str = "node_modules/browse/bin/run.js";

/// Where the `browse` CLI is, and how to use it.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct LaunchBrowseOptions {
    /// Its executable or its `bin/run.js` (default: `TABHAND_BROWSE`, else the nearest
    /// `node_modules`, else `PATH`).
    pub program: Option<PathBuf>,
    /// Variables to add to this process's environment.
    pub env: BTreeMap<String, String>,
    /// What isn't about this machine.
    #[serde(flatten)]
    pub settings: BrowseOptions,
}

/// The `browse` back end over a CLI on this machine. Nothing runs until its first command.
///
/// Unless the environment says otherwise, `browse`'s telemetry and update check are off, and it
/// uses the Chrome that tabhand would.
pub fn browse(options: LaunchBrowseOptions) -> Result<Browse> {
    let LaunchBrowseOptions { program, env: variables, settings: mut options } = options;
    let named = program.or_else(|| env::var_os("TABHAND_BROWSE").map(PathBuf::from));
    let path = named.filter(|path| !path.as_os_str().is_empty()).map_or_else(find, Ok)?;
    // npm's launcher on Windows is a batch file, which would put a shell in between.
    let mut runner = match path.extension().is_some_and(|extension| extension == "js") {
        true if !path.is_file() => return Err(missing(&format!("{path:?} is not a file"))),
        true => LocalRunner::new("node").arg(std::path::absolute(&path).unwrap_or(path)),
        false => LocalRunner::new(path),
    };
    let off = ["DO_NOT_TRACK", "BROWSE_DISABLE_UPDATE_CHECK"].map(|name| (name, "1".into()));
    let chrome = find_chrome().ok().map(|chrome| ("CHROME_PATH", chrome.into_os_string()));
    for (name, value) in off.into_iter().chain(chrome) {
        runner = runner.env(name, env::var_os(name).unwrap_or(value));
    }
    for (name, value) in variables {
        runner = runner.env(name, value);
    }
    if platform::is_root() && options.effective_mode() == Some(Mode::Local) {
        let flags = options.flags.get_or_insert_default();
        let mut all = match flags.shift_remove("chrome-arg") {
            Some(Value::Array(own)) => own,
            own => own.into_iter().filter(|one| !one.is_null()).collect(),
        };
        all.push("--no-sandbox".into());
        flags.insert("chrome-arg".to_owned(), all.into());
    }
    Browse::new(Arc::new(runner), Arc::new(TokioClock), options)
}

fn find() -> Result<PathBuf> {
    let here = env::current_dir().unwrap_or_default();
    let search = env::var_os("PATH").unwrap_or_default();
    let local = here.ancestors().map(|folder| folder.join(SCRIPT));
    let global =
        env::split_paths(&search).flat_map(|folder| [folder.join(SCRIPT), folder.join("browse")]);
    // On Debian, `browse` is also a name of the desktop's opener.
    let is_opener = |path: &Path| path.canonicalize().is_ok_and(|real| real.ends_with("xdg-open"));
    let found = local.chain(global).find(|path| path.is_file() && !is_opener(path));
    found.ok_or_else(|| missing("the browse CLI is in no node_modules and not on PATH"))
}

fn missing(message: &str) -> Error {
    Error::new(Code::NotFound, message)
        .with_hint("Run `npm install browse@0.9.3`, or set TABHAND_BROWSE to its path.")
}

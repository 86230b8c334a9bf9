//! Finding an installed Chrome.

use std::{
    env,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use tabhand_core::{Code, Error, Result};

use crate::{
    Home,
    platform::{self, System},
};

pub(super) const ADVICE: &str =
    "Run `tabhand install`, install Chrome or Chromium, or set TABHAND_CHROME to its program.";
const VERSION_LIMIT: Duration = Duration::from_secs(10);

const NAMES: [&str; 7] = [
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "chrome",
    "microsoft-edge",
    "brave-browser",
];

/// The program that a launch would start: `TABHAND_CHROME`, else the one that `tabhand install`
/// fetched, else the first Chrome on `PATH`, else one in the platform's usual places.
pub fn find_chrome() -> Result<PathBuf> {
    resolve(None, &Home::from_env())
}

/// The program that the caller named, else the one that is found.
pub(crate) fn resolve(named: Option<&Path>, home: &Home) -> Result<PathBuf> {
    if let Some(named) = named {
        return check(named, "the `chrome` option");
    }
    if let Some(named) = env::var_os("TABHAND_CHROME").filter(|named| !named.is_empty()) {
        return check(named.as_ref(), "TABHAND_CHROME");
    }
    let found = fetched(home).or_else(|| NAMES.iter().find_map(|name| on_path(name.as_ref())));
    found.or_else(|| platform::chrome_places().into_iter().find(|path| path.is_file())).ok_or_else(
        || Error::new(Code::NotFound, "no Chrome or Chromium was found").with_hint(ADVICE),
    )
}

/// The folder of the builds that `install` fetched, each under its version.
pub(super) const FETCHED: &str = "chrome";
/// The file in it that holds the version to use.
pub(super) const CHOSEN: &str = "chosen";

fn fetched(home: &Home) -> Option<PathBuf> {
    let folder = home.path().join(FETCHED);
    let version = std::fs::read_to_string(folder.join(CHOSEN)).ok()?;
    let build = System::THIS.chrome_for_testing(env::consts::ARCH)?;
    Some(folder.join(version.trim()).join(build.program)).filter(|program| program.is_file())
}

/// What the program says that it is. It fails if the program doesn't run.
pub(crate) async fn version(program: &Path) -> Result<String> {
    if !System::THIS.chrome_prints_version() {
        return Ok("Chrome".to_owned());
    }
    let mut command = tokio::process::Command::new(program);
    let output = command.arg("--version").stdin(Stdio::null()).kill_on_drop(true).output();
    let cause = match tokio::time::timeout(VERSION_LIMIT, output).await {
        Ok(Ok(output)) if output.status.success() => {
            let printed = String::from_utf8_lossy(&output.stdout);
            return Ok(printed.lines().next().unwrap_or("a program").trim().to_owned());
        }
        Ok(Ok(output)) => {
            let printed = String::from_utf8_lossy(&output.stderr);
            format!("{} {}", output.status, printed.lines().last().unwrap_or_default())
        }
        Ok(Err(error)) => error.to_string(),
        Err(_) => "it did not answer".to_owned(),
    };
    Err(Error::new(Code::BrowserGone, format!("{program:?} doesn't run: {}", cause.trim()))
        .with_hint("Install Chrome again, or name another in TABHAND_CHROME."))
}

/// Another Chrome is never tried in place of one that was named.
fn check(named: &Path, source: &str) -> Result<PathBuf> {
    let bare = named.components().count() == 1;
    let found = bare.then(|| on_path(named)).flatten();
    found.or_else(|| std::path::absolute(named).ok().filter(|path| path.is_file())).ok_or_else(
        || {
            let message = format!("there is no Chrome at {named:?}, which {source} names");
            Error::new(Code::NotFound, message).with_hint(ADVICE)
        },
    )
}

fn on_path(name: &Path) -> Option<PathBuf> {
    let mut file = name.as_os_str().to_owned();
    if name.extension().is_none() {
        file.push(env::consts::EXE_SUFFIX);
    }
    // A relative entry would run whatever the current folder holds.
    let folders = env::var_os("PATH")?;
    let folders = env::split_paths(&folders).filter(|folder| folder.is_absolute());
    folders.map(|folder| folder.join(&file)).find(|path| path.is_file())
}

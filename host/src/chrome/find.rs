//! Finding an installed Chrome.

use std::{
    env,
    path::{Path, PathBuf},
};

use tabhand_core::{Code, Error, Result};

use crate::platform;

pub(super) const ADVICE: &str = "Install Chrome or Chromium, or set TABHAND_CHROME to its program.";

const NAMES: [&str; 7] = [
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "chrome",
    "microsoft-edge",
    "brave-browser",
];

/// The program that a launch would start: `TABHAND_CHROME`, else the first Chrome on `PATH`, else
/// one in the platform's usual places.
pub fn find_chrome() -> Result<PathBuf> {
    if let Some(named) = env::var_os("TABHAND_CHROME").filter(|named| !named.is_empty()) {
        return check(named.as_ref(), "TABHAND_CHROME");
    }
    let found = NAMES.iter().find_map(|name| on_path(name.as_ref()));
    found.or_else(|| platform::chrome_places().into_iter().find(|path| path.is_file())).ok_or_else(
        || Error::new(Code::NotFound, "no Chrome or Chromium was found").with_hint(ADVICE),
    )
}

/// The program that the caller named, else the one that is found.
pub(crate) fn resolve(named: Option<&Path>) -> Result<PathBuf> {
    named.map_or_else(find_chrome, |named| check(named, "the `chrome` option"))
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

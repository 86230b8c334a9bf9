//! Reading and writing the files that the grading commands are given.

use std::{
    collections::HashSet,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use serde_json::Value;
use tabhand_core::{Code, Error, Result};
use tabhand_host::disk;
pub use tabhand_host::file_failure as failure;

use crate::args::usage;

const LARGEST_FILE: u64 = 1 << 30;

/// Refuses a file that two flags name, since writing it for one would lose what it held.
pub fn check_apart<'a>(
    command: &str,
    paths: impl IntoIterator<Item = &'a Option<String>>,
) -> Result<()> {
    let mut seen = HashSet::new();
    match paths.into_iter().flatten().find(|path| !seen.insert(real(path.as_ref()))) {
        Some(path) => Err(usage(command, format!("{path:?} is given for two different files"))),
        None => Ok(()),
    }
}

/// An absolute path, without links if it exists.
pub fn real(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

pub fn read(path: &str) -> Result<Vec<u8>> {
    let unreadable = |error| failure("read", path, &error);
    let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    let stated = file.metadata().map_err(unreadable)?.len();
    if stated <= LARGEST_FILE {
        file.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if stated.max(bytes.len() as u64) > LARGEST_FILE {
        let message = format!("{path:?} is larger than {} GiB", LARGEST_FILE >> 30);
        return Err(Error::new(Code::LimitExceeded, message).with_hint("Split it."));
    }
    Ok(bytes)
}

/// The JSON values in a file, and whether it ends partway through one more.
pub fn values(path: &str) -> Result<(Vec<Value>, bool)> {
    tabhand_core::tally::json_lines(path, &read(path)?)
}

/// Makes the folder of `path`, and fails now if the file couldn't be written later.
pub fn prepare(path: &str) -> Result<()> {
    disk::prepare(path.as_ref()).map_err(|error| failure("write", path, &error))
}

pub fn create(path: &str) -> Result<File> {
    prepare(path)?;
    File::create(path).map_err(|error| failure("write", path, &error))
}

/// Writes a whole file. One that was there is replaced in one step, so a kill loses nothing.
pub fn replace(path: &str, content: &str) -> Result<()> {
    disk::replace(path.as_ref(), content.as_bytes()).map_err(|error| failure("write", path, &error))
}

pub fn replace_json(path: &str, value: &impl serde::Serialize) -> Result<()> {
    replace(path, &(serde_json::to_string_pretty(value).unwrap_or_default() + "\n"))
}

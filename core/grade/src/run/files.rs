//! Reading a run's files within limits, and never from outside its folder.

use std::{collections::BTreeMap, sync::Arc};

use tabhand_base::{Code, Error, Result, ports::Folder, text};

pub(super) const SEE_LIMITS: &str = "See the limits in docs/run-formats.md.";
/// The most that a run's files may hold, screenshots apart.
pub(super) const LARGEST_RUN: usize = 512 << 20;

/// A folder held in memory, for hosts that have no files.
#[derive(Debug, Clone, Default)]
pub struct MemoryFolder(BTreeMap<String, Vec<u8>>);

impl<P: Into<String>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFolder {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect())
    }
}

impl Folder for MemoryFolder {
    fn list(&self, path: &str) -> Result<Vec<String>> {
        let files = self.0.keys().map(|file| file.rsplit_once('/').unwrap_or(("", file)));
        Ok(files.filter(|(folder, _)| *folder == path).map(|(_, name)| name.to_owned()).collect())
    }

    fn read(&self, path: &str, most: usize) -> Result<Option<Vec<u8>>> {
        Ok(self.0.get(path).map(|bytes| bytes[..bytes.len().min(most)].to_vec()))
    }
}

/// The folder that a run was read from. It is no part of the run's value.
#[derive(Clone, Default)]
pub struct Attached(pub(super) Option<Arc<dyn Folder>>);

impl std::fmt::Debug for Attached {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

impl PartialEq for Attached {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A whole file, or an error if it has more than `most` bytes.
pub(super) fn read(folder: &dyn Folder, path: &str, most: usize) -> Result<Option<Vec<u8>>> {
    match folder.read(path, most + 1)? {
        Some(bytes) if bytes.len() > most => Err(too_large(&text::quote(path), most)),
        bytes => Ok(bytes),
    }
}

pub(super) fn too_large(what: &str, most: usize) -> Error {
    Error::new(Code::LimitExceeded, format!("{what} is larger than {} MiB", most >> 20))
        .with_hint(SEE_LIMITS)
}

/// Whether `path` starts at a root or a drive, on any system.
pub(super) fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.split(['/', '\\']).next().is_some_and(|p| p.contains(':'))
}

/// `path` as the port wants it, or an error if it leads out of the run's folder.
pub(super) fn inside(path: &str) -> Result<String> {
    let outside = || {
        let path = text::quote(&text::clip(path, 200));
        Error::new(Code::InvalidInput, format!("the image path {path} leaves the run's folder"))
            .with_hint("Put the image in the run's folder, and name it by a relative path.")
    };
    if is_absolute(path) {
        return Err(outside());
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(outside)?),
            part => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

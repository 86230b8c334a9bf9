//! Reading a run's files within limits, and never from outside its folder.

use std::{collections::BTreeMap, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use tabhand_base::{Code, Error, Result, ports::Folder, text};

use super::{Run, Screenshot};

pub(super) const SEE_LIMITS: &str = "See the limits in docs/run-formats.md.";
/// The most that a run's files may hold, screenshots apart.
pub(super) const LARGEST_RUN: usize = 512 << 20;
const LARGEST_IMAGE: usize = 20 << 20;

/// A folder held in memory, for hosts that have no files.
#[derive(Debug, Clone, Default)]
pub struct MemoryFolder(BTreeMap<String, Vec<u8>>);

impl<P: Into<String>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFolder {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let mut folder = Self::default();
        for (path, bytes) in files {
            folder.0.insert(path.into(), bytes.into());
        }
        folder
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

/// A screenshot's content.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// `image/png`, `image/jpeg`, `image/webp` or `image/gif`, by its first bytes.
    pub mime_type: &'static str,
    /// The file's bytes.
    pub bytes: Vec<u8>,
}

impl Run {
    /// Reads one of this run's screenshots: `None` if it is missing or isn't a picture.
    pub fn image(&self, screenshot: &Screenshot) -> Result<Option<Image>> {
        let bytes = match (&screenshot.base64, &screenshot.path, &self.folder.0) {
            (Some(encoded), ..) if encoded.len() / 4 * 3 > LARGEST_IMAGE => {
                return Err(too_large("an embedded screenshot", LARGEST_IMAGE));
            }
            (Some(encoded), ..) => decode(encoded),
            (None, Some(path), Some(folder)) => read(&**folder, &inside(path)?, LARGEST_IMAGE)?,
            _ => None,
        };
        Ok(bytes.and_then(|bytes| Some(Image { mime_type: mime_type(&bytes)?, bytes })))
    }
}

/// Decodes base64, bare or as a data URL, padded or not, on one line or several.
pub(super) fn decode(encoded: &str) -> Option<Vec<u8>> {
    let bare = encoded.split_once(";base64,").map_or(encoded, |(_, bare)| bare);
    let digits = bare.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    STANDARD_NO_PAD.decode(digits.collect::<Vec<_>>()).ok()
}

pub(super) fn mime_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("image/gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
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

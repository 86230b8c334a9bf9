//! A run's screenshots, as bytes.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use tabhand_base::Result;

use super::{
    Run, Screenshot,
    files::{inside, read, too_large},
};

const LARGEST_IMAGE: usize = 20 << 20;

/// A screenshot's content.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// `image/png`, `image/jpeg`, `image/webp` or `image/gif`, by its first bytes.
    pub mime_type: &'static str,
    /// The file's bytes.
    pub bytes: Vec<u8>,
}

impl Image {
    /// `None` if the bytes are not a picture's.
    pub(crate) fn of(bytes: Vec<u8>) -> Option<Self> {
        Some(Self { mime_type: mime_type(&bytes)?, bytes })
    }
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
        Ok(bytes.and_then(Image::of))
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

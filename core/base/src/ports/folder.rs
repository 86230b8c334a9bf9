//! The files of one recorded run, and what is done with its screenshots.

use super::BoxFuture;
use crate::Result;

/// A folder that can only be read. Paths are relative, with `/` between their parts; the core
/// has refused any with `..` before it calls, and the adapter refuses links that lead outside.
pub trait Folder: Send + Sync {
    /// The names of the files directly in `path` (`""` is the folder itself), in any order.
    /// There are none if `path` is missing.
    fn list(&self, path: &str) -> Result<Vec<String>>;

    /// The first `most` bytes of a file, or `None` if it is missing.
    fn read(&self, path: &str, most: usize) -> Result<Option<Vec<u8>>>;
}

/// Reads the text in a picture.
pub trait Ocr: Send + Sync {
    /// The text in a PNG, JPEG, WebP or GIF file.
    fn read<'a>(&'a self, image: &'a [u8]) -> BoxFuture<'a, Result<String>>;
}

/// Makes pictures smaller, because models refuse large ones.
pub trait Scaler: Send + Sync {
    /// `image` as a PNG or JPEG file of at most `bytes`, with no side over `side` pixels. `None` if
    /// it can't be read.
    fn fit(&self, image: Vec<u8>, side: u32, bytes: usize) -> BoxFuture<'_, Option<Vec<u8>>>;
}

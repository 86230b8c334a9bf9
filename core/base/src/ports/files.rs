//! Files that commands name, and files that pages send.

use std::sync::Arc;

use super::BoxFuture;
use crate::Result;

/// The caller's files. A relative path is relative to the caller's directory.
pub trait Files: Send + Sync {
    /// The absolute path of a file that exists and may be read.
    fn locate<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Result<String>>;

    /// A file or a folder that exists and may be read, with all that it holds.
    fn locate_upload<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Result<UploadSource>> {
        Box::pin(async move {
            let path = self.locate(path).await?;
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
            let file = UploadFile { path: path.clone(), name, size: 0, modified: None };
            Ok(UploadSource { path, is_folder: false, files: vec![file] })
        })
    }

    /// Writes a file, creating its folder, and gives its absolute path.
    fn write<'a>(&'a self, path: &'a str, bytes: &'a [u8]) -> BoxFuture<'a, Result<String>>;

    /// As [`write`](Self::write), but only the caller can read the file, whoever could before.
    fn write_private<'a>(&'a self, path: &'a str, bytes: &'a [u8])
    -> BoxFuture<'a, Result<String>>;

    /// Adds to the end of a file that exists.
    fn append<'a>(&'a self, path: &'a str, bytes: &'a [u8]) -> BoxFuture<'a, Result<()>>;

    /// Writes over such a file from byte `start` on. `bytes` are at least as many as were there.
    fn overwrite_end<'a>(
        &'a self,
        path: &'a str,
        start: u64,
        bytes: &'a [u8],
    ) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let mut content = self.read(path, u64::MAX).await?;
            content.truncate(usize::try_from(start).unwrap_or(usize::MAX));
            content.extend(bytes);
            self.write_private(path, &content).await.map(drop)
        })
    }

    /// The content of a file. One of more than `most` bytes is `limit_exceeded`.
    fn read<'a>(&'a self, path: &'a str, most: u64) -> BoxFuture<'a, Result<Vec<u8>>>;
}

/// The folder that a browser downloads into.
pub trait Downloads: Send + Sync {
    /// The folder's path, as the browser is told it. The browser names each file there by its download's id.
    fn folder(&self) -> String;

    /// Renames the finished download `id` to `name`, or to a free name like it. The core has
    /// already reduced `name` to one safe path segment. If this takes long, as fetching the file
    /// from another machine may, the core drops the future and asks again later.
    fn keep<'a>(&'a self, id: &'a str, name: &'a str) -> BoxFuture<'a, Result<SavedFile>>;

    /// A folder of its own for the isolated browser `id`. With none, it shares this one.
    fn for_isolated(&self, _id: &str) -> Option<Arc<dyn Downloads>> {
        None
    }
}

/// A file on the host.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SavedFile {
    /// Its absolute path.
    pub path: String,
    /// Its size in bytes.
    pub size: u64,
}

/// A file or a folder on the host that a page is to get.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UploadSource {
    /// Its absolute path.
    pub path: String,
    /// Whether it is a folder.
    pub is_folder: bool,
    /// The file itself, or every file under the folder.
    pub files: Vec<UploadFile>,
}

/// One file of an [`UploadSource`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UploadFile {
    /// Its absolute path.
    pub path: String,
    /// Its name. In a folder, that begins with the folder's own, as in `docs/old/a.txt`.
    pub name: String,
    /// Its size in bytes, or 0 if that is not known.
    pub size: u64,
    /// When it was last changed, in milliseconds since 1970, if that is known.
    pub modified: Option<u64>,
}

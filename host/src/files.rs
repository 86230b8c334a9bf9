//! The caller's files on this machine.

use std::{
    io::{self, ErrorKind},
    path::{Component, Path, PathBuf},
    sync::Arc,
    time::UNIX_EPOCH,
};

use tabhand_core::{
    Caller, Code, Error, Result,
    ports::{BoxFuture, Files, UploadFile, UploadSource},
};
use tokio::io::AsyncReadExt;

use crate::{
    blocking::blocking,
    disk::{self, follow},
    store::write_private,
};

/// Files on this machine, with relative paths read from a caller's directory.
#[derive(Debug, Clone)]
pub struct LocalFiles {
    directory: PathBuf,
    confined: bool,
}

impl LocalFiles {
    /// Any file, with relative paths read from `directory`.
    pub fn new(directory: impl Into<PathBuf>) -> Self {
        let directory = directory.into();
        Self { directory: std::path::absolute(&directory).unwrap_or(directory), confined: false }
    }

    /// Only files under `directory`. A path that leads outside it, by `..` or by a symbolic link,
    /// is refused as `blocked`, whether or not anything is there.
    pub fn confined(directory: impl Into<PathBuf>) -> Self {
        Self { confined: true, ..Self::new(directory) }
    }

    /// Where to write `path`, with its folder made.
    async fn prepare(&self, path: &str) -> Result<PathBuf> {
        let full = self.resolve(path)?;
        if let Some(folder) = full.parent() {
            tokio::fs::create_dir_all(folder).await.map_err(|e| failure("write", path, &e))?;
        }
        Ok(full)
    }

    /// The files under a folder. The browser follows the links in a folder, so this fails if one
    /// leads where the caller may not read.
    fn files_in(&self, folder: &Path) -> Result<Vec<UploadFile>> {
        let (mut files, mut seen) = (Vec::new(), std::collections::HashSet::new());
        let mut folders = vec![(folder.to_owned(), last_part(folder))];
        while let Some((folder, above)) = folders.pop() {
            let unreadable = |error| failure("read", &folder, &error);
            for entry in std::fs::read_dir(&folder).map_err(unreadable)? {
                let path = entry.map_err(unreadable)?.path();
                let name = format!("{above}/{}", last_part(&path));
                let real =
                    follow(&self.resolve(&path_text(&path)?)?, &mut 0).map_err(unreadable)?;
                match real.metadata() {
                    Ok(found) if found.is_file() => {
                        files.push(upload_file(path_text(&real)?, name, &found));
                    }
                    Ok(found) if found.is_dir() && seen.insert(real.clone()) => {
                        folders.push((real, name));
                    }
                    _ => {}
                }
            }
        }
        Ok(files)
    }

    fn resolve(&self, path: &str) -> Result<PathBuf> {
        if path.is_empty() {
            return Err(Error::new(Code::InvalidInput, "the file's name is empty"));
        }
        let joined: PathBuf = self.directory.join(path).components().collect();
        if !self.confined {
            return Ok(joined);
        }
        let real = |full: &Path| follow(full, &mut 0).map_err(|e| failure("reach", path, &e));
        let target = real(&joined)?;
        if target.starts_with(real(&self.directory)?) {
            return Ok(target);
        }
        Err(Error::new(Code::Blocked, format!("{path:?} is outside the working directory"))
            .with_hint(format!("Name a file under {}.", self.directory.display())))
    }
}

impl Files for LocalFiles {
    fn locate<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Result<String>> {
        Box::pin(async move {
            let full = self.resolve(path)?;
            let unreadable = |error| failure("read", path, &error);
            // Opening a FIFO or a device could block for ever, so its kind is checked first.
            if !tokio::fs::metadata(&full).await.map_err(unreadable)?.is_file() {
                return Err(Error::new(Code::InvalidInput, format!("{path:?} is not a file")));
            }
            tokio::fs::File::open(&full).await.map_err(unreadable)?;
            // Chrome refuses to upload a path with `..` in it.
            path_text(&follow(&full, &mut 0).ok().filter(|_| climbs(&full)).unwrap_or(full))
        })
    }

    fn locate_upload<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Result<UploadSource>> {
        Box::pin(async move {
            let full = self.resolve(path)?;
            let found = tokio::fs::metadata(&full).await.map_err(|e| failure("read", path, &e))?;
            if !found.is_dir() {
                let path = self.locate(path).await?;
                let file = upload_file(path.clone(), last_part(path.as_ref()), &found);
                return Ok(UploadSource { path, is_folder: false, files: vec![file] });
            }
            let files = self.clone();
            blocking(move || {
                let real = follow(&full, &mut 0).map_err(|e| failure("reach", &full, &e))?;
                let files = files.files_in(&real)?;
                Ok(UploadSource { path: path_text(&real)?, is_folder: true, files })
            })
            .await
        })
    }

    fn write<'a>(&'a self, path: &'a str, bytes: &'a [u8]) -> BoxFuture<'a, Result<String>> {
        Box::pin(async move {
            let (full, bytes, path) = (self.prepare(path).await?, bytes.to_vec(), path.to_owned());
            blocking(move || {
                disk::replace(&full, &bytes).map_err(|error| failure("write", path, &error))?;
                path_text(&full)
            })
            .await
        })
    }

    fn write_private<'a>(
        &'a self,
        path: &'a str,
        bytes: &'a [u8],
    ) -> BoxFuture<'a, Result<String>> {
        Box::pin(async move {
            let (full, bytes) = (self.prepare(path).await?, bytes.to_vec());
            blocking(move || {
                // Replacing would destroy a link or a device, so a link is followed and a device
                // is refused.
                let target = follow(&full, &mut 0).and_then(|target| match target.metadata() {
                    Ok(found) if !found.is_file() => Err(io::Error::other("it is not a file")),
                    _ => Ok(target),
                });
                let written = target.and_then(|target| write_private(&target, &bytes));
                written
                    .map_err(|error| failure("write", &full, &error))
                    .and_then(|()| path_text(&full))
            })
            .await
        })
    }

    fn append<'a>(&'a self, path: &'a str, bytes: &'a [u8]) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let (full, bytes) = (self.resolve(path)?, bytes.to_vec());
            // One write on a thread of its own, which a cancelled command can't leave half done.
            blocking(move || {
                disk::append(&full, &bytes).map_err(|error| failure("write", &full, &error))
            })
            .await
        })
    }

    fn overwrite_end<'a>(
        &'a self,
        path: &'a str,
        start: u64,
        bytes: &'a [u8],
    ) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let (full, bytes) = (self.resolve(path)?, bytes.to_vec());
            blocking(move || {
                disk::overwrite_end(&full, start, &bytes)
                    .map_err(|error| failure("write", &full, &error))
            })
            .await
        })
    }

    fn read<'a>(&'a self, path: &'a str, most: u64) -> BoxFuture<'a, Result<Vec<u8>>> {
        Box::pin(async move {
            let unreadable = |error| failure("read", path, &error);
            let file = tokio::fs::File::open(self.locate(path).await?).await.map_err(unreadable)?;
            let mut bytes = Vec::new();
            file.take(most.saturating_add(1)).read_to_end(&mut bytes).await.map_err(unreadable)?;
            if bytes.len() as u64 > most {
                let message = format!("{path:?} is larger than {most} bytes");
                return Err(Error::new(Code::LimitExceeded, message));
            }
            Ok(bytes)
        })
    }
}

/// A caller who is kept to the files under `directory`. The root gives none: some desktop programs
/// start their helpers there, and it would confine nothing.
pub fn confined_caller(directory: &Path) -> Caller {
    match directory.parent() {
        Some(_) => Caller::with_files(Arc::new(LocalFiles::confined(directory))),
        None => Caller::default(),
    }
}

fn last_part(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn upload_file(path: String, name: String, found: &std::fs::Metadata) -> UploadFile {
    let modified = found.modified().ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
    UploadFile { path, name, size: found.len(), modified: modified.map(|it| it.as_millis() as u64) }
}

fn climbs(path: &Path) -> bool {
    path.components().any(|part| part == Component::ParentDir)
}

/// A path as text, for the browser or a result.
pub(crate) fn path_text(path: &Path) -> Result<String> {
    let odd = || Error::new(Code::InvalidInput, format!("the path {path:?} is not Unicode"));
    path.to_str().map(str::to_owned).ok_or_else(odd)
}

/// The error for a file that could not be read, written and so on.
pub fn failure(verb: &str, path: impl AsRef<Path>, error: &io::Error) -> Error {
    let code = match error.kind() {
        ErrorKind::NotFound if verb == "read" => Code::NotFound,
        _ => Code::InvalidInput,
    };
    Error::new(code, format!("can't {verb} {:?}: {error}", path.as_ref()))
        .with_hint(disk::advice(error))
}

#[cfg(all(test, unix))]
mod tests {
    use std::{fs, os::unix::fs::symlink};

    use super::*;

    #[tokio::test]
    async fn relative_paths_start_at_the_callers_directory() {
        let root = tempfile::tempdir().unwrap();
        let files = LocalFiles::new(root.path());
        let written = files.write("./a/b.txt", b"x").await.unwrap();
        assert_eq!(Path::new(&written), root.path().join("a/b.txt"));
        let located = files.locate("a/../a/b.txt").await.unwrap();
        assert_eq!(Path::new(&located), Path::new(&written).canonicalize().unwrap());
        assert_eq!(files.read("a/b.txt", 1).await.unwrap(), b"x");
        assert_eq!(files.read("a/b.txt", 0).await.unwrap_err().code, Code::LimitExceeded);
        assert_eq!(files.write_private("a", b"x").await.unwrap_err().code, Code::InvalidInput);
        assert_eq!(files.locate("missing").await.unwrap_err().code, Code::NotFound);
        assert_eq!(files.locate("a").await.unwrap_err().code, Code::InvalidInput);
    }

    #[tokio::test]
    async fn confined_files_refuse_every_way_out() {
        let root = tempfile::tempdir().unwrap();
        let (inside, secret) = (root.path().join("work"), root.path().join("work-secret"));
        fs::create_dir(&inside).unwrap();
        fs::write(&secret, "kept").unwrap();
        symlink(&secret, inside.join("link")).unwrap();
        symlink("../new", inside.join("dangling")).unwrap();
        symlink("..", inside.join("up")).unwrap();
        symlink("loop", inside.join("loop")).unwrap();
        let files = LocalFiles::confined(&inside);
        let absolute = secret.to_str().unwrap();
        for path in [absolute, "../work-secret", "link", "dangling", "up/new", "no/../../new"] {
            assert_eq!(files.read(path, 9).await.unwrap_err().code, Code::Blocked, "{path}");
            assert_eq!(files.write_private(path, b"x").await.unwrap_err().code, Code::Blocked);
            assert_eq!(files.write(path, b"x").await.unwrap_err().code, Code::Blocked, "{path}");
        }
        assert_eq!(files.locate("loop").await.unwrap_err().code, Code::InvalidInput);
        assert_eq!(fs::read_to_string(&secret).unwrap(), "kept");
        assert!(!root.path().join("new").exists());
        files.write("up/work/fine.txt", b"x").await.unwrap();
        assert!(inside.join("fine.txt").exists());
    }
}

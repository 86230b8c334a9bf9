//! The folder that a launched browser downloads into.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::Arc,
};

use tabhand_core::{
    Code, Error, Result,
    ports::{BoxFuture, Downloads, SavedFile},
};
use tokio::fs;

use crate::{
    files::{failure, path_text},
    home::file_stem,
};

/// A folder that outlives the browser, and that several browsers may share.
pub(crate) struct DownloadFolder(pub PathBuf);

impl Downloads for DownloadFolder {
    fn folder(&self) -> String {
        self.0.to_string_lossy().into_owned()
    }

    fn for_isolated(&self, id: &str) -> Option<Arc<dyn Downloads>> {
        Some(Arc::new(Self(self.0.join(file_stem(&id.to_lowercase())))))
    }

    fn keep<'a>(&'a self, id: &'a str, name: &'a str) -> BoxFuture<'a, Result<SavedFile>> {
        Box::pin(async move {
            if [id, name].iter().any(|part| Path::new(part).file_name() != Some(part.as_ref())) {
                return Err(Error::new(Code::InvalidInput, "a download's name holds a folder"));
            }
            let from = self.0.join(id);
            let size = fs::metadata(&from).await.map_err(|e| failure("read", &from, &e))?.len();
            let to = self.reserve(name).await?;
            fs::rename(&from, &to).await.map_err(|error| failure("write", &to, &error))?;
            Ok(SavedFile { path: path_text(&to)?, size })
        })
    }
}

impl DownloadFolder {
    /// Creates an empty file with a free name, so that two downloads can't pick the same one.
    async fn reserve(&self, name: &str) -> Result<PathBuf> {
        let dot = name.rfind('.').filter(|&dot| dot > 0).unwrap_or(name.len());
        let (stem, extension) = name.split_at(dot);
        let (mut path, mut copy) = (self.0.join(name), 0_u64);
        loop {
            match fs::File::create_new(&path).await {
                Ok(_) => return Ok(path),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
                Err(error) => return Err(failure("write", &path, &error)),
            }
            path = self.0.join(format!("{stem} ({copy}){extension}"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_download_never_replaces_an_earlier_one() {
        let root = tempfile::tempdir().unwrap();
        let folder = DownloadFolder(root.path().to_owned());
        for (content, kept) in [("one", "a.csv"), ("three", "a (1).csv")] {
            std::fs::write(root.path().join("id"), content).unwrap();
            let saved = folder.keep("id", "a.csv").await.unwrap();
            assert_eq!(Path::new(&saved.path), root.path().join(kept));
            assert_eq!(saved.size, content.len() as u64);
        }
        assert_eq!(std::fs::read_to_string(root.path().join("a.csv")).unwrap(), "one");
        assert_eq!(folder.keep("../id", "a").await.unwrap_err().code, Code::InvalidInput);
    }
}

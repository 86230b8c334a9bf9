//! The store port, as a file that only its owner can read.

use std::{
    fs::{self, File, TryLockError},
    hash::{BuildHasher, RandomState},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use tabhand_core::{
    Code, Error, Result,
    ports::{BoxFuture, Store},
};

use crate::{Home, blocking::blocking, home::file_stem, platform};

/// Room for thousands of browsers.
const LARGEST: u64 = 4 << 20;

/// A session's file in tabhand's home.
pub(crate) struct FileStore(Arc<Shared>);

struct Shared {
    home: Home,
    file: PathBuf,
    holder: String,
    /// Locked for as long as this holder lives. The system unlocks it however the process ends.
    presence: OnceLock<File>,
}

impl FileStore {
    /// Nothing is created until something is stored.
    pub fn new(home: &Home, session: &str) -> Self {
        let holder = format!("{:016x}", RandomState::new().hash_one(std::process::id()));
        let file = home.session_file(session, "json");
        Self(Arc::new(Shared { home: home.clone(), file, holder, presence: OnceLock::new() }))
    }
}

impl Store for FileStore {
    fn load(&self) -> BoxFuture<'_, Result<Option<String>>> {
        // One small read: not worth a thread, and a hung disk would stop everything else too.
        Box::pin(async { self.0.read().map_err(|error| self.0.failure("read", &error)) })
    }

    fn replace<'a>(
        &'a self,
        expected: Option<&'a str>,
        new: Option<&'a str>,
    ) -> BoxFuture<'a, Result<bool>> {
        let shared = self.0.clone();
        let (expected, new) = (expected.map(str::to_owned), new.map(str::to_owned));
        Box::pin(blocking(move || {
            shared.home.folder("sessions")?;
            let replaced = shared.replace(expected.as_deref(), new.as_deref());
            replaced.map_err(|error| shared.failure("write", &error))
        }))
    }

    fn holder(&self) -> &str {
        &self.0.holder
    }

    fn is_live(&self, holder: &str) -> bool {
        let path = self.0.presence_of(holder);
        match File::open(&path).map_err(TryLockError::Error).and_then(|it| it.try_lock_shared()) {
            Ok(()) => {
                let _ = fs::remove_file(path);
                false
            }
            Err(TryLockError::Error(error)) => error.kind() != ErrorKind::NotFound,
            Err(TryLockError::WouldBlock) => true,
        }
    }
}

impl Shared {
    fn read(&self) -> io::Result<Option<String>> {
        let mut text = String::new();
        match File::open(&self.file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file?.take(LARGEST).read_to_string(&mut text)?,
        };
        Ok(Some(text))
    }

    fn replace(&self, expected: Option<&str>, new: Option<&str>) -> io::Result<bool> {
        let _guard = platform::lock_folder(self.file.parent().unwrap_or(&self.file))?;
        if self.presence.get().is_none() {
            let presence = platform::open_private(&self.presence_of(&self.holder))?;
            presence.lock()?;
            let _ = self.presence.set(presence);
        }
        if self.read()?.as_deref() != expected {
            return Ok(false);
        }
        match new {
            Some(text) => write_private(&self.file, text.as_bytes())?,
            None if expected.is_some() => fs::remove_file(&self.file)?,
            None => {}
        }
        Ok(true)
    }

    fn presence_of(&self, holder: &str) -> PathBuf {
        self.file.with_file_name(format!("{}.holder", file_stem(holder)))
    }

    fn failure(&self, verb: &str, error: &io::Error) -> Error {
        Error::new(Code::CleanupFailed, format!("can't {verb} {:?}: {error}", self.file))
            .with_hint("Check the file's permissions, and that the disk has room.")
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        if self.presence.take().is_some() {
            let _ = fs::remove_file(self.presence_of(&self.holder));
        }
    }
}

/// Replaces a file in one step with one that only its owner can read, whoever could read the old.
pub(crate) fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    // The new name survives a power cut only once its folder is written. Windows can't do this.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(flavor = "multi_thread")]
    async fn concurrent_writers_lose_nothing() {
        let root = tempfile::tempdir().unwrap();
        let home = Home::at(root.path());
        let writers = (0..8).map(|_| FileStore::new(&home, "s")).map(|store| {
            tokio::spawn(async move {
                loop {
                    let before = store.load().await.unwrap();
                    let after = before.clone().unwrap_or_default() + "x";
                    if store.replace(before.as_deref(), Some(&after)).await.unwrap() {
                        return;
                    }
                }
            })
        });
        for writer in writers.collect::<Vec<_>>() {
            writer.await.unwrap();
        }
        assert_eq!(FileStore::new(&home, "s").load().await.unwrap().unwrap(), "xxxxxxxx");
    }

    #[tokio::test]
    async fn a_holder_is_live_until_it_is_dropped() {
        let root = tempfile::tempdir().unwrap();
        let home = Home::at(root.path());
        let (first, second) = (FileStore::new(&home, "s"), FileStore::new(&home, "s"));
        let holder = first.holder().to_owned();
        assert!(first.replace(None, Some("mine")).await.unwrap());
        assert!(second.is_live(&holder));
        drop(first);
        assert!(!second.is_live(&holder));
    }
}

//! Chrome's profile folder: who holds it, and when it goes.
//!
//! The process that starts a Chrome holds a lock on a file in its profile. The system drops that
//! lock however the process ends, so an unlocked temporary profile is known to be abandoned.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::Duration,
};

use tabhand_core::{Code, Error, Result};

use crate::{Home, blocking::wait_until, files::failure, home::file_stem, platform};

const PREFIX: &str = "profile-";
const LOCK: &str = "tabhand.lock";
/// The ids of the holder and its Chrome. They aren't in the lock file, which Windows won't let others read.
const USERS: &str = "tabhand.pids";

/// A profile that this process holds. Dropping it removes a temporary one.
pub(super) struct Profile {
    pub path: PathBuf,
    pub temporary: bool,
    lock: Option<File>,
}

impl Profile {
    pub fn temporary(home: &Home) -> Result<Self> {
        let scratch = home.scratch()?;
        let create = || {
            // A sweep must not see the folder before it is locked.
            let _guard = platform::lock_folder(&scratch)?;
            let path = tempfile::Builder::new().prefix(PREFIX).tempdir_in(&scratch)?.keep();
            let mut profile = Self { path, temporary: true, lock: None };
            profile.lock = try_lock(&profile.path)?;
            Ok(profile)
        };
        create().map_err(|error| failure("create a profile in", &scratch, &error))
    }

    /// The profile at a path, or with a name. A dead holder's locks are reclaimed.
    pub fn lasting(home: &Home, name: &str) -> Result<Self> {
        let path = match name {
            "" => return Err(Error::new(Code::InvalidInput, "the profile's name is empty")),
            path if is_path(path) => PathBuf::from(path),
            name => home.folder("profiles")?.join(file_stem(name)),
        };
        let unusable = |error| failure("use the profile", name, &error);
        let path = std::path::absolute(path).map_err(unusable)?;
        if !path.is_dir() {
            platform::create_private_folder(&path).map_err(unusable)?;
        }
        let Some(lock) = try_lock(&path).map_err(unusable)? else {
            let holder = match users(&path) {
                Some((host, chrome)) => format!("process {host} (its Chrome is process {chrome})"),
                None => "another tabhand".to_owned(),
            };
            return Err(in_use(name, &holder));
        };
        if users(&path).is_some() {
            end_orphan(&path, Duration::from_secs(5));
            // A Chrome that is dying loses its command line before it closes its socket.
            wait_until(Duration::from_secs(2), || platform::profile_holder(&path).is_none());
        }
        if let Some(holder) = platform::profile_holder(&path) {
            return Err(in_use(name, &holder));
        }
        platform::clear_profile_locks(&path);
        Ok(Self { path, temporary: false, lock: Some(lock) })
    }

    /// Records who uses the profile, for whoever finds it locked or abandoned.
    pub fn note_user(&mut self, chrome: u32) {
        // Without the note an abandoned Chrome still quits, when its pipe closes.
        let _ = fs::write(self.path.join(USERS), format!("{} {chrome}", std::process::id()));
    }

    /// Lets go of the profile, once its Chrome has ended.
    pub fn release(&mut self) -> Result<()> {
        if self.lock.is_some() {
            platform::clear_profile_locks(&self.path);
            let _ = fs::remove_file(self.path.join(USERS));
        }
        self.lock = None;
        if !self.temporary {
            return Ok(());
        }
        remove(&self.path).map_err(|error| {
            let message = format!("can't remove the temporary profile {:?}: {error}", self.path);
            Error::new(Code::CleanupFailed, message)
        })
    }
}

impl Drop for Profile {
    fn drop(&mut self) {
        let _ = self.release();
    }
}

/// Whether a `profile` option is a folder's path, not a name.
pub(crate) fn is_path(profile: &str) -> bool {
    profile.contains(std::path::is_separator) || matches!(profile, "." | "..")
}

impl Home {
    /// Removes the temporary profiles of processes that have died, and gives any that won't go.
    pub fn sweep(&self) -> Vec<PathBuf> {
        let claim = |scratch: PathBuf| -> io::Result<Vec<_>> {
            let _guard = platform::lock_folder(&scratch)?;
            let entries = fs::read_dir(&scratch)?.flatten();
            let profiles = entries.filter(|e| e.file_name().to_string_lossy().starts_with(PREFIX));
            Ok(profiles.filter_map(|e| Some((e.path(), try_lock(&e.path()).ok()??))).collect())
        };
        let abandoned = self.existing_scratch().and_then(|scratch| claim(scratch).ok());
        let mut left = Vec::new();
        for (path, lock) in abandoned.unwrap_or_default() {
            end_orphan(&path, Duration::ZERO);
            let mut profile = Profile { path: path.clone(), temporary: true, lock: Some(lock) };
            if profile.release().is_err() {
                left.push(path);
            }
        }
        left
    }
}

/// Ends the Chrome of a dead holder, if it hasn't quit by itself within `grace`.
fn end_orphan(profile: &Path, grace: Duration) {
    let Some((_, chrome)) = users(profile) else { return };
    // The id may have passed to another process, so the command line must name this profile.
    let gone = || !platform::runs_with(chrome, profile);
    if !wait_until(grace, gone) {
        platform::kill_tree(chrome);
        wait_until(Duration::from_secs(2), gone);
    }
}

fn users(profile: &Path) -> Option<(u32, u32)> {
    let text = fs::read_to_string(profile.join(USERS)).ok()?;
    let (host, chrome) = text.split_once(' ')?;
    Some((host.parse().ok()?, chrome.parse().ok()?))
}

fn try_lock(profile: &Path) -> io::Result<Option<File>> {
    let file = platform::open_private(&profile.join(LOCK))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn in_use(name: &str, holder: &str) -> Error {
    Error::new(Code::Blocked, format!("the profile {name:?} is in use by {holder}"))
        .with_hint("Close that browser, or choose another profile.")
}

/// A process that is still dying may add a file, or on Windows hold one, so this tries for a while.
fn remove(profile: &Path) -> io::Result<()> {
    let mut outcome = Ok(());
    wait_until(Duration::from_secs(2), || {
        outcome = match fs::remove_dir_all(profile) {
            Err(error) if error.kind() == ErrorKind::NotFound && !profile.exists() => Ok(()),
            outcome => outcome,
        };
        outcome.is_ok()
    });
    outcome
}

//! The files of a session's daemon: its socket, locks, process id and log.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::PathBuf,
};

use tabhand_core::{Code, Error, Result};
use tabhand_host::{Home, SessionOptions, platform};

#[derive(Clone)]
pub(crate) struct DaemonFiles {
    pub home: Home,
    pub session: String,
}

impl DaemonFiles {
    pub fn of(options: &SessionOptions) -> Self {
        Self { home: options.home(), session: options.session().to_owned() }
    }

    pub fn file(&self, extension: &str) -> PathBuf {
        self.home.session_file(&self.session, extension)
    }

    pub fn socket(&self) -> PathBuf {
        platform::address(&self.file("sock"))
    }

    /// The record of its remote browsers.
    pub fn record(&self) -> PathBuf {
        self.file("json")
    }

    /// Waits for sole use of the file `extension`. Lock files are never removed: a process that
    /// had one open would then hold a lock that nobody else can see.
    pub fn lock(&self, extension: &str) -> Result<File> {
        self.home.folder("sessions")?;
        let lock = platform::open_private(&self.file(extension));
        lock.and_then(|file| file.lock().map(|()| file)).map_err(|it| self.failure("lock", &it))
    }

    /// Whether a daemon is running, answering or not. A daemon holds the lock from start to end.
    pub fn is_running(&self) -> bool {
        let lock = File::open(self.file("lock"));
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// The daemon's process id, if it is running.
    pub fn pid(&self) -> Option<u32> {
        fs::read_to_string(self.file("pid")).ok()?.trim().parse().ok().filter(|_| self.is_running())
    }

    pub fn failure(&self, verb: &str, error: &io::Error) -> Error {
        let message = format!("can't {verb} the daemon of session {:?}: {error}", self.session);
        Error::new(Code::BrowserGone, message)
            .with_hint(tabhand_host::disk::lack_of_room(error).unwrap_or("Run `tabhand doctor`."))
    }
}

//! A session's files.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::PathBuf,
};

use tabhand_core::{Code, Error, Result};
use tabhand_host::{Home, SessionOptions, platform};

/// Where one session's daemon is found.
#[derive(Clone)]
pub(crate) struct Place {
    pub home: Home,
    pub session: String,
}

impl Place {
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

    /// Whether a daemon lives, answering or not. One holds the lock from start to end.
    pub fn is_occupied(&self) -> bool {
        let lock = File::open(self.file("lock"));
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// The process of the daemon that lives.
    pub fn occupant(&self) -> Option<u32> {
        fs::read_to_string(self.file("pid"))
            .ok()?
            .trim()
            .parse()
            .ok()
            .filter(|_| self.is_occupied())
    }

    pub fn failure(&self, verb: &str, error: &io::Error) -> Error {
        let message = format!("can't {verb} the daemon of session {:?}: {error}", self.session);
        Error::new(Code::BrowserGone, message).with_hint("Run `tabhand doctor`.")
    }
}

//! The user's files. What is under a user's profile folder is already private to them.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use windows_sys::Win32::{Foundation::SYSTEMTIME, System::SystemInformation::GetLocalTime};

/// Chrome's sandbox works for every Windows user.
pub(crate) fn is_root() -> bool {
    false
}

/// This user's own folder inside the temporary folder, which each user has one of.
pub(crate) fn user_folder(shared: &Path) -> PathBuf {
    shared.join("tabhand")
}

/// Creates a folder, which inherits who may use it.
pub(crate) fn create_private_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// Opens a file to read and write, keeping its content.
pub fn open_private(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Waits for sole use of a folder, which lasts until the result is dropped.
pub(crate) fn lock_folder(folder: &Path) -> io::Result<File> {
    let guard = open_private(&folder.join(".lock"))?;
    guard.lock()?;
    Ok(guard)
}

/// The year, month, day, hour, minute and second on the user's clock.
pub fn local_time() -> [i32; 6] {
    let mut time = SYSTEMTIME::default();
    // SAFETY: it writes only to `time`.
    unsafe { GetLocalTime(&mut time) };
    [time.wYear, time.wMonth, time.wDay, time.wHour, time.wMinute, time.wSecond].map(i32::from)
}

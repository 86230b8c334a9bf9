//! The user, and files that only they can read.

use std::{
    fs::{self, DirBuilder, File, Permissions},
    io,
    os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt},
    path::{Path, PathBuf},
};

pub(super) fn user() -> u32 {
    // SAFETY: it takes nothing and can't fail.
    unsafe { libc::geteuid() }
}

/// Whether this process runs as root, where Chrome's sandbox refuses to.
pub(crate) fn is_root() -> bool {
    user() == 0
}

/// This user's own folder inside `shared`.
pub(crate) fn user_folder(shared: &Path) -> PathBuf {
    shared.join(format!("tabhand-{}", user()))
}

/// Creates a folder for its owner alone. One that someone else made first is refused.
pub(crate) fn create_private_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    let found = fs::metadata(folder)?;
    if found.uid() != user() || fs::symlink_metadata(folder)?.uid() != user() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "another user owns it"));
    }
    if found.mode() & 0o077 != 0 {
        fs::set_permissions(folder, Permissions::from_mode(0o700))?;
    }
    Ok(())
}

/// Opens a file to read and write, keeping its content. A new one is for its owner alone.
pub fn open_private(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).mode(0o600).open(path)
}

/// Waits for sole use of a folder, which lasts until the result is dropped.
pub(crate) fn lock_folder(folder: &Path) -> io::Result<File> {
    let guard = File::open(folder)?;
    guard.lock()?;
    Ok(guard)
}

/// The year, month, day, hour, minute and second on the user's clock.
pub fn local_time() -> [i32; 6] {
    // SAFETY: both calls write only to what they are given, and all zeroes is a valid `tm`.
    let time = unsafe {
        let mut time: libc::tm = std::mem::zeroed();
        libc::localtime_r(&libc::time(std::ptr::null_mut()), &mut time);
        time
    };
    [time.tm_year + 1900, time.tm_mon + 1, time.tm_mday, time.tm_hour, time.tm_min, time.tm_sec]
}

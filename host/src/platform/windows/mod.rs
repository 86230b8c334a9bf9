//! Windows.

pub(super) mod alive;
pub(super) mod chrome;
pub(super) mod daemon;
pub(super) mod descendants;
pub(super) mod files;

/// The error of a system call that returned false.
fn checked(returned: i32) -> std::io::Result<()> {
    if returned == 0 { Err(std::io::Error::last_os_error()) } else { Ok(()) }
}

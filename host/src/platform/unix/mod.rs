//! Linux and macOS.

pub(super) mod alive;
pub(super) mod chrome;
pub(super) mod daemon;
pub(super) mod descendants;
pub(super) mod files;

/// The error of a system call that returned -1.
fn checked(returned: libc::c_int) -> std::io::Result<libc::c_int> {
    if returned == -1 { Err(std::io::Error::last_os_error()) } else { Ok(returned) }
}

/// `pid` as the system's type, unless it is one of the values that mean many processes.
fn process(pid: u32) -> Option<libc::pid_t> {
    libc::pid_t::try_from(pid).ok().filter(|&pid| pid > 1)
}

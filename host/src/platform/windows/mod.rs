//! Windows.

pub(super) mod alive;
pub(super) mod chrome;
pub(super) mod daemon;
pub(super) mod descendants;
pub(super) mod files;

use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW};

const BACKGROUND: u32 = super::choices::windows_background_flags();
const _: () = assert!(BACKGROUND == CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW);

/// The error of a system call that returned false.
fn checked(returned: i32) -> std::io::Result<()> {
    if returned == 0 { Err(std::io::Error::last_os_error()) } else { Ok(()) }
}

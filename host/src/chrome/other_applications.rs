//! Keeps Chrome from handing an address such as `tel:` or `mailto:` to another application.
//!
//! For most schemes it would first raise a prompt that blocks all input, and that no protocol call
//! closes. The page script cancels the navigations that it can see, but not a redirect, a frame's
//! first address or a new tab's. On Linux, Chrome asks `xdg-settings` whether it is itself the
//! application for the scheme, and drops the address if so. It is given one that always says yes.

use std::{ffi::OsString, path::Path};

/// Writes that program into the profile, and gives a `PATH` that finds it first. Where that can't
/// be done the prompt may appear, and input then fails with an error that says so.
#[cfg(target_os = "linux")]
pub(super) fn keep_closed(profile: &Path) -> Option<OsString> {
    use std::{env, fs, os::unix::fs::PermissionsExt};

    let folder = profile.join("tabhand-bin");
    let program = folder.join("xdg-settings");
    fs::create_dir_all(&folder).ok()?;
    fs::write(&program, "#!/bin/sh\necho yes\n").ok()?;
    fs::set_permissions(&program, fs::Permissions::from_mode(0o700)).ok()?;
    let inherited = env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    env::join_paths([folder].into_iter().chain(env::split_paths(&inherited))).ok()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn keep_closed(_: &Path) -> Option<OsString> {
    None
}

//! How Chrome is started and ended, and how it locks a profile.

use std::{
    ffi::OsString,
    fs,
    io::{self, PipeReader, PipeWriter},
    os::{
        fd::AsRawFd,
        unix::{net::UnixStream, process::CommandExt},
    },
    path::Path,
    process::{Child, Command},
};

use super::{checked, process};

/// A Chrome and its descendants: a process group.
pub(crate) struct ProcessTree(u32);

impl ProcessTree {
    pub(crate) fn kill(self) {
        kill_tree(self.0);
    }
}

/// Starts Chrome with the pipes as descriptors 3 and 4, in a group of its own, so that a Ctrl-C at
/// the terminal reaches only its owner.
pub(crate) fn spawn_chrome(
    mut command: Command,
    arguments: Vec<OsString>,
    reads: PipeReader,
    writes: PipeWriter,
) -> io::Result<(Child, ProcessTree)> {
    let (from, to) = (reads.as_raw_fd(), writes.as_raw_fd());
    let place = move || {
        // SAFETY: these only copy descriptors. Either pipe may itself be 3 or 4, so both are
        // first moved out of the way.
        unsafe {
            let from = checked(libc::fcntl(from, libc::F_DUPFD_CLOEXEC, 5))?;
            let to = checked(libc::fcntl(to, libc::F_DUPFD_CLOEXEC, 5))?;
            checked(libc::dup2(from, 3))?;
            checked(libc::dup2(to, 4)).map(drop)
        }
    };
    // SAFETY: `place` makes only async-signal-safe calls, on pipes that outlive the spawn.
    let child = unsafe { command.args(arguments).process_group(0).pre_exec(place) }.spawn()?;
    let tree = ProcessTree(child.id());
    Ok((child, tree))
}

/// Kills the Chrome `pid` and its descendants.
pub(crate) fn kill_tree(pid: u32) {
    if let Some(group) = process(pid) {
        // SAFETY: it touches no memory.
        unsafe { libc::killpg(group, libc::SIGKILL) };
    }
}

/// Whether the process `pid` is a Chrome that was started on `profile`.
pub(crate) fn runs_with(pid: u32, profile: &Path) -> bool {
    let line = if cfg!(target_os = "linux") {
        fs::read(format!("/proc/{pid}/cmdline"))
    } else {
        let asked = ["-ww", "-o", "command=", "-p", &pid.to_string()];
        Command::new("/bin/ps").args(asked).output().map(|output| output.stdout)
    };
    let argument = format!("--user-data-dir={} ", profile.display());
    line.is_ok_and(|line| String::from_utf8_lossy(&line).replace('\0', " ").contains(&argument))
}

/// The live Chrome that holds `profile`. Its lock is a link to `HOST-PID`, and it listens on a
/// socket beside it, which tells it from a process that only has the same id.
pub(crate) fn profile_holder(profile: &Path) -> Option<String> {
    let lock = fs::read_link(profile.join("SingletonLock")).ok()?;
    let pid: u32 = lock.to_str()?.rsplit('-').next()?.parse().ok()?;
    let socket = fs::read_link(profile.join("SingletonSocket"));
    let listens = socket.and_then(UnixStream::connect).is_ok();
    (listens || runs_with(pid, profile)).then(|| format!("Chrome, process {pid}"))
}

/// Removes the locks that a killed Chrome leaves, in its profile and in the temporary folder.
pub(crate) fn clear_profile_locks(profile: &Path) {
    let socket = fs::read_link(profile.join("SingletonSocket")).ok();
    let outside = socket.as_deref().and_then(Path::parent).filter(|folder| folder.is_absolute());
    for folder in outside.into_iter().chain([profile]) {
        for name in ["SingletonSocket", "SingletonCookie"] {
            let _ = fs::remove_file(folder.join(name));
        }
    }
    let _ = fs::remove_file(profile.join("SingletonLock"));
    let _ = outside.map(fs::remove_dir);
}

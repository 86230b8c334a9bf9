//! How Chrome is started and ended, and how it locks a profile.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, PipeReader, PipeWriter},
    os::windows::{
        io::{AsRawHandle, FromRawHandle, OwnedHandle},
        process::CommandExt,
    },
    path::Path,
    process::{Child, Command},
    ptr,
};

use windows_sys::Win32::{
    Foundation::{ERROR_SHARING_VIOLATION, HANDLE_FLAG_INHERIT, SetHandleInformation},
    System::JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
        SetInformationJobObject,
    },
};

use super::{BACKGROUND, checked};

/// A Chrome and its descendants: a job that the system kills when its handle closes, however this
/// process ends.
pub(crate) struct ProcessTree(OwnedHandle);

impl ProcessTree {
    fn new() -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        // SAFETY: the new handle is checked and owned here, and `limits` has the size given.
        unsafe {
            let job = CreateJobObjectW(ptr::null(), ptr::null());
            checked(i32::from(!job.is_null()))?;
            let tree = Self(OwnedHandle::from_raw_handle(job));
            let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            checked(SetInformationJobObject(job, class, (&raw const limits).cast(), size))?;
            Ok(tree)
        }
    }

    /// Starts `command` in a new job, and in a group that a Ctrl-C doesn't reach.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let tree = Self::new()?;
        let mut child = command.creation_flags(BACKGROUND).spawn()?;
        // SAFETY: both handles are open.
        let joined =
            unsafe { AssignProcessToJobObject(tree.0.as_raw_handle(), child.as_raw_handle()) };
        if let Err(error) = checked(joined) {
            let _ = child.kill();
            return Err(error);
        }
        Ok((child, tree))
    }

    pub(crate) fn kill(self) {
        drop(self.0);
    }
}

/// Starts Chrome with the pipes as inherited handles.
pub(crate) fn spawn_chrome(
    mut command: Command,
    arguments: Vec<OsString>,
    reads: PipeReader,
    writes: PipeWriter,
) -> io::Result<(Child, ProcessTree)> {
    let handles = [reads.as_raw_handle(), writes.as_raw_handle()];
    for handle in handles {
        // SAFETY: both handles are open until this function returns.
        checked(unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) })?;
    }
    let [from, to] = handles.map(|handle| handle as usize);
    command.arg(format!("--remote-debugging-io-pipes={from},{to}")).args(arguments);
    ProcessTree::spawn(&mut command)
}

/// A job leaves no orphan to kill.
pub(crate) fn kill_tree(_pid: u32) {}

/// A job leaves no orphan to find.
pub(crate) fn runs_with(_pid: u32, _profile: &Path) -> bool {
    false
}

/// The live Chrome that holds `profile`, which it does by keeping a file open.
pub(crate) fn profile_holder(profile: &Path) -> Option<String> {
    let refusal = File::options().write(true).open(profile.join("lockfile")).err()?;
    (refusal.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32))
        .then(|| "a running Chrome".to_owned())
}

/// The system removes Chrome's lock when Chrome ends.
pub(crate) fn clear_profile_locks(_profile: &Path) {}

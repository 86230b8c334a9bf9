//! Running a shell command so that all that it starts can be ended.

use std::{
    fs, io,
    os::unix::process::CommandExt,
    process::{Child, Command},
};

use super::{chrome::kill_tree, daemon::kill, process};

/// Here no program opens a console window.
pub(crate) fn hide_window(_: &mut Command) {}

/// The system's shell, about to run `line`.
pub fn shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.arg("-c").arg(line);
    command
}

/// Keeps a Ctrl-C at the terminal from reaching `command`.
pub fn shield(command: &mut Command) {
    command.process_group(0);
}

/// A process and all that it starts. It is for a parent with no other children.
pub struct Descendants(u32);

impl Descendants {
    /// Starts `command`.
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        // Whatever loses its parent then becomes our child, even if it has left the process group.
        #[cfg(target_os = "linux")]
        // SAFETY: it touches no memory.
        super::checked(unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) })?;
        let child = command.process_group(0).spawn()?;
        let all = Self(child.id());
        Ok((child, all))
    }

    /// Ends them. Outside Linux, one that has left the process group is out of reach.
    pub fn end(self) {
        if !cfg!(target_os = "linux") {
            return kill_tree(self.0);
        }
        loop {
            let children = children();
            if children.is_empty() {
                return;
            }
            children.iter().copied().for_each(kill);
            for child in children.into_iter().filter_map(process) {
                // SAFETY: it is given nothing to write to.
                unsafe { libc::waitpid(child, std::ptr::null_mut(), 0) };
            }
        }
    }
}

fn children() -> Vec<u32> {
    let own = std::process::id().to_string();
    let is_child = |pid: &u32| {
        let stat = fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
        // After the name come the state and the parent's id.
        let stat = String::from_utf8_lossy(&stat);
        stat.rsplit_once(") ").and_then(|(_, rest)| rest.split(' ').nth(1)) == Some(&own)
    };
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|it| it.file_name().to_str()?.parse().ok()).filter(is_child).collect()
}

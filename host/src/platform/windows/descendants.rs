//! Running a shell command so that all that it starts can be ended.

use std::{
    io,
    os::windows::process::CommandExt,
    process::{Child, Command},
};

use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

use super::{BACKGROUND, chrome::ProcessTree};

/// The system's shell, about to run `line`.
pub fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    command.args(["/d", "/s", "/c"]).raw_arg(format!("\"{line}\""));
    command
}

/// Keeps a Ctrl-C at the console from reaching `command`.
pub fn shield(command: &mut Command) {
    command.creation_flags(BACKGROUND);
}

/// Keeps `command` from opening a console window, as it would under a program that has none.
pub(crate) fn hide_window(command: &mut Command) {
    command.creation_flags(CREATE_NO_WINDOW);
}

/// A process and all that it starts.
pub struct Descendants(ProcessTree);

impl Descendants {
    /// Starts `command`.
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        ProcessTree::spawn(&mut command).map(|(child, tree)| (child, Self(tree)))
    }

    /// Ends them.
    pub fn end(self) {
        self.0.kill();
    }
}

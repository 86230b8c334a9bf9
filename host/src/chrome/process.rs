//! Chrome's process and its descendants.

use std::{
    ffi::OsString,
    io::{self, Read},
    path::Path,
    process::{Child, ChildStderr, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, PoisonError},
    thread::{self, JoinHandle},
    time::Duration,
};

use crate::{blocking::wait_until, pipe::Pipe, platform};

const KEPT_BYTES: usize = 2000;
const SHOWN_LINES: usize = 8;

/// A running Chrome. Dropping it kills it.
pub(super) struct Process {
    child: Child,
    tree: Option<platform::ProcessTree>,
    output: Arc<Mutex<Vec<u8>>>,
    /// Every descendant inherits stderr, so this thread ends when the last of them has.
    listener: Option<JoinHandle<()>>,
}

impl Process {
    /// `search_path` replaces Chrome's `PATH`.
    pub fn spawn(
        program: &Path,
        arguments: Vec<OsString>,
        search_path: Option<OsString>,
    ) -> io::Result<(Self, Pipe)> {
        let (chrome_reads, to_chrome) = io::pipe()?;
        let (from_chrome, chrome_writes) = io::pipe()?;
        let mut command = Command::new(program);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        command.envs(search_path.map(|path| ("PATH", path)));
        command.env_remove("BROWSERBASE_API_KEY").env_remove("TABHAND_MCP_TOKEN");
        let (child, tree) =
            platform::spawn_chrome(command, arguments, chrome_reads, chrome_writes)?;
        let mut process = Self { child, tree: Some(tree), output: Arc::default(), listener: None };
        if let Some(stderr) = process.child.stderr.take() {
            let output = process.output.clone();
            let listener = thread::Builder::new().name("chrome-stderr".into());
            process.listener = Some(listener.spawn(move || keep_tail(stderr, &output))?);
        }
        Ok((process, Pipe::new(from_chrome, to_chrome)?))
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Waits up to `grace` for Chrome to quit, then kills whatever is left. It gives the status
    /// if Chrome quit by itself.
    pub fn end(&mut self, grace: Duration) -> Option<ExitStatus> {
        let tree = self.tree.take()?;
        wait_until(grace, || !matches!(self.child.try_wait(), Ok(None)));
        let status = self.child.try_wait().ok().flatten();
        tree.kill();
        let _ = self.child.kill();
        let _ = self.child.wait();
        wait_until(Duration::from_secs(2), || {
            self.listener.as_ref().is_none_or(JoinHandle::is_finished)
        });
        status
    }

    /// The last lines of stderr, less the complaints that every Chrome makes on a server.
    pub fn last_output(&self) -> String {
        let output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        let output = String::from_utf8_lossy(&output);
        let lines: Vec<_> =
            output.lines().filter(|line| !line.is_empty() && !line.contains("dbus/")).collect();
        lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end(Duration::ZERO);
    }
}

fn keep_tail(mut stderr: ChildStderr, output: &Mutex<Vec<u8>>) {
    let mut chunk = [0; 4096];
    loop {
        let count = match stderr.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(count) => count,
        };
        let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
        output.extend_from_slice(&chunk[..count]);
        let excess = output.len().saturating_sub(KEPT_BYTES);
        output.drain(..excess);
    }
}

//! What a daemon needs: a socket for its owner alone, a life of its own, and signals.

use std::{
    fs,
    io::{self, BufRead, Write},
    os::unix::{
        ffi::OsStrExt,
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    },
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use tokio::{
    net::UnixListener,
    signal::unix::{Signal, SignalKind, signal},
};

use super::{
    checked,
    files::{create_private_folder, user, user_folder},
    process,
};
use crate::platform::fingerprint;

/// A socket's path must fit in 104 bytes on macOS and 108 on Linux.
const LONGEST_PATH: usize = 100;

/// The client's end. It blocks, so that a client needs no runtime.
pub type Connection = std::os::unix::net::UnixStream;
/// The daemon's end.
pub type Stream = tokio::net::UnixStream;

/// Where the socket that would be at `wanted` really is.
pub fn address(wanted: &Path) -> PathBuf {
    let bytes = wanted.as_os_str().as_bytes();
    if bytes.len() <= LONGEST_PATH {
        return wanted.to_owned();
    }
    // Not TMPDIR: it may be as long, and may differ between two callers.
    user_folder("/tmp".as_ref()).join(format!("{:016x}.sock", fingerprint(bytes)))
}

/// Connects to the daemon at `address`, if it is this user's.
pub fn connect(address: &Path) -> io::Result<Connection> {
    if fs::metadata(address)?.uid() != user() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "another user owns it"));
    }
    Connection::connect(address)
}

/// A request that has been sent, and the lines that answer it.
pub struct Conversation(io::BufReader<Connection>);

impl Conversation {
    /// Sends `request`, waiting up to `limit` for the other end to take each part of it.
    pub fn begin(mut connection: Connection, request: &[u8], limit: Duration) -> io::Result<Self> {
        connection.set_write_timeout(Some(limit))?;
        connection.write_all(request)?;
        Ok(Self(io::BufReader::new(connection)))
    }

    /// The next line, which is empty once the other end has hung up.
    pub fn line(&mut self, limit: Option<Duration>) -> io::Result<String> {
        // macOS refuses this on a socket whose other end has closed, where a read can't block.
        let _ = self.0.get_ref().set_read_timeout(limit);
        let mut line = String::new();
        self.0.read_line(&mut line).map(|_| line)
    }
}

/// A listening socket. Dropping it removes its file.
pub struct Listener {
    socket: UnixListener,
    address: PathBuf,
    inode: u64,
}

impl Listener {
    /// Listens at `address`, replacing a stale socket. The caller holds the session's lock.
    pub fn bind(address: &Path) -> io::Result<Self> {
        address.parent().map(create_private_folder).transpose()?;
        let _ = fs::remove_file(address);
        let socket = UnixListener::bind(address)?;
        fs::set_permissions(address, fs::Permissions::from_mode(0o600))?;
        Ok(Self { socket, address: address.to_owned(), inode: fs::metadata(address)?.ino() })
    }

    /// Whether its file is still there. Without it, no client could ever ask the daemon to stop.
    pub fn is_reachable(&self) -> bool {
        fs::metadata(&self.address).is_ok_and(|found| found.ino() == self.inode)
    }

    /// The next client of the same user. Cancel-safe.
    pub async fn accept(&mut self) -> io::Result<Stream> {
        loop {
            let (stream, _) = self.socket.accept().await?;
            if stream.peer_cred().is_ok_and(|peer| peer.uid() == user()) {
                return Ok(stream);
            }
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if self.is_reachable() {
            let _ = fs::remove_file(&self.address);
        }
    }
}

/// Makes `command` outlive this process and its terminal, holding none of its descriptors.
pub fn detach(command: &mut Command) {
    let open = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open = open.filter_map(|entry| entry.file_name().to_str()?.parse::<libc::c_int>().ok());
    for descriptor in open.filter(|&descriptor| descriptor > 2) {
        // SAFETY: it changes only what a child inherits.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
    // SAFETY: `setsid` is async-signal-safe.
    unsafe { command.current_dir("/").pre_exec(|| checked(libc::setsid()).map(drop)) };
}

/// Ends the process `pid` at once.
pub fn kill(pid: u32) {
    if let Some(pid) = process(pid) {
        // SAFETY: it touches no memory.
        unsafe { libc::kill(pid, libc::SIGKILL) };
    }
}

/// Requests to end this process: TERM, HUP and INT.
pub struct Termination([Signal; 3]);

impl Termination {
    /// From now on those requests wait for [`requested`](Self::requested).
    pub fn listen() -> io::Result<Self> {
        let (term, hup) = (signal(SignalKind::terminate())?, signal(SignalKind::hangup())?);
        Ok(Self([term, hup, signal(SignalKind::interrupt())?]))
    }

    /// Completes at the next request. Cancel-safe.
    pub async fn requested(&mut self) {
        let [term, hup, int] = &mut self.0;
        tokio::select! { _ = term.recv() => {}, _ = hup.recv() => {}, _ = int.recv() => {} }
    }
}

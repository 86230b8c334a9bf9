//! What a daemon needs: a named pipe for its owner alone, a life of its own, and console events.

use std::{
    env,
    fs::File,
    io::{self, BufRead, Write},
    os::windows::{fs::OpenOptionsExt, io::AsRawHandle, process::CommandExt},
    path::{Path, PathBuf},
    process::Command,
    ptr,
    sync::mpsc,
    time::Duration,
};

use tokio::{
    net::windows::named_pipe::{NamedPipeServer, ServerOptions},
    signal::windows::{CtrlC, CtrlClose, CtrlShutdown, ctrl_c, ctrl_close, ctrl_shutdown},
};
use windows_sys::{
    Win32::{
        Foundation::{
            CloseHandle, ERROR_PIPE_BUSY, HANDLE_FLAG_INHERIT, LocalFree, SetHandleInformation,
        },
        Security::{
            Authorization::{
                ConvertStringSecurityDescriptorToSecurityDescriptorW, SDDL_REVISION_1,
            },
            SECURITY_ATTRIBUTES,
        },
        System::Threading::{OpenProcess, PROCESS_TERMINATE, TerminateProcess},
    },
    w,
};

use super::{BACKGROUND, checked};
use crate::{blocking::wait_until, platform::fingerprint};

/// `SECURITY_IDENTIFICATION`: the server may learn who the client is, but not act as them.
const IDENTIFY_ONLY: u32 = 1 << 16;

/// The client's end. It blocks, so that a client needs no runtime.
pub type Connection = File;
/// The daemon's end.
pub type Stream = NamedPipeServer;

/// The pipe that stands for a socket at `wanted`.
pub fn address(wanted: &Path) -> PathBuf {
    let name = wanted.to_string_lossy().to_lowercase();
    format!(r"\\.\pipe\tabhand-{:016x}", fingerprint(name.as_bytes())).into()
}

/// Connects to the daemon at `address`.
pub fn connect(address: &Path) -> io::Result<Connection> {
    let open =
        || File::options().read(true).write(true).security_qos_flags(IDENTIFY_ONLY).open(address);
    let mut opened = open();
    // Between one client and the next, the daemon has no free end for a moment.
    wait_until(Duration::from_secs(10), || {
        let busy = |error: &io::Error| error.raw_os_error() == Some(ERROR_PIPE_BUSY as i32);
        let again = opened.as_ref().is_err_and(busy);
        if again {
            opened = open();
        }
        !again
    });
    opened
}

/// A listening pipe.
pub struct Listener {
    next: NamedPipeServer,
    address: PathBuf,
}

impl Listener {
    /// Listens at `address`. It fails if anyone else already does.
    pub fn bind(address: &Path) -> io::Result<Self> {
        Ok(Self { next: create(address, true)?, address: address.to_owned() })
    }

    /// A pipe lasts as long as its listener.
    pub fn is_reachable(&self) -> bool {
        true
    }

    /// The next client. Cancel-safe.
    pub async fn accept(&mut self) -> io::Result<Stream> {
        self.next.connect().await?;
        Ok(std::mem::replace(&mut self.next, create(&self.address, false)?))
    }
}

fn create(address: &Path, first: bool) -> io::Result<NamedPipeServer> {
    let mut access = SECURITY_ATTRIBUTES {
        nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
        lpSecurityDescriptor: ptr::null_mut(),
        bInheritHandle: 0,
    };
    let mut options = ServerOptions::new();
    options.first_pipe_instance(first).reject_remote_clients(true);
    // SAFETY: the descriptor is made here, used once while it lives, and freed.
    unsafe {
        checked(ConvertStringSecurityDescriptorToSecurityDescriptorW(
            w!("D:P(A;;GA;;;OW)"), // Everything for the owner, nothing for anyone else.
            SDDL_REVISION_1,
            &mut access.lpSecurityDescriptor,
            ptr::null_mut(),
        ))?;
        let pipe = options.create_with_security_attributes_raw(address, (&raw mut access).cast());
        LocalFree(access.lpSecurityDescriptor);
        pipe
    }
}

/// Makes `command` outlive this process and its console, holding none of its handles.
pub fn detach(command: &mut Command) {
    let (input, output, errors) = (io::stdin(), io::stdout(), io::stderr());
    for handle in [input.as_raw_handle(), output.as_raw_handle(), errors.as_raw_handle()] {
        // SAFETY: it changes only what a child inherits.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
    command.current_dir(env::temp_dir()).creation_flags(BACKGROUND);
}

/// Ends the process `pid` at once.
pub fn kill(pid: u32) {
    // SAFETY: the handle is checked, used once and closed.
    unsafe {
        let process = OpenProcess(PROCESS_TERMINATE, 0, pid);
        if !process.is_null() {
            TerminateProcess(process, 1);
            CloseHandle(process);
        }
    }
}

/// Requests to end this process: Ctrl-C, the console closing, and shutdown.
pub struct Termination(CtrlC, CtrlClose, CtrlShutdown);

impl Termination {
    /// From now on those requests wait for [`requested`](Self::requested).
    pub fn listen() -> io::Result<Self> {
        Ok(Self(ctrl_c()?, ctrl_close()?, ctrl_shutdown()?))
    }

    /// Completes at the next request. Cancel-safe.
    pub async fn requested(&mut self) {
        let Self(interrupt, close, shutdown) = self;
        tokio::select! {
            _ = interrupt.recv() => {},
            _ = close.recv() => {},
            _ = shutdown.recv() => {},
        }
    }
}

/// A request that has been sent, and the lines that answer it. A named pipe has no timeouts, so a
/// thread does the talking.
pub struct Conversation(mpsc::Receiver<String>);

impl Conversation {
    /// Sends `request`. If the other end doesn't take it, the first line times out.
    pub fn begin(mut connection: Connection, request: &[u8], _: Duration) -> io::Result<Self> {
        let ((heard, lines), request) = (mpsc::channel(), request.to_vec());
        std::thread::Builder::new().spawn(move || {
            if connection.write_all(&request).is_ok() {
                for line in io::BufReader::new(connection).lines().map_while(Result::ok) {
                    let _ = heard.send(line);
                }
            }
        })?;
        Ok(Self(lines))
    }

    /// The next line, which is empty once the other end has hung up.
    pub fn line(&mut self, limit: Option<Duration>) -> io::Result<String> {
        match self.0.recv_timeout(limit.unwrap_or(Duration::MAX)) {
            Err(mpsc::RecvTimeoutError::Timeout) => Err(io::ErrorKind::TimedOut.into()),
            line => Ok(line.unwrap_or_default()),
        }
    }
}

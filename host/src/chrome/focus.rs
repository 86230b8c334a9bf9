//! Keeps a headed Chrome from taking the user's focus under X11.
//!
//! At every trusted press, by any route, Chrome asks the window manager to activate its window. So
//! just before a press its windows are marked as taking no focus, and the request is refused. The
//! mark is lifted soon after, so that the user can still click into the window.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use tabhand_core::{
    Code, Error, Result,
    ports::{Inbox, Transport},
};
use x11rb::{
    connection::Connection,
    errors::ReplyError,
    properties::WmHints,
    protocol::xproto::{AtomEnum, ConnectionExt, Window},
    rust_connection::RustConnection,
};

/// Nothing says when the window manager has heard Chrome's request, so this allows for a slow one.
const HOLD: Duration = Duration::from_secs(3);

/// The transport of the Chrome `pid`, guarded if there is an X display.
pub(super) fn guard(chrome: Arc<dyn Transport>, pid: u32) -> Arc<dyn Transport> {
    let display = cfg!(target_os = "linux").then(|| RustConnection::connect(None).ok()).flatten();
    let Some((display, screen)) = display else { return chrome };
    let Some(root) = display.setup().roots.get(screen).map(|screen| screen.root) else {
        return chrome;
    };
    let (frames, queue) = mpsc::channel();
    let (windows, far_end) = (Windows { display, root, pid }, chrome.clone());
    match thread::Builder::new().spawn(move || forward(&queue, &*far_end, &windows)) {
        Ok(_) => Arc::new(Guarded { chrome, frames }),
        Err(_) => chrome,
    }
}

/// Frames pass through a thread, since `send` may not wait for the display. `None` closes.
struct Guarded {
    chrome: Arc<dyn Transport>,
    frames: Sender<Option<String>>,
}

impl Transport for Guarded {
    fn start(&self, inbox: Inbox) {
        self.chrome.start(inbox);
    }

    fn send(&self, frame: String) -> Result<()> {
        let closed = |_| Error::new(Code::BrowserGone, "the link to the browser is closed");
        self.frames.send(Some(frame)).map_err(closed)
    }

    fn close(&self) {
        let _ = self.frames.send(None);
    }
}

/// Errors of the display are ignored: losing the focus is better than losing the click.
fn forward(queue: &Receiver<Option<String>>, chrome: &dyn Transport, windows: &Windows) {
    let mut held_until: Option<Instant> = None;
    loop {
        let next = match held_until {
            Some(until) => queue.recv_timeout(until.saturating_duration_since(Instant::now())),
            None => queue.recv().map_err(Into::into),
        };
        let frame = match next {
            Ok(Some(frame)) => frame,
            Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                let _ = windows.take_focus(true);
                held_until = None;
                continue;
            }
        };
        if frame.contains(r#""mousePressed""#) {
            let _ = windows.take_focus(false);
            held_until = Some(Instant::now() + HOLD);
        }
        if chrome.send(frame).is_err() {
            break;
        }
    }
    chrome.close();
}

/// The windows of one process.
struct Windows {
    display: RustConnection,
    root: Window,
    pid: u32,
}

impl Windows {
    /// Tells the window manager whether they take the focus. One that the user is in keeps it.
    fn take_focus(&self, allowed: bool) -> Result<(), ReplyError> {
        let active = self.numbers(self.root, "_NET_ACTIVE_WINDOW")?;
        for window in self.numbers(self.root, "_NET_CLIENT_LIST")? {
            // Another program's window may have closed since it was listed.
            let is_ours = self.numbers(window, "_NET_WM_PID").is_ok_and(|pid| pid == [self.pid]);
            if is_ours && (allowed || active != [window]) {
                let mut hints = WmHints::get(&self.display, window)?.reply()?.unwrap_or_default();
                hints.input = Some(allowed);
                hints.set(&self.display, window)?.check()?;
            }
        }
        Ok(())
    }

    fn numbers(&self, window: Window, property: &str) -> Result<Vec<u32>, ReplyError> {
        let name = self.display.intern_atom(false, property.as_bytes())?.reply()?.atom;
        let value = self.display.get_property(false, window, name, AtomEnum::ANY, 0, u32::MAX)?;
        Ok(value.reply()?.value32().into_iter().flatten().collect())
    }
}

//! The transport to a launched Chrome: two pipes, with a NUL after each frame.
//!
//! Anonymous pipes can't be polled on Windows, so each has a thread, on every platform.

use std::{
    io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write},
    sync::mpsc::{Receiver, Sender, channel},
    thread,
};

use tabhand_core::{
    Code, Error, Result,
    ports::{Inbox, Transport},
};

/// The most that is read as one frame. A full-page screenshot can be tens of megabytes.
pub(crate) const LARGEST_FRAME: usize = 1 << 30;

/// Chrome quits when its end of the pipe closes, so it can't outlive this process.
pub(crate) struct Pipe {
    inbox: Sender<Inbox>,
    /// `None` closes the pipe.
    frames: Sender<Option<String>>,
}

impl Pipe {
    pub fn new(from_chrome: PipeReader, to_chrome: PipeWriter) -> io::Result<Self> {
        let (inbox, started) = channel::<Inbox>();
        let (frames, queue) = channel();
        thread::Builder::new().name("chrome-write".into()).spawn(|| write(to_chrome, queue))?;
        thread::Builder::new().name("chrome-read".into()).spawn(move || {
            if let Ok(inbox) = started.recv() {
                inbox.closed(read(from_chrome, &inbox));
            }
        })?;
        Ok(Self { inbox, frames })
    }
}

impl Transport for Pipe {
    fn start(&self, inbox: Inbox) {
        let _ = self.inbox.send(inbox);
    }

    fn send(&self, frame: String) -> Result<()> {
        self.frames.send(Some(frame)).map_err(|_| Error::new(Code::BrowserGone, "Chrome exited"))
    }

    fn close(&self) {
        let _ = self.frames.send(None);
    }
}

fn write(mut pipe: PipeWriter, queue: Receiver<Option<String>>) {
    while let Ok(Some(mut frame)) = queue.recv() {
        frame.push('\0');
        if pipe.write_all(frame.as_bytes()).is_err() {
            return;
        }
    }
}

/// Delivers frames until the pipe ends, and says why it did.
fn read(pipe: PipeReader, inbox: &Inbox) -> &'static str {
    let mut pipe = BufReader::with_capacity(1 << 16, pipe);
    loop {
        // A buffer for each frame, so that one large frame's memory isn't kept for ever.
        let mut frame = Vec::new();
        let _ = pipe.by_ref().take(LARGEST_FRAME as u64).read_until(0, &mut frame);
        match frame.split_last() {
            Some((0, frame)) => inbox.receive(frame),
            _ if frame.len() == LARGEST_FRAME => return "it sent a frame of over 1 GiB",
            _ => return "Chrome exited",
        }
    }
}

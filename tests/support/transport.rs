//! A transport whose browser is a function. The core's unit tests and fuzz targets include this
//! file by its path, since they can't depend on a crate that depends on the core.

use std::sync::{
    Mutex, OnceLock,
    atomic::{AtomicU32, Ordering},
};

use serde_json::Value;

use crate::{
    Result,
    ports::{Inbox, Transport},
};

type Script = dyn FnMut(&Value, &Inbox) -> Result<Vec<Vec<u8>>> + Send;
type Watcher = dyn Fn(Option<&Inbox>) + Send + Sync;

pub struct Scripted {
    script: Mutex<Box<Script>>,
    watcher: Box<Watcher>,
    inbox: OnceLock<Inbox>,
    closes: AtomicU32,
}

impl Scripted {
    /// `script` is given each call. The frames that it returns arrive before `send` returns, as
    /// they may from a JavaScript host. To answer later, it keeps a clone of the inbox.
    pub fn new(
        script: impl FnMut(&Value, &Inbox) -> Result<Vec<Vec<u8>>> + Send + 'static,
    ) -> Self {
        Self {
            script: Mutex::new(Box::new(script)),
            watcher: Box::new(|_| {}),
            inbox: OnceLock::new(),
            closes: AtomicU32::new(0),
        }
    }

    /// `watcher` is given the inbox when the transport starts, and `None` when it is closed.
    pub fn watched(self, watcher: impl Fn(Option<&Inbox>) + Send + Sync + 'static) -> Self {
        Self { watcher: Box::new(watcher), ..self }
    }

    pub fn inbox(&self) -> &Inbox {
        self.inbox.get().expect("the transport has started")
    }

    pub fn closes(&self) -> u32 {
        self.closes.load(Ordering::Relaxed)
    }
}

impl Transport for Scripted {
    fn start(&self, inbox: Inbox) {
        (self.watcher)(Some(self.inbox.get_or_init(|| inbox)));
    }

    fn send(&self, frame: String) -> Result<()> {
        let call = serde_json::from_str(&frame).expect("a call is JSON");
        // The lock is let go before the frames arrive, because one may lead to another `send`.
        let frames = self.script.lock().expect("the script hasn't panicked")(&call, self.inbox())?;
        frames.iter().for_each(|frame| self.inbox().receive(frame));
        Ok(())
    }

    fn close(&self) {
        self.closes.fetch_add(1, Ordering::Relaxed);
        (self.watcher)(None);
    }
}

/// The function of the page script that `call` runs, or else its method.
pub fn name(call: &Value) -> &str {
    let function = call["params"]["arguments"][0]["value"].as_str();
    function.or(call["method"].as_str()).unwrap_or_default()
}

/// The frame that answers `call`. `result` is JSON text, and may be broken on purpose.
pub fn answer(call: &Value, result: impl AsRef<[u8]>) -> Vec<u8> {
    [format!(r#"{{"id":{},"result":"#, call["id"]).as_bytes(), result.as_ref(), b"}"].concat()
}

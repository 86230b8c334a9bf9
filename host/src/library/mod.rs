//! What the Node addon and the Python extension stand on: the core's bridge, with this host's
//! ports, its own functions and a runtime. It is not a stable API.

mod machine;
mod session;
mod suite;
mod table;
mod tools;

use std::{
    io,
    sync::{Arc, OnceLock},
};

use tabhand_core::{
    Caller,
    library::{Bridge, Message, Ports},
};
use tokio::runtime::{Builder, Runtime};

use crate::{LocalFiles, TokioClock};
pub use table::specs;

/// A [`Bridge`] that runs its own work.
pub struct Engine {
    bridge: Bridge,
    /// Started on first use, so that a program which only imports the package has no threads.
    runtime: OnceLock<Runtime>,
}

impl Engine {
    /// An engine that gives its messages to `post`, from any thread.
    pub fn new(post: impl Fn(Message) + Send + Sync + 'static) -> Self {
        let mut ports = Ports::new(Arc::new(TokioClock));
        ports.caller = || Caller::with_files(Arc::new(LocalFiles::new(".")));
        ports.machine = Some(Arc::new(machine::ThisMachine::default()));
        Self { bridge: Bridge::new(table::FUNCTIONS, ports, post), runtime: OnceLock::new() }
    }

    /// See [`Bridge::call`].
    pub fn call(&self, name: &str, params: &str) -> Message {
        self.bridge.call(name, params)
    }

    /// See [`Bridge::start`]. It fails only if the runtime can't start.
    pub fn start(&self, call: u32, object: u32, name: &str, params: &str) -> io::Result<()> {
        self.runtime()?.spawn(self.bridge.start(call, object, name, params));
        Ok(())
    }

    /// See [`Bridge::cancel`].
    pub fn cancel(&self, call: u32) {
        if let Some(runtime) = self.runtime.get() {
            runtime.spawn(self.bridge.cancel(call));
        }
    }

    /// See [`Bridge::answer`].
    pub fn answer(&self, question: u32, failed: bool, json: &str) {
        self.bridge.answer(question, failed, json);
    }

    /// See [`Bridge::receive`].
    pub fn receive(&self, link: u32, frame: &[u8]) {
        let _timers = self.runtime.get().map(Runtime::enter);
        self.bridge.receive(link, frame);
    }

    /// See [`Bridge::closed`].
    pub fn closed(&self, link: u32, reason: &str) {
        let _timers = self.runtime.get().map(Runtime::enter);
        self.bridge.closed(link, reason);
    }

    fn runtime(&self) -> io::Result<&Runtime> {
        if let Some(runtime) = self.runtime.get() {
            return Ok(runtime);
        }
        let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(4));
        let mut builder = Builder::new_multi_thread();
        let runtime =
            builder.worker_threads(threads).thread_name("tabhand").enable_all().build()?;
        Ok(self.runtime.get_or_init(|| runtime))
    }
}

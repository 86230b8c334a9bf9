//! The Python extension, `tabhand._native`.
//!
//! Messages wait in a queue for Python to take them. No Rust thread ever needs the interpreter,
//! so none can trip over its shutdown, and no Python code runs under a Rust frame, where
//! Playwright's greenlets would switch stacks.

use std::{
    mem::ManuallyDrop,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
};

use pyo3::prelude::*;
use tabhand_core::library;
use tabhand_host::library::Engine;

type Message = (&'static str, u32, String, u32, u32);

fn convert(library::Message { kind, call, json, function, question }: library::Message) -> Message {
    (kind, call, json, function, question)
}

#[derive(Default)]
struct Queue {
    messages: Mutex<Vec<Message>>,
    filled: Condvar,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Vec<Message>> {
        self.messages.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pyclass(frozen, module = "tabhand._native")]
struct Core {
    /// Never dropped: in a forked child, that would end the parent's browsers.
    engine: ManuallyDrop<Engine>,
    queue: Arc<Queue>,
}

#[pymethods]
impl Core {
    #[new]
    fn new() -> Self {
        let queue = Arc::new(Queue::default());
        let outbox = queue.clone();
        let engine = Engine::new(move |message| {
            outbox.lock().push(convert(message));
            outbox.filled.notify_one();
        });
        Self { engine: ManuallyDrop::new(engine), queue }
    }

    fn wait(&self, py: Python<'_>) {
        py.detach(|| drop(self.queue.filled.wait_while(self.queue.lock(), |all| all.is_empty())));
    }

    fn take(&self) -> Vec<Message> {
        std::mem::take(&mut self.queue.lock())
    }

    fn call(&self, py: Python<'_>, name: &str, params: &str) -> Message {
        py.detach(|| convert(self.engine.call(name, params)))
    }

    fn start(&self, call: u32, object: u32, name: &str, params: &str) -> PyResult<()> {
        Ok(self.engine.start(call, object, name, params)?)
    }

    fn cancel(&self, call: u32) {
        self.engine.cancel(call);
    }

    fn answer(&self, question: u32, failed: bool, json: &str) {
        self.engine.answer(question, failed, json);
    }

    fn receive(&self, py: Python<'_>, link: u32, frame: &[u8]) {
        py.detach(|| self.engine.receive(link, frame));
    }

    fn closed(&self, link: u32, reason: &str) {
        self.engine.closed(link, reason);
    }
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Core>()
}

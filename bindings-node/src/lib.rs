//! The Node addon. `js/core.ts` describes it, and the wasm build has the same shape.

use napi::{
    Status,
    bindgen_prelude::Function,
    threadsafe_function::{ThreadsafeFunction, ThreadsafeFunctionCallMode},
};
use napi_derive::napi;
use tabhand_core::library;
use tabhand_host::library::Engine;

#[napi(object)]
pub struct Message {
    pub kind: String,
    pub call: u32,
    pub json: String,
    pub function: u32,
    pub question: u32,
}

impl From<library::Message> for Message {
    fn from(library::Message { kind, call, json, function, question }: library::Message) -> Self {
        Self { kind: kind.to_owned(), call, json, function, question }
    }
}

#[napi]
pub struct Core(Engine);

#[napi]
impl Core {
    #[napi(constructor)]
    pub fn new(listener: Function<Message, ()>) -> napi::Result<Self> {
        // Weak, so that only a call in progress keeps the process alive.
        let listener: ThreadsafeFunction<Message, (), Message, Status, false, true> =
            listener.build_threadsafe_function().weak::<true>().build()?;
        Ok(Self(Engine::new(move |message| {
            listener.call(message.into(), ThreadsafeFunctionCallMode::NonBlocking);
        })))
    }

    #[napi]
    pub fn call(&self, name: String, params: String) -> Message {
        self.0.call(&name, &params).into()
    }

    #[napi]
    pub fn start(&self, call: u32, object: u32, name: String, params: String) -> napi::Result<()> {
        Ok(self.0.start(call, object, &name, &params)?)
    }

    #[napi]
    pub fn cancel(&self, call: u32) {
        self.0.cancel(call);
    }

    #[napi]
    pub fn answer(&self, question: u32, failed: bool, json: String) {
        self.0.answer(question, failed, &json);
    }

    #[napi]
    pub fn receive(&self, link: u32, frame: String) {
        self.0.receive(link, frame.as_bytes());
    }

    #[napi]
    pub fn closed(&self, link: u32, reason: String) {
        self.0.closed(link, &reason);
    }
}

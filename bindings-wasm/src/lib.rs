//! The wasm build. It has the shape of the Node addon, so the two share one TypeScript layer.

mod clock;

use std::sync::Arc;

use js_sys::Function;
use send_wrapper::SendWrapper;
use tabhand_core::library::{Bridge, Message, Ports};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

fn convert(message: &Message) -> JsValue {
    serde_wasm_bindgen::to_value(message).unwrap_or_default()
}

#[wasm_bindgen]
pub struct Core(Bridge);

#[wasm_bindgen]
impl Core {
    /// A panic can't be caught here, so `crashed` is told, and fails the calls that are waiting.
    #[wasm_bindgen(constructor)]
    pub fn new(listener: Function, crashed: Function) -> Self {
        let (listener, crashed) = (SendWrapper::new(listener), SendWrapper::new(crashed));
        std::panic::set_hook(Box::new(move |panic| {
            let _ = crashed.call1(&JsValue::NULL, &panic.to_string().into());
        }));
        Self(Bridge::new(&[], Ports::new(Arc::new(clock::Timers)), move |message| {
            let _ = listener.call1(&JsValue::NULL, &convert(&message));
        }))
    }

    pub fn call(&self, name: &str, params: &str) -> JsValue {
        convert(&self.0.call(name, params))
    }

    pub fn start(&self, call: u32, object: u32, name: &str, params: &str) {
        spawn_local(self.0.start(call, object, name, params));
    }

    pub fn cancel(&self, call: u32) {
        spawn_local(self.0.cancel(call));
    }

    pub fn answer(&self, question: u32, failed: bool, json: &str) {
        self.0.answer(question, failed, json);
    }

    pub fn receive(&self, link: u32, frame: &str) {
        self.0.receive(link, frame.as_bytes());
    }

    pub fn closed(&self, link: u32, reason: &str) {
        self.0.closed(link, reason);
    }
}

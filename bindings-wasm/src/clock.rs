//! Time from the globals that pages, workers and Node all have.

use std::time::Duration;

use futures_channel::oneshot;
use send_wrapper::SendWrapper;
use tabhand_core::ports::{BoxFuture, Clock};
use wasm_bindgen::prelude::*;

/// `setTimeout` fires at once when given more than this.
const LONGEST_MS: f64 = i32::MAX as f64;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(ring: &Closure<dyn FnMut()>, ms: f64) -> JsValue;

    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(timer: &JsValue);

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
}

pub struct Timers;

impl Clock for Timers {
    fn now(&self) -> Duration {
        from_ms(performance_now())
    }

    fn unix_time(&self) -> Duration {
        from_ms(js_sys::Date::now())
    }

    fn sleep(&self, duration: Duration) -> BoxFuture<'static, ()> {
        let (ring, rung) = oneshot::channel();
        let ring = Closure::once(move || _ = ring.send(()));
        let ms = (duration.as_secs_f64() * 1e3).ceil().min(LONGEST_MS);
        let timer = Timer { handle: set_timeout(&ring, ms), _ring: ring };
        Box::pin(SendWrapper::new(async move {
            let _timer = timer;
            let _ = rung.await;
        }))
    }
}

fn from_ms(ms: f64) -> Duration {
    Duration::from_micros((ms * 1e3) as u64)
}

/// Cleared when dropped, or an unused deadline would keep Node alive.
struct Timer {
    handle: JsValue,
    _ring: Closure<dyn FnMut()>,
}

impl Drop for Timer {
    fn drop(&mut self) {
        clear_timeout(&self.handle);
    }
}

//! asmlab for the browser. A call is JSON in and JSON out; `web/src/runtime/protocol.ts` lists them.

mod blocks;
mod calls;
mod catalogue;
mod desk;
mod editing;
mod game;
mod listing_colours;
mod reading;
mod session;
mod typing;

use std::cell::RefCell;
use std::time::Duration;

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

pub use self::calls::Runtime;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds_since_start() -> f64;
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn milliseconds_since_1970() -> f64;
}

thread_local! {
    static RUNTIME: RefCell<Runtime> = RefCell::new(Runtime::new(
        || Duration::from_secs_f64(milliseconds_since_start() / 1e3),
        || milliseconds_since_1970() as u64,
    ));
}

/// Answers a request with `{"value": ...}` or `{"error": ...}`.
pub fn reply(request: &str, answer: impl FnOnce(&mut Runtime, &str) -> Result<Value, String>) -> String {
    match RUNTIME.with_borrow_mut(|runtime| answer(runtime, request)) {
        Ok(value) => json!({ "value": value }),
        Err(error) => json!({ "error": error }),
    }
    .to_string()
}

/// What a session has printed since the last call.
#[wasm_bindgen]
pub fn take_output(session: u32) -> Vec<u8> {
    RUNTIME.with_borrow_mut(|runtime| runtime.take_output(session))
}

/// The cells of a session's last frame, as red, green, blue and alpha.
#[wasm_bindgen]
pub fn take_frame(session: u32) -> Vec<u8> {
    RUNTIME.with_borrow_mut(|runtime| runtime.frame_cells(session))
}

//! asmlab for the browser. A call is JSON in and JSON out; `protocol` lists them.

mod analysis;
mod blocks;
mod cards;
mod catalogue;
mod files;
mod game;
mod offers;
mod project;
mod protocol;
mod reading;
mod run;
mod runtime;
mod settings;
mod specs;

use std::cell::RefCell;
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

pub use self::protocol::{Answer, answer_book, answer_playground};
pub use self::runtime::Runtime;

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

/// Answers the call of a name with `{"value": ...}` or `{"error": ...}`, by the first of `answers` that knows it.
pub fn reply(name: &str, request: &str, answers: &[Answer]) -> String {
    let answer =
        RUNTIME.with_borrow_mut(|runtime| answers.iter().find_map(|answer| answer(runtime, name, request)));
    match answer.unwrap_or_else(|| Err(format!("this runtime has no call {name}"))) {
        Ok(value) => format!("{{\"value\":{value}}}"),
        Err(error) => format!("{{\"error\":{}}}", serde_json::Value::from(error)),
    }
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

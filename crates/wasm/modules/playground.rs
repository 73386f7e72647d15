//! What the playground loads.

use asmlab_wasm::{Runtime, reply};
use wasm_bindgen::prelude::wasm_bindgen;

/// Answers a request.
#[wasm_bindgen]
pub fn call(request: &str) -> String {
    reply(request, Runtime::answer)
}

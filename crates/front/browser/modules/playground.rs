//! What the playground loads.

use asmlab_browser::{answer_book, answer_playground, reply};
use wasm_bindgen::prelude::wasm_bindgen;

/// Answers a request.
#[wasm_bindgen]
pub fn call(name: &str, request: &str) -> String {
    asmlab_registry::families::load(asmlab_registry::TARGETS);
    asmlab_core::load_tools();
    reply(name, request, &[answer_book, answer_playground])
}

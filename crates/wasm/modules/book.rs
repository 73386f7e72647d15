//! What a book's pages load. It leaves out all that only the playground asks for, to stay small.

use asmlab_wasm::{Runtime, reply};
use wasm_bindgen::prelude::wasm_bindgen;

/// Answers a request.
#[wasm_bindgen]
pub fn call(request: &str) -> String {
    reply(request, Runtime::answer_for_book)
}

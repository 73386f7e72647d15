//! What a book's pages load. It leaves out all that only the playground asks for, to stay small.

use asmlab_browser::{answer_book, reply};
use wasm_bindgen::prelude::wasm_bindgen;

/// Answers a request.
#[wasm_bindgen]
pub fn call(name: &str, request: &str) -> String {
    reply(name, request, &[answer_book])
}

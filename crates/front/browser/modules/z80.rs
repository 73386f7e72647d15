//! What a book's pages load for the Z80 and the 8080, without the models.

use asmlab_browser::{answer_book, reply};
use asmlab_registry::families;
use wasm_bindgen::prelude::wasm_bindgen;

/// Answers a request.
#[wasm_bindgen]
pub fn call(name: &str, request: &str) -> String {
    families::load(families::Z80);
    reply(name, request, &[answer_book])
}

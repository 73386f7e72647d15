//! What a book's pages load for the 68000.

use asmlab_browser::{answer_book, reply};
use asmlab_registry::families;
use wasm_bindgen::prelude::wasm_bindgen;

/// Answers a request.
#[wasm_bindgen]
pub fn call(name: &str, request: &str) -> String {
    families::load(families::M68K);
    asmlab_core::load_tools();
    reply(name, request, &[answer_book])
}

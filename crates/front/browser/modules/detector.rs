//! The detector of encodings, which only the playground's Open needs. Its tables are too large for a book's runtime.

use wasm_bindgen::prelude::wasm_bindgen;

/// The name of the encoding that a file looks like.
#[wasm_bindgen]
pub fn detect(bytes: &[u8]) -> String {
    asmlab_core::encoding::detect(bytes).name().to_owned()
}

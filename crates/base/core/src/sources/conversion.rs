//! Converting between text and a known encoding.
//!
//! The tables of `encoding_rs` would make a book's runtime too large. It follows the web's standard, so in a
//! browser the same work is left to `web/src/runtime/encodings.ts`, and no other code may convert with it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// The text of a whole string, with no regard for a byte order mark.
pub fn text_of(encoding: &'static Encoding, bytes: &[u8]) -> String {
    if encoding == UTF_8 || (encoding.is_ascii_compatible() && bytes.is_ascii()) {
        return String::from_utf8_lossy(bytes).into_owned();
    }
    tables::decode(encoding, bytes, true)
}

/// The text of the whole characters, and the bytes at the end which only begin one.
pub fn whole_characters<'b>(encoding: &'static Encoding, bytes: &'b [u8]) -> (String, &'b [u8]) {
    if encoding.is_ascii_compatible() && bytes.is_ascii() {
        return (text_of(encoding, bytes), &[]);
    }
    let text = tables::decode(encoding, bytes, false);
    let end = (0..=bytes.len()).rev().take(4).find(|&end| text_of(encoding, &bytes[..end]) == text);
    (text, &bytes[end.unwrap_or(bytes.len())..])
}

/// The bytes of a text, unless the encoding lacks one of its characters. UTF-16 gives those of UTF-8.
pub fn bytes_of<'t>(encoding: &'static Encoding, text: &'t str) -> Option<Cow<'t, [u8]>> {
    if encoding.output_encoding() == UTF_8 || text.is_ascii() {
        return Some(text.as_bytes().into());
    }
    tables::encode(encoding, text).map(Cow::Owned)
}

#[cfg(not(target_arch = "wasm32"))]
mod tables {
    use encoding_rs::Encoding;

    pub(super) fn decode(encoding: &'static Encoding, bytes: &[u8], is_all: bool) -> String {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let _ = decoder.decode_to_string(bytes, &mut text, is_all);
        text
    }

    pub(super) fn encode(encoding: &'static Encoding, text: &str) -> Option<Vec<u8>> {
        let (bytes, _, has_gaps) = encoding.encode(text);
        (!has_gaps).then(|| bytes.into_owned())
    }
}

#[cfg(target_arch = "wasm32")]
mod tables {
    use encoding_rs::Encoding;
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(js_namespace = encodings)]
    extern "C" {
        #[wasm_bindgen(js_name = decode)]
        fn decode_by_name(name: &str, bytes: &[u8], is_all: bool) -> String;
        #[wasm_bindgen(js_name = encode)]
        fn encode_by_name(name: &str, text: &str) -> Option<Vec<u8>>;
    }

    pub(super) fn decode(encoding: &'static Encoding, bytes: &[u8], is_all: bool) -> String {
        decode_by_name(encoding.name(), bytes, is_all)
    }

    pub(super) fn encode(encoding: &'static Encoding, text: &str) -> Option<Vec<u8>> {
        encode_by_name(encoding.name(), text)
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_character_that_is_only_begun_is_held_back() {
        for (encoding, bytes, text, rest) in [
            (UTF_8, &b"a\xc3\xc3\xa9\xe2\x82"[..], "a\u{fffd}é", &b"\xe2\x82"[..]),
            (GBK, b"\xc4\xe3\xba", "你", b"\xba"),
            (WINDOWS_1252, b"\xe9", "é", b""),
        ] {
            assert_eq!(whole_characters(encoding, bytes), (text.to_owned(), rest));
        }
    }
}

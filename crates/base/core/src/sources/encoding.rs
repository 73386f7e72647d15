//! The one place where a file's bytes become text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

pub use super::conversion::{bytes_of, text_of, whole_characters};
use super::text::quoted;

/// Without a Western hint, the detector reads `£5` as `Ł5`. With it, it still finds GBK, Shift-JIS and Cyrillic.
const HINT: &[u8] = b"uk";

/// A file's text with line feeds as the only line ending, and the encoding in which it was read.
///
/// A byte order mark decides, then `named`, and then the detector.
pub fn decode_as(bytes: &[u8], named: Option<&'static Encoding>) -> (String, &'static Encoding) {
    // A browser has the detector in a module of its own, and names the encoding of all that is not UTF-8.
    let unnamed = || if cfg!(target_arch = "wasm32") { UTF_8 } else { detect(bytes) };
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (named.unwrap_or_else(unnamed), 0));
    let text = text_of(encoding, &bytes[mark..]);
    // DOS and CP/M end a text with this mark.
    let text = text.trim_end_matches('\u{1a}');
    let text =
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
    (text, encoding)
}

/// The text of a file whose encoding nobody has named.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(bytes, None).0
}

/// What a file without a byte order mark looks like.
pub fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(HINT), Utf8Detection::Allow)
}

/// The encoding that the web knows by this name. The error is a cause, for a message.
pub fn named(name: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        format!(
            "there is no encoding {}: try utf-8, utf-16le, windows-1252, windows-1251, gbk or shift_jis",
            quoted(name)
        )
    })
}

/// What to say of a text that holds the signs of having been read in the wrong encoding.
pub fn advice(text: &str) -> Option<&'static str> {
    text.contains(['\0', char::REPLACEMENT_CHARACTER])
        .then_some("this is not readable as text: if it is text, name its encoding with `--encoding`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let clean = "a: “é” £5\nb\n";
        let utf16 = |unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("\u{feff}{clean}").encode_utf16().flat_map(unit).collect()
        };
        for bytes in [
            "\u{feff}a: “é” £5\r\nb\r\n".as_bytes().to_vec(),
            b"a: \x93\xe9\x94 \xa35\rb\r\x1a".to_vec(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), clean, "{bytes:x?}");
        }
    }

    #[test]
    fn a_name_overrules_the_detector_but_not_a_mark() {
        let koi8 = named("KOI8-R").ok();
        assert_eq!(decode_as(b"\xc4\xc1", koi8).0, "да");
        assert_eq!(decode_as("\u{feff}да".as_bytes(), koi8).0, "да");
    }
}

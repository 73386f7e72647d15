//! Decoding a stream by whole lines, as its bytes arrive.

use asmlab_core::text::decode;

#[derive(Default)]
pub struct ArrivingText {
    /// The bytes of a line that is not yet whole.
    unfinished: Vec<u8>,
    encoding: Option<Encoding>,
}

/// Enough about a text to find its lines before it is decoded.
#[derive(Clone, Copy)]
struct Encoding {
    mark: &'static [u8],
    line_feed: &'static [u8],
}

impl Encoding {
    fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0xff, 0xfe, ..] | [1..0x80, 0, ..] => Some(Self { mark: b"\xff\xfe", line_feed: b"\n\0" }),
            [0xfe, 0xff, ..] | [0, 1..0x80, ..] => Some(Self { mark: b"\xfe\xff", line_feed: b"\0\n" }),
            [_, _, ..] => Some(Self { mark: b"", line_feed: b"\n" }),
            _ => None,
        }
    }
}

impl ArrivingText {
    /// The lines that `chunk` completes. An empty one completes the last.
    pub fn take_in(&mut self, chunk: &[u8]) -> String {
        self.unfinished.extend_from_slice(chunk);
        self.encoding = self.encoding.or_else(|| Encoding::of(&self.unfinished));
        let whole = match self.encoding {
            _ if chunk.is_empty() => self.unfinished.len(),
            Some(Encoding { line_feed, .. }) => (self.unfinished.chunks(line_feed.len()))
                .rposition(|unit| unit == line_feed)
                .map_or(0, |index| (index + 1) * line_feed.len()),
            None => 0,
        };
        let mark = self.encoding.map_or(&[][..], |encoding| encoding.mark);
        let bytes: Vec<u8> = mark.iter().copied().chain(self.unfinished.drain(..whole)).collect();
        decode(&bytes)
    }

    pub fn bytes_held(&self) -> usize {
        self.unfinished.len()
    }
}

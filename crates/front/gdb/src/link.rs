//! The bytes to and from gdb.

use std::collections::VecDeque;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::time::Duration;

use asmlab_terminal::pipes::Reader;
use gdbstub::conn::Connection;

/// The most bytes of text in one packet.
const LONGEST_TEXT: usize = 1024;

pub(crate) struct Link<'w> {
    reader: Reader,
    unread: VecDeque<u8>,
    writer: BufWriter<Box<dyn Write + 'w>>,
}

impl<'w> Link<'w> {
    pub(crate) fn new(input: impl Read + Send + 'static, output: impl Write + 'w) -> Self {
        Self {
            reader: Reader::start(input),
            unread: VecDeque::new(),
            writer: BufWriter::new(Box::new(output)),
        }
    }

    /// The next byte, if one comes in time. The end of the input is an error.
    pub(crate) fn byte_within(&mut self, patience: Duration) -> io::Result<Option<u8>> {
        if self.unread.is_empty() {
            // gdbstub leaves the acknowledgement of a motion unflushed.
            self.writer.flush()?;
            match self.reader.next_within(patience) {
                Some(bytes) if bytes.is_empty() => return Err(ErrorKind::UnexpectedEof.into()),
                bytes => self.unread.extend(bytes.unwrap_or_default()),
            }
        }
        Ok(self.unread.pop_front())
    }

    /// Shows text on gdb's console. The protocol allows that while the guest runs, but gdbstub has no call for it.
    pub(crate) fn show(&mut self, text: &[u8]) -> io::Result<()> {
        text.chunks(LONGEST_TEXT).try_for_each(|chunk| {
            let digits: String = chunk.iter().map(|byte| format!("{byte:02x}")).collect();
            let checksum = digits.bytes().fold(b'O', u8::wrapping_add);
            write!(self.writer, "$O{digits}#{checksum:02x}")
        })
    }
}

impl Connection for Link<'_> {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        self.writer.write_all(&[byte])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

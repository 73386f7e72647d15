//! The standard streams, as the guest and the tool's messages share them.

use std::io::{self, BufRead, BufReader, Read, StdinLock, Write};

use asmlab_core::Stream;
use asmlab_session::QueueHost;

/// Enough that a guest which reads a redirected file in one call gets all of it.
const LARGEST_READ: usize = 4 << 20;

pub(super) struct Console {
    messages: Stream,
    output_is_closed: bool,
    input: Option<BufReader<StdinLock<'static>>>,
}

impl Console {
    pub(super) fn new(messages_are_errors: bool) -> Self {
        let messages = if messages_are_errors { Stream::Error } else { Stream::Output };
        Self { messages, output_is_closed: false, input: None }
    }

    /// Writes at once: a script may kill the run, and still wants what was printed.
    pub(super) fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        match stream {
            Stream::Output if self.output_is_closed => Ok(()),
            Stream::Output => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Stream::Error => io::stderr().write_all(bytes),
        }
    }

    /// Writes a message of the tool's.
    pub(super) fn say(&mut self, text: &str) -> io::Result<()> {
        self.write(self.messages, text.as_bytes())
    }

    pub(super) fn line(&mut self, text: &str) -> io::Result<()> {
        self.say(&format!("{text}\n"))
    }

    /// Drops whatever goes to standard output from now on.
    pub(super) fn close_output(&mut self) {
        self.output_is_closed = true;
    }

    /// Waits for the next byte of standard input.
    pub(super) fn next_byte(&mut self) -> Option<u8> {
        self.input().bytes().next()?.ok()
    }

    fn input(&mut self) -> &mut BufReader<StdinLock<'static>> {
        self.input.get_or_insert_with(|| BufReader::with_capacity(LARGEST_READ, io::stdin().lock()))
    }

    /// Waits for more of standard input, and gives it to the guest.
    pub(super) fn feed(&mut self, host: &mut QueueHost) {
        let input = self.input();
        // Input that cannot be read has ended.
        let chunk = input.fill_buf().unwrap_or_default();
        let length = chunk.len();
        if length == 0 {
            host.end_input()
        } else {
            host.feed(chunk)
        }
        input.consume(length);
    }
}

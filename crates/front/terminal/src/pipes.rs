//! The standard streams as a front end: full speed, in virtual time.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use asmlab_core::Stream;
use asmlab_session::{Progress, QueueHost, Session};
use asmlab_system::signals;

use crate::wall_clock::WallClock;

const LARGEST_WRITE: usize = 64 << 10;
/// A write this small fits in a pipe, unless its reader has long stopped reading.
const SMALL_WRITE: usize = 4 << 10;
/// Enough that a guest which reads a redirected file in one call gets all of it.
const LARGEST_READ: usize = 4 << 20;
/// The longest that output is held back.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// Where a guest's output goes and its input comes from.
pub trait Streams {
    /// The most virtual time that the guest may run without [`Streams::attend`] being called.
    fn slice_time(&self) -> Option<Duration>;

    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()>;

    /// Gives the guest what it needs to go on after a slice, or returns early on a signal.
    fn attend(&mut self, session: &mut Session, progress: &Progress) -> io::Result<()>;

    /// Shows the final state.
    fn close(&mut self, session: &Session) -> io::Result<()>;
}

#[derive(Default)]
pub struct Pipes {
    /// Output not yet written, all of it for one stream, so that the two stay in order.
    pending: Option<(Stream, Instant, Vec<u8>)>,
    reader: Option<Reader>,
    /// Whether the last byte on standard output left a line open.
    line_is_open: bool,
    clock: Option<WallClock>,
}

impl Pipes {
    /// Streams on which the guest keeps to the wall clock all the same.
    pub fn paced() -> Self {
        Self { clock: Some(WallClock::at(Duration::ZERO)), ..Self::default() }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let Some((stream, _, bytes)) = self.pending.take() else { return Ok(()) };
        let write = |mut sink: Box<dyn Write>, is_terminal: bool| {
            let mut write = || sink.write_all(&bytes).and_then(|()| sink.flush());
            if is_terminal || bytes.len() <= SMALL_WRITE { write() } else { signals::killable(write) }
        };
        match stream {
            Stream::Output => write(Box::new(io::stdout()), io::stdout().is_terminal()),
            Stream::Error => write(Box::new(io::stderr()), io::stderr().is_terminal()),
        }
    }

    pub fn line_is_open(&self) -> bool {
        self.line_is_open
    }

    /// The terminal has shown the Enter that ended a line.
    pub fn note_typed_line(&mut self) {
        self.line_is_open &= !io::stdout().is_terminal();
    }

    pub fn flush_if_due(&mut self) -> io::Result<()> {
        let is_due = |(_, since, _): &(Stream, Instant, Vec<u8>)| since.elapsed() >= FLUSH_INTERVAL;
        if self.pending.as_ref().is_some_and(is_due) { self.flush() } else { Ok(()) }
    }

    /// Waits for more of standard input, and gives it to the guest.
    pub fn read(&mut self, host: &mut QueueHost) -> io::Result<()> {
        self.flush()?;
        match self.reader.get_or_insert_with(|| Reader::start(io::stdin())).next() {
            Some(bytes) if bytes.is_empty() => host.end_input(),
            Some(bytes) => host.feed(&bytes),
            None => {}
        }
        if io::stdin().is_terminal() {
            self.note_typed_line();
        }
        Ok(())
    }
}

impl Streams for Pipes {
    fn slice_time(&self) -> Option<Duration> {
        self.clock.as_ref().map(WallClock::slice)
    }

    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        let pending = self.pending.as_ref();
        if pending.is_some_and(|(other, _, held)| *other != stream || held.len() >= LARGEST_WRITE) {
            self.flush()?;
        }
        if let (Stream::Output, Some(&last)) = (stream, bytes.iter().rfind(|&&byte| byte != b'\r')) {
            self.line_is_open = last != b'\n';
        }
        self.pending.get_or_insert_with(|| (stream, Instant::now(), Vec::new())).2.extend_from_slice(bytes);
        Ok(())
    }

    fn attend(&mut self, session: &mut Session, progress: &Progress) -> io::Result<()> {
        match progress {
            Progress::Sleeping(until) => session.wait_until(*until),
            Progress::Waiting(_) => self.read(&mut session.host)?,
            Progress::Running | Progress::Breakpoint | Progress::Ended(_) => {}
        }
        if let Some(clock) = &mut self.clock {
            thread::sleep(clock.due(session.machine.now()).saturating_duration_since(Instant::now()));
        }
        self.flush_if_due()
    }

    fn close(&mut self, _: &Session) -> io::Result<()> {
        // The prompt, or our message, should start on a line of its own.
        if self.line_is_open && io::stdout().is_terminal() && io::stderr().is_terminal() {
            self.write(Stream::Error, b"\n")?;
        }
        self.flush()
    }
}

/// Reads a stream on a thread, so that the wait can end on a signal. It reads only when asked,
/// and so never takes keys that are meant for the keyboard device.
pub struct Reader {
    requests: Sender<()>,
    chunks: Receiver<Vec<u8>>,
    /// Whether a request is still to be answered.
    has_asked: bool,
}

impl Reader {
    pub fn start(stream: impl Read + Send + 'static) -> Self {
        let mut input = BufReader::with_capacity(LARGEST_READ, stream);
        let mut read = move || {
            // Input that cannot be read has ended.
            let chunk = input.fill_buf().map(<[u8]>::to_vec).unwrap_or_default();
            input.consume(chunk.len());
            chunk
        };
        let ((requests, asked), (answer, chunks)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || asked.into_iter().try_for_each(|()| answer.send(read())));
        Self { requests, chunks, has_asked: false }
    }

    /// The next bytes, which are none at the end of the input; `None` if a signal came first.
    pub(crate) fn next(&mut self) -> Option<Vec<u8>> {
        while signals::received().is_none() {
            if let Some(chunk) = self.next_within(signals::PATIENCE) {
                return Some(chunk);
            }
        }
        None
    }

    /// The same; `None` if they have not come in this time.
    pub fn next_within(&mut self, patience: Duration) -> Option<Vec<u8>> {
        if !std::mem::replace(&mut self.has_asked, true) {
            let _ = self.requests.send(());
        }
        let chunk = self.chunks.recv_timeout(patience);
        self.has_asked = chunk == Err(RecvTimeoutError::Timeout);
        (!self.has_asked).then(|| chunk.unwrap_or_default())
    }
}

//! The console: keys from a person or a pipe, and output for today's terminals.

mod idleness;
mod line_editor;
mod terminal;
mod trial;

use std::collections::VecDeque;

use asmlab_core::{Host, Input, Stop, Stream, Wanted};
use asmlab_z80::Cpu;

use self::idleness::Idleness;
pub(crate) use self::line_editor::Line;
pub use self::terminal::TerminalType;
use self::terminal::Translator;
use crate::cpm::system::Outcome;

const RETURN: u8 = b'\r';
const CHUNK: usize = 4096;
/// A compiler polls for Ctrl-C, and should leave the keyboard of a build alone. A program that has
/// polled this often straight after some other call, as a game does between frames, is taken to want it.
const MOST_CASUAL_POLLS: u64 = 20_000;

#[derive(Clone, Default)]
pub(crate) struct Console {
    translator: Translator,
    /// The keys that a poll may see.
    typed: VecDeque<u8>,
    /// The piped bytes that have yet to be typed.
    piped: VecDeque<u8>,
    last_piped: Option<u8>,
    /// The line being edited.
    line: Vec<u8>,
    idleness: Idleness,
    polls: u64,
}

impl Console {
    /// `is_watched` says that a person follows the program at its original speed.
    pub(crate) fn new(terminal: TerminalType, is_watched: bool) -> Self {
        let polls = if is_watched { MOST_CASUAL_POLLS } else { 0 };
        Self { translator: Translator::new(terminal), polls, ..Self::default() }
    }

    pub(crate) fn print(&mut self, bytes: &[u8], host: &mut dyn Host) {
        self.note_activity();
        host.write(Stream::Output, self.translator.translate(bytes));
    }

    /// The program has done something besides polling.
    pub(crate) fn note_activity(&mut self) {
        self.idleness = Idleness::default();
    }

    /// Forgets what the last program did to the terminal.
    pub(crate) fn reset(&mut self) {
        self.translator.reset();
    }

    /// Whether some of a key's codes have yet to be read.
    pub(crate) fn has_typed(&self) -> bool {
        !self.typed.is_empty()
    }

    /// Waits for a key. The end of the input ends the run.
    pub(crate) fn read(&mut self, host: &mut dyn Host) -> Outcome<u8> {
        self.note_activity();
        loop {
            if let Some(key) = self.typed.pop_front() {
                return Ok(key);
            } else if host.expects_keys() {
                let key = host.take_key().ok_or(Stop::NeedsInput(Wanted::Key))?;
                self.typed.extend(self.translator.codes_of(key));
            } else if !self.type_piped_byte(host)? {
                return Err(Stop::Exit(0));
            }
        }
    }

    /// Whether a key is waiting.
    ///
    /// A piped byte is typed only for a program that waits for it. BASIC looks for Ctrl-C after every
    /// statement and throws away what it finds, which would be the rest of its script.
    pub(crate) fn poll(&mut self, cpu: &Cpu, host: &mut dyn Host) -> Outcome<bool> {
        if !self.typed.is_empty() {
            return Ok(true);
        }
        let is_waiting = self.idleness.note_poll(cpu);
        self.polls += u64::from(self.idleness.polls == 1);
        if host.expects_keys() {
            if is_waiting {
                host.note_clock_use();
            }
            if is_waiting || self.polls > MOST_CASUAL_POLLS || host.has_key() {
                self.typed.extend(host.take_key().into_iter().flat_map(|key| self.translator.codes_of(key)));
            }
        } else if is_waiting && (self.last_piped.is_some() || self.idleness.is_long()) {
            // Until the pipe has given something, it may be a build's, which never will.
            if !self.type_piped_byte(host)? && self.idleness.is_for_good() {
                return Err(Stop::Exit(0));
            }
        }
        Ok(!self.typed.is_empty())
    }

    /// Returns false at the end of the input. Each line ends with Return, the last one too.
    fn type_piped_byte(&mut self, host: &mut dyn Host) -> Outcome<bool> {
        loop {
            let Some(byte) = self.piped.pop_front() else {
                match host.read_bytes(CHUNK) {
                    Input::Pending => return Err(Stop::NeedsInput(Wanted::Line)),
                    Input::Data(bytes) => match bytes.strip_prefix("\u{feff}".as_bytes()) {
                        Some(rest) if self.last_piped.is_none() => self.piped.extend(rest),
                        _ => self.piped.extend(bytes),
                    },
                    Input::End if matches!(self.last_piped, None | Some(RETURN | b'\n')) => return Ok(false),
                    Input::End => self.piped.push_back(b'\n'),
                }
                continue;
            };
            if (self.last_piped.replace(byte), byte) != (Some(RETURN), b'\n') {
                self.typed.push_back(if byte == b'\n' { RETURN } else { byte });
                return Ok(true);
            }
        }
    }
}

//! Lines, numbers and typed keys.

use asmlab_core::text::{decode, quoted};
use asmlab_core::{Host, Input, Key, Shortage, Stop, Wanted};

use super::{Outcome, System};
use crate::system::window::{byte_of, bytes_of};

const LONGEST_LINE: usize = 79;
const RETURN: u8 = b'\r';
const NO_KEY: Shortage =
    Shortage { name: "no-input", cause: "the program waits for a key, and no more will come" };

#[derive(Clone)]
pub(in crate::system) struct Typing {
    /// A key that has been noticed but not read.
    pending: Option<u8>,
    echoes: bool,
    echoes_line_feed: bool,
    on_terminal: bool,
    had_keyboard: bool,
    /// The address of a task 18 that has printed its text and waits for its number.
    prompted: Option<u32>,
}

impl Typing {
    pub(in crate::system) fn new(on_terminal: bool) -> Self {
        Self {
            pending: None,
            echoes: true,
            echoes_line_feed: true,
            on_terminal,
            had_keyboard: false,
            prompted: None,
        }
    }

    /// Windows keeps only the last key, so those that steered a game do not answer its next question.
    pub(super) fn keep_last_key(&mut self, host: &mut dyn Host) {
        self.had_keyboard |= host.expects_keys();
        self.pending = std::iter::from_fn(|| next_key(host)).last().or(self.pending);
    }
}

fn next_key(host: &mut dyn Host) -> Option<u8> {
    let typed = std::iter::from_fn(|| host.take_key()).find_map(Key::typed)?;
    Some(if typed == '\n' { RETURN } else { byte_of(typed) })
}

impl System {
    pub(super) fn input_task(&mut self, task: u8, host: &mut dyn Host) -> Outcome {
        self.typing.had_keyboard |= host.expects_keys();
        match (task, if matches!(task, 12 | 16) { self.byte(1) } else { 0 }) {
            (2, _) => {
                let mut line = self.read_line(host, "a line")?;
                self.set_long(1, line.len() as u32);
                line.push(0);
                self.store(self.pointer(1), &line)?;
            }
            (4 | 18, _) => {
                if task == 18 && self.typing.prompted.replace(self.cpu.pc) != Some(self.cpu.pc) {
                    self.window.print(&self.string(1)?);
                }
                let line = self.read_line(host, "a number")?;
                self.typing.prompted = None;
                let number = self.parse_number(&line);
                self.set_long(1, number);
            }
            (5, _) => self.read_key(host)?,
            (7, _) => {
                host.note_clock_use();
                // A game must not stand still for a pipe that may never be written to.
                let takes_pipe = !self.typing.had_keyboard && !self.window.is_on();
                self.notice_key(host, takes_pipe)?;
                self.set_byte(1, self.typing.pending.is_some().into());
            }
            (12, setting) => self.typing.echoes = setting != 0,
            (_, setting @ (2 | 3)) => self.typing.echoes_line_feed = setting == 3,
            // The rest of task 16 is for a blinking prompt, for which a console has its cursor.
            _ => {}
        }
        Ok(())
    }

    /// Looks for a key: on the keyboard if there is one, and else on the console.
    fn notice_key(&mut self, host: &mut dyn Host, takes_pipe: bool) -> Outcome {
        if host.expects_keys() {
            self.typing.pending = self.typing.pending.or_else(|| next_key(host));
            return Ok(());
        }
        while takes_pipe && self.typing.pending.is_none() {
            self.typing.pending = match host.read_bytes(1) {
                Input::Pending => return Err(Stop::NeedsInput(Wanted::Line)),
                Input::End => break,
                Input::Data(bytes) => match bytes[..] {
                    [b'\n'] => Some(RETURN),
                    _ => bytes.first().copied().filter(|&byte| byte != RETURN),
                },
            };
        }
        Ok(())
    }

    fn read_key(&mut self, host: &mut dyn Host) -> Outcome {
        let has_keyboard = host.expects_keys();
        self.notice_key(host, true)?;
        let Some(key) = self.typing.pending.take() else {
            if has_keyboard {
                return Err(self.next_wakening(host).map_or(Stop::NeedsInput(Wanted::Key), Stop::Sleep));
            }
            self.shortage = Some(NO_KEY);
            return Err(Stop::Halt);
        };
        self.set_byte(1, key);
        let echo: &[u8] = if key == RETURN && self.typing.echoes_line_feed { b"\r\n" } else { &[key] };
        match (self.typing.echoes, self.typing.on_terminal) {
            (true, true) => self.window.print(echo),
            (true, false) => self.window.echo(echo),
            _ => {}
        }
        Ok(())
    }

    /// `None` at the end of the input.
    pub(super) fn console_line(&mut self, host: &mut dyn Host) -> Outcome<Option<String>> {
        let first = self.typing.pending.filter(|_| !self.typing.had_keyboard);
        let line = match if first == Some(RETURN) { Input::Data(Vec::new()) } else { host.read_line() } {
            Input::Pending => return Err(Stop::NeedsInput(Wanted::Line)),
            Input::End if first.is_none() => return Ok(None),
            Input::End => Vec::new(),
            Input::Data(line) => line,
        };
        self.typing.pending = None;
        Ok(Some(decode(&first.filter(|&key| key != RETURN).into_iter().chain(line).collect::<Vec<_>>())))
    }

    fn read_line(&mut self, host: &mut dyn Host, what: &str) -> Outcome<Vec<u8>> {
        let Some(line) = self.console_line(host)? else {
            let message = format!("task {} reads {what}, but the input has ended", self.byte(0));
            return Err(self.fail(message, "give the program more input, or make it stop reading sooner; a line comes from the console, not from scripted keys"));
        };
        let line = bytes_of(&line, LONGEST_LINE);
        if self.typing.echoes {
            self.window.echo(&line);
        }
        self.window.end_typed_line();
        Ok(line)
    }

    /// As C's `atoi` does: the digits at the start, or else 0.
    fn parse_number(&mut self, line: &[u8]) -> u32 {
        let (is_negative, rest) = match line.trim_ascii_start() {
            [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
            rest => (false, rest),
        };
        if !rest.first().is_some_and(u8::is_ascii_digit) {
            let message = || format!("{} is no number, so it is read as 0", quoted(&decode(line)));
            self.warn_once("number", message, "give a whole number in decimal");
        }
        let digits = rest.iter().map_while(|&byte| char::from(byte).to_digit(10));
        let number = digits.fold(0_u32, |number, digit| number.wrapping_mul(10).wrapping_add(digit));
        if is_negative { number.wrapping_neg() } else { number }
    }
}

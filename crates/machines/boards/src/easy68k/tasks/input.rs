//! Lines, numbers and typed keys.

use std::collections::VecDeque;

use asmlab_core::text::quoted;
use asmlab_core::{Host, Input, Key, Shortage, Stop, Wanted};

use super::{Outcome, System};
use crate::easy68k::window::CharacterSet;

const LONGEST_LINE: usize = 79;
const RETURN: u8 = b'\r';
const NO_KEY: Shortage =
    Shortage { name: "no-input", cause: "the program waits for a key, and no more will come" };

#[derive(Clone, Default)]
pub(in crate::easy68k) struct Typing {
    /// The bytes of a key that has been noticed but not read.
    pending: VecDeque<u8>,
    /// The console's bytes of a character that is not yet whole.
    arriving: Vec<u8>,
    echoes: bool,
    echoes_line_feed: bool,
    on_terminal: bool,
    had_keyboard: bool,
    /// The address of a task 18 that has printed its text and waits for its number.
    prompted: Option<u32>,
}

impl Typing {
    pub(in crate::easy68k) fn new(on_terminal: bool) -> Self {
        Self { echoes: true, echoes_line_feed: true, on_terminal, ..Self::default() }
    }

    /// Windows keeps only the last key, so those that steered a game do not answer its next question.
    pub(super) fn keep_last_key(&mut self, host: &mut dyn Host, characters: &mut CharacterSet) {
        self.had_keyboard |= host.expects_keys();
        if let Some(last) = std::iter::from_fn(|| next_key(host)).last() {
            self.notice(last.to_string().as_bytes(), characters);
        }
    }

    fn notice(&mut self, key: &[u8], characters: &mut CharacterSet) {
        self.pending = if key == b"\n" { vec![RETURN] } else { characters.typed(key) }.into();
    }
}

fn next_key(host: &mut dyn Host) -> Option<char> {
    std::iter::from_fn(|| host.take_key()).find_map(Key::typed)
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
                self.set_byte(1, (!self.typing.pending.is_empty()).into());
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
        let (typing, characters) = (&mut self.typing, &mut self.window.characters);
        if host.expects_keys() {
            if typing.pending.is_empty()
                && let Some(key) = next_key(host)
            {
                typing.notice(key.to_string().as_bytes(), characters);
            }
            return Ok(());
        }
        while takes_pipe && typing.pending.is_empty() {
            match host.read_bytes(1) {
                Input::Pending => return Err(Stop::NeedsInput(Wanted::Line)),
                Input::End if typing.arriving.is_empty() => break,
                Input::End => {}
                Input::Data(bytes) => {
                    typing.arriving.extend(bytes.into_iter().filter(|&byte| byte != RETURN));
                    if str::from_utf8(&typing.arriving).is_err_and(|error| error.error_len().is_none()) {
                        continue;
                    }
                }
            }
            let key = std::mem::take(&mut typing.arriving);
            typing.notice(&key, characters);
        }
        Ok(())
    }

    fn read_key(&mut self, host: &mut dyn Host) -> Outcome {
        let has_keyboard = host.expects_keys();
        self.notice_key(host, true)?;
        let Some(key) = self.typing.pending.pop_front() else {
            if has_keyboard {
                return Err(self.next_wakening(host).map_or(Stop::NeedsInput(Wanted::Key), Stop::Sleep));
            }
            return Err(Stop::Short(NO_KEY));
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

    /// A line in the program's character set, or `None` at the end of the input.
    pub(super) fn console_line(&mut self, host: &mut dyn Host) -> Outcome<Option<Vec<u8>>> {
        let first: Vec<u8> =
            self.typing.pending.iter().copied().filter(|_| !self.typing.had_keyboard).collect();
        let line = match if first == [RETURN] { Input::Data(Vec::new()) } else { host.read_line() } {
            Input::Pending => return Err(Stop::NeedsInput(Wanted::Line)),
            Input::End if first.is_empty() => return Ok(None),
            Input::End => Vec::new(),
            Input::Data(line) => line,
        };
        self.typing.pending.clear();
        let rest = self.window.characters.typed(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line));
        Ok(Some(first.into_iter().filter(|&key| key != RETURN).chain(rest).collect()))
    }

    fn read_line(&mut self, host: &mut dyn Host, what: &str) -> Outcome<Vec<u8>> {
        let Some(mut line) = self.console_line(host)? else {
            let message = format!("task {} reads {what}, but the input has ended", self.byte(0));
            return Err(self.fail(message, "give the program more input, or make it stop reading sooner; a line comes from the console, not from scripted keys"));
        };
        line.truncate(LONGEST_LINE);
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
            let text = self.window.characters.text(line);
            let message = || format!("{} is no number, so it is read as 0", quoted(&text));
            self.warn_once("number", message, "give a whole number in decimal");
        }
        let digits = rest.iter().map_while(|&byte| char::from(byte).to_digit(10));
        let number = digits.fold(0_u32, |number, digit| number.wrapping_mul(10).wrapping_add(digit));
        if is_negative { number.wrapping_neg() } else { number }
    }
}

//! The tasks of `TRAP #15`.

mod devices;
mod files;
mod graphics;
mod input;
mod text;

use asmlab_core::{Address, FaultKind, Host, Machine, Observer, Stop};
use asmlab_m68k::cpu::A0;
use asmlab_m68k::protection::Protection;

use super::{MEMORY_SIZE, System, explain};

pub(super) use self::files::OpenFiles;
pub(super) use self::input::Typing;

/// A string that runs this far through memory that was never set has no end.
const LONGEST_BLANK: usize = 256;
const TRAP_15_VECTOR: Address = 4 * 47;

/// A task that stops the run is not complete, and the next run tries it again.
type Outcome<T = ()> = Result<T, Stop>;

impl System {
    pub(super) fn perform_task(&mut self, host: &mut dyn Host) -> Outcome {
        self.cpu.observer.note(|effects| effects.is_system_call = true);
        match self.byte(0) {
            9 => {
                self.cpu.finish_task();
                return Err(Stop::Exit(0));
            }
            task @ (0 | 1 | 3 | 6 | 11 | 13..=15 | 17 | 20..=22 | 25) => self.text_task(task)?,
            task @ (2 | 4 | 5 | 7 | 12 | 16 | 18) => self.input_task(task, host)?,
            task @ (8 | 19 | 23 | 24 | 30..=32 | 60..=62) => self.device_task(task, host)?,
            task @ 50..=59 => self.file_task(task, host)?,
            task @ (33 | 80..=96) => self.graphics_task(task)?,
            task @ 70..=77 => self.stay_silent(task),
            task @ 10 => return Err(self.unsupported(task, "a printer")),
            task @ 40..=43 => return Err(self.unsupported(task, "a serial port")),
            task @ 100..=107 => return Err(self.unsupported(task, "the network")),
            task => return self.unknown(task),
        }
        self.cpu.finish_task();
        Ok(())
    }

    /// Reports success, so that no game waits for a player that is busy.
    fn stay_silent(&mut self, task: u8) {
        let message = || format!("task {task} is for sound, which is not supported");
        self.warn_once("sound", message, "the program goes on in silence");
        if task != 71 {
            self.set_word(0, 1);
        }
    }

    fn unsupported(&self, task: u8, device: &str) -> Stop {
        let message = format!("task {task} is for {device}, which is not supported");
        self.fail(message, "use the console (tasks 0 to 18) or a file (tasks 50 to 59)")
    }

    /// To EASy68K it is an ordinary trap, which a program may handle.
    fn unknown(&mut self, task: u8) -> Outcome {
        if self.cpu.options.takes_exceptions && self.cpu.memory.long(TRAP_15_VECTOR) & 1 == 0 {
            self.cpu.options.has_tasks = false;
            let reason = self.cpu.step();
            self.cpu.options.has_tasks = true;
            if reason == asmlab_m68k::cpu::Reason::Budget {
                return Ok(());
            }
        }
        let help =
            "put the task's number in D0.B, with its `#`, as in `move.b #14,D0`; some tasks overwrite D0";
        let fault = self.fault(format!("`TRAP #15` has no task {task}"), help);
        Err(Stop::Fault(fault.of_kind(FaultKind::NoSuchCall).into()))
    }

    fn fail(&self, message: String, help: &str) -> Stop {
        Stop::Fault(self.fault(message, help).into())
    }

    fn long(&self, register: usize) -> u32 {
        self.cpu.observer.note(|effects| effects.reads.insert(register as u8));
        self.cpu.registers[register]
    }

    fn word(&self, register: usize) -> u16 {
        self.long(register) as u16
    }

    fn byte(&self, register: usize) -> u8 {
        self.long(register) as u8
    }

    /// The high word and the low word.
    fn halves(&self, register: usize) -> (i32, i32) {
        ((self.long(register) >> 16) as i32, self.word(register).into())
    }

    fn set_long(&mut self, register: usize, value: u32) {
        self.cpu.observer.note(|effects| effects.writes.insert(register as u8));
        self.cpu.registers[register] = value;
    }

    fn set_word(&mut self, register: usize, value: u16) {
        self.set_long(register, self.cpu.registers[register] & !0xffff | u32::from(value));
    }

    fn set_byte(&mut self, register: usize, value: u8) {
        self.set_long(register, self.cpu.registers[register] & !0xff | u32::from(value));
    }

    fn pointer(&self, register: usize) -> Address {
        self.long(A0 + register) % MEMORY_SIZE
    }

    fn bytes_from(&self, address: Address) -> impl Iterator<Item = u8> {
        (address..MEMORY_SIZE).map(|address| self.cpu.memory.byte(address))
    }

    /// The string that an address register points at, without its zero byte.
    fn string(&self, register: usize) -> Outcome<Vec<u8>> {
        let (start, mut text, mut blank) = (self.pointer(register), Vec::new(), 0);
        for byte in self.bytes_from(start).take_while(|&byte| byte != 0) {
            blank = if byte == 0xff { blank + 1 } else { 0 };
            if blank == LONGEST_BLANK {
                return Err(self.endless_string(register, text.len() < LONGEST_BLANK));
            }
            text.push(byte);
        }
        self.check_access(start, text.len(), false)?;
        self.cpu.observer.read(start + text.len() as u32, 1);
        Ok(text)
    }

    fn endless_string(&self, register: usize, is_all_blank: bool) -> Stop {
        let (task, place) = (self.byte(0), explain::place(self.long(A0 + register), &self.program));
        if is_all_blank {
            let help = format!("load its address with `lea label,A{register}`, and end it with a zero byte");
            self.fail(
                format!("task {task} needs a string at A{register}, but nothing was put at {place}"),
                &help,
            )
        } else {
            let help = "end it with a zero byte, as in `DC.B 'Hello',0`";
            self.fail(format!("the string that task {task} was given at {place} has no end"), help)
        }
    }

    /// Every task's use of memory passes here, and so counts towards the limits of a run.
    fn check_access(&self, address: Address, length: usize, is_write: bool) -> Outcome {
        self.copied.set(self.copied.get().saturating_add(length));
        match self.cpu.memory.obstacle(address, length as u32, is_write, true) {
            None | Some(Protection::Rom) => {
                let note = if is_write { Observer::wrote } else { Observer::read };
                note(&self.cpu.observer, address, length);
                Ok(())
            }
            Some(protection) => {
                let (place, kind) = (explain::place(address, &self.program), explain::forbidden(protection));
                let message = format!("bus error: task {} was given {place}, which is {kind}", self.byte(0));
                Err(self.fail(message, "a `MEMORY` directive protects this address"))
            }
        }
    }

    fn store(&mut self, start: Address, bytes: &[u8]) -> Outcome {
        self.check_access(start, bytes.len(), true)?;
        for (address, &byte) in (start..).zip(bytes) {
            if self.cpu.memory.obstacle(address, 1, true, true).is_none() {
                self.set_cell(address, byte.into());
            }
        }
        Ok(())
    }
}

/// Turns `$00BBGGRR` into `0x00RRGGBB`, and back.
fn swap_colour(colour: u32) -> u32 {
    colour.swap_bytes() >> 8
}

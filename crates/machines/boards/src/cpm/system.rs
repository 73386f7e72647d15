//! The system's state, and the way into it from the processor.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::ops::Range;

use asmlab_core::{BootOptions, Fault, Host, Program, Stop, Stream};
use asmlab_z80::{Cpu, Firmware};

use crate::cpm::bdos::Bdos;
use crate::cpm::ccp::{self, Ccp};
use crate::cpm::console::Console;
use crate::cpm::drives::{Area, Drives, Path};
use crate::cpm::failures::Failures;
use crate::cpm::long_names::Mistaken;
use crate::cpm::memory_map::{self, BDOS_TRAP, BIOS_TRAPS, PROGRAM_START, SYSTEM_START};
use crate::cpm::{Setup, Start, bios};

const MOST_WARNINGS: usize = 20;

/// `Err` stops the run. A call that waits for input is made again by the next one.
pub(crate) type Outcome<T = ()> = Result<T, Stop>;

#[derive(Clone)]
pub(crate) struct Cpm {
    pub(crate) console: Console,
    pub(crate) drives: Drives,
    pub(crate) bdos: Bdos,
    pub(crate) head: bios::Head,
    pub(crate) ccp: Ccp,
    pub(crate) failures: Failures,
    warnings: BTreeSet<String>,
}

/// One call of the system, with everything that it may touch.
pub(crate) struct Call<'c> {
    pub(crate) cpm: &'c mut Cpm,
    pub(crate) cpu: &'c mut Cpu,
    pub(crate) host: &'c mut dyn Host,
}

/// A way into the system.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trap {
    Bdos,
    Bios(u16),
}

impl Trap {
    /// The one whose `halt` has just been executed.
    pub(crate) fn at(cpu: &Cpu) -> Option<Self> {
        let address = cpu.state.pc.wrapping_sub(1);
        let entry =
            address.checked_sub(BIOS_TRAPS).filter(|offset| offset % 2 == 0 && offset / 2 < bios::ENTRIES);
        entry.map(|offset| Self::Bios(offset / 2)).or((address == BDOS_TRAP).then_some(Self::Bdos))
    }
}

impl Cpm {
    pub(crate) fn boot(
        cpu: &mut Cpu,
        setup: Setup,
        start: Start,
        options: &BootOptions,
    ) -> Result<Self, String> {
        let tail = ccp::command_tail(&options.arguments)?;
        memory_map::install(cpu);
        let ccp = match start {
            Start::Prompt => Ccp::with_prompt(),
            Start::Command(name) => Ccp::with_command(name, &tail),
            Start::Program(program) => {
                let mut ends = program.segments.iter().map(|segment| segment.end());
                if let Some(last) = ends.find(|&end| end > SYSTEM_START.into()).map(|end| end - 1) {
                    return Err(format!(
                        "the program reaches {last:#06x}, but CP/M starts at {SYSTEM_START:#06x}"
                    ));
                }
                if !setup.program_name.is_empty() {
                    memory_map::leave_prompt_behind(cpu);
                }
                cpu.load(program)?;
                ccp::pass_tail(cpu, &tail);
                keep_own_data(cpu, program);
                Ccp::default()
            }
        };
        let (console, mut drives) =
            (Console::new(setup.terminal, options.hertz.is_some()), Drives::new(setup.drives));
        drives.long_names.begin(&tail);
        let mut failures = Failures::default();
        failures.fail_on = setup.fail_on;
        failures.begin(setup.program_name.to_ascii_uppercase().as_bytes());
        Ok(Self {
            console,
            drives,
            bdos: Bdos::new(Area::default()),
            head: bios::Head::default(),
            ccp,
            failures,
            warnings: BTreeSet::new(),
        })
    }
}

/// Puts back a program's data where the command line has covered it. Mere zeros are `ds` lines that name it.
fn keep_own_data(cpu: &mut Cpu, program: &Program) {
    for segment in &program.segments {
        let room = usize::from(PROGRAM_START).saturating_sub(segment.address as usize);
        let below = &segment.bytes[..room.min(segment.bytes.len())];
        if below.iter().any(|&byte| byte != 0) {
            memory_map::store(cpu, segment.address as u16, below);
        }
    }
}

impl Firmware for Cpm {
    fn halted(&mut self, cpu: &mut Cpu, host: &mut dyn Host) -> Option<Stop> {
        let trap = Trap::at(cpu);
        let mut call = Call { cpm: self, cpu, host };
        let outcome = match trap {
            Some(Trap::Bdos) => call.bdos(),
            Some(Trap::Bios(entry)) => call.bios(entry),
            None if call.cpu.state.iff1 => Err(Stop::Halt),
            None => Err(call.halt()),
        };
        call.cpu.state.halted = outcome.is_err();
        match outcome.err()? {
            // The console says this at the end of its input, knowing no status.
            Stop::Exit(0) => Some(Stop::Exit(call.final_status().into())),
            stop => Some(stop),
        }
    }

    fn own_memory(&self) -> Vec<Range<u64>> {
        vec![0..PROGRAM_START.into(), SYSTEM_START.into()..0x1_0000]
    }

    fn reads_control_c(&self) -> bool {
        true
    }
}

pub(crate) fn no_such_drive(drive: u8) -> String {
    match (Area { drive, user: 0 }).letter() {
        letter if drive < 16 => {
            format!("there is no drive {letter}:, until `--drive {letter}=DIR` names its folder")
        }
        letter => format!("there is no drive {letter}:, as they go from A: to P:"),
    }
}

impl Call<'_> {
    pub(crate) fn print(&mut self, bytes: &[u8]) {
        self.cpm.failures.see(bytes);
        self.cpm.console.print(bytes, self.host);
    }

    /// Tells the user, once, what the program sees only as a failure.
    pub(crate) fn warn(&mut self, message: String) {
        if self.cpm.warnings.len() < MOST_WARNINGS && !self.cpm.warnings.contains(&message) {
            self.host.write(Stream::Error, format!("warning: {message}\n").as_bytes());
            self.cpm.warnings.insert(message);
        }
    }

    /// Whether a drive exists, with a warning if it does not or is damaged.
    pub(crate) fn check_drive(&mut self, drive: u8) -> bool {
        let exists = self.cpm.drives.exists(drive);
        if !exists && drive < 16 {
            self.warn(no_such_drive(drive));
        } else if let Some(damage) =
            self.cpm.drives.disk(drive).and_then(|disk| disk.damage(self.host.files()))
        {
            self.warn(damage);
        }
        exists
    }

    /// The result of an operation on a file. Any failure but a missing file gets a warning.
    pub(crate) fn checked<T>(&mut self, verb: &str, (area, name): Path, result: io::Result<T>) -> Option<T> {
        let error = match result {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        if let Some(mistaken) = Mistaken::within(&error) {
            self.abandon(mistaken.to_string());
        } else if error.kind() != ErrorKind::NotFound {
            self.warn(format!("cannot {verb} {}:{name}: {error}", area.letter()));
        }
        None
    }

    /// A fault that is blamed on the instruction which called the system.
    pub(crate) fn fault(&self, message: String, help: &str) -> Stop {
        let address = self.cpu.word(self.cpu.state.sp).wrapping_sub(3).into();
        Stop::Fault(Fault::new(address, message, help).into())
    }
}

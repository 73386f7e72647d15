//! The whole machine: the processor on a board, with traps, interrupts and system calls.

mod calls;
mod csr;
mod effects;
mod faults;
mod fetch;
mod machine_mode;
mod step;
mod traps;

use std::ops::Range;
use std::sync::Arc;

use asmlab_core::{
    Address, BootOptions, Conventions, Host, Machine, Program, Register, RegisterIndex, RegisterKind, Stop,
    Wanted,
};
use asmlab_interpreter::Code;
use asmlab_risc::system::{self, Core, Stepped};
use asmlab_risc::{BuildBoard, Tool};

use self::csr::Csrs;
pub(crate) use self::effects::{FLOATS, INTEGERS};
use self::machine_mode::Privileged;
use crate::Survey;
use crate::asm::starts_as_c;
use crate::cpu::{Cpu, Kind, Op, extend};
use crate::isa::Xlen;
use crate::isa::registers::{self, A0, A1, GP, RA, SP};

/// The registers that a board may set before the program starts, in the order of [`Core::first_registers`].
const PRESET_REGISTERS: [u8; 5] = [GP, SP, A0, A1, RA];

pub(crate) struct System {
    core: Core<Op, Csrs>,
    xlen: Xlen,
    /// Whether an instruction may have two bytes. In a program for RARS, such bits are no instruction.
    has_compressed: bool,
    /// Whether the float instructions are left out of the decoded code, because machine mode has switched them off.
    hides_floats: bool,
}

pub(crate) fn boot(
    xlen: Xlen,
    board: BuildBoard,
    program: Arc<Program>,
    options: &BootOptions,
) -> Result<Box<dyn Machine>, String> {
    let own_name = program.sources.files().next().filter(|_| starts_as_c(&program));
    let arguments: Vec<_> =
        own_name.map(|(_, file)| &file.name).into_iter().chain(&options.arguments).cloned().collect();
    let entry = program.entry;
    let cpu = |text| Cpu::new(text, entry, xlen == Xlen::Rv64);
    let mut core = Core::<Op, Csrs>::new(Tool::Rars, board, cpu, program, options, &arguments)?;
    let has_compressed = fetch::may_be_compressed(&core.program);
    if let Some(text) = has_compressed.then(|| fetch::packed_text(&core.bus)).flatten() {
        (core.cpu, core.code) = (cpu(text.clone()), Code::new(text));
    }
    if core.machine_mode.is_some() {
        core.control.machine = Some(Privileged::new(Survey::of(&core.program).uses_floats).into());
    }
    for (register, value) in PRESET_REGISTERS.into_iter().zip(core.first_registers()) {
        core.cpu.set(register, core.cpu.pointer(value.unwrap_or(0)));
    }
    Ok(system::boot(System { core, xlen, has_compressed, hides_floats: false }))
}

impl system::System for System {
    type Op = Op;
    type Control = Csrs;
    const RETURN_ADDRESS: &str = "ra";

    #[inline(always)]
    fn accrued_flags(cpu: &Cpu) -> u8 {
        cpu.fcsr
    }

    fn flags_register(&self) -> Option<RegisterIndex> {
        self.csr_index(registers::Csr::Fcsr as i64)
    }

    fn core(&self) -> &Core<Op, Csrs> {
        &self.core
    }

    fn core_mut(&mut self) -> &mut Core<Op, Csrs> {
        &mut self.core
    }

    fn decode(&mut self, addresses: Range<Address>) {
        self.decode_ahead(addresses);
    }

    fn prepare_fast_loop(&mut self) -> bool {
        let Some(machine) = &self.core.control.machine else { return true };
        let (hides_floats, is_checked) = (!machine.has_floats(), machine.checks_accesses());
        if std::mem::replace(&mut self.hides_floats, hides_floats) != hides_floats {
            self.core.bus.written_code().into_iter().for_each(|addresses| self.decode_ahead(addresses));
        }
        !is_checked
    }

    fn execute_one(&mut self, host: &mut dyn Host) -> Stepped {
        self.step_slowly(host)
    }

    fn is_about_to_read_key(&self) -> bool {
        self.fetch(self.core.pc()).is_some_and(|op| op.kind == Kind::Ecall) && self.core.call_takes_key()
    }

    fn has_run_off_the_end(&self) -> bool {
        self.fetch(self.core.pc()).is_some_and(|op| op.kind == Kind::Absent)
    }

    fn take_interrupt(&mut self) -> Result<bool, Stop> {
        if self.core.control.machine.is_some() { self.machine_interrupt() } else { self.interrupt() }
    }

    fn may_be_interrupted(&self) -> bool {
        self.ready_interrupts() != 0 || self.ready_machine_interrupt().is_some()
    }

    fn next_interrupt(&self) -> Option<u64> {
        self.core.bus.devices.signals().alarm.map(|alarm| self.core.bus.clock.tick_at(alarm))
    }

    fn keep_waiting(&mut self, host: &dyn Host) -> Option<Stop> {
        if self.core.control.machine.is_some() {
            return self.wait_in_machine_mode(host);
        }
        self.core.bus.devices.idle();
        let devices = &self.core.bus.devices;
        match devices.signals().alarm {
            _ if self.pending_interrupts() != 0 => None,
            Some(alarm) => Some(Stop::Sleep(alarm)),
            None if devices.signals().awaits_key && host.expects_keys() => {
                Some(Stop::NeedsInput(Wanted::Key))
            }
            None => Some(Stop::Fault(self.endless_wait().into())),
        }
    }

    fn registers(&self) -> Vec<Register> {
        let bits = self.xlen as u8;
        let sized = |name, value: u64| Register::new(name, value & (u64::MAX >> (64 - bits)), bits);
        let integers =
            registers::INTEGER.into_iter().zip(self.core.cpu.x).map(|(name, value)| sized(name, value));
        let floats = registers::FLOAT
            .into_iter()
            .zip(self.core.cpu.f)
            .map(|(name, value)| Register::new(name, value, 64).of_kind(RegisterKind::Float));
        let csrs = self.shown_csrs().map(|(name, _, value)| sized(name, value));
        let pc = sized("pc", self.core.pc().into());
        [pc].into_iter().chain(integers).chain(floats).chain(csrs).collect()
    }

    fn quick_value(&self, index: RegisterIndex) -> Option<u64> {
        match index {
            INTEGERS..FLOATS => {
                Some(self.core.cpu.get(index - INTEGERS) & (u64::MAX >> (64 - self.xlen as u8)))
            }
            _ => self.core.cpu.f[..32].get(usize::from(index.wrapping_sub(FLOATS))).copied(),
        }
    }

    fn set_register(&mut self, name: &str, value: u64) -> Option<()> {
        let integer = if self.xlen == Xlen::Rv32 { extend(value as u32) } else { value };
        match (registers::integer(name), registers::float(name)) {
            (Some(number @ 1..), _) => self.core.cpu.set(number, integer),
            (_, Some(number)) => self.core.cpu.f[usize::from(number)] = value,
            _ if name == "pc" => self.core.cpu.pc = self.core.code.text.index_of(value as Address),
            _ if let Some(number) = registers::machine::number(name) => {
                self.write_machine_csr(number, integer, self.core.steps)?
            }
            _ => self.write_csr(registers::csr(name)?, integer)?,
        }
        Some(())
    }

    fn conventions(&self) -> Conventions {
        self.calling_conventions()
    }
}

//! The whole machine: the processor on a board, with exceptions, interrupts and system calls.

mod calls;
mod effects;
mod faults;
mod step;
mod traps;

use std::ops::Range;
use std::sync::Arc;

use asmlab_core::{
    Address, BootOptions, Conventions, Executable, Fault, Host, Machine, Program, Register, RegisterIndex,
    RegisterKind, Stop,
};
use asmlab_risc::system::{self, Core, Stepped};
use asmlab_risc::{Details, SystemBus, Tool};
use rustc_hash::FxHashMap;

use self::effects::{CONTROL, FLOATS};
pub(crate) use self::effects::{INTEGERS, Uses, uses_of};
use self::traps::Coprocessor0;
use crate::Mips;
use crate::cpu::{Cpu, FCSR, HI, Kind, LO, Op, Variant};
use crate::isa::registers::{self, A0, A1, GP, RA, SP};

/// The registers that a board may set before the program starts, in the order of [`Core::first_registers`].
const PRESET_REGISTERS: [u8; 5] = [GP, SP, A0, A1, RA];

pub(crate) struct System {
    core: Core<Op, Coprocessor0>,
    /// The kernel's instructions. Handlers are short, so they run step by step.
    kernel_code: FxHashMap<Address, Op>,
    variant: Variant,
}

pub(crate) fn boot(
    target: &Mips,
    program: Arc<Program>,
    options: &BootOptions,
) -> Result<Box<dyn Machine>, String> {
    Executable::of(&program).map_or(Ok(()), check_flags)?;
    let (entry, variant) = (program.entry, Variant::of(&target.facts, &program));
    let cpu = |text| Cpu::new(text, entry, variant);
    let mut core = Core::<Op, _>::new(Tool::Mars, target.board, cpu, program, options, &options.arguments)?;
    for (register, value) in PRESET_REGISTERS.into_iter().zip(core.first_registers()) {
        core.cpu.set(register, value.unwrap_or(0));
    }
    Ok(system::boot(System { core, kernel_code: FxHashMap::default(), variant }))
}

/// Refuses an executable whose instructions would mean something else here.
fn check_flags(executable: &Executable) -> Result<(), String> {
    let others =
        [(0x200, "float registers of 64 bits", "-mfpxx"), (0x400, "the NaNs of 2008", "-mnan=legacy")];
    others.iter().find(|(flag, ..)| executable.flags & flag != 0).map_or(Ok(()), |(_, what, option)| {
        Err(format!("{} needs {what}: compile it with `{option}`", executable.name))
    })
}

fn op_at(bus: &SystemBus, program: &Program, address: Address, variant: Variant) -> Op {
    let word_at = |address| variant.instruction(bus.word_at(address));
    let distance = Details::of(program).wide_operands.get(&address).copied();
    let op = Op::decode(word_at(address), address, &bus.layout.text_base(), distance, variant);
    if variant.has_delay_slots { op.with_delay_slots(word_at(address.wrapping_sub(4))) } else { op }
}

impl system::System for System {
    type Op = Op;
    type Control = Coprocessor0;
    const RETURN_ADDRESS: &str = "$ra";

    #[inline(always)]
    fn is_idle(op: &Op, cpu: &Cpu) -> bool {
        crate::cpu::does_nothing(cpu, op)
    }

    fn core(&self) -> &Core<Op, Coprocessor0> {
        &self.core
    }

    fn core_mut(&mut self) -> &mut Core<Op, Coprocessor0> {
        &mut self.core
    }

    fn decode(&mut self, Range { start, mut end }: Range<Address>) {
        let Core { bus, program, .. } = &self.core;
        let is_kernel = bus.layout.has_kernel_text(Tool::Mars, start);
        // The next instruction may now be in a delay slot.
        if (is_kernel || bus.layout.is_text(start)) && self.has_code_at(end.next_multiple_of(4)) {
            end = end.next_multiple_of(4) + 4;
        }
        if is_kernel {
            let words = (start & !3..end).step_by(4);
            self.kernel_code
                .extend(words.map(|address| (address, op_at(bus, program, address, self.variant))));
        }
        self.core.decode(start..end, |bus, program, address| op_at(bus, program, address, self.variant));
    }

    fn forget_code(&mut self) {
        self.kernel_code.clear();
    }

    fn execute_one(&mut self, host: &mut dyn Host) -> Stepped {
        self.step_slowly(host)
    }

    fn is_about_to_read_key(&self) -> bool {
        self.fetch(self.core.pc()).is_some_and(|op| op.action == Kind::Syscall) && self.core.call_takes_key()
    }

    fn has_run_off_the_end(&self) -> bool {
        self.fetch(self.core.pc()).is_some_and(|op| op.kind == Kind::Absent)
    }

    fn take_interrupt(&mut self) -> Result<bool, Stop> {
        self.interrupt()
    }

    fn cause_of_halt(&self) -> Option<Fault> {
        self.core.cpu.after_slot.map(|_| self.empty_delay_slot())
    }

    fn may_be_interrupted(&self) -> bool {
        self.core.bus.devices.signals().pending().next().is_some()
    }

    /// An interrupt that waits for a delay slot to end is taken straight after it.
    fn next_interrupt(&self) -> Option<u64> {
        (self.core.cpu.after_slot.is_some() && self.may_be_interrupted()).then(|| self.core.steps + 1)
    }

    fn registers(&self) -> Vec<Register> {
        let words = [("pc", self.core.pc())]
            .into_iter()
            .chain(registers::INTEGER.into_iter().zip(self.core.cpu.x))
            .chain([("hi", self.core.cpu.get(HI)), ("lo", self.core.cpu.get(LO))])
            .chain(registers::FLOAT.into_iter().zip(self.core.cpu.f))
            .chain(self.core.control.named());
        let flags = Register::new("flags", self.core.cpu.flags.into(), 8);
        let fcsr =
            self.variant.is_executable.then(|| Register::new("fcsr", self.core.cpu.control(FCSR).into(), 32));
        let register =
            |(index, (name, value)): (RegisterIndex, (_, u32))| match Register::new(name, value.into(), 32) {
                float if (FLOATS..CONTROL).contains(&index) => float.of_kind(RegisterKind::Float),
                other => other,
            };
        (0..).zip(words).map(register).chain([flags]).chain(fcsr).collect()
    }

    fn quick_value(&self, index: RegisterIndex) -> Option<u64> {
        match index {
            INTEGERS..effects::HI => Some(self.core.cpu.get(index - INTEGERS).into()),
            FLOATS..CONTROL => Some(self.core.cpu.f[usize::from(index - FLOATS)].into()),
            _ => None,
        }
    }

    fn set_register(&mut self, name: &str, value: u64) -> Option<()> {
        let value = value as u32;
        match (name, registers::integer(name), registers::float(name)) {
            (_, Some(number @ 1..), _) => self.core.cpu.set(number, value),
            (_, _, Some(number)) => self.core.cpu.f[usize::from(number)] = value,
            ("hi", ..) => self.core.cpu.set(HI, value),
            ("lo", ..) => self.core.cpu.set(LO, value),
            ("flags", ..) => self.core.cpu.flags = value as u8,
            ("fcsr", ..) => self.core.cpu.set_control(FCSR, value)?,
            ("pc", ..) => {
                (self.core.cpu.pc, self.core.cpu.after_slot) = (self.core.code.text.index_of(value), None)
            }
            _ => *self.core.control.by_name(name)? = value,
        }
        Some(())
    }

    fn conventions(&self) -> Conventions {
        Conventions { delay: if self.variant.has_delay_slots { 4 } else { 0 }, ..self.calling_conventions() }
    }
}

//! Decoded code as a translator sees it.

use asmlab_steps::{Guest, Layout, Register, SCRATCH, Source, Step};

use crate::{Code, Operation, Ram, Text};

/// What an instruction set adds to its [`Operation`] to be translated.
pub trait Translatable: Operation {
    /// Where the processor keeps its state.
    fn layout(cpu: &Self::Cpu) -> Layout;

    /// What starts at an index, given the instructions there and after it. `None` if it is for the interpreter alone.
    fn describe(&self, next: &Self, index: u32, text: &Text) -> Option<Step>;

    /// The index of the next instruction, unless that is in a delay slot.
    fn next_step(cpu: &Self::Cpu) -> Option<u32>;

    /// The low half of an integer register.
    fn register(cpu: &Self::Cpu, register: Register) -> u32;

    /// The same instruction as if it were in no delay slot.
    fn undelayed(self) -> Self {
        self
    }
}

/// An integer register as an operand, where register 0 is always zero.
pub fn source(register: Register) -> Source {
    if register == 0 { Source::Constant(0) } else { Source::Register(register) }
}

/// Where a result goes, on a processor that sends those for register 0 to `discard`.
pub fn destination(register: Register, discard: Register) -> Register {
    if register == discard { SCRATCH } else { register }
}

/// Code as a [`Guest`].
pub struct Described<'d, O: Operation>(pub &'d Code<O>);

impl<O: Translatable> Guest for Described<'_, O> {
    type Cpu = O::Cpu;

    fn layout(cpu: &O::Cpu) -> Layout {
        O::layout(cpu)
    }

    fn describe(&self, index: u32) -> Option<Step> {
        self.0.get(index)?.describe(self.0.get(index + 1)?, index, &self.0.text)
    }

    fn next_step(cpu: &O::Cpu) -> Option<u32> {
        O::next_step(cpu)
    }

    fn register(cpu: &O::Cpu, register: Register) -> u32 {
        O::register(cpu, register)
    }

    fn interpret_next(&self, cpu: &mut O::Cpu, ram: &mut Ram) -> bool {
        let pc = *O::pc(cpu);
        let flow = self.0.entries.get(pc as usize).and_then(|entry| entry.execute(cpu, ram));
        flow.inspect(|flow| *O::pc(cpu) = flow.after(pc)).is_some()
    }

    fn interpret_at(&self, cpu: &mut O::Cpu, ram: &mut Ram, index: u32) -> bool {
        let entry = self.0.entries.get(index as usize);
        entry.and_then(|entry| entry.op.undelayed().execute(cpu, ram, entry.address)).is_some()
    }

    fn interpret(&self, cpu: &mut O::Cpu, ram: &mut Ram, budget: u64) -> u64 {
        self.0.run(cpu, ram, budget)
    }
}

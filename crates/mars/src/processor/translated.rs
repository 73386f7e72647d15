//! Running decoded code with its hot parts translated.

use asmlab_core::Engine;
pub use asmlab_translate as steps;
use asmlab_translate::{Guest, Layout, Register, SCRATCH, Source, Step, Translator, Warmth};

use super::{Code, Operation};
use crate::memory::{DATA, Ram, STACK, TEXT_BASE};

/// The addresses of the two halves of [`Ram`], for a [`Layout`].
pub const REGIONS: [u32; 2] = [DATA.start as u32, STACK.start as u32];
/// The address of the first instruction, for a [`Layout`].
pub const FIRST_ADDRESS: u32 = TEXT_BASE;

/// What an instruction set adds to its [`Operation`] to be translated.
pub trait Translatable: Operation {
    /// Where the processor keeps its state.
    fn layout(cpu: &Self::Cpu) -> Layout;

    /// What starts at an index, given the instructions there and after it. `None` if it is for the interpreter alone.
    fn describe(&self, next: &Self, index: u32) -> Option<Step>;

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

/// Runs decoded code with the engine that was asked for.
pub struct Driver(Option<Translator>);

impl Driver {
    /// One that has translated nothing.
    pub fn new(engine: Engine) -> Self {
        Self(match engine {
            Engine::Auto => Some(Translator::new(Warmth::USUAL)),
            Engine::Eager => Some(Translator::new(Warmth::EAGER)),
            Engine::Interpreter => None,
        })
    }

    /// Takes in that the code has changed.
    pub fn forget(&mut self) {
        self.0.iter_mut().for_each(Translator::forget);
    }

    /// How many instructions have been executed as native code.
    pub fn native_steps(&self) -> u64 {
        self.0.as_ref().map_or(0, Translator::native_steps)
    }

    /// See [`Code::run`].
    pub fn run<O: Translatable>(
        &mut self,
        code: &Code<O>,
        cpu: &mut O::Cpu,
        ram: &mut Ram,
        budget: u64,
    ) -> u64 {
        match &mut self.0 {
            Some(translator) => translator.run(&Described(code), cpu, ram, budget),
            None => code.run(cpu, ram, budget),
        }
    }
}

struct Described<'d, O: Operation>(&'d Code<O>);

impl<O: Translatable> Guest for Described<'_, O> {
    type Cpu = O::Cpu;
    type Memory = Ram;

    fn layout(cpu: &O::Cpu) -> Layout {
        O::layout(cpu)
    }

    fn describe(&self, index: u32) -> Option<Step> {
        self.0.get(index)?.describe(self.0.get(index + 1)?, index)
    }

    fn next_step(cpu: &O::Cpu) -> Option<u32> {
        O::next_step(cpu)
    }

    fn register(cpu: &O::Cpu, register: Register) -> u32 {
        O::register(cpu, register)
    }

    fn interpret_next(&self, cpu: &mut O::Cpu, ram: &mut Ram) -> bool {
        let pc = *O::pc(cpu);
        let flow = self.0.get(pc).and_then(|op| op.execute(cpu, ram, pc));
        flow.inspect(|flow| *O::pc(cpu) = flow.after(pc)).is_some()
    }

    fn interpret_at(&self, cpu: &mut O::Cpu, ram: &mut Ram, index: u32) -> bool {
        self.0.get(index).and_then(|op| op.undelayed().execute(cpu, ram, index)).is_some()
    }

    fn interpret(&self, cpu: &mut O::Cpu, ram: &mut Ram, budget: u64) -> u64 {
        self.0.run(cpu, ram, budget)
    }
}

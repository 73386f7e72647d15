//! The run loop.
//!
//! A handler ends by calling the next, which the optimiser turns into a jump. A chain returns after a
//! bounded number of steps, so nothing relies on that.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Instruction;
use super::execute::{Registers, Running, Trap};
use super::faults::Failure;
use super::idioms::{self, Catalogue, Idiom, LONGEST, MOST_OPERANDS};

/// The most instructions in a chain of handlers.
const CHAIN: u64 = 1024;

/// A program, ready to run.
pub(super) struct Code {
    pub(super) instructions: Vec<Instruction>,
    ops: Vec<Op>,
}

/// The longest idiom that starts at an address, and the operands of those of its instructions that have any.
struct Op {
    handler: Handler,
    operands: [[u32; 2]; MOST_OPERANDS],
}

struct Chain<'c, 'm> {
    ops: &'c [Op],
    machine: Running<'m>,
}

/// Runs one idiom. Its numbers are the program counter, the frame, the data stack's depth and the fuel, which as
/// arguments stay in this computer's registers.
type Handler = fn(&mut Chain, &Op, usize, usize, usize, u64);

static HANDLERS: LazyLock<FxHashMap<Vec<u8>, Handler>> = LazyLock::new(|| {
    let mut handlers = FxHashMap::default();
    idioms::list(&mut handlers);
    handlers
});

impl Catalogue for FxHashMap<Vec<u8>, Handler> {
    fn add<I: Idiom>(&mut self) {
        let mut letters = Vec::new();
        I::spell(&mut letters);
        self.insert(letters, handle::<I>);
    }
}

fn handle<I: Idiom>(chain: &mut Chain, op: &Op, pc: usize, frame: usize, data: usize, fuel: u64) {
    let before = Registers { pc, frame, data, fuel, ..chain.machine.at };
    let mut machine = chain.machine.with(before);
    if I::execute(&mut machine, &mut op.operands.iter()) {
        let after = machine.at;
        chain.go_on(after);
    } else {
        leave(chain, op, pc, frame, data, fuel);
    }
}

fn leave(chain: &mut Chain, _: &Op, pc: usize, frame: usize, data: usize, fuel: u64) {
    chain.machine.at = Registers { pc, frame, data, fuel, ..chain.machine.at };
}

impl Chain<'_, '_> {
    #[inline(always)]
    fn go_on(&mut self, at: Registers) {
        (self.machine.at.control, self.machine.at.free) = (at.control, at.free);
        match self.ops.get(at.pc) {
            Some(op) if at.fuel >= LONGEST as u64 => {
                (op.handler)(self, op, at.pc, at.frame, at.data, at.fuel)
            }
            _ => self.machine.at = at,
        }
    }
}

impl Code {
    pub(super) fn new(instructions: Vec<Instruction>) -> Self {
        let letters: Vec<u8> = instructions.iter().map(idioms::letter).collect();
        let op = |start: usize| {
            let mut ends = (start + 1..=letters.len().min(start + LONGEST)).rev();
            let handler = ends.find_map(|end| HANDLERS.get(&letters[start..end]).copied()).unwrap_or(leave);
            let mut ahead =
                instructions[start..].iter().take(LONGEST).filter(|it| !it.opcode.operands().is_empty());
            Op { handler, operands: std::array::from_fn(|_| ahead.next().map_or([0; 2], |it| it.operands)) }
        };
        Self { ops: (0..instructions.len()).map(op).collect(), instructions }
    }

    /// Runs until the fuel is spent, which is no trap.
    pub(super) fn run(&self, machine: &mut Running) -> Result<(), Trap> {
        let mut chain = Chain { ops: &self.ops, machine: machine.with(machine.at) };
        let mut result = Ok(());
        while chain.machine.at.fuel > 0 && result.is_ok() {
            let at = chain.machine.at;
            let reserve = at.fuel.saturating_sub(CHAIN);
            chain.go_on(Registers { fuel: at.fuel - reserve, ..at });
            chain.machine.at.fuel += reserve;
            // Whatever has ended the chain is met again here, where a trap is exact.
            result = match self.instructions.get(chain.machine.at.pc) {
                _ if chain.machine.at.fuel == 0 => Ok(()),
                Some(instruction) => chain.machine.execute(instruction.opcode, instruction.operands),
                None => Err(Trap::Fault(Failure::IllegalAddr)),
            };
        }
        machine.at = chain.machine.at;
        result
    }
}

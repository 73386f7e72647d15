//! The browser's run loop: one `match`, because WebAssembly checks every call through a pointer.

use asmlab_mars::memory::Ram;

use super::{Code, Cpu, Flow, execute};

#[inline(never)]
pub(super) fn run(cpu: &mut Cpu, ram: &mut Ram, code: &Code, budget: u64) -> u64 {
    let (ops, budget) = (&code.ops[..], budget.min(u32::MAX.into()) as u32);
    let (mut pc, mut left) = (cpu.pc, budget);
    while left > 0
        && let Some(op) = ops.get(pc as usize)
        && let Some(flow) = execute(cpu, ram, op.kind, op, pc)
    {
        left -= 1;
        pc = match flow {
            Flow::Next => pc + 1,
            Flow::Jump(target) => target,
        };
    }
    cpu.pc = pc;
    (budget - left).into()
}

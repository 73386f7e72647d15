//! The browser's run loop: one `match`, because WebAssembly checks every call through a pointer.

use super::{Code, Flow, Operation};
use crate::memory::Ram;

#[inline(never)]
pub(super) fn run<O: Operation>(cpu: &mut O::Cpu, ram: &mut Ram, code: &Code<O>, budget: u64) -> u64 {
    let (entries, budget) = (&code.entries[..], budget.min(u32::MAX.into()) as u32);
    let (mut pc, mut left) = (*O::pc(cpu), budget);
    while left > 0
        && let Some(entry) = entries.get(pc as usize)
        && let Some(flow) = entry.op.execute(cpu, ram, pc)
    {
        left -= 1;
        pc = match flow {
            Flow::Next => pc + 1,
            Flow::Jump(target) => target,
        };
    }
    *O::pc(cpu) = pc;
    (budget - left).into()
}

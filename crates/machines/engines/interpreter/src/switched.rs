//! The browser's run loop: one `match`, because WebAssembly checks every call through a pointer.

use super::{Code, Operation};
use crate::Ram;

#[inline(never)]
pub(super) fn run<O: Operation>(cpu: &mut O::Cpu, ram: &mut Ram, code: &Code<O>, budget: u64) -> u64 {
    let (entries, budget) = (&code.entries[..], budget.min(u32::MAX.into()) as u32);
    let (mut pc, mut left) = (*O::pc(cpu), budget);
    while left > 0
        && let Some(entry) = entries.get(pc as usize)
        && let Some(next) = entry.op.switch(cpu, ram, pc)
    {
        (pc, left) = (next, left - 1);
    }
    *O::pc(cpu) = pc;
    (budget - left).into()
}

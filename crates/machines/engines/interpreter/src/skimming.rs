//! The loops that tell of each instruction: the debugger's, and that for models of hardware.

use asmlab_core::{Executed, Follower};

use super::{Code, Flow, Operation};
use crate::Ram;

impl<O: Operation> Code<O> {
    /// As [`Code::run`], with each instruction added to `executed`.
    #[inline(never)]
    pub fn stream(&self, cpu: &mut O::Cpu, ram: &mut Ram, budget: u64, executed: &mut Vec<Executed>) -> u64 {
        let (mut pc, mut left) = (*O::pc(cpu), budget);
        let mut address = self.text.address_of(pc);
        while left > 0
            && let Some(entry) = self.entries.get(pc as usize)
            && let Some(accessed) = entry.op.accessed(cpu)
            && let Some(flow) = entry.op.execute(cpu, ram, pc)
        {
            (pc, left) = (flow.after(pc), left - 1);
            let next = self.text.address_of(pc);
            executed.push(Executed { address, next, accessed, has_jumped: matches!(flow, Flow::Jump(_)) });
            address = next;
        }
        *O::pc(cpu) = pc;
        budget - left
    }

    /// As [`Code::run`], with each instruction shown to `follower`.
    #[inline(never)]
    pub fn skim(&self, cpu: &mut O::Cpu, ram: &mut Ram, budget: u64, follower: &mut Follower) -> u64 {
        let (mut pc, mut left) = (*O::pc(cpu), budget);
        while left > 0
            && let Some(entry) = self.entries.get(pc as usize)
            && let Some(flow) = entry.op.execute(cpu, ram, pc)
        {
            left -= 1;
            let transfer;
            (pc, transfer) = match flow {
                Flow::Next => (pc + 1, None),
                Flow::Jump(target) => (
                    target,
                    entry.op.transfer(self.text.address_of(pc), || self.get(pc.wrapping_sub(1)).copied()),
                ),
            };
            if !follower.follow(transfer, self.text.address_of(pc)) {
                break;
            }
        }
        *O::pc(cpu) = pc;
        budget - left
    }
}

//! The loops that tell of each instruction: the debugger's, and that for models of hardware.

use asmlab_core::{Executed, Follower};

use super::{Code, Flow, Operation};
use crate::{Ram, Text};

impl<O: Operation> Code<O> {
    /// As [`Code::run`], for as many instructions as `executed` has room to tell of.
    #[inline(never)]
    pub fn stream(&self, cpu: &mut O::Cpu, ram: &mut Ram, executed: &mut [Executed]) -> u64 {
        // Each numbering has a loop of its own.
        match self.text.packing {
            None => {
                self.stream_by(cpu, ram, executed, |index| Text::of_words(self.text.base).address_of(index))
            }
            Some(_) => self.stream_by(cpu, ram, executed, |index| self.text.address_of(index)),
        }
    }

    #[inline(always)]
    fn stream_by(
        &self,
        cpu: &mut O::Cpu,
        ram: &mut Ram,
        executed: &mut [Executed],
        address_of: impl Fn(u32) -> u32,
    ) -> u64 {
        let (mut pc, entries, mut slots) = (*O::pc(cpu), &self.entries[..], executed.iter_mut());
        let (mut address, mut count) = (address_of(pc), 0);
        while let Some(slot) = slots.next()
            && let Some(entry) = entries.get(pc as usize)
            && let Some(accessed) = entry.op.accessed(cpu)
            && let Some(flow) = entry.execute(cpu, ram)
        {
            (pc, count) = (flow.after(pc), count + 1);
            let next = address_of(pc);
            *slot = Executed { address, next, accessed, has_jumped: matches!(flow, Flow::Jump(_)) };
            address = next;
        }
        *O::pc(cpu) = pc;
        count
    }

    /// As [`Code::run`], with each instruction shown to `follower`.
    #[inline(never)]
    pub fn skim(&self, cpu: &mut O::Cpu, ram: &mut Ram, budget: u64, follower: &mut Follower) -> u64 {
        let (mut pc, mut left) = (*O::pc(cpu), budget);
        while left > 0
            && let Some(entry) = self.entries.get(pc as usize)
            && let Some(flow) = entry.execute(cpu, ram)
        {
            left -= 1;
            let transfer;
            (pc, transfer) = match flow {
                Flow::Next => (pc + 1, None),
                Flow::Jump(target) => {
                    (target, entry.op.transfer(entry.address, || self.get(pc.wrapping_sub(1)).copied()))
                }
            };
            if !follower.follow(transfer, self.text.address_of(pc)) {
                break;
            }
        }
        *O::pc(cpu) = pc;
        budget - left
    }
}

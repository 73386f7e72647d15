//! Venus's `malloc` and its relatives. What is known of each block is kept outside the guest's memory.

use std::collections::{BTreeMap, BTreeSet};

use asmlab_core::{Address, Block};
use asmlab_risc::layout::VENUS;
use asmlab_risc::memory::Pages;
use asmlab_risc::{Call, Interruption, Outcome};

/// The bytes before each block, and before the first of them again, in which Venus keeps its notes.
const HEADER: Address = 24;

#[derive(Clone, Default)]
pub(super) struct Heap {
    pub(super) size: Address,
    /// Each block with the bytes that it has room for.
    blocks: BTreeMap<Address, (Block, Address)>,
    /// The room and the start of those that are free.
    free: BTreeSet<(Address, Address)>,
    /// How many are `malloc`'s and not free.
    live: i32,
}

impl Heap {
    pub(super) fn block_before(&self, address: Address) -> Option<Block> {
        self.blocks.range(..=address).next_back().map(|(_, &(block, _))| block)
    }

    /// About how many bytes of our memory it holds.
    pub(super) fn own_size(&self) -> usize {
        64 * self.blocks.len()
    }

    /// `sbrk`.
    pub(super) fn extend(&mut self, call: &mut Call) -> Outcome {
        let Ok(size) = call.registers.argument(0).try_into() else { return Ok(()) };
        let full = || {
            Interruption::Failed(
                format!("cannot allocate {size} bytes"),
                "a1 holds the size; the heap would reach the stack",
            )
        };
        let start = self.grow(0, size, call).ok_or_else(full)?;
        call.registers.set_result(start.cast_signed());
        Ok(())
    }

    pub(super) fn serve(&mut self, task: i32, call: &mut Call) -> Outcome {
        let result = match task {
            1 => self.allocate(call.registers.argument(0), call),
            2 => {
                let size = call
                    .registers
                    .argument(0)
                    .checked_mul(call.registers.argument(1))
                    .filter(|&size| size as usize <= Pages::CAPACITY)
                    .unwrap_or(0);
                let start = self.allocate(size, call);
                call.store_from(start, 0, &vec![0; if start == 0 { 0 } else { size as usize }])?;
                start
            }
            3 => self.reallocate(call)?,
            4 => return self.release(call.registers.argument(0).cast_unsigned()).map(drop),
            5 => self.live.cast_unsigned(),
            _ => {
                call.print(format!("Invalid clib ecall {task}").as_bytes());
                return Ok(());
            }
        };
        call.registers.set_result(result.cast_signed());
        Ok(())
    }

    /// A new block at the end, after a gap.
    fn grow(&mut self, gap: Address, size: Address, call: &Call) -> Option<Address> {
        let start = call.bus.heap_start + self.size + gap;
        self.size = (self.size + gap)
            .checked_add(size)
            .filter(|&all| u64::from(all) < VENUS.stack.start - u64::from(call.bus.heap_start))?;
        self.blocks.insert(start, (Block { start, size, is_free: false }, size));
        Some(start)
    }

    /// 0 if there is no room.
    fn allocate(&mut self, size: i32, call: &Call) -> Address {
        let Ok(size @ 1..) = Address::try_from(size) else { return 0 };
        let reused = self.free.range((size, 0)..).next().copied().map(|(room, start)| {
            self.free.remove(&(room, start));
            self.blocks.insert(start, (Block { start, size, is_free: false }, room));
            start
        });
        let gap = if self.live == 0 && self.free.is_empty() { 2 * HEADER } else { HEADER };
        reused.or_else(|| self.grow(gap, size, call)).inspect(|_| self.live += 1).unwrap_or(0)
    }

    /// Gives the size that the block had.
    fn release(&mut self, start: Address) -> Outcome<Address> {
        let refusal = |cause| {
            Interruption::Failed(
                format!("cannot free {start:#010x}: {cause}"),
                "free each block once, by the address that `malloc` gave",
            )
        };
        match self.blocks.get_mut(&start) {
            _ if start == 0 => Ok(0),
            None => Err(refusal("no block starts there")),
            Some((Block { is_free: true, .. }, _)) => Err(refusal("it is free already")),
            Some((block, room)) => {
                (block.is_free, self.live) = (true, self.live - 1);
                self.free.insert((*room, start));
                Ok(block.size)
            }
        }
    }

    fn reallocate(&mut self, call: &mut Call) -> Outcome<Address> {
        let (old, size) = (call.registers.argument(0).cast_unsigned(), call.registers.argument(1));
        let new = self.allocate(size, call);
        if new != 0 || size == 0 {
            let kept = self.release(old)?.min(size.cast_unsigned()).min(Pages::CAPACITY as Address);
            let bytes: Vec<_> =
                (old..old + kept).map(|address| call.bus.peek(address, 1).unwrap_or(0) as u8).collect();
            call.store_from(new, 0, &bytes)?;
        }
        Ok(new)
    }
}

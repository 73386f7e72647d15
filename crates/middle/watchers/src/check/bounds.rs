//! Where a program may read, write and execute.

use asmlab_core::text::counted;
use asmlab_core::{Address, Content, Effects, Machine, MemoryAccess};

use super::finding::Account;
use super::shadow::Cell;
use super::{Checker, KNOWN_CODE, Mistake};

/// How far below the stack pointer an access still counts as meant for the stack: in memory that is set aside for
/// it, and elsewhere.
const REACH_IN_STACK: u64 = 0x8000;
const REACH_ELSEWHERE: u64 = 32;

impl Checker {
    /// Whether an access that leaves the stack pointer alone is sure to pass the checks here.
    #[inline(always)]
    pub(super) fn is_plainly_in_bounds(&mut self, access: &MemoryAccess, machine: &dyn Machine) -> bool {
        let (start, conventions) = (u64::from(access.address), &self.rules.conventions);
        if conventions.heap.contains(&start) {
            let has_blocks =
                || machine.abilities().rules.is_some_and(|it| it.block_before(Address::MAX).is_some());
            let is_allocated =
                self.allocations.last().is_some_and(|&(end, _)| access.range().end <= end.into());
            is_allocated && !*self.has_blocks.get_or_insert_with(has_blocks)
        } else {
            let below = u64::from(self.stack_pointer).saturating_sub(start);
            below == 0 || (below > REACH_ELSEWHERE && !conventions.stack.contains(&start))
        }
    }

    /// Returns whether the access is out of bounds. `stack_pointer` is from after the move.
    pub(super) fn check_bounds(
        &mut self,
        instruction: Address,
        access: &MemoryAccess,
        stack_pointer: Address,
    ) -> bool {
        let (start, lowest) = (u64::from(access.address), self.stack_pointer.min(stack_pointer));
        let conventions = &self.rules.conventions;
        let heap_end = self.allocations.last().map_or(conventions.heap.start, |&(end, _)| end.into());
        let is_past_heap = conventions.heap.contains(&start) && access.range().end > heap_end;
        let below = u64::from(lowest).saturating_sub(start);
        // In a small memory the two grow towards each other, and the nearer one is meant.
        let mistake = match (conventions.stack.contains(&start), below) {
            (true, 0) => return false,
            _ if is_past_heap && (below == 0 || start.saturating_sub(heap_end) < below) => Mistake::PastHeap,
            _ if conventions.heap.contains(&start) && !is_past_heap => return false,
            (true, ..=REACH_IN_STACK) if u64::from(lowest) <= conventions.stack.end => Mistake::BelowStack,
            (false, 1..=REACH_ELSEWHERE) if self.lies_with_stack(access.address, lowest) => {
                Mistake::BelowStack
            }
            _ => return false,
        };
        // The screen or the program's own data may lie there.
        let is_given = conventions.set_memory.iter().any(|cells| cells.contains(&start));
        let is_data = mistake == Mistake::PastHeap && self.rules.program.placed_at(access.address).is_some();
        // GCC has been seen to save a register just before it makes the room.
        let is_compiled = mistake == Mistake::BelowStack && self.rules.is_compiled(instruction);
        if is_given || is_data || is_compiled || self.rules.is_from_c(instruction) {
            return false;
        }
        let verb = if access.is_write { "writes" } else { "reads" };
        self.report(mistake, instruction, |it| match mistake {
            Mistake::PastHeap => it.past_heap(verb, access, heap_end),
            _ => it.below_stack(verb, below),
        });
        true
    }

    /// Whether an address near a stack that the program has placed itself is part of that stack.
    fn lies_with_stack(&self, address: Address, stack_pointer: Address) -> bool {
        let program = &self.rules.program;
        let statement = |address| program.placed_at(address).map(|placed| placed.address);
        self.rules.conventions.stack_pointer.is_some()
            && !program.placed.is_empty()
            && statement(address) == statement(stack_pointer)
    }

    fn below_stack(&self, verb: &str, distance: u64) -> Account {
        let place = format!("{} below the stack pointer", counted(distance, "byte"));
        let message = format!("this {verb} {place}, where a call or an interrupt may overwrite it");
        let help = "lower the stack pointer before using the space, and raise it only afterwards";
        self.with_last_stack_move(Account::new(message, help))
    }

    pub(super) fn with_last_stack_move(&self, account: Account) -> Account {
        let moved = self.rules.conventions.stack_pointer.and_then(|pointer| self.last_write(pointer));
        account.cause(moved.map(|write| write.instruction), "the stack pointer was last moved here")
    }

    fn past_heap(&self, verb: &str, access: &MemoryAccess, heap_end: u64) -> Account {
        let Some(&(_, site)) = self.allocations.last() else {
            return Account::new(
                format!(
                    "this {verb} the heap at {}, but nothing has been allocated",
                    self.place(access.address)
                ),
                "ask for the memory with system call 9; if it is the screen, say so with `# @screen`",
            );
        };
        let excess = counted(access.range().end - heap_end, "byte");
        let message = format!("this {verb} {excess} past the end of the allocated heap");
        let help = "allocate enough, counting in bytes and not in items, and check where the loop ends";
        Account::new(message, help).cause(Some(site), "the last memory was allocated here")
    }

    pub(super) fn check_blocks(&mut self, effects: &Effects, machine: &dyn Machine) {
        for access in &effects.accesses {
            let is_in_heap = self.rules.conventions.heap.contains(&access.address.into());
            let block = is_in_heap.then(|| machine.abilities().rules?.block_before(access.address)).flatten();
            let Some(block) = block.filter(|block| !block.allows(access.range())) else { continue };
            let (verb, size) =
                (if access.is_write { "writes" } else { "reads" }, counted(block.size.into(), "byte"));
            self.report(Mistake::OutsideBlock, effects.address, |it| {
                let (place, help) = match block.is_free {
                    true => ("a freed block", "free a block only after its last use"),
                    false => {
                        ("past the end of a block", "allocate enough, counting in bytes and not in items")
                    }
                };
                Account::new(format!("this {verb} {place} of {size}"), help)
                    .cause(it.allocator_of(block.start), "it was allocated here")
            });
        }
    }

    pub(super) fn follow_heap(&mut self, instruction: Address, machine: &dyn Machine) {
        let Some(heap) = machine.abilities().rules.map(|rules| rules.heap()) else { return };
        if !heap.is_empty() && self.allocations.last().is_none_or(|&(end, _)| end < heap.end) {
            let site = self.blamed(instruction);
            self.allocations.pop_if(|last| last.1 == site);
            self.allocations.push((heap.end, site));
        }
    }

    pub(super) fn allocator_of(&self, address: Address) -> Option<Address> {
        let later = &self.allocations[self.allocations.partition_point(|&(end, _)| end <= address)..];
        later.first().filter(|_| self.rules.conventions.heap.contains(&address.into())).map(|&(_, site)| site)
    }

    /// What a subroutine leaves on the stack is not there for the next one to find.
    pub(super) fn release_stack(&mut self, stack_pointer: Address) {
        let freed =
            u64::from(std::mem::replace(&mut self.stack_pointer, stack_pointer))..stack_pointer.into();
        let stack = &self.rules.conventions.stack;
        if !freed.is_empty()
            && stack.start <= freed.start
            && freed.end <= stack.end
            && freed.end - freed.start <= REACH_IN_STACK
        {
            self.memory.fill(freed, Cell::NEVER_SET, &self.rules);
        }
    }

    pub(super) fn check_fetch(&mut self, address: Address) {
        // Looking up every instruction would be slow, and most have been seen.
        let seen = &mut self.known_code[address as usize / 2 % KNOWN_CODE];
        let program = &self.rules.program;
        let placed = (*seen != Some(address)).then(|| program.placed_at(address));
        if placed.is_none() || program.content_at(address) == Some(Content::Code) {
            (*seen, self.last_instruction) = (Some(address), Some(address));
            return;
        }
        let (placed, cell) = (placed.flatten().copied(), self.memory.get(address, &self.rules));
        let is_meant = match placed {
            _ if cell == Cell::WRITTEN || program.placed.is_empty() || self.rules.conventions.runs_data => {
                true
            }
            // An opcode that is spelled as data, between two instructions.
            Some(data) => {
                let is_labelled = program.symbols.iter().any(|symbol| symbol.address == data.address);
                data.content.is_some()
                    && data.size <= 4
                    && !is_labelled
                    && self.rules.starts_instruction(data.address + data.size)
            }
            None => cell == Cell::GIVEN,
        };
        if is_meant {
            return;
        }
        let last = self.last_instruction.take();
        if last.is_none() && self.moves > 1 {
            return;
        }
        let falls =
            last.and_then(|last| program.placed_at(last)).is_some_and(|it| it.address + it.size == address);
        let place = self.place(address);
        let (at, cause) = if placed.is_some() { (address, last) } else { (last.unwrap_or(address), None) };
        let message = match placed {
            Some(_) => format!("the program runs into data at {place}"),
            None => format!("the program runs on to {place}, where there is no code"),
        };
        let (how, help) = match last {
            None => ("", "put the code first, or jump over the data"),
            Some(_) if falls => (
                "execution goes on from here",
                "end the code with a return, a jump or an exit before the data",
            ),
            Some(_) => ("execution comes from here", "check where this jumps or returns to"),
        };
        self.report(Mistake::IntoData, at, |_| Account::new(message, help).cause(cause, how));
    }
}

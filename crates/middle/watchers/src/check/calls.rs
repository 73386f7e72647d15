//! What a subroutine owes its caller.

use asmlab_core::text::counted;
use asmlab_core::{Address, CallFrame, Effects, Machine, MemoryAccess, RegisterIndex, Transfer};

use smallvec::SmallVec;

use super::finding::Account;
use super::values::Unset;
use super::{Checker, Mistake, Writer};

/// How far a subroutine may move its return address on, past arguments that follow the call.
const LONGEST_ARGUMENTS: Address = 1024;

/// What is remembered of a running subroutine.
#[derive(Clone, Default)]
pub(super) struct Entered {
    moment: u64,
    stack_pointer: Address,
    /// Whether it was called in the way that the conventions are about.
    is_conventional: bool,
    /// The saved registers that it has written, each with the caller's value and the first write.
    changed: SmallVec<[(RegisterIndex, u64, Address); 2]>,
    /// The instructions that have lowered the stack pointer and are not yet made up for, with where they left it.
    pushes: SmallVec<[(Address, Address); 2]>,
    /// The last instruction that raised it.
    last_pop: Option<Address>,
    /// Where it has saved its return address, if that came in a register.
    link_saved_at: Option<Address>,
    link_overwritten_by: Option<Address>,
}

impl Checker {
    pub(super) fn entered(&self, stack_pointer: Address, is_conventional: bool) -> Entered {
        Entered { moment: self.moves, stack_pointer, is_conventional, ..Entered::default() }
    }

    pub(super) fn follow_saved_registers(&mut self, effects: &Effects, machine: &dyn Machine) {
        for register in (effects.writes & self.rules.conventions.saved).iter() {
            let new = machine.register_value(register);
            let old = std::mem::replace(&mut self.registers[usize::from(register)].value, new);
            if let Some(entered) =
                self.frames.notes.last_mut().filter(|it| it.changed.iter().all(|it| it.0 != register))
            {
                entered.changed.push((register, old, effects.address));
            }
        }
    }

    #[inline]
    pub(super) fn note_overwritten_link(&mut self, effects: &Effects, access: &MemoryAccess) {
        let saves_link =
            access.register.is_some() && access.register == self.rules.conventions.return_address;
        let above = self.frames.innermost().and_then(|(frame, _)| frame.link.stack);
        let Some(entered) = self.frames.notes.last_mut() else { return };
        let link = match (above, entered.link_saved_at) {
            (Some(above), _) => entered.stack_pointer.into()..above.into(),
            (None, Some(saved_at)) => saved_at.into()..u64::from(saved_at) + 4,
            (None, None) => return entered.link_saved_at = saves_link.then_some(access.address),
        };
        if access.overlaps(&link) {
            entered.link_overwritten_by = Some(effects.address);
        }
    }

    /// Returns whether the move is a return that has gone wrong. `stack_pointer` is from after the move.
    pub(super) fn check_return(&mut self, effects: &Effects, stack_pointer: Address) -> bool {
        let Some(Transfer::Return { stack }) = effects.transfer else { return false };
        let (site, target) = (self.site_of(effects), effects.has_moved.then_some(effects.next));
        let frame = self.frames.innermost().map(|(frame, _)| *frame);
        match (frame, stack) {
            (Some(frame), _) if frame.is_trap => false,
            (None, _) if self.frames.is_cut_short() => false,
            (None, _) => self.check_return_without_call(site, effects),
            (Some(frame), None) => self.check_return_by_register(site, frame, effects.next),
            (Some(frame), Some(_)) => {
                let popped: Address = effects.accesses.iter().map(|access| access.size).sum();
                let after =
                    if effects.has_moved { stack_pointer } else { self.stack_pointer.wrapping_add(popped) };
                self.check_return_by_stack(site, frame, target, after)
            }
        }
    }

    /// The instruction that made a transfer, which may have had a delay slot.
    fn site_of(&self, effects: &Effects) -> Address {
        effects.address.wrapping_sub(self.rules.conventions.delay)
    }

    fn check_return_without_call(&mut self, site: Address, effects: &Effects) -> bool {
        let register = self.rules.conventions.return_address;
        let write = register.and_then(|register| self.last_write(register));
        let is_astray = match (register, effects.accesses.first()) {
            (Some(register), _) => {
                self.unset.contains(register) || write.is_some_and(|write| write.by == Writer::Call)
            }
            (None, popped) => popped
                .is_some_and(|it| self.memory.find(it.range(), &self.rules, |cell| !cell.is_set()).is_some()),
        };
        if is_astray {
            let cause = write.filter(|write| write.by == Writer::Call).map(|write| write.instruction);
            let message = "this returns, but there is no return address, as no call is running";
            let help = "end the main program with an exit, and do not let it run on into a subroutine";
            self.report(Mistake::ReturnAddress, site, |_| {
                Account::new(message, help).cause(cause, "this call has returned already")
            });
        }
        is_astray
    }

    fn check_return_by_register(&mut self, site: Address, frame: CallFrame, target: Address) -> bool {
        let Some(register) = self.rules.conventions.return_address else { return false };
        // `longjmp` leaves any number of frames behind.
        let most = if self.rules.has_libraries { usize::MAX } else { 16 };
        if self.frames.iter().take(most).any(|(frame, _)| frame.link.returns_to == target)
            || self.rules.is_library(site)
        {
            return false;
        }
        let write = self.last_write(register);
        if write.is_some_and(|write| write.by == Writer::Other) && self.rules.starts_instruction(target) {
            return false;
        }
        let name = self.rules.name(register);
        let overwrite = self.frames.innermost().and_then(|(_, entered)| entered.link_overwritten_by);
        let is_loaded = write.is_some_and(|write| write.by == Writer::Load);
        let cause = overwrite.filter(|_| is_loaded).or(write.map(|write| write.instruction));
        let saving = format!("save `{name}` on the stack at the start, and restore it before returning");
        let (part, help) = match (is_loaded, overwrite) {
            _ if self.rules.is_from_c(site) => (
                overwrite.map_or("it is loaded here", |_| "this overwrites it").to_owned(),
                "look for a write past the end of a local array",
            ),
            (true, Some(_)) => {
                (format!("this overwrites the `{name}` that was saved"), "give each value its own offset")
            }
            (true, None) => (
                format!("`{name}` is loaded here"),
                "save it before the first call, and load it from that same place",
            ),
            (false, _) => (format!("`{name}` is overwritten here"), saving.as_str()),
        };
        self.report(Mistake::ReturnAddress, site, |it| it.lost_return(frame, cause, &part, help));
        true
    }

    fn check_return_by_stack(
        &mut self,
        site: Address,
        frame: CallFrame,
        target: Option<Address>,
        after: Address,
    ) -> bool {
        let (program, Some(expected)) = (&self.rules.program, frame.link.stack) else { return false };
        let is_labelled =
            |target| target != program.entry && program.symbols.iter().any(|it| it.address == target);
        let skips_arguments = |target: Address| {
            after == expected && target.wrapping_sub(frame.link.returns_to) < LONGEST_ARGUMENTS
        };
        // Pushing an address and returning to it is a way to jump.
        let is_meant = |target| {
            target == frame.link.returns_to
                || program.placed.is_empty()
                || (self.rules.starts_instruction(target)
                    && after <= expected
                    && (skips_arguments(target) || is_labelled(target)))
        };
        if target.is_some_and(is_meant) {
            return false;
        }
        if after == expected {
            let cause = self.frames.innermost().and_then(|(_, entered)| entered.link_overwritten_by);
            let help = "the return address lies on top of the stack when a subroutine starts: reach past it";
            let part = "it is overwritten here";
            self.report(Mistake::ReturnAddress, site, |it| it.lost_return(frame, cause, part, help));
        } else {
            self.report_stack_pointer(site, frame, after.wrapping_sub(expected).cast_signed());
        }
        true
    }

    fn lost_return(&self, frame: CallFrame, cause: Option<Address>, part: &str, help: &str) -> Account {
        let call = (frame.link.site != frame.entry).then_some(frame.link.site);
        let message = format!("{} has lost its return address", self.subroutine(frame));
        Account::new(message, help).cause(cause, part).cause(call, "it should return to after this call")
    }

    fn report_stack_pointer(&mut self, site: Address, frame: CallFrame, excess: i32) {
        self.report(Mistake::StackPointer, site, |it| {
            let entered = it.frames.innermost().map(|(_, entered)| entered);
            let pushed = entered.and_then(|it| it.pushes.last()).filter(|_| excess < 0);
            let (name, way) = (it.subroutine(frame), if excess < 0 { "lower" } else { "higher" });
            let size = counted(excess.unsigned_abs().into(), "byte");
            let loss = frame.link.stack.map_or("", |_| ", and so takes the wrong return address");
            let message =
                format!("{name} does not restore the stack pointer: it returns with it {size} {way}{loss}");
            Account::new(
                message,
                "take off the stack exactly what was put on it, on every path to the return",
            )
            .cause(pushed.map(|&(line, _)| line), "this lowers it, and is not undone")
            .cause(entered.and_then(|it| it.last_pop), "it was last raised here")
        });
    }

    fn subroutine(&self, frame: CallFrame) -> String {
        let name = self.rules.program.subroutine_name(frame.entry);
        name.map_or("the subroutine".to_owned(), |name| format!("`{name}`"))
    }

    /// Takes in a move whose writes are known already.
    pub(super) fn follow_calls(&mut self, effects: &Effects, stack_pointer: Address) {
        let Some(transfer) = effects.transfer.filter(|_| effects.has_moved) else {
            return self.follow_stack_pointer(effects.address, stack_pointer);
        };
        let (pc, site) = (effects.next, self.site_of(effects));
        let innermost =
            self.frames.innermost().filter(|(frame, it)| it.is_conventional && frame.link.returns_to == pc);
        if let (Some((&frame, _)), Transfer::Return { stack: None } | Transfer::Indirect) =
            (innermost, transfer)
        {
            self.check_conventions(site, frame, stack_pointer);
        }
        let link = self.rules.conventions.return_address.and_then(|register| self.last_write(register));
        let is_linked = matches!(transfer, Transfer::Call(call) if link.is_some_and(|write| write.instruction == call.site));
        let entered = self.entered(stack_pointer, is_linked);
        self.frames.follow(transfer, pc, || entered, drop);
    }

    fn follow_stack_pointer(&mut self, instruction: Address, stack_pointer: Address) {
        const MOST_PUSHES: usize = 64;
        let Some(entered) = self.frames.notes.last_mut() else { return };
        if stack_pointer > self.stack_pointer {
            entered.last_pop = Some(instruction);
            // A push is undone once the stack pointer is back where the one before left it.
            let floors =
                [entered.stack_pointer].into_iter().chain(entered.pushes.iter().map(|&(_, left_at)| left_at));
            entered.pushes.truncate(floors.take_while(|&floor| stack_pointer < floor).count());
        } else if stack_pointer < self.stack_pointer && entered.pushes.len() < MOST_PUSHES {
            entered.pushes.push((instruction, stack_pointer));
        }
    }

    fn check_conventions(&mut self, site: Address, frame: CallFrame, stack_pointer: Address) {
        let Some(entered) = self.frames.notes.last_mut() else { return };
        let (moment, mut spoiled) = (entered.moment, std::mem::take(&mut entered.changed));
        let excess = stack_pointer.wrapping_sub(entered.stack_pointer);
        if excess != 0 && !self.rules.is_from_c(site) {
            self.report_stack_pointer(site, frame, excess.cast_signed());
            // The callers are not to blame.
            for caller in self.frames.notes.iter_mut().rev().take(16) {
                caller.stack_pointer = caller.stack_pointer.wrapping_add(excess);
            }
        }
        spoiled.retain(|&mut (register, old, _)| self.registers[usize::from(register)].value != old);
        if !spoiled.is_empty() {
            self.report(Mistake::SavedRegister, site, |it| it.unrestored(frame, &spoiled));
        }
        for register in (self.rules.conventions.temporaries - self.unset).iter() {
            let changed_by =
                self.last_write(register).filter(|it| it.moment > moment).map(|it| it.instruction);
            self.doubt(register, Unset::Spoiled { register, call: frame.link.site, changed_by });
        }
    }

    fn unrestored(&self, frame: CallFrame, spoiled: &[(RegisterIndex, u64, Address)]) -> Account {
        let names: Vec<_> =
            spoiled.iter().map(|&(register, ..)| format!("`{}`", self.rules.name(register))).collect();
        let (noun, them) = if names.len() == 1 { ("register", "it") } else { ("registers", "them") };
        let (subroutine, all) = (self.subroutine(frame), names.join(" and "));
        let mut account = Account::new(
            format!("{subroutine} returns without restoring the saved {noun} {all}"),
            format!(
                "save {them} on the stack at the start and restore {them} before returning; a subroutine that calls no other can use a temporary register instead"
            ),
        );
        for (&(register, _, first), name) in spoiled.iter().zip(&names) {
            let reload =
                self.last_write(register).filter(|it| it.by == Writer::Load && it.instruction != first);
            account = account
                .cause(Some(first), format!("{name} is changed here"))
                .cause(reload.map(|it| it.instruction), format!("this loads another value than {name} had"));
        }
        account
    }
}

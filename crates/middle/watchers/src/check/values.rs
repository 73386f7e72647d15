//! Values that nothing has set, followed through registers and memory to where they are used.

use asmlab_core::text::counted;
use asmlab_core::{Address, Effects, Machine, MemoryAccess, RegisterIndex, RegisterSet, Transfer};

use smallvec::SmallVec;

use super::finding::Account;
use super::shadow::Cell;
use super::{Checker, Mistake, Write, Writer};

/// How far past a variable an access is still taken to have been meant for it.
const NEAR: Address = 256;

/// Why a value is nothing to rely on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Unset {
    /// It is what this register held at the start.
    Never(RegisterIndex),
    /// It was in this temporary when a call returned.
    Spoiled { register: RegisterIndex, call: Address, changed_by: Option<Address> },
    /// This instruction loaded it from memory that was never set.
    Loaded(Address),
}

impl Checker {
    pub(super) fn check_reads(&mut self, effects: &Effects) {
        let doubtful = effects.reads & self.unset;
        if doubtful.is_empty() {
            return;
        }
        let computes = effects.accesses.is_empty() && !effects.writes.is_empty() && !effects.is_system_call;
        if !(computes && self.rules.is_compiled(effects.address)) {
            self.report_use(doubtful, effects);
        }
    }

    /// The register into which a subroutine copies one that it must save, if that was never set, and why.
    pub(super) fn kept_for_caller(
        &self,
        effects: &Effects,
        machine: &dyn Machine,
    ) -> Option<(RegisterIndex, Unset)> {
        let only = |set: RegisterSet| set.iter().next().filter(|_| set.iter().nth(1).is_none());
        let from = only(effects.reads & self.unset)
            .filter(|_| effects.accesses.is_empty() && self.frames.innermost().is_some())?;
        let (to, why) = (only(effects.writes)?, self.registers[usize::from(from)].doubt);
        let saved = self.rules.conventions.saved;
        let is_copy = only(effects.reads) == Some(from)
            && to != from
            && machine.register_value(to) == machine.register_value(from);
        let goes_there_or_back =
            matches!(why, Unset::Never(origin) if saved.contains(origin) && (origin == from || origin == to));
        (is_copy && goes_there_or_back && !effects.is_system_call).then_some((to, why))
    }

    /// Checks the accesses, and then takes in what the move has written.
    pub(super) fn follow_values(
        &mut self,
        effects: &Effects,
        machine: &dyn Machine,
        stack_pointer: Address,
        is_astray: bool,
    ) {
        let mut arrivals = SmallVec::<[_; 2]>::new();
        for access in &effects.accesses {
            let is_reported = is_astray || self.check_bounds(effects.address, access, stack_pointer);
            if access.is_write {
                self.store(effects, access);
            } else if !is_reported {
                arrivals.extend(access.register.zip(self.load(effects, access)));
            }
        }
        if !effects.copies.is_empty() {
            // A pair counts as set if either half is.
            let is_wholly_unset =
                |to| effects.copies.iter().all(|&(from, own)| own != to || self.unset.contains(from));
            let copied = effects.copies.iter().filter(|&&(_, to)| is_wholly_unset(to));
            arrivals.extend(copied.map(|&(from, to)| (to, self.registers[usize::from(from)].doubt)));
        }

        self.unset = self.unset - effects.writes;
        for (register, doubt) in arrivals {
            self.doubt(register, doubt);
        }
        let by = match effects.transfer {
            Some(Transfer::Call(_)) => Writer::Call,
            _ if effects.accesses.is_empty() => Writer::Other,
            _ => Writer::Load,
        };
        self.note_writes(effects, machine, by);
    }

    /// Takes in an access that is in bounds and moves a value to rely on. For any other the result is false.
    #[inline(always)]
    pub(super) fn follow_harmless_access(
        &mut self,
        effects: &Effects,
        access: &MemoryAccess,
        machine: &dyn Machine,
    ) -> bool {
        let stores_doubt =
            access.is_write && access.register.is_some_and(|register| self.unset.contains(register));
        if stores_doubt || !self.is_plainly_in_bounds(access, machine) {
            false
        } else if access.is_write {
            self.memory.note_written(access, &self.rules);
            self.note_overwritten_link(effects, access);
            true
        } else {
            self.memory.is_set(access, &self.rules)
        }
    }

    #[inline(always)]
    pub(super) fn note_writes(&mut self, effects: &Effects, machine: &dyn Machine, by: Writer) {
        if !(effects.writes & self.rules.conventions.saved).is_empty() {
            self.follow_saved_registers(effects, machine);
        }
        for register in effects.writes.iter() {
            self.registers[usize::from(register)].last_write =
                Some(Write { instruction: effects.address, moment: self.moves, by });
        }
    }

    pub(super) fn doubt(&mut self, register: RegisterIndex, why: Unset) {
        self.unset.insert(register);
        self.registers[usize::from(register)].doubt = why;
    }

    fn store(&mut self, effects: &Effects, access: &MemoryAccess) {
        let mut cell = Cell::WRITTEN;
        if let Some(register) = access.register.filter(|&register| self.unset.contains(register)) {
            if self.is_only_saving(effects, access, register) {
                cell = self.memory.cell_for(self.registers[usize::from(register)].doubt);
            } else {
                self.report_use([register].into_iter().collect(), effects);
            }
        }
        self.memory.fill(access.range(), cell, &self.rules);
        self.note_overwritten_link(effects, access);
    }

    /// Whether a register is only being saved for later, which is right whatever it holds.
    fn is_only_saving(&self, effects: &Effects, access: &MemoryAccess, register: RegisterIndex) -> bool {
        let conventions = &self.rules.conventions;
        let uses_stack = conventions.stack_pointer.is_some_and(|pointer| effects.reads.contains(pointer));
        let is_the_callers = conventions.saved.is_empty() || conventions.saved.contains(register);
        uses_stack
            || conventions.stack.contains(&access.address.into())
            || (is_the_callers && self.frames.innermost().is_some())
            || self.is_in_handler()
            || self.rules.is_compiled(effects.address)
    }

    fn is_in_handler(&self) -> bool {
        self.frames.innermost().is_some_and(|(frame, _)| frame.is_trap)
    }

    /// Returns what is wrong with the value, if that is to be reported only where it is used.
    fn load(&mut self, effects: &Effects, access: &MemoryAccess) -> Option<Unset> {
        let (address, cell) = self.memory.find(access.range(), &self.rules, |cell| !cell.is_set())?;
        let (stored, is_compiled) = (self.memory.stored(cell), self.rules.is_compiled(effects.address));
        match (stored, access.register) {
            _ if self.rules.is_library(effects.address) => {}
            (_, Some(_)) if is_compiled => {
                let is_partly_set = self.memory.find(access.range(), &self.rules, Cell::is_set).is_some();
                return (!is_partly_set).then(|| stored.unwrap_or(Unset::Loaded(effects.address)));
            }
            (Some(stored), Some(_)) => return Some(stored),
            _ => self.report(Mistake::UnsetMemory, effects.address, |it| {
                it.unset_memory(address, effects.is_system_call)
            }),
        }
        None
    }

    fn report_use(&mut self, registers: RegisterSet, effects: &Effects) {
        // A handler moves the interrupted program's registers aside, whatever they hold.
        if self.is_in_handler() {
            return;
        }
        for register in registers.iter() {
            let doubt = self.registers[usize::from(register)].doubt;
            let mistake = match doubt {
                Unset::Never(_) => Mistake::UnsetRegister,
                Unset::Spoiled { .. } if self.rules.is_compiled(effects.address) => continue,
                Unset::Spoiled { .. } => Mistake::Temporary,
                Unset::Loaded(_) => Mistake::UnsetMemory,
            };
            self.report(mistake, effects.address, |it| {
                it.unset_register(register, registers, effects.is_system_call)
            });
        }
    }

    /// `all` are the registers that the instruction should not have used.
    fn unset_register(&self, register: RegisterIndex, all: RegisterSet, is_system_call: bool) -> Account {
        let (name, doubt) = (self.rules.name(register), self.registers[usize::from(register)].doubt);
        let used = if is_system_call { "given to this system call" } else { "used" };
        let with_arrival = |account: Account, origin: RegisterIndex| {
            let write = self.last_write(register).filter(|_| origin != register);
            let part = format!("`{name}` gets the value of `{}` here", self.rules.name(origin));
            account.cause(write.map(|write| write.instruction), part)
        };
        match doubt {
            Unset::Never(origin) if origin == register => {
                let is_untouched =
                    |&other: &RegisterIndex| self.registers[usize::from(other)].doubt == Unset::Never(other);
                let names: Vec<_> =
                    all.iter().filter(is_untouched).map(|it| format!("`{}`", self.rules.name(it))).collect();
                let (verb, was, them) =
                    if names.len() == 1 { ("is", "was", "it") } else { ("are", "were", "them") };
                let call = self.frames.innermost().filter(|(frame, _)| frame.link.site != frame.entry);
                let message = format!("{} {verb} {used}, but {was} never set", names.join(" and "));
                let help = format!("give {them} a value first, or see whether another register was meant");
                let part = format!("nothing set {them} before this call");
                Account::new(message, help).cause(call.map(|(frame, _)| frame.link.site), part)
            }
            Unset::Never(origin) => {
                let other = self.rules.name(origin);
                let message =
                    format!("`{name}` is {used}, but holds the value of `{other}`, which was never set");
                let help =
                    "see that registers are restored from where they were saved, and in the right order";
                with_arrival(Account::new(message, help), origin)
            }
            Unset::Spoiled { register: origin, call, changed_by } => {
                let temporary = self.rules.name(origin);
                let what = if temporary == name {
                    "it".to_owned()
                } else {
                    format!("`{temporary}`, where it comes from")
                };
                let may = if changed_by.is_some() { "is free to" } else { "may" };
                let message = format!("`{name}` is {used} after a call, which may have changed {what}");
                let help = "keep the value in a saved register, or on the stack across the call";
                let account = Account::new(message, help)
                    .cause(Some(call), format!("this call {may} change `{temporary}`"))
                    .cause(changed_by, format!("`{temporary}` is overwritten here"));
                with_arrival(account, origin)
            }
            Unset::Loaded(load) if self.rules.is_from_c(load) => {
                let help = "give the variable a value before it is read";
                Account::new("this uses a value that was never set", help)
                    .cause(Some(load), "it is read here")
            }
            Unset::Loaded(load) => {
                let message = format!("`{name}` is {used}, but comes from memory that was never set");
                let help = "give the variable a value before it is read";
                Account::new(message, help).cause(Some(load), "it is loaded here")
            }
        }
    }

    fn unset_memory(&self, address: Address, is_system_call: bool) -> Account {
        let (program, conventions) = (&self.rules.program, &self.rules.conventions);
        let reader = if is_system_call { "this system call" } else { "this" };
        let message = format!("{reader} reads memory at {} that was never set", self.place(address));
        let before =
            program.placed[..program.placed.partition_point(|placed| placed.address <= address)].last();
        let distance = before.and_then(|placed| (address - placed.address).checked_sub(placed.size));
        if conventions.stack.contains(&address.into()) && address >= self.stack_pointer {
            let help = "store a value there first, with the same offset and size; it is gone once the stack pointer rises above it";
            self.with_last_stack_move(Account::new(message, help))
        } else if let Some(site) = self.allocator_of(address) {
            let help = "store a value there first: new memory may hold anything";
            Account::new(message, help).cause(Some(site), "it was allocated here")
        } else if let (Some(placed), None) = (before, distance) {
            let help = "define it with a value, or store one there first";
            Account::new(message, help).cause(Some(placed.address), "this only reserves the space")
        } else if let (Some(placed), Some(distance @ ..NEAR)) = (before, distance) {
            let place = if distance == 0 { "just".to_owned() } else { counted(distance.into(), "byte") };
            let help = if is_system_call {
                "see that the string has its end marker"
            } else {
                "check the index, the size of an item, and where the loop ends"
            };
            let part = format!("the address lies {place} past the end of what this line defines");
            Account::new(message, help).cause(Some(placed.address), part)
        } else {
            Account::new(message, "check the address: a value may have been taken for one")
        }
    }
}

//! The faults that read the same with either processor.

use asmlab_core::{Address, Fault, FaultKind};
use asmlab_interpreter::described::Translatable;

use super::Core;
use crate::explain::{Base, access_fault};
use crate::memory::AccessError;
use crate::{RegisterFile, Roles, Tool};

impl<O: Translatable, C: Clone + Default + 'static> Core<O, C> {
    pub fn fault(&self, message: impl Into<String>, help: &str) -> Fault {
        Fault::new(self.pc(), message, help)
    }

    /// The fault of a word that is no instruction.
    pub fn illegal(&self) -> Fault {
        let message = format!("{:#010x} is no instruction", self.word_at(self.pc()));
        self.fault(message, "execution may have run into data").of_kind(FaultKind::Instruction)
    }

    /// The fault of a refused access, through `base` if that is a register of the programmer's.
    pub fn refused(&self, error: AccessError, base: Option<Base>) -> Fault {
        access_fault(error, base, self.tool, self.pc(), &self.bus, &self.program)
    }

    /// Whether the next instruction is one of several that a pseudo-instruction became.
    pub fn is_expansion(&self) -> bool {
        self.program.placed_at(self.pc()).is_some_and(|placed| placed.size > 4)
    }

    /// The warning for a heap that starts within the static data, as it can in RARS and MARS, which never move it.
    pub(super) fn heap_in_data(&self, start: Address) -> Option<Fault> {
        let taken = u64::from(start)..self.bus.layout.data.end;
        let mut placed = self.program.placed.iter();
        let is_inside = placed.any(|it| taken.contains(&(u64::from(it.address) + u64::from(it.size) - 1)));
        let help = "what is allocated shares its memory with the variables there: make `.data` smaller, \
                    by allocating its large arrays too";
        (is_inside && !self.bus.layout.is_compact() && self.bus.map.is_none())
            .then(|| self.fault(format!("the heap starts at {start:#010x}, inside `.data`"), help))
    }
}

impl<O: Translatable<Cpu: RegisterFile>, C: Clone + Default + 'static> Core<O, C> {
    /// The number of the system call that the registers ask for.
    pub fn call_number(&self) -> i32 {
        self.cpu.integer(self.roles().number)
    }

    pub fn roles(&self) -> Roles {
        self.calls.roles(self.cpu.roles())
    }

    /// Whether the call that the registers ask for takes a key.
    pub fn call_takes_key(&self) -> bool {
        self.calls.takes_key(self.call_number())
    }

    /// The fault of a number that is no system call's.
    pub fn no_such_call(&self) -> Fault {
        let (number, first) = (self.call_number(), self.cpu.integer(self.cpu.roles().first_argument));
        let [holder, a0] = if self.tool == Tool::Rars { ["a7", "a0"] } else { ["$v0", "$a0"] };
        Fault {
            kind: FaultKind::NoSuchCall,
            notes: vec![format!("{holder} is {number} and {a0} is {first}")],
            ..self.fault(format!("there is no system call {number}"), self.calls.advice(number, first))
        }
    }

    /// The same in the words of the reference tools.
    pub fn no_such_call_as_original(&self) -> String {
        format!("invalid or unimplemented syscall service: {} ", self.call_number())
    }

    /// The fault of a system call that has [`crate::Interruption::Failed`].
    pub fn failed_call(&self, message: String, help: &str) -> Fault {
        self.in_call(self.fault(message, &help.replace('$', if self.tool == Tool::Rars { "" } else { "$" })))
    }

    /// A fault as one of the system call that is being made.
    pub fn in_call(&self, mut fault: Fault) -> Fault {
        fault.notes.push(format!("in system call {}", self.call_number()));
        fault
    }
}

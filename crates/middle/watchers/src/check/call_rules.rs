//! The calling conventions by the letter, as Venus holds a program to them.
//!
//! [`super::Checker`] reports a value that is lost or relied on. This reports each use that could lead to that.

use asmlab_core::{Address, Conventions, Effects, Machine, Program, RegisterIndex, RegisterSet, Transfer};

/// A use of a register against the conventions.
#[derive(Clone, Copy)]
pub enum Breach {
    /// It is read, and the running subroutine has neither set it nor been given it.
    Unset(RegisterIndex),
    /// A saved register is written before it has been stored.
    Unsaved(RegisterIndex),
    /// A subroutine returns with it changed, from the first value to the second.
    Unrestored(RegisterIndex, u64, u64),
}

#[derive(Clone)]
pub struct CallRules {
    conventions: Conventions,
    /// The registers that carry arguments, and those of them that carry results.
    arguments: RegisterSet,
    results: RegisterSet,
    /// Only a call of one of these counts.
    global_labels: Vec<Address>,
    set: RegisterSet,
    stored: RegisterSet,
    callers: Vec<Caller>,
}

#[derive(Clone)]
struct Caller {
    returns_to: Address,
    set: RegisterSet,
    stored: RegisterSet,
    values: Vec<(RegisterIndex, u64)>,
}

impl CallRules {
    pub fn new(
        program: &Program,
        conventions: Conventions,
        arguments: RegisterSet,
        results: RegisterSet,
    ) -> Self {
        let global_labels = program.symbols.iter().filter(|it| it.global).map(|it| it.address).collect();
        let given = RegisterSet::from_iter(0..RegisterSet::END) - conventions.unset_registers;
        let set = given | conventions.return_address.into_iter().collect();
        Self {
            stored: conventions.saved,
            conventions,
            arguments,
            results,
            global_labels,
            set,
            callers: Vec::new(),
        }
    }

    /// Takes in a move, which has left `machine` as it is. `is_direct` says whether a call names its subroutine.
    pub fn see(
        &mut self,
        effects: &Effects,
        machine: &dyn Machine,
        is_direct: impl FnOnce() -> bool,
    ) -> Vec<Breach> {
        let Conventions { saved, stack_pointer, return_address, unset_registers, .. } = self.conventions;
        let unset = if effects.is_system_call { RegisterSet::default() } else { effects.reads - self.set };
        let mut breaches: Vec<_> = unset.iter().map(Breach::Unset).collect();
        match effects.transfer {
            Some(Transfer::Return { .. })
                if let Some(caller) = self.callers.pop_if(|it| it.returns_to == machine.pc()) =>
            {
                let changes = caller
                    .values
                    .iter()
                    .map(|&(register, old)| (register, old, machine.register_value(register)));
                breaches.extend(
                    changes
                        .filter(|(_, old, new)| old != new)
                        .map(|(register, old, new)| Breach::Unrestored(register, old, new)),
                );
                let lost =
                    self.conventions.temporaries | self.arguments | return_address.into_iter().collect();
                (self.set, self.stored) = ((caller.set - lost) | (self.set & self.results), caller.stored);
            }
            Some(Transfer::Call(link))
                if self.global_labels.binary_search(&machine.pc()).is_ok() && is_direct() =>
            {
                let values = stack_pointer
                    .into_iter()
                    .chain(saved.iter())
                    .map(|it| (it, machine.register_value(it)))
                    .collect();
                self.callers.push(Caller {
                    returns_to: link.returns_to,
                    set: self.set,
                    stored: self.stored,
                    values,
                });
                let given = RegisterSet::from_iter(0..RegisterSet::END) - unset_registers - self.arguments;
                (self.set, self.stored) = (given | (self.set & self.arguments), RegisterSet::default());
            }
            _ => {}
        }
        breaches.extend(((effects.writes & saved) - self.stored).iter().map(Breach::Unsaved));
        self.set = self.set | effects.writes;
        self.stored.extend(effects.accesses.iter().filter(|it| it.is_write).filter_map(|it| it.register));
        breaches
    }
}

//! Ending a run where it would fall out of its block into the next one.

use std::ops::Range;

use asmlab_core::{Address, Effects, Facts, Machine, Placed, Program, Shortage, Transfer};
use asmlab_session::{Ending, Watcher};

const RAN_OFF: Shortage = Shortage { name: "halt", cause: "it ran off the end of its block" };

/// The way from a statement to the address after it.
#[derive(Clone)]
pub(crate) struct Passage(Range<Address>);

impl Passage {
    /// `None` if the statement never leads there.
    pub(crate) fn after(facts: &Facts, program: &Program, placed: &Placed) -> Option<Self> {
        let leaves = facts.jumps_and_halts.contains(&shape(program, placed).as_str());
        (!leaves).then(|| Self(placed.address..placed.address.wrapping_add(placed.size)))
    }

    pub(crate) fn end(&self) -> Address {
        self.0.end
    }

    /// Whether a move has come this way, as the return from a call does too. A jump or a call to its end has not.
    pub(crate) fn is_taken(&self, effects: &Effects, machine: &dyn Machine) -> bool {
        effects.has_moved
            && machine.pc() == self.0.end
            && match effects.transfer {
                Some(Transfer::Call(_) | Transfer::Trap(_) | Transfer::TailCall(_)) => false,
                Some(Transfer::Return { .. } | Transfer::TrapReturn) => true,
                _ => effects.is_system_call || self.0.contains(&effects.address) && !effects.has_jumped,
            }
    }
}

/// A statement as [`Facts::jumps_and_halts`] has them.
fn shape(program: &Program, placed: &Placed) -> String {
    let text = program.sources.text(placed.span).trim().to_lowercase();
    let (mnemonic, operands) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
    let plain = mnemonic.split('.').next().unwrap_or_default();
    plain.to_owned() + &" ".repeat(operands.split_terminator(',').count())
}

#[derive(Clone)]
pub(crate) struct BlockEnd {
    passage: Passage,
    is_system_call: bool,
    is_reached: bool,
}

impl BlockEnd {
    /// `last` is the block's last instruction. `None` if the run needs no watching, and so keeps its full speed.
    pub(crate) fn after(facts: &Facts, program: &Program, last: &Placed) -> Option<Self> {
        let passage = Passage::after(facts, program, last)?;
        let is_system_call = facts.system_call == Some(&shape(program, last));
        let halts_there = facts.halts_after_code && program.placed_at(passage.end()).is_none();
        (!halts_there).then_some(Self { passage, is_system_call, is_reached: false })
    }
}

impl Watcher for BlockEnd {
    fn see(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        self.is_reached = self.passage.is_taken(effects, machine);
        !self.is_reached
    }

    /// A system call is never part of a stream.
    fn takes_streams(&self) -> bool {
        self.is_system_call
    }

    fn ending(&self) -> Option<Ending> {
        self.is_reached.then_some(Ending::Short(RAN_OFF))
    }
}

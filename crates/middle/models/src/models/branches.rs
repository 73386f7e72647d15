//! The instructions after which fetching may have gone the wrong way.

use asmlab_core::{Address, Executed, Machine, Work};

use super::{Models, Site};
use crate::pipeline::{Detour, Moments, Why};
use crate::predictor::Outcome;
use crate::{Pipeline, Style};

/// What was guessed of a branch or a jump, and what it has done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Turn {
    pub(super) guess: Option<Address>,
    pub(super) is_taken: bool,
    pub(super) next: Address,
}

impl Models {
    #[inline]
    pub(super) fn meet_branch(&mut self, number: usize, executed: &Executed, machine: &dyn Machine) {
        let moments = self.pipeline.as_ref().map(Pipeline::moments).unwrap_or_default();
        let Executed { address, next, has_jumped, .. } = *executed;
        if !self.has_delay_slots {
            self.decide(number, moments, has_jumped.then_some(next), next, machine);
        } else if has_jumped {
            // It is a likely branch that is not taken.
            let slot = Detour::new(address, Why::SkippedSlot, address.wrapping_add(4), moments.executed);
            self.divert(number, slot, machine);
            self.decide(number, moments, None, next, machine);
        } else {
            self.undecided = Some((number, moments));
        }
    }

    pub(super) fn meet_system(&mut self, number: usize, machine: &dyn Machine) {
        let (Some(pipeline), Site { address, instruction, .. }) = (&self.pipeline, &self.sites[number])
        else {
            return;
        };
        let until = match (instruction.work, pipeline.choice.style) {
            (Work::TrapReturn, _) => pipeline.moments().decided,
            (Work::SystemCall | Work::Control(true), Style::QtRvSim) => pipeline.latest().enters[4],
            _ => return,
        };
        let first = address.wrapping_add(instruction.size);
        self.divert(number, Detour::new(*address, Why::SystemInstruction, first, until), machine);
    }

    /// Takes in that an instruction which counts as executed has led to a handler, as on MIPS.
    pub(super) fn meet_trap(&mut self, number: usize) {
        let Some(pipeline) = &mut self.pipeline else { return };
        let Site { address, ref instruction, .. } = self.sites[number];
        let first = address.wrapping_add(instruction.size);
        pipeline.correct(Detour::new(address, Why::Trap, first, pipeline.latest().enters[4]));
        (self.undecided, self.culprits[0]) = (None, number);
    }

    /// Compares where a branch or a jump has led with what was fetched after it.
    #[inline]
    pub(super) fn decide(
        &mut self,
        number: usize,
        moments: Moments,
        taken_to: Option<Address>,
        next: Address,
        machine: &dyn Machine,
    ) {
        let guess = self.guess(number, moments, taken_to);
        self.follow(number, moments, Turn { guess, is_taken: taken_to.is_some(), next }, machine);
    }

    /// Counts a branch or a jump, and gives the target that was fetched after it, if any was.
    #[inline(always)]
    pub(super) fn guess(
        &mut self,
        number: usize,
        moments: Moments,
        taken_to: Option<Address>,
    ) -> Option<Address> {
        let Site { address, ref instruction, ref mut branches, .. } = self.sites[number];
        let is_conditional = instruction.work == Work::Branch;
        let straight_on = address.wrapping_add(instruction.size << u32::from(self.has_delay_slots));
        let outcome =
            Outcome { address, is_conditional, named_target: instruction.target, straight_on, taken_to };
        let (guess, is_wrong) = match &mut self.predictor {
            Some(predictor) => predictor.guess(outcome, [moments.guessed, moments.learnt]),
            None => (None, taken_to.is_some()),
        };
        if is_conditional {
            branches.note(taken_to.is_some(), is_wrong);
        }
        guess
    }

    /// Throws away what was fetched after a branch or a jump, if that was wrong.
    pub(super) fn follow(&mut self, number: usize, moments: Moments, turn: Turn, machine: &dyn Machine) {
        let (&Site { address, ref instruction, .. }, Turn { guess, is_taken, next }) =
            (&self.sites[number], turn);
        let straight_on = address.wrapping_add(instruction.size << u32::from(self.has_delay_slots));
        let (Some(pipeline), first) = (&self.pipeline, guess.unwrap_or(straight_on)) else { return };
        // QtRvSim compares only addresses.
        if guess == is_taken.then_some(next) || first == next && pipeline.choice.style == Style::QtRvSim {
            return;
        }
        let why = match (instruction.work, &self.predictor) {
            (Work::Jump, _) => Why::Jump,
            (_, Some(_)) => Why::WrongGuess(is_taken),
            (_, None) => Why::Taken,
        };
        self.divert(number, Detour::new(address, why, first, moments.decided), machine);
    }

    fn divert(&mut self, number: usize, mut detour: Detour, machine: &dyn Machine) {
        let Some(pipeline) = &mut self.pipeline else { return };
        // A system call stops fetching, so nothing waits behind it.
        if pipeline.counts_stalls_in_vain(&detour) && self.sites[number].instruction.work != Work::SystemCall
        {
            let first = self.sites.number_of(detour.first, machine);
            detour.stall = pipeline.hindrance(&self.sites[first].instruction);
        }
        pipeline.correct(detour);
        self.culprits[0] = number;
    }
}

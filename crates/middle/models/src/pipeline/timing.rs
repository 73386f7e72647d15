//! When each instruction enters each stage. That is computed from the instructions before it, and not
//! simulated cycle by cycle.

use asmlab_core::{Address, Dissected, RegisterSet, Work};

use super::{Cause, Detour, Passage, PipelineCounts, Stage, Why};
use crate::{PipelineChoice, Style};

/// How many passages are kept for a view of the present.
pub(crate) const RECENT: usize = 64;

#[derive(Clone)]
pub struct Pipeline {
    pub choice: PipelineChoice,
    pub counts: PipelineCounts,
    /// Each at its number, modulo their count. Number 0 is made up, so that the first has one before it.
    pub(super) recent: Box<[Passage; RECENT]>,
    /// For each register, the first cycle in which its value can be used in EX, and the instruction that writes it.
    pub(super) ready: Box<[(u64, Address); RegisterSet::END as usize]>,
    /// The cycle in which the last instruction with a destination is in WB.
    pub(super) last_write: u64,
    /// The cycle in which the last load to the register that is always zero is in WB.
    pub(super) last_idle_load: u64,
    pub(super) detour: Option<Detour>,
    earlier_detour: Option<Detour>,
}

/// The cycles that matter to a branch.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments {
    /// Its last in IF.
    pub(crate) guessed: u64,
    /// The first in which a predictor knows its outcome.
    pub(crate) learnt: u64,
    /// Its first in EX.
    pub(crate) executed: u64,
    /// The first after it is decided.
    pub(crate) decided: u64,
}

impl Pipeline {
    pub(crate) fn new(choice: PipelineChoice) -> Self {
        let recent = Box::new([Passage { enters: [0, 1, 2, 3, 4], ..Passage::default() }; RECENT]);
        Self {
            choice,
            counts: PipelineCounts::default(),
            recent,
            ready: Box::new([(0, 0); _]),
            last_write: 0,
            last_idle_load: 0,
            detour: None,
            earlier_detour: None,
        }
    }

    #[inline]
    pub(crate) fn latest(&self) -> &Passage {
        &self.recent[self.counts.instructions as usize % RECENT]
    }

    /// The latest passages, in order.
    pub(crate) fn recent(&self) -> Vec<Passage> {
        let numbers =
            self.counts.instructions.saturating_sub(RECENT as u64 - 1).max(1)..=self.counts.instructions;
        numbers.map(|number| self.recent[number as usize % RECENT]).collect()
    }

    /// The detours that the next instruction will end.
    pub(crate) fn coming_detours(&self) -> [Option<Detour>; 2] {
        [self.earlier_detour, self.detour]
    }

    /// Takes in an instruction, for which the two caches take so many cycles more than one.
    #[inline]
    pub(crate) fn pass(
        &mut self,
        address: Address,
        instruction: &Dissected,
        [code_miss, data_miss]: [u64; 2],
    ) -> &Passage {
        let PipelineChoice { style, forwards, decides_in, .. } = self.choice;
        let ([_, decoded_before, executed_before, accessed_before, ended_before], work) =
            (self.latest().enters, instruction.work);
        let (detour, latency) = (self.detour.take(), self.choice.latency(work));

        let fetch = decoded_before.max(detour.map_or(0, |detour| detour.until));
        let decode = (fetch + 1 + code_miss).max(executed_before);
        let unhindered = (decode + 1).max(accessed_before);
        // A branch that is decided in ID needs forwarded operands a cycle earlier.
        let lead =
            u64::from(forwards && decides_in == Stage::Decode && matches!(work, Work::Branch | Work::Jump));
        let (mut supplied, mut awaited) = (unhindered, None);
        for &source in &instruction.sources {
            let (ready, writer) = self.ready[usize::from(source % RegisterSet::END)];
            if ready + lead > supplied {
                (supplied, awaited) = (ready + lead, Some((source, writer)));
            }
        }
        // Without forwarding, Ripes waits for a load to x0, and takes a missing operand for x0.
        if self.last_idle_load > supplied
            && style == Style::Ripes
            && !forwards
            && instruction.sources.len() < 2
        {
            (supplied, awaited) = (self.last_idle_load, None);
        }
        let drains = style == Style::QtRvSim && matches!(work, Work::Control(_));
        let execute = if drains { supplied.max(accessed_before + 1) } else { supplied };
        let drained = if style == Style::Ripes && work == Work::SystemCall { self.last_write + 2 } else { 0 };
        let memory = (execute + latency).max(ended_before).max(drained);
        let write_back = memory + 1 + data_miss;

        // Where waits overlap, the lost cycles go to the one in the later stage.
        let (mut lost, mut left) = ([0; 6], write_back - ended_before - 1);
        if left > 0 {
            let waits = [
                (Cause::DataMiss, data_miss),
                (Cause::Draining, drained.saturating_sub(execute + latency) + (execute - supplied)),
                (Cause::Latency, latency - 1),
                (Cause::Operand, supplied - unhindered),
                (Cause::CodeMiss, code_miss),
                (Cause::Flush, left),
            ];
            for (cause, cycles) in waits {
                let cycles = cycles.min(left);
                (lost[cause as usize], left) = (cycles, left - cycles);
            }
            if let Some(cause) = detour.and_then(|it| it.stall).filter(|_| lost[Cause::Flush as usize] > 1) {
                lost[Cause::Flush as usize] -= 1;
                lost[cause as usize] += 1;
            }
            self.counts.lost.iter_mut().zip(lost).for_each(|(sum, cycles)| *sum += cycles);
        }

        let ready = match work {
            _ if !forwards => write_back + 1,
            Work::Load => write_back,
            _ => memory,
        };
        instruction
            .results
            .iter()
            .for_each(|&result| self.ready[usize::from(result % RegisterSet::END)] = (ready, address));
        self.last_write = if instruction.has_destination { write_back } else { self.last_write };
        if work == Work::Load && instruction.results.is_empty() {
            self.last_idle_load = write_back;
        }

        let number = self.counts.instructions + 1;
        // QtRvSim ends a run as the call leaves MEM.
        let saved = u64::from(style == Style::QtRvSim && work == Work::SystemCall);
        (self.counts.instructions, self.counts.cycles) = (number, write_back - saved);
        let enters = [fetch, decode, execute, memory, write_back];
        let earlier_detour = self.earlier_detour.take();
        self.recent[number as usize % RECENT] =
            Passage { number, address, enters, lost, awaited, detour, earlier_detour };
        self.latest()
    }

    /// Those of the latest instruction.
    #[inline]
    pub(crate) fn moments(&self) -> Moments {
        let enters = &self.latest().enters;
        let (guessed, decided) = (enters[1] - 1, enters[self.choice.decides_in as usize + 1]);
        let learnt = if self.choice.style == Style::QtRvSim { decided - 1 } else { guessed };
        Moments { guessed, learnt, executed: enters[2], decided }
    }

    /// Whether it is a stall if the first instruction of a detour waits in ID. QtRvSim counts that.
    #[inline]
    pub(crate) fn counts_stalls_in_vain(&self, detour: &Detour) -> bool {
        self.choice.style == Style::QtRvSim && detour.until > self.latest().enters[3]
    }

    /// What would hold an instruction in ID, if it came next.
    pub(crate) fn hindrance(&self, instruction: &Dissected) -> Option<Cause> {
        let is_late =
            |&source: &u8| self.ready[usize::from(source % RegisterSet::END)].0 > self.latest().enters[3];
        if instruction.sources.iter().any(is_late) {
            Some(Cause::Operand)
        } else {
            matches!(instruction.work, Work::Control(_)).then_some(Cause::Draining)
        }
    }

    /// Takes in that what is fetched after the latest instruction is not to run.
    #[inline]
    pub(crate) fn correct(&mut self, detour: Detour) {
        self.detour = Some(detour);
    }

    /// Takes in that the instruction at `address` was left for a handler. That is found in MEM.
    pub(crate) fn trap(&mut self, address: Address) {
        let until = (self.latest().enters[4] + 1).max(self.detour.map_or(0, |detour| detour.until + 4));
        self.earlier_detour = self.detour.replace(Detour::new(address, Why::Trap, address, until));
    }
}

impl PipelineChoice {
    /// The cycles in EX.
    #[inline]
    pub(crate) fn latency(&self, work: Work) -> u64 {
        u64::from(match work {
            Work::Multiply => self.multiply,
            Work::Divide => self.divide,
            Work::Float => self.float,
            Work::FloatDivide => self.float_divide,
            _ => 1,
        })
    }
}

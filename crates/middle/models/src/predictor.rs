//! A branch predictor.

use std::collections::VecDeque;

use asmlab_core::Address;

use crate::{PredictorChoice, PredictorKind};

#[derive(Clone)]
pub struct Predictor {
    pub choice: PredictorChoice,
    pub counts: PredictorCounts,
    /// The latest conditional branch.
    pub last: Option<Prediction>,
    /// The outcomes, with the latest in the lowest bit.
    pub history: u32,
    /// Counters from 0 to 3. For RARS's kind, the guess with the outcomes above it.
    table: Vec<u32>,
    /// Each with the address of its branch, and the target.
    targets: Vec<Option<(Address, Address)>>,
    /// What it has yet to learn, each from a cycle on. `None` is to forget all.
    lessons: VecDeque<(u64, Option<Lesson>)>,
    has_learnt: bool,
}

/// The first three count conditional branches only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PredictorCounts {
    pub branches: u64,
    pub taken: u64,
    pub wrong: u64,
    /// The jumps, which are not among the others, and those of them whose target was not guessed.
    pub jumps: u64,
    pub wrong_jumps: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prediction {
    pub address: Address,
    /// The entry of the table that was asked.
    pub entry: Option<usize>,
    pub was_guessed_taken: bool,
    pub is_taken: bool,
}

/// What a branch or a jump has done.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) address: Address,
    pub(crate) is_conditional: bool,
    /// The target that its own bits name.
    pub(crate) named_target: Option<Address>,
    /// What is fetched next, unless it is guessed to be taken.
    pub(crate) straight_on: Address,
    pub(crate) taken_to: Option<Address>,
}

#[derive(Clone, Copy)]
struct Lesson {
    address: Address,
    target: Option<Address>,
    is_conditional: bool,
    is_taken: bool,
}

impl PredictorCounts {
    pub fn right(&self) -> u64 {
        self.branches - self.wrong
    }

    pub(crate) fn note(&mut self, is_taken: bool, is_wrong: bool) {
        (self.branches, self.taken, self.wrong) =
            (self.branches + 1, self.taken + u64::from(is_taken), self.wrong + u64::from(is_wrong));
    }
}

impl Predictor {
    pub(crate) fn new(choice: PredictorChoice) -> Self {
        let first = match (choice.kind, choice.starts_taken) {
            (PredictorKind::Rars, starts_taken) => u32::from(starts_taken) * ((2 << choice.history) - 1),
            (_, starts_taken) if choice.starts_strongly => 3 * u32::from(starts_taken),
            (_, starts_taken) => 1 + u32::from(starts_taken),
        };
        let (table, targets) =
            (vec![first; choice.table_size() as usize], vec![None; choice.buffer as usize]);
        Self {
            choice,
            counts: PredictorCounts::default(),
            last: None,
            history: 0,
            table,
            targets,
            lessons: VecDeque::new(),
            has_learnt: false,
        }
    }

    /// Whether an entry of the table says "taken", and its state in words.
    pub fn entry(&self, entry: usize) -> (bool, String) {
        let (state, says_taken) = (self.table[entry], self.says_taken(entry));
        let guess = if says_taken { "taken" } else { "not taken" };
        let words = match self.choice.kind {
            PredictorKind::OneBit => guess.to_owned(),
            PredictorKind::Rars => {
                let outcomes =
                    (1..=self.choice.history).rev().map(|bit| if state >> bit & 1 == 0 { "N" } else { "T" });
                format!("{guess}, after {}", String::from_iter(outcomes))
            }
            _ => format!("{} {guess}", if matches!(state, 1 | 2) { "weakly" } else { "strongly" }),
        };
        (says_taken, words)
    }

    pub(crate) fn size(&self) -> usize {
        size_of_val(&self.table[..]) + size_of_val(&self.targets[..])
    }

    fn says_taken(&self, entry: usize) -> bool {
        self.table[entry] & if self.choice.kind == PredictorKind::Rars { 1 } else { 2 } != 0
    }

    /// The entry that a branch would use now.
    #[inline]
    pub fn entry_for(&self, address: Address) -> Option<usize> {
        let (word, entries) = (address >> 2, self.choice.entries);
        Some(match self.choice.kind {
            kind if !kind.has_table() => return None,
            PredictorKind::Rars => wrapped(word, entries),
            PredictorKind::Gshare => wrapped(word ^ self.history, entries),
            _ => self.history * entries + wrapped(word, entries),
        } as usize)
    }

    /// Guesses where an instruction that is fetched in one cycle jumps to, and learns the truth for another cycle on.
    /// Gives the guess, and whether it is wrong.
    #[inline(always)]
    pub(crate) fn guess(&mut self, outcome: Outcome, [fetched, known]: [u64; 2]) -> (Option<Address>, bool) {
        self.catch_up(fetched);
        let Outcome { address, is_conditional, named_target, straight_on, taken_to } = outcome;
        let target = match self.place_of_target(address) {
            Some(place) => self.targets[place].filter(|&(own, _)| own == address).map(|(_, target)| target),
            None => named_target,
        };
        let entry = self.entry_for(address);
        let says_taken = match self.choice.kind {
            _ if !is_conditional => true,
            PredictorKind::Backward => target.is_some_and(|target| target <= address),
            kind => entry.map_or(kind == PredictorKind::Taken, |entry| self.says_taken(entry)),
        };
        let guess = target.filter(|_| says_taken);
        // A buffer deals in addresses, so a branch to the next instruction cannot be guessed wrong.
        let is_wrong = match self.choice.buffer {
            0 => guess != taken_to,
            _ => guess.unwrap_or(straight_on) != taken_to.unwrap_or(straight_on),
        };
        if is_conditional {
            let (was_guessed_taken, is_taken) = (guess.is_some(), taken_to.is_some());
            self.counts.note(is_taken, is_wrong);
            self.last = Some(Prediction { address, entry, was_guessed_taken, is_taken });
        } else {
            self.counts.jumps += 1;
            self.counts.wrong_jumps += u64::from(is_wrong);
        }
        let lesson = Lesson {
            address,
            target: taken_to.or(named_target),
            is_conditional,
            is_taken: taken_to.is_some(),
        };
        if known <= fetched {
            self.learn(lesson);
        } else {
            self.lessons.push_back((known, Some(lesson)));
        }
        (guess, is_wrong)
    }

    /// Takes in a fence, with the same two cycles. QtRvSim's predictor starts afresh.
    pub(crate) fn meet_fence(&mut self, [fetched, known]: [u64; 2]) {
        if self.choice.heeds_fences {
            self.lessons.push_back((known, None));
            self.catch_up(fetched);
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, cycle: u64) {
        while let Some((_, lesson)) = self.lessons.pop_front_if(|(from, _)| *from <= cycle) {
            match lesson {
                Some(lesson) => self.learn(lesson),
                None => self.forget(),
            }
        }
    }

    #[cold]
    fn forget(&mut self) {
        if self.has_learnt {
            let lessons = std::mem::take(&mut self.lessons);
            *self = Self { counts: self.counts, last: self.last, lessons, ..Self::new(self.choice) };
        }
    }

    fn place_of_target(&self, address: Address) -> Option<usize> {
        (self.choice.buffer > 0).then(|| wrapped(address >> 2, self.choice.buffer) as usize)
    }

    #[inline(always)]
    fn learn(&mut self, Lesson { address, target, is_conditional, is_taken }: Lesson) {
        let (is_taken, remembered) = (u32::from(is_taken), (1 << self.choice.history) - 1);
        self.has_learnt = true;
        if let Some((place, target)) = self.place_of_target(address).zip(target) {
            self.targets[place] = Some((address, target));
        }
        if let Some(entry) = self.entry_for(address).filter(|_| is_conditional) {
            let state = &mut self.table[entry];
            *state = match (self.choice.kind, *state, is_taken) {
                (PredictorKind::Rars, ..) => {
                    let outcomes = (*state & !1 | is_taken) & remembered;
                    outcomes << 1 | if outcomes == is_taken * remembered { is_taken } else { *state & 1 }
                }
                (PredictorKind::OneBit, ..) | (PredictorKind::Hysteresis, 1 | 2, _) => 3 * is_taken,
                (_, state, 0) => state.saturating_sub(1),
                (_, state, _) => 3.min(state + 1),
            };
        }
        // A jump is seen only by way of the buffer.
        if is_conditional || self.choice.buffer > 0 {
            self.history = (self.history << 1 | is_taken) & remembered;
        }
    }
}

/// The remainder, with no division where the size is a power of two.
#[inline]
fn wrapped(number: u32, size: u32) -> u32 {
    if size & (size - 1) == 0 { number & (size - 1) } else { number % size }
}

//! What the interpreter has seen of the code while it recorded.

use std::collections::BTreeMap;

use asmlab_steps::{Ending, Step};

use crate::{DATA, STACK};

/// The targets of one indirect jump that are tried in turn, before a table is asked.
const MOST_TARGETS: usize = 3;

/// A pointer into the stack is checked once for all the offsets this far to either side.
pub const REACH: i32 = 2048;

/// A step, and how it has behaved.
pub struct Seen {
    pub step: Step,
    /// [`Step::registers`].
    pub registers: [u64; 2],
    /// How often it ran. One that was only found beside those that ran has 0.
    pub count: u64,
    /// How often it went elsewhere than to the next.
    pub taken: u64,
    /// Which of the shape's regions its access went to.
    pub(crate) regions: [bool; 2],
    /// Whether its base came within [`REACH`] of an end of the stack.
    pub is_near_an_end: bool,
    /// The first few indices that it jumped to, and how often, the commonest first.
    targets: Vec<(u32, u64)>,
    /// Whether something comes to it that may not know of it ahead.
    pub(crate) is_entry: bool,
}

/// By index.
pub type Profile = BTreeMap<u32, Seen>;

impl Seen {
    pub(crate) fn new(step: Step) -> Self {
        let (count, taken, regions, is_near_an_end, targets, is_entry) = Default::default();
        Self { registers: step.registers(), step, count, taken, regions, is_near_an_end, targets, is_entry }
    }

    /// The region that its access went to, if it went to just one.
    pub fn region(&self) -> Option<usize> {
        (self.regions[DATA] != self.regions[STACK]).then_some(usize::from(self.regions[STACK]))
    }

    pub(crate) fn note_target(&mut self, target: u32, count: u64) {
        match self.targets.iter().position(|&(known, _)| known == target) {
            Some(mut place) => {
                self.targets[place].1 += count;
                while place > 0 && self.targets[place - 1].1 < self.targets[place].1 {
                    self.targets.swap(place - 1, place);
                    place -= 1;
                }
            }
            None if self.targets.len() < 4 * MOST_TARGETS => self.targets.push((target, count)),
            None => {}
        }
    }

    /// The steps that may follow it without a look into the table of entries, each with how often it did.
    pub fn successors(&self, index: u32) -> impl Iterator<Item = (u32, u64)> {
        let next = index + self.step.length;
        let own = match self.step.ending {
            Ending::Next => [None, Some((next, self.count))],
            Ending::Branch(_, target) => [Some((target, self.taken)), Some((next, self.count - self.taken))],
            Ending::Jump(target) | Ending::Call(target) => [Some((target, self.count)), None],
            Ending::Indirect(_) => [None; 2],
        };
        let likely = self.targets.iter().take(MOST_TARGETS).filter(|(_, count)| 8 * count > self.count);
        own.into_iter().flatten().chain(likely.copied())
    }

    /// Whether it has done anything that `old` had not.
    pub(crate) fn adds_to(&self, old: &Self) -> bool {
        (self.is_entry && !old.is_entry)
            || (self.is_near_an_end && !old.is_near_an_end)
            || old.region().is_some_and(|region| self.regions[1 - region])
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        (self.count, self.taken) = (self.count + other.count, self.taken + other.taken);
        self.is_entry |= other.is_entry;
        self.is_near_an_end |= other.is_near_an_end;
        self.regions = [DATA, STACK].map(|region| self.regions[region] || other.regions[region]);
        other.targets.iter().for_each(|&(target, count)| self.note_target(target, count));
    }
}

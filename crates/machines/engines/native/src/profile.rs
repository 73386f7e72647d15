//! What the interpreter has seen of the code while it recorded.

use std::collections::BTreeMap;

use asmlab_steps::Step;

/// The targets of one indirect jump that are tried in turn, before a table is asked.
const MOST_TARGETS: usize = 4;

/// A pointer into the stack is checked once for all the offsets this far to either side.
pub(crate) const REACH: i32 = 2048;

/// A step, and how it has behaved.
#[derive(Clone)]
pub(crate) struct Seen {
    pub(crate) step: Step,
    /// How often it ran. One that was only found beside those that ran has 0.
    pub(crate) count: u64,
    /// Which of the layout's regions its access went to.
    pub(crate) regions: [bool; 2],
    /// Whether its base came within [`REACH`] of an end of the stack.
    pub(crate) is_near_an_end: bool,
    /// Where it jumped to, and how often.
    targets: Vec<(u32, u64)>,
    /// Whether the interpreter comes to it from something that is not translated.
    pub(crate) is_entry: bool,
}

/// By index.
pub(crate) type Profile = BTreeMap<u32, Seen>;

impl Seen {
    pub(crate) fn new(step: Step) -> Self {
        Self {
            step,
            count: 0,
            regions: [false; 2],
            is_near_an_end: false,
            targets: Vec::new(),
            is_entry: false,
        }
    }

    pub(crate) fn note_target(&mut self, target: u32, count: u64) {
        match self.targets.iter().position(|&(known, _)| known == target) {
            Some(place) => self.targets[place].1 += count,
            None => self.targets.push((target, count)),
        }
    }

    /// All of them, the commonest first.
    pub(crate) fn targets(&self) -> Vec<u32> {
        let mut targets = self.targets.clone();
        targets.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        targets.into_iter().map(|(target, _)| target).collect()
    }

    pub(crate) fn likely_targets(&self) -> Vec<u32> {
        self.targets().into_iter().take(MOST_TARGETS).collect()
    }

    /// Whether it has done anything that `old` had not.
    pub(crate) fn adds_to(&self, old: &Self) -> bool {
        (self.is_entry && !old.is_entry)
            || (self.is_near_an_end && !old.is_near_an_end)
            || (0..2).any(|region| self.regions[region] && !old.regions[region])
    }

    pub(crate) fn absorb(&mut self, old: &Self) {
        self.count += old.count;
        self.is_entry |= old.is_entry;
        self.is_near_an_end |= old.is_near_an_end;
        self.regions = [0, 1].map(|region| self.regions[region] || old.regions[region]);
        old.targets.iter().for_each(|&(target, count)| self.note_target(target, count));
    }
}

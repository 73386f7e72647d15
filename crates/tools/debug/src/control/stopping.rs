//! Why the debugger has stopped.

use asmlab_core::{Diagnostic, Fault};
use asmlab_declarations::with_callers;
use asmlab_session::Ending;

use super::Debugger;
use crate::points::Hit;

/// How far before a fault its instruction may lie: a jump to nowhere faults when it has arrived.
const LONGEST_DELAY: u64 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// There is nothing before this moment.
    Start,
    /// It has done as it was asked.
    Done,
    Paused,
    /// It has met the points of these numbers, which this text tells of.
    Points(Vec<u32>, String),
    /// The guest has executed a breakpoint instruction.
    BreakInstruction,
    /// It has this answer to a question.
    Told(String),
    /// The checks have found fault with the last instruction.
    Findings(Vec<Diagnostic>),
    /// The next instruction leads to this fault.
    Fault(Box<Fault>),
    /// The run is over.
    Ended(Ending),
}

impl Debugger {
    /// The reason in a line, unless it goes without saying.
    pub fn summary(&self) -> Option<String> {
        Some(match &self.reason {
            Reason::Done => return None,
            Reason::Start if self.history.earliest() == 0 => "at the start of the run".to_owned(),
            Reason::Start => "at the oldest moment that is kept".to_owned(),
            Reason::Paused => "paused".to_owned(),
            Reason::Points(_, text) | Reason::Told(text) => text.clone(),
            Reason::BreakInstruction => "after a breakpoint instruction".to_owned(),
            Reason::Findings(findings) => format!("check: {}", findings.first()?.message),
            Reason::Fault(fault) => format!("just before a fault: {}", fault.message),
            Reason::Ended(ending) => format!("the program {ending}"),
        })
    }

    /// The fault or the findings that it has stopped for, in full.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        match &self.reason {
            Reason::Findings(findings) => findings.clone(),
            Reason::Fault(fault) | Reason::Ended(Ending::Fault(fault)) => {
                vec![with_callers(
                    fault.diagnostic(&self.program),
                    fault.address,
                    &self.program,
                    self.machine(),
                )]
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn stop(&mut self, reason: Reason) {
        if let Reason::Points(numbers, _) = &reason {
            self.remove_points(|point| point.is_temporary && numbers.contains(&point.number));
        }
        let ending = self.ending().filter(|_| reason == Reason::Done).cloned();
        (self.activity, self.reason) = (None, ending.map_or(reason, Reason::Ended));
    }

    pub(super) fn reason_for(&self, hits: &[Hit]) -> Reason {
        let describe = |hit: &Hit| {
            let title = self.points().iter().find(|point| point.number == hit.number)?.title();
            Some(if hit.detail.is_empty() { title } else { format!("{title}: {}", hit.detail) })
        };
        let texts: Vec<_> = hits.iter().filter_map(describe).collect();
        Reason::Points(hits.iter().map(|hit| hit.number).collect(), texts.join("; "))
    }

    /// Goes to just before the instruction that a fault blames, or else the one at which it happened.
    pub(super) fn back_off_from(&mut self, fault: &Fault) {
        let end = self.history.now();
        let first = end.saturating_sub(LONGEST_DELAY).max(self.history.earliest());
        let (mut blamed, mut sound) = (None, first);
        self.history.reset_to(first);
        for moment in first..=end {
            while !self.history.approach(moment) {}
            // On some machines the instruction that faults counts as a step.
            if self.ending().is_none() {
                sound = moment;
                blamed = Some(moment).filter(|_| self.machine().pc() == fault.address).or(blamed);
            }
        }
        self.history.reset_to(blamed.unwrap_or(sound));
    }
}

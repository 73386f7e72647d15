//! Comparing a finished run with what is expected of it.

mod output;
mod screen;
mod state;

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Machine};
use asmlab_session::{Ending, MemoryFiles, Session};

use self::screen::wrong_screen;
use crate::bounds::missed_bounds;
use crate::{Costs, Expected, Scenario, Tested, excerpt};

/// The status of a program that has called `abort`, as a failed `assert` and a second `free` do.
const ABORTED: i32 = 134;

/// A run that is over.
pub struct Outcome<'o> {
    pub ending: &'o Ending,
    pub output: &'o [u8],
    /// What it wrote to standard error.
    pub errors: &'o [u8],
    /// The machine and the watchers afterwards.
    pub session: &'o Session,
    /// The files that it left.
    pub files: &'o MemoryFiles,
}

impl<'o> Outcome<'o> {
    pub fn machine(&self) -> &'o dyn Machine {
        &*self.session.machine
    }
}

/// One thing that is not as expected.
pub struct Failure {
    pub message: String,
    pub details: String,
    /// The error in the source, whose message ends the failure's.
    pub diagnostic: Option<Diagnostic>,
    /// Where a figure that is out of bounds comes from.
    pub costs: Option<Costs>,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        (message, String::new()).into()
    }
}

impl From<(String, String)> for Failure {
    fn from((message, details): (String, String)) -> Self {
        Self { message, details, diagnostic: None, costs: None }
    }
}

impl Tested {
    /// What is wrong with a run. Nothing is, if it passes. The error is a check that cannot be made.
    pub fn failures(
        &self,
        scenario: &Scenario,
        expected: &Expected,
        outcome: &Outcome,
    ) -> Result<Vec<Failure>, String> {
        let mut failures = Vec::from_iter(self.wrong_ending(scenario, expected, outcome));
        let has_exited = matches!(outcome.ending, Ending::Exit(_) | Ending::Halt | Ending::Short(_));
        if !(failures.is_empty() || has_exited && scenario.call.is_none()) {
            let printed = (!outcome.output.is_empty())
                .then(|| excerpt("its output", self.printed(outcome.output).text()));
            failures.extend(printed.map(Failure::from));
            return Ok(failures);
        }
        failures.extend(self.wrong_output(expected, outcome));
        failures.extend(self.wrong_state(scenario, expected, outcome.machine())?);
        failures.extend(self.wrong_files(expected, outcome));
        failures.extend(wrong_screen(expected, outcome.machine()));
        failures.extend(missed_bounds(&expected.bounds, &scenario.models, outcome.session)?);
        if !failures.is_empty()
            && matches!(outcome.ending, Ending::Exit(ABORTED))
            && expected.status != Some(ABORTED)
        {
            let details = excerpt("its last words", self.printed(outcome.errors).text());
            let details = if outcome.errors.is_empty() { String::new() } else { details };
            failures.insert(0, (format!("it aborts, with status {ABORTED}"), details).into());
        }
        Ok(failures)
    }

    pub fn wrong_ending(
        &self,
        scenario: &Scenario,
        expected: &Expected,
        outcome: &Outcome,
    ) -> Option<Failure> {
        let message = match (outcome.ending, expected.status, &scenario.call) {
            (Ending::Fault(_), ..) if expected.faults => return None,
            (ending @ (Ending::Fault(_) | Ending::Limit(_)), ..) => {
                let diagnostic = ending.diagnostic(&self.program, outcome.machine());
                return Some(Failure { diagnostic, ..format!("it {ending}").into() });
            }
            _ if expected.faults => "it should fault, but does not".to_owned(),
            (Ending::Exit(status), Some(wanted), _) if *status != wanted => {
                format!("the exit status is {status}, but should be {wanted}")
            }
            (Ending::Exit(_), Some(_), _) | (Ending::Halt, Some(0), _) => return None,
            (ending, Some(wanted), _) => format!("it should exit with status {wanted}, but {ending}"),
            (Ending::Exit(_) | Ending::Halt | Ending::Short(_), _, Some(label)) => {
                format!("the program ends before {} returns", quoted(label))
            }
            _ => return None,
        };
        Some(message.into())
    }
}

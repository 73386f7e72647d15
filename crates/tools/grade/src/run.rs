//! Running one case, and the demands on it that only a spec makes.

use asmlab_core::Executable;
use asmlab_core::text::{counted, printable};
use asmlab_expect::{Outcome, Scenario};
use asmlab_session::{Ending, Limits, MemoryFiles, Remark, Session, Transcript};
use asmlab_watchers::{Census, Checker};

use crate::failure::Failure;
use crate::spec::{Case, known_instruction};
use crate::work::Built;
use crate::{Spec, Work};

const USUAL_STEP_LIMIT: u64 = 100_000_000;
/// A program with a finding may well never end, and has failed anyway.
const STEPS_AFTER_A_FINDING: u64 = 1 << 20;

pub(crate) struct Run {
    pub(crate) session: Session,
    ending: Ending,
    transcript: Transcript,
    files: MemoryFiles,
}

impl Run {
    pub(crate) fn outcome(&self) -> Outcome<'_> {
        let (ending, output, files) = (&self.ending, &self.transcript.output, &self.files);
        Outcome { ending, output, errors: &self.transcript.errors, session: &self.session, files }
    }
}

pub(crate) fn add_census(session: &mut Session) {
    session.watchers.add(Census::new(session));
}

impl Case {
    fn limits(&self, step_limit: Option<u64>) -> Limits {
        let steps = self.run_steps.or(self.max_steps).or(step_limit).unwrap_or(USUAL_STEP_LIMIT);
        let limits = Limits::unattended(steps, self.run_steps.is_some(), self.run_time);
        let traffic = limits.traffic.map(|usual| usual.saturating_add(4 * self.size()));
        Limits { traffic, output: Some(self.expected.most_output()), ..limits }
    }
}

impl Spec {
    /// The run of a test's case, counted from 1, at its first instruction. The error is a cause, for a message.
    pub fn start_case(
        &self,
        work: &Work,
        name: &str,
        number: usize,
    ) -> Result<(Session, MemoryFiles), String> {
        let test = self.tests.iter().find(|test| printable(&test.name) == name);
        let case = test
            .and_then(|test| test.cases.get(number.checked_sub(1)?))
            .ok_or("the spec has no such case")?;
        let built =
            self.build(work).map_err(|failure| format!("{}\n{}", failure.message, failure.details))?;
        let watch = |session: &mut Session| Checker::switch(session, case.check);
        built.tested.start(&case.scenario, case.limits(None), watch)
    }
}

impl Built {
    /// Runs a case in the form `given`, within limits that make every run short. The error is a cause, for a message.
    pub(crate) fn run(
        &self,
        case: &Case,
        given: &Scenario,
        step_limit: Option<u64>,
        watch: impl FnOnce(&mut Session),
    ) -> Result<Run, String> {
        let ((mut session, files), mut transcript) =
            (self.tested.start(given, case.limits(step_limit), watch)?, Transcript::default());
        transcript.enough = Some((1, STEPS_AFTER_A_FINDING));
        let ending = session.finish(&mut transcript);
        Ok(Run { session, ending, transcript, files })
    }

    /// What the checks find in a case. The error is a cause, for a message.
    pub(crate) fn findings(
        &self,
        case: &Case,
        given: &Scenario,
        step_limit: Option<u64>,
    ) -> Result<Vec<Failure>, String> {
        let remarks =
            self.run(case, given, step_limit, |session| _ = Checker::add_to(session))?.transcript.remarks;
        let failure = |remark| match remark {
            Remark::Finding(finding) => Some(self.at("check: ", &finding.diagnostic)),
            Remark::Line(_) => None,
        };
        Ok(remarks.into_iter().filter_map(failure).collect())
    }

    pub(crate) fn wrong_size(&self, case: &Case) -> Option<Failure> {
        let (most, cell) =
            (case.max_size.filter(|&most| self.size() > most)?, self.tested.program.space.cell);
        Some(format!("it fills {}, but may fill {most}", counted(self.size(), cell.noun())).into())
    }

    /// The required instructions that a run lacked, and the forbidden ones that it had.
    pub(crate) fn wrong_instructions(&self, case: &Case, census: &Census) -> Result<Vec<Failure>, String> {
        // In a program that was compiled here, whatever has no line is the library's.
        let has_library = !self.is_linked && Executable::of(&self.tested.program).is_some();
        let uses = |mnemonic: &str| {
            known_instruction(self.tested.target, mnemonic)
                .map(|usual| census.uses(&usual, |placed| placed.map_or(!has_library, |it| self.is_own(it))))
        };
        let mut failures = Vec::new();
        for (mnemonic, least) in &case.requires {
            let count = uses(mnemonic)?.values().sum::<u64>();
            let message = match counted(count, "time") {
                _ if *least == 1 => format!("it never executes `{mnemonic}`, which is required"),
                times => format!("it executes `{mnemonic}` {times}, but must at least {least} times"),
            };
            failures.extend((count < *least).then(|| message.into()));
        }
        for mnemonic in &case.forbids {
            let message = format!("it executes `{mnemonic}`, which is forbidden");
            let first = uses(mnemonic)?.into_keys().next();
            failures.extend(first.map(|at| self.at("", &self.tested.program.error_at(at, message))));
        }
        Ok(failures)
    }
}

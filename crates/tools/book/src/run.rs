//! Running a block, and judging the run.

use std::collections::BTreeMap;
use std::sync::Arc;

use asmlab_core::{BootOptions, Diagnostic, Target, inserted, parse_key_script, pattern_within};
use asmlab_expect::{
    Bound, Expected, Failure, Outcome, Printed, Quantity, Scenario, Tested, plain, register, visible,
};
use asmlab_models::{Choice, Models};
use asmlab_session::{Ending, Limit, Limits, MemoryFiles, Remark, Session, Transcript};
use asmlab_watchers::Tracer;

use crate::assertions::{Asserter, Spot};
use crate::block_end::BlockEnd;
use crate::testcase::{Cells, Number};
use crate::workbook::Program::Standalone;
use crate::{Block, Book, Image, Report, Role, RunSpec, Verdict, Workbook};

/// Reaching it is a failure, unless the block has set a limit of its own.
const USUAL_STEP_LIMIT: u64 = 250_000_000;
const MOST_TRACED_STEPS: usize = 1000;
/// The bytes of a run's output that are kept.
const MOST_OUTPUT: usize = 1 << 20;

/// A run block, assembled and ready.
pub struct Prepared {
    /// Its program, which starts at the block.
    pub tested: Tested,
    pub scenario: Scenario,
    pub spec: RunSpec,
    /// Whether it is for the reader to solve.
    pub role: Role,
    expected: Expected,
    /// The step limit of a recorded run, unless the block has its own.
    max_steps: u64,
    asserter: Option<Asserter>,
    block_end: Option<BlockEnd>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Nobody: it has the block's own input and keys, and a step limit.
    Recorder,
    /// A person, who types and who can stop it. The seed is theirs too, unless the block has one.
    Player { seed: u64 },
}

/// Keeps as much of a run's output as a page shows and checks.
pub fn transcript() -> Transcript {
    let mut transcript = Transcript::default();
    transcript.most = Some(MOST_OUTPUT);
    transcript
}

impl Workbook {
    /// Assembles a run block's program, and checks that the attributes fit it.
    pub fn prepare(&self, number: usize) -> Result<Prepared, Report> {
        self.blocks[number].prepare(&self.image(number), number)
    }
}

impl RunSpec {
    /// The error is a cause, for a message.
    fn scenario(&self, target: &dyn Target) -> Result<(Scenario, Expected), String> {
        let quantities = |all: &BTreeMap<String, Number>| {
            inserted(all.iter().map(|(name, number)| (name.clone(), Quantity::Number(number.0))))
        };
        let blocks =
            |all: &[Cells]| all.iter().map(|cells| cells.block(target)).collect::<Result<Vec<_>, _>>();
        let mut models = Choice::default();
        self.models.iter().try_for_each(|(key, value)| models.set(key, value))?;
        models.check(target)?;
        let scenario = Scenario {
            models,
            input: self.input.clone().unwrap_or_default().into_bytes(),
            keys: parse_key_script(self.keys.as_deref().unwrap_or_default())?,
            seed: self.seed.0,
            boot: BootOptions { on_terminal: true, ..BootOptions::default() },
            screen: self.screen.clone(),
            start: self.start.clone(),
            registers: quantities(&self.starting_registers),
            memory: blocks(&self.starting_memory)?,
            ..Scenario::default()
        };
        let expected = Expected {
            output: self.expected_output.as_ref().map(|text| Printed::exactly(&plain(text.as_bytes()))),
            output_is_plain: true,
            faults: self.faults,
            registers: quantities(&self.expected_registers),
            memory: blocks(&self.expected_memory)?,
            bounds: self.bounds.iter().filter_map(|(key, count)| Bound::named(key, count.0)).collect(),
            ..Expected::default()
        };
        if expected.memory.iter().any(|block| block.numbers.is_empty()) {
            return Err("an empty list of memory checks nothing".to_owned());
        }
        Ok((scenario, expected))
    }
}

impl Block {
    /// Whether the values that it sets and checks suit its machine, whatever the program.
    /// The error is a cause, for a message.
    pub(crate) fn check_values(&self) -> Result<(), String> {
        let (Some(run), target) = (&self.run, self.target()?) else { return Ok(()) };
        let (scenario, expected) = run.scenario(target)?;
        let Ok(blank) = target.boot(Arc::default(), &BootOptions::default()) else { return Ok(()) };
        expected.bounds.iter().try_for_each(|bound| bound.suit(&scenario.models, target, &*blank))?;
        for (name, &Number(number)) in run.starting_registers.iter().chain(&run.expected_registers) {
            let (.., bits) = register(target, blank.as_ref(), name)?;
            pattern_within(number, bits)
                .ok_or_else(|| format!("{} does not fit in `{name}`", number as i64))?;
        }
        Ok(())
    }

    /// `image` knows it by `number`.
    pub(crate) fn prepare(&self, image: &Image, number: usize) -> Result<Prepared, Report> {
        let (program, spec) = (&image.program, self.spec());
        let report = |diagnostics| Report { sources: program.sources.clone(), diagnostics };
        if image.has_errors() {
            return Err(report(image.diagnostics.clone()));
        }
        let prepare = || {
            let (target, code) = (self.target()?, image.code_of(number));
            let is_whole = self.is_compiled_run() || matches!(self.program, Standalone(..));
            let first = code.first().map(|(_, placed)| placed.address);
            let first = first.or(self.is_compiled_run().then_some(program.entry));
            let first = first.ok_or("this block has no instruction to start at")?;
            let main =
                || program.symbols.iter().find(|it| it.global && it.name == "main").map(|it| it.address);
            let entry = if is_whole {
                spec.starts_at_main.then(main).flatten().unwrap_or(program.entry)
            } else {
                first
            };
            let last = code.last().filter(|_| !is_whole);
            let block_end = last.and_then(|(_, last)| BlockEnd::after(target.facts(), program, last));
            let (scenario, expected) = spec.scenario(target)?;
            let prepared = Prepared {
                tested: Tested { target, program: image.starting_at(entry) },
                scenario,
                spec,
                role: self.role,
                expected,
                max_steps: USUAL_STEP_LIMIT,
                asserter: image.assertions.watcher(number),
                block_end,
            };
            let machine = prepared.start(Audience::Recorder)?.machine;
            prepared.dumps(machine.as_ref())?;
            prepared.tested.wrong_state(&prepared.scenario, &prepared.expected, machine.as_ref())?;
            let Prepared { scenario, expected, tested, .. } = &prepared;
            expected.bounds.iter().try_for_each(|it| it.suit(&scenario.models, tested.target, &*machine))?;
            Ok(prepared)
        };
        prepare().map_err(|cause: String| report(vec![Diagnostic::unplaced(cause)]))
    }
}

impl Prepared {
    /// Whether a person at the machine supplies the input and the keys.
    pub fn is_for_playing(&self) -> bool {
        let RunSpec { play, input, keys, steps, .. } = &self.spec;
        *play || (input.is_none() && keys.is_none() && steps.is_none() && self.role == Role::Plain)
    }

    /// A fresh run at the block's first instruction. The error is a cause, for a message.
    pub fn start(&self, audience: Audience) -> Result<Session, String> {
        let mut session = self.start_unwatched(audience)?;
        self.asserter.iter().for_each(|watcher| session.watchers.add(watcher.clone()));
        self.block_end.iter().for_each(|watcher| session.watchers.add(watcher.clone()));
        Ok(session)
    }

    /// Whether anything is expected of it.
    pub(crate) fn has_checks(&self) -> bool {
        self.spec.has_checks() || self.asserter.is_some()
    }

    fn start_unwatched(&self, audience: Audience) -> Result<Session, String> {
        let (spec, scenario) = (&self.spec, &self.scenario);
        if let Audience::Player { seed } = audience {
            let seed = if spec.play && scenario.seed == 0 { seed } else { scenario.seed };
            return self.tested.set_up(&Scenario { seed, ..scenario.clone() });
        }
        let limits = Limits::unattended(spec.steps.unwrap_or(self.max_steps), spec.steps.is_some(), None);
        // What is not kept cannot be compared.
        let limits = Limits { output: self.expected.output.as_ref().map(|_| MOST_OUTPUT), ..limits };
        Ok(self.tested.start(scenario, limits, |_| {})?.0)
    }

    /// Runs the block to its end at full speed. The error is a cause, for a message.
    pub(crate) fn record(&self) -> Result<(Ending, Transcript, Session), String> {
        let (mut session, mut transcript) = (self.start(Audience::Recorder)?, transcript());
        Ok((session.finish(&mut transcript), transcript, session))
    }

    /// The first instructions, each with the registers that it changed.
    pub(crate) fn trace(&self) -> Result<String, String> {
        let (mut session, mut transcript) = (self.start(Audience::Recorder)?, transcript());
        session.watchers.add(Tracer::new(&session));
        transcript.enough = Some((MOST_TRACED_STEPS, 0));
        session.finish(&mut transcript);
        let more = (transcript.remarks.len() >= MOST_TRACED_STEPS).then(|| "…".to_owned());
        let remarks = transcript.remarks.into_iter();
        let lines = remarks.filter_map(|it| if let Remark::Line(line) = it { Some(line) } else { None });
        Ok(lines.chain(more).collect::<Vec<_>>().join("\n"))
    }

    /// What is wrong with a run, if anything, and the place of the first failure if that is an assertion.
    pub(crate) fn failures(
        &self,
        ending: &Ending,
        transcript: &Transcript,
        session: &Session,
    ) -> (Vec<Failure>, Option<Spot>) {
        let outcome = Outcome {
            ending,
            output: &transcript.output,
            errors: &transcript.errors,
            session,
            files: &MemoryFiles::default(),
        };
        let failures = self.tested.failures(&self.scenario, &self.expected, &outcome);
        let mut failures = failures.unwrap_or_else(|cause| vec![cause.into()]);
        let assertions = Asserter::failures(session);
        let blamed = assertions.first().filter(|_| failures.is_empty()).map(|(spot, _)| spot.clone());
        failures.extend(assertions.into_iter().map(|(_, message)| Failure::from(message)));
        if matches!(ending, Ending::Limit(Limit::Steps(_))) {
            failures.push("if it is not meant to end, give it `steps=N`".to_owned().into());
        }
        let diagram =
            self.scenario.models.diagram.as_ref().and_then(|_| Models::of(session)?.diagram(session));
        if diagram.is_some_and(|it| it.rows.is_empty()) {
            failures.push("the run never comes to the start of its `diagram`".to_owned().into());
        }
        (failures, blamed)
    }

    /// What a run shows to be wrong with the book.
    pub(crate) fn verdict(&self, ending: &Ending, transcript: &Transcript, session: &Session) -> Verdict {
        let (failures, blamed) = self.failures(ending, transcript, session);
        let told = |failure: Failure| {
            [failure.message].into_iter().chain(failure.costs.into_iter().flat_map(|it| it.explanation(&[])))
        };
        let failures = match self.role {
            Role::Exercise if failures.is_empty() => {
                vec!["this exercise passes its checks as it is given".to_owned()]
            }
            Role::Exercise => Vec::new(),
            _ => failures.into_iter().flat_map(told).map(|words| visible(&words)).collect(),
        };
        let blamed = blamed.filter(|_| self.role != Role::Exercise);
        Verdict { failures, blamed, passed: Asserter::passed(session) }
    }
}

impl Book {
    /// Runs a run block, and returns what is wrong with it. `max_steps` replaces the usual step limit.
    pub fn test(&self, block: usize, max_steps: Option<u64>) -> Verdict {
        // By now only an exercise can be unfit to run, and it is meant to fail.
        let Ok(mut prepared) = self.workbook.prepare(block) else { return Verdict::default() };
        prepared.max_steps = max_steps.unwrap_or(prepared.max_steps);
        match prepared.record() {
            Ok((ending, transcript, session)) => prepared.verdict(&ending, &transcript, &session),
            Err(cause) => Verdict { failures: vec![cause], ..Verdict::default() },
        }
    }
}

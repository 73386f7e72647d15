//! Running one case, within limits that make every run short and the same each time.

mod census;
pub(crate) mod state;
mod traffic;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use asmlab_core::text::counted;
use asmlab_core::{
    Address, BootOptions, Budget, Ending, Fault, Machine, MemoryFiles, Program, Progress, QueueHost, Runner,
    Stream,
};
use asmlab_debug::{Checker, Finding, Subject, Watchers};

pub(crate) use self::census::Census;
use self::state::register;
use self::traffic::Metered;
use crate::spec::{Case, Text};
use crate::work::Built;

const USUAL_STEP_LIMIT: u64 = 100_000_000;
/// System calls may go through a byte for each step of the limit, and at least this many.
const LEAST_TRAFFIC: usize = 64 << 20;
/// They may paint so many pixels for each step, between this least and [`Runner::USUAL_MAX_PIXELS`].
const PIXELS_FOR_A_STEP: u64 = 4096;
const LEAST_PIXELS: u64 = 1 << 31;
/// A run of a set length may paint these besides, which is more than its virtual time allows plain drawing.
const PIXELS_FOR_A_MILLISECOND: u64 = 1 << 19;
/// The output allowed beyond what is expected.
const SPARE_OUTPUT: usize = 1 << 20;
/// The instructions between two looks at the limits.
const SLICE_STEPS: u64 = 4096;

/// A program with a finding may well never end, and has failed anyway.
const STEPS_AFTER_A_FINDING: u64 = 1 << 20;

/// How a run ended.
pub(crate) enum End {
    /// The program ended itself with this status, which is 0 for a halt.
    Exit(i32),
    /// The subroutine came back.
    Returned,
    /// It has run for as long as the test wanted.
    TimeUp,
    Fault(Box<Fault>),
    /// It was stopped, for this reason.
    Limit(String),
}

/// What a run came to.
pub(crate) struct Outcome {
    pub(crate) end: End,
    pub(crate) output: Vec<u8>,
    pub(crate) machine: Box<dyn Machine>,
    pub(crate) files: MemoryFiles,
}

struct Run<'r> {
    built: &'r Built,
    case: &'r Case,
    runner: Runner,
    /// Where the called subroutine returns to.
    landing: Option<Address>,
    traffic: Rc<Cell<usize>>,
    most_traffic: usize,
    watchers: Watchers,
    findings: Vec<Finding>,
}

impl Built {
    /// Runs a case. With a census it goes step by step, which is slower. The error is a cause, for a message.
    pub(crate) fn run(
        &self,
        case: &Case,
        step_limit: Option<u64>,
        census: Option<&mut Census>,
    ) -> Result<Outcome, String> {
        let (mut run, files) = self.set_out(case, step_limit, self.boot(case)?)?;
        let (end, output) = run.finish(census);
        Ok(Outcome { end, output, machine: run.runner.machine, files })
    }

    /// Runs a case with the checks on. The error is a cause, for a message.
    pub(crate) fn findings(&self, case: &Case, step_limit: Option<u64>) -> Result<Vec<Finding>, String> {
        let machine = self.boot(case)?;
        let Some(mut checker) = Checker::new(self.program_for(case)?, machine.as_ref()) else {
            return Ok(Vec::new());
        };
        for subject in self.given(case, machine.as_ref())? {
            checker.note_edit(&subject, machine.as_ref());
        }
        let (mut run, _) = self.set_out(case, step_limit, machine)?;
        run.landing.into_iter().for_each(|landing| checker.note_call(landing, run.runner.machine.as_ref()));
        run.watchers.checker = Some(checker);
        run.finish(None);
        Ok(run.findings)
    }

    /// The registers and the memory that a case sets.
    fn given(&self, case: &Case, machine: &dyn Machine) -> Result<Vec<Subject>, String> {
        let mut subjects = Vec::new();
        for name in case.set.keys() {
            subjects
                .extend(Subject::register(machine, &register(self.target, machine, name)?.0.to_lowercase()));
        }
        for block in &case.set_memory {
            let size = block.numbers.len() as u32 * block.unit.stride();
            subjects.push(Subject::Memory { address: self.address(machine, &block.at)?, size });
        }
        Ok(subjects)
    }

    fn set_out<'r>(
        &'r self,
        case: &'r Case,
        step_limit: Option<u64>,
        mut machine: Box<dyn Machine>,
    ) -> Result<(Run<'r>, MemoryFiles), String> {
        let call = |label: &Text| {
            let landing = machine.call(self.label(&label.0)?);
            landing.ok_or_else(|| format!("no subroutine can be called here on {}", self.target.name()))
        };
        let landing = case.call.as_ref().map(call).transpose()?;
        let (files, traffic) = (MemoryFiles::default(), Rc::default());
        case.given_files.iter().for_each(|(name, bytes)| files.insert(name, bytes.clone()));
        let step_limit = case.run_steps.or(case.max_steps).or(step_limit).unwrap_or(USUAL_STEP_LIMIT);
        let most_traffic = usize::try_from(step_limit)
            .unwrap_or(usize::MAX)
            .max(LEAST_TRAFFIC)
            .saturating_add(4 * case.size());
        let count = case.given_files.len();
        let metered =
            Metered { files: files.clone(), traffic: Rc::clone(&traffic), most: most_traffic, count };
        let mut host = QueueHost::new(case.seed, Box::new(metered));
        let text = case.console_text.as_ref().filter(|_| self.target.converts_text());
        host.feed(text.map_or(&case.console[..], String::as_bytes));
        host.end_input();
        let mut runner = Runner::new(machine, host, &case.keys.0, Some(step_limit));
        runner.max_pixels = most_pixels(case, step_limit);
        runner.resumes = case.resume && landing.is_none();
        let (watchers, findings) = Default::default();
        Ok((Run { built: self, case, runner, landing, traffic, most_traffic, watchers, findings }, files))
    }

    fn program_for(&self, case: &Case) -> Result<Arc<Program>, String> {
        let mut program = self.program.clone();
        if let Some(start) = &case.start {
            Arc::make_mut(&mut program).entry = self.label(&start.0)?;
        }
        if let Some(settings) = &case.screen {
            Arc::make_mut(&mut program).configure_screen(settings)?;
        }
        Ok(program)
    }

    /// The machine as a case sets it up, before any call.
    pub(crate) fn boot(&self, case: &Case) -> Result<Box<dyn Machine>, String> {
        let options = BootOptions {
            arguments: case.args.0.clone(),
            self_modifying: case.self_modifying,
            ..BootOptions::default()
        };
        let mut machine = self.target.boot(self.program_for(case)?, &options)?;
        for (name, quantity) in &case.set {
            let (name, _, bits) = register(self.target, machine.as_ref(), name)?;
            let value = self.pattern(machine.as_ref(), quantity, bits)?;
            machine.assign(&name.to_lowercase(), value).ok_or_else(|| format!("`{name}` cannot be set"))?;
        }
        for block in &case.set_memory {
            self.write(machine.as_mut(), block)?;
        }
        Ok(machine)
    }
}

fn most_pixels(case: &Case, step_limit: u64) -> u64 {
    // A game that is watched for so many steps draws all the time.
    let least = if case.run_steps.is_some() { Runner::USUAL_MAX_PIXELS } else { LEAST_PIXELS };
    let most = Runner::USUAL_MAX_PIXELS.saturating_mul(step_limit.div_ceil(USUAL_STEP_LIMIT).max(1));
    let timed = case.run_ms.unwrap_or(0).saturating_mul(PIXELS_FOR_A_MILLISECOND);
    step_limit.saturating_mul(PIXELS_FOR_A_STEP).clamp(least, most).saturating_add(timed)
}

impl Run<'_> {
    fn finish(&mut self, mut census: Option<&mut Census>) -> (End, Vec<u8>) {
        let expected = self.case.output.iter().chain(&self.case.output_words);
        let most_output = SPARE_OUTPUT + 2 * expected.map(|text| text.exact.len()).sum::<usize>();
        let deadline = self.case.run_ms.map(Duration::from_millis);
        let (mut output, mut printed, mut last_step) = (Vec::new(), 0, None);
        loop {
            let progress = match census.as_deref_mut() {
                Some(census) => self.counted_step(census, deadline),
                None => {
                    self.watchers.advance(&mut self.runner, Budget { steps: SLICE_STEPS, until: deadline })
                }
            };
            self.findings.extend(self.watchers.take_findings());
            let steps = self.runner.machine.steps();
            if !self.findings.is_empty() && steps > *last_step.get_or_insert(steps + STEPS_AFTER_A_FINDING) {
                return (End::TimeUp, output);
            }
            for (stream, bytes) in self.runner.host.take_output() {
                printed += bytes.len();
                if stream == Stream::Output {
                    output.extend(bytes);
                }
            }
            if printed > most_output {
                return (End::Limit(format!("it printed more than {} MiB", most_output >> 20)), output);
            }
            if let Some(end) = self.attend(progress, deadline) {
                return (end, output);
            }
        }
    }

    fn counted_step(&mut self, census: &mut Census, until: Option<Duration>) -> Progress {
        let (counter, before) =
            (census.counter(self.built, self.runner.machine.as_ref()), self.runner.machine.steps());
        let progress = self.runner.advance(Budget { steps: 1, until });
        *counter += self.runner.machine.steps() - before;
        progress
    }

    /// Deals with the state after a slice, and says how the run has ended if it has.
    fn attend(&mut self, progress: Progress, deadline: Option<Duration>) -> Option<End> {
        let (runner, case) = (&mut self.runner, self.case);
        if self.traffic.get().max(runner.host.copied()) > self.most_traffic {
            return Some(End::Limit(format!(
                "its system calls moved more than {} MiB to and from files and memory",
                self.most_traffic >> 20
            )));
        }
        match progress {
            Progress::Ended(Ending::Halt) if self.landing == Some(runner.machine.pc()) => {
                return Some(End::Returned);
            }
            Progress::Ended(Ending::Halt) => return Some(End::Exit(0)),
            Progress::Ended(Ending::Exit(status)) => return Some(End::Exit(status)),
            Progress::Ended(Ending::Fault(fault)) => return Some(End::Fault(fault)),
            Progress::Ended(Ending::StepLimit) if runner.machine.pixels_painted() > runner.max_pixels => {
                let steps = counted(runner.machine.steps(), "instruction");
                return Some(End::Limit(format!(
                    "it is still running after {steps}, and has drawn all that it may"
                )));
            }
            Progress::Ended(Ending::StepLimit) if case.run_steps.is_some() => return Some(End::TimeUp),
            Progress::Ended(Ending::StepLimit) => {
                return Some(End::Limit(format!(
                    "it is still running after {}",
                    counted(runner.machine.steps(), "instruction")
                )));
            }
            Progress::Sleeping(until) => runner.wait_until(deadline.map_or(until, |end| end.min(until))),
            Progress::Waiting(_) if deadline.is_some() || case.run_steps.is_some() => {
                return Some(End::TimeUp);
            }
            Progress::Waiting(_) => {
                return Some(End::Limit("it waits for a key that never comes".to_owned()));
            }
            Progress::Running => {}
        }
        deadline.filter(|&deadline| runner.machine.now() >= deadline).map(|_| End::TimeUp)
    }
}

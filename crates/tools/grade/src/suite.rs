//! Running a spec's tests on a program.

use std::collections::BTreeMap;
use std::time::Duration;

use asmlab_core::text::counted;
use asmlab_core::{Address, Diagnostic};
use asmlab_expect::{Measure, Scenario, as_text, cut, excerpt, visible};
use asmlab_session::Session;
use asmlab_watchers::Census;

use crate::failure::Failure;
use crate::result::rounded;
use crate::run::add_census;
use crate::secrets::Reader;
use crate::spec::{Case, Test};
use crate::work::Built;
use crate::{Handed, Spec, Status, Suite, TestResult, Totals, Work};

const MOST_WARNINGS: usize = 10;

/// Which tests to run, and how.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// Only the test of this name.
    pub only: Option<String>,
    /// Only the case of this number, counted from 1.
    pub case: Option<usize>,
    /// The step limit of tests that set none.
    pub max_steps: Option<u64>,
    /// Whether to count the lines executed.
    pub coverage: bool,
    /// Whether every test is run as if it said `check = true`.
    pub check: bool,
    /// Whether to fill in [`Suite::handed`].
    pub keeps_work: bool,
}

impl Choices {
    fn cases<'t>(&self, test: &'t Test) -> impl Iterator<Item = (usize, &'t Case)> {
        let wanted = self.case;
        (1..).zip(&test.cases).filter(move |&(number, _)| wanted.is_none_or(|wanted| wanted == number))
    }

    fn tests<'s>(&self, spec: &'s Spec) -> impl Iterator<Item = &'s Test> {
        let is_named = |test: &Test| self.only.as_ref().is_none_or(|only| *only == visible(&test.name));
        spec.tests.iter().filter(move |test| is_named(test) && self.cases(test).next().is_some())
    }
}

impl Test {
    /// Whether it has no open case.
    pub(crate) fn is_hidden(&self) -> bool {
        self.cases.iter().all(|case| case.hidden)
    }

    pub(crate) fn worth(&self) -> f64 {
        self.cases[0].points.unwrap_or(1.0)
    }

    fn passed(&self) -> TestResult {
        TestResult { hidden: self.is_hidden(), ..TestResult::passed(&self.name, self.worth()) }
    }

    /// Its result from the cases that were run, as `reader` may know it.
    fn result(&self, tried: &[Tried], reader: Reader) -> TestResult {
        let mut result = self.passed();
        // Of a test that is hidden as a whole, nothing reaches a student before its time.
        let knows_all = reader == Reader::Teacher || result.hidden;
        let known = || tried.iter().filter(|tried| knows_all || !tried.case.hidden);
        for tried in known() {
            result.steps += tried.steps;
            result.cycles = tried.cycles.map(|cycles| cycles + result.cycles.unwrap_or(0)).or(result.cycles);
            result.totals.add(&tried.totals);
            result.duration = result.duration.saturating_add(tried.duration);
        }
        let (run, passed) =
            (tried.len(), tried.iter().filter(|tried| tried.status == Status::Passed).count());
        match known().find(|tried| tried.status != Status::Passed) {
            Some(Tried { number, case, status, failures, .. }) => {
                let failures: Vec<_> = failures.iter().map(|failure| failure.as_told(reader)).collect();
                let which = (self.cases.len() > 1).then_some((*number, self.cases.len()));
                result.fail(*status, &failures[0].message, &explain(case, which, &failures));
                result.place.clone_from(&failures[0].place);
                result.failed_case = which.map(|(number, _)| number);
                result.open_case =
                    (!case.hidden).then(|| self.cases[..*number].iter().filter(|it| !it.hidden).count());
            }
            None if passed < run => result.fail(Status::Failed, "a hidden case fails", ""),
            None => {}
        }
        if self.cases[0].partial && passed < run {
            result.points = rounded(result.maximum * passed as f64 / run as f64);
            result.details =
                format!("{}\n{passed} of {run} cases pass", result.details).trim_start().to_owned();
        }
        result
    }
}

impl Spec {
    /// Assembles a program, and runs the chosen tests on it.
    pub fn test(&self, work: &Work, choices: &Choices) -> Suite {
        let built = self.build(work);
        let handed =
            choices.keeps_work.then(|| built.as_ref().map_or_else(|_| Handed::unassembled(work), Handed::of));
        let suite = match built {
            Ok(built) => self.test_built(&built, choices),
            Err(failure) => self.unrunnable(&failure, choices),
        };
        Suite { handed: handed.unwrap_or_default(), ..suite }
    }

    /// Runs the chosen tests on the reference solution, if there is one.
    pub fn test_reference(&self, choices: &Choices) -> Option<Suite> {
        self.solution.as_ref().map(|built| self.test_built(built, choices))
    }

    /// The results of a program that cannot be tested, for this reason.
    pub fn refuse(&self, cause: &str, choices: &Choices) -> Suite {
        self.unrunnable(&cause.to_owned().into(), choices)
    }

    pub(crate) fn test_built(&self, built: &Built, choices: &Choices) -> Suite {
        let warnings = built.warnings.iter().map(|warning| (warning.clone(), false)).collect();
        let mut tester = Tester { built, choices, executed: BTreeMap::new(), warnings };
        let tried: Vec<_> = choices.tests(self).map(|test| (test, tester.test(test))).collect();
        let coverage = if choices.coverage { built.coverage(&tester.executed) } else { Vec::new() };
        let suite = self.for_each_reader(|reader| Suite {
            tests: tried.iter().map(|(test, tried)| test.result(tried, reader)).collect(),
            warnings: tester.warnings_for(reader),
            ..Suite::default()
        });
        Suite { coverage, ..suite }
    }

    fn unrunnable(&self, failure: &Failure, choices: &Choices) -> Suite {
        self.for_each_reader(|reader| {
            let failure = failure.as_told(reader);
            let result = |test: &Test| {
                let mut result = TestResult { place: failure.place.clone(), ..test.passed() };
                result.fail(Status::Error, &failure.message, "");
                result
            };
            let problem = Some(visible(format!("{}\n{}", failure.message, failure.details).trim_end()));
            Suite { problem, tests: choices.tests(self).map(result).collect(), ..Suite::default() }
        })
    }

    fn for_each_reader(&self, results: impl Fn(Reader) -> Suite) -> Suite {
        let hidden_visibility = self.hidden_visibility;
        let suite = |reader| Suite { name: visible(&self.title), hidden_visibility, ..results(reader) };
        Suite { for_student: Some(Box::new(suite(Reader::Student))), ..suite(Reader::Teacher) }
    }
}

/// A case that was run.
struct Tried<'t> {
    number: usize,
    case: &'t Case,
    status: Status,
    /// Kept only for the first case that fails, and for the first open one.
    failures: Vec<Failure>,
    steps: u64,
    cycles: Option<u64>,
    totals: Totals,
    duration: Duration,
}

struct Tester<'t> {
    built: &'t Built,
    choices: &'t Choices,
    executed: BTreeMap<Address, u64>,
    /// Each with whether it comes from a hidden case, whose data it may hold.
    warnings: Vec<(Diagnostic, bool)>,
}

impl<'t> Tester<'t> {
    fn test(&mut self, test: &'t Test) -> Vec<Tried<'t>> {
        let runs_all = test.cases[0].partial || self.choices.coverage;
        let (mut all, mut has_failed, mut has_failed_openly) = (Vec::new(), false, false);
        for (number, case) in self.choices.cases(test) {
            let is_explained = if case.hidden { has_failed } else { has_failed_openly };
            // The points are lost by now, and an endless program would use its whole limit in every case.
            if is_explained && !runs_all {
                continue;
            }
            let mut tried = self.attempt(number, case, &case.scenario);
            if let Some(recoded) =
                (tried.status != Status::Passed).then(|| self.built.tested.recoded(&case.scenario)).flatten()
            {
                tried = self.attempt(number, case, &recoded);
            }
            if tried.status != Status::Passed {
                (has_failed, has_failed_openly) = (true, has_failed_openly || !case.hidden);
            }
            if is_explained {
                tried.failures = Vec::new();
            }
            all.push(tried);
        }
        all
    }

    /// Runs a case in the form `given`.
    fn attempt(&mut self, number: usize, case: &'t Case, given: &Scenario) -> Tried<'t> {
        let (failures, steps, cycles, totals, duration) = Default::default();
        let mut tried =
            Tried { number, case, status: Status::Passed, failures, steps, cycles, totals, duration };
        (tried.status, tried.failures) = match self.case(case, given, &mut tried) {
            Ok(failures) => (if failures.is_empty() { Status::Passed } else { Status::Failed }, failures),
            Err(cause) => (Status::Error, vec![cause.into()]),
        };
        tried
    }

    /// What is wrong in one case. What its run cost is put in `tried`.
    fn case(&mut self, case: &Case, given: &Scenario, tried: &mut Tried) -> Result<Vec<Failure>, String> {
        let (built, limit) = (self.built, self.choices.max_steps);
        let watch = if self.choices.coverage { add_census } else { |_: &mut Session| {} };
        let mut run = built.run(case, given, limit, watch)?;
        (tried.cycles, tried.totals) = (Measure::Cycles.of(&run.session), Totals::of(&run.session));
        let Session { machine, watchers, .. } = &mut run.session;
        (tried.steps, tried.duration) = (machine.steps(), machine.now());
        for (address, count) in watchers.get().into_iter().flat_map(Census::addresses) {
            *self.executed.entry(address).or_default() += count;
        }
        for mistake in machine.take_warnings().iter().take(MOST_WARNINGS) {
            self.note(mistake.diagnostic(&built.tested.program).into_warning(), case.hidden);
        }
        // A finding is the likeliest cause of whatever else is wrong.
        let mut failures =
            if case.check || self.choices.check { built.findings(case, given, limit)? } else { Vec::new() };
        let unmet = built.tested.failures(given, &case.expected, &run.outcome())?;
        failures.extend(unmet.into_iter().map(|it| built.told(it)));
        failures.extend(built.wrong_size(case));
        if !failures.is_empty() || !case.judges_instructions() {
            return Ok(failures);
        }
        // Counting is slow, so it waits for a run that is known to end.
        if !self.choices.coverage {
            run = built.run(case, given, limit, add_census)?;
        }
        run.session.watchers.get().map_or(Ok(failures), |census| built.wrong_instructions(case, census))
    }

    /// Keeps the first warning that runs give at each place, and an open case's before a hidden one's.
    fn note(&mut self, warning: Diagnostic, is_hidden: bool) {
        let of_runs = &mut self.warnings[self.built.warnings.len()..];
        match of_runs.iter_mut().find(|(known, _)| known.span() == warning.span()) {
            Some(known) if known.1 => *known = (warning, is_hidden),
            Some(_) => {}
            None => self.warnings.push((warning, is_hidden)),
        }
    }

    fn warnings_for(&self, reader: Reader) -> Vec<String> {
        let known = self.warnings.iter().filter(|(_, is_hidden)| reader == Reader::Teacher || !is_hidden);
        let mut told: Vec<_> =
            known.filter_map(|(warning, _)| self.built.warning_for(reader, warning)).collect();
        if let more @ 1.. = told.len().saturating_sub(MOST_WARNINGS) {
            told.splice(MOST_WARNINGS.., [format!("and {}", counted(more as u64, "more warning"))]);
        }
        told
    }
}

/// All that follows the first failure's message. `which` is the case's number, and how many there are.
fn explain(case: &Case, which: Option<(usize, usize)>, failures: &[&Failure]) -> String {
    let mut parts = Vec::new();
    match (which, cut(&case.row)) {
        (Some((number, count)), row) => parts.push(format!("in case {number} of {count}: {row}")),
        (None, row) if !row.is_empty() => parts.push(format!("with {row}")),
        _ => {}
    }
    for (index, failure) in failures.iter().enumerate() {
        parts.extend((index > 0).then(|| failure.message.clone()));
        parts.push(failure.details.clone());
    }
    let input = as_text(case.scenario.input_text.as_ref().map_or(&case.scenario.input[..], String::as_bytes));
    parts.extend((!input.is_empty()).then(|| excerpt("its input", &input)));
    parts.extend(case.hint.as_ref().map(|hint| format!("hint: {}", hint.trim_end())));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

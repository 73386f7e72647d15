//! Running a spec's tests on a program.

use std::collections::BTreeMap;

use asmlab_core::Address;

use crate::check::Failure;
use crate::output::{as_text, cut, excerpt};
use crate::result::{rounded, visible};
use crate::run::Census;
use crate::spec::{Case, Test};
use crate::work::Built;
use crate::{Spec, Status, Suite, TestResult, Work};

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
    fn passed(&self) -> TestResult {
        let first = &self.cases[0];
        TestResult { hidden: first.hidden, ..TestResult::passed(&self.name, first.points.unwrap_or(1.0)) }
    }
}

impl Spec {
    /// Assembles a program, and runs the chosen tests on it.
    pub fn test(&self, work: &Work, choices: &Choices) -> Suite {
        let built = match self.build(work) {
            Ok(built) => built,
            Err(failure) => return self.unrunnable(&failure, choices),
        };
        let mut tester = Tester { built: &built, choices, executed: BTreeMap::new() };
        let tests = choices.tests(self).map(|test| tester.test(test)).collect();
        let coverage = if choices.coverage { built.coverage(&tester.executed) } else { Vec::new() };
        Suite { name: visible(&self.title), problem: None, tests, coverage }
    }

    /// The results of a program that cannot be tested, for this reason.
    pub fn refuse(&self, cause: &str, choices: &Choices) -> Suite {
        self.unrunnable(&cause.to_owned().into(), choices)
    }

    fn unrunnable(&self, failure: &Failure, choices: &Choices) -> Suite {
        let result = |test: &Test| {
            let mut result = TestResult { place: failure.place.clone(), ..test.passed() };
            result.fail(Status::Error, &failure.message, "");
            result
        };
        let problem = visible(format!("{}\n{}", failure.message, failure.details).trim_end());
        let tests = choices.tests(self).map(result).collect();
        Suite { name: visible(&self.title), problem: Some(problem), tests, coverage: Vec::new() }
    }
}

struct Tester<'t> {
    built: &'t Built,
    choices: &'t Choices,
    executed: BTreeMap<Address, u64>,
}

impl Tester<'_> {
    fn test(&mut self, test: &Test) -> TestResult {
        let (mut result, is_partial) = (test.passed(), test.cases[0].partial);
        let (mut run, mut passed) = (0, 0);
        for (number, case) in self.choices.cases(test) {
            run += 1;
            let (status, failures) = match self.case(case, &mut result) {
                Ok(failures) => (Status::Failed, failures),
                Err(cause) => (Status::Error, vec![cause.into()]),
            };
            if failures.is_empty() {
                passed += 1;
                continue;
            }
            if result.status == Status::Passed {
                let which = (test.cases.len() > 1).then_some((number, test.cases.len()));
                result.fail(status, &failures[0].message, &explain(case, which, &failures));
                result.place.clone_from(&failures[0].place);
                result.failed_case = which.map(|(number, _)| number);
            }
            // The points are lost by now, and an endless program would use its whole limit in every case.
            if !is_partial && !self.choices.coverage {
                break;
            }
        }
        if is_partial && passed < run {
            result.points = rounded(result.maximum * f64::from(passed) / f64::from(run));
            result.details =
                format!("{}\n{passed} of {run} cases pass", result.details).trim_start().to_owned();
        }
        result
    }

    /// What is wrong in one case. What its run cost is added to `result`.
    fn case(&mut self, case: &Case, result: &mut TestResult) -> Result<Vec<Failure>, String> {
        let (built, mut census, limit) = (self.built, Census::default(), self.choices.max_steps);
        let outcome = built.run(case, limit, self.choices.coverage.then_some(&mut census))?;
        result.steps += outcome.machine.steps();
        result.cycles = outcome.machine.cycles().map(|cycles| cycles + result.cycles.unwrap_or(0));
        result.duration = result.duration.saturating_add(outcome.machine.now());
        census.addresses().for_each(|(address, count)| *self.executed.entry(address).or_default() += count);

        let mut failures = built.failures(case, &outcome)?;
        if case.check || self.choices.check {
            // A finding is the likeliest cause of whatever else is wrong.
            let findings = built.findings(case, limit)?.into_iter();
            failures.splice(
                ..0,
                findings.map(|it| built.at(format!("check: {}", it.diagnostic.message), &it.diagnostic)),
            );
        }
        if !failures.is_empty() || !case.judges_instructions() {
            return Ok(failures);
        }
        // Counting is slow, so it waits for a run that is known to end.
        if !self.choices.coverage {
            built.run(case, limit, Some(&mut census))?;
        }
        built.wrong_instructions(case, &census)
    }
}

/// All that follows the first failure's message. `which` is the case's number, and how many there are.
fn explain(case: &Case, which: Option<(usize, usize)>, failures: &[Failure]) -> String {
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
    parts.extend((!case.console.is_empty()).then(|| excerpt("its input", &as_text(&case.console))));
    parts.extend(case.hint.as_ref().map(|hint| format!("hint: {}", hint.0.trim_end())));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

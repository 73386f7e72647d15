//! Running the tests that some paths stand for.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use asmlab_core::Colour;
use asmlab_core::text::{printable, quoted};
use asmlab_grade::{Choices, Status, Suite, TestResult};
use asmlab_system::book_folder::BookFolder;
use asmlab_system::messages;
use rayon::prelude::*;

use crate::Judging;
use crate::discover::{Found, discover};
use crate::plan::{Audience, Plan, add_commands};
use crate::submission::Submission;

pub struct Testing<'t> {
    pub judging: &'t Judging,
    /// The submission to test, in place of the programs beside the specs.
    pub program: Option<&'t Path>,
    pub audience: Audience,
}

impl Testing<'_> {
    pub fn run(&self, paths: &[PathBuf]) -> Result<Vec<Suite>> {
        let settings = &self.judging.settings;
        if let Some(program) = self.program {
            program.metadata().with_context(|| format!("cannot read {}", program.display()))?;
        }
        let (mut plans, mut books) = (Vec::new(), Vec::new());
        for path in paths {
            for found in discover(path)? {
                match found {
                    Found::Spec(path) => plans.push(Plan::read(&path, self.audience, settings)?),
                    Found::Simple(simple) => plans.push(Plan::simple(simple, settings)?),
                    Found::Book(path) => books.push(path),
                }
            }
        }
        ensure!(
            !plans.is_empty() || self.program.is_none(),
            "--program is for a spec, and a book holds its own programs"
        );
        ensure!(
            books.is_empty() || settings.models.is_empty(),
            "the flags of models do not apply to a book, whose fences say how they run"
        );
        if self.program.is_some() {
            let claims: Vec<_> = plans.iter().map(|plan| plan.claim.clone()).collect();
            plans.iter_mut().for_each(|plan| plan.meet_rivals(claims.clone()));
        }
        let machine = |plan: &Plan| {
            plan.own_machine().or_else(|| plan.machine_of(&Submission::Path(self.program?.into())))
        };
        let machines: Vec<_> = plans.par_iter().map(machine).collect();
        plans.iter_mut().zip(machines).try_for_each(|(plan, machine)| plan.settle_on(machine))?;
        let mut suites: Vec<Suite> = plans.par_iter().map(|plan| self.test(plan)).collect();
        for book in &books {
            suites.push(test_book(book, self.judging)?);
        }
        suites.retain(|suite| !suite.tests.is_empty());
        ensure!(!suites.is_empty(), "{}", nothing_chosen(&self.judging.choices));
        Ok(suites)
    }

    /// The names of the tests in the specs, with nothing run.
    pub fn names(&self, paths: &[PathBuf]) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for found in
            paths.iter().map(|path| discover(path)).collect::<Result<Vec<_>>>()?.into_iter().flatten()
        {
            let Found::Spec(path) = found else { continue };
            let plan = Plan::read(&path, self.audience, &self.judging.settings)?;
            names.extend(plan.spec.test_names().map(str::to_owned));
        }
        Ok(names)
    }

    fn test(&self, plan: &Plan) -> Suite {
        let choices = &self.judging.choices;
        let mut suite = match self.program {
            Some(program) => plan.test_submission(&Submission::Path(program.into()), choices),
            None => plan.test_own(choices),
        };
        if self.audience == Audience::Student {
            suite = suite.without_secrets();
        }
        let words = self
            .judging
            .words(plan.path.display().to_string(), self.program.map(|it| it.display().to_string()));
        add_commands(&mut suite, &words);
        suite.path = printable(&words[0]).into_owned();
        suite
    }
}

fn nothing_chosen(choices: &Choices) -> String {
    match (&choices.only, choices.case) {
        (Some(name), Some(case)) => format!("there is no test {} with a case {case}", quoted(name)),
        (Some(name), None) => format!("there is no test {}", quoted(name)),
        _ => "there is nothing to test".to_owned(),
    }
}

/// A book's run blocks, each as a test.
fn test_book(path: &Path, judging: &Judging) -> Result<Suite> {
    let choices = &judging.choices;
    let book = BookFolder::open(path, &judging.settings)?.read()?;
    let is_chosen = |name: &str| choices.only.as_ref().is_none_or(|only| *only == printable(name));
    let name = path.display().to_string();
    let (mut suite, mut verdicts) =
        (Suite { name: printable(&name).into_owned(), ..Suite::default() }, Vec::new());
    for block in book.workbook.run_blocks().filter(|&block| is_chosen(&book.workbook.place(block))) {
        let mut result = TestResult::passed(&book.workbook.place(block), 1.0);
        let verdict = book.test(block, choices.max_steps);
        if let Some((failure, sources)) = book.failure(block, &verdict) {
            let rendered = failure.render(sources, Colour::Off);
            result.fail(Status::Failed, &failure.message, rendered.split_once('\n').unwrap_or_default().1);
        }
        suite.tests.push(result);
        verdicts.push(verdict);
    }
    for place in book.unrunnable().filter(|place| is_chosen(place)) {
        let mut result = TestResult::passed(&place, 1.0);
        result.fail(Status::Error, "its fence names no machine", "");
        suite.tests.push(result);
    }
    if choices.only.is_none() {
        book.unreached(&verdicts).iter().for_each(|(warning, sources)| messages::show(warning, sources));
    }
    add_commands(&mut suite, &judging.words(name, None));
    Ok(suite)
}

//! `asmlab test`.

mod claim;
mod discover;
mod plan;
mod submission;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use asmlab_core::Colour;
use asmlab_core::text::quoted;
use asmlab_grade::report::Format;
use asmlab_grade::{Choices, Suite, TestResult};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;

use self::discover::{Found, discover};
pub use self::discover::{is_source, prefer_sources};
pub use self::plan::{Audience, Plan, add_commands};
pub use self::submission::{IS_LINK, is_link};
use super::book::Shelf;
use super::output::OutputFile;
use super::{SUCCESS, Status, TEST_FAILED, despite_closed_pipe};

#[derive(clap::Args)]
pub struct Arguments {
    /// Specs, programs with a NAME.out beside them, books, or folders to search for all these
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Test this file or folder as a submission, not the program beside the spec
    #[arg(long, value_name = "PATH")]
    program: Option<PathBuf>,

    /// Run only the test of this name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    only: Option<String>,

    /// Run only this case of its table, counted from 1
    #[arg(long, value_name = "N", requires = "only")]
    case: Option<usize>,

    /// Say which lines the tests never ran
    #[arg(long, conflicts_with = "student")]
    coverage: bool,

    #[command(flatten)]
    judging: Judging,

    /// The report's format
    #[arg(long, default_value = "text", value_parser = format())]
    format: Format,

    /// Write the report to this file
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,

    /// Report only the sum of the hidden tests, as a student's feedback does
    #[arg(long)]
    student: bool,

    /// Exit with 0 even if tests fail, for a platform that reads the report
    #[arg(long)]
    exit_zero: bool,
}

/// The flags that `test` shares with `grade`.
#[derive(clap::Args)]
pub struct Judging {
    /// The step limit of tests that set none [default: 100 million in a spec]
    #[arg(long, value_name = "N", value_parser = super::run::number)]
    max_steps: Option<u64>,

    /// Fail a spec's test at any finding of `asmlab run --check`, as if each said `check = true`
    #[arg(long)]
    check: bool,

    /// How many programs to test at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

impl Judging {
    pub fn choices(&self) -> Choices {
        Choices { max_steps: self.max_steps, check: self.check, ..Choices::default() }
    }

    /// The words after `asmlab test` that judge a submission, or else the spec's own program, in the same way.
    pub fn words(&self, spec: String, submission: Option<String>) -> Vec<String> {
        let mut words = vec![spec];
        words.extend(
            self.max_steps.into_iter().flat_map(|steps| ["--max-steps".to_owned(), steps.to_string()]),
        );
        words.extend(self.check.then(|| "--check".to_owned()));
        words.extend(submission.into_iter().flat_map(|path| ["--program".to_owned(), path]));
        words
    }
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    let named =
        |name: String| Format::ALL.into_iter().find(|(known, _)| *known == name).map(|(_, format)| format);
    PossibleValuesParser::new(Format::ALL.map(|(name, _)| name))
        .try_map(move |name| named(name).ok_or("no such format"))
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    super::workers::start(arguments.judging.jobs)?;
    let choices = Choices {
        only: arguments.only.clone(),
        case: arguments.case,
        coverage: arguments.coverage,
        ..arguments.judging.choices()
    };
    if let Some(program) = &arguments.program {
        program.metadata().with_context(|| format!("cannot read {}", program.display()))?;
    }
    let audience = if arguments.student { Audience::Student } else { Audience::Teacher };
    let (mut plans, mut books) = (Vec::new(), Vec::new());
    for path in &arguments.paths {
        for found in discover(path)? {
            match found {
                Found::Spec(path) => plans.push(Plan::read(&path, audience)?),
                Found::Simple(simple) => plans.push(Plan::simple(simple)?),
                Found::Book(path) => books.push(path),
            }
        }
    }
    ensure!(
        !plans.is_empty() || arguments.program.is_none(),
        "--program is for a spec, and a book holds its own programs"
    );
    if arguments.program.is_some() {
        let claims: Vec<_> = plans.iter().map(|plan| plan.claim.clone()).collect();
        plans.iter_mut().for_each(|plan| plan.meet_rivals(claims.clone()));
    }
    let machine = |plan: &Plan| plan.own_machine().or_else(|| plan.machine_of(arguments.program.as_ref()?));
    let machines: Vec<_> = plans.par_iter().map(machine).collect();
    plans.iter_mut().zip(machines).try_for_each(|(plan, machine)| plan.settle_on(machine))?;
    let mut suites: Vec<Suite> = plans.par_iter().map(|plan| arguments.test(plan, &choices)).collect();
    for book in &books {
        suites.push(test_book(book, &choices, &arguments.judging)?);
    }
    suites.retain(|suite| !suite.tests.is_empty());
    ensure!(!suites.is_empty(), "{}", nothing_chosen(&choices));
    let report = arguments.format.write(&suites);
    despite_closed_pipe(OutputFile::create(&arguments.output)?.finish_with(report.as_bytes()))?;
    Ok(if arguments.exit_zero || suites.iter().all(|suite| suite.failures() == 0) {
        SUCCESS
    } else {
        TEST_FAILED
    })
}

fn nothing_chosen(choices: &Choices) -> String {
    match (&choices.only, choices.case) {
        (Some(name), Some(case)) => format!("there is no test {} with a case {case}", quoted(name)),
        (Some(name), None) => format!("there is no test {}", quoted(name)),
        _ => "there is nothing to test".to_owned(),
    }
}

impl Arguments {
    fn test(&self, plan: &Plan, choices: &Choices) -> Suite {
        let mut suite = match &self.program {
            Some(program) => plan.test_submission(program, choices),
            None => plan.test_own(choices),
        };
        if self.student {
            suite = suite.without_secrets();
        }
        let words = self
            .judging
            .words(plan.path.display().to_string(), self.program.as_ref().map(|it| it.display().to_string()));
        add_commands(&mut suite, &words);
        suite
    }
}

/// A book's run blocks, each as a test.
fn test_book(path: &Path, choices: &Choices, judging: &Judging) -> Result<Suite> {
    let book = Shelf::open(path)?.read()?;
    let test = |block: usize| {
        let mut result = TestResult::passed(&book.workbook.place(block), 1.0);
        if choices.only.as_ref().is_some_and(|only| *only != result.name) {
            return None;
        }
        let failures = book.test(block, choices.max_steps);
        if let Some(first) = failures.first().cloned() {
            let (failure, sources) = super::book::failure(&book, block, failures);
            let rendered = failure.render(sources, Colour::Off);
            result.fail(
                asmlab_grade::Status::Failed,
                &first,
                rendered.split_once('\n').unwrap_or_default().1,
            );
        }
        Some(result)
    };
    let (name, tests) = (path.display().to_string(), book.workbook.run_blocks().filter_map(test).collect());
    let mut suite =
        Suite { name: asmlab_core::text::printable(&name).into_owned(), tests, ..Suite::default() };
    add_commands(&mut suite, &judging.words(name, None));
    Ok(suite)
}

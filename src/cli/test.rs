//! `asmlab test`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use asmlab_core::text::printable;
use asmlab_course::{Audience, Testing};
use asmlab_grade::Choices;
use asmlab_grade::report::Format;
use asmlab_system::output::OutputFile;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::settings::SettingFlags;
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

    /// Print the names of the tests in the specs, and run none
    #[arg(long, conflicts_with_all = ["program", "only", "coverage", "format", "student"])]
    list: bool,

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
    jobs: Option<u16>,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Judging {
    /// Starts the threads, and adds these flags to `choices`.
    pub fn start(&self, choices: Choices) -> Result<asmlab_course::Judging> {
        ensure!(
            self.settings.0.models.diagram.is_none(),
            "a test draws no diagram: give --diagram to `asmlab run`"
        );
        asmlab_system::workers::start(self.jobs)?;
        let choices = Choices { max_steps: self.max_steps, check: self.check, ..choices };
        Ok(asmlab_course::Judging { choices, settings: self.settings.0.clone() })
    }
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    let named =
        |name: String| Format::ALL.into_iter().find(|(known, _)| *known == name).map(|(_, format)| format);
    PossibleValuesParser::new(Format::ALL.map(|(name, _)| name))
        .try_map(move |name| named(name).ok_or("no such format"))
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let choices = Choices {
        only: arguments.only.clone(),
        case: arguments.case,
        coverage: arguments.coverage,
        ..Choices::default()
    };
    let audience = if arguments.student { Audience::Student } else { Audience::Teacher };
    let judging = &arguments.judging.start(choices)?;
    let testing = Testing { judging, program: arguments.program.as_deref(), audience };
    if arguments.list {
        let names: String =
            testing.names(&arguments.paths)?.iter().map(|name| format!("{}\n", printable(name))).collect();
        return OutputFile::create(&arguments.output)?.finish_with(names.as_bytes()).map(|()| SUCCESS);
    }
    let suites = testing.run(&arguments.paths)?;
    let report = arguments.format.write(&suites);
    despite_closed_pipe(OutputFile::create(&arguments.output)?.finish_with(report.as_bytes()))?;
    Ok(if arguments.exit_zero || suites.iter().all(|suite| suite.failures() == 0) {
        SUCCESS
    } else {
        TEST_FAILED
    })
}

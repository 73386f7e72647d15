//! `asmlab grade`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use asmlab_course::Grading;
use asmlab_grade::report::Format;

use super::{SUCCESS, Status, test};

#[derive(clap::Args)]
pub struct Arguments {
    /// The test spec
    spec: PathBuf,

    /// A download from Canvas or Moodle, another zip or folder of a class, or a file or a folder for each student
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,

    /// The folder for the gradebook, the feedback and the overview
    #[arg(long, short, value_name = "DIR", default_value = "grades")]
    output: PathBuf,

    /// Also write each student's whole results in this format, hidden tests included, under DIR/reports
    #[arg(long, value_parser = test::format())]
    format: Option<Format>,

    /// Canvas's gradebook export or Moodle's grading worksheet; DIR/import.csv is that with the marks, to upload
    #[arg(long, value_name = "FILE.csv")]
    roster: Option<PathBuf>,
    /// The roster's column for the marks [default: the assignment that has the spec's title]
    #[arg(long, value_name = "NAME", requires = "roster")]
    column: Option<String>,
    #[command(flatten)]
    judging: test::Judging,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let Arguments { spec, submissions, output, format, roster, column, judging } = arguments;
    let (roster, column) = (roster.as_deref(), column.as_deref());
    let summary = Grading {
        spec,
        output,
        format: *format,
        roster,
        column,
        judging: &judging.start(Default::default())?,
    }
    .run(submissions)?;
    writeln!(io::stdout(), "{summary}\nThe overview is {}", output.join(Grading::OVERVIEW).display())?;
    Ok(SUCCESS)
}

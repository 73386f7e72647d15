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

    /// A file or a folder for each student, or one folder that holds them all
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,

    /// The folder for the gradebook, the feedback and the overview
    #[arg(long, short, value_name = "DIR", default_value = "grades")]
    output: PathBuf,

    /// Also write each student's whole results in this format, hidden tests included, under DIR/reports
    #[arg(long, value_parser = test::format())]
    format: Option<Format>,

    #[command(flatten)]
    judging: test::Judging,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let Arguments { spec, submissions, output, format, judging } = arguments;
    let summary = Grading { spec, output, format: *format, judging: &judging.start(Default::default())? }
        .run(submissions)?;
    writeln!(io::stdout(), "{summary}\nThe overview is {}", output.join(Grading::OVERVIEW).display())?;
    Ok(SUCCESS)
}

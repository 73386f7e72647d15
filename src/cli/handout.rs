//! `asmlab handout`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use asmlab_core::text::printable;

use super::{SUCCESS, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// The test spec
    spec: PathBuf,
    /// The folder for the students' copy of the spec, and for the files that it needs
    #[arg(long, short, value_name = "DIR", default_value = "handout")]
    output: PathBuf,
}

pub fn main(Arguments { spec, output }: &Arguments) -> Result<Status> {
    writeln!(io::stdout(), "{}", printable(&asmlab_course::write_handout(spec, output)?))?;
    Ok(SUCCESS)
}

//! `asmlab disasm`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use asmlab_core::disassembly::disassembly;

use super::load::{Loaded, SourceOptions};
use super::{SUCCESS, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// A memory image (.bin, .com, .hex, .srec), or sources to assemble first
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    source: SourceOptions,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let Loaded { target, program } = arguments.source.with_start(true).load_paths(&arguments.files)?;
    std::io::stdout().write_all(disassembly(target, &program).as_bytes())?;
    Ok(SUCCESS)
}

//! `asmlab disasm`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use asmlab_core::AssembleOptions;
use asmlab_core::disassembly::disassembly;
use asmlab_project::Build;
use asmlab_system::programs;

use super::settings::SettingFlags;
use super::{SUCCESS, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// A memory image (.bin, .com, .hex, .srec), or sources to assemble first [default: those of asmlab.toml]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    settings: SettingFlags,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    arguments.settings.refuse_models()?;
    let needs = AssembleOptions { start_is_given: true, ..AssembleOptions::default() };
    let (Build { target, program, .. }, _) = programs::load(&arguments.files, &arguments.settings.0, needs)?;
    std::io::stdout().write_all(disassembly(target, &program).as_bytes())?;
    Ok(SUCCESS)
}

//! `asmlab reference`.

use std::io::{self, Write};

use anyhow::{Error, Result};
use asmlab_ide::{explanation, reference_page};

use super::{SUCCESS, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// The machine, as `-m` names it
    machine: String,

    /// Explain only this instruction; without it all are listed, as Markdown
    mnemonic: Option<String>,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let target = asmlab_registry::named(&arguments.machine).map_err(Error::msg)?;
    let text = arguments
        .mnemonic
        .as_deref()
        .map_or_else(|| Ok(reference_page(target)), |word| explanation(target, word))
        .map_err(Error::msg)?;
    io::stdout().write_all(text.as_bytes())?;
    Ok(SUCCESS)
}

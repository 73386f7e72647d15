//! `asmlab completions` and `asmlab man`, both made from the definitions of the flags.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::site::{self, Site};
use super::{SUCCESS, Status};

#[derive(clap::Args)]
pub struct Completions {
    /// The shell, which should load the script when it starts
    shell: Shell,
}

#[derive(clap::Args)]
pub struct ManPages {
    /// The folder for the pages, such as ~/.local/share/man/man1
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn completions(arguments: &Completions) -> Result<Status> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut super::Arguments::command(), "asmlab", &mut script);
    io::stdout().write_all(&script)?;
    Ok(SUCCESS)
}

pub fn man(arguments: &ManPages) -> Result<Status> {
    let (mut command, mut pages) = (super::Arguments::command().disable_help_subcommand(true), Site::new());
    command.build();
    add_pages(&command, &mut pages)?;
    site::write(&pages, &arguments.output).map(|()| SUCCESS)
}

fn add_pages(command: &Command, pages: &mut Site) -> io::Result<()> {
    let page = Man::new(command.clone()).source(concat!("asmlab ", env!("CARGO_PKG_VERSION")));
    page.render(pages.entry(page.get_filename()).or_default())?;
    command.get_subcommands().try_for_each(|inner| add_pages(inner, pages))
}

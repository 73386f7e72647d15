//! `asmlab completions` and `asmlab man`, both made from the definitions of the flags.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use asmlab_registry::{EXAMPLES, Example, TARGETS};
use asmlab_system::site::{self, Site};
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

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
    clap_complete::generate(
        arguments.shell,
        &mut with_choices(super::Arguments::command()),
        "asmlab",
        &mut script,
    );
    io::stdout().write_all(&script)?;
    Ok(SUCCESS)
}

/// The real flags take more spellings than are worth offering, and so list none.
fn with_choices(command: Command) -> Command {
    let is_example = command.get_name() == "example";
    let offer = |flag: Arg| match flag.get_id().as_str() {
        "machine" => flag.value_parser(PossibleValuesParser::new(TARGETS.iter().map(|it| it.name()))),
        "name" if is_example => flag
            .value_parser(PossibleValuesParser::new(BTreeSet::from_iter(EXAMPLES.iter().map(Example::name)))),
        _ => flag,
    };
    command.mut_args(offer).mut_subcommands(with_choices)
}

pub fn man(arguments: &ManPages) -> Result<Status> {
    let (mut command, mut pages) = (super::Arguments::command().disable_help_subcommand(true), Site::new());
    command.build();
    add_pages(&command, &mut pages)?;
    site::write(&pages, &arguments.output, "man", ".TH asmlab").map(|()| SUCCESS)
}

fn add_pages(command: &Command, pages: &mut Site) -> io::Result<()> {
    let page = Man::new(command.clone()).source(concat!("asmlab ", env!("CARGO_PKG_VERSION")));
    page.render(pages.entry(page.get_filename()).or_default())?;
    command.get_subcommands().try_for_each(|inner| add_pages(inner, pages))
}

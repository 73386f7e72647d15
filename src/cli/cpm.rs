//! `asmlab cpm`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Error, Result, ensure};
use asmlab_boards::cpm::{DRIVES, FailOn, PROGRAM_START, Setup, Start, TerminalType};
use asmlab_core::{AddressSpace, Content, Program, Segment};
use asmlab_session::Session;
use asmlab_system::{cpm_drives, disk};
use asmlab_terminal::run::{Pace, Showing};
use asmlab_z80::Model;

use super::Status;
use super::run::SessionOptions;

#[derive(clap::Args)]
pub struct Arguments {
    /// Make a folder or a disk's image a drive; A: is the current folder unless it is named, and FORMAT is ibm-3740
    #[arg(long = "drive", value_name = "B=DIR|IMAGE[:FORMAT]", value_parser = drive)]
    drives: Vec<(usize, String)>,

    /// The processor
    #[arg(long, default_value = "z80", ignore_case = true)]
    cpu: Processor,

    /// The terminal that programs are installed for [default: adm3a on a terminal, else ansi]
    #[arg(long, ignore_case = true)]
    terminal: Option<Terminal>,

    /// Fail with status 1 if a program prints a line in which this regular expression is found
    #[arg(long, value_name = "PATTERN")]
    fail_on: Vec<regex::Regex>,

    /// A .COM or .SUB file on a drive, a built-in command, or a path; all that follows is its command tail
    #[arg(value_name = "PROGRAM [ARGS]", trailing_var_arg = true)]
    command: Vec<String>,

    #[command(flatten)]
    session: SessionOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Processor {
    Z80,
    #[value(name = "8080")]
    I8080,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Terminal {
    /// ADM-3A, Kaypro and TeleVideo
    Adm3a,
    /// VT52 and H19
    Vt52,
    /// No translation
    Ansi,
}

fn drive(text: &str) -> Result<(usize, String), &'static str> {
    let parsed =
        text.split_once('=').and_then(|(drive, folder)| match drive.trim_end_matches(':').as_bytes() {
            [letter] => {
                Some((usize::from(letter.to_ascii_uppercase().checked_sub(b'A')?), folder.to_owned()))
            }
            _ => None,
        });
    parsed
        .filter(|(drive, _)| *drive < DRIVES)
        .ok_or("give a letter from A to P and a folder or an image, as in B=tools")
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let (model, machine_name) = match arguments.cpu {
        Processor::Z80 => (Model::Z80, "cpm"),
        Processor::I8080 => (Model::I8080, "8080"),
    };
    let options = arguments.session.boot(arguments.command.get(1..).unwrap_or_default());
    let mut setup = Setup::new(model, &options);
    for (drive, text) in &arguments.drives {
        setup.drives[*drive] = Some(cpm_drives::medium(text)?);
    }
    setup.terminal = match arguments.terminal {
        Some(Terminal::Adm3a) => TerminalType::Adm3a,
        Some(Terminal::Vt52) => TerminalType::Vt52,
        Some(Terminal::Ansi) => TerminalType::Ansi,
        None => setup.terminal,
    };

    let (name, patterns) = (arguments.command.first(), arguments.fail_on.clone());
    if !patterns.is_empty() {
        setup.fail_on =
            Some(FailOn(Arc::new(move |line| patterns.iter().any(|pattern| pattern.is_match(line)))));
    }
    let stem = name.and_then(|name| Path::new(name).file_stem()).unwrap_or_default();
    setup.program_name = stem.to_string_lossy().into_owned();
    // A whole command in one word, such as "type main.asm", is no file.
    name.map(Path::new).filter(|path| path.is_file()).map_or(Ok(()), refuse_source)?;
    let by_path = name
        .filter(|name| name.contains(std::path::is_separator))
        .map(|path| read_program(path.as_ref()))
        .transpose()?;
    let start = by_path
        .as_ref()
        .map(Start::Program)
        .or(name.map(|name| Start::Command(name)))
        .unwrap_or(Start::Prompt);
    let directories = cpm_drives::paths(setup.drives.iter().flatten())?;
    let machine = setup.boot(start, &options).map_err(Error::msg)?;
    let (host, _refusals) = arguments.session.host(&directories, "--drive")?;
    let target = asmlab_registry::named(machine_name).map_err(Error::msg)?;
    let mut session = Session::new(target, by_path.unwrap_or_else(empty_program).into(), machine, host);
    arguments.session.direct(&mut session);
    // CP/M has no clock to read, so its speed is all that `--mhz` can mean.
    let pace = if arguments.session.hertz.is_some() { Pace::Always } else { Pace::OnTerminal };
    Ok(Showing { pace, ..arguments.session.showing() }.run(&mut session)?.status())
}

fn empty_program() -> Program {
    Program { space: AddressSpace::BITS_16, ..Program::default() }
}

fn refuse_source(path: &Path) -> Result<()> {
    let extension = asmlab_system::paths::extension(path);
    ensure!(
        !["asm", "mac", "z80", "hex"].contains(&&*extension),
        "{0} is no .COM file: use `asmlab run {0}`, or make one with `asmlab asm`",
        path.display()
    );
    Ok(())
}

/// A program outside the drives, whose name may lack its extension and be in any letter case.
fn read_program(path: &Path) -> Result<Program> {
    ensure!(
        !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sub")),
        "a submit file must lie on a drive: name {} without its folder, and give that with `--drive`",
        path.display()
    );
    refuse_source(path)?;
    let with_extension =
        if path.extension().is_some() { path.to_owned() } else { path.with_extension("com") };
    let found = asmlab_system::paths::find(Path::new(""), &with_extension.to_string_lossy());
    let bytes = disk::read_named(&found)?.bytes;
    let entry = PROGRAM_START.into();
    let segments = vec![Segment { address: entry, bytes, content: Content::Code, in_text: true }];
    Ok(Program { segments, entry, ..empty_program() })
}

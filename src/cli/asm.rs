//! `asmlab asm`.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail};
use asmlab_core::image::{self, Format};
use asmlab_core::listing::{listing, symbol_table};
use asmlab_core::{Executable, Program, Target};
use asmlab_project::{Build, Settings};
use asmlab_system::output::OutputFile;
use asmlab_system::{messages, programs};

use super::settings::SettingFlags;
use super::{SUCCESS, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// The source files, which are linked in this order [default: those of asmlab.toml]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write the memory image or the ELF file here; without it the source is only checked
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The image's format [default: by the name of the output, else bin; listing for CARDIAC, plain for GCC and GHC]
    #[arg(long, requires = "output")]
    format: Option<ImageFormat>,

    /// Put only the code or only the data in the image
    #[arg(long, requires = "output")]
    section: Option<Section>,

    /// Write each line with its addresses and bytes here (- for standard output)
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,

    /// Write each label with its address here (- for standard output)
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,

    #[command(flatten)]
    settings: SettingFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ImageFormat {
    /// The bytes alone
    Bin,
    /// A CP/M program, which starts at 100h
    Com,
    /// Intel HEX
    Hex,
    /// Motorola S-records
    Srec,
    /// An executable with symbols and lines, for RISC-V, MIPS and the 68000
    Elf,
    /// CARDIAC's ADDRESS and CONTENTS columns
    Listing,
    /// CARDIAC cards that load themselves
    Deck,
    /// The contest's syntax for the GCC or the GHC
    Plain,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Section {
    Text,
    Data,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    arguments.settings.refuse_models()?;
    let (build, settings) = programs::load(&arguments.files, &arguments.settings.0, Default::default())?;
    let (target, program, mut files) = (build.target, &build.program, Vec::new());
    if let Some(path) = &arguments.output {
        super::run::note_start(program);
        files.push(match build.linked_image() {
            _ if wants_elf(arguments, path, program) => executable(arguments, path, &build)?,
            Some(image) => output(arguments, path, target, &image)?,
            None => {
                refuse_loss(&build, &settings)?;
                output(arguments, path, target, program)?
            }
        });
    }
    if let Some(path) = &arguments.listing {
        files.push((OutputFile::create(path)?, listing(target, program).into_bytes()));
    }
    if let Some(path) = &arguments.symbols {
        files.push((OutputFile::create(path)?, symbol_table(program).into_bytes()));
    }
    let written = files.into_iter().map(|(file, contents)| file.holding(&contents));
    OutputFile::commit_all(written.collect::<Result<_>>()?)?;
    Ok(SUCCESS)
}

/// A linked program stays an ELF file under a name that promises no other format, such as `a.out`.
fn wants_elf(arguments: &Arguments, path: &Path, program: &Program) -> bool {
    let extension = asmlab_system::paths::extension(path);
    let stays = Executable::of(program).is_some() && Format::of_extension(&extension).is_none();
    match arguments.format {
        Some(format) => matches!(format, ImageFormat::Elf),
        None => extension == "elf" || (stays && arguments.section.is_none()),
    }
}

fn executable(arguments: &Arguments, path: &Path, build: &Build) -> Result<(OutputFile, Vec<u8>)> {
    if arguments.section.is_some() {
        bail!("an ELF file is a whole program: leave out `--section`");
    }
    let folder = std::env::current_dir().unwrap_or_default();
    let bytes = build.to_elf(&folder.to_string_lossy()).map_err(Error::msg)?;
    Ok((OutputFile::create_executable(path)?, bytes))
}

/// Refuses a program that would not be the same as a memory image.
fn refuse_loss(Build { target, program, .. }: &Build, settings: &Settings) -> Result<()> {
    let options = settings.options_for(*target, Default::default()).map_err(Error::msg)?;
    match target.abilities().image_limits.and_then(|limits| limits.loss(program, &options)) {
        Some(loss) if loss.span().is_some() => Err(messages::refuse(&loss, &program.sources)),
        Some(loss) => bail!(loss.message),
        None => Ok(()),
    }
}

/// The program in one of the machine's own formats if it has any, and else as a memory image.
fn output(
    arguments: &Arguments,
    path: &Path,
    target: &dyn Target,
    program: &Program,
) -> Result<(OutputFile, Vec<u8>)> {
    let extension = asmlab_system::paths::extension(path);
    let Some((formats, own @ [usual, ..])) = target.abilities().own_formats.map(|it| (it, it.names())) else {
        return Ok((OutputFile::create(path)?, image(arguments, &extension, program)?));
    };
    let asked = arguments.format.and_then(|format| clap::ValueEnum::to_possible_value(&format));
    let format = match &asked {
        Some(format) => format.get_name(),
        None if own.contains(&extension.as_str()) || Format::of_extension(&extension).is_some() => &extension,
        None => usual,
    };
    if !own.contains(&format) || arguments.section.is_some() {
        bail!(
            "{} has no memory images or sections: use `--format {}`",
            target.name(),
            own.join("` or `--format ")
        );
    }
    // The usual format has the machine's name as its extension.
    let file = OutputFile::create_source(path, if format == *usual { target.name() } else { format })?;
    Ok((file, formats.write(program, format).map_err(Error::msg)?.into_bytes()))
}

fn image(arguments: &Arguments, extension: &str, program: &Program) -> Result<Vec<u8>> {
    let format = match arguments.format {
        Some(ImageFormat::Bin) => Format::Binary,
        Some(ImageFormat::Com) => Format::Com,
        Some(ImageFormat::Hex) => Format::IntelHex,
        Some(ImageFormat::Srec) => Format::SRecords,
        Some(ImageFormat::Elf | ImageFormat::Listing | ImageFormat::Deck | ImageFormat::Plain) => {
            bail!("this machine's formats are bin, com, hex and srec; for its listing, use `--listing`")
        }
        None => Format::of_extension(extension).unwrap_or(Format::Binary),
    };
    let section = arguments.section.map(|section| match section {
        Section::Text => image::Section::Text,
        Section::Data => image::Section::Data,
    });
    format.write(program, section).map_err(Error::msg)
}

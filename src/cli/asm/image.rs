//! The file that `-o` names, in the format that the flags or its name ask for.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail};
use asmlab_core::image::{self, Format, Parts, Unspread};
use asmlab_core::{Executable, Program, Target};
use asmlab_project::{Build, Settings};
use asmlab_system::output::OutputFile;
use asmlab_system::{messages, products};
use asmlab_z80::spectrum;

use super::Arguments;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum ImageFormat {
    /// The bytes alone
    Bin,
    /// A CP/M program, which starts at 100h
    Com,
    /// Intel HEX
    Hex,
    /// Motorola S-records
    Srec,
    /// The bytes in the order in which sjasmplus or TASM makes them, with nothing for the gaps
    Raw,
    /// A ZX Spectrum's tape, which loads and starts the program
    Tap,
    /// A snapshot of a ZX Spectrum 48K that is about to start it
    Sna,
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
pub(super) enum Section {
    Text,
    Data,
}

/// The file at `path`, and what it is to hold.
pub(super) fn chosen(
    arguments: &Arguments,
    path: &Path,
    build: &Build,
    settings: &Settings,
) -> Result<(OutputFile, Vec<u8>)> {
    let (target, program) = (build.target, &build.program);
    let is_plain = arguments.format.is_none() && arguments.section.is_none();
    Ok(match build.linked_image() {
        _ if is_plain && let Some(bytes) = products::saved_as(program, path)? => {
            (OutputFile::create(path)?, bytes)
        }
        _ if wants_elf(arguments, path, program) => executable(arguments, path, build)?,
        Some(image) => output(arguments, path, target, &image)?,
        None => {
            refuse_loss(build, settings)?;
            output(arguments, path, target, program)?
        }
    })
}

/// The parts of a raw binary that its linker writes to files of their own, which are named after their sections.
pub(super) fn further_parts<'p>(arguments: &Arguments, program: &'p Program) -> Vec<(PathBuf, &'p [u8])> {
    let is_binary = |path: &&PathBuf| {
        matches!(format_of(arguments, path), ImageFormat::Bin)
            && arguments.section.is_none()
            && path.as_os_str() != "-"
    };
    let Some((path, Parts(parts))) = arguments.output.as_ref().filter(is_binary).zip(program.own.get())
    else {
        return Vec::new();
    };
    let (stem, extension) = (
        path.file_stem().unwrap_or_default().display(),
        path.extension().unwrap_or("bin".as_ref()).display(),
    );
    parts
        .iter()
        .filter(|(section, _)| !section.is_empty())
        .map(|(section, bytes)| (path.with_file_name(format!("{stem}_{section}.{extension}")), &bytes[..]))
        .collect()
}

fn format_of(arguments: &Arguments, path: &Path) -> ImageFormat {
    let extension = asmlab_system::paths::extension(path);
    arguments.format.unwrap_or(match (&*extension, Format::of_extension(&extension)) {
        ("tap", _) => ImageFormat::Tap,
        ("sna", _) => ImageFormat::Sna,
        (_, Some(Format::Com)) => ImageFormat::Com,
        (_, Some(Format::IntelHex)) => ImageFormat::Hex,
        (_, Some(Format::SRecords)) => ImageFormat::Srec,
        (_, Some(Format::Binary) | None) => ImageFormat::Bin,
    })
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
        return Ok((OutputFile::create(path)?, image(arguments, path, target, program)?));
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

fn image(arguments: &Arguments, path: &Path, target: &dyn Target, program: &Program) -> Result<Vec<u8>> {
    let format = match format_of(arguments, path) {
        ImageFormat::Bin => Format::Binary,
        ImageFormat::Com => Format::Com,
        ImageFormat::Hex => Format::IntelHex,
        ImageFormat::Srec => Format::SRecords,
        ImageFormat::Elf | ImageFormat::Listing | ImageFormat::Deck | ImageFormat::Plain => {
            bail!("this machine's formats are bin, com, hex and srec; for its listing, use `--listing`")
        }
        _ if !target.facts().is_z80_like || arguments.section.is_some() => {
            bail!("raw, tap and sna are for whole programs of the Z80")
        }
        ImageFormat::Raw => {
            return Ok(program
                .own
                .get::<Unspread>()
                .context("raw is for the dialects sjasmplus and tasm: use bin")?
                .bytes
                .clone());
        }
        ImageFormat::Sna => return spectrum::to_snapshot(program).map_err(Error::msg),
        ImageFormat::Tap => {
            return spectrum::to_tape(program, &path.file_stem().unwrap_or_default().to_string_lossy())
                .map_err(Error::msg);
        }
    };
    let section = arguments.section.map(|section| match section {
        Section::Text => image::Section::Text,
        Section::Data => image::Section::Data,
    });
    format.write(program, section).map_err(Error::msg)
}

//! `asmlab asm`.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail};
use asmlab_core::image::{self, Format};
use asmlab_core::listing::{listing, symbol_table};
use asmlab_core::{Program, Target};

use super::load::{Loaded, SourceErrors, SourceOptions, choose_start};
use super::output::OutputFile;
use super::{SUCCESS, Status, messages};

#[derive(clap::Args)]
pub struct Arguments {
    /// The source files, which are linked in this order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write the memory image here; without it the source is only checked
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The image's format [default: by the name of the output, else bin; listing for CARDIAC, plain for GCC and GHC]
    #[arg(long, requires = "output")]
    format: Option<ImageFormat>,

    /// Put only the code or only the data in the image
    #[arg(long, requires = "output")]
    section: Option<Section>,

    /// Make the program start at this label or address
    #[arg(long, value_name = "LABEL", requires = "output")]
    start: Option<String>,

    /// Write each line with its addresses and bytes here (- for standard output)
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,

    /// Write each label with its address here (- for standard output)
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,

    #[command(flatten)]
    source: SourceOptions,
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
    let Loaded { target, mut program } =
        arguments.source.with_start(arguments.start.is_some()).load_paths(&arguments.files)?;
    let mut files = Vec::new();
    if let Some(path) = &arguments.output {
        choose_start(&mut program, arguments.start.as_deref())?;
        files.push(output(arguments, path, target, &program)?);
    }
    if let Some(path) = &arguments.listing {
        files.push((OutputFile::create(path)?, listing(target, &program).into_bytes()));
    }
    if let Some(path) = &arguments.symbols {
        files.push((OutputFile::create(path)?, symbol_table(&program).into_bytes()));
    }
    let written = files.into_iter().map(|(file, contents)| file.holding(&contents));
    OutputFile::commit_all(written.collect::<Result<_>>()?)?;
    Ok(SUCCESS)
}

/// The program in one of the machine's own formats if it has any, and else as a memory image.
fn output(
    arguments: &Arguments,
    path: &Path,
    target: &dyn Target,
    program: &Program,
) -> Result<(OutputFile, Vec<u8>)> {
    let extension = super::load::extension(path);
    let own @ [usual, ..] = target.own_formats() else {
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
    Ok((file, target.write(program, format).map_err(Error::msg)?.into_bytes()))
}

fn image(arguments: &Arguments, extension: &str, program: &Program) -> Result<Vec<u8>> {
    let format = match arguments.format {
        Some(ImageFormat::Bin) => Format::Binary,
        Some(ImageFormat::Com) => Format::Com,
        Some(ImageFormat::Hex) => Format::IntelHex,
        Some(ImageFormat::Srec) => Format::SRecords,
        Some(ImageFormat::Listing | ImageFormat::Deck | ImageFormat::Plain) => {
            bail!("this machine's formats are bin, com, hex and srec; for its listing, use `--listing`")
        }
        None => Format::of_extension(extension).unwrap_or(Format::Binary),
    };
    if let Some(&address) = program.wide_operands.keys().next().filter(|_| !program.keeps_accidents) {
        let error = program
            .error_at(address, "no image can hold this instruction, as its operand does not fit the encoding")
            .with_help(
                "branch the other way around a jump to a far target, and put a large number in a register",
            );
        messages::show(&error, &program.sources);
        return Err(SourceErrors.into());
    }
    if program.delay_slots && !arguments.source.delay_slots {
        bail!(
            "an image cannot hold the comment `@delay-slots`: pass `--delay-slots` here, and again to run the image"
        );
    }
    let section = arguments.section.map(|section| match section {
        Section::Text => image::Section::Text,
        Section::Data => image::Section::Data,
    });
    format.write(program, section).map_err(Error::msg)
}

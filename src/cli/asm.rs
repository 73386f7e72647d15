//! `asmlab asm`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail};
use asmlab_core::image::{COM_ORIGIN, Format};
use asmlab_core::listing::{listing, symbol_table};
use asmlab_core::{Content, Program, Segment, Target};

use super::load::{Loaded, SourceOptions, choose_start};
use super::output_file::OutputFile;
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
    let Loaded { target, mut program } = arguments.source.load_paths(&arguments.files)?;
    let paths = [&arguments.output, &arguments.listing, &arguments.symbols]
        .map(|path| path.as_ref().filter(|path| *path != Path::new("-")));
    if let Some(twice) =
        paths.iter().flatten().find(|&path| paths.iter().flatten().filter(|&other| other == path).count() > 1)
    {
        bail!("{} is named for two outputs", twice.display());
    }
    // All files are started before any is replaced, so that a wrong path changes nothing.
    let mut files = Vec::new();
    if let Some(path) = &arguments.output {
        choose_start(&mut program, arguments.start.as_deref())?;
        files.push((OutputFile::create(path)?, output(arguments, path, target, &program)?));
    }
    if let Some(path) = &arguments.listing {
        files.push((OutputFile::create(path)?, listing(target, &program).into_bytes()));
    }
    if let Some(path) = &arguments.symbols {
        files.push((OutputFile::create(path)?, symbol_table(&program).into_bytes()));
    }
    files.into_iter().try_for_each(|(file, contents)| file.finish_with(&contents))?;
    Ok(SUCCESS)
}

/// The program in one of the machine's own formats if it has any, and else as a memory image.
fn output(arguments: &Arguments, path: &Path, target: &dyn Target, program: &Program) -> Result<Vec<u8>> {
    let extension = super::load::extension(path);
    let own @ [usual, ..] = target.own_formats() else { return image(arguments, path, &extension, program) };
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
    target.write(program, format).map(String::into_bytes).map_err(Error::msg)
}

fn image(arguments: &Arguments, path: &Path, extension: &str, program: &Program) -> Result<Vec<u8>> {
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
    if format == Format::Com {
        return com_file(program);
    }
    let write = |section: Option<Section>| {
        let wanted =
            |segment: &&Segment| section.is_none_or(|section| (section == Section::Text) == segment.in_text);
        // Data keeps its offsets in a raw binary even if it starts with reserved space.
        let first_space = program.placed.iter().find(|placed| placed.content.is_none());
        let start = first_space.filter(|_| section == Some(Section::Data)).map(|placed| Segment {
            address: placed.address,
            bytes: Vec::new(),
            content: Content::Data,
            in_text: false,
        });
        format.write_with_map(
            &start.iter().chain(program.segments.iter().filter(wanted)).collect::<Vec<_>>(),
            program.entry,
            &program.memory_map,
        )
    };
    let code_alone = || {
        let code = write(Some(arguments.section.unwrap_or(Section::Text)))?;
        let help = "write the data with `--section data`, or everything as .hex or .srec";
        messages::warning(
            &format!("{} holds the code alone: the data lies too far from it", path.display()),
            help,
        );
        Some(code)
    };
    write(arguments.section)
        .or_else(code_alone)
        .context("the program's parts lie too far apart for a raw binary: write .hex or .srec")
}

fn com_file(program: &Program) -> Result<Vec<u8>> {
    let literal = |address| program.address_width.literal(address);
    let lowest = program.segments.iter().map(|segment| segment.address).min().unwrap_or(COM_ORIGIN);
    // The program may start with space that is only reserved.
    if lowest < COM_ORIGIN || (lowest > COM_ORIGIN && program.placed_at(COM_ORIGIN).is_none()) {
        bail!(
            "CP/M loads a .COM file at 0x0100, but this program starts at {}: \
             begin it with `org 100h`, or write .bin or .hex",
            literal(lowest)
        );
    }
    if program.entry != COM_ORIGIN && !program.segments.is_empty() {
        let starts_with_code =
            program.placed_at(COM_ORIGIN).is_some_and(|first| first.content == Some(Content::Code));
        if !starts_with_code {
            let message = format!("CP/M starts a .COM file at 0x0100, not at {}", literal(program.entry));
            messages::warning(&message, "put a jump to the start there");
        }
    }
    let start = Segment { address: COM_ORIGIN, bytes: Vec::new(), content: Content::Data, in_text: true };
    let segments: Vec<&Segment> = std::iter::once(&start).chain(&program.segments).collect();
    Format::Com.write(&segments, COM_ORIGIN).context("the program is too large for a .COM file")
}

//! `asmlab asm`.

mod image;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use asmlab_core::AssembleOptions;
use asmlab_core::image::{SavedFiles, SourceLevelDebugging};
use asmlab_core::listing::{listing, symbol_table};
use asmlab_system::output::OutputFile;
use asmlab_system::{messages, products, programs};

use self::image::{ImageFormat, Section};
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

    /// Write the lines and labels of a Z80 program here, in sjasmplus's SLD format, for DeZog
    #[arg(long, value_name = "FILE")]
    sld: Option<PathBuf>,

    /// Write a rule for make here, which has the outputs depend on every file that was read
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,

    #[command(flatten)]
    settings: SettingFlags,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    arguments.settings.refuse_models()?;
    let needs = AssembleOptions { records_sld: arguments.sld.is_some(), ..Default::default() };
    let (build, settings) = programs::load(&arguments.files, &arguments.settings.0, needs)?;
    let (target, program, mut files) = (build.target, &build.program, Vec::new());
    if let Some(path) = &arguments.output {
        super::run::note_start(program);
        files.push(image::chosen(arguments, path, &build, &settings)?);
    }
    let named = Vec::from_iter(
        [&arguments.output, &arguments.listing, &arguments.symbols, &arguments.sld]
            .into_iter()
            .flatten()
            .map(PathBuf::as_path),
    );
    files.extend(products::saved_files(program, arguments.output.as_deref().as_slice())?);
    for (path, bytes) in image::further_parts(arguments, program) {
        files.push((OutputFile::create(&path)?, bytes.to_vec()));
    }
    if let Some(path) = &arguments.sld {
        let SourceLevelDebugging(text) =
            program.own.get().context("an SLD file is for the sources of a Z80 or an 8080")?;
        files.push((OutputFile::create(path)?, text.clone().into_bytes()));
    }
    if let Some(path) = &arguments.depfile {
        let saved = program
            .own
            .get::<SavedFiles>()
            .into_iter()
            .flat_map(|it| &it.0)
            .map(|file| Path::new(&file.name));
        let mut targets =
            Vec::from_iter(named.into_iter().chain(saved).filter(|path| *path != Path::new("-")));
        targets.dedup();
        ensure!(!targets.is_empty(), "a rule for make needs a target: name one with `-o`");
        files.push((OutputFile::create(path)?, products::make_rules(&targets).into_bytes()));
    }
    if let Some(path) = &arguments.listing {
        files.push((OutputFile::create(path)?, listing(target, program).into_bytes()));
    }
    if let Some(path) = &arguments.symbols {
        files.push((OutputFile::create(path)?, symbol_table(program).into_bytes()));
    }
    if files.is_empty() && io::stderr().is_terminal() {
        messages::plain(
            "note: the source has no errors, and nothing was written: name an output with `-o FILE`",
        );
    }
    let written = files.into_iter().map(|(file, contents)| file.holding(&contents));
    OutputFile::commit_all(written.collect::<Result<_>>()?)?;
    Ok(SUCCESS)
}

//! From a program and the flags of a run to a machine at its first instruction.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Error, Result};
use asmlab_book::{Audience, Role};
use asmlab_core::{Bitmap, Program, Runner, Target};

use super::RunOptions;
use super::session::Folders;
use crate::cli::load::{Loaded, SourceOptions, choose_start};
use crate::cli::{book, messages};

pub struct Booted {
    pub target: &'static dyn Target,
    pub program: Arc<Program>,
    pub runner: Runner,
    pub folders: Option<Folders>,
}

impl Booted {
    pub(super) fn new(Loaded { target, mut program }: Loaded, options: &RunOptions) -> Result<Self> {
        set_up_screen(target, &mut program, options)?;
        choose_start(&mut program, options.start.as_deref())?;
        let program = Arc::new(program);
        let machine = target.boot(program.clone(), &options.boot()).map_err(Error::msg)?;
        let directories = [&[".".into()], &options.directories[..]].concat();
        let (mut runner, folders) = options.session.runner(machine, &directories, "--dir")?;
        runner.resumes = options.resume;
        Ok(Self { target, program, runner, folders: Some(folders) })
    }

    /// Of a Markdown page it takes the first run block, or else the first program.
    pub fn from_files(files: &[PathBuf], source: &SourceOptions, options: &RunOptions) -> Result<Self> {
        if let [path] = files
            && book::is_page(path)
        {
            let workbook = book::Shelf::open(path)?.read()?.workbook;
            let blocks = workbook.run_blocks().filter(|&block| workbook.blocks[block].role != Role::Exercise);
            if let Some(prepared) = { blocks }.find_map(|block| workbook.prepare(block).ok()) {
                let (flags, is_played) = (&options.session, prepared.is_for_playing());
                let audience =
                    if is_played { Audience::Player { seed: flags.seed() } } else { Audience::Recorder };
                let mut runner = prepared.runner(audience).map_err(Error::msg)?;
                runner.direct(flags.keys(), flags.max_steps);
                return Ok(Self {
                    target: prepared.target,
                    program: prepared.program.clone(),
                    runner,
                    folders: None,
                });
            }
        }
        Self::new(source.load_paths(files)?, options)
    }
}

fn set_up_screen(target: &dyn Target, program: &mut Program, options: &RunOptions) -> Result<()> {
    if let Some(settings) = &options.screen {
        program.configure_screen(settings).map_err(Error::msg).context("--screen")?;
    } else if program.screen.is_none()
        && !target.opens_own_screen()
        && (options.screenshot.is_some() || options.record.is_some())
    {
        let help = "set it up with a `# @screen` comment or with `--screen`";
        messages::warning(
            "the program does not say where its screen is, so the picture is of the default one",
            help,
        );
        program.screen = Some(Bitmap::default());
    }
    Ok(())
}

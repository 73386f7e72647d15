//! From a program and the flags of a run to a machine at its first instruction.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Error, Result, ensure};
use asmlab_book::Role;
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
        if let Some(settings) = &options.screen {
            program.configure_screen(settings).map_err(Error::msg).context("--screen")?;
        }
        let needs_screen = options.takes_pictures() && !target.opens_own_screen();
        let is_assumed = needs_screen && program.screen.is_none();
        program.screen = program.screen.or(is_assumed.then(Bitmap::default));
        choose_start(&mut program, options.start.as_deref())?;
        let program = Arc::new(program);
        let machine = target.boot(program.clone(), &options.boot()).map_err(Error::msg)?;
        ensure!(!needs_screen || machine.picture().is_some(), "this machine has no screen to save");
        let name = target.name();
        ensure!(options.screen.is_none() || machine.picture().is_some(), "{name} has no screen");
        ensure!(
            options.interrupts.is_none() || target.has_timer_line(),
            "--interrupts does not apply to {name}"
        );
        if is_assumed {
            let help = "set it up with a `# @screen` comment or with `--screen`";
            messages::warning(
                "the program does not say where its screen is, so the picture is of the default one",
                help,
            );
        }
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
            if let Some(mut prepared) = { blocks }.find_map(|block| workbook.prepare(block).ok()) {
                options.refuse_for_page(source)?;
                let (runner, _) = super::blocks::runner_for(&mut prepared, &options.session)?;
                return Ok(Self {
                    target: prepared.target,
                    program: prepared.program.clone(),
                    runner,
                    folders: None,
                });
            }
        }
        Self::new(source.with_start(options.start.is_some()).load_paths(files)?, options)
    }
}

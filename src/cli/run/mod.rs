//! `asmlab run`.

mod options;
pub mod pages;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Error, Result, anyhow, ensure};
use asmlab_core::{Bitmap, Program};
use asmlab_project::{Build, Settings};
use asmlab_session::Session;
use asmlab_system::guest_files::RefusalReport;
use asmlab_system::{messages, programs};

pub use self::options::{RunOptions, SessionOptions, number};
use super::Status;
use super::settings::SettingFlags;

#[derive(clap::Args)]
pub struct Arguments {
    /// The source files, which are linked in this order, or one memory image or Markdown page [default: those of asmlab.toml]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    run: RunOptions,

    #[command(flatten)]
    settings: SettingFlags,
}

pub fn main(Arguments { files, run, settings }: &Arguments) -> Result<Status> {
    match pages::page_among(files) {
        Some(page) => pages::run(page, settings, run),
        None => {
            run.run(programs::load(files, &settings.0, Default::default()).map_err(|it| advised(it, files))?)
        }
    }
}

/// A word after the first file that names no file was probably meant for the program.
pub fn advised(error: Error, files: &[PathBuf]) -> Error {
    let is_missing = error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::NotFound);
    match files.iter().position(|file| !file.exists()) {
        Some(1..) if is_missing => anyhow!("{error:#}; arguments for the program go after `--`"),
        _ => error,
    }
}

/// Says which start was inferred, where the user has named none.
pub fn note_start(program: &Program) {
    program.start_note.iter().for_each(|note| messages::plain(&format!("note: {note}")));
}

impl RunOptions {
    pub fn run(&self, loaded: (Build, Settings)) -> Result<Status> {
        let (mut session, _refusals) = self.start(loaded)?;
        Ok(self.showing().run(&mut session)?.status())
    }

    /// A run at its first instruction, unless the flags do not suit the machine.
    pub fn start(
        &self,
        (Build { target, mut program, .. }, settings): (Build, Settings),
    ) -> Result<(Session, RefusalReport)> {
        let needs_screen = self.takes_pictures() && !target.facts().opens_own_screen;
        let is_assumed = needs_screen && program.screen.is_none();
        program.screen = program.screen.or(is_assumed.then(Bitmap::default));
        note_start(&program);
        let (program, name) = (Arc::new(program), target.name());
        let machine = target.boot(program.clone(), &self.boot()).map_err(Error::msg)?;
        ensure!(!needs_screen || machine.picture().is_some(), "this machine has no screen to save");
        ensure!(
            settings.screen.or(settings.usual_screen).is_none() || machine.picture().is_some(),
            "{name} has no screen"
        );
        ensure!(
            self.interrupts.is_none() || target.facts().is_z80_like,
            "--interrupts does not apply to {name}"
        );
        if is_assumed {
            let help = "set it up with a `# @screen` comment or with `--screen`";
            messages::warning(
                "the program does not say where its screen is, so the picture is of the default one",
                help,
            );
        }
        let (host, refusals) =
            self.session.host(&[&[".".into()], &self.directories[..]].concat(), "--dir")?;
        let mut session = Session::new(target, program, machine, host);
        session.resumes = self.resume;
        settings.models.add_to(&mut session).map_err(Error::msg)?;
        self.session.direct(&mut session);
        Ok((session, refusals))
    }
}

//! Running a Markdown page's run blocks.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail, ensure};
use asmlab_book::{Audience, Prepared, Role};
use asmlab_session::{Ending, Session};
use asmlab_system::book_folder::BookFolder;
use asmlab_system::messages;
use asmlab_system::paths::is_page;
use asmlab_terminal::run::{Pace, Showing};

use super::{RunOptions, SessionOptions};
use crate::cli::settings::SettingFlags;
use crate::cli::{SUCCESS, Status};

pub fn page_among(files: &[PathBuf]) -> Option<&Path> {
    if let [path] = files { Some(path.as_path()).filter(|path| is_page(path)) } else { None }
}

/// The run blocks, each with its place. An exercise is left to the reader; its solution is run.
fn run_blocks(page: &Path, settings: &SettingFlags, options: &RunOptions) -> Result<Vec<(String, Prepared)>> {
    let workbook = BookFolder::open(page, &settings.0)?.read()?.workbook;
    let blocks = workbook.run_blocks().filter(|&block| workbook.blocks[block].role != Role::Exercise);
    let blocks: Vec<_> =
        blocks.filter_map(|block| Some((workbook.place(block), workbook.prepare(block).ok()?))).collect();
    match options.flag_for_setting_up().map(str::to_owned).or(settings.any_but(&["encoding", "include_dirs"]))
    {
        Some(flag) if !blocks.is_empty() => {
            bail!("{flag} does not apply to a page, whose fences say how they run")
        }
        _ => Ok(blocks),
    }
}

/// The run of the first run block, if the files are a page that has one.
pub fn first_run(
    files: &[PathBuf],
    settings: &SettingFlags,
    options: &RunOptions,
) -> Result<Option<Session>> {
    let blocks = page_among(files).map(|page| run_blocks(page, settings, options)).transpose()?;
    blocks
        .into_iter()
        .flatten()
        .next()
        .map(|(_, mut prepared)| Ok(start(&mut prepared, &options.session)?.0))
        .transpose()
}

/// Runs one block after the other, and returns the first status that is not 0.
pub(super) fn run(page: &Path, settings: &SettingFlags, options: &RunOptions) -> Result<Status> {
    let (blocks, mut worst, mut has_screen) = (run_blocks(page, settings, options)?, SUCCESS, false);
    ensure!(!blocks.is_empty(), "the page has no run block: open a fence as in ```z80 run");
    for (place, mut prepared) in blocks {
        prepared.scenario.boot.on_terminal = io::stdout().is_terminal();
        let ((mut session, is_played), showing) =
            (start(&mut prepared, &options.session)?, options.showing());
        let may_draw = session.target.facts().opens_own_screen || session.machine.screen().is_some();
        has_screen |= may_draw;
        let pace = if is_played || may_draw { Pace::OnTerminal } else { Pace::Never };
        let ending =
            Showing { pace, trace: showing.trace || prepared.spec.trace, ..showing }.run(&mut session)?;
        if let Ending::Interrupted(status) = ending {
            return Ok(status);
        }
        let machine = session.machine.as_ref();
        messages::plain(&format!("{place}: {}", ending.summary(session.target, machine)));
        prepared.dumps(machine).map_err(Error::msg)?.iter().for_each(|dump| messages::plain(dump));
        worst = if worst == SUCCESS { ending.status() } else { worst };
    }
    ensure!(has_screen || !options.takes_pictures(), "no block of the page has a screen to save");
    Ok(worst)
}

/// A block's run under these flags, and whether a person supplies its input.
fn start(prepared: &mut Prepared, flags: &SessionOptions) -> Result<(Session, bool)> {
    prepared.scenario.seed = flags.seed.unwrap_or(prepared.scenario.seed);
    let is_played = prepared.is_for_playing() && (!prepared.spec.play || io::stdin().is_terminal());
    let audience = if is_played { Audience::Player { seed: flags.seed() } } else { Audience::Recorder };
    let mut session = prepared.start(audience).map_err(Error::msg)?;
    flags.direct(&mut session);
    Ok((session, is_played))
}

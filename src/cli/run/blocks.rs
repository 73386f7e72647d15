//! Running a Markdown page's run blocks, one after the other.

use std::io::{self, IsTerminal};

use anyhow::{Error, Result, ensure};
use asmlab_book::{Audience, Book, Outcome, Prepared, Role};
use asmlab_core::Runner;

use super::{Launch, Pace, RunOptions, SessionOptions};
use crate::cli::{SUCCESS, Status, messages};

/// Returns the first status that is not 0. An exercise is left to the reader; its solution is run.
pub(super) fn run(book: &Book, options: &RunOptions) -> Result<Status> {
    let workbook = &book.workbook;
    let blocks: Vec<usize> =
        workbook.run_blocks().filter(|&block| workbook.blocks[block].role != Role::Exercise).collect();
    ensure!(!blocks.is_empty(), "the page has no run block: open a fence as in ```z80 run");
    let (flags, on_terminal, mut worst) = (&options.session, io::stdout().is_terminal(), SUCCESS);
    let mut has_screen = false;
    for block in blocks {
        let Ok(mut prepared) = workbook.prepare(block) else { continue };
        prepared.on_terminal = on_terminal;
        let (runner, is_played) = runner_for(&mut prepared, flags)?;
        let may_draw = prepared.target.opens_own_screen() || runner.machine.screen().is_some();
        has_screen |= may_draw;
        let pace = if is_played || may_draw { Pace::OnTerminal } else { Pace::Never };
        let launch = Launch {
            target: prepared.target,
            runner,
            program: &prepared.program,
            pace,
            minds_limit: flags.max_steps.is_some() || !prepared.has_step_limit(),
            screenshot: options.screenshot.as_deref(),
            recording: options.record.as_deref(),
        };
        let (status, ending, machine) =
            launch.run(&SessionOptions { trace: flags.trace || prepared.spec.trace, ..flags.clone() })?;
        let Some(ending) = ending else { return Ok(status) };
        let summary =
            Outcome { ending: Some(&ending), written: &Default::default(), machine: machine.as_ref() }
                .summary(prepared.target);
        messages::plain(&format!("{}: {summary}", workbook.place(block)));
        prepared.dumps(machine.as_ref()).map_err(Error::msg)?.iter().for_each(|dump| messages::plain(dump));
        worst = if worst == SUCCESS { status } else { worst };
    }
    ensure!(has_screen || !options.takes_pictures(), "no block of the page has a screen to save");
    Ok(worst)
}

/// A block's machine under these flags, and whether a person supplies its input.
pub(super) fn runner_for(prepared: &mut Prepared, flags: &SessionOptions) -> Result<(Runner, bool)> {
    flags.seed.into_iter().for_each(|seed| prepared.set_seed(seed));
    let is_played = prepared.is_for_playing() && (!prepared.spec.play || io::stdin().is_terminal());
    let audience = if is_played { Audience::Player { seed: flags.seed() } } else { Audience::Recorder };
    let mut runner = prepared.runner(audience).map_err(Error::msg)?;
    runner.direct(flags.keys(), flags.max_steps);
    Ok((runner, is_played))
}

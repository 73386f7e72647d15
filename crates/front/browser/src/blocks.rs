//! A book's blocks, assembled and run again after an edit.

use std::time::Duration;

use asmlab_book::{Audience, Prepared, Report, Role, Workbook, html};
use asmlab_session::{Ending, Session, Transcript};

use crate::cards;
use crate::protocol::{Diagnostic, Listing, Table};
use crate::reading::{diagnostic, diagnostics, unplaced};
use crate::run::Run;

pub(crate) struct BlockRun {
    prepared: Prepared,
    pub(crate) written: Transcript,
}

pub(crate) fn listings(workbook: &Workbook, page: usize) -> Vec<Listing> {
    let mut listings = Vec::new();
    html::listings(workbook, page, |html::Listing { block, html, image }| {
        let within_block = |problem: &asmlab_core::Diagnostic| {
            let (_, whole) = image.block_at(problem.span()?).filter(|&(holder, _)| holder == block)?;
            Some(diagnostic(problem, &image.program.sources, whole.start as usize))
        };
        let diagnostics = image.diagnostics.iter().filter_map(within_block).collect();
        listings.push(Listing { block, html, diagnostics });
    });
    listings
}

/// The cells and the cards with which a block's run starts. `None` unless it assembles, for a machine that reads cards.
pub(crate) fn table(workbook: &Workbook, block: usize) -> Option<Table> {
    workbook.blocks.get(block)?;
    let prepared = workbook.prepare(block).ok()?;
    let machine = prepared.start(Audience::Recorder).ok()?.machine;
    let cells = cards::describe(prepared.tested.target, machine.as_ref(), 0)?.cells;
    Some(Table { cells, cards: String::from_utf8_lossy(&prepared.scenario.input).into_owned() })
}

pub(crate) fn start(
    workbook: &Workbook,
    block: usize,
    seed: u64,
    wall_clock: fn() -> Duration,
) -> Result<Run, Vec<Diagnostic>> {
    let prepared = workbook.prepare(block).map_err(problems)?;
    let is_played = prepared.is_for_playing();
    let mut run = Run::new(session_of(&prepared, seed, is_played)?, is_played, wall_clock);
    run.block = Some(BlockRun { prepared, written: asmlab_book::transcript() });
    Ok(run)
}

pub(crate) fn problems(report: Report) -> Vec<Diagnostic> {
    diagnostics(&report.diagnostics, &report.sources)
}

/// A run of a block. With `is_played`, a person supplies its input.
pub(crate) fn session_of(
    prepared: &Prepared,
    seed: u64,
    is_played: bool,
) -> Result<Session, Vec<Diagnostic>> {
    let audience = if is_played { Audience::Player { seed } } else { Audience::Recorder };
    prepared.start(audience).map_err(unplaced)
}

pub(crate) fn result(run: &Run) -> Option<String> {
    let (block, debugger) = (run.block.as_ref()?, &run.debugger);
    let ending = debugger.ending().unwrap_or(&Ending::Interrupted(0));
    // The reader may change any block, and only an exercise has a right answer.
    let verdict = block.prepared.role != Role::Plain && (run.is_scripted || !debugger.host().used_keyboard());
    let shown = html::Shown { input: run.is_scripted, verdict };
    Some(html::result(&block.prepared, ending, &block.written, debugger.session(), shown))
}

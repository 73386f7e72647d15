//! A book's blocks, assembled and run again after an edit.

use std::time::Duration;

use asmlab_book::{Audience, Prepared, Report, Workbook, html};
use asmlab_session::{Ending, Session, Transcript};

use crate::protocol::{Diagnostic, Listing};
use crate::reading::{diagnostic, diagnostics, unplaced};
use crate::run::Run;

pub(crate) struct BlockRun {
    prepared: Prepared,
    pub(crate) written: Transcript,
}

pub(crate) fn listings(workbook: &Workbook) -> Vec<Listing> {
    let mut listings = Vec::new();
    html::listings(workbook, |html::Listing { block, html, image }| {
        let within_block = |problem: &asmlab_core::Diagnostic| {
            let (_, whole) = image.block_at(problem.span()?).filter(|&(holder, _)| holder == block)?;
            Some(diagnostic(problem, &image.program.sources, whole.start as usize))
        };
        let diagnostics = image.diagnostics.iter().filter_map(within_block).collect();
        listings.push(Listing { block, html, diagnostics });
    });
    listings
}

pub(crate) fn start(
    workbook: &Workbook,
    block: usize,
    seed: u64,
    wall_clock: fn() -> Duration,
) -> Result<Run, Vec<Diagnostic>> {
    let prepared = workbook.prepare(block).map_err(problems)?;
    let (session, is_played) = session_of(&prepared, seed)?;
    let mut run = Run::new(session, is_played, wall_clock);
    run.block = Some(BlockRun { prepared, written: asmlab_book::transcript() });
    Ok(run)
}

pub(crate) fn problems(report: Report) -> Vec<Diagnostic> {
    diagnostics(&report.diagnostics, &report.sources)
}

/// A run of a block, and whether a person supplies its input.
pub(crate) fn session_of(prepared: &Prepared, seed: u64) -> Result<(Session, bool), Vec<Diagnostic>> {
    let is_played = prepared.is_for_playing();
    let audience = if is_played { Audience::Player { seed } } else { Audience::Recorder };
    Ok((prepared.start(audience).map_err(unplaced)?, is_played))
}

pub(crate) fn result(run: &Run) -> Option<String> {
    let (block, debugger) = (run.block.as_ref()?, &run.debugger);
    let ending = debugger.ending().unwrap_or(&Ending::Interrupted(0));
    let is_judged = run.is_scripted || !debugger.host().used_keyboard();
    Some(html::result(&block.prepared, ending, &block.written, debugger.session(), is_judged))
}

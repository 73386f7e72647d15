//! A book's blocks, assembled and run again after an edit.

use std::time::Duration;

use asmlab_book::{Audience, Outcome, Prepared, Report, Workbook, Written, html};
use asmlab_core::Diagnostic;
use serde_json::{Value, json};

use crate::editing::{self, units};
use crate::session::Session;

pub(crate) struct BlockRun {
    prepared: Prepared,
    pub(crate) written: Written,
}

pub(crate) fn listings(workbook: &Workbook) -> Value {
    let mut listings = Vec::new();
    html::listings(workbook, |html::Listing { block, html, image }| {
        let sources = &image.program.sources;
        let within_block = |problem: &Diagnostic| {
            let span = problem.span()?;
            let (_, whole) = image.block_at(span).filter(|&(holder, _)| holder == block)?;
            let from = units(&sources.file(span.file).text[whole.start as usize..span.start as usize]);
            let mut diagnostic = editing::diagnostic(problem, sources);
            (diagnostic["place"]["from"], diagnostic["place"]["to"]) =
                (from.into(), (from + units(sources.text(span))).into());
            Some(diagnostic)
        };
        let diagnostics: Vec<Value> = image.diagnostics.iter().filter_map(within_block).collect();
        listings.push(json!({ "block": block, "html": html, "diagnostics": diagnostics }));
    });
    listings.into()
}

/// The error is a list of diagnostics.
pub(crate) fn start(
    workbook: &Workbook,
    block: usize,
    seed: u64,
    wall_clock: fn() -> Duration,
) -> Result<Session, Value> {
    workbook
        .blocks
        .get(block)
        .ok_or_else(|| json!([editing::unplaced("there is no such block".to_owned())]))?;
    let prepared = workbook.prepare(block).map_err(problems)?;
    let mut session = session_of(&prepared, seed, false, wall_clock)?;
    session.block = Some(BlockRun { prepared, written: Written::default() });
    Ok(session)
}

pub(crate) fn problems(Report { sources, diagnostics }: Report) -> Value {
    diagnostics.iter().map(|problem| editing::diagnostic(problem, &sources)).collect()
}

/// The error is a list of diagnostics.
pub(crate) fn session_of(
    prepared: &Prepared,
    seed: u64,
    checks: bool,
    wall_clock: fn() -> Duration,
) -> Result<Session, Value> {
    let is_played = prepared.is_for_playing();
    let mut runner = prepared
        .runner(if is_played { Audience::Player { seed } } else { Audience::Recorder })
        .map_err(|cause| json!([editing::unplaced(cause)]))?;
    if is_played {
        runner.host.connect_keyboard();
    }
    let mut session = Session::new(prepared.target, prepared.program.clone(), runner, checks, wall_clock);
    (session.is_paced, session.is_scripted) = (is_played, !is_played);
    Ok(session)
}

/// A block's whole program as a project.
pub(crate) fn detach(workbook: &Workbook, block: usize) -> Result<Value, String> {
    let files = workbook.detach(block)?.into_iter().map(|(name, text)| json!({ "name": name, "text": text }));
    Ok(json!({ "machine": workbook.blocks[block].target()?.name(), "files": files.collect::<Value>() }))
}

pub(crate) fn result(session: &Session) -> Option<String> {
    let (run, debugger) = (session.block.as_ref()?, &session.debugger);
    let outcome = Outcome { ending: debugger.ending(), written: &run.written, machine: debugger.machine() };
    Some(html::result_without_screen(
        &run.prepared,
        &outcome,
        session.is_scripted || !debugger.host().used_keyboard(),
    ))
}

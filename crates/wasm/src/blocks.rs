//! A book's blocks, assembled and run again after an edit.

use std::time::Duration;

use asmlab_book::{Audience, Outcome, Prepared, Workbook, html};
use asmlab_core::Diagnostic;
use serde_json::{Value, json};

use crate::editing::{self, units};
use crate::session::Session;

pub(crate) struct BlockRun {
    prepared: Prepared,
    /// The reader supplies the input and the keys.
    pub(crate) is_played: bool,
    output: Vec<u8>,
}

impl BlockRun {
    pub(crate) fn note_output(&mut self, bytes: &[u8]) {
        self.output.extend(bytes.iter().take(Outcome::MOST_OUTPUT - self.output.len()));
    }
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
    let unplaced = |cause: String| json!([editing::unplaced(cause)]);
    workbook.blocks.get(block).ok_or_else(|| unplaced("there is no such block".to_owned()))?;
    let prepared = workbook.prepare(block).map_err(|report| {
        report
            .diagnostics
            .iter()
            .map(|problem| editing::diagnostic(problem, &report.sources))
            .collect::<Value>()
    })?;
    let is_played = prepared.is_for_playing();
    let mut runner = prepared
        .runner(if is_played { Audience::Player { seed } } else { Audience::Recorder })
        .map_err(unplaced)?;
    if is_played {
        runner.host.connect_keyboard();
    }
    let mut session = Session::new(prepared.target, prepared.program.clone(), runner, wall_clock);
    (session.is_paced, session.block) =
        (is_played, Some(BlockRun { prepared, is_played, output: Vec::new() }));
    Ok(session)
}

pub(crate) fn result(session: &Session) -> Option<String> {
    let (run, runner) = (session.block.as_ref()?, &session.runner);
    let outcome =
        Outcome { ending: session.ending.as_ref(), output: &run.output, machine: runner.machine.as_ref() };
    Some(html::result_without_screen(
        &run.prepared,
        &outcome,
        !(run.is_played && runner.host.used_keyboard()),
    ))
}

//! The lines of a compiled program that have led to an error.

use asmlab_core::{Address, Diagnostic, Line, Machine, Program};

use crate::Declarations;

const MOST_FRAMES: usize = 256;
const MOST_NOTES: usize = 6;

/// Adds the running calls to an error about the instruction at `address`. If that has no source, the error is put at
/// the line that called it.
pub fn with_callers(
    mut error: Diagnostic,
    address: Address,
    program: &Program,
    machine: &dyn Machine,
) -> Diagnostic {
    let Some(declarations) = <dyn Declarations>::of(program) else { return error };
    let name = |address| program.extent_at(address).map(|extent| extent.name.as_str());
    let frames: Vec<_> =
        declarations.frames(program, machine, MOST_FRAMES).iter().map(|it| it.address).collect();
    // A jump to nowhere has left its function by the time that it faults.
    let Some(first) = frames.iter().take(2).position(|&frame| name(frame) == name(address)) else {
        return error;
    };
    let calls = frames[first..].array_windows().map(|&[callee, site]| (name(callee), site));
    let mut calls = calls.filter_map(|(callee, site)| Some((callee, site, program.placed_at(site)?)));
    if error.span().is_none()
        && let Some((callee, _, placed)) = calls.next()
    {
        // A library's function may have jumped on to one of its own, which the line does not name.
        let label = callee
            .filter(|name| !name.starts_with("__"))
            .map_or("within this call".to_owned(), |name| format!("within this call of `{name}`"));
        error = error.with_related(placed.span, label);
    }
    let callers: Vec<_> = calls.map(|(_, site, placed)| (name(site), Line::of(program, placed))).collect();
    let notes = callers.chunk_by(PartialEq::eq).take(MOST_NOTES).map(|alike| {
        let (function, line) = alike[0];
        let within = function.map(|name| format!(" in {name}")).unwrap_or_default();
        let times = match alike.len() {
            1 => String::new(),
            count if frames.len() == MOST_FRAMES => format!(", {count} times or more"),
            count => format!(", {count} times"),
        };
        format!("called from {}{within}{times}", line.place(program))
    });
    notes.fold(error, Diagnostic::with_note)
}

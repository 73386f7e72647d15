//! A block with its caption, its buttons and its recorded result.

use std::collections::BTreeMap;

use asmlab_core::{AddressSpace, Cell};
use asmlab_registry::families::family_of;

use crate::html::{Shown, errors, listings, picture, result};
use crate::{Block, Prepared, Role, Verdict, Workbook};

pub(super) struct Figure {
    pub(super) html: String,
    /// The runtime that it needs.
    pub(super) family: &'static str,
    pub(super) is_solution: bool,
}

/// The blocks that a page shows, by the line that opens each. `fail` is told what is wrong with a block's run.
pub(super) fn figures(
    workbook: &Workbook,
    page: usize,
    is_live: bool,
    mut fail: impl FnMut(usize, Verdict),
) -> BTreeMap<usize, Figure> {
    let mut figures = BTreeMap::new();
    listings(workbook, page, |listing| {
        let block = &workbook.blocks[listing.block];
        let recorded = block.run.as_ref().map(|_| match workbook.prepare(listing.block) {
            Err(report) => errors(&report),
            Ok(prepared) => {
                let (html, verdict) = recorded(&prepared).unwrap_or_default();
                if !verdict.failures.is_empty() {
                    fail(listing.block, verdict);
                }
                html
            }
        });
        let family =
            family_of(&block.machine, &listing.image.program, listing.image.has_models).unwrap_or_default();
        let html = figure(listing.block, block, family, &listing.html, recorded.as_deref(), is_live);
        figures.insert(block.line, Figure { html, family, is_solution: block.role == Role::Solution });
    });
    figures
}

/// Runs a block. Gives the HTML of its screen and its result, and what is wrong with the book.
fn recorded(prepared: &Prepared) -> Result<(String, Verdict), String> {
    let (ending, transcript, session) = prepared.record()?;
    let verdict = prepared.verdict(&ending, &transcript, &session);
    let screen = session.machine.screen().and_then(|frame| picture(&frame)).unwrap_or_default();
    let shown = Shown { input: true, verdict: true };
    Ok((screen + &result(prepared, &ending, &transcript, &session, shown), verdict))
}

/// Its buttons stay hidden without JavaScript.
fn figure(
    number: usize,
    block: &Block,
    family: &str,
    listing: &str,
    result: Option<&str>,
    is_live: bool,
) -> String {
    let (class, caption) = match (block.role, &block.run) {
        (Role::Exercise, _) => (" run exercise", " · exercise"),
        (Role::Solution, _) => (" run", " · solution"),
        (Role::Plain, Some(_)) => (" run", ""),
        (Role::Plain, None) => ("", ""),
    };
    let space = block.target().map_or(AddressSpace::BITS_16, |target| target.facts().space);
    let button = |action: &str, class: &str| {
        format!("<button type=\"button\" data-action=\"{}\"{class}>{action}</button>", action.to_lowercase())
    };
    let mut buttons = button("Reset", " hidden") + &button("Edit", "");
    // Other cards or cells would be no answer to an exercise.
    if block.run.is_some() && block.role != Role::Exercise && space.cell != Cell::Byte {
        buttons += &button(
            "Cards",
            " title=\"Change the cards and the cells before a run\" aria-expanded=\"false\"",
        );
    }
    if block.run.is_some() {
        buttons += &(button("Debug", " title=\"Open the program in the debugger, at this block\"")
            + &button("Stop", " hidden")
            + &button("Run", " class=\"primary\""));
    }
    let tools =
        if is_live { format!("<span class=\"tools\" hidden>{buttons}</span>") } else { String::new() };
    let framed = |html| format!("<div class=\"result\" aria-live=\"polite\">{html}</div>");
    let result = result.map(framed).unwrap_or_default();
    let width = if space.digits > AddressSpace::BITS_16.digits { " wide" } else { "" };
    format!(
        "<figure class=\"block{class}\" data-block=\"{number}\" data-family=\"{family}\"><figcaption><span>{}{caption}</span>{tools}</figcaption>\
         <pre class=\"listing{width}\" tabindex=\"0\">{listing}</pre>{result}</figure>\n",
        block.machine
    )
}

//! A book as static files.

use std::collections::BTreeMap;

use asmlab_core::Loader;

use super::page::{Entry, contents, document, figure};
use super::prose::{Prose, prose};
use super::result::picture;
use super::{errors, escaped, listings, result};
use crate::secrets::Publishable;
use crate::{Block, Book, Prepared, Workbook};

const INDEX: &str = "index.html";
/// Where the files that are not the book's own go.
const OURS: &str = "asmlab/";
pub(super) const STYLE_SHEET: &str = "asmlab/book.css";
pub(super) const LOADER: &str = "asmlab/loader.js";
const STYLE: &str = concat!(
    include_str!("../../../../../web/src/ui/theme.css"),
    include_str!("../../../../../web/src/book/page.css")
);

#[derive(Default)]
pub struct Site {
    pub files: BTreeMap<String, Vec<u8>>,
    /// What is wrong with each run block that fails its test.
    pub failures: BTreeMap<usize, Vec<String>>,
    /// For each link to a file that cannot be copied, a message.
    pub broken_links: Vec<String>,
}

/// Runs the blocks and writes the pages. `runtime` has the browser's files by name, if there are any.
pub fn site(book: &Book, loader: &dyn Loader, runtime: BTreeMap<String, Vec<u8>>) -> Site {
    let (names, is_live, mut site) = (&book.workbook.pages, !runtime.is_empty(), Site::default());
    let mut entries: Vec<Entry> =
        names.iter().zip(&book.pages).map(|(name, page)| (name.html.as_str(), page.title.as_str())).collect();
    let lacks_index = entries.iter().all(|&(path, _)| path != INDEX);
    if lacks_index {
        entries.insert(0, (INDEX, "Contents"));
        let html = format!("<h1>Contents</h1>\n{}", contents(&entries[1..], INDEX, &[]));
        let prose = Prose { html, ..Prose::default() };
        site.files.insert(INDEX.to_owned(), document(&entries, 0, &prose, None).into_bytes());
    }
    for (number, (page, name)) in book.pages.iter().zip(names).enumerate() {
        let workbook = book.workbook.of_page(number);
        let figures = site.figures(book, &workbook, is_live);
        let mut prose = prose(page, name, names, &figures);
        if !page.has_heading {
            prose.html.insert_str(0, &format!("<h1>{}</h1>\n", escaped(&page.title)));
        }
        let source = format!("{}{}", book.workbook.root, name.source);
        for path in &prose.files {
            match Publishable(loader).load("", path) {
                Ok(file) => _ = site.files.entry(path.clone()).or_insert(file.bytes),
                Err(cause) => site.broken_links.push(format!("{source} links to {path}: {cause}")),
            }
        }
        let carried = (is_live && workbook.shown_blocks().next().is_some()).then_some(&workbook);
        let html = document(&entries, number + usize::from(lacks_index), &prose, carried);
        site.files.insert(name.html.clone(), html.into_bytes());
    }
    let hidden = book.workbook.run_blocks().filter(|&block| book.workbook.blocks[block].hidden);
    let tested = hidden.map(|block| (block, book.test(block, None)));
    site.failures.extend(tested.filter(|(_, failures)| !failures.is_empty()));
    site.files.insert(STYLE_SHEET.to_owned(), STYLE.into());
    site.files.extend(runtime.into_iter().map(|(name, contents)| (format!("{OURS}{name}"), contents)));
    site
}

impl Site {
    /// The HTML of a page's blocks, by the line that opens each. A hidden one has none.
    fn figures(&mut self, book: &Book, workbook: &Workbook, is_live: bool) -> BTreeMap<usize, String> {
        let mut figures = BTreeMap::new();
        listings(workbook, |listing| {
            let block = &workbook.blocks[listing.block];
            let recorded = block.run.as_ref().map(|_| match workbook.prepare(listing.block) {
                Err(report) => errors(&report),
                Ok(prepared) => {
                    let (html, failures) = recorded(&prepared).unwrap_or_default();
                    let is_same = |other: &Block| (other.page, other.line) == (block.page, block.line);
                    let number =
                        book.workbook.blocks.iter().position(is_same).filter(|_| !failures.is_empty());
                    self.failures.extend(number.map(|number| (number, failures)));
                    html
                }
            });
            let html = figure(listing.block, block, &listing.html, recorded.as_deref(), is_live);
            figures.insert(block.line, html);
        });
        figures
    }
}

/// Runs a block. Gives the HTML of its screen and its result, and what is wrong with the book.
fn recorded(prepared: &Prepared) -> Result<(String, Vec<String>), String> {
    let (ending, transcript, session) = prepared.record()?;
    let verdict = prepared.verdict(prepared.failures(&ending, &transcript, &session));
    let screen = session.machine.screen().and_then(|frame| picture(&frame)).unwrap_or_default();
    Ok((screen + &result(prepared, &ending, &transcript, &session, true), verdict))
}

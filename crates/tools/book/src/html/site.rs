//! A book as static files.

use std::collections::{BTreeMap, BTreeSet};

use asmlab_core::Loader;
use asmlab_session::Session;

use super::page::{Entry, contents, document, figure};
use super::prose::{Prose, prose};
use super::result::recorded;
use super::{errors, escaped, listings};
use crate::secrets::Publishable;
use crate::{Book, Workbook};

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
        let prose = Prose { html, sections: Vec::new(), files: BTreeSet::new() };
        site.files.insert(INDEX.to_owned(), document(&entries, 0, &prose, None).into_bytes());
    }
    for (number, (page, name)) in book.pages.iter().zip(names).enumerate() {
        let workbook = book.workbook.of_page(number);
        let figures = site.figures(book, &workbook, is_live);
        let mut prose = prose(page, name, names, &figures);
        if !page.has_heading {
            prose.html.insert_str(0, &format!("<h1>{}</h1>\n", escaped(&page.title)));
        }
        for path in &prose.files {
            match Publishable(loader).load("", path) {
                Ok(file) => _ = site.files.entry(path.clone()).or_insert(file.bytes),
                Err(cause) => site
                    .broken_links
                    .push(format!("{}{} links to {path}: {cause}", book.workbook.root, name.source)),
            }
        }
        let carried = (is_live && workbook.shown_blocks().next().is_some()).then_some(&workbook);
        site.files.insert(
            name.html.clone(),
            document(&entries, number + usize::from(lacks_index), &prose, carried).into_bytes(),
        );
    }
    let hidden = book.workbook.run_blocks().filter(|&block| book.workbook.blocks[block].hidden);
    site.failures.extend(
        hidden.map(|block| (block, book.test(block, None))).filter(|(_, failures)| !failures.is_empty()),
    );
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
                    let recorded = prepared.record().map(|(ending, transcript, Session { machine, .. })| {
                        let failures = prepared.failures(&ending, &transcript, machine.as_ref());
                        (
                            recorded(&prepared, &ending, &transcript, machine.as_ref()),
                            prepared.verdict(failures),
                        )
                    });
                    let (html, failures) = recorded.unwrap_or_default();
                    let number = book
                        .workbook
                        .blocks
                        .iter()
                        .position(|other| (other.page, other.line) == (block.page, block.line));
                    self.failures
                        .extend(number.filter(|_| !failures.is_empty()).map(|number| (number, failures)));
                    html
                }
            });
            figures.insert(
                block.line,
                figure(listing.block, block, &listing.html, recorded.as_deref(), is_live),
            );
        });
        figures
    }
}

//! A book as static files.

mod colours;
mod figure;
mod footnotes;
mod frame;
mod links;
mod maths;
mod prose;
mod sanitiser;
mod search;
mod theme;

use std::collections::{BTreeMap, BTreeSet};

use asmlab_core::Loader;

use self::figure::figures;
use self::frame::Frame;
use self::links::{Checked, Places};
use self::prose::{Prose, Writer};
use self::theme::Theme;
use crate::html::escaped;
use crate::secrets::Publishable;
use crate::{Book, Report, Verdict};

const INDEX: &str = "index.html";
/// Where the files that are not the book's own go.
const OURS: &str = "asmlab/";

#[derive(Default)]
pub struct Site {
    pub files: BTreeMap<String, Vec<u8>>,
    /// What is wrong with each run block that fails its test.
    pub failures: BTreeMap<usize, Verdict>,
    /// An error for each broken link, and a warning for each formula that cannot be set.
    pub flaws: Vec<Report>,
}

/// Runs the blocks and writes the pages. `runtime` has the browser's files by name, if there are any.
/// The error is a mistake in the author's template or style sheets.
pub fn build(book: &Book, loader: &dyn Loader, runtime: BTreeMap<String, Vec<u8>>) -> Result<Site, Report> {
    let (loader, is_live) = (&Publishable(loader), !runtime.is_empty());
    let (theme, places) = (Theme::read(book, loader)?, Places::of(book));
    let (frame, (workbook, numbers)) = (Frame::new(book, &theme, is_live), book.workbook.published());
    let (mut site, mut pages) = (Site { files: theme.files.clone(), ..Site::default() }, Vec::new());
    let mut families = BTreeSet::new();
    for (number, (page, name)) in book.pages.iter().zip(&workbook.pages).enumerate() {
        let figures = figures(&workbook, number, is_live, |block, failures| {
            _ = site.failures.insert(numbers[block], failures)
        });
        families.extend(figures.values().map(|figure| figure.family));
        let mut prose = Writer::new(book, number, &places, Some(figures)).write();
        if !page.has_heading {
            prose.html.insert_str(0, &format!("<h1>{}</h1>\n", escaped(frame.title_of(number))));
        }
        site.files.insert(
            name.html.clone(),
            frame.document(Some(number), &std::mem::take(&mut prose.html), &prose.sections).into_bytes(),
        );
        pages.push(prose);
    }
    if !site.files.contains_key(INDEX) {
        // mdBook opens at its first page, whose links hold in the same folder.
        let first = workbook.pages.first().filter(|name| book.has_summary && !name.html.contains('/'));
        let index =
            first.map_or_else(|| frame.contents_page().into_bytes(), |name| site.files[&name.html].clone());
        site.files.insert(INDEX.to_owned(), index);
    }
    let Checked { files, flaws, .. } = links::check(book, &places, &pages, loader);
    site.flaws = flaws;
    files.into_iter().for_each(|(path, bytes)| _ = site.files.entry(path).or_insert(bytes));
    let hidden = book.workbook.run_blocks().filter(|&block| book.workbook.blocks[block].hidden);
    let tested = hidden.map(|block| (block, book.test(block, None)));
    site.failures.extend(tested.filter(|(_, verdict)| !verdict.failures.is_empty()));
    if is_live {
        site.add_script("index-of-words.js", "asmlabSections", &search::index(book, &frame, &pages));
        site.add_script("workbook.js", "asmlabWorkbook", &workbook);
        site.add_runtime(&families, runtime);
    }
    Ok(site)
}

/// How many links lead to somewhere in the book, and what [`Site::flaws`] would be. It runs nothing.
pub fn check_links(book: &Book, loader: &dyn Loader) -> (usize, Vec<Report>) {
    let places = Places::of(book);
    let pages: Vec<Prose> =
        (0..book.pages.len()).map(|page| Writer::new(book, page, &places, None).write()).collect();
    let Checked { count, flaws, .. } = links::check(book, &places, &pages, &Publishable(loader));
    (count, flaws)
}

impl Site {
    /// A page on `file://` can get data only from a script.
    fn add_script(&mut self, name: &str, variable: &str, data: &impl serde::Serialize) {
        let script =
            format!("globalThis.{variable} = {};\n", serde_json::to_string(data).unwrap_or_default());
        self.files.insert(format!("{OURS}{name}"), script.into_bytes());
    }

    /// Leaves out the machines that no block is for.
    fn add_runtime(&mut self, families: &BTreeSet<&str>, runtime: BTreeMap<String, Vec<u8>>) {
        let is_needed = |name: &str| {
            name.strip_prefix("machine-").is_none_or(|rest| families.contains(rest.trim_end_matches(".js")))
        };
        let needed = runtime.into_iter().filter(|(name, _)| is_needed(name));
        self.files.extend(needed.map(|(name, contents)| (format!("{OURS}{name}"), contents)));
    }
}

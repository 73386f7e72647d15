//! Reading books that are held in memory.

use std::collections::BTreeMap;

use asmlab_book::{Audience, Book, Report, site};
use asmlab_core::{Colour, MemoryLoader, RawFile};

/// A fence whose lines `|` separates.
pub fn fence(info: &str, lines: &str) -> String {
    format!("```{info}\n{}\n```\n", lines.replace('|', "\n"))
}

pub fn read(pages: &[(&str, &str)]) -> Book {
    Book::read(
        "",
        pages.iter().map(|&(name, text)| RawFile::new(name, text)).collect(),
        &MemoryLoader::default(),
    )
}

pub fn read_with(pages: &[(&str, &str)], files: &[(&str, &str)]) -> (Book, MemoryLoader) {
    let mut loader = MemoryLoader::default();
    files.iter().for_each(|&(name, text)| loader.insert(RawFile::new(name, text)));
    (Book::read("", pages.iter().map(|&(name, text)| RawFile::new(name, text)).collect(), &loader), loader)
}

pub fn messages(book: &Book) -> String {
    rendered(book.reports())
}

pub fn rendered<'r>(reports: impl IntoIterator<Item = &'r Report>) -> String {
    let rendered = reports.into_iter().flat_map(|report| {
        report.diagnostics.iter().map(|problem| problem.render(&report.sources, Colour::Off))
    });
    rendered.collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn sound(pages: &[(&str, &str)]) -> Book {
    let book = read(pages);
    assert_eq!(messages(&book), "");
    book
}

/// What each run block prints.
#[track_caller]
pub fn outputs(pages: &[(&str, &str)]) -> Vec<String> {
    let workbook = sound(pages).workbook;
    let output = |block| {
        let mut session = workbook.prepare(block).ok().unwrap().start(Audience::Recorder).unwrap();
        String::from_utf8_lossy(&session.finished().1).into_owned()
    };
    workbook.run_blocks().map(output).collect()
}

/// What is wrong with each run block of a page.
#[track_caller]
pub fn failures(page: &str) -> Vec<String> {
    let book = sound(&[("p.md", page)]);
    book.workbook.run_blocks().map(|block| book.test(block, None).failures.join("; ")).collect()
}

#[track_caller]
pub fn site(pages: &[(&str, &str)]) -> BTreeMap<String, String> {
    let site = site::build(&sound(pages), &MemoryLoader::default(), BTreeMap::new()).ok().unwrap();
    site.files.into_iter().map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect()
}

#[track_caller]
pub fn html(page: &str) -> String {
    site(&[("p.md", page)]).remove("index.html").unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is missing from:\n{text}");
    }
}

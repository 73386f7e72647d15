//! Where the links of a page lead in the site, and which lead nowhere.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Loader};
use percent_encoding::percent_decode_str;

use super::INDEX;
use super::prose::Prose;
use crate::html::between;
use crate::page::Page;
use crate::{Book, Report};

pub(super) enum Destination<'d> {
    /// A path within the book, and what follows it from `#` or `?` on.
    Within(String, &'d str),
    /// Another host, or a place on this one that is outside the book.
    Elsewhere,
}

/// `page` is the path within the book of the file that has the link.
pub(super) fn destination<'d>(page: &str, link: &'d str) -> Destination<'d> {
    let (path, rest) = link.split_at(link.find(['#', '?']).unwrap_or(link.len()));
    let has_scheme = path.split('/').next().is_some_and(|first| first.contains(':'));
    if has_scheme || path.trim_start().starts_with(['/', '\\']) {
        return Destination::Elsewhere;
    }
    let (path, mut parts) = (decoded(path), page.split('/').collect::<Vec<_>>());
    parts.pop_if(|_| !path.is_empty());
    for part in path.split(['/', '\\']) {
        match part {
            ".." if parts.pop().is_none() => return Destination::Elsewhere,
            ".." | "." | "" => {}
            _ => parts.push(part),
        }
    }
    Destination::Within(parts.join("/"), rest)
}

fn decoded(link: &str) -> String {
    percent_decode_str(link).decode_utf8_lossy().into_owned()
}

/// What a link within the book leads to.
enum Place {
    /// A page, and the anchor on it.
    Page(usize, String),
    /// The page that stands in for a missing index.
    Index,
    /// Another file, by its path in the site.
    File(String),
}

/// The pages of a book.
pub(super) struct Places {
    /// By each path in the site that may stand for one.
    numbers: BTreeMap<String, usize>,
    /// Each one's Markdown and HTML, as paths in the site.
    paths: Vec<(String, String)>,
}

impl Places {
    pub(super) fn of(book: &Book) -> Arc<Self> {
        let within =
            |source: &str| source.strip_prefix(&book.setup.pages_folder).unwrap_or(source).to_owned();
        let paths =
            Vec::from_iter(book.workbook.pages.iter().map(|name| (within(&name.source), name.html.clone())));
        let mut numbers = BTreeMap::new();
        for (number, (source, html)) in paths.iter().enumerate() {
            let stem = |path: &str| path.rsplit_once('.').map_or(path, |(stem, _)| stem).to_owned();
            let folder = html.strip_suffix(INDEX).map(|folder| folder.trim_end_matches('/').to_owned());
            for alias in [stem(source) + ".html", stem(html) + ".md"].into_iter().chain(folder) {
                numbers.entry(alias).or_insert(number);
            }
            numbers.extend([(source.clone(), number), (html.clone(), number)]);
        }
        Arc::new(Self { numbers, paths })
    }

    fn place<'l>(&self, from: usize, link: &'l str) -> Option<(Place, &'l str)> {
        let Destination::Within(path, rest) = destination(&self.paths[from].0, link) else { return None };
        let anchor = decoded(rest.split_once('#').unwrap_or_default().1);
        let place = match self.numbers.get(&path) {
            Some(&page) => Place::Page(page, anchor),
            None if path.is_empty() || path == INDEX => Place::Index,
            None => Place::File(path),
        };
        Some((place, rest))
    }

    /// A link of a page as the site has it.
    pub(super) fn rewritten(&self, from: usize, link: &str) -> String {
        let to = |path: &str, rest: &str| between(&self.paths[from].1, path) + rest;
        match self.place(from, link).filter(|_| !link.starts_with('#')) {
            Some((Place::Page(page, _), rest)) => to(&self.paths[page].1, rest),
            Some((Place::Index, rest)) => to(INDEX, rest),
            Some((Place::File(path), rest)) => to(&path, rest),
            None => link.to_owned(),
        }
    }
}

#[derive(Default)]
pub(super) struct Checked {
    /// The links within the book.
    pub(super) count: usize,
    /// The files besides pages that they lead to, by their paths in the site.
    pub(super) files: BTreeMap<String, Vec<u8>>,
    pub(super) flaws: Vec<Report>,
}

pub(super) fn check(book: &Book, places: &Places, pages: &[Prose], loader: &dyn Loader) -> Checked {
    let mut checked = Checked::default();
    for (number, (page, prose)) in book.pages.iter().zip(pages).enumerate() {
        let mut diagnostics = prose.warnings.clone();
        for (link, (place, _)) in
            prose.links.iter().filter_map(|link| Some((link, places.place(number, link)?)))
        {
            checked.count += 1;
            let cause = match place {
                Place::Page(to, anchor) if !has_anchor(&pages[to].anchors, &anchor) => {
                    format!("{} has no heading or anchor {}", book.workbook.pages[to].source, quoted(&anchor))
                }
                Place::File(path) if !checked.files.contains_key(&path) => {
                    match loader.load("", &format!("{}{path}", book.setup.pages_folder)) {
                        Ok(file) if book.has_summary && file.extension() == "md" => {
                            "SUMMARY.md does not list that page".to_owned()
                        }
                        Ok(file) => {
                            checked.files.insert(path, file.bytes);
                            continue;
                        }
                        Err(cause) => cause,
                    }
                }
                _ => continue,
            };
            let message = format!("the link to {} is broken: {cause}", quoted(&decoded(link)));
            diagnostics.push(Diagnostic::error(page.line_span(line_with(page, link)), message));
        }
        if !diagnostics.is_empty() {
            diagnostics.sort_by_key(Diagnostic::span);
            checked.flaws.push(Report { sources: page.report.sources.clone(), diagnostics });
        }
    }
    checked
}

/// A browser knows the first two on every page.
fn has_anchor(anchors: &BTreeSet<String>, anchor: &str) -> bool {
    ["", "top"].contains(&anchor) || anchors.contains(anchor)
}

/// Links are gathered from the finished HTML, which has no lines.
fn line_with(page: &Page, link: &str) -> usize {
    let (text, plain) = (page.text(), decoded(link));
    let framed = [link, &plain]
        .into_iter()
        .flat_map(|it| [format!("({it})"), format!("\"{it}\""), format!(" {it}\n")]);
    page.line_of(framed.chain([link.to_owned(), plain.clone()]).find_map(|it| text.find(&it)).unwrap_or(0))
}

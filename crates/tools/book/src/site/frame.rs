//! The frame around a page's prose: its head, the table of contents, and the links to its neighbours.

use std::collections::BTreeMap;

use super::prose::Section;
use super::theme::Theme;
use super::{INDEX, OURS};
use crate::Book;
use crate::html::{between, escaped};

/// They stay hidden without JavaScript.
const TOOLS: &str = "<div class=\"book-tools\" role=\"search\" hidden>\
    <input id=\"asmlab-search\" type=\"search\" placeholder=\"Search\" aria-label=\"Search\" autocomplete=\"off\">\
    <button id=\"asmlab-theme\" type=\"button\" aria-label=\"Dark theme\" title=\"Light or dark\">◐</button>\
    <button id=\"asmlab-reset\" type=\"button\" hidden>Reset the book</button>\
    <ol id=\"asmlab-found\" aria-label=\"Search results\" aria-live=\"polite\"></ol></div>";
/// A box, so that the contents fold on a phone without JavaScript and are always open on a wide screen.
const FOLD: &str = "<input id=\"asmlab-fold\" type=\"checkbox\"><label for=\"asmlab-fold\">Contents</label>";

/// A line of the table of contents.
struct Line<'l> {
    depth: usize,
    title: &'l str,
    page: Option<usize>,
}

pub(super) struct Frame<'f> {
    book: &'f Book,
    theme: &'f Theme,
    is_live: bool,
    lines: Vec<Line<'f>>,
    titles: Vec<&'f str>,
}

impl<'f> Frame<'f> {
    pub(super) fn new(book: &'f Book, theme: &'f Theme, is_live: bool) -> Self {
        let numbers: BTreeMap<_, _> = book.workbook.pages.iter().map(|name| &name.source).zip(0..).collect();
        let mut titles: Vec<&str> = book.pages.iter().map(|page| page.title.as_str()).collect();
        let mut lines = Vec::new();
        for entry in &book.outline {
            let page: Option<usize> = entry.source.as_ref().and_then(|source| numbers.get(source).copied());
            let title =
                page.filter(|_| entry.title.is_empty()).map_or(entry.title.as_str(), |page| titles[page]);
            page.into_iter().for_each(|page| titles[page] = title);
            lines.push(Line { depth: entry.depth, title, page });
        }
        Self { book, theme, is_live, lines, titles }
    }

    pub(super) fn title_of(&self, page: usize) -> &str {
        self.titles[page]
    }

    fn path_of(&self, page: Option<usize>) -> &str {
        page.map_or(INDEX, |page| &self.book.workbook.pages[page].html)
    }

    /// What stands in for an index that the book lacks.
    pub(super) fn contents_page(&self) -> String {
        self.document(None, &format!("<h1>Contents</h1>\n{}", self.list(None, &[])), &[])
    }

    /// A whole page. `None` is the page of contents.
    pub(super) fn document(&self, page: Option<usize>, body: &str, sections: &[Section]) -> String {
        let (path, about) = (self.path_of(page), &self.book.setup.about);
        let of_index = self.titles.first().filter(|_| self.path_of(Some(0)) == INDEX).copied();
        let (own, whole) =
            (page.map_or("Contents", |page| self.titles[page]), about.title.as_deref().or(of_index));
        self.theme.fill(|slot| match slot {
            "head" => self.head(page),
            "body" => body.to_owned(),
            "title" => escaped(
                &whole
                    .filter(|&whole| whole != own)
                    .map_or(own.to_owned(), |whole| format!("{own} · {whole}")),
            ),
            "book_title" => escaped(whole.unwrap_or_default()),
            "language" => escaped(about.language.as_deref().unwrap_or("en")),
            "root" => between(path, ""),
            "tools" if self.is_live => TOOLS.to_owned(),
            "contents" => {
                let title =
                    about.title.as_ref().map(|it| format!("<p class=\"book-title\">{}</p>", escaped(it)));
                let list = self.list(page, sections);
                format!(
                    "<nav class=\"contents\" aria-label=\"Contents\">{FOLD}{}{list}</nav>",
                    title.unwrap_or_default()
                )
            }
            "neighbours" => self.neighbours(page),
            _ => String::new(),
        })
    }

    fn head(&self, page: Option<usize>) -> String {
        let path = self.path_of(page);
        let mut head = "<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
                        <link rel=\"icon\" href=\"data:,\">"
            .to_owned();
        for sheet in &self.theme.style_sheets {
            head += &format!("\n<link rel=\"stylesheet\" href=\"{}\">", between(path, sheet));
        }
        if self.is_live {
            let source = page.map(|page| escaped(&self.book.workbook.pages[page].source)).unwrap_or_default();
            let loader = between(path, &format!("{OURS}loader.js"));
            head += &format!("\n<script src=\"{loader}\" data-page=\"{source}\"></script>");
        }
        head
    }

    fn neighbours(&self, page: Option<usize>) -> String {
        let neighbour = |relation: &str, word: &str, other: Option<usize>| {
            let title = escaped(self.titles.get(other?)?);
            let link = between(self.path_of(page), self.path_of(other));
            Some(format!("<a rel=\"{relation}\" href=\"{link}\"><small>{word}</small>{title}</a>"))
        };
        let both = [
            neighbour("prev", "Previous", page.and_then(|page| page.checked_sub(1))),
            neighbour("next", "Next", Some(page.map_or(0, |page| page + 1))),
        ];
        format!(
            "<nav class=\"neighbours\" aria-label=\"Other pages\">{}</nav>",
            String::from_iter(both.into_iter().flatten())
        )
    }

    /// The nested list of pages, with the sections of the current one.
    fn list(&self, current: Option<usize>, sections: &[Section]) -> String {
        let item = |it: &Section| {
            format!("<li><a href=\"#{}\">{}</a></li>", escaped(&it.anchor), escaped(&it.heading))
        };
        let sections: String = sections.iter().filter(|it| it.level == 2).map(item).collect();
        let (mut html, mut open) = (String::new(), 0);
        for line in &self.lines {
            let depth = (line.depth + 1).min(open + 1);
            html += &if depth > open {
                "<ol>".to_owned()
            } else {
                "</li>".to_owned() + &"</ol></li>".repeat(open - depth)
            };
            open = depth;
            let (link, title) =
                (between(self.path_of(current), self.path_of(line.page)), escaped(line.title));
            html += &match line.page {
                None => format!("<li><span>{title}</span>"),
                page if page != current => format!("<li><a href=\"{link}\">{title}</a>"),
                _ if sections.is_empty() => {
                    format!("<li><a href=\"{link}\" aria-current=\"page\">{title}</a>")
                }
                _ => format!(
                    "<li><a href=\"{link}\" aria-current=\"page\">{title}</a><ol class=\"sections\">{sections}</ol>"
                ),
            };
        }
        html + &"</li></ol>".repeat(open)
    }
}

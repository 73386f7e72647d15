//! What the search box looks through.

use serde::Serialize;

use super::frame::Frame;
use super::prose::Prose;
use crate::Book;
use crate::html::between;

#[derive(Serialize)]
pub(super) struct Findable<'f> {
    /// From the top of the site.
    link: String,
    page: &'f str,
    heading: &'f str,
    text: String,
}

pub(super) fn index<'i>(book: &Book, frame: &'i Frame, pages: &'i [Prose]) -> Vec<Findable<'i>> {
    let mut index = Vec::new();
    for (number, (prose, name)) in pages.iter().zip(&book.workbook.pages).enumerate() {
        let filled = prose.sections.iter().filter(|it| !it.heading.is_empty() || !it.text.trim().is_empty());
        index.extend(filled.map(|section| Findable {
            link: format!("{}#{}", between("", &name.html), section.anchor),
            page: frame.title_of(number),
            heading: &section.heading,
            text: Vec::from_iter(section.text.split_whitespace()).join(" "),
        }));
    }
    index
}

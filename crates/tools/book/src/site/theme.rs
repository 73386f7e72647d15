//! The page's template and the style sheets: ours, and the author's.

use std::collections::BTreeMap;

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Loader, RawFile, Sources, Span};
use asmlab_project::Key;

use super::OURS;
use super::links::{Destination, destination};
use crate::{Book, Report};

const OWN_TEMPLATE: &str = "theme/page.html";
const OWN_STYLE: &str = "theme/style.css";
const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = concat!(
    include_str!("../../../../../web/src/ui/theme.css"),
    include_str!("../../../../../web/src/book/page.css"),
    include_str!("../../../../../web/src/book/blocks.css"),
);
/// What a template may have between `{{` and `}}`. It must have the first two.
const SLOTS: [&str; 9] =
    ["head", "body", "title", "book_title", "language", "root", "tools", "contents", "neighbours"];

pub(super) struct Theme {
    /// Text, and the slot that follows it.
    template: Vec<(String, Option<&'static str>)>,
    /// Their paths in the site, in order.
    pub(super) style_sheets: Vec<String>,
    /// The style sheets, and the files that they and the template name.
    pub(super) files: BTreeMap<String, Vec<u8>>,
}

impl Theme {
    pub(super) fn read(book: &Book, loader: &dyn Loader) -> Result<Self, Report> {
        let file = loader.load("", OWN_TEMPLATE).unwrap_or_else(|_| RawFile::new("", TEMPLATE));
        let ours = format!("{OURS}book.css");
        let mut theme = Self {
            template: parse(&RawFile { name: format!("{}{}", book.workbook.root, file.name), ..file })?,
            files: BTreeMap::from([(ours.clone(), STYLE.into())]),
            style_sheets: vec![ours],
        };
        let after_root = theme.template.windows(2).filter(|pair| pair[0].1 == Some("root"));
        for link in
            Vec::from_iter(after_root.map(|pair| up_to(&pair[1].0, &['"', '\'', ' ', '>', ')']).to_owned()))
        {
            theme.copy_linked("", &link, loader);
        }
        let own = loader.load("", OWN_STYLE).ok().map(Ok);
        let listed = book.setup.html.additional_css.iter().map(|path| {
            let message = |cause| format!("book.toml names the style sheet {}, but {cause}", quoted(path));
            loader.load("", path).map_err(|cause| Report {
                sources: Sources::default(),
                diagnostics: vec![Diagnostic::unplaced(message(cause))],
            })
        });
        for file in listed.chain(own) {
            let file = file?;
            theme.style_sheets.push(file.name.clone());
            theme.copy(file, loader);
        }
        Ok(theme)
    }

    /// Takes a file, and the fonts and pictures that it names if it is a style sheet.
    fn copy(&mut self, file: RawFile, loader: &dyn Loader) {
        if self.files.insert(file.name.clone(), file.bytes.clone()).is_none() && file.extension() == "css" {
            for rest in file.text().split("url(").skip(1) {
                self.copy_linked(&file.name, up_to(rest, &[')']).trim().trim_matches(['"', '\'']), loader);
            }
        }
    }

    /// What is not among the book's files may be one of its pages, or be put beside the site later.
    fn copy_linked(&mut self, from: &str, link: &str, loader: &dyn Loader) {
        if let Destination::Within(path, _) = destination(from, link)
            && let Ok(file) = loader.load("", &path)
        {
            self.copy(file, loader);
        }
    }

    /// The template with each slot's HTML in its place.
    pub(super) fn fill(&self, html_of: impl Fn(&str) -> String) -> String {
        self.template
            .iter()
            .flat_map(|(text, slot)| [text.clone(), slot.map(&html_of).unwrap_or_default()])
            .collect()
    }
}

fn up_to<'t>(text: &'t str, ends: &[char]) -> &'t str {
    text.split(ends).next().unwrap_or_default()
}

fn parse(file: &RawFile) -> Result<Vec<(String, Option<&'static str>)>, Report> {
    let mut sources = Sources::default();
    let id = sources.add(file);
    let text = &sources.file(id).text;
    let mistake = |range, message| Report {
        sources: sources.clone(),
        diagnostics: vec![Diagnostic::error(Span::new(id, range), message)],
    };
    let (mut parts, mut done) = (Vec::new(), 0);
    while let Some((before, rest)) = text[done..].split_once("{{")
        && let Some((name, _)) = rest.split_once("}}")
    {
        let range = done + before.len()..done + before.len() + name.len() + "{{}}".len();
        let slot = SLOTS.into_iter().find(|&slot| slot == name.trim());
        let slot =
            slot.ok_or_else(|| mistake(range.clone(), Key::unknown(name.trim(), SLOTS.into_iter())))?;
        parts.push((before.to_owned(), Some(slot)));
        done = range.end;
    }
    parts.push((text[done..].to_owned(), None));
    match SLOTS[..2].iter().find(|&&slot| parts.iter().all(|part| part.1 != Some(slot))) {
        Some(slot) => Err(mistake(0..0, format!("a template needs `{{{{{slot}}}}}`"))),
        None => Ok(parts),
    }
}

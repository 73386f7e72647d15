//! What the files beside a book's pages say about it: mdBook's `book.toml`, and `asmlab.toml`.

use asmlab_core::{Loader, RawFile, Sources, Target, plain_path};
use asmlab_project::tables::{Mistake, Problem, parse};
use asmlab_project::{ProjectFile, Settings};
use serde::Deserialize;

use crate::Report;

const MDBOOK_FILE: &str = "book.toml";
/// The others are about one run, or one kind of program.
const SETTINGS_FOR_BOOKS: [&str; 6] =
    ["dialect", "layout", "strict", "delay_slots", "include_dirs", "defines"];

/// The keys of `book.toml` that we heed.
#[derive(Default, Deserialize)]
#[serde(default)]
struct MdBook {
    book: About,
    output: Output,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct About {
    pub(crate) title: Option<String>,
    pub(crate) language: Option<String>,
    src: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Output {
    html: Html,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct Html {
    pub(crate) additional_css: Vec<String>,
    pub(crate) mathjax_support: bool,
}

#[derive(Default)]
pub(crate) struct Setup {
    pub(crate) about: About,
    pub(crate) html: Html,
    /// The folder of the pages within the book's, with its last slash. The site starts there.
    pub(crate) pages_folder: String,
    pub(crate) has_mdbook_file: bool,
    settings: Settings,
    pub(crate) mistakes: Vec<Report>,
}

impl Setup {
    /// `root` is what messages put before a name.
    pub(crate) fn read(root: &str, is_single: bool, loader: &dyn Loader) -> Self {
        let mut setup = Self::default();
        setup.settings =
            setup.file(root, loader, ProjectFile::NAME, ProjectFile::settings_in).unwrap_or_default();
        if !is_single && let Some(MdBook { book, output }) = setup.file(root, loader, MDBOOK_FILE, parse) {
            let folder = plain_path(book.src.as_deref().unwrap_or("src"));
            setup.pages_folder = if folder.is_empty() { folder } else { folder + "/" };
            (setup.about, setup.html, setup.has_mdbook_file) = (book, output.html, true);
        }
        setup
    }

    fn file<T>(
        &mut self,
        root: &str,
        loader: &dyn Loader,
        name: &str,
        read: fn(&str) -> Result<T, Problem>,
    ) -> Option<T> {
        let mut sources = Sources::default();
        let id = sources.add(&RawFile { name: format!("{root}{name}"), ..loader.load("", name).ok()? });
        let Mistake { diagnostic, sources } = match read(&sources.file(id).text) {
            Ok(contents) => return Some(contents),
            Err(problem) => *problem.within(sources),
        };
        self.mistakes.push(Report { sources, diagnostics: vec![diagnostic] });
        None
    }

    /// The settings that suit a machine, each as a name and a value.
    pub(crate) fn settings_for(&self, target: &dyn Target) -> Vec<(String, String)> {
        let facts = target.facts();
        let suits = |name: &str, value: &str| match name {
            _ if self.settings.machine.is_some_and(|own| own.name() != facts.name) => false,
            "dialect" => facts.dialects.contains(&value),
            "layout" => facts.layouts.contains(&value),
            "delay_slots" => facts.has_delay_slots,
            _ => SETTINGS_FOR_BOOKS.contains(&name),
        };
        let given = self.settings.given.iter().filter(|(key, value)| suits(key.name, value));
        given.map(|(key, value)| (key.name.to_owned(), value.clone())).collect()
    }
}

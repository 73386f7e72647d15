//! The built-in examples, as projects.

use std::collections::BTreeMap;

use asmlab_core::RawFile;
use asmlab_project::detect;
use asmlab_registry::{EXAMPLES, Example, ExampleFile};

use crate::protocol::{self, BuiltIn, SourceFile};

/// The texts of the examples' files by their paths, which the WebAssembly does not hold.
pub(crate) struct Catalogue(pub(crate) BTreeMap<String, String>);

impl Catalogue {
    pub(crate) fn examples(&self) -> Vec<protocol::Example> {
        let described = EXAMPLES.iter().filter(|example| !example.is_book()).filter_map(|example| {
            let text = self.text(&example.source);
            let machine = detect(&[RawFile::new(example.source.name(), text)], None).ok()?.name();
            let (name, summary) = (example.name(), Example::summary_in(text).to_owned());
            Some(protocol::Example { name, summary, machine, files: self.needed_files(example) })
        });
        described.collect()
    }

    /// A player, a ghost or a maze.
    pub(crate) fn choice(&self, source: &ExampleFile) -> BuiltIn {
        let text = self.text(source);
        let (summary, files) = match EXAMPLES.iter().find(|it| it.source.path == source.path) {
            Some(example) => (Example::summary_in(text).to_owned(), self.needed_files(example)),
            None => (
                format!("{} by {}", text.find('\n').unwrap_or(0), text.lines().count()),
                vec![self.file(source)],
            ),
        };
        BuiltIn { name: source.stem(), summary, files }
    }

    fn text(&self, file: &ExampleFile) -> &str {
        self.0.get(file.path).map_or(file.text, String::as_str)
    }

    fn file(&self, file: &ExampleFile) -> SourceFile {
        SourceFile { name: file.name().to_owned(), text: self.text(file).to_owned(), ..SourceFile::default() }
    }

    /// An example's source, all that is included from there, and the notice that must go with those.
    fn needed_files(&self, example: &Example) -> Vec<SourceFile> {
        let mut needed = vec![&example.source];
        let is_wanted = |file: &ExampleFile, needed: &[&ExampleFile]| {
            needed.iter().all(|known| known.path != file.path)
                && (file.name() == "NOTICE"
                    || needed.iter().any(|known| self.text(known).contains(file.name())))
        };
        while let Some(file) = example.files().find(|file| is_wanted(file, &needed)) {
            needed.push(file);
        }
        needed.into_iter().map(|file| self.file(file)).collect()
    }
}

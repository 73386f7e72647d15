//! The built-in examples, as projects.

use asmlab_core::RawFile;
use asmlab_registry::{EXAMPLES, Example, ExampleFile, detect};
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// The texts of the examples' files by their paths, which the WebAssembly does not hold.
#[derive(Deserialize)]
pub(crate) struct Catalogue {
    #[serde(default)]
    texts: Map<String, Value>,
}

impl Catalogue {
    pub(crate) fn examples(&self) -> Value {
        let described = EXAMPLES.iter().filter(|example| !example.is_book()).filter_map(|example| {
            let text = self.text(&example.source);
            let machine = detect(&[RawFile::new(example.source.name(), text)]).ok()?.name();
            let (name, summary) = (example.name(), Example::summary_in(text));
            Some(json!({ "name": name, "summary": summary, "machine": machine, "files": self.needed_files(example) }))
        });
        described.collect()
    }

    /// A player, a ghost or a maze.
    pub(crate) fn choice(&self, source: &ExampleFile) -> Value {
        let text = self.text(source);
        let (summary, files) = match EXAMPLES.iter().find(|it| it.source.path == source.path) {
            Some(example) => (Example::summary_in(text).to_owned(), self.needed_files(example)),
            None => (
                format!("{} by {}", text.find('\n').unwrap_or(0), text.lines().count()),
                json!([self.file(source)]),
            ),
        };
        json!({ "name": source.stem(), "summary": summary, "files": files })
    }

    fn text(&self, file: &ExampleFile) -> &str {
        self.texts.get(file.path).and_then(Value::as_str).unwrap_or(file.text)
    }

    fn file(&self, file: &ExampleFile) -> Value {
        json!({ "name": file.name(), "text": self.text(file) })
    }

    /// An example's source, all that is included from there, and the notice that must go with those.
    fn needed_files(&self, example: &Example) -> Value {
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

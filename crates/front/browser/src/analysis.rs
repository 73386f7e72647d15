//! The answers that need the whole program. They are those of the language server.

use std::rc::Rc;

use asmlab_core::FileId;
use asmlab_ide::{Analysis, Inputs};
use asmlab_project::Settings;

use crate::protocol::{Completions, ExplainedWord, Place, Project, SourceLine};
use crate::reading::{place_of, units};

impl Project {
    pub(crate) fn explain(&self, SourceLine { file, line }: &SourceLine) -> Vec<ExplainedWord> {
        let Some((analysis, file)) = self.analyse(file) else { return Vec::new() };
        let source = analysis.program.sources.file(file);
        let start = source.line_range((*line).clamp(1, source.lines())).start;
        let column = |offset: u32| units(&source.text[start..offset as usize]);
        let words = analysis.hovers_in_line(asmlab_ide::Place { file, offset: start as u32 });
        words
            .map(|(span, forms)| ExplainedWord { from: column(span.start), to: column(span.end), forms })
            .collect()
    }

    pub(crate) fn complete(&self, file: &str, offset: usize) -> Option<Completions> {
        let (analysis, place) = self.place(file, offset)?;
        let found = analysis.completions(place);
        let items = found.items.into_iter().map(|item| (item.text, item.detail)).collect();
        Some(Completions { from: place_of(&analysis.program.sources, found.typed, 0).from, items })
    }

    pub(crate) fn definition(&self, file: &str, offset: usize) -> Option<Place> {
        let (analysis, place) = self.place(file, offset)?;
        Some(place_of(&analysis.program.sources, analysis.definition(place)?, 0))
    }

    fn place(&self, file: &str, mut units: usize) -> Option<(Analysis, asmlab_ide::Place)> {
        let (analysis, file) = self.analyse(file)?;
        let text = &analysis.program.sources.file(file).text;
        let is_reached = |it: char| units.checked_sub(it.len_utf16()).map(|rest| units = rest).is_none();
        let offset = text.find(is_reached).unwrap_or(text.len()) as u32;
        Some((analysis, asmlab_ide::Place { file, offset }))
    }

    /// The program, or else the file alone if that is no part of it.
    fn analyse(&self, name: &str) -> Option<(Analysis, FileId)> {
        let alone = || {
            Some((
                vec![self.file(name)?.raw()],
                Settings::for_machine(asmlab_registry::named(&self.machine).ok()?),
            ))
        };
        self.plan()
            .ok()
            .map(|(linking, settings)| (linking.files, settings))
            .into_iter()
            .chain(alone())
            .find_map(|(files, settings)| {
                let analysis = Analysis::new(Inputs {
                    files,
                    loader: Rc::new(self.loader()),
                    settings,
                    likely_machine: None,
                });
                analysis.file(name).map(|file| (analysis, file))
            })
    }
}

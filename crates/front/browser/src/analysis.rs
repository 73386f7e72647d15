//! The answers that need the whole program. They are those of the language server.

use std::rc::Rc;

use asmlab_core::FileId;
use asmlab_ide::{Analysis, Inputs};
use asmlab_project::Settings;

use crate::protocol::{ExplainedWord, Project, SourceLine};
use crate::reading::units;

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

    /// The program, or else the file alone if that is no part of it.
    fn analyse(&self, name: &str) -> Option<(Analysis, FileId)> {
        let alone = || {
            Some((
                vec![self.file(name)?.raw()],
                Settings::for_machine(asmlab_registry::named(&self.machine).ok()?),
            ))
        };
        self.plan().ok().into_iter().chain(alone()).find_map(|(files, settings)| {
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

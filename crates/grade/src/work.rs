//! The program under test, assembled with the teacher's files.

use std::sync::Arc;

use asmlab_core::text::{counted, decode};
use asmlab_core::{AssembleOptions, Colour, FileId, Loader, Placed, Program, RawFile, Sources, Span, Target};

use crate::Spec;
use crate::check::Failure;

const MOST_ERRORS_SHOWN: usize = 5;

/// A program's files, as its author handed them in.
pub struct Work<'w> {
    /// The files to link, in order.
    pub files: Vec<RawFile>,
    /// All that they may include, besides what the spec offers.
    pub folder: &'w dyn Loader,
}

/// A program that assembled.
pub(crate) struct Built {
    pub(crate) target: &'static dyn Target,
    pub(crate) program: Arc<Program>,
    /// For each source file, whether it is the teacher's.
    teachers: Vec<(FileId, bool)>,
}

/// The teacher's copy of a file wins over a student's.
struct Includes<'i> {
    teachers: &'i dyn Loader,
    own: &'i dyn Loader,
}

impl Loader for Includes<'_> {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.teachers.load(including, name).or_else(|_| self.own.load(including, name))
    }
}

pub(crate) fn place_of(sources: &Sources, span: Span) -> (String, usize) {
    (crate::result::visible(&sources.file(span.file).name), sources.line_of(span))
}

impl Spec {
    pub(crate) fn build(&self, work: &Work) -> Result<Built, Failure> {
        if work.files.iter().all(|file| decode(&file.bytes).trim().is_empty()) {
            return Err("the program is empty".to_owned().into());
        }
        let files = [&self.linked[..], &work.files].concat();
        let target =
            self.target.map_or_else(|| asmlab_registry::detect_in(&files, self.dialect.as_deref()), Ok)?;
        let options = AssembleOptions {
            strict: self.strict,
            delay_slots: self.delay_slots,
            dialect: self.dialect.clone(),
            machine_is_guessed: self.target.is_none(),
            ..AssembleOptions::default()
        };
        let loader = Includes { teachers: &self.includes, own: work.folder };
        let assembly = asmlab_registry::load(target, &files, &loader, &options)?;
        let sources = &assembly.program.sources;
        let errors: Vec<_> = assembly.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).collect();
        if let Some(first) = errors.first() {
            let mut shown: Vec<_> = errors
                .iter()
                .take(MOST_ERRORS_SHOWN)
                .map(|error| error.render(sources, Colour::Off))
                .collect();
            if errors.len() > shown.len() {
                shown.push(format!("and {}", counted((errors.len() - shown.len()) as u64, "more error")));
            }
            return Err(Failure {
                message: format!("it does not assemble: {}", first.message),
                details: shown.join("\n"),
                place: first.span().map(|span| place_of(sources, span)),
            });
        }
        let is_teachers = |name: &str, text: &str| {
            let given = self.linked.iter().find(|file| file.name == name).cloned();
            given
                .or_else(|| self.includes.load("", name).ok())
                .is_some_and(|file| decode(&file.bytes) == text)
        };
        let teachers = sources.files().map(|(id, file)| (id, is_teachers(&file.name, &file.text))).collect();
        Ok(Built { target, program: Arc::new(assembly.program), teachers })
    }
}

impl Built {
    /// Whether a statement is the program's own, and not from a file of the teacher's.
    pub(crate) fn is_own(&self, placed: &Placed) -> bool {
        self.teachers.contains(&(self.program.visible_site(placed).file, false))
    }

    /// The addresses that its own code and data fill.
    pub(crate) fn size(&self) -> u64 {
        let own = self.program.placed.iter().filter(|placed| placed.content.is_some() && self.is_own(placed));
        match self.program.placed[..] {
            [] => self.program.segments.iter().map(|segment| segment.bytes.len() as u64).sum(),
            _ => own.map(|placed| u64::from(placed.size)).sum(),
        }
    }
}

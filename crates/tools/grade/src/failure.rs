//! What went wrong, for the teacher and for the student.

use asmlab_core::{Colour, Diagnostic, FileId};
use asmlab_expect::{Costs, visible};

use crate::secrets::{Reader, censored};
use crate::work::{Built, place_of};

/// One thing that is not as expected.
pub(crate) struct Failure {
    pub(crate) message: String,
    pub(crate) details: String,
    pub(crate) place: Option<(String, usize)>,
    /// The same without the teacher's lines, if it may have any.
    pub(crate) for_student: Option<Box<Failure>>,
}

impl Failure {
    pub(crate) fn new(message: String, details: String) -> Self {
        Self { message, details, place: None, for_student: None }
    }

    pub(crate) fn as_told(&self, reader: Reader) -> &Self {
        self.for_student.as_deref().filter(|_| reader == Reader::Student).unwrap_or(self)
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::new(message, String::new())
    }
}

impl Built {
    pub(crate) fn told(&self, failure: asmlab_expect::Failure) -> Failure {
        if let Some(costs) = &failure.costs {
            let told = |secret| self.too_costly(&failure.message, costs, secret);
            return Failure { for_student: Some(Box::new(told(&self.secret))), ..told(&[]) };
        }
        match &failure.diagnostic {
            Some(error) => self.at(failure.message.strip_suffix(&error.message).unwrap_or_default(), error),
            None => Failure::new(failure.message, failure.details),
        }
    }

    fn too_costly(&self, message: &str, costs: &Costs, secret: &[FileId]) -> Failure {
        let sources = &self.tested.program.sources;
        let place =
            costs.worst_line(secret).map(|line| (visible(&sources.file(line.file).name), line.number));
        Failure { place, ..Failure::new(message.to_owned(), costs.explanation(secret).join("\n")) }
    }

    /// A failure at a place in the source. Its message is the diagnostic's, after `prefix`.
    pub(crate) fn at(&self, prefix: &str, diagnostic: &Diagnostic) -> Failure {
        let sources = &self.tested.program.sources;
        let failure = |diagnostic: &Diagnostic| {
            let rendered = diagnostic.render(sources, Colour::Off);
            let details = rendered.split_once('\n').map_or("", |(_, rest)| rest).to_owned();
            let place = diagnostic.span().map(|span| place_of(sources, span));
            Failure { place, ..Failure::new(format!("{prefix}{}", diagnostic.message), details) }
        };
        let for_student = Some(Box::new(failure(&censored(diagnostic, sources, &self.secret))));
        Failure { for_student, ..failure(diagnostic) }
    }
}

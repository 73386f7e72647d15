//! Finding the files that a program must be linked with, among those that lie beside it.

use std::collections::BTreeSet;

use asmlab_core::text::quoted;
use asmlab_core::{AssembleOptions, Diagnostic, RawFile};

use crate::{Build, Project};

/// Each is an assembly.
const MOST_TRIALS: usize = 64;

pub struct Linking {
    /// The program's own files, and then those that it needs.
    pub files: Vec<RawFile>,
    /// An error for each name that several files could supply. None of those is chosen.
    pub doubts: Vec<Diagnostic>,
}

/// An error, as its file's name, its offset and the text that it marks.
type Error = (String, u32, String);

impl Project<'_> {
    /// Adds each of `others` that is the only one to mend an error, as a file does that has a missing global label.
    pub fn linked_with(&self, others: &[RawFile]) -> Linking {
        let (mut files, mut trials) = (self.files.to_vec(), 0..MOST_TRIALS);
        let mut doubts = Vec::new();
        while !others.is_empty()
            && let Some(build) = self.trial(&files)
        {
            let errors = errors_of(&build);
            let is_promising = |other: &&RawFile| {
                let text = other.text();
                build.program.sources.files().all(|(_, used)| used.name != other.name)
                    && errors.iter().any(|(.., word)| text.contains(word))
            };
            let tried = others.iter().filter(is_promising).zip(&mut trials).filter_map(|(other, _)| {
                Some((other, errors_of(&self.trial(&[&files[..], std::slice::from_ref(other)].concat())?)))
            });
            let (tried, before) = (Vec::from_iter(tried), files.len());
            doubts.clear();
            for error in &errors {
                match Vec::from_iter(
                    tried.iter().filter(|(_, left)| !left.contains(error)).map(|(it, _)| *it),
                )[..]
                {
                    [only] if files.iter().all(|file| file.name != only.name) => files.push(only.clone()),
                    [one, other, ..] => {
                        let name = quoted(&error.2);
                        doubts.push(Diagnostic::unplaced(format!(
                            "{name} is in both {} and {}",
                            one.name, other.name
                        )));
                    }
                    _ => {}
                }
            }
            if files.len() == before {
                break;
            }
        }
        doubts.dedup();
        Linking { files, doubts }
    }

    fn trial(&self, files: &[RawFile]) -> Option<Build> {
        Project { files, ..*self }.build(AssembleOptions::default()).ok()
    }
}

fn errors_of(Build { program, diagnostics, .. }: &Build) -> BTreeSet<Error> {
    let spans = diagnostics.iter().filter(|it| it.is_error()).filter_map(Diagnostic::span);
    let sources = &program.sources;
    spans
        .map(|span| (sources.file(span.file).name.clone(), span.start, sources.text(span).to_owned()))
        .collect()
}

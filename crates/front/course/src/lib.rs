//! Specs and submissions on disk: finding them, testing them, and grading a class into a folder.

mod archive;
mod bundle;
mod claim;
mod discover;
mod grading;
mod handout;
mod plan;
mod submission;
mod testing;

use asmlab_grade::Choices;
use asmlab_project::Settings;

pub use self::grading::{Grading, for_each_work};
pub use self::handout::write_handout;
pub use self::plan::Audience;
pub use self::testing::Testing;

/// What the command line says about how programs are judged.
pub struct Judging {
    pub choices: Choices,
    /// They overrule a spec's.
    pub settings: Settings,
}

impl Judging {
    /// The words after `asmlab test` that judge a submission, or else the spec's own program, in the same way.
    fn words(&self, spec: String, submission: Option<String>) -> Vec<String> {
        let mut words: Vec<_> = [spec].into_iter().chain(self.settings.flags()).collect();
        words.extend(
            self.choices.max_steps.iter().flat_map(|steps| ["--max-steps".into(), steps.to_string()]),
        );
        words.extend(self.choices.check.then(|| "--check".to_owned()));
        words.extend(submission.into_iter().flat_map(|path| ["--program".to_owned(), path]));
        words
    }
}

//! Finding the program in what a student has handed in.

use std::path::{Path, PathBuf};

use asmlab_core::{MemoryLoader, RawFile, Target};
use asmlab_grade::{Choices, Suite, Work};
use asmlab_system::folder::Folder;
use asmlab_system::paths::readable;

use crate::archive::is_zip;
use crate::bundle::{Bundle, Entries, Entry, LARGEST_SOURCE, entries_in, unreadable};
use crate::claim::{Claim, Rivals};
use crate::plan::{Plan, load_all, work};

pub const IS_LINK: &str =
    "it is a link, which could lead to anyone's files: put the work itself in its place";

/// What a student has handed in.
#[derive(Clone)]
pub enum Submission {
    /// A file, a folder or an archive on disk.
    Path(PathBuf),
    /// A file that is the program whatever its name, or an archive.
    File(String, Entry),
    Files {
        entries: Entries,
        has_lost_counters: bool,
    },
    /// Why it may not be read.
    Refused(String),
}

/// Whether a path ends in a link, even with a `/` after it.
pub fn is_link(path: &Path) -> bool {
    path.components().as_path().is_symlink()
}

impl Plan {
    pub fn test_submission(&self, submission: &Submission, choices: &Choices) -> Suite {
        let suite = submission.with_work(&self.claim, &self.rivals, |work, problems| {
            let mut suite = self.spec.test(work, choices);
            problems.iter().for_each(|problem| suite.warn(&format!("{problem}, and was passed over")));
            suite
        });
        suite.unwrap_or_else(|cause| self.spec.refuse(&cause, choices))
    }

    /// The machine for which a submission assembles, if there is one.
    pub fn machine_of(&self, submission: &Submission) -> Option<&'static dyn Target> {
        submission.with_work(&self.claim, &self.rivals, |work, _| self.spec.machine_of(work)).ok()?
    }
}

impl Submission {
    /// `act` also learns why any archive beside the program could not be opened.
    pub(crate) fn with_work<T>(
        &self,
        claim: &Claim,
        rivals: &Rivals,
        act: impl FnOnce(&Work, &[String]) -> T,
    ) -> Result<T, String> {
        let bundle = match self {
            Self::Refused(cause) => return Err(cause.clone()),
            Self::Path(path) if is_link(path) => return Err(IS_LINK.to_owned()),
            Self::Path(path) if path.is_dir() => {
                let folder = Folder::open(path, "submission").map_err(unreadable)?;
                let mut bundle = Bundle::new(entries_in(&folder).map_err(unreadable)?);
                bundle.folder = Some(folder);
                bundle
            }
            Self::Path(path) => {
                let name = readable(path.file_name().unwrap_or_default());
                return Self::File(name, Entry::Disk(path.clone())).with_work(claim, rivals, act);
            }
            Self::File(name, entry) if is_zip(name) => Bundle::new(vec![(name.clone(), entry.clone())]),
            Self::File(name, entry) => {
                claim.check_uncontested(name, std::slice::from_ref(name), rivals)?;
                let file = RawFile::new(name, entry.read(name, LARGEST_SOURCE)?);
                // The files beside it are other students'.
                return Ok(act(&work(vec![file], &MemoryLoader::default())?, &[]));
            }
            Self::Files { entries, has_lost_counters } => {
                let mut bundle = Bundle::new(entries.clone());
                bundle.has_lost_counters = *has_lost_counters;
                bundle
            }
        };
        let chosen = claim.choose(&bundle.names(), rivals);
        // The program may well be in the archive that cannot be opened, so no other source stands in for it.
        let is_sure = chosen.as_ref().is_ok_and(|names| claim.nearly_names(&names[0]));
        if let Some(problem) = bundle.problems.first().filter(|_| !is_sure) {
            return Err(problem.clone());
        }
        Ok(act(&work(load_all(&bundle, &chosen?)?, &bundle)?, &bundle.problems))
    }
}

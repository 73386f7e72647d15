//! Finding the program in what a student has handed in.

use std::path::Path;

use asmlab_core::text::quoted;
use asmlab_core::{Loader, MemoryLoader, RawFile, Target};
use asmlab_grade::{Choices, Suite, Work};
use asmlab_system::disk;
use asmlab_system::folder::Folder;
use asmlab_system::paths::{file_name, readable};

use super::plan::{Plan, load_all, work};

/// The most bytes in a file that is handed in.
const LARGEST_SUBMISSION: u64 = 4 << 20;

pub const IS_LINK: &str =
    "it is a link, which could lead to anyone's files: put the work itself in its place";

/// Whether a path ends in a link, even with a `/` after it.
pub fn is_link(path: &Path) -> bool {
    path.components().as_path().is_symlink()
}

impl Plan {
    /// Tests a file or a folder that someone has handed in.
    pub fn test_submission(&self, path: &Path, choices: &Choices) -> Suite {
        let suite = self.with_work(path, |work| self.spec.test(work, choices));
        suite.unwrap_or_else(|cause| self.spec.refuse(&cause, choices))
    }

    /// The machine for which a submission assembles, if there is one.
    pub fn machine_of(&self, path: &Path) -> Option<&'static dyn Target> {
        self.with_work(path, |work| self.spec.machine_of(work)).ok()?
    }

    fn with_work<T>(&self, path: &Path, act: impl FnOnce(&Work) -> T) -> Result<T, String> {
        if is_link(path) {
            return Err(IS_LINK.to_owned());
        }
        let unreadable = |error| format!("it cannot be read: {error}");
        if !path.is_dir() {
            let name = readable(path.file_name().unwrap_or_default());
            self.claim.check_uncontested(&name, std::slice::from_ref(&name), &self.rivals)?;
            check_size(path)?;
            let file = RawFile::new(name, disk::read(path).map_err(unreadable)?.bytes);
            // The files beside it are other students'.
            return Ok(act(&work(vec![file], &MemoryLoader::default())?));
        }
        let folder = Folder::open(path, "submission").map_err(unreadable)?;
        let names = self.claim.choose(&folder.files().map_err(unreadable)?, &self.rivals)?;
        names.iter().try_for_each(|name| check_size(&folder.locate("", name)))?;
        Ok(act(&work(load_all(&folder, &names)?, &Handed(folder))?))
    }
}

/// A student's folder, whose included files are held to the same size as the program.
struct Handed(Folder);

impl Loader for Handed {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let path = self.0.locate(including, name);
        self.0.within(&path).map_or(Ok(()), |_| check_size(&path))?;
        self.0.load(including, name)
    }
}

fn check_size(path: &Path) -> Result<(), String> {
    let facts = path.metadata().map_err(|error| format!("it cannot be read: {error}"))?;
    match facts.len() {
        _ if !facts.is_file() => Err("it is not a file".to_owned()),
        0..=LARGEST_SUBMISSION => Ok(()),
        _ => Err(format!("{} is larger than {} MiB", quoted(&file_name(path)), LARGEST_SUBMISSION >> 20)),
    }
}

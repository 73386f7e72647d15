//! Finding the program in what a student has handed in.

use std::path::Path;

use asmlab_core::text::quoted;
use asmlab_core::{Loader, MemoryLoader, RawFile};
use asmlab_grade::{Choices, Suite};

use super::discover::{is_source, prefer_sources, stem};
use super::plan::{Plan, load_all};
use crate::cli::folder::Folder;
use crate::cli::load::{self, file_name};

/// The most bytes in a file that is handed in.
const LARGEST_SUBMISSION: u64 = 4 << 20;

impl Plan {
    /// Tests a file or a folder that someone has handed in.
    pub fn test_submission(&self, path: &Path, choices: &Choices) -> Suite {
        if path.is_symlink() && self.is_teachers(path) {
            return self.spec.refuse("it is a link to the teacher's files", choices);
        }
        if !path.is_dir() {
            // The files beside it are other students'.
            let file = check_size(path).and_then(|()| load::read(path).map_err(|error| error.to_string()));
            let files = file.map(|file| vec![RawFile::new(file_name(path), file.bytes)]);
            return self.test_files(files, &MemoryLoader::default(), choices);
        }
        match Folder::open(path, "submission") {
            Ok(folder) => self.test_files(self.program_in(&folder), &Handed(folder), choices),
            Err(error) => self.spec.refuse(&format!("it cannot be read: {error}"), choices),
        }
    }

    /// Whether `path` leads to the spec's folder, to one around it, or to the solution.
    fn is_teachers(&self, path: &Path) -> bool {
        let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        let names = self.spec.reference.iter().chain(&self.spec.program);
        let mut own = names.map(|name| self.folder.path.join(name)).chain([self.path.clone()]);
        real(path).is_some_and(|linked| own.any(|own| real(&own).is_some_and(|own| own.starts_with(&linked))))
    }

    /// Whether the program's first file has this name.
    fn is_program(&self, name: &str) -> bool {
        match self.spec.program.first() {
            Some(wanted) => name.eq_ignore_ascii_case(&file_name(wanted.as_ref())),
            None => self.is_named_after_spec(name),
        }
    }

    /// The program in a folder: under its name at any depth, or else the only file that could be it.
    fn program_in(&self, folder: &Folder) -> Result<Vec<RawFile>, String> {
        let files = folder.files().map_err(|error| format!("it cannot be read: {error}"))?;
        let nearest = |is_wanted: &dyn Fn(&str) -> bool| {
            let depth = |path: &&String| path.matches('/').count();
            let found = || files.iter().filter(|path| is_wanted(&file_name(path.as_ref())));
            let least = found().map(|path| depth(&path)).min();
            found().filter(|path| Some(depth(path)) == least).cloned().collect::<Vec<_>>()
        };
        let choose = |wanted: &str, found: Vec<String>| match &found[..] {
            [only] => Ok(only.clone()),
            [] if files.is_empty() => Err("the folder is empty".to_owned()),
            [] => Err(format!("there is no file {} among {}", quoted(wanted), quoted(&files.join(", ")))),
            _ => Err(format!("{} could be any of {}", quoted(wanted), quoted(&found.join(", ")))),
        };
        let first = self.spec.program.first().cloned().unwrap_or_else(|| stem(&self.path));
        let misnamed = format!("{}.", stem(first.as_ref()).to_lowercase());
        let mut found = nearest(&|name| self.is_program(name));
        if found.is_empty() && self.spec.program.len() <= 1 {
            found = files.iter().filter(|path| is_source(path.as_ref())).cloned().collect();
        }
        if found.is_empty() {
            found = nearest(&|name| {
                name.to_lowercase().starts_with(&misnamed) && name.to_lowercase().ends_with(".txt")
            });
        }
        prefer_sources(&mut found);
        let mut names = vec![choose(&first, found)?];
        for wanted in self.spec.program.iter().skip(1) {
            names.push(choose(
                wanted,
                nearest(&|name| name.eq_ignore_ascii_case(&file_name(wanted.as_ref()))),
            )?);
        }
        names.iter().try_for_each(|name| check_size(&folder.path.join(name)))?;
        load_all(folder, &names)
    }

    /// Whether a folder is one student's, and not a class's: it holds the program, and no other source or copy.
    pub fn is_one_students(&self, path: &Path) -> bool {
        let files =
            Folder::open(path, "submission").ok().and_then(|folder| folder.files().ok()).unwrap_or_default();
        let is_own = |name: &String| {
            self.is_program(name) || self.spec.program.iter().any(|own| own.eq_ignore_ascii_case(name))
        };
        let mut sources: Vec<_> = files.into_iter().filter(|name| is_source(name.as_ref())).collect();
        prefer_sources(&mut sources);
        !sources.is_empty() && sources.iter().all(|name| !name.contains('/') && is_own(name))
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

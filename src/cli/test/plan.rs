//! A spec on disk, and the programs that it is run on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use asmlab_core::text::quoted;
use asmlab_core::{Loader, MemoryLoader, RawFile};
use asmlab_grade::{Choices, Spec, Status, Suite, Work};

use super::discover::{Simple, is_source, stem};
use crate::cli::folder::Folder;
use crate::cli::load::{self, SourceErrors};
use crate::cli::messages;

/// The most bytes in a file that is handed in.
const LARGEST_SUBMISSION: u64 = 4 << 20;

pub struct Plan {
    pub spec: Spec,
    /// The spec's file, or the program's in the simple form.
    pub path: PathBuf,
    folder: Folder,
}

impl Plan {
    pub fn read(path: &Path) -> Result<Self> {
        let failure = || format!("cannot read {}", path.display());
        let (file, folder) =
            (load::read(path).with_context(failure)?, Folder::around(path, "spec").with_context(failure)?);
        let spec = Spec::read(&file, &folder).map_err(|error| {
            messages::show(&error.diagnostic, &error.sources);
            SourceErrors
        })?;
        Ok(Self { spec, path: path.to_owned(), folder })
    }

    pub fn simple(Simple { source, runs }: Simple) -> Result<Self> {
        let read =
            |path: &PathBuf| load::read(path).with_context(|| format!("cannot read {}", path.display()));
        let run = |(input, output): &(Option<PathBuf>, PathBuf)| {
            let name = output.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            Ok((name, input.as_ref().map(read).transpose()?, read(output)?))
        };
        let runs = runs.iter().map(run).collect::<Result<_>>()?;
        let mut spec = Spec::simple(&file_name(&source), runs).map_err(Error::msg)?;
        spec.title = source.display().to_string();
        Ok(Self { spec, folder: Folder::around(&source, "program")?, path: source })
    }

    /// Tests the program that lies beside the spec, or the reference solution if there is none.
    pub fn test_own(&self, choices: &Choices) -> Suite {
        let mut names = self.spec.program.clone();
        if names.is_empty() {
            let beside = load::file_names(&self.folder.path).unwrap_or_default();
            names.extend(beside.into_iter().find(|name| self.is_named_after_spec(name)));
        }
        let is_there = names.first().is_some_and(|name| self.folder.locate("", name).exists());
        if !is_there && !self.spec.reference.is_empty() {
            messages::plain(&format!("note: testing the reference solution of {}", self.path.display()));
            names.clone_from(&self.spec.reference);
        }
        if names.is_empty() {
            let cause = format!("there is no program {}: name one with `program`", quoted(&stem(&self.path)));
            return self.spec.refuse(&cause, choices);
        }
        self.test_files(load_all(&self.folder, &names), &self.folder, choices)
    }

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

    fn test_files(
        &self,
        files: Result<Vec<RawFile>, String>,
        folder: &dyn Loader,
        choices: &Choices,
    ) -> Suite {
        match files {
            Ok(files) => self.spec.test(&Work { files, folder }, choices),
            Err(cause) => self.spec.refuse(&cause, choices),
        }
    }

    /// Whether `path` leads to the spec's folder, to one around it, or to the solution.
    fn is_teachers(&self, path: &Path) -> bool {
        let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        let names = self.spec.reference.iter().chain(&self.spec.program);
        let mut own = names.map(|name| self.folder.path.join(name)).chain([self.path.clone()]);
        real(path).is_some_and(|linked| own.any(|own| real(&own).is_some_and(|own| own.starts_with(&linked))))
    }

    fn is_named_after_spec(&self, name: &str) -> bool {
        is_source(name.as_ref()) && stem(name.as_ref()).eq_ignore_ascii_case(&stem(&self.path))
    }

    /// Whether the program's first file has this name.
    pub fn is_program(&self, name: &str) -> bool {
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

fn load_all(folder: &Folder, names: &[String]) -> Result<Vec<RawFile>, String> {
    let load = |name: &String| {
        folder.load("", name).map_err(|cause| format!("cannot read {}: {cause}", quoted(name)))
    };
    names.iter().map(load).collect()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Gives each failure the command that repeats it: `asmlab test`, these words, and the test's name.
pub fn add_commands(suite: &mut Suite, words: &[String]) {
    let is_whole = suite.problem.is_some();
    for test in suite.tests.iter_mut().filter(|test| test.status != Status::Passed) {
        let only = (!is_whole).then(|| ["--only".to_owned(), test.name.clone()]);
        let case = test.failed_case.map(|case| ["--case".to_owned(), case.to_string()]);
        let words = words.iter().cloned().chain(only.into_iter().chain(case).flatten());
        let quoted = words.map(|word| shlex::try_quote(&word).map(String::from).unwrap_or_default());
        let command = format!("asmlab test {}", quoted.collect::<Vec<_>>().join(" "));
        test.reproduce = Some(asmlab_core::text::printable(&command).into_owned());
    }
}

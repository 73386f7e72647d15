//! A spec on disk, and the programs that it is run on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use asmlab_core::text::quoted;
use asmlab_core::{Loader, RawFile};
use asmlab_grade::{Choices, Spec, Status, Suite, Work};

use super::discover::{Simple, is_source, prefer_sources, stem};
use crate::cli::folder::Folder;
use crate::cli::load::{self, SourceErrors, file_name};
use crate::cli::messages;
use crate::cli::output::guard;

const ZIP_MARK: &[u8] = b"PK\x03\x04";

pub struct Plan {
    pub spec: Spec,
    /// The spec's file, or the program's in the simple form.
    pub path: PathBuf,
    pub(super) folder: Folder,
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
        spec.program
            .iter()
            .for_each(|name| guard::note_input(&folder.locate("", name), guard::Input::Source));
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
            names = load::file_names(&self.folder.path).unwrap_or_default();
            names.retain(|name| self.is_named_after_spec(name));
            prefer_sources(&mut names);
            names.truncate(1);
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

    /// Tests the reference solution, if there is one.
    pub fn test_reference(&self, choices: &Choices) -> Option<Suite> {
        let names = Some(&self.spec.reference).filter(|names| !names.is_empty())?;
        Some(self.test_files(load_all(&self.folder, names), &self.folder, choices))
    }

    pub(super) fn test_files(
        &self,
        files: Result<Vec<RawFile>, String>,
        folder: &dyn Loader,
        choices: &Choices,
    ) -> Suite {
        match files {
            Ok(files) if files.iter().any(|file| file.bytes.starts_with(ZIP_MARK)) => {
                self.spec.refuse("it is a zip archive or a Word file, and no source: unpack it", choices)
            }
            Ok(files) => self.spec.test(&Work { files, folder }, choices),
            Err(cause) => self.spec.refuse(&cause, choices),
        }
    }

    pub(super) fn is_named_after_spec(&self, name: &str) -> bool {
        is_source(name.as_ref()) && stem(name.as_ref()).eq_ignore_ascii_case(&stem(&self.path))
    }
}

pub(super) fn load_all(folder: &Folder, names: &[String]) -> Result<Vec<RawFile>, String> {
    let load = |name: &String| {
        folder.load("", name).map_err(|cause| format!("cannot read {}: {cause}", quoted(name)))
    };
    names.iter().map(load).collect()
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

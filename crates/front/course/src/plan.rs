//! A spec on disk, and the programs that it is run on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use asmlab_compiler::CrossCompiler;
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Loader, RawFile, Sources, Target};
use asmlab_grade::{Choices, Spec, Status, Suite, TestResult, Work};
use asmlab_project::tables::Mistake;
use asmlab_project::{Compiler, Settings};
use asmlab_system::disk;
use asmlab_system::folder::Folder;
use asmlab_system::messages::{self, SourceErrors};
use asmlab_system::output::guard;
use asmlab_system::paths::readable;

use super::claim::{Claim, Rivals};
use super::discover::{SPEC_ENDING, Simple, is_c, is_source, prefer_sources, stem};

const COMPILER: Option<&dyn Compiler> = Some(&CrossCompiler::Confined);
const ZIP_MARK: &[u8] = b"PK\x03\x04";

/// Who reads our messages. A student sees no line of a spec or of a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Teacher,
    Student,
}

/// A spec that has been read, with all that is needed to find its program in a folder or a submission.
pub struct Plan {
    pub spec: Spec,
    /// The spec's file, or the program's in the simple form.
    pub path: PathBuf,
    pub claim: Claim,
    pub(crate) rivals: Rivals,
    pub(crate) folder: Folder,
    audience: Audience,
}

impl Plan {
    pub fn read(path: &Path, audience: Audience, flags: &Settings) -> Result<Self> {
        let failure = || format!("cannot read {}", path.display());
        let (file, folder) =
            (disk::read(path).with_context(failure)?, Folder::around(path, "spec").with_context(failure)?);
        let mut spec = Spec::read(&file, &folder, flags, &|name| offered(name, &folder, flags), COMPILER)
            .map_err(|error| audience.tell(&error))?;
        for warning in spec.warnings.iter().filter(|_| audience == Audience::Teacher) {
            messages::plain(&format!("{warning}\n"));
        }
        if spec.program.is_empty() {
            spec.program.extend(c_program_of(path, &folder, &spec.reference));
        }
        Self::new(spec, path.to_owned(), folder, audience)
    }

    pub fn simple(Simple { source, runs }: Simple, flags: &Settings) -> Result<Self> {
        let read = |path: &PathBuf| disk::read_named(path);
        let run = |(input, output): &(Option<PathBuf>, PathBuf)| {
            let name = readable(output.file_stem().unwrap_or_default());
            Ok((name, input.as_ref().map(read).transpose()?, read(output)?))
        };
        let runs = runs.iter().map(run).collect::<Result<_>>()?;
        let (folder, name) =
            (Folder::around(&source, "program")?, readable(source.file_name().unwrap_or_default()));
        let mut spec = Spec::simple(&name, runs, flags, &|name| offered(name, &folder, flags), COMPILER);
        spec.title = source.display().to_string();
        Self::new(spec, source, folder, Audience::Teacher)
    }

    fn new(spec: Spec, path: PathBuf, folder: Folder, audience: Audience) -> Result<Self> {
        spec.find_compiler().map_err(Error::msg)?;
        for name in &spec.program {
            guard::note_input(&folder.locate("", name), guard::Input::Source);
        }
        let claim = Claim::new(&path, &spec.program);
        Ok(Self { claim, rivals: Rivals::default(), spec, path, folder, audience })
    }

    /// Makes known the specs beside this one, and those that a submission must answer besides.
    pub fn meet_rivals(&mut self, tested: Vec<Claim>) {
        self.rivals = Rivals { beside: self.specs_beside(), tested };
    }

    fn specs_beside(&self) -> Vec<Claim> {
        let claim = |name: &String| {
            let program = Spec::program_in(&self.folder.load("", name).ok()?)?;
            Some(Claim::new(&self.folder.locate("", name), &program))
        };
        let names = disk::file_names(&self.folder.path).unwrap_or_default();
        names.iter().filter(|name| name.to_lowercase().ends_with(SPEC_ENDING)).filter_map(claim).collect()
    }

    /// The machine that the spec names, or else the one that the program beside it is for.
    pub fn own_machine(&self) -> Option<&'static dyn Target> {
        self.spec.machine().or_else(|| {
            let files = load_all(&self.folder, &self.own_program().ok()??).ok()?;
            self.spec.machine_of(&work(files, &self.folder).ok()?)
        })
    }

    /// Gives a spec that has no machine this one, and refuses it if it does not suit that.
    pub fn settle_on(&mut self, machine: Option<&'static dyn Target>) -> Result<()> {
        match machine.filter(|_| self.spec.machine().is_none()) {
            Some(machine) => Ok(self.spec.settle_on(machine).map_err(|error| self.audience.tell(&error))?),
            None => Ok(()),
        }
    }

    /// A test that the teacher's own solution fails would cost the right answers their points.
    pub fn check_reference(&self, choices: &Choices, consequence: &str) -> Result<()> {
        // `--check` asks more of the class than the spec does of its solution.
        let choices = Choices { check: false, ..choices.clone() };
        let Some(suite) = self.spec.test_reference(&choices) else { return Ok(()) };
        suite.warnings.iter().for_each(|warning| messages::plain(&format!("{warning}\n")));
        let Some(failed) = suite.tests.iter().find(|test| test.status != Status::Passed) else {
            return Ok(());
        };
        let error =
            Diagnostic::unplaced(format!("the reference solution fails the test {}", quoted(&failed.name)))
                .with_note(format!("{}\n{}", failed.message, failed.details).trim_end())
                .with_help(format!(
                    "mend that test in {}, or the solution; {consequence}",
                    self.path.display()
                ));
        Err(messages::refuse(&error, &Sources::default()))
    }

    /// Tests the program that lies beside the spec, or the reference solution if there is none.
    pub fn test_own(&self, choices: &Choices) -> Suite {
        let test = |names: Vec<String>| {
            Ok(self.spec.test(&work(load_all(&self.folder, &names)?, &self.folder)?, choices))
        };
        let reference = || {
            let suite = self.spec.test_reference(choices);
            suite.inspect(|_| {
                messages::plain(&format!("note: testing the reference solution of {}", self.path.display()))
            })
        };
        let missing = || format!("there is no program {} beside the spec", quoted(self.claim.first()));
        let suite =
            self.own_program().and_then(|names| names.map_or_else(|| reference().ok_or_else(missing), test));
        suite.unwrap_or_else(|cause| self.spec.refuse(&cause, choices))
    }

    /// The files of the program beside the spec, unless nothing there could be it.
    fn own_program(&self) -> Result<Option<Vec<String>>, String> {
        let (program, claim) = (&self.spec.program, &self.claim);
        let is_there = |name: &String| self.folder.locate("", name).symlink_metadata().is_ok();
        // A later file may be one that the program shares with the reference solution.
        if program.first().is_some_and(is_there)
            || program.iter().any(|name| is_there(name) && !self.spec.uses(name))
        {
            return Ok(Some(program.clone()));
        }
        let rivals = Rivals { beside: self.specs_beside(), tested: Vec::new() };
        let home = Path::new(claim.first()).parent().unwrap_or(Path::new(""));
        let names = disk::file_names(&self.folder.path.join(home)).unwrap_or_default();
        let mut names: Vec<_> =
            names.iter().map(|name| home.join(name).to_string_lossy().into_owned()).collect();
        names.retain(|name| !self.spec.uses(name) && !claim.yields(name, &rivals) && claim.resembles(name));
        let mut best = names.clone();
        let has_exact = names.iter().any(|name| claim.is_first(name));
        best.retain(|name| if has_exact { claim.is_first(name) } else { claim.nearly_names(name) });
        prefer_sources(&mut best);
        match (&best[..], &names[..]) {
            (_, []) => Ok(None),
            ([only], _) => Ok(Some([only].into_iter().chain(program.iter().skip(1)).cloned().collect())),
            _ => Err(format!(
                "{} could be {}: rename the program, or name it with `--program`",
                quoted(claim.first()),
                quoted(&names.join(", "))
            )),
        }
    }
}

impl Audience {
    fn tell(self, error: &Mistake) -> SourceErrors {
        match error.diagnostic.span().filter(|_| self == Self::Student) {
            Some(span) => messages::error(&format!(
                "the spec has a mistake at {}: its teacher can see it without `--student`",
                error.sources.place(span)
            )),
            None => messages::show(&error.diagnostic, &error.sources),
        }
        SourceErrors
    }
}

/// The C file that a spec without a `program` is about, if the sources of its name or else its reference are all C.
fn c_program_of(spec: &Path, folder: &Folder, reference: &[String]) -> Option<String> {
    let mut named = disk::file_names(&folder.path).unwrap_or_default();
    named.retain(|name| is_source(name.as_ref()) && stem(name.as_ref()).eq_ignore_ascii_case(&stem(spec)));
    prefer_sources(&mut named);
    let shown = if named.is_empty() { reference.get(..1)? } else { &named };
    shown.iter().all(|name| is_c(name)).then(|| named.pop().unwrap_or(format!("{}.c", stem(spec))))
}

/// The files in a folder of `include_dirs`. One that holds a spec may hold solutions, and offers nothing.
fn offered(name: &str, beside_spec: &Folder, flags: &Settings) -> Vec<RawFile> {
    let is_flag = flags.include_dirs.iter().any(|given| given == name);
    let path = if is_flag { name.into() } else { beside_spec.locate("", name) };
    let Ok(folder) = Folder::open(&path, "include") else { return Vec::new() };
    let mut names = folder.files().unwrap_or_default();
    if names.iter().any(|name| name.to_lowercase().ends_with(SPEC_ENDING)) {
        return Vec::new();
    }
    names.retain(|name| is_flag || beside_spec.within(&folder.locate("", name)).is_some());
    names.iter().filter_map(|name| folder.load("", name).ok()).collect()
}

pub(crate) fn work(files: Vec<RawFile>, folder: &dyn Loader) -> Result<Work<'_>, String> {
    if files.iter().any(|file| file.bytes.starts_with(ZIP_MARK)) {
        return Err("it is a zip archive or a Word file, and no source: unpack it".to_owned());
    }
    Ok(Work { files, folder })
}

pub(crate) fn load_all(folder: &dyn Loader, names: &[String]) -> Result<Vec<RawFile>, String> {
    names.iter().map(|name| asmlab_grade::load_named(folder, name)).collect()
}

/// Gives each failure the command that repeats it: `asmlab test`, these words, and the test's name.
pub fn add_commands(suite: &mut Suite, words: &[String]) {
    let is_whole = suite.problem.is_some();
    // In a student's results, one entry stands for all the hidden tests.
    let is_summed_up = suite.for_student.is_none();
    let is_named = |test: &TestResult| is_whole || !(is_summed_up && test.hidden);
    for test in suite.tests.iter_mut().filter(|test| test.status != Status::Passed && is_named(test)) {
        let only = (!is_whole).then(|| ["--only".to_owned(), test.name.clone()]);
        let case = test.failed_case.map(|case| ["--case".to_owned(), case.to_string()]);
        let words = words.iter().cloned().chain(only.into_iter().chain(case).flatten());
        let quoted = words.map(|word| shlex::try_quote(&word).map(String::from).unwrap_or_default());
        let command = format!("asmlab test {}", quoted.collect::<Vec<_>>().join(" "));
        test.reproduce = Some(asmlab_core::text::printable(&command).into_owned());
    }
}

//! The specs among a project's files.

use asmlab_core::{Colour, Loader, MemoryLoader, RawFile, plain_path};
use asmlab_grade::{Choices, Spec, Status, Work};
use asmlab_project::Settings;
use asmlab_project::tables::Mistake;

use crate::project::{Start, folder_of};
use crate::protocol::{Diagnostic, Project, SourceLine, TestCase, TestResult, TestResults};
use crate::reading::unplaced;

/// The project's files, as a spec names them.
struct Beside<'s>(&'s str, MemoryLoader);

impl Loader for Beside<'_> {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.1.load(if including.is_empty() { self.0 } else { including }, name)
    }
}

impl Project {
    pub(crate) fn test(&self, name: &str) -> TestResults {
        let suite = match self.with_spec(name, |spec, work| Ok(spec.test(work, &Choices::default()))) {
            Ok(suite) => suite,
            Err(cause) => return TestResults { problem: Some(cause), tests: Vec::new() },
        };
        let result = |test: asmlab_grade::TestResult| TestResult {
            case: TestCase { spec: name.to_owned(), name: test.name, number: test.failed_case.unwrap_or(1) },
            has_passed: test.status == Status::Passed,
            message: test.message,
            details: test.details,
            line: test.place.map(|(file, line)| SourceLine { file, line }),
        };
        TestResults { problem: suite.problem, tests: suite.tests.into_iter().map(result).collect() }
    }

    pub(crate) fn start_case(
        &self,
        TestCase { spec, name, number }: &TestCase,
    ) -> Result<Start, Vec<Diagnostic>> {
        let started = self.with_spec(spec, |spec, work| spec.start_case(work, name, *number));
        // Mistakes in the source are best shown at their places.
        let explained = |cause| {
            Some(self.build()).filter(|(build, _)| build.is_none()).map_or(unplaced(cause), |it| it.1)
        };
        started.map(|(session, files)| Start { session, is_played: false, files }).map_err(explained)
    }

    /// The error is a cause, for a message.
    fn with_spec<T>(
        &self,
        name: &str,
        work: impl FnOnce(&Spec, &Work) -> Result<T, String>,
    ) -> Result<T, String> {
        let (folder, file) = (Beside(name, self.loader()), self.file(name).ok_or("the spec is gone")?);
        let told = |mistake: Box<Mistake>| mistake.diagnostic.render(&mistake.sources, Colour::Off);
        let list = |inner: &str| {
            let start = plain_path(&format!("{}{inner}", folder_of(name))) + "/";
            let within = |file: &RawFile| {
                Some(RawFile { name: file.name.strip_prefix(&start)?.to_owned(), ..file.clone() })
            };
            folder.1.files().filter_map(within).collect()
        };
        let mut spec = Spec::read(&file.raw(), &folder, &Settings::default(), &list, None).map_err(told)?;
        if spec.machine().is_none() {
            spec.settle_on(asmlab_registry::named(&self.machine)?).map_err(told)?;
        }
        work(&spec, &Work { files: self.program_for(&spec, &folder), folder: &folder })
    }

    /// The files that the spec names, or the source of its own name, or else the project's program.
    fn program_for(&self, spec: &Spec, folder: &Beside) -> Vec<RawFile> {
        let stem = folder.0.strip_suffix("test.toml").unwrap_or(folder.0);
        let is_namesake = |name: &str| name.strip_prefix(stem).is_some_and(|rest| !rest.contains(['.', '/']));
        let namesake = self.files.iter().find(|file| file.is_source() && is_namesake(&file.name));
        let own = self.plan().map(|(linking, _)| linking.files).unwrap_or_default();
        let first =
            spec.program.first().map_or(namesake.map(|file| file.raw()), |name| folder.load("", name).ok());
        let rest = spec.program.iter().skip(1).filter_map(|name| folder.load("", name).ok());
        first.or(own.into_iter().next()).into_iter().chain(rest).collect()
    }
}

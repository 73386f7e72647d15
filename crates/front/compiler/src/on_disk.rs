//! Compiling the user's own files where they lie, so that the messages are those of a compiler run by hand.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path};
use std::process::{Command, Stdio};

use asmlab_core::RawFile;
use asmlab_project::{Compiled, Job, SourceKind};
use tempfile::TempDir;

use crate::{Failure, Installed, Outcome, Runner, as_argument, language, words, write_file, write_headers};

/// What the folder of the library's headers is called in messages.
const LIBRARY: &str = "<runtime>";

pub(crate) struct OnDisk<'c> {
    installed: &'static Installed,
    folder: TempDir,
    compiled: &'c mut Compiled,
}

impl<'c> OnDisk<'c> {
    pub(crate) fn new(installed: &'static Installed, compiled: &'c mut Compiled) -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        write_headers(&folder.path().join("include"))?;
        Ok(Self { installed, folder, compiled })
    }

    fn path_of(&self, name: &str) -> String {
        self.folder.path().join(name).to_string_lossy().into_owned()
    }
}

impl Runner for OnDisk<'_> {
    fn installed(&self) -> &'static Installed {
        self.installed
    }

    fn compile(&mut self, job: &Job, source: &RawFile) -> Outcome<Vec<u8>> {
        let headers = self.path_of("include");
        let mut arguments = self.installed.source_flags(job, &headers);
        arguments.push(format!("-fdebug-prefix-map={headers}={LIBRARY}"));
        // GNU's assembler would not look beside the file.
        let beside = Path::new(&source.name).parent().filter(|_| SourceKind::of(source) != SourceKind::C);
        let beside = beside.map(|folder| folder.to_string_lossy().into_owned()).filter(|it| !it.is_empty());
        arguments.extend(
            beside.iter().chain(&job.settings.include_dirs).map(|it| format!("-I{}", as_argument(it))),
        );
        arguments.extend(words(&format!("-c -x {}", language(source))));
        arguments.push(as_argument(&source.name));
        self.run(&[], &arguments)
    }

    fn script(&self, script: &RawFile, _: &mut Vec<RawFile>) -> Outcome<String> {
        Ok(as_argument(&script.name))
    }

    fn run(&mut self, inputs: &[RawFile], arguments: &[String]) -> Outcome<Vec<u8>> {
        inputs.iter().try_for_each(|file| write_file(self.path_of(&file.name).as_ref(), &file.bytes))?;
        let located = |argument: &String| match inputs.iter().any(|file| file.name == *argument) {
            true => self.path_of(argument),
            false => argument.clone(),
        };
        let made = self.path_of("program");
        let mut command = Command::new(&self.installed.path);
        // Whoever shows the messages takes the colours out where they are not wanted.
        command.args(arguments.iter().map(located)).args(["-fdiagnostics-color=always", "-o", &made]);
        let output = command.stdin(Stdio::null()).output()?;
        let messages = String::from_utf8_lossy(&output.stderr).replace(&self.path_of("include"), LIBRARY);
        self.compiled.messages +=
            &messages.replace(&format!("{}{MAIN_SEPARATOR}", self.folder.path().display()), "");
        if output.status.success() { Ok(fs::read(made)?) } else { Err(Failure::Reported) }
    }
}

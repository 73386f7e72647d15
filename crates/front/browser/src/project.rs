//! Building and starting the playground's project.

use asmlab_book::Detached;
use asmlab_core::encoding::{self, UTF_8, bytes_of};
use asmlab_core::text::quoted;
use asmlab_core::{AssembleOptions, BootOptions, Encoding, MemoryLoader, RawFile, Sources, Span};
use asmlab_project::{Build, ProjectFile, Settings};
use asmlab_session::{MemoryFiles, QueueHost, Session};

use crate::blocks;
use crate::protocol::{Diagnostic, Project, SourceFile};
use crate::reading::{diagnostics, unplaced};

impl SourceFile {
    pub(crate) fn raw(&self) -> RawFile {
        let own = self.encoding().and_then(|encoding| Some((encoding, bytes_of(encoding, &self.text)?)));
        let (encoding, bytes) = own.unwrap_or((UTF_8, self.text.as_bytes().into()));
        RawFile { encoding: Some(encoding), ..RawFile::new(&self.name, bytes) }
    }

    fn encoding(&self) -> Option<&'static Encoding> {
        encoding::named(self.encoding.as_deref()?).ok().map(Encoding::output_encoding)
    }

    /// The first character that its encoding lacks, which would change the bytes of all its strings.
    fn misfit(&self, sources: &Sources) -> Option<asmlab_core::Diagnostic> {
        let encoding = self.encoding().filter(|&encoding| bytes_of(encoding, &self.text).is_none())?;
        let (id, source) = sources.files().find(|(_, source)| source.name == self.name)?;
        let mut beyond_ascii = source.text.match_indices(|character: char| !character.is_ascii());
        let (start, character) =
            beyond_ascii.find(|(_, character)| bytes_of(encoding, character).is_none())?;
        let message = format!("this file is in {}, which has no {}", encoding.name(), quoted(character));
        let error = asmlab_core::Diagnostic::error(Span::new(id, start..start + character.len()), message);
        Some(error.with_help("remove it, or convert the file to UTF-8 under ⋯"))
    }
}

impl Project {
    /// The program unless there are errors, and all the diagnostics.
    pub(crate) fn build(&self) -> (Option<Build>, Vec<Diagnostic>) {
        match self.plan_with_models() {
            Ok((files, settings)) => self.build_from(&files, &settings),
            Err(errors) => (None, errors),
        }
    }

    /// The same for some sources, which may include any of the project's files.
    pub(crate) fn build_from(
        &self,
        files: &[RawFile],
        settings: &Settings,
    ) -> (Option<Build>, Vec<Diagnostic>) {
        let (loader, block) = (self.loader(), self.block().ok().flatten());
        let needs = AssembleOptions { assumes_usual_dialect: block.is_some(), ..AssembleOptions::default() };
        match (asmlab_project::Project { files, loader: &loader, settings }).build(needs) {
            Ok(mut build) => {
                let misfits = self.files.iter().filter_map(|file| file.misfit(&build.program.sources));
                build.diagnostics.extend(misfits);
                let shown = diagnostics(&build.diagnostics, &build.program.sources);
                (Some(build).filter(|build| !build.has_errors()), shown)
            }
            Err(refusal) => (None, unplaced(refusal.cause)),
        }
    }

    pub(crate) fn loader(&self) -> MemoryLoader {
        let (mut loader, block) = (MemoryLoader::default(), self.block().ok().flatten());
        let binaries = block.iter().flat_map(Detached::binaries);
        self.files.iter().map(SourceFile::raw).chain(binaries).for_each(|file| loader.insert(file));
        loader
    }

    fn plan_with_models(&self) -> Result<(Vec<RawFile>, Settings), Vec<Diagnostic>> {
        let (files, mut settings) = self.plan()?;
        self.set_models(&mut settings).map_err(unplaced)?;
        Ok((files, settings))
    }

    /// The sources, and the settings that the files give.
    pub(crate) fn plan(&self) -> Result<(Vec<RawFile>, Settings), Vec<Diagnostic>> {
        let machine = asmlab_registry::named(&self.machine).map_err(unplaced)?;
        let settings = self
            .block()
            .and_then(|block| block.map_or(Ok(Settings::for_machine(machine)), |it| it.settings(machine)));
        let settings = settings.map_err(unplaced)?;
        let Some(file) = self.file(ProjectFile::NAME) else {
            return Ok((self.files.iter().take(1).map(SourceFile::raw).collect(), settings));
        };
        let own = ProjectFile::read(&file.raw()).map_err(|it| diagnostics(&[it.diagnostic], &it.sources))?;
        let refuse = |cause: String| unplaced(format!("{} names {cause}", ProjectFile::NAME));
        if let Some(other) = own.settings.machine.filter(|other| other.name() != machine.name()) {
            return Err(refuse(format!("the machine {}, but {} is chosen", other.name(), machine.name())));
        }
        let listed = |name: &String| {
            self.file(name)
                .map(SourceFile::raw)
                .ok_or_else(|| refuse(format!("{}, which is not open", quoted(name))))
        };
        let files = own.program.iter().map(listed).collect::<Result<_, _>>()?;
        Ok((files, Settings { machine: Some(machine), ..own.settings.overruled_by(&settings) }))
    }

    /// A run of the program, and whether a person supplies its input.
    pub(crate) fn start(&self, build: Build, seed: u64) -> Result<(Session, bool), Vec<Diagnostic>> {
        let models = self.plan_with_models()?.1.models;
        if let Some(block) = self.block().map_err(unplaced)? {
            let mut prepared = block.prepare(build).map_err(blocks::problems)?;
            prepared.scenario.models = models;
            return blocks::session_of(&prepared, seed);
        }
        let files = MemoryFiles::default();
        self.files.iter().for_each(|file| files.insert(&file.name, file.raw().bytes));
        let host = QueueHost::new(seed, Box::new(files));
        let options = BootOptions { on_terminal: true, ..BootOptions::default() };
        let mut session =
            Session::boot(build.target, build.program.into(), &options, host).map_err(unplaced)?;
        models.add_to(&mut session).map_err(unplaced)?;
        Ok((session, true))
    }

    pub(crate) fn file(&self, name: &str) -> Option<&SourceFile> {
        self.files.iter().find(|file| file.name == name)
    }

    /// How it is run, if it came from a book.
    fn block(&self) -> Result<Option<Detached>, String> {
        let block = self.file(Detached::FILE).map(|file| serde_json::from_str(&file.text)).transpose();
        block.map_err(|error| format!("{} cannot be read: {error}", Detached::FILE))
    }
}

//! Building and starting the playground's project.

use asmlab_book::Detached;
use asmlab_core::text::quoted;
use asmlab_core::{AssembleOptions, Loader, MemoryLoader, RawFile};
use asmlab_project::{Build, Linking, MainFile, ProjectFile, Refusal, Settings};
use asmlab_session::{MemoryFiles, QueueHost, Session};

use crate::blocks;
use crate::protocol::{Choice, Diagnostic, Project, SourceFile};
use crate::reading::{diagnostics, unplaced};

/// A run at its first instruction.
pub(crate) struct Start {
    pub(crate) session: Session,
    /// Whether a person supplies its input.
    pub(crate) is_played: bool,
    pub(crate) files: MemoryFiles,
}

impl Project {
    /// The program unless there are errors, and all the diagnostics.
    pub(crate) fn build(&self) -> (Option<Build>, Vec<Diagnostic>) {
        let (Linking { files, doubts }, settings) = match self.plan() {
            Ok(plan) => plan,
            Err(errors) => return (None, errors),
        };
        let (build, mut shown) = self.build_from(&files, &settings);
        let doubts =
            doubts.into_iter().map(|it| it.with_help("open the right one, and choose Always link under ⋯"));
        shown.extend(diagnostics(&Vec::from_iter(doubts), &Default::default()));
        (build, shown)
    }

    /// The same for some sources, which may include any of the project's files.
    pub(crate) fn build_from(
        &self,
        files: &[RawFile],
        settings: &Settings,
    ) -> (Option<Build>, Vec<Diagnostic>) {
        match self.built(files, settings) {
            Ok(mut build) => {
                let misfits = self.files.iter().filter_map(|file| file.misfit(&build.program.sources));
                build.diagnostics.extend(misfits);
                let shown = diagnostics(&build.diagnostics, &build.program.sources);
                (Some(build).filter(|build| !build.has_errors()), shown)
            }
            Err(refusal) => (None, unplaced(refusal.cause)),
        }
    }

    /// The program as far as it can be built.
    fn trial(&self) -> Option<Build> {
        self.plan().ok().and_then(|(linking, settings)| self.built(&linking.files, &settings).ok())
    }

    fn built(&self, files: &[RawFile], settings: &Settings) -> Result<Build, Refusal> {
        let needs = AssembleOptions {
            assumes_usual_dialect: self.file(Detached::FILE).is_some(),
            ..AssembleOptions::default()
        };
        asmlab_project::Project { files, loader: &self.loader(), settings }.build(needs)
    }

    pub(crate) fn loader(&self) -> MemoryLoader {
        let (mut loader, block) = (MemoryLoader::default(), self.block().ok().flatten());
        let binaries = block.iter().flat_map(Detached::binaries);
        self.files.iter().map(SourceFile::raw).chain(binaries).for_each(|file| loader.insert(file));
        loader
    }

    /// The files to link, and all the settings.
    pub(crate) fn plan(&self) -> Result<(Linking, Settings), Vec<Diagnostic>> {
        let ((listed, mut settings), loader) = (self.inherited()?, self.loader());
        self.set_own(&mut settings).map_err(unplaced)?;
        let missing =
            |name: &str| unplaced(format!("{} names {}, which is not open", ProjectFile::NAME, quoted(name)));
        let files = listed
            .iter()
            .map(|name| loader.load("", name).map_err(|_| missing(name)))
            .collect::<Result<Vec<_>, _>>()?;
        let Some((first, rest)) = self.files.split_first().filter(|_| files.is_empty()) else {
            return Ok((Linking { files, doubts: Vec::new() }, settings));
        };
        let sources = rest.iter().filter(|file| file.is_source() && first.bytes.is_none());
        let files = Vec::from_iter(
            [first]
                .into_iter()
                .chain(sources.clone().filter(|it| it.linked == Some(true)))
                .map(SourceFile::raw),
        );
        let others = Vec::from_iter(sources.map(SourceFile::raw));
        Ok((
            asmlab_project::Project { files: &files, loader: &loader, settings: &settings }
                .linked_with(&others),
            settings,
        ))
    }

    /// The program that an `asmlab.toml` lists, if there is one, and the settings that it or a book's fence gives.
    pub(crate) fn inherited(&self) -> Result<(Vec<String>, Settings), Vec<Diagnostic>> {
        let machine = asmlab_registry::named(&self.machine).map_err(unplaced)?;
        let settings = self
            .block()
            .and_then(|block| block.map_or(Ok(Settings::for_machine(machine)), |it| it.settings(machine)));
        let settings = settings.map_err(unplaced)?;
        let Some(file) = self.file(ProjectFile::NAME) else { return Ok((Vec::new(), settings)) };
        let own = ProjectFile::read(&file.raw()).map_err(|it| diagnostics(&[it.diagnostic], &it.sources))?;
        if let Some(other) = own.settings.machine.filter(|other| other.name() != machine.name()) {
            let (file, other, chosen) = (ProjectFile::NAME, other.name(), machine.name());
            return Err(unplaced(format!("{file} names the machine {other}, but {chosen} is chosen")));
        }
        Ok((own.program, Settings { machine: Some(machine), ..own.settings.overruled_by(&settings) }))
    }

    pub(crate) fn start(&self, build: Build, seed: u64) -> Result<Start, Vec<Diagnostic>> {
        let (mut settings, files) = (self.inherited()?.1, MemoryFiles::default());
        self.set_own(&mut settings).map_err(unplaced)?;
        if let Some(block) = self.block().map_err(unplaced)? {
            let mut prepared = block.prepare(build).map_err(blocks::problems)?;
            prepared.scenario.models = settings.models;
            // The page puts a block's cards on its own pile, and deals from there.
            let is_played =
                prepared.is_for_playing() || crate::cards::describe_empty(prepared.tested.target).is_some();
            return Ok(Start { session: blocks::session_of(&prepared, seed, is_played)?, is_played, files });
        }
        // The guest's folder is that of the program's first file, and then the top one.
        let folder = self.files.first().map_or("", |first| folder_of(&first.name));
        self.files.iter().for_each(|file| files.insert(&file.name, file.data()));
        for file in self.files.iter().filter(|_| !folder.is_empty()) {
            file.name.strip_prefix(folder).into_iter().for_each(|name| files.insert(name, file.data()));
        }
        let host = QueueHost::new(seed, Box::new(files.clone()));
        let mut session = Session::boot(build.target, build.program.into(), &self.boot_options(), host)
            .map_err(unplaced)?;
        settings.models.add_to(&mut session).map_err(unplaced)?;
        Ok(Start { session, is_played: true, files })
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

/// Which of the files that a user has opened is the program, and the machine that it is for.
pub(crate) fn choose(files: Vec<SourceFile>) -> Choice {
    let raw = Vec::from_iter(files.iter().map(SourceFile::raw));
    let sources = Vec::from_iter((0..files.len()).filter(|&index| files[index].is_source()));
    let mut project = Project { machine: String::new(), files, models: None, settings: None };
    let main = MainFile::among(&raw, &sources, &mut |index, target| {
        // A project's program is its first file.
        project.machine = target.name().to_owned();
        project.files.swap(0, index);
        let build = project.trial();
        project.files.swap(0, index);
        build
    });
    Choice { first: main.index, machine: main.machine.map(|target| target.name()) }
}

/// The folder of a path, with its last slash.
pub(crate) fn folder_of(path: &str) -> &str {
    path.trim_end_matches(|c| c != '/')
}

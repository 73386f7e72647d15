//! From the files that the command line names to a program, with the tool's messages.

use std::path::{Path, PathBuf};

use asmlab_core::{Address, AssembleOptions, Loader, MemoryLoader, Program, RawFile};
use asmlab_mars_dialect::check::{Message, Messages, Origin, Origins, Rules};
use asmlab_project::{Build, Project, Settings};
use asmlab_system::disk;

use super::show::word_at;
use super::{Guest, Job};

const PROJECT_EXTENSIONS: [&str; 2] = ["asm", "s"];

/// Finds included files by the paths that Java gives them. The cause of a failure is that path.
struct Includes;

impl Loader for Includes {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let folder = including.rsplit_once(std::path::is_separator).map_or("", |(folder, _)| folder);
        let path = absolute(&Path::new(&format!("{folder}/")).join(name));
        // Opening a pipe or a terminal would wait for ever.
        Some(Path::new(&path))
            .filter(|path| path.is_file())
            .and_then(|path| disk::read(path).ok())
            .ok_or(path)
    }
}

/// The tool's report of warnings and errors, and the program unless they were fatal.
pub(super) fn assemble(job: &Job) -> (String, Option<(Program, Origins)>) {
    let mut messages = Messages::default();
    let assembled = read(job, &mut messages).and_then(|(files, origins)| {
        let program = encode(job, &files, &origins, &mut messages)?;
        let is_refused = messages.has_errors() || (job.words.warnings_are_errors && messages.has_warnings());
        (!is_refused).then_some((program, origins))
    });
    (messages.to_string(), assembled)
}

fn read(job: &Job, messages: &mut Messages) -> Option<(Vec<RawFile>, Origins)> {
    let paths = paths(job);
    let read = |path: &String| {
        disk::read(path.as_ref()).map_err(|error| Message::unplaced(format!("{path}: {error}")))
    };
    let files =
        paths.iter().map(read).collect::<Result<Vec<_>, _>>().map_err(|error| messages.add(error)).ok()?;
    let main = job.words.files.first().map(|file| absolute(Path::new(file)));
    let main = paths.iter().position(|path| Some(path) == main.as_ref()).unwrap_or(0);
    let rules =
        Rules { original: job.original, is_wide: job.words.is_wide, basic_only: job.words.basic_only };
    rules.read(&files, main, &Includes, &[], messages)
}

/// The files to assemble. The tools pass over a folder, and over a file with no extension.
fn paths(job: &Job) -> Vec<String> {
    let named: Vec<PathBuf> = job.words.files.iter().map(|file| absolute(Path::new(file)).into()).collect();
    let mut found = Vec::new();
    if let Some(folder) = named.first().and_then(|main| main.parent()).filter(|_| job.words.is_project) {
        // The order is the file system's, as it is in the tools, and it decides the addresses.
        let entries: Vec<PathBuf> =
            folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()).collect();
        for wanted in PROJECT_EXTENSIONS {
            let matches =
                |path: &&PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
            found.extend(entries.iter().filter(matches).cloned());
        }
    }
    for path in named.into_iter().skip(job.words.is_project.into()) {
        if !found.contains(&path) {
            found.push(path);
        }
    }
    found
        .iter()
        .filter(|path| path.extension().is_some() && !path.is_dir())
        .map(|path| absolute(path))
        .collect()
}

/// A path as Java shows it: `.` and `..` stay, doubled slashes go, and the rest become the system's separator.
fn absolute(path: &Path) -> String {
    let whole = std::env::current_dir().unwrap_or_default().join(path);
    let mut characters: Vec<char> = whole.to_string_lossy().chars().collect();
    characters.dedup_by(|next, previous| (*previous, *next) == ('/', '/'));
    String::from_iter(characters).replace('/', std::path::MAIN_SEPARATOR_STR)
}

fn encode(job: &Job, files: &[RawFile], origins: &Origins, messages: &mut Messages) -> Option<Program> {
    let facts = job.target.facts();
    let settings = Settings {
        machine: Some(job.target),
        dialect: facts.dialects.first().map(|&native| native.to_owned()),
        layout: Some(facts.layouts[job.words.layout].to_owned()),
        delay_slots: job.words.delay_slots,
        ..Settings::default()
    };
    let options = AssembleOptions { as_original: true, ..AssembleOptions::default() };
    let built = Project { files, loader: &MemoryLoader::default(), settings: &settings }.build(options);
    let Build { mut program, diagnostics, .. } =
        built.map_err(|refusal| messages.add(Message::unplaced(refusal.cause))).ok()?;

    for error in diagnostics.into_iter().filter(|diagnostic| diagnostic.is_error()) {
        messages.add(match error.span().and_then(|span| origins.of(&program, span)) {
            Some(origin) => origin.error(error.message),
            None => Message::unplaced(error.message),
        });
    }
    let main = program.symbols.iter().find(|symbol| symbol.global && symbol.name == "main");
    if let Some(main) = main.filter(|main| job.words.starts_at_main && job.layout().is_text(main.address)) {
        program.entry = main.address;
    }
    Some(program)
}

impl Guest {
    /// The statement behind an instruction that is still as it was assembled, and whether it is its first.
    pub(super) fn statement_at(&self, address: Address) -> Option<(&Origin, bool)> {
        let placed = self.session.program.placed_at(address)?;
        let assembled = self.session.program.bytes_at(address).first_chunk().copied().map(u32::from_le_bytes);
        let is_instruction = placed.content == Some(asmlab_core::Content::Code)
            && assembled == word_at(self.session.machine.as_ref(), address);
        let origin = self.origins.of(&self.session.program, placed.span).filter(|_| is_instruction)?;
        Some((origin, placed.address == address))
    }
}

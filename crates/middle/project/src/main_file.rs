//! Guessing which of the files that a user has opened together is the program.

use asmlab_core::{RawFile, Target};

use crate::{Build, ProjectFile, detect, is_image};

/// Each costs an assembly or several.
const MOST_CANDIDATES: usize = 30;
const START_LABELS: [&str; 4] = ["main", "_start", "__start", "start"];

/// The file that a program starts from.
pub struct MainFile {
    /// Its place among the files.
    pub index: usize,
    /// The machine that it is for, if that can be told.
    pub machine: Option<&'static dyn Target>,
}

/// A source that may be the main file.
struct Candidate {
    index: usize,
    has_code: bool,
    has_start_label: bool,
    /// The names of the other files that it includes or is linked with.
    needs: Vec<String>,
}

impl MainFile {
    /// The first file that an `asmlab.toml` lists. Without one, it is the source that no other needs, and failing
    /// that the one that looks most like a start.
    ///
    /// `sources` are the indices of the sources among `files`. `build` builds the program that starts from one of them.
    pub fn among(
        files: &[RawFile],
        sources: &[usize],
        build: &mut dyn FnMut(usize, &'static dyn Target) -> Option<Build>,
    ) -> Self {
        let project_file = files.iter().find(|file| file.name == ProjectFile::NAME);
        let project = project_file.and_then(|file| ProjectFile::read(file).ok());
        let listed = project.as_ref().and_then(|it| files.iter().position(|file| file.name == it.program[0]));
        let all_sources = Vec::from_iter(sources.iter().map(|&index| files[index].clone()));
        let machine_of = |file: &RawFile| {
            detect(std::slice::from_ref(file), None).or_else(|_| detect(&all_sources, None)).ok()
        };

        let trials = if sources.len() > 1 && listed.is_none() { MOST_CANDIDATES } else { 0 };
        let candidates = Vec::from_iter(sources.iter().take(trials).filter_map(|&index| {
            Some(Candidate::new(index, &files[index], build(index, machine_of(&files[index])?)))
        }));
        // Of equals, the first wins.
        let best = candidates.iter().rev().max_by_key(|it| {
            let name = &files[it.index].name;
            let is_needed = candidates.iter().any(|other| other.needs.contains(name));
            (
                it.has_code,
                !is_needed,
                it.has_start_label,
                name.to_lowercase().contains("main"),
                it.needs.len(),
            )
        });
        let index = listed.or(best.map(|it| it.index)).or(sources.first().copied());
        let index = index.or_else(|| files.iter().position(is_image)).unwrap_or(0);
        let machine = project.and_then(|it| it.settings.machine).or_else(|| machine_of(files.get(index)?));
        Self { index, machine }
    }
}

impl Candidate {
    fn new(index: usize, file: &RawFile, build: Option<Build>) -> Self {
        let is_start = |line: &str| {
            let first_word = line.split([':', ' ', '\t']).find(|word| !word.is_empty());
            first_word.is_some_and(|word| START_LABELS.iter().any(|label| word.eq_ignore_ascii_case(label)))
        };
        let used = build.iter().flat_map(|it| it.program.sources.files()).map(|(_, it)| it.name.clone());
        Self {
            index,
            has_code: build.as_ref().is_some_and(|it| it.has_errors() || !it.program.placed.is_empty()),
            has_start_label: file.text().lines().any(is_start),
            needs: used.filter(|name| *name != file.name).collect(),
        }
    }
}

//! Finding the tests under some paths.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use asmlab_core::image::Format;
use asmlab_project::{SourceKind, has_source_name};
use asmlab_system::disk;
use asmlab_system::folder::Folder;
use asmlab_system::paths::{extension, file_name, is_page, readable};

pub const SPEC_ENDING: &str = ".test.toml";
const BOOK_FRONT: &str = "index.md";

pub enum Found {
    Spec(PathBuf),
    Simple(Simple),
    Book(PathBuf),
}

/// A program, with the input and the expected output of each run.
pub struct Simple {
    pub source: PathBuf,
    pub runs: Vec<(Option<PathBuf>, PathBuf)>,
}

/// Whether a file's name says that it is a program for some machine.
pub fn is_source(path: &Path) -> bool {
    has_source_name(&file_name(path)) || extension(path) == "c" || is_image(path)
}

/// Whether its name says that it was made from a source.
fn is_image(path: &Path) -> bool {
    extension(path) == "elf" || Format::of_extension(&extension(path)).is_some()
}

pub fn is_c(name: &str) -> bool {
    SourceKind::of_name(name) == SourceKind::C
}

/// Leaves out the memory images, which were made from the sources, if there are any sources.
pub fn prefer_sources(names: &mut Vec<String>) {
    let is_image = |name: &String| is_image(name.as_ref());
    if !names.iter().all(is_image) {
        names.retain(|name| !is_image(name));
    }
}

/// A file's name without its extension, or without `.test.toml`.
pub fn stem(path: &Path) -> String {
    let stem = readable(path.file_stem().unwrap_or_default());
    stem.strip_suffix(".test").unwrap_or(&stem).to_owned()
}

/// The tests that `path` stands for: a folder's, a spec's, a book's or a program's.
pub fn discover(path: &Path) -> Result<Vec<Found>> {
    let failure = || format!("cannot read {}", path.display());
    let found = if path.metadata().with_context(failure)?.is_dir() {
        let folder = Folder::open(if path == Path::new(".") { Path::new("") } else { path }, "test")?;
        let files = folder.files().with_context(failure)?;
        among(&files.iter().map(|file| folder.locate("", file)).collect::<Vec<_>>())
    } else if extension(path) == "toml" {
        vec![Found::Spec(path.to_owned())]
    } else if is_page(path) {
        vec![Found::Book(path.to_owned())]
    } else {
        let folder = Folder::around(path, "test")?;
        let beside = disk::file_names(&folder.path).with_context(failure)?;
        let beside = beside.iter().map(|name| folder.locate("", name));
        let files: Vec<_> = beside.filter(|file| !is_source(file) || file == path).collect();
        let is_its_own = |found: &Found| match found {
            Found::Spec(spec) => stem(spec) == stem(path),
            Found::Simple(_) => true,
            Found::Book(_) => false,
        };
        among(&files).into_iter().filter(is_its_own).collect()
    };
    ensure!(
        !found.is_empty(),
        "{} has no tests: a program NAME.s needs NAME.out or NAME{SPEC_ENDING} beside it",
        path.display()
    );
    Ok(found)
}

fn among(files: &[PathBuf]) -> Vec<Found> {
    let key = |path: &Path| readable(path.with_extension("").as_os_str()).to_lowercase();
    let inputs: BTreeMap<_, _> =
        files.iter().filter(|file| extension(file) == "in").map(|file| (key(file), file)).collect();
    let mut sources = BTreeMap::new();
    for source in files.iter().filter(|file| is_source(file)) {
        // An image beside a source of the same name was made from it, and C beside assembly is a sketch of that.
        let rank = |file: &Path| (is_image(file), is_c(&file_name(file)));
        sources
            .entry(key(source))
            .and_modify(|known: &mut &PathBuf| {
                *known = if rank(source) > rank(known) { *known } else { source }
            })
            .or_insert(source);
    }
    let mut runs: BTreeMap<&PathBuf, Vec<_>> = BTreeMap::new();
    for output in files.iter().filter(|file| extension(file) == "out") {
        let source = sources.get(&key(output)).or_else(|| sources.get(&key(&output.with_extension(""))));
        if let Some(source) = source {
            runs.entry(source)
                .or_default()
                .push((inputs.get(&key(output)).copied().cloned(), output.clone()));
        }
    }
    let is_chapter =
        |front: &PathBuf| front.ancestors().skip(2).any(|folder| files.contains(&folder.join(BOOK_FRONT)));
    let found = |file: &PathBuf| match file_name(file).to_lowercase() {
        name if name.ends_with(SPEC_ENDING) => Some(Found::Spec(file.clone())),
        name if name == BOOK_FRONT && is_chapter(file) => None,
        name if name == BOOK_FRONT => Some(Found::Book(
            file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(".".as_ref()).into(),
        )),
        _ => Some(Found::Simple(Simple { source: file.clone(), runs: runs.remove(file)? })),
    };
    files.iter().filter_map(found).collect()
}

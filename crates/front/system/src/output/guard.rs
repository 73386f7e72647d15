//! The files that this run must not write over.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail, ensure};

use crate::paths::extension;

/// The extensions of what people write besides sources.
const WRITTEN_BY_HAND: [&str; 6] = ["sub", "md", "markdown", "toml", "sh", "py"];

static INPUTS: Mutex<BTreeMap<Identity, Input>> = Mutex::new(BTreeMap::new());
static SOURCES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static CLAIMED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// How this run has used a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    /// A guest has opened it.
    Data,
    /// It was read as a program, a spec or a part of one.
    Source,
}

#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = PathBuf;

/// What all the names of one plain file have in common.
fn identity(path: &Path) -> Option<Identity> {
    let facts = path.metadata().ok().filter(|facts| facts.is_file());
    #[cfg(unix)]
    return facts.map(|facts| {
        use std::os::unix::fs::MetadataExt;
        (facts.dev(), facts.ino())
    });
    #[cfg(not(unix))]
    facts.and_then(|_| path.canonicalize().ok())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn note_input(path: &Path, input: Input) {
    if let Some(identity) = identity(path) {
        let mut inputs = lock(&INPUTS);
        let known = inputs.entry(identity).or_insert(Input::Data);
        if input > *known {
            *known = input;
            lock(&SOURCES).push(path.to_owned());
        }
    }
}

/// The files that were read as sources, in order, each by the path that first led to it.
pub fn sources_read() -> Vec<PathBuf> {
    lock(&SOURCES).clone()
}

pub fn input_at(path: &Path) -> Option<Input> {
    lock(&INPUTS).get(&identity(path)?).copied()
}

/// The path of a file with no link or detour in it. The file need not exist.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| entry_path(path))
}

/// The same for a folder's entry, which may itself be a link.
pub fn entry_path(path: &Path) -> io::Result<PathBuf> {
    let absolute = std::path::absolute(path)?;
    let (folder, name) = absolute.parent().zip(absolute.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
    Ok(folder.canonicalize()?.join(name))
}

pub fn is_under_git(path: &Path) -> bool {
    path.iter().any(|part| part.eq_ignore_ascii_case(".git"))
}

/// Refuses a file that is in use or marked read-only, whoever wrote it.
pub(super) fn check_free(real: &Path) -> Result<()> {
    let is_stream = |name: &str| identity(name.as_ref()).is_some_and(|stream| Some(stream) == identity(real));
    match input_at(real) {
        Some(Input::Source) => bail!("it is one of the sources"),
        Some(Input::Data) => bail!("the program has opened it"),
        None => {}
    }
    ensure!(!is_stream("/dev/stdin"), "it is standard input");
    ensure!(!is_stream("/dev/stdout"), "it is standard output already");
    ensure!(!is_under_git(real), "it is one of Git's files");
    ensure!(!real.metadata().is_ok_and(|facts| facts.permissions().readonly()), "it is read-only");
    Ok(())
}

/// Refuses an existing file that its name shows to be somebody's work, unless `own` is that name's extension.
pub(super) fn check_name(path: &Path, own: &str) -> Result<()> {
    let found = extension(path);
    let has_program = || sources().any(|source| path.with_extension(source).is_file());
    let is_work =
        sources().any(|source| source == found) || (["in", "out"].contains(&&*found) && has_program());
    ensure!(
        !is_work || found == own || !path.exists(),
        "it would replace a .{found} file, which is a source or a test: choose another name, or delete it first"
    );
    Ok(())
}

fn sources() -> impl Iterator<Item = &'static str> {
    asmlab_project::source_extensions()
        .filter(|&it| asmlab_core::image::Format::of_extension(it).is_none())
        .chain(WRITTEN_BY_HAND)
}

/// The sole right to write a path, until it is dropped.
pub(super) struct Claim(pub(super) PathBuf);

impl Claim {
    pub(super) fn new(real: PathBuf) -> Result<Self> {
        ensure!(lock(&CLAIMED).insert(real.clone()), "it is named for two outputs");
        Ok(Self(real))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        lock(&CLAIMED).remove(&self.0);
    }
}

//! Finding the sources that a file names. One that is missing, or has become shorter, gets blank lines.

use std::collections::BTreeMap;

use asmlab_core::{Encoding, FileId, Loader, RawFile, Sources, Span};

const MOST_PATHS: usize = 1 << 13;
/// Of all the sources together, with their blank lines.
const MOST_BYTES: usize = 32 << 20;
const MOST_LINES: usize = 1 << 20;

/// Where a source was when it was compiled.
pub(crate) struct SourcePath {
    pub(crate) whole: String,
    /// From the folder in which the compiler ran, if it lay there.
    short: String,
}

impl SourcePath {
    pub(crate) fn new(folder: &str, name: &str) -> Self {
        let [folder, name] = [folder, name].map(|path| path.replace('\\', "/"));
        let (folder, name) = (folder.trim_end_matches('/'), name.trim_start_matches("./"));
        let is_whole =
            name.starts_with(['/', '<']) || name.get(1..3) == Some(":/") || matches!(folder, "" | ".");
        let inner =
            name.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/')).filter(|_| !folder.is_empty());
        let whole = if is_whole { name.to_owned() } else { format!("{folder}/{name}") };
        Self { whole, short: inner.unwrap_or(name).to_owned() }
    }
}

pub(crate) struct Finder<'f> {
    executable: &'f str,
    encoding: Option<&'static Encoding>,
    loader: &'f dyn Loader,
    /// What each whole path has led to.
    numbers: BTreeMap<String, Option<usize>>,
    /// Each with the last of its lines that made something.
    files: Vec<(RawFile, usize)>,
    room: usize,
}

/// The sources that made something.
pub(crate) struct Found {
    pub(crate) sources: Sources,
    /// By the number that [`Finder::find`] gave.
    ids: Vec<Option<FileId>>,
}

impl<'f> Finder<'f> {
    pub(crate) fn new(executable: &'f RawFile, loader: &'f dyn Loader) -> Self {
        let (numbers, files) = Default::default();
        Self {
            executable: &executable.name,
            encoding: executable.encoding,
            loader,
            numbers,
            files,
            room: MOST_BYTES,
        }
    }

    /// A number for a source. One of the program's own has one even if it is missing, and may have moved with it.
    pub(crate) fn find(&mut self, path: SourcePath, is_own: bool) -> Option<usize> {
        if self.numbers.len() >= MOST_PATHS || self.numbers.contains_key(&path.whole) {
            return *self.numbers.get(&path.whole)?;
        }
        let blank = || is_own.then(|| RawFile { encoding: self.encoding, ..RawFile::new(&path.short, []) });
        let number = self.load(&path, is_own).or_else(blank).map(|file| {
            self.room = self.room.saturating_sub(file.bytes.len());
            self.files.iter().position(|(known, _)| known.name == file.name).unwrap_or_else(|| {
                self.files.push((file, 0));
                self.files.len() - 1
            })
        });
        self.numbers.insert(path.whole, number);
        number
    }

    /// The same for a source that keeps its name and its place among the others, wherever it is found.
    pub(crate) fn find_as(&mut self, path: SourcePath, name: &str) -> Option<usize> {
        let found = self.load(&path, true).unwrap_or(RawFile::new("", []));
        self.room = self.room.saturating_sub(found.bytes.len());
        self.files.push((RawFile { name: name.to_owned(), ..found }, 1));
        (self.files.len() <= MOST_PATHS).then_some(self.files.len() - 1)
    }

    fn load(&self, path: &SourcePath, may_have_moved: bool) -> Option<RawFile> {
        if self.room == 0 || path.short.starts_with('<') {
            return None;
        }
        let load = |(beside, name): (&str, &str)| self.loader.load(beside, name).ok();
        let original = load(("", &path.whole));
        let name = path.short.rsplit('/').next().unwrap_or_default();
        let places = [(self.executable, &*path.short), ("", &path.short), (self.executable, name)];
        let mut near = places.into_iter().filter_map(load);
        let found = match original {
            // The same text under a shorter name.
            Some(original) => Some(near.find(|file| file.bytes == original.bytes).unwrap_or(original)),
            None if may_have_moved => near.next(),
            None => None,
        };
        found.filter(|file| !asmlab_core::is_elf(&file.bytes))
    }

    pub(crate) fn use_line(&mut self, file: usize, line: usize) {
        let last = &mut self.files[file].1;
        *last = if line <= MOST_LINES { line.max(*last) } else { *last };
    }

    pub(crate) fn finish(mut self) -> Found {
        let mut sources = Sources::default();
        let ids = self.files.iter().map(|(file, last)| {
            let id = (*last > 0).then(|| sources.add(file))?;
            let missing = last.saturating_sub(sources.file(id).lines()).min(self.room);
            self.room -= missing;
            sources.add_blank_lines(id, missing);
            Some(id)
        });
        Found { ids: ids.collect(), sources }
    }
}

impl Found {
    /// A line without the blanks around it.
    pub(crate) fn line(&self, file: usize, number: usize) -> Option<Span> {
        let id = (*self.ids.get(file)?)?;
        let file = self.sources.file(id);
        let range = (1..=file.lines()).contains(&number).then(|| file.line_range(number))?;
        let text = file.text[range.clone()].trim_end();
        let end = range.start + text.len();
        Some(Span::new(id, end - text.trim_start().len()..end))
    }
}

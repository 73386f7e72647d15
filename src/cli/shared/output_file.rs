//! Files that we write. One replaces what was there only when it is complete.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use super::load;

/// A file being written. If it is dropped without [`OutputFile::commit`], nothing has changed.
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<Box<dyn Write>>,
    /// The file that is really written, and the one that it will replace. Devices and pipes have none.
    staged: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Starts the file at `path`, which this run must not have read. `-` is standard output.
    pub fn create(path: &Path) -> Result<Self> {
        let existing = fs::canonicalize(path).ok();
        let is_source = existing.as_deref().is_some_and(|real| real.is_file() && load::is_protected(real));
        ensure!(!is_source, "cannot write {}: it is one of the sources", path.display());
        let (writer, staged) =
            open(path, existing).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(writer), staged })
    }

    /// Writes the whole contents, and commits them.
    pub fn finish_with(mut self, contents: &[u8]) -> Result<()> {
        self.writer.write_all(contents).with_context(|| self.failure())?;
        self.commit()
    }

    pub fn commit(mut self) -> Result<()> {
        let failure = self.failure();
        let flushed = self.writer.flush();
        drop(self.writer);
        let rename = |(temporary, destination): (TempPath, PathBuf)| {
            temporary.persist(destination).map_err(|error| error.error)
        };
        flushed.and_then(|()| self.staged.map_or(Ok(()), rename)).context(failure)
    }

    /// The start of a message about a failure to write this file.
    pub fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

/// Reads the path of a picture in one format, and refuses a name that promises another.
pub fn picture_path(format: &'static str) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |text| {
        let extension = load::extension(text.as_ref());
        let misleads =
            extension != format && ["png", "gif", "jpg", "jpeg", "bmp", "svg", "mp4"].contains(&&*extension);
        if misleads {
            Err(format!("this writes a {}, so end the name with .{format}", format.to_uppercase()))
        } else {
            Ok(text.into())
        }
    }
}

type Opened = (Box<dyn Write>, Option<(TempPath, PathBuf)>);

fn open(path: &Path, existing: Option<PathBuf>) -> io::Result<Opened> {
    if path == Path::new("-") || path == Path::new("/dev/stdout") {
        return Ok((Box::new(io::stdout()), None));
    } else if path == Path::new("/dev/stderr") {
        return Ok((Box::new(io::stderr()), None));
    }
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Ok((Box::new(OpenOptions::new().write(true).open(path)?), None));
    }
    let destination = existing.map_or_else(|| std::path::absolute(path), Ok)?;
    let folder = destination.parent().unwrap_or(&destination);
    let temporary =
        tempfile::Builder::new().prefix(".asmlab").make_in(folder, |name| fs::File::create_new(name))?;
    let (file, temporary) = temporary.into_parts();
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    Ok((Box::new(file), Some((temporary, destination))))
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

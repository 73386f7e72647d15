//! One file, which replaces what was there only when it is complete.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::guard::{self, Claim};
use super::{Staged, failure};
use crate::signals;

/// A file being written. If it is dropped without [`OutputFile::commit`], nothing has changed.
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<Box<dyn Write>>,
    /// The nameless file that is really written, and the place for it. Devices and pipes have neither.
    spooled: Option<(File, Claim)>,
    is_executable: bool,
}

impl OutputFile {
    /// Starts the file at `path`, unless that would destroy work. `-` is standard output.
    pub fn create(path: &Path) -> Result<Self> {
        Self::create_source(path, "")
    }

    /// The same for a file that is itself a source, and so may replace another with this extension.
    pub fn create_source(path: &Path, extension: &str) -> Result<Self> {
        let new = |writer: Box<dyn Write>, spooled| Self {
            path: path.to_owned(),
            writer: BufWriter::new(writer),
            spooled,
            is_executable: false,
        };
        let open = || {
            if path == Path::new("-") || path == Path::new("/dev/stdout") {
                return Ok(new(Box::new(io::stdout()), None));
            } else if path == Path::new("/dev/stderr") {
                return Ok(new(Box::new(io::stderr()), None));
            } else if path.metadata().is_ok_and(|old| !old.is_file()) {
                return Ok(new(Box::new(OpenOptions::new().write(true).open(path)?), None));
            }
            let real = guard::real_path(path)?;
            guard::check_free(&real)?;
            guard::check_name(&real, extension)?;
            // Having no name, it is gone however this process ends.
            let spool = tempfile::tempfile_in(real.parent().unwrap_or(&real))?;
            anyhow::Ok(new(Box::new(spool.try_clone()?), Some((spool, Claim::new(real)?))))
        };
        open().with_context(|| failure(path))
    }

    /// The same for a program, which whoever may read it may also run.
    pub fn create_executable(path: &Path) -> Result<Self> {
        Ok(Self { is_executable: true, ..Self::create(path)? })
    }

    /// Writes the whole contents, and commits them.
    pub fn finish_with(self, contents: &[u8]) -> Result<()> {
        self.holding(contents)?.commit()
    }

    /// Writes the whole contents, for a later commit.
    pub fn holding(mut self, contents: &[u8]) -> Result<Self> {
        self.writer.write_all(contents).with_context(|| self.failure())?;
        Ok(self)
    }

    pub fn commit(self) -> Result<()> {
        Self::commit_all(vec![self])
    }

    /// Puts all of the files in place, or none.
    pub fn commit_all(mut files: Vec<Self>) -> Result<()> {
        files.iter_mut().try_for_each(|file| file.writer.flush().with_context(|| file.failure()))?;
        signals::uninterrupted(|| {
            let mut ready = Vec::new();
            for Self { path, spooled, is_executable, .. } in &mut files {
                let Some((spool, Claim(real))) = spooled else { continue };
                // A guest may have opened the file since.
                let staged = guard::check_free(real)
                    .and_then(|()| Ok(spool.rewind().and_then(|()| Staged::new(real, spool))?))
                    .and_then(|staged| Ok(if *is_executable { staged.made_executable()? } else { staged }));
                ready.push((staged.with_context(|| failure(path))?, path));
            }
            ready
                .into_iter()
                .try_for_each(|(staged, path)| staged.put_in_place().with_context(|| failure(path)))
        })?
    }

    /// The start of a message about a failure to write this file.
    pub fn failure(&self) -> String {
        failure(&self.path)
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

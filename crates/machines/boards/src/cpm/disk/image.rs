//! The file on the host that holds a disk. It may end early, and the rest is then freshly formatted.

use std::io::{self, ErrorKind, SeekFrom};

use asmlab_core::{FileHandle, Files, OpenMode};

/// What formatting leaves in a sector, and so also the mark of a free directory entry.
pub(crate) const UNUSED: u8 = 0xe5;

#[derive(Clone)]
pub(super) struct Image {
    pub(super) path: String,
    /// With whether it may be written.
    open: Option<(FileHandle, bool)>,
}

impl Image {
    pub(super) fn new(path: String) -> Self {
        Self { path, open: None }
    }

    fn handle(&mut self, files: &mut dyn Files, writes: bool) -> io::Result<FileHandle> {
        if let Some((handle, _)) = self.open.filter(|&(_, is_writable)| is_writable || !writes) {
            return Ok(handle);
        } else if writes && files.facts(&self.path)?.read_only {
            return Err(io::Error::new(ErrorKind::PermissionDenied, format!("{} is read-only", self.path)));
        }
        let handle = files.open(&self.path, if writes { OpenMode::Update } else { OpenMode::Read })?;
        self.open.replace((handle, writes)).into_iter().for_each(|(old, _)| files.close(old));
        Ok(handle)
    }

    pub(super) fn read(&mut self, files: &mut dyn Files, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let handle = self.handle(files, false)?;
        files.seek(handle, SeekFrom::Start(offset))?;
        let mut bytes = files.read(handle, length)?;
        bytes.resize(length, UNUSED);
        Ok(bytes)
    }

    /// Writes with one call, so that a signal leaves all of it or none. An image that ends early grows to `size`.
    pub(super) fn write(
        &mut self,
        files: &mut dyn Files,
        offset: u64,
        bytes: &[u8],
        size: u64,
    ) -> io::Result<()> {
        let handle = self.handle(files, true)?;
        let end = files.seek(handle, SeekFrom::End(0))?;
        if end < size {
            files.write(handle, &vec![UNUSED; (size - end) as usize])?;
        }
        files.seek(handle, SeekFrom::Start(offset))?;
        files.write(handle, bytes)
    }
}

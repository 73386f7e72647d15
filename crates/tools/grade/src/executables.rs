//! Programs that are handed in as ELF files. Nothing that such a file says of its sources can be trusted.

use asmlab_core::text::quoted;
use asmlab_core::{Loader, RawFile, is_elf};

use crate::work::is_source;
use crate::{Spec, Work};

impl Spec {
    /// Whether a program is an ELF file. The error is a cause, where it stands in for a source.
    pub(crate) fn takes_as_linked(&self, work: &Work) -> Result<bool, String> {
        let Some(file) = work.files.iter().find(|file| is_elf(&file.bytes)) else { return Ok(false) };
        match self.program.iter().chain([&file.name]).any(|name| is_source(&RawFile::new(name, []))) {
            true => Err(format!("{} is an ELF file, but the spec asks for a source", quoted(&file.name))),
            false => Ok(true),
        }
    }
}

/// Offers the sources that were handed in with the file, and nothing of the teacher's. Messages show their lines.
pub(crate) struct OwnSources<'o> {
    pub(crate) spec: &'o Spec,
    pub(crate) folder: &'o dyn Loader,
}

impl Loader for OwnSources<'_> {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let file = self.folder.load(including, name)?;
        let is_own = is_source(&file) && !self.spec.uses(&file.name);
        is_own.then_some(file).ok_or("it is no source of the program's".to_owned())
    }
}

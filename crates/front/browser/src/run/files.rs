//! The files that a guest has written.

use asmlab_session::MemoryFiles;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::Run;

impl Run {
    pub(crate) fn with_files(self, files: MemoryFiles) -> Self {
        Self { files: (files.clone(), files.contents()), ..self }
    }

    pub(crate) fn written(&self) -> Vec<(String, usize)> {
        self.files.0.changed_from(&self.files.1)
    }

    pub(crate) fn written_file(&self, path: &str) -> Result<String, String> {
        Ok(BASE64_STANDARD.encode(self.files.0.get(path).ok_or("the program has removed it")?))
    }
}

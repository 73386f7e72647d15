//! All the files that a spec is made of, from which its version follows.

use std::cell::RefCell;
use std::collections::BTreeMap;

use asmlab_core::{Loader, RawFile};
use sha2::{Digest, Sha256};

/// A spec's folder, which notes the digest of each file that is read from it.
pub(super) struct Ingredients<'i> {
    pub(super) folder: &'i dyn Loader,
    pub(super) digests: RefCell<BTreeMap<String, String>>,
}

impl Loader for Ingredients<'_> {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let file = self.folder.load(including, name)?;
        self.digests.borrow_mut().entry(file.name.clone()).or_insert_with(|| digest(&file.bytes));
        Ok(file)
    }
}

pub(crate) fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

//! A folder of outputs. Its manifest lists our files in it, and no other is ever replaced or deleted.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::{Staged, failure, guard};
use crate::signals;

const MANIFEST: &str = ".asmlab-manifest.json";

/// The files of each kind of output, by their paths with `/` between folders.
type Manifest = BTreeMap<String, BTreeSet<String>>;

/// A folder being written. If it is dropped without [`OutputFolder::commit`], nothing has changed.
pub struct OutputFolder {
    path: PathBuf,
    kind: &'static str,
    /// What the manifest says of other kinds.
    others: Manifest,
    /// What the manifest lists for this kind, if it knows it.
    listed: Option<BTreeSet<String>>,
    adopted: BTreeSet<String>,
    kept: BTreeSet<String>,
    added: Mutex<BTreeMap<String, Vec<u8>>>,
    /// Makes another asmlab wait, which would otherwise start from the same old files.
    _lock: Option<File>,
}

impl OutputFolder {
    /// Opens the folder for outputs of one kind, such as `book`. Several kinds can share a folder.
    pub fn open(path: &Path, kind: &'static str) -> Result<Self> {
        fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))?;
        // Some systems cannot lock a folder.
        let _lock = File::open(path).ok().filter(|folder| folder.lock().is_ok());
        let manifest = path.join(MANIFEST);
        let mut others: Manifest = match fs::read(&manifest) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Manifest::new()),
            read => read.and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)),
        }
        .with_context(|| {
            format!("cannot read {}: delete it, or choose another folder", manifest.display())
        })?;
        let (listed, (adopted, kept, added)) = (others.remove(kind), Default::default());
        Ok(Self { path: path.to_owned(), kind, others, listed, adopted, kept, added, _lock })
    }

    /// The files that the last run of this kind left, unless the manifest knows of no such run.
    pub fn listed(&self) -> Option<&BTreeSet<String>> {
        self.listed.as_ref()
    }

    /// Lets a file be replaced whose contents show it to be ours, although it is not listed. It is never deleted.
    pub fn adopt(&mut self, name: &str) {
        self.adopted.insert(name.to_owned());
    }

    /// Leaves a listed file as it is. One that is neither kept nor added again is deleted.
    pub fn keep(&mut self, name: &str) {
        self.kept.insert(name.to_owned());
    }

    pub fn add(&self, name: &str, contents: impl Into<Vec<u8>>) {
        self.added.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned(), contents.into());
    }

    pub fn added(&self, name: &str) -> Option<Vec<u8>> {
        self.added.lock().unwrap_or_else(PoisonError::into_inner).get(name).cloned()
    }

    /// Makes all the changes, or none.
    pub fn commit(mut self) -> Result<()> {
        let added = std::mem::take(self.added.get_mut().unwrap_or_else(PoisonError::into_inner));
        let mut listed = self.listed.take().unwrap_or_default();
        // A file that this run has read has become the user's.
        listed.retain(|name| {
            self.place(name).is_ok_and(|path| guard::input_at(&path) != Some(guard::Input::Source))
        });
        let mut changes = Vec::new();
        for (name, contents) in &added {
            let is_ours = listed.contains(name) || self.adopted.contains(name);
            let change =
                self.change(name, contents, is_ours).with_context(|| failure(&self.path.join(name)))?;
            if change.is_some() || is_ours && guard::input_at(&self.path.join(name)).is_none() {
                listed.insert(name.clone());
            }
            changes.extend(change.map(|path| (path, &contents[..])));
        }
        let (current, stale): (BTreeSet<String>, _) =
            listed.iter().cloned().partition(|name| added.contains_key(name) || self.kept.contains(name));
        signals::uninterrupted(|| {
            let stage = |(path, mut contents): (PathBuf, &[u8])| {
                let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
                folder.and_then(|()| Staged::new(&path, &mut contents)).with_context(|| failure(&path))
            };
            // Until the end it lists old and new, so that even a crash leaves no file of ours unlisted.
            let manifests = [self.manifest(listed)?, self.manifest(current)?];
            let [before, after] = manifests.each_ref().map(|json| (self.path.join(MANIFEST), &json[..]));
            let after = stage(after)?;
            let staged: Vec<Staged> =
                std::iter::once(before).chain(changes).map(stage).collect::<Result<_>>()?;
            let put = |staged: Staged| {
                let failure = failure(&staged.destination);
                staged.put_in_place().context(failure)
            };
            staged.into_iter().try_for_each(put)?;
            stale.iter().try_for_each(|name| self.delete(name))?;
            put(after)
        })?
    }

    /// Where a file goes, if it is not there already with these contents.
    fn change(&self, name: &str, contents: &[u8], is_ours: bool) -> Result<Option<PathBuf>> {
        let path = self.place(name)?;
        if path.is_file() && fs::read(&path)? == contents {
            return Ok(None);
        }
        guard::check_free(&path)?;
        ensure!(
            path.symlink_metadata().is_err() || is_ours && !path.is_dir(),
            "asmlab did not write the one that is there: move it away, or choose another folder"
        );
        Ok(Some(path))
    }

    /// The manifest may be a stranger's, so a name or a link in it must not lead out of the folder.
    fn place(&self, name: &str) -> Result<PathBuf> {
        let (inner, path) = (Path::new(name), self.path.join(name));
        let is_plain = inner.components().all(|part| matches!(part, Component::Normal(_)));
        let mut folders = inner.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        ensure!(is_plain && name != MANIFEST && !guard::is_under_git(inner), "no output can have that name");
        let is_taken = |folder| self.path.join(folder).symlink_metadata().is_ok_and(|facts| !facts.is_dir());
        ensure!(!folders.any(is_taken), "a file or a link stands where its folder should be");
        Ok(path)
    }

    /// Also deletes the folders that this leaves empty.
    fn delete(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        if path.is_file() {
            fs::remove_file(&path).with_context(|| format!("cannot delete {}", path.display()))?;
        }
        let mut folders = path.ancestors().skip(1).take_while(|&folder| folder != self.path);
        let _ = folders.try_for_each(fs::remove_dir);
        Ok(())
    }

    fn manifest(&self, names: BTreeSet<String>) -> Result<Vec<u8>> {
        let mut manifest = self.others.clone();
        manifest.insert(self.kind.to_owned(), names);
        Ok(serde_json::to_vec_pretty(&manifest)?)
    }
}

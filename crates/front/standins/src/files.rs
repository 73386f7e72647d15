//! The folders whose files a guest may use.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use asmlab_session::Session;
use asmlab_system::guest_files::GuestFiles;

/// More folders for the guest, listed as in `PATH`.
const FOLDERS_VARIABLE: &str = "ASMLAB_DIRS";

/// Gives the guest its files. What this returns tells of those that were refused, when it is dropped.
pub(super) fn give_files<'n, N: Iterator<Item = &'n String>>(
    session: &mut Session,
    named: N,
) -> Result<impl Sized + use<N>> {
    let files = GuestFiles::new(&folders(named)).context(FOLDERS_VARIABLE)?;
    let report = files.refusal_report(FOLDERS_VARIABLE);
    session.host.replace_files(Box::new(files));
    Ok(report)
}

/// The current folder, those of the files that the command line names, and any that the user adds.
fn folders<'n>(named: impl Iterator<Item = &'n String>) -> Vec<PathBuf> {
    let named = named.map(Path::new);
    let named = named.filter_map(|path| if path.is_dir() { Some(path) } else { path.parent() });
    let added = std::env::var_os(FOLDERS_VARIABLE).unwrap_or_default();
    let added = std::env::split_paths(&added).filter(|path| !path.as_os_str().is_empty());
    let named = named.filter(|folder| folder.is_dir()).map(Path::to_owned);
    [".".into()].into_iter().chain(named).chain(added).collect()
}

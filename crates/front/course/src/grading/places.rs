//! Paths in forms that can be compared, however they were typed.

use std::path::{Path, PathBuf};

use asmlab_system::output::guard;
use asmlab_system::paths::readable;

/// An absolute path with the links among its folders followed. Its last part may be a link, or not exist yet.
pub fn entry_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match absolute.parent().zip(absolute.file_name()) {
        Some((folder, name)) => real_path(folder).join(name),
        None => absolute.canonicalize().unwrap_or(absolute),
    }
}

/// The same with a link in the last part followed too.
pub fn real_path(path: &Path) -> PathBuf {
    guard::real_path(path).unwrap_or_else(|_| entry_path(path))
}

/// The path by which the folder of grades remembers a submission.
pub fn recorded_path(path: &Path) -> String {
    let parts: PathBuf = entry_path(path).iter().map(readable).collect();
    parts.to_string_lossy().into_owned()
}

pub fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

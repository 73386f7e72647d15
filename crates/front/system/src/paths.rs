//! Paths and file names as people write them.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use asmlab_core::text::decode;

/// A file's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn is_page(path: &Path) -> bool {
    ["md", "markdown"].contains(&extension(path).as_str())
}

/// A name as text. One from an archive that was made on Windows may be in an older encoding.
pub fn readable(name: &OsStr) -> String {
    name.to_str().map_or_else(|| decode(name.as_encoded_bytes()), str::to_owned)
}

/// The file called `name` in `folder`, in any letter case if there is no exact match.
pub fn find(folder: &Path, name: &str) -> PathBuf {
    let exact: PathBuf = folder.join(name).components().collect();
    if exact.exists() { exact } else { as_on_windows(folder, name).unwrap_or(exact) }
}

/// `a/../b` as `b`, unless a link makes those two files. A file reached by two ways then has one name.
pub fn without_detours(path: PathBuf) -> PathBuf {
    let mut direct = PathBuf::new();
    for component in path.components() {
        match (component, direct.components().next_back()) {
            (Component::ParentDir, Some(Component::Normal(_))) => _ = direct.pop(),
            _ => direct.push(component),
        }
    }
    if direct.canonicalize().ok() == path.canonicalize().ok() { direct } else { path }
}

/// The file that `name` means on a system that ignores letter case and takes backslashes.
fn as_on_windows(folder: &Path, name: &str) -> Option<PathBuf> {
    Path::new(&name.replace('\\', "/")).components().try_fold(folder.to_owned(), |path, component| {
        let Component::Normal(wanted) = component else { return Some(path.join(component)) };
        let entries = Path::new(".").join(&path).read_dir().ok()?.flatten().map(|entry| entry.file_name());
        let alike = entries.filter(|entry| entry.eq_ignore_ascii_case(wanted));
        Some(path.join(alike.min_by_key(|entry| (entry != wanted, entry.clone()))?))
    })
}

//! Writing and serving static sites.

mod live;
mod server;
mod shared_files;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::output::OutputFolder;

pub use self::live::{build_book, serve_book};
pub use self::server::Server;
pub use self::shared_files::SharedFiles;

/// Files by their paths, with `/` between folders.
pub type Site = BTreeMap<String, Vec<u8>>;

/// Writes a site as the outputs of this kind in a folder.
///
/// A folder may have no manifest, or one that lacks some of its older files. `mark` is a text that each of our pages
/// holds, and the other files are known by lying beside such a page.
pub fn write(site: &Site, path: &Path, kind: &'static str, mark: &str) -> Result<()> {
    let mut folder = OutputFolder::open(path, kind)?;
    let has_mark = |name: &str| fs::read_to_string(path.join(name)).is_ok_and(|old| old.contains(mark));
    let is_marked = |contents: &[u8]| str::from_utf8(contents).is_ok_and(|new| new.contains(mark));
    let is_ours =
        folder.listed().is_none() && site.iter().any(|(name, new)| is_marked(new) && has_mark(name));
    for (name, contents) in site {
        let was_ours = if is_marked(contents) { has_mark(name) } else { is_ours };
        if was_ours {
            folder.adopt(name);
        }
        folder.add(name, &contents[..]);
    }
    folder.commit()
}

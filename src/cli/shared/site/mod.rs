//! Static sites: the browser's files that this binary holds, and writing or serving a site.

mod server;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;

pub use self::server::Server;
use super::output::OutputFolder;

/// Files by their paths, with `/` between folders.
pub type Site = BTreeMap<String, Vec<u8>>;

pub const RUNTIME_ADVICE: &str =
    "run `cargo xtask install` in a clone of asmlab, which builds one that has it";

/// Each file's folder, name and contents. There are none after a plain `cargo install`.
static BUILT: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/web.rs"));

/// The browser's files for `book` or `playground`.
pub fn built(part: &str) -> Site {
    let files = BUILT.iter().filter(|(folder, ..)| *folder == part);
    files.map(|&(_, name, contents)| (name.to_owned(), contents.to_vec())).collect()
}

/// What a book's pages load, and the playground in which they open a block to debug it.
pub fn built_for_books() -> Site {
    let rename = |name: String| if name == "index.html" { "playground.html".to_owned() } else { name };
    built("playground")
        .into_iter()
        .map(|(name, contents)| (rename(name), contents))
        .chain(built("book"))
        .collect()
}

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

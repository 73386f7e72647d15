//! Static sites: the browser's files that this binary holds, and writing or serving a site.

mod server;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub use self::server::Server;
use super::output_file::OutputFile;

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

/// Writes a site. Other files in the folder stay.
pub fn write(site: &Site, folder: &Path) -> Result<()> {
    for (name, contents) in site {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).with_context(|| format!("cannot create {}", parent.display()))?;
        // A picture in a book that is built into its own folder is its own source.
        if !fs::read(&path).is_ok_and(|old| old == *contents) {
            OutputFile::create(&path)?.finish_with(contents)?;
        }
    }
    Ok(())
}

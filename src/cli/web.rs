//! The browser's files that this binary holds.

use asmlab_system::site::Site;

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

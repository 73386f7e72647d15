//! Lists the browser's files for embedding, if `cargo xtask web` has built them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let built = Path::new("web/dist");
    // Watching a path that does not exist would rebuild the package every time.
    println!("cargo::rerun-if-changed={}", if built.exists() { "web/dist" } else { "web" });
    let mut entries = String::new();
    for folder in ["book", "playground"] {
        let mut files: Vec<PathBuf> =
            built.join(folder).read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        files.sort();
        for file in files {
            let name = file.file_name().unwrap_or_default();
            entries +=
                &format!("({folder:?}, {name:?}, include_bytes!({:?})),\n", std::path::absolute(&file)?);
        }
    }
    fs::write(
        PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("web.rs"),
        format!("&[{entries}]"),
    )
}

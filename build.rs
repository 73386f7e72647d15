//! Lists the browser's files for embedding, if `cargo xtask web` has built them, and tells the linker
//! how to lay the program out.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    match (env::var("CARGO_CFG_TARGET_OS").as_deref(), env::var("CARGO_CFG_TARGET_ENV").as_deref()) {
        // The limits on nesting are set for the 8 MiB of stack that other systems give. Windows gives 1.
        (Ok("windows"), Ok("msvc")) => println!("cargo::rustc-link-arg-bins=/STACK:8388608"),
        (Ok("windows"), _) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,8388608"),
        // Moving the pointers in our tables would take a third of a short run's time.
        (Ok("linux"), Ok("gnu")) if !is_static => println!("cargo::rustc-link-arg-bins=-no-pie"),
        _ => {}
    }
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

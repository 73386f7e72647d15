//! The packages, made of the tests' binary and installed by their own tools, with no network.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use super::{BINARY, LICENCES, npm, wheel};
use crate::{builds, is_installed, output_of, root, run, web};

/// A folder with what the packages take from the archive.
fn contents(tool: &str) -> Option<TempDir> {
    let (folder, binary) = (tempfile::tempdir().unwrap(), builds().join("debug").join(BINARY));
    if !(binary.exists() && root().join("web/dist").exists() && is_installed(tool)) {
        assert!(
            env::var_os("ASMLAB_REQUIRE_TOOLS").is_none(),
            "{tool}, the binary or its browser runtime is missing"
        );
        eprintln!("skipped: this needs {tool}, and the binary that `cargo xtask test` builds");
        return None;
    }
    fs::copy(binary, folder.path().join(BINARY)).unwrap();
    // It is packed several times as fast without its symbols.
    _ = Command::new("strip").arg(folder.path().join(BINARY)).output();
    LICENCES.iter().for_each(|name| fs::write(folder.path().join(name), name).unwrap());
    Some(folder)
}

fn does_the_main_job(program: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let asmlab = |words: &[&str]| output_of(Command::new(program).current_dir(&folder).args(words)).unwrap();
    fs::write(folder.path().join("p.s"), "li t0, 6\nli t1, 7\nmul a0, t0, t1\nli a7, 1\necall\n").unwrap();
    assert_eq!(asmlab(&["run", "p.s"]), "42");
    asmlab(&["playground", "--export", "site"]);
    assert!(folder.path().join("site/playground.js").metadata().unwrap().len() > 1_000_000);
}

#[test]
fn every_library_has_its_licence() {
    if root().join("web/node_modules").exists() {
        let text = super::notices::all().unwrap();
        assert!(
            ["clap v", "wasm-encoder v", "@xterm/xterm", "Spleen"].iter().all(|name| text.contains(name))
        );
    }
}

#[test]
fn pip_installs_the_wheel() {
    let Some(folder) = contents("pip3") else { return };
    let (wheel, home) = (wheel::write(folder.path(), folder.path()).unwrap(), folder.path().join("home"));
    run(Command::new("pip3").args(["install", "--quiet", "--no-index", "--target"]).args([&home, &wheel]))
        .unwrap();
    does_the_main_job(&home.join("bin").join(BINARY));
    assert!(home.join(format!("asmlab-{}.dist-info/licenses/THIRD-PARTY.txt", super::VERSION)).exists());
}

#[test]
fn npm_installs_the_package() {
    let Some(folder) = contents("node") else { return };
    let (package, home) = (npm::write(folder.path(), folder.path()).unwrap(), folder.path().join("home"));
    let words = ["install", "--silent", "--offline", "--no-audit", "--cache", "cache", "--prefix"];
    run(web::npm_command().current_dir(&folder).args(words).args([&home, &package])).unwrap();
    does_the_main_job(&home.join("node_modules/.bin").join(if cfg!(windows) {
        "asmlab.cmd"
    } else {
        "asmlab"
    }));
    assert!(home.join("node_modules/asmlab/THIRD-PARTY.txt").exists());
}

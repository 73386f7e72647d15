//! The browser's files: the WebAssembly, its bindings, and the pages' scripts.

use std::process::Command;

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{root, run, wasm};

/// Builds into `web/dist`, which the next build of asmlab embeds.
pub fn build() -> Result<()> {
    generate_bindings().and_then(|()| npm("build"))
}

/// Checks the TypeScript's types and style.
pub fn lint() -> Result<()> {
    generate_bindings().and_then(|()| npm("check")).and_then(|()| npm("lint"))
}

fn generate_bindings() -> Result<()> {
    let module = wasm::build()?;
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(root().join("web/generated"))
}

/// Runs a script of `web/package.json`, after installing the packages if they have changed.
pub fn npm(script: &str) -> Result<()> {
    let npm = || {
        let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        command.current_dir(root().join("web"));
        command
    };
    ensure!(
        npm().arg("--version").output().is_ok(),
        "the browser's files need Node.js 20 or later, with npm"
    );
    let changed =
        |path: &str| root().join("web").join(path).metadata().and_then(|facts| facts.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        run(npm().args(["ci", "--no-audit", "--no-fund"]))?;
    }
    run(npm().args(["run", "--silent", script]))
}

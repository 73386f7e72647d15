//! The browser's files: the WebAssembly, its bindings, and the pages' scripts.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

use anyhow::{Result, ensure};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

use crate::{announce, root, run, wasm};

/// The extension for VS Code.
pub const EXTENSION: &str = "editors/vscode";
const MODULES: [&str; 8] = ["cpm", "detector", "m68k", "mips", "playground", "riscv", "small", "z80"];

/// Builds into `web/dist`, which the next build of asmlab embeds.
pub fn build() -> Result<()> {
    generate_bindings().and_then(|()| MODULES.into_iter().try_for_each(compress)).and_then(|()| npm("build"))
}

/// Checks the TypeScript's types and style.
pub fn lint() -> Result<()> {
    generate_bindings().and_then(|()| npm("check")).and_then(|()| npm("lint"))?;
    npm_in(EXTENSION, &["lint"]).and_then(|()| npm_in(EXTENSION, &["build"]))
}

fn generate_bindings() -> Result<()> {
    let folder = wasm::build()?;
    MODULES.into_iter().try_for_each(|name| {
        Bindgen::new()
            .input_path(folder.join(format!("{name}.wasm")))
            .web(true)?
            .typescript(true)
            .remove_name_section(true)
            .generate(root().join("web/generated"))
    })
}

/// xz makes the module a quarter smaller than gzip, which is the best that every browser unpacks by itself.
fn compress(name: &str) -> Result<()> {
    let module = root().join(format!("web/generated/{name}_bg.wasm"));
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    // WebAssembly is a stream of bytes with no alignment.
    options.lzma_options.pb = 0;
    (options.lzma_options.lc, options.lzma_options.nice_len) = (4, 273);
    let mut writer = XzWriter::new(File::create(module.with_extension("wasm.xz"))?, options)?;
    writer.write_all(&fs::read(module)?)?;
    writer.finish()?;
    Ok(())
}

/// Runs a script of `web/package.json`, after installing the packages if they have changed.
pub fn npm(script: &str) -> Result<()> {
    npm_in("web", &[script])
}

/// The same in any folder. The script's name may be followed by its arguments.
pub fn npm_in(folder: &str, words: &[&str]) -> Result<()> {
    run(script_runner(folder)?.args(words))
}

/// `npm run` in a folder whose packages have been installed.
pub fn script_runner(folder: &str) -> Result<Command> {
    let npm = || {
        let mut command = npm_command();
        command.current_dir(root().join(folder));
        command
    };
    ensure!(
        npm().arg("--version").output().is_ok(),
        "the browser's files need Node.js 20.19 or later, with npm"
    );
    let changed =
        |path: &str| root().join(folder).join(path).metadata().and_then(|facts| facts.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        announce(&format!(
            "with npm, into {folder}/node_modules: the packages of {folder}/package-lock.json"
        ));
        run(npm().args(["ci", "--no-audit", "--no-fund"]))?;
    }
    let mut runner = npm();
    runner.args(["run", "--silent"]);
    Ok(runner)
}

pub fn npm_command() -> Command {
    Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
}

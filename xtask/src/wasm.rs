//! Building for the browser, which also proves that the library crates do no I/O that it lacks.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::{announce, cargo, is_installed, output_of, root, run};

const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";
/// Without a network, rustup waits for ever.
const RUSTUP_LIMIT: Duration = Duration::from_secs(120);

/// Builds the browser's crate, and with it all the library crates. Returns the folder of the modules.
pub fn build() -> Result<PathBuf> {
    let mut cargo = cargo_with_target()?;
    // Another compiler in the usual folder would rebuild everything each time.
    cargo.args(["build", "--locked", "--target", TARGET, "--target-dir", "target/wasm"]);
    run(cargo.args(["--profile", "browser", "--package", "asmlab-browser", "--examples"]))?;
    Ok(root().join("target/wasm").join(TARGET).join("browser/examples"))
}

fn cargo_with_target() -> Result<Command> {
    if current_toolchain_has_target() {
        return Ok(cargo());
    }
    if let Some(prefix) = conda_toolchain() {
        let others = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(std::iter::once(prefix.join("bin")).chain(env::split_paths(&others)))?;
        let mut command = Command::new(prefix.join("bin/cargo"));
        command
            .current_dir(root())
            .env("PATH", path)
            .env_remove("CARGO")
            .env_remove("RUSTC")
            .env_remove("LD_LIBRARY_PATH");
        return Ok(command);
    }
    add_target_with_rustup()?;
    Ok(cargo())
}

fn current_toolchain_has_target() -> bool {
    output_of(Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]))
        .is_some_and(|folder| Path::new(&folder).is_dir())
}

fn conda_toolchain() -> Option<PathBuf> {
    let cache =
        env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")))?;
    let prefix = cache.join("asmlab").join(format!("rust-{CONDA_RUST}"));
    if !prefix.join("lib/rustlib").join(TARGET).is_dir() && is_installed("micromamba") {
        announce(&format!("with micromamba, into {}: Rust {CONDA_RUST} for {TARGET}", prefix.display()));
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]).arg(&prefix);
        run(create.args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")])).ok()?;
    }
    prefix.join("lib/rustlib").join(TARGET).is_dir().then_some(prefix)
}

fn add_target_with_rustup() -> Result<()> {
    let failure =
        || format!("found no Rust for {TARGET}: install micromamba, or run `rustup target add {TARGET}`");
    announce(&format!("with rustup: the target {TARGET}"));
    let mut rustup = Command::new("rustup").args(["target", "add", TARGET]).spawn().with_context(failure)?;
    let start = Instant::now();
    while rustup.try_wait()?.is_none() {
        if start.elapsed() > RUSTUP_LIMIT {
            rustup.kill()?;
        }
        std::thread::sleep(Duration::from_millis(200));
    }
    if current_toolchain_has_target() { Ok(()) } else { bail!(failure()) }
}

//! The tests and the lints.

use std::process::Command;
use std::{panic, thread};

use anyhow::Result;

use crate::{cargo, layers, run, tools, web};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Lints {
    Rust,
    Typescript,
    /// The documentation of the crates
    Rustdoc,
}

pub fn test() -> Result<()> {
    let install_tools = || {
        tools::install_missing();
        Ok(())
    };
    side_by_side(install_tools, web::build)?;
    run(&mut test_product())?;
    let test_the_rest = || {
        // The Z80 has a second run loop, for WebAssembly.
        run(test_product().args(["--test", "z80", "--features", "asmlab-z80/browser-loop"]))?;
        // Apart, because its libraries would add features to the product's and so rebuild them.
        run(cargo().args(["test", "--package", "xtask", "--locked"]))
    };
    side_by_side(test_the_rest, || web::npm("test"))
}

/// Always with the whole workspace, since fewer crates would have other features and be built again.
fn test_product() -> Command {
    let mut command = cargo();
    command.args(["test", "--workspace", "--exclude", "xtask", "--locked"]);
    command
}

pub fn lint(only: Option<Lints>) -> Result<()> {
    let wants = |lints| only.is_none_or(|only| only == lints);
    if wants(Lints::Rust) {
        layers::check()?;
        run(cargo().args(["fmt", "--all", "--check"]))?;
        run(cargo().args(["fmt", "--manifest-path", "fuzz/Cargo.toml", "--check"]))?;
        run(cargo().args([
            "clippy",
            "--workspace",
            "--all-targets",
            "--locked",
            "--",
            "--deny",
            "warnings",
        ]))?;
    }
    if wants(Lints::Rustdoc) {
        let documentation = ["doc", "--workspace", "--lib", "--no-deps", "--locked"];
        run(cargo().args(documentation).env("RUSTDOCFLAGS", "--deny warnings"))?;
    }
    if wants(Lints::Typescript) { web::lint() } else { Ok(()) }
}

/// Does two jobs at once, of which one mostly waits.
fn side_by_side(
    first: impl FnOnce() -> Result<()> + Send,
    second: impl FnOnce() -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        first.join().unwrap_or_else(|cause| panic::resume_unwind(cause)).and(second)
    })
}

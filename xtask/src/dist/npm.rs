//! An npm package whose command is the binary itself, so that no Node.js starts before it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::json;

use super::{BINARY, DESCRIPTION, LICENCE, LICENCES, SUMMARY, VERSION};
use crate::{output_of, web};

/// Packs the binary and the licences in `folder`, and returns the path of the package.
pub(super) fn write(folder: &Path, output: &Path) -> Result<PathBuf> {
    let system = output_of(Command::new("node").args(["--print", "process.platform + ' ' + process.arch"]));
    let (os, cpu) = system.as_deref().and_then(|it| it.split_once(' ')).context("Node.js names no system")?;
    let package = tempfile::tempdir()?;
    for name in LICENCES.into_iter().chain([BINARY]) {
        fs::copy(folder.join(name), package.path().join(name))?;
    }
    let manifest = json!({
        "name": "asmlab", "version": VERSION, "description": SUMMARY, "license": LICENCE,
        "bin": { "asmlab": BINARY }, "os": [os], "cpu": [cpu],
    });
    fs::write(package.path().join("package.json"), format!("{manifest:#}\n"))?;
    fs::write(package.path().join("README.md"), DESCRIPTION)?;
    let packed = output_of(web::npm_command().current_dir(&package).args(["pack", "--silent"]))
        .context("npm pack failed")?;
    let path = output.join(format!("asmlab-{VERSION}-{os}-{cpu}.tgz"));
    fs::copy(package.path().join(packed), &path)?;
    Ok(path)
}

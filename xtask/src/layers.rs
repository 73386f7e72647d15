//! The check that dependencies between crates point down.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::{cargo, output_of, root};

/// The folders under `crates`, from the bottom up. A crate may use those of its own layer and below.
const LAYERS: [&str; 10] = [
    "base",
    "machines/engines",
    "machines/shared",
    "machines/instruction-sets",
    "machines/boards",
    "machines/lisp",
    "registry",
    "middle",
    "tools",
    "front",
];
/// These serve every machine alike, so they reach the machines through the registry alone.
const FOR_EVERY_MACHINE: [&str; 2] = ["middle", "tools"];

#[derive(Deserialize)]
struct Workspace {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    /// `dev` for what only the tests use, which may be anything.
    kind: Option<String>,
    path: Option<PathBuf>,
}

pub fn check() -> Result<()> {
    let metadata = output_of(cargo().args(["metadata", "--no-deps", "--format-version", "1"]));
    let workspace: Workspace = serde_json::from_str(&metadata.context("`cargo metadata` failed")?)?;
    let crates = root().join("crates");
    for package in &workspace.packages {
        // The command line and these chores lie above all the layers.
        let Ok(user) = package.manifest_path.strip_prefix(&crates) else { continue };
        let needed = package.dependencies.iter().filter(|used| used.kind.as_deref() != Some("dev"));
        for used in needed.filter_map(|used| used.path.as_deref()) {
            check_use(user, used.strip_prefix(&crates).unwrap_or(used))?;
        }
    }
    Ok(())
}

fn check_use(user: &Path, used: &Path) -> Result<()> {
    let layer = |path: &Path| {
        let found = LAYERS.iter().position(|layer| path.starts_with(layer));
        found.with_context(|| format!("{} lies in no layer", path.display()))
    };
    let (from, to) = (layer(user)?, layer(used)?);
    let names = format!("{} depends on {}", user.display(), used.display());
    ensure!(to <= from, "{names}, which lies in a higher layer");
    let knows_a_machine = FOR_EVERY_MACHINE.contains(&LAYERS[from]) && used.starts_with("machines");
    ensure!(!knows_a_machine, "{names}, but must reach machines through the registry");
    Ok(())
}

#[test]
fn only_a_dependency_that_points_down_is_allowed() {
    let complaint = |user, used| check_use(Path::new(user), Path::new(used)).err().map(|e| e.to_string());
    assert_eq!(complaint("tools/book", "middle/session"), None);
    assert_eq!(complaint("middle/expect", "middle/session"), None);
    assert_eq!(complaint("front/standins", "machines/boards"), None);
    for (user, used, cause) in [
        ("middle/session", "tools/debug", "a higher layer"),
        ("machines/instruction-sets/z80", "machines/boards", "a higher layer"),
        ("tools/debug", "machines/instruction-sets/z80", "through the registry"),
        ("extras/new", "base/core", "no layer"),
    ] {
        assert!(complaint(user, used).unwrap().contains(cause), "{user}");
    }
}

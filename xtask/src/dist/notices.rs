//! The licences of other people's work that the binary holds.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{cargo, output_of, root};

/// The folders of the font and the word list that the binary holds.
pub(super) const EMBEDDED: [(&str, &str); 2] = [
    ("The font Spleen", "crates/machines/boards/src/easy68k/window"),
    ("Wordle's word list", "examples/cpm/wordle"),
];
/// The authors of the packages under the MIT licence that have no file for it.
const MIT_HOLDERS: [(&str, &str); 2] = [
    ("math-core", "Hiromu Sugiura and Thomas MK"),
    ("xz-decompress", "Steve Sanderson (xzwasm), and (c) 2020 Igalia, S.L. (walloc)"),
];
const GLIBC_NOTICE: &str = "This binary is linked statically with it. Its source is at https://sourceware.org/glibc, and its \
    licence at\nhttps://www.gnu.org/licenses/old-licenses/lgpl-2.1.html. To link asmlab with another version, run `cargo xtask \
    dist` in asmlab's source.\n";

/// Each text stands once.
pub(super) fn all() -> Result<String> {
    let mut users: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    let embedded = EMBEDDED.map(|(name, folder)| (name.to_owned(), root().join(folder)));
    for (name, folder) in crates()?.into_iter().chain(npm_packages()?).chain(embedded) {
        let mut texts = Vec::new();
        for entry in folder.read_dir()?.flatten() {
            let file = entry.file_name().to_string_lossy().to_uppercase();
            if ["LICEN", "COPYING", "NOTICE"].iter().any(|mark| file.contains(mark)) {
                texts.extend(fs::read_to_string(entry.path()).ok());
            }
        }
        if texts.is_empty() {
            texts.push(missing_text(&name)?);
        }
        texts.into_iter().for_each(|text| _ = users.entry(text).or_default().insert(name.clone()));
    }
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        users
            .entry(GLIBC_NOTICE.to_owned())
            .or_default()
            .insert("The GNU C Library (LGPL-2.1-or-later)".to_owned());
    }
    let section = |(text, names): (String, BTreeSet<String>)| {
        format!("{}\n{}\n\n{text}\n", "=".repeat(80), Vec::from_iter(names).join("\n"))
    };
    Ok(users.into_iter().map(section).collect())
}

/// The licence of a package that has no file for it.
fn missing_text(name: &str) -> Result<String> {
    if name.contains("Apache-2.0") && !name.contains(" AND ") {
        return Ok(
            "These are used under the Apache License 2.0, whose text is in LICENSE-APACHE.\n".to_owned()
        );
    }
    let known = MIT_HOLDERS.iter().find(|(start, _)| name.starts_with(start) && name.ends_with("(MIT)"));
    let (_, holders) = known.with_context(|| format!("{name} carries no licence text"))?;
    let mit = fs::read_to_string(root().join("LICENSE-MIT"))?;
    let terms = &mit[mit.find("Permission").context("LICENSE-MIT grants no permission")?..];
    Ok(format!("Copyright (c) {holders}\n\n{terms}"))
}

fn crates() -> Result<Vec<(String, PathBuf)>> {
    // The browser's part is built for another target than the rest.
    let tree =
        ["tree", "--locked", "--edges=normal", "--prefix=none", "-p", "asmlab", "-p", "asmlab-browser"];
    let used = output_of(cargo().args(tree).arg("--target=all")).context("cargo tree failed")?;
    let metadata = output_of(cargo().args(["metadata", "--locked", "--format-version=1"]));
    let metadata: Value = serde_json::from_str(&metadata.context("cargo metadata failed")?)?;
    let entry = |package: &Value| {
        let text = |key| package[key].as_str();
        let name = format!("{} v{}", text("name")?, text("version")?);
        let is_used = text("source").is_some() && used.lines().any(|line| line.starts_with(&name));
        let folder = Path::new(text("manifest_path")?).parent()?.to_owned();
        is_used.then(|| (format!("{name} ({})", text("license").unwrap_or("see its files")), folder))
    };
    Ok(metadata["packages"].as_array().into_iter().flatten().filter_map(entry).collect())
}

fn npm_packages() -> Result<Vec<(String, PathBuf)>> {
    let lock: Value = serde_json::from_slice(&fs::read(root().join("web/package-lock.json"))?)?;
    let entry = |(path, package): (&String, &Value)| {
        let (name, licence) = (path.strip_prefix("node_modules/")?, package["license"].as_str()?);
        package["dev"].is_null().then(|| (format!("{name} ({licence})"), root().join("web").join(path)))
    };
    Ok(lock["packages"].as_object().into_iter().flatten().filter_map(entry).collect())
}

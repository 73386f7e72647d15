//! A team's programs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use asmlab_core::Program;
use asmlab_core::text::quoted;
use asmlab_grade::UniqueNames;
use asmlab_registry::contest::Part;
use asmlab_system::disk::file_names;

use crate::parts;

pub struct Entry {
    pub name: String,
    pub lambda_man: Arc<Program>,
    pub ghosts: Vec<Arc<Program>>,
}

impl Entry {
    /// Reads `[NAME=]FOLDER` or `[NAME=]PLAYER,GHOST,...`.
    pub fn read(text: &str, strict: bool, names: &mut UniqueNames) -> Result<Self> {
        let named = text.split_once('=').filter(|_| !Path::new(text).exists());
        let (name, rest) = named.map_or((None, text), |(name, rest)| (Some(name), rest));
        let (paths, usual_name) = if Path::new(rest).is_dir() {
            (programs_in(Path::new(rest))?, rest.trim_end_matches(['/', '\\']))
        } else {
            (rest.split(',').map(PathBuf::from).collect(), rest)
        };
        let shown = quoted(text);
        ensure!(!text.ends_with(".txt"), "{shown} is no entry: put commas between the maps after `--maps`");
        ensure!(paths.len() > 1, "the entry {shown} is neither a folder nor a list such as `me.lisp,a.ghc`");
        let load = |part, path: &PathBuf| parts::program(part, &parts::file(part, path)?, strict);
        Ok(Self {
            name: names.unique(name.unwrap_or(usual_name)),
            lambda_man: load(Part::Player, &paths[0])?,
            ghosts: paths[1..].iter().map(|path| load(Part::Ghost, path)).collect::<Result<_>>()?,
        })
    }
}

/// Lambda-Man's program and then the ghosts'. The contest's names win over any others.
fn programs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let solution = folder.join("solution");
    let folder = if solution.is_dir() { &solution } else { folder };
    let shown = folder.display();
    let names = file_names(folder).with_context(|| format!("cannot read {shown}"))?;
    let find = |prefix: &str, extensions: &[&str]| {
        let ends_well = |name: &&String| extensions.iter().any(|it| name.to_lowercase().ends_with(it));
        let all: Vec<_> = names.iter().filter(ends_well).filter(|name| !name.starts_with('.')).collect();
        let official: Vec<_> =
            all.iter().copied().filter(|it| it.to_lowercase().starts_with(prefix)).collect();
        if official.is_empty() { all } else { official }
    };
    let (players, ghosts) = (find("lambdaman.", &[".gcc", ".lisp"]), find("ghost", &[".ghc"]));
    let source = players.iter().find(|name| name.eq_ignore_ascii_case("lambdaman.lisp"));
    let Some(player) = source.or(players.first().filter(|_| players.len() == 1)) else {
        bail!("{shown} needs one program for Lambda-Man: call it lambdaman.gcc or lambdaman.lisp");
    };
    ensure!(!ghosts.is_empty(), "{shown} has no program for a ghost, such as ghost0.ghc");
    Ok(std::iter::once(player).chain(&ghosts).map(|name| folder.join(name)).collect())
}

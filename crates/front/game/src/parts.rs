//! Maps and programs, from files or built in.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use asmlab_core::{Loader, MemoryLoader, Program, RawFile, Sources};
use asmlab_lambdaman::game::Map;
use asmlab_lambdaman::gcc;
use asmlab_project::{Project, Settings};
use asmlab_registry::contest::Part;
use asmlab_registry::example_files;
use asmlab_system::disk::{self, DiskLoader};
use asmlab_system::messages::{self, SourceErrors};
use asmlab_system::programs;

/// The file at `path`, or if there is none, the built-in one of that name.
pub fn file(part: Part, path: &Path) -> Result<RawFile> {
    if let Some(file) = part.named(&path.to_string_lossy()).filter(|_| !path.is_file()) {
        return Ok(file.raw());
    } else if !path.exists() && path.extension().is_none() {
        let names: Vec<_> = part.built_in().iter().map(|file| file.stem()).collect();
        bail!("there is no file {}, and the built-in ones are {}", path.display(), names.join(", "));
    }
    disk::read_named(path)
}

pub fn usual(part: Part) -> RawFile {
    part.built_in()[0].raw()
}

pub fn map(file: &RawFile) -> Result<Map> {
    let mut sources = Sources::default();
    Map::read(file, &mut sources).map_err(|errors| {
        errors.iter().for_each(|error| messages::show(error, &sources));
        SourceErrors.into()
    })
}

pub fn program(part: Part, file: &RawFile, strict: bool) -> Result<Arc<Program>> {
    let (machine, whose) = if part == Part::Ghost { ("ghc", "a ghost") } else { ("gcc", "Lambda-Man") };
    if let Some(other) = asmlab_registry::owner(file).filter(|owner| owner.name() != machine) {
        bail!("{} is a program for {}, but {whose} runs on {machine}", file.name, other.name());
    }
    let mut built_in = MemoryLoader::default();
    example_files().for_each(|file| built_in.insert(file.raw()));
    let is_users = Path::new(&file.name).exists();
    let loader: &dyn Loader = if is_users { &DiskLoader } else { &built_in };
    let target = asmlab_registry::named(machine).map_err(anyhow::Error::msg)?;
    let settings = Settings { strict: strict && is_users, ..Settings::for_machine(target) };
    let project = Project { files: std::slice::from_ref(file), loader, settings: &settings };
    let loaded = programs::build(project, Default::default())?;
    gcc::check_player(&loaded.program).map_err(|cause| anyhow!("cannot play {}: {cause}", file.name))?;
    Ok(Arc::new(loaded.program))
}

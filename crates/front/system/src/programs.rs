//! From files on disk to a program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use asmlab_compiler::CrossCompiler;
use asmlab_core::{AssembleOptions, Diagnostic, Sources};
use asmlab_project::{Build, Project, ProjectFile, Refusal, Settings};

use crate::book_folder::BookFolder;
use crate::disk::{self, DiskLoader};
use crate::messages::{self, SourceErrors};
use crate::paths::{file_name, find, is_page, without_detours};

/// Builds the program that a command line means, and gives the settings that it was built with. Of a page, that is
/// the program of its first block.
pub fn load(paths: &[PathBuf], flags: &Settings, needs: AssembleOptions) -> Result<(Build, Settings)> {
    if let [path] = paths
        && is_page(path)
    {
        let workbook = BookFolder::open(path, flags)?.read()?.workbook;
        let block = workbook
            .blocks
            .first()
            .with_context(|| format!("{} has no fence that is named after a machine", path.display()))?;
        let mut program = workbook.image(0).program.clone();
        flags.set_up(&mut program).map_err(Error::msg)?;
        let target = block.target().map_err(Error::msg)?;
        return Ok((Build { target, program, diagnostics: Vec::new() }, flags.clone()));
    }
    let (paths, settings) = match project_of(paths)? {
        Some(project) => {
            (project.program.iter().map(|name| located(name)).collect(), project.settings.overruled_by(flags))
        }
        None => (paths.to_vec(), flags.clone()),
    };
    let files = paths.iter().map(|path| disk::read_named(path)).collect::<Result<Vec<_>>>()?;
    let project = Project { files: &files, loader: &DiskLoader, settings: &settings };
    let built = project.build_with(&CrossCompiler::Trusting, &[], needs);
    let build = shown(built.map(|(build, compiled)| {
        messages::verbatim(&compiled.messages);
        build
    }))?;
    Ok((build, settings))
}

/// Builds a program that needs no compiler, and shows the errors and warnings.
pub fn build(project: Project, needs: AssembleOptions) -> Result<Build> {
    shown(project.build(needs))
}

fn shown(built: Result<Build, Refusal>) -> Result<Build> {
    let build = built.map_err(|refusal| match refusal.blames_source {
        true => messages::refuse(&Diagnostic::unplaced(refusal.cause), &Sources::default()),
        false => Error::msg(refusal.cause),
    })?;
    build.diagnostics.iter().for_each(|diagnostic| messages::show(diagnostic, &build.program.sources));
    if build.has_errors() { Err(SourceErrors.into()) } else { Ok(build) }
}

/// The nearest project file, if there are no paths or the one path is that file or among those that it lists.
pub fn project_of(paths: &[PathBuf]) -> Result<Option<ProjectFile>> {
    let read = |path: &Path| {
        ProjectFile::read(&disk::read_named(path)?)
            .map_err(|it| messages::refuse(&it.diagnostic, &it.sources))
    };
    match paths {
        [] => {
            let missing = || format!("name a file, or list the program's files in an {}", ProjectFile::NAME);
            read(&nearest(Path::new("")).with_context(missing)?).map(Some)
        }
        [path] if file_name(path) == ProjectFile::NAME => read(path).map(Some),
        [path] if let (Ok(real), Some(found)) = (path.canonicalize(), path.parent().and_then(nearest)) => {
            let is_listed = |name: &String| located(name).canonicalize().is_ok_and(|listed| listed == real);
            Ok(Some(read(&found)?).filter(|project| project.program.iter().any(is_listed)))
        }
        _ => Ok(None),
    }
}

/// The project file in a folder, or else in the nearest one above it.
pub fn nearest(folder: &Path) -> Option<PathBuf> {
    let depth = Path::new(".").join(folder).canonicalize().ok()?.ancestors().count();
    let folders = std::iter::successors(Some(folder.to_owned()), |folder| Some(folder.join("..")));
    let mut files = folders.take(depth).map(|folder| folder.join(ProjectFile::NAME));
    files.find(|path| path.is_file()).map(without_detours)
}

/// The file that a project file means by a name.
pub fn located(name: &str) -> PathBuf {
    without_detours(find(Path::new(""), name))
}

//! Which submissions a command means, and whose they are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use asmlab_core::Loader;
use asmlab_grade::UniqueNames;
use asmlab_grade::class::Class;
use asmlab_system::folder::{Folder, is_clutter};
use asmlab_system::output::guard;
use asmlab_system::paths::{extension, file_name, readable};

use super::results;
use crate::discover::{is_source, prefer_sources};
use crate::plan::Plan;
use crate::submission::{IS_LINK, is_link};

const ARCHIVES: [&str; 6] = ["zip", "7z", "rar", "tar", "gz", "tgz"];
/// There must be room for a number and an extension within the longest name of a file.
const LONGEST_NAME: usize = 200;

pub struct Student {
    pub name: String,
    /// The submission, as the user wrote it.
    pub place: PathBuf,
    /// The same in a form that a later run can recognise.
    pub source: String,
    /// Whether the folder that gave the name is a link.
    lies_in_link: bool,
}

impl Student {
    /// The submission, if it may be read.
    pub fn path(&self) -> Result<&Path, &'static str> {
        if self.lies_in_link { Err(IS_LINK) } else { Ok(&self.place) }
    }
}

/// The students that these arguments stand for, under the names that they already have in `earlier`.
pub fn find(arguments: &[PathBuf], output: &Path, plan: &Plan, earlier: &Class) -> Result<Vec<Student>> {
    for path in arguments {
        path.symlink_metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    let mut paths = arguments.to_vec();
    let class = match arguments {
        [folder] if folder.is_dir() && is_class(folder, plan, earlier)? => Some(folder),
        _ => None,
    };
    if let Some(class) = class {
        let entries = class.read_dir().with_context(|| format!("cannot read {}", class.display()))?;
        paths = entries
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| !is_clutter(&file_name(path)))
            .collect();
    }
    check_apart(output, class, &paths, plan)?;
    paths.retain(|path| entry(path) != entry(&plan.path));
    ensure!(!paths.is_empty(), "there is no submission in {}", arguments[0].display());
    paths.sort();
    let mut seen = BTreeSet::new();
    paths.retain(|path| seen.insert(entry(path)));
    Ok(named(paths, class.is_some(), plan, earlier))
}

/// The one path of a folder's entry, which may be a link, or be yet to come.
fn entry(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match absolute.parent().zip(absolute.file_name()) {
        Some((folder, name)) => real(folder).join(name),
        None => absolute.canonicalize().unwrap_or(absolute),
    }
}

fn real(path: &Path) -> PathBuf {
    guard::real_path(path).unwrap_or_else(|_| entry(path))
}

fn source(path: &Path) -> String {
    let parts: PathBuf = entry(path).iter().map(readable).collect();
    parts.to_string_lossy().into_owned()
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Refuses a folder of grades that students could read, or that a later run would take for a student's.
fn check_apart(output: &Path, class: Option<&PathBuf>, paths: &[PathBuf], plan: &Plan) -> Result<()> {
    let (grades, spec, here) = (real(output), real(&plan.path), real(".".as_ref()));
    // A few files may be graded where they lie, in the folder in which the teacher works.
    let is_free =
        results::holds_grades(&grades) || !grades.read_dir().is_ok_and(|mut all| all.next().is_some());
    let is_for_class = |folder: &Path| !(is_free && (spec.starts_with(folder) || here.starts_with(folder)));
    let is_among = |path: &PathBuf| {
        let (own, is_student) = (entry(path), entry(path) != entry(&plan.path));
        let folder = parent(&own);
        is_student
            && (grades.starts_with(&own)
                || folder == grades
                || results::FOLDERS.iter().any(|name| own.starts_with(grades.join(name)))
                || grades.starts_with(folder) && is_for_class(folder))
    };
    ensure!(
        !class.is_some_and(|class| grades.starts_with(real(class))) && !paths.iter().any(is_among),
        "{} lies among the submissions: the results need a folder of their own, which `--output` names",
        output.display()
    );
    Ok(())
}

/// Whether a lone folder holds a class's work, and is not one student's.
fn is_class(path: &Path, plan: &Plan, earlier: &Class) -> Result<bool> {
    let (own, inside) = (PathBuf::from(source(path)), PathBuf::from(source(&real(path))));
    let known = || earlier.students().filter_map(|(_, source)| source.map(Path::new));
    if known().any(|source| parent(source) == inside)
        && !known().any(|source| source == own.join(plan.claim.first()))
    {
        return Ok(true);
    }
    let leads_to_spec = is_link(path) && real(&plan.path).starts_with(real(path));
    let has_row = earlier.students().any(|(name, _)| name == file_name(&own));
    let lies_beside = |source: &Path| parent(source) == parent(&own);
    if leads_to_spec {
        return Ok(false);
    }
    let folder =
        Folder::open(path, "submission").with_context(|| format!("cannot read {}", path.display()))?;
    let files = folder.files().unwrap_or_default();
    let mut sources: Vec<_> = files.iter().filter(|name| is_source(name.as_ref())).cloned().collect();
    prefer_sources(&mut sources);
    // With a row, or beside those who have one, it is a student's unless it holds several programs.
    if has_row || known().any(lies_beside) && !real(&plan.path).starts_with(parent(&entry(path))) {
        return Ok(plan.claim.choose(&files, &Default::default()).is_err() && sources.len() > 1);
    }
    let program: Vec<_> =
        sources.iter().filter(|name| !name.contains('/') && plan.claim.names(name)).collect();
    let texts: String =
        program.iter().filter_map(|name| folder.load("", name).ok()).map(|file| file.text()).collect();
    let is_included =
        |name: &str| ['"', '\'', ' ', '\t'].iter().any(|mark| texts.contains(&format!("{mark}{name}")));
    let is_part = |name: &String| program.contains(&name) || !plan.claim.names(name) && is_included(name);
    if program.is_empty() || !sources.iter().all(is_part) {
        return Ok(true);
    }
    let is_work = |name: &&String| match extension(name.as_ref()).as_str() {
        "txt" => !is_included(name) && plan.machine_of(&folder.locate("", name)).is_some(),
        other => ARCHIVES.contains(&other),
    };
    if let Some(other) = files.iter().find(is_work) {
        bail!(
            "{} holds {} and {other}, so it could be one student's or a class's: write {} for the one, or {}",
            path.display(),
            program[0],
            path.join(program[0]).display(),
            path.join("*").display()
        );
    }
    Ok(false)
}

/// Names each submission after its folder or file. Files that are all called the same go by their folders.
fn named(paths: Vec<PathBuf>, is_class: bool, plan: &Plan, earlier: &Class) -> Vec<Student> {
    let by_source: BTreeMap<_, _> =
        earlier.students().filter_map(|(name, source)| Some((source?, name))).collect();
    let spellings: BTreeMap<_, _> =
        earlier.students().map(|(name, source)| (name.to_lowercase(), (name, source))).collect();
    let are_alike = match &paths[..] {
        [only] => {
            let is_loose =
                by_source.keys().any(|other| parent(other.as_ref()) == parent(source(only).as_ref()));
            !is_class
                && !is_loose
                && !only.is_dir()
                && only.iter().count() > 1
                && plan.claim.names(&file_name(only))
        }
        _ => {
            !is_class && paths.iter().all(|path| file_name(path).eq_ignore_ascii_case(&file_name(&paths[0])))
        }
    };
    let (mut names, mut stems) = (UniqueNames::default(), BTreeMap::new());
    let key = |path: &Path| path.file_stem().unwrap_or_default().to_ascii_lowercase();
    paths.iter().for_each(|path| *stems.entry(key(path)).or_insert(0) += 1);
    // Whoever has a row keeps it, and nobody takes that of a neighbour whose work is still there.
    let sources: BTreeSet<_> = paths.iter().map(|path| source(path)).collect();
    let folders: BTreeSet<_> = sources.iter().map(|source| parent(source.as_ref())).collect();
    for (&source, name) in &by_source {
        let is_neighbour =
            folders.contains(parent(source.as_ref())) && Path::new(source).symlink_metadata().is_ok();
        if sources.contains(source) || is_neighbour {
            names.unique(name);
        }
    }
    let student = |place: PathBuf| {
        let (whole, source) = (std::path::absolute(&place).unwrap_or_else(|_| place.clone()), source(&place));
        let name = match whole.parent() {
            Some(folder) if are_alike => folder.file_name().map(readable),
            _ if place.is_dir() || stems[&key(&place)] > 1 => entry(&place).file_name().map(readable),
            _ => whole.file_stem().map(readable),
        };
        let name = name.unwrap_or_else(|| "submission".to_owned());
        let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
        let name = match by_source.get(source.as_str()) {
            Some(&known) => known.to_owned(),
            None => {
                let name = names.unique(name);
                spellings.get(&name.to_lowercase()).map_or(name, |(known, _)| (*known).to_owned())
            }
        };
        Student { name, source, lies_in_link: are_alike && is_link(parent(&whole)), place }
    };
    paths.into_iter().map(student).collect()
}

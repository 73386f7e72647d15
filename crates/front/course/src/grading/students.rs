//! Which submissions a command's arguments stand for: one student's, a folder of a class, or a download.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use asmlab_core::Loader;
use asmlab_grade::class::{Class, Origin};
use asmlab_system::folder::{Folder, is_clutter};
use asmlab_system::paths::{extension, file_name};

use super::download::{self, Arrival};
use super::naming::{add_arrivals, named};
use super::places::{entry_path, parent, real_path, recorded_path};
use super::results;
use crate::archive::is_zip;
use crate::bundle::{Bundle, entries_in};
use crate::discover::prefer_sources;
use crate::plan::Plan;
use crate::submission::{Submission, is_link};

const ARCHIVES: [&str; 6] = ["zip", "7z", "rar", "tar", "gz", "tgz"];
const MOST_STUDENTS: usize = 20_000;

pub struct Student {
    pub name: String,
    pub submission: Submission,
    /// Where the submission lies, in a form that a later run can recognise.
    pub source: String,
    pub origin: Option<Origin>,
}

/// The students that these arguments stand for, under the names that they already have in `earlier`.
pub fn find(arguments: &[PathBuf], output: &Path, plan: &Plan, earlier: &Class) -> Result<Vec<Student>> {
    for path in arguments {
        path.symlink_metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    let (arrivals, mut students) = match in_zips(arguments, plan, earlier)? {
        Some(arrivals) => (arrivals, Vec::new()),
        None => on_disk(arguments, output, plan, earlier)?,
    };
    ensure!(
        arrivals.len() + students.len() <= MOST_STUDENTS,
        "there are more than {MOST_STUDENTS} submissions in {}: grade them in parts",
        arguments[0].display()
    );
    add_arrivals(arrivals, &mut students, earlier);
    ensure!(!students.is_empty(), "there is no submission in {}", arguments[0].display());
    Ok(students)
}

/// The students in one zip of a class, or in several downloads. `None` if the arguments are anything else.
fn in_zips(arguments: &[PathBuf], plan: &Plan, earlier: &Class) -> Result<Option<Vec<Arrival>>> {
    let has_row = |path: &PathBuf| earlier.students().any(|(_, known)| known == Some(&recorded_path(path)));
    let may_be_class = |path: &PathBuf| is_zip(path) && path.is_file() && !has_row(path);
    if !arguments.iter().all(may_be_class) || download::has_labels(arguments) {
        return Ok(None);
    }
    let mut arrivals: Vec<Arrival> = Vec::new();
    for path in arguments {
        let entries = match download::open(path) {
            Err(_) if arguments.len() > 1 && arrivals.is_empty() => return Ok(None),
            entries => entries?,
        };
        let bundle = || Bundle::flat(entries.clone());
        let found = download::in_zip(entries.clone(), &plan.claim);
        let is_download = found.iter().any(|arrival| arrival.origin.is_some());
        if !is_download && (arguments.len() > 1 || is_one_program(&bundle(), plan)) {
            return Ok(None);
        }
        // Of two downloads the later one has a student's latest work.
        let ids: BTreeSet<_> =
            found.iter().filter_map(|arrival| Some(arrival.origin.as_ref()?.key())).collect();
        arrivals.retain(|arrival| arrival.origin.as_ref().is_none_or(|origin| !ids.contains(&origin.key())));
        arrivals.extend(found);
    }
    Ok(Some(arrivals))
}

fn on_disk(
    arguments: &[PathBuf],
    output: &Path,
    plan: &Plan,
    earlier: &Class,
) -> Result<(Vec<Arrival>, Vec<Student>)> {
    let class = match arguments {
        [folder] if folder.is_dir() && !download::has_labels(arguments) => match download_in(folder, plan)? {
            None => is_class(folder, plan, earlier)?.then(|| folder.clone()),
            download => download,
        },
        _ => None,
    };
    let mut paths = class.as_deref().map_or(Ok(arguments.to_vec()), listed)?;
    check_apart(output, class.as_ref(), &paths, plan)?;
    paths.retain(|path| entry_path(path) != entry_path(&plan.path));
    paths.sort();
    let mut seen = BTreeSet::new();
    paths.retain(|path| seen.insert(entry_path(path)));
    let (arrivals, mut paths) = download::on_disk(paths, &plan.claim);
    let is_alone = arguments.len() == 1 && class.is_none();
    paths.retain(|path| is_alone || path.is_dir() || !download::is_ignored(&file_name(path)));
    let students = if paths.is_empty() { Vec::new() } else { named(paths, class.is_some(), plan, earlier) };
    Ok((arrivals, students))
}

fn listed(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    Ok(entries.flatten().map(|entry| entry.path()).filter(|path| !is_clutter(&file_name(path))).collect())
}

/// The unpacked download that a folder is, or that is all that it holds.
fn download_in(folder: &Path, plan: &Plan) -> Result<Option<PathBuf>> {
    let paths = listed(folder)?;
    match &paths[..] {
        _ if paths.iter().any(|path| plan.claim.names(&file_name(path))) => Ok(None),
        _ if download::has_labels(&paths) => Ok(Some(folder.to_owned())),
        [only] if only.is_dir() && !is_link(only) => download_in(only, plan),
        _ => Ok(None),
    }
}

/// Refuses a folder of grades that students could read, or that a later run would take for a student's.
fn check_apart(output: &Path, class: Option<&PathBuf>, paths: &[PathBuf], plan: &Plan) -> Result<()> {
    let (grades, spec, here) = (real_path(output), real_path(&plan.path), real_path(".".as_ref()));
    // A few files may be graded where they lie, in the folder in which the teacher works.
    let is_free =
        results::holds_grades(&grades) || !grades.read_dir().is_ok_and(|mut all| all.next().is_some());
    let is_for_class = |folder: &Path| !(is_free && (spec.starts_with(folder) || here.starts_with(folder)));
    let is_among = |path: &PathBuf| {
        let (own, is_student) = (entry_path(path), entry_path(path) != entry_path(&plan.path));
        let folder = parent(&own);
        is_student
            && (grades.starts_with(&own)
                || folder == grades
                || results::FOLDERS.iter().any(|name| own.starts_with(grades.join(name)))
                || grades.starts_with(folder) && is_for_class(folder))
    };
    ensure!(
        !class.is_some_and(|class| grades.starts_with(real_path(class))) && !paths.iter().any(is_among),
        "{} lies among the submissions: the results need a folder of their own, which `--output` names",
        output.display()
    );
    Ok(())
}

/// Whether a lone folder holds a class's work, and is not one student's.
fn is_class(path: &Path, plan: &Plan, earlier: &Class) -> Result<bool> {
    let (own, inside) = (PathBuf::from(recorded_path(path)), PathBuf::from(recorded_path(&real_path(path))));
    let known = || earlier.students().filter_map(|(_, source)| source.map(Path::new));
    if known().any(|source| parent(source) == inside)
        && !known().any(|source| source == own.join(plan.claim.first()))
    {
        return Ok(true);
    }
    let leads_to_spec = is_link(path) && real_path(&plan.path).starts_with(real_path(path));
    let has_row = earlier.students().any(|(name, _)| name == file_name(&own));
    let lies_beside = |source: &Path| parent(source) == parent(&own);
    if leads_to_spec {
        return Ok(false);
    }
    // A clone is one student's, whatever else it holds. A teacher's own repository would hold the clones or the spec.
    let is_clone = |folder: &Path| folder.join(".git").exists();
    let holds_program = listed(path)?.iter().any(|file| plan.claim.names(&file_name(file)));
    if is_clone(path)
        && holds_program
        && !real_path(&plan.path).starts_with(real_path(path))
        && !listed(path)?.iter().any(|it| is_clone(it))
    {
        return Ok(false);
    }
    let folder =
        Folder::open(path, "submission").with_context(|| format!("cannot read {}", path.display()))?;
    let files = folder.files().unwrap_or_default();
    let mut sources: Vec<_> = files.iter().filter(|name| plan.claim.is_source(name)).cloned().collect();
    prefer_sources(&mut sources);
    // With a row, or beside those who have one, it is a student's unless it holds several programs.
    if has_row || known().any(lies_beside) && !real_path(&plan.path).starts_with(parent(&entry_path(path))) {
        return Ok(plan.claim.choose(&files, &Default::default()).is_err() && sources.len() > 1);
    }
    let bundle = Bundle::flat(entries_in(&folder).unwrap_or_default());
    if !is_one_program(&bundle, plan) {
        return Ok(true);
    }
    let (program, texts) = program_at_top(&bundle, plan);
    let is_work = |name: &&String| match extension(name.as_ref()).as_str() {
        "txt" => {
            !is_included(name, &texts)
                && plan.machine_of(&Submission::Path(folder.locate("", name))).is_some()
        }
        other => ARCHIVES.contains(&other),
    };
    if let Some(other) = files.iter().find(is_work) {
        bail!(
            "{} holds {} and {other}, so it could be one student's or a class's: write {} for the one, or {}",
            path.display(),
            program[0],
            path.join(&program[0]).display(),
            path.join("*").display()
        );
    }
    Ok(false)
}

/// The files at the top that have the program's names, and their text.
fn program_at_top(bundle: &Bundle, plan: &Plan) -> (Vec<String>, String) {
    let mut names = bundle.names();
    names.retain(|name| !name.contains('/') && plan.claim.is_source(name) && plan.claim.names(name));
    prefer_sources(&mut names);
    let texts = names.iter().filter_map(|name| bundle.load("", name).ok()).map(|file| file.text()).collect();
    (names, texts)
}

fn is_included(name: &str, text: &str) -> bool {
    ['"', '\'', ' ', '\t'].iter().any(|mark| text.contains(&format!("{mark}{name}")))
}

/// Whether the only sources are the program and what that includes.
fn is_one_program(bundle: &Bundle, plan: &Plan) -> bool {
    let ((program, texts), mut sources) = (program_at_top(bundle, plan), bundle.names());
    sources.retain(|name| plan.claim.is_source(name));
    prefer_sources(&mut sources);
    let is_part =
        |name: &String| program.contains(name) || !plan.claim.names(name) && is_included(name, &texts);
    !program.is_empty() && sources.iter().all(is_part)
}

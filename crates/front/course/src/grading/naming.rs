//! The name that each student has in the gradebook, which stays the same from one run to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use asmlab_grade::UniqueNames;
use asmlab_grade::class::Class;
use asmlab_system::paths::{file_name, readable};

use super::download::Arrival;
use super::places::{entry_path, parent, recorded_path};
use super::students::Student;
use crate::plan::Plan;
use crate::submission::{IS_LINK, Submission, is_link};

/// There must be room for a number and an extension within the longest name of a file.
const LONGEST_NAME: usize = 200;

/// Names each submission after its folder or file. Files that are all called the same go by their folders.
pub fn named(paths: Vec<PathBuf>, is_class: bool, plan: &Plan, earlier: &Class) -> Vec<Student> {
    let by_source: BTreeMap<_, _> =
        earlier.students().filter_map(|(name, source)| Some((source?, name))).collect();
    let spellings: BTreeMap<_, _> =
        earlier.students().map(|(name, source)| (name.to_lowercase(), (name, source))).collect();
    let are_alike = match &paths[..] {
        [only] => {
            let is_loose =
                by_source.keys().any(|other| parent(other.as_ref()) == parent(recorded_path(only).as_ref()));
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
    let sources: BTreeSet<_> = paths.iter().map(|path| recorded_path(path)).collect();
    let folders: BTreeSet<_> = sources.iter().map(|source| parent(source.as_ref())).collect();
    for (&source, name) in &by_source {
        let is_neighbour =
            folders.contains(parent(source.as_ref())) && Path::new(source).symlink_metadata().is_ok();
        if sources.contains(source) || is_neighbour {
            names.unique(name);
        }
    }
    let student = |place: PathBuf| {
        let (whole, source) =
            (std::path::absolute(&place).unwrap_or_else(|_| place.clone()), recorded_path(&place));
        let name = match whole.parent() {
            Some(folder) if are_alike => folder.file_name().map(readable),
            _ if place.is_dir() || stems[&key(&place)] > 1 => entry_path(&place).file_name().map(readable),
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
        let lies_in_link = are_alike && is_link(parent(&whole));
        let submission =
            if lies_in_link { Submission::Refused(IS_LINK.to_owned()) } else { Submission::Path(place) };
        Student { name, submission, source, origin: None }
    };
    paths.into_iter().map(student).collect()
}

/// Names the students of a download. One whose number has a row keeps it, and two of one name get their numbers.
pub fn add_arrivals(arrivals: Vec<Arrival>, students: &mut Vec<Student>, earlier: &Class) {
    let rows: BTreeMap<_, _> = earlier.origins().map(|(name, origin)| (origin.key(), name)).collect();
    let (mut names, mut uses) = (UniqueNames::default(), BTreeMap::new());
    for name in rows.values().copied().chain(students.iter().map(|student| &*student.name)) {
        *uses.entry(names.unique(name).to_lowercase()).or_insert(0) += 1;
    }
    let row_of = |arrival: &Arrival| rows.get(&arrival.origin.as_ref()?.key()).copied();
    for arrival in arrivals.iter().filter(|arrival| row_of(arrival).is_none()) {
        *uses.entry(as_file_name(&arrival.name).to_lowercase()).or_insert(0) += 1;
    }
    for arrival in arrivals {
        let plain = as_file_name(&arrival.name);
        let name = match (row_of(&arrival), &arrival.origin) {
            // A file that was put among the download under a student's name takes the place of that student's.
            (Some(known), _) if students.iter().any(|it| it.name == known) => continue,
            (Some(known), _) => known.to_owned(),
            (None, Some(origin)) if plain.is_empty() => names.unique(&as_file_name(&origin.id)),
            (None, Some(origin)) if uses[&plain.to_lowercase()] > 1 => {
                names.unique(&format!("{plain} ({})", as_file_name(&origin.id)))
            }
            (None, _) => names.unique(&plain),
        };
        let source = format!("download:{name}");
        students.push(Student { name, submission: arrival.submission, source, origin: arrival.origin });
    }
}

/// A name from an archive as one that any system allows for the feedback.
fn as_file_name(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || r#"<>:"|?*/\"#.contains(c), "_");
    name[..name.floor_char_boundary(LONGEST_NAME)].trim().trim_start_matches('.').to_owned()
}

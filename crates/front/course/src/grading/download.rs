//! A download from Canvas or Moodle, or any zip of a class, as its students.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use asmlab_core::text::decode;
use asmlab_grade::Work;
use asmlab_grade::class::{Origin, System};
use asmlab_system::disk;
use asmlab_system::folder::{Folder, is_clutter};
use asmlab_system::paths::{extension, readable};

use super::labels::{self, Label, without_counter};
use super::online_text::plain_text;
use crate::archive::{self, is_zip};
use crate::bundle::{Bundle, Entries, Entry, LARGEST_SOURCE, entries_in, unreadable};
use crate::claim::{Claim, Rivals};
use crate::submission::{IS_LINK, Submission, is_link};

const LARGEST_DOWNLOAD: u64 = 2 << 30;
const MOST_FILES: usize = 1_000_000;

/// A student's work, before the student has a row.
pub struct Arrival {
    pub name: String,
    pub origin: Option<Origin>,
    pub submission: Submission,
}

/// A file or a folder at the top of a download, with its files. A file is its own one entry, with no name.
type Item = (Label, Result<Entries, String>);

/// Whether a file's name says that it is no one's program: a PDF, or an editor's backup.
pub fn is_ignored(name: &str) -> bool {
    let is_backup =
        name.ends_with('~') || name.starts_with("~$") || name.starts_with('#') && name.ends_with('#');
    is_backup || ["pdf", "bak", "orig", "swp", "swo", "tmp"].contains(&&*extension(name.as_ref()))
}

/// The files of a zip on disk, without the folders that wrap them all.
pub fn open(path: &Path) -> Result<Entries> {
    let file = disk::read_at_most(path, LARGEST_DOWNLOAD)
        .with_context(|| format!("cannot read {}", path.display()))?;
    unwrapped(file.bytes).map_err(|cause| anyhow!("{} {cause}", path.display()))
}

/// Reads a class's zip in memory, and calls `act` for each student with the files that answer to `program`, or with the
/// reason why there are none. The error follows the zip's name in a message.
pub fn for_each_work(
    zip: Vec<u8>,
    program: &[String],
    mut act: impl FnMut(&str, Option<Origin>, Result<&Work, String>),
) -> Result<(), String> {
    let (claim, rivals) = (Claim::new(Path::new(""), program), Rivals::default());
    for Arrival { name, origin, submission } in in_zip(unwrapped(zip)?, &claim) {
        let found = submission.with_work(&claim, &rivals, |work, _| act(&name, origin.clone(), Ok(work)));
        found.unwrap_or_else(|cause| act(&name, origin, Err(cause)));
    }
    Ok(())
}

fn unwrapped(zip: Vec<u8>) -> Result<Entries, String> {
    let mut entries: Entries = archive::list(zip, MOST_FILES)?
        .into_iter()
        .map(|(name, packed)| (name, Entry::Packed(packed)))
        .collect();
    while let Some((wrapper, _)) = entries.first().and_then(|(name, _)| name.split_once('/'))
        && labels::read(&[wrapper])[0].is_none()
        && let start = format!("{wrapper}/")
        && entries.iter().all(|(name, _)| name.starts_with(&start))
    {
        entries.iter_mut().for_each(|(name, _)| name.replace_range(..start.len(), ""));
    }
    Ok(entries)
}

/// The students in a zip of a class.
pub fn in_zip(entries: Entries, claim: &Claim) -> Vec<Arrival> {
    let mut items: BTreeMap<String, Entries> = BTreeMap::new();
    for (path, entry) in entries {
        let (top, rest) = path.split_once('/').unwrap_or((&path, ""));
        items.entry(top.to_owned()).or_default().push((rest.to_owned(), entry));
    }
    let labels = labels::read(&items.keys().map(String::as_str).collect::<Vec<_>>());
    let (mut labelled, mut plain) = (Vec::new(), Vec::new());
    for ((name, mut entries), label) in items.into_iter().zip(labels) {
        match (label, &entries[..]) {
            (Some(label), _) => labelled.push((label, Ok(entries))),
            (None, [(inner, _)]) if inner.is_empty() && is_ignored(&name) => {}
            (None, [(inner, _)]) if inner.is_empty() => {
                let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).to_owned();
                plain.push((stem, Submission::File(name, entries.remove(0).1)));
            }
            (None, _) => plain.push((name, Submission::Files { entries, has_lost_counters: false })),
        }
    }
    let plain = plain.into_iter().map(|(name, submission)| Arrival { name, origin: None, submission });
    grouped(labelled, claim).into_iter().chain(plain).collect()
}

/// Whether any of these files and folders has a name from a download.
pub fn has_labels(paths: &[PathBuf]) -> bool {
    labels_on_disk(paths).iter().any(Option::is_some)
}

/// The students among some files and folders that have names from a download, and the paths that have none.
pub fn on_disk(paths: Vec<PathBuf>, claim: &Claim) -> (Vec<Arrival>, Vec<PathBuf>) {
    let (mut labelled, mut others) = (Vec::new(), Vec::new());
    for (label, path) in labels_on_disk(&paths).into_iter().zip(paths) {
        let Some(label) = label else {
            others.push(path);
            continue;
        };
        let entries = match path.is_dir() {
            _ if is_link(&path) => Err(IS_LINK.to_owned()),
            true => {
                Folder::open(&path, "submission").and_then(|folder| entries_in(&folder)).map_err(unreadable)
            }
            false => Ok(vec![(String::new(), Entry::Disk(path))]),
        };
        labelled.push((label, entries));
    }
    (grouped(labelled, claim), others)
}

fn labels_on_disk(paths: &[PathBuf]) -> Vec<Option<Label>> {
    let names: Vec<_> = paths.iter().map(|path| readable(path.file_name().unwrap_or_default())).collect();
    labels::read(&names.iter().map(String::as_str).collect::<Vec<_>>())
}

fn grouped(labelled: Vec<Item>, claim: &Claim) -> Vec<Arrival> {
    let mut students: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (label, entries) in labelled {
        // Moodle has had numbers for groups and for people, which may be equal.
        let name = if label.origin.system == System::Canvas { String::new() } else { label.student.clone() };
        students.entry((label.origin.id.clone(), name)).or_default().push((label, entries));
    }
    let arrival = |mut items: Vec<Item>| {
        items.sort_by_key(|(label, _)| label.number);
        let Label { student, origin, .. } = &items[items.len() - 1].0;
        let (name, origin) = (student.clone(), origin.clone());
        let has_lost_counters = origin.system == System::Canvas;
        let submission = match files_of(items, has_lost_counters, claim) {
            Ok(entries) => Submission::Files { entries, has_lost_counters },
            Err(cause) => Submission::Refused(cause),
        };
        Arrival { name, origin: Some(origin), submission }
    };
    students.into_values().map(arrival).collect()
}

/// One student's files under their own names, or else the text that was typed. The error is a cause, for a message.
fn files_of(items: Vec<Item>, has_counters: bool, claim: &Claim) -> Result<Entries, String> {
    let (mut files, mut texts) = (Entries::new(), Entries::new());
    for (label, entries) in items {
        for (inner, entry) in entries? {
            let name = [&*label.file, &inner]
                .into_iter()
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join("/");
            if label.is_online_text && extension(name.as_ref()) == "html" {
                texts.push((name, entry));
            } else if !label.is_online_text && !name.split('/').any(is_clutter) {
                files.push((name, entry));
            }
        }
    }
    if has_counters {
        undo_counters(&mut files, claim);
    }
    let is_work = |name: &str| claim.is_source(name) || is_zip(name) || claim.nearly_names(name);
    if let Some((name, html)) = texts.pop().filter(|_| !files.iter().any(|(name, _)| is_work(name))) {
        let text = plain_text(&decode(&html.read(&name, LARGEST_SOURCE)?));
        files.push((claim.file_name(), Entry::Text(text)));
    }
    Ok(files)
}

/// Of files that come to one name the latest wins if that is the program's or a zip's, and any others keep their counters.
fn undo_counters(files: &mut Entries, claim: &Claim) {
    let bare = |name: &String| if claim.names(name) { name.clone() } else { without_counter(name) };
    // A zip that holds the program replaces the earlier ones of its name. Any other adds to them.
    let mut replaced = BTreeSet::new();
    let holds_program = |zip: &(String, Entry)| {
        Bundle::new(vec![zip.clone()]).names().iter().any(|it| claim.nearly_names(it))
    };
    let firsts: BTreeMap<_, _> =
        files.iter().enumerate().rev().map(|(at, (name, _))| (bare(name), at)).collect();
    for (index, file) in std::mem::take(files).into_iter().enumerate().rev() {
        let name = bare(&file.0);
        if replaced.contains(&name) {
            continue;
        } else if is_zip(&name) && firsts[&name] < index && holds_program(&file) {
            replaced.insert(name);
        }
        files.push(file);
    }
    files.reverse();
    let mut counts = BTreeMap::new();
    files.iter().for_each(|(name, _)| *counts.entry(bare(name)).or_insert(0) += 1);
    for (name, _) in files {
        if counts[&bare(name)] == 1 || is_zip(&*name) || claim.names(&bare(name)) {
            *name = bare(name);
        }
    }
}

//! A roster with the class's marks in it.

use std::collections::{BTreeMap, BTreeSet};

use asmlab_core::text::counted;
use asmlab_expect::visible;

use super::gradebook::inert;
use super::roster::{Listed, Roster, number};
use super::{Class, Marks, System};

pub struct Upload {
    pub csv: Vec<u8>,
    /// For Moodle, the name that each feedback file must have in its zip, with the gradebook's name for the student.
    pub feedback: Option<Vec<(String, String)>>,
    /// How many have marks, and who has none and why.
    pub summary: String,
}

/// The indices of the rows that fit one student. Those that only have their name give way to a download's.
struct Fitting {
    chosen: Vec<usize>,
    passed_over: Vec<usize>,
}

impl Class {
    pub fn upload(&self, roster: &Roster) -> std::io::Result<Upload> {
        let (work, mut writer) = (self.work_of(roster), csv::Writer::from_writer(Vec::new()));
        roster.head.iter().try_for_each(|cells| writer.write_record(cells))?;
        let (mut feedback, mut lists) = (Vec::new(), BTreeMap::<&str, Vec<String>>::new());
        for (student, Fitting { chosen, passed_over }) in roster.students.iter().zip(&work) {
            let mut cells = as_text(student, roster);
            let rows =
                |all: &[usize]| Vec::from_iter(all.iter().map(|&row| &*self.rows[row].student)).join(", ");
            let mut name = format!("{} ({})", student.name, student.id);
            if !passed_over.is_empty() {
                let reason = "Work that is not used, as the student has a row from the download";
                lists.entry(reason).or_default().push(format!("{}, for {name}", rows(passed_over)));
            }
            if chosen.len() > 1 {
                name += &format!(": {}", rows(chosen));
            }
            match self.mark(student, chosen, roster) {
                Ok((mark, row)) => {
                    cells[roster.column] = mark.to_string();
                    feedback.push((feedback_name(student, row), row.student.clone()));
                }
                Err(reason) => lists.entry(reason).or_default().push(name),
            }
            writer.write_record(cells)?;
        }
        let placed: BTreeSet<_> =
            work.iter().flat_map(|it| it.chosen.iter().chain(&it.passed_over)).collect();
        for (_, row) in self.rows.iter().enumerate().filter(|(index, _)| !placed.contains(index)) {
            let id = row
                .origin()
                .map(|origin| format!(" ({})", origin.id))
                .filter(|id| !row.student.ends_with(id));
            lists
                .entry("Work with no student in the roster")
                .or_default()
                .push(row.student.clone() + &id.unwrap_or_default());
        }
        let scale = match roster.maximum {
            0.0 => "which are their points, as the assignment is worth 0".to_owned(),
            maximum => format!("out of {maximum}"),
        };
        let students = counted(work.len() as u64, "student");
        let mut summary = format!("{} of the roster's {students} have marks, {scale}", feedback.len());
        for (reason, names) in lists {
            summary += &format!("\n{reason}:");
            summary.extend(names.iter().map(|name| format!("\n    {}", visible(name).replace('\n', " "))));
        }
        let csv = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
        // Moodle has one set of feedback files for a group.
        feedback.sort();
        feedback.dedup_by(|a, b| a.0 == b.0);
        Ok(Upload { csv, feedback: (roster.system == System::Moodle).then_some(feedback), summary })
    }

    /// A student's mark on the roster's scale, or the heading of those who get none for the same reason.
    fn mark(&self, student: &Listed, rows: &[usize], roster: &Roster) -> Result<(f64, &Marks), &'static str> {
        let row = match *rows {
            [] => return Err("Students with no work, whose marks stay as they are"),
            [row] => &self.rows[row],
            _ => {
                return Err(
                    "Students with several rows in the gradebook, who get no mark until all but one are deleted",
                );
            }
        };
        self.current(row).ok_or("Students whose rows are outdated, and whose marks stay as they are")?;
        if student.cells[roster.column].eq_ignore_ascii_case("EX") {
            return Err("Students who are excused, and stay so");
        }
        // The teacher may have changed the gradebook, in a spreadsheet of any language.
        let points =
            |cell: &str| cell.trim().replace(',', ".").parse::<f64>().ok().filter(|it| it.is_finite());
        let share = points(&row.points).zip(points(&row.maximum).filter(|&maximum| maximum > 0.0));
        let (points, maximum) = share
            .ok_or("Students whose points are no share of a maximum, and whose marks stay as they are")?;
        // Canvas takes marks for an assignment that is worth nothing, as extra credit.
        let mark = if roster.maximum == 0.0 { points } else { points * roster.maximum / maximum };
        Ok(((mark * 100.0).round() / 100.0, row))
    }

    /// For each student of the roster, the rows that have their work.
    fn work_of(&self, roster: &Roster) -> Vec<Fitting> {
        let mut known_as: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        for (index, student) in roster.students.iter().enumerate() {
            spellings(student, roster)
                .into_iter()
                .for_each(|key| _ = known_as.entry(key).or_default().insert(index));
        }
        let by_id: BTreeMap<_, _> = roster.students.iter().map(|student| &student.id).zip(0..).collect();
        let (mut numbered, mut named) = (BTreeMap::<usize, Vec<_>>::new(), BTreeMap::<usize, Vec<_>>::new());
        let names = self.rows.iter().map(|row| &*row.student);
        let prefixes = Prefixes::of(names, |login| known_as.contains_key(&letters(login)));
        for (index, row) in self.rows.iter().enumerate() {
            if let Some(origin) = row.origin().filter(|origin| origin.system == roster.system) {
                let own = by_id.get(&origin.id).copied();
                let name = letters(row.student.trim_end_matches(&format!(" ({})", origin.id)));
                let is_own = roster.system == System::Canvas
                    || own.is_some_and(|it| known_as.get(&name).is_some_and(|all| all.contains(&it)));
                // In a download of groups the number is the group's, and may be some other student's too.
                let members = if is_own { Vec::new() } else { members(&name, roster) };
                let students = if members.is_empty() { Vec::from_iter(own) } else { members };
                students.into_iter().for_each(|student| numbered.entry(student).or_default().push(index));
            } else {
                let found = [&*row.student]
                    .into_iter()
                    .chain(prefixes.login_in(&row.student))
                    .find_map(|name| known_as.get(&letters(name)));
                let only = found.filter(|students| students.len() == 1).and_then(BTreeSet::first);
                only.into_iter().for_each(|&student| named.entry(student).or_default().push(index));
            }
        }
        let fitting = |student| {
            let named = named.remove(&student).unwrap_or_default();
            match numbered.remove(&student) {
                Some(chosen) => Fitting { chosen, passed_over: named },
                None => Fitting { chosen: named, passed_over: Vec::new() },
            }
        };
        (0..roster.students.len()).map(fitting).collect()
    }
}

/// How a class's names start, since a clone is called ASSIGNMENT-LOGIN and either part may hold a hyphen.
#[derive(Default)]
struct Prefixes {
    /// How many names start with each.
    uses: BTreeMap<String, usize>,
    /// Those that a known login follows in some name.
    before_login: BTreeSet<String>,
}

impl Prefixes {
    fn of<'n>(names: impl Iterator<Item = &'n str>, is_login: impl Fn(&str) -> bool) -> Self {
        let mut all = Self::default();
        for (prefix, rest) in names.flat_map(Self::splits) {
            all.before_login.extend(is_login(rest).then(|| prefix.clone()));
            *all.uses.entry(prefix).or_default() += 1;
        }
        all
    }

    fn splits(name: &str) -> impl Iterator<Item = (String, &str)> {
        name.match_indices(['-', '_']).map(|(at, _)| (letters(&name[..at]), &name[at + 1..]))
    }

    /// What follows the assignment. A prefix that no other name has is part of the login, if a shorter one is shared.
    fn login_in<'n>(&self, name: &'n str) -> Option<&'n str> {
        let is_shared = |prefix: &String| self.uses.get(prefix).is_some_and(|&uses| uses > 1);
        let (prefix, login) = Self::splits(name).find(|(prefix, _)| self.before_login.contains(prefix))?;
        (is_shared(&prefix) || !Self::splits(name).any(|(other, _)| is_shared(&other))).then_some(login)
    }
}

/// A name without its case, accents, spaces and punctuation.
fn letters(name: &str) -> String {
    deunicode::deunicode(name).to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "")
}

/// What a student's folder may be called: the name in either order, a login, or a number that the school gave.
fn spellings(student: &Listed, roster: &Roster) -> Vec<String> {
    let (first, second) =
        student.name.split_once(',').or(student.name.rsplit_once(' ')).unwrap_or((&student.name, ""));
    let is_personal =
        |heading: &str| heading.split(' ').any(|word| word == "ID" || word.eq_ignore_ascii_case("username"));
    let cells = roster.head[0]
        .iter()
        .zip(&student.cells)
        .filter(|(heading, cell)| is_personal(heading) || cell.contains('@'));
    let logins = cells.flat_map(|(_, cell)| [cell.as_str(), cell.split('@').next().unwrap_or_default()]);
    let names = [format!("{first}{second}"), format!("{second}{first}")];
    names
        .into_iter()
        .chain(logins.map(str::to_owned))
        .map(|name| letters(&name))
        .filter(|key| !key.is_empty())
        .collect()
}

/// The students whose group has this name. Its column lies between the name and the grade.
fn members(group: &str, roster: &Roster) -> Vec<usize> {
    let is_member =
        |student: &Listed| student.cells[..roster.column].iter().skip(2).any(|cell| letters(cell) == group);
    (0..roster.students.len())
        .filter(|&index| !group.is_empty() && is_member(&roster.students[index]))
        .collect()
}

/// A student's cells, with nothing that a spreadsheet would take for a formula. Moodle would store a changed comment.
fn as_text(student: &Listed, roster: &Roster) -> Vec<String> {
    let cell = |(index, cell): (usize, &String)| {
        let is_kept = index == roster.column
            || index + 1 == student.cells.len()
            || cell == "-"
            || number(cell).is_some();
        if is_kept { cell.clone() } else { inert(cell) }
    };
    student.cells.iter().enumerate().map(cell).collect()
}

/// Moodle finds the student, or the group, by the number after the first `_`.
fn feedback_name(student: &Listed, row: &Marks) -> String {
    let origin = row.origin().filter(|origin| origin.system == System::Moodle);
    let (name, id) = origin.map_or((&student.name, &student.id), |origin| (&row.student, &origin.id));
    let name = name
        .trim_end_matches(&format!(" ({id})"))
        .replace(|c: char| c.is_control() || r#"_<>:"|?*/\"#.contains(c), " ");
    format!("{}_{id}_assignsubmission_file_feedback.txt", name.trim_start_matches(['.', '~', ' ']))
}

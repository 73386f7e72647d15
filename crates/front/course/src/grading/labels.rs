//! The names that Canvas and Moodle give to the files of a download.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use asmlab_grade::class::{Origin, System};
use regex::Regex;

/// `lastfirst_LATE_USER_FILEID_FILE`. Under anonymous marking the user is `anon_` and five characters.
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<name>.*?)(?<late>(?:^|_)(?i:late))?(?:^|_)(?<id>[0-9]+|anon_[[:alnum:]]{5})_(?:(?<number>[0-9]+)_(?<file>.+)|(?<text>text\.html)|link\.html)$",
    )
});
/// `FULL NAME_NUMBER_assignsubmission_PLUGIN`, as a folder or before a file's name. The default group has no number.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<name>.*?)(?:_(?<id>[0-9]+))?_assignsubmission_(?<plugin>[a-z]+)(?:_(?<file>.*))?$")
});
static COUNTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"-(?:[0-9]{1,3}|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})(\.[^./]*)?$")
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is sound")
}

/// What the name of a file or a folder in a download says.
pub struct Label {
    pub student: String,
    pub origin: Origin,
    /// The name that the student gave it. A folder of Moodle's has none.
    pub file: String,
    /// Canvas's number for the file, which is higher for a later one.
    pub number: u128,
    /// Whether it holds what the student typed into the site.
    pub is_online_text: bool,
}

/// The label of each name at the top of a folder or an archive, if it has one.
pub fn read(names: &[&str]) -> Vec<Option<Label>> {
    let moodle: Vec<_> = names.iter().map(|name| of_moodle(name)).collect();
    if moodle.iter().any(Option::is_some) {
        return moodle;
    }
    let canvas: Vec<_> = names.iter().map(|name| of_canvas(name)).collect();
    let is_download = is_canvas(&canvas.iter().flatten().collect::<Vec<_>>(), names.len());
    if is_download { canvas } else { moodle }
}

/// People also number their files, as in `lab_1_2_ann.s`. But then the numbers repeat, and Canvas's do not.
fn is_canvas(labels: &[&Label], names: usize) -> bool {
    let distinct =
        |part: fn(&Label) -> String| labels.iter().map(|label| part(label)).collect::<BTreeSet<_>>().len();
    let users_differ = 2 * distinct(|it| it.origin.id.clone()) > distinct(|it| it.student.clone());
    let files = distinct(|it| format!("{} {}", it.number, it.file.split('.').next().unwrap_or_default()));
    2 * labels.len() > names && users_differ && 2 * distinct(|it| it.number.to_string()) > files
}

fn of_canvas(name: &str) -> Option<Label> {
    let found = CANVAS.captures(name)?;
    let part = |name| found.name(name).map_or("", |part| part.as_str());
    let late = Some(!part("late").is_empty());
    Some(Label {
        student: part("name").to_owned(),
        origin: Origin { system: System::Canvas, id: part("id").to_owned(), late },
        file: found.name("file").map_or("link.html", |file| file.as_str()).to_owned(),
        number: part("number").parse().unwrap_or_default(),
        is_online_text: !part("text").is_empty(),
    })
}

fn of_moodle(name: &str) -> Option<Label> {
    let found = MOODLE.captures(name)?;
    let part = |name| found.name(name).map_or("", |part| part.as_str()).to_owned();
    let origin = Origin { system: System::Moodle, id: part("id"), late: None };
    let is_online_text = part("plugin") == "onlinetext";
    Some(Label { student: part("name"), origin, file: part("file"), number: 0, is_online_text })
}

/// A name without the `-1` that Canvas adds to a file which is handed in again.
pub fn without_counter(name: &str) -> String {
    COUNTER.replace(name, "$1").into_owned()
}

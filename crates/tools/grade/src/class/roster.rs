//! Canvas's gradebook export and Moodle's grading worksheet, as they come or as a spreadsheet has saved them.

use asmlab_core::RawFile;
use asmlab_core::text::quoted;

use super::System;

const DELIMITERS: [u8; 4] = *b",;\t|";
const LARGEST: usize = 16 << 20;
/// With every row as long as the longest.
const MOST_CELLS: usize = 2_000_000;
/// How far down the headings may stand.
const MOST_TITLE_ROWS: usize = 30;
/// The columns by which Canvas knows a student, in the order that its import asks for.
const CANVAS_COLUMNS: [&str; 9] = [
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
];

/// A row with its line in the file.
type Row = (u64, Vec<String>);

/// A class list with a column for one assignment's marks. It has only the columns that an upload needs.
pub struct Roster {
    pub(super) system: System,
    /// The headings, and for Canvas the row of points possible.
    pub(super) head: Vec<Vec<String>>,
    pub(super) students: Vec<Listed>,
    pub(super) column: usize,
    pub(super) maximum: f64,
}

pub(super) struct Listed {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) cells: Vec<String>,
}

/// A file's headings, and the rows under them.
struct Sheet<'s> {
    file: &'s str,
    headings: Vec<String>,
    /// None is shorter than the headings.
    rows: Vec<&'s Row>,
}

impl Roster {
    /// The marks go in the column that `column` names, or else in that of the assignment called `title`.
    /// The error is a message.
    pub fn read(file: &RawFile, title: &str, column: Option<&str>) -> Result<Self, String> {
        if file.bytes.starts_with(b"PK") || file.bytes.starts_with(b"\xd0\xcf") {
            return Err(format!("{} is a spreadsheet's own file: save it as CSV", file.name));
        } else if file.bytes.len() > LARGEST {
            return Err(format!("{} is larger than {} MiB", file.name, LARGEST >> 20));
        }
        let text = file.text();
        for delimiter in DELIMITERS {
            let rows = rows_of(&text, delimiter).map_err(|line| {
                format!("{}:{line}: the roster has more than {MOST_CELLS} cells", file.name)
            })?;
            for start in 0..rows.len().min(MOST_TITLE_ROWS) {
                let sheet = Sheet::new(&file.name, &rows[start..]);
                if sheet.column("ID").is_some()
                    && sheet.column("Student").or(sheet.column("LastName")).is_some()
                {
                    return sheet.of_canvas(title, column);
                } else if let Some(identifier) = sheet.identifier_column() {
                    return sheet.of_moodle(identifier, column);
                }
            }
        }
        Err(format!(
            "{} is no roster: Canvas's gradebook export has the columns `Student` and `ID`, and \
             Moodle's grading worksheet starts its rows as in `Participant 123`",
            file.name
        ))
    }
}

/// The rows that are not empty, all of one length. The error is the line at which they become too many.
fn rows_of(text: &str, delimiter: u8) -> Result<Vec<Row>, u64> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut width) = (Vec::<Row>::new(), 0);
    for record in reader.into_records().flatten() {
        let cells = || record.iter().map(str::trim);
        // A spreadsheet may fill every row with empty cells, up to its last column.
        let Some((last, _)) = cells().enumerate().filter(|(_, cell)| !cell.is_empty()).last() else {
            continue;
        };
        let line = record.position().map_or(0, csv::Position::line);
        width = width.max(last + 1);
        if width * (rows.len() + 1) > MOST_CELLS {
            return Err(line);
        }
        rows.push((line, cells().take(last + 1).map(str::to_owned).collect()));
    }
    rows.iter_mut().for_each(|(_, cells)| cells.resize(width, String::new()));
    Ok(rows)
}

/// Text without what people vary in it: letter case, spaces and punctuation.
fn bare(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The number at the end of `Participant 123`, in any language.
fn participant(cell: &str) -> Option<&str> {
    let (word, number) = cell.split_at(cell.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let is_word =
        word.starts_with(char::is_alphabetic) && !word.bytes().any(|byte| DELIMITERS.contains(&byte));
    (is_word && !number.is_empty()).then_some(number)
}

/// A number with either decimal sign. `None` for `1,000`, which could be either of two.
pub(super) fn number(cell: &str) -> Option<f64> {
    let text = cell.replace(|c: char| c.is_whitespace() || c == '\'', "");
    let Some((whole, fraction)) = text.rsplit_once([',', '.']) else {
        return text.parse().ok().filter(|number: &f64| number.is_finite());
    };
    let is_ambiguous = fraction.len() == 3 && !whole.contains([',', '.']) && (1..=3).contains(&whole.len());
    format!("{}.{fraction}", whole.replace([',', '.'], "")).parse().ok().filter(|_| !is_ambiguous)
}

impl<'s> Sheet<'s> {
    fn new(file: &'s str, rows: &'s [Row]) -> Self {
        let tidy = |heading: &String| heading.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut headings: Vec<_> = rows[0].1.iter().map(tidy).collect();
        while headings.pop_if(|heading| heading.is_empty()).is_some() {}
        Self { file, headings, rows: rows[1..].iter().collect() }
    }

    fn column(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|known| bare(known) == bare(heading))
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |(_, cells)| cells[column].as_str())
    }

    fn maximum(&self, (line, cells): &Row, column: usize) -> Result<f64, String> {
        number(&cells[column]).filter(|&maximum| maximum >= 0.0).ok_or_else(|| {
            let (file, found) = (self.file, quoted(&cells[column]));
            format!("{file}:{line}: the marks cannot be scaled to a maximum of {found}: write it as in 1000 or 12.5")
        })
    }

    fn of_canvas(&self, title: &str, named: Option<&str>) -> Result<Roster, String> {
        let column = self.assignment(title, named)?;
        // It is the one row with a number that is no student's, and its name is in the site's language.
        let id = self.column("ID").unwrap_or_default();
        let has_number =
            |cells: &[String]| cells[id].is_empty() && cells[column].contains(|c: char| c.is_ascii_digit());
        let labelled =
            self.rows.iter().find(|(_, cells)| cells.iter().any(|cell| bare(cell) == "pointspossible"));
        let possible = labelled.or_else(|| self.rows.iter().find(|(_, cells)| has_number(cells)));
        let possible =
            possible.ok_or(format!("{} lacks the row `Points Possible`: export it again", self.file))?;
        let maximum = self.maximum(possible, column)?;
        let own: Vec<_> =
            CANVAS_COLUMNS.iter().filter_map(|&heading| Some((heading, self.column(heading)?))).collect();
        let headings = own.iter().map(|&(heading, _)| heading).chain([&*self.headings[column]]);
        let mut head = vec![headings.map(str::to_owned).collect(), vec![String::new(); own.len() + 1]];
        (head[1][0], head[1][own.len()]) = ("    Points Possible".to_owned(), maximum.to_string());
        let place_of_id = own.iter().position(|&(heading, _)| heading == "ID").unwrap_or_default();
        let mut students = Vec::new();
        for &(line, all) in &self.rows {
            let mut cells: Vec<_> =
                own.iter().map(|&(_, index)| index).chain([column]).map(|it| all[it].clone()).collect();
            if cells[place_of_id].contains(|c: char| c.is_ascii_digit()) {
                let id = self.canvas_id(&cells[place_of_id], *line)?;
                cells[place_of_id].clone_from(&id);
                // The mark of a student with no work stays, with the decimal sign of this file's other marks.
                cells[own.len()] =
                    number(&cells[own.len()]).map_or(cells[own.len()].clone(), |mark| mark.to_string());
                students.push(Listed { id, name: cells[..place_of_id].join(", "), cells });
            }
        }
        Ok(Roster { system: System::Canvas, head, students, column: own.len(), maximum })
    }

    /// A spreadsheet may have grouped the digits, or added decimals.
    fn canvas_id(&self, cell: &str, line: u64) -> Result<String, String> {
        let whole = [".00", ",00", ".0", ",0"]
            .iter()
            .find_map(|decimals| cell.strip_suffix(decimals))
            .unwrap_or(cell);
        let digits = whole.replace(|c: char| c.is_whitespace() || ",.'’=\"".contains(c), "");
        if digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(digits);
        }
        Err(format!(
            "{}:{line}: {} is no ID, perhaps as a spreadsheet has rounded it: use the file as Canvas gave it",
            self.file,
            quoted(cell)
        ))
    }

    /// Canvas heads an assignment's column `NAME (NUMBER)`.
    fn assignment(&self, title: &str, named: Option<&str>) -> Result<usize, String> {
        let parts = |index: usize| {
            let (name, number) = self.headings[index].strip_suffix(')')?.rsplit_once('(')?;
            number.parse::<u64>().is_ok().then_some((index, name.trim(), number))
        };
        let all: Vec<_> = (0..self.headings.len()).filter_map(parts).collect();
        let wanted = named.unwrap_or(title).trim();
        // `Lab 1.1` is not `Lab 11`.
        let words = |text: &str| {
            text.to_lowercase()
                .split(|c: char| !c.is_alphanumeric())
                .filter(|it| !it.is_empty())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let is_wanted = |&&(index, name, number): &&(usize, &str, &str)| {
            [name, &self.headings[index]].into_iter().any(|own| words(own) == words(wanted))
                || named == Some(number)
        };
        if let [(index, ..)] = all.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
            return Ok(*index);
        }
        let choices: String =
            all.iter().map(|&(index, ..)| format!("\n    {}", self.headings[index])).collect();
        let count = if all.iter().any(|it| is_wanted(&it)) { "several assignments" } else { "no assignment" };
        let advice = if all.is_empty() {
            "Canvas heads each one's column as in `Lab 1 (70)`, so export it again"
        } else {
            "give `--column` a name from this list, or the number in brackets after it"
        };
        Err(format!("{} has {count} called {}: {advice}{choices}", self.file, quoted(wanted)))
    }

    /// The headings are in the site's language, but most rows start with one word and a number.
    fn identifier_column(&self) -> Option<usize> {
        let has_participants = |&column: &usize| {
            let word =
                |cell: &'_ str| participant(cell).map(|number| cell[..cell.len() - number.len()].to_owned());
            let first = self.cells(column).find_map(word);
            first.is_some()
                && 2 * self.cells(column).filter(|cell| word(cell) == first).count() > self.rows.len()
        };
        let first = self.headings.iter().position(|heading| !heading.is_empty());
        let is_full = self.headings.iter().filter(|heading| !heading.is_empty()).count() >= 4;
        self.column("Identifier").or(first).filter(|_| is_full).filter(has_participants)
    }

    fn of_moodle(mut self, identifier: usize, named: Option<&str>) -> Result<Roster, String> {
        self.rows.retain(|(_, cells)| participant(&cells[identifier]).is_some());
        // In any language the maximum follows the grade, and is the same in each row.
        let is_grade = |&column: &usize| {
            let first = self.cells(column + 1).next().and_then(number);
            self.cells(column).all(|cell| cell.is_empty() || number(cell).is_some())
                && self.cells(column + 1).all(|cell| first.is_some() && number(cell) == first)
        };
        let column = match named {
            Some(name) => self.column(name),
            None => self.column("Grade").or_else(|| (0..self.headings.len() - 1).rfind(is_grade)),
        };
        let Some(column) = column
            .filter(|&column| self.column("Maximum Grade").is_some() || column + 1 < self.headings.len())
        else {
            let choices: String = self.headings.iter().map(|heading| format!("\n    {heading}")).collect();
            return Err(format!(
                "{} needs a column for the grade with its maximum after it: choose one with `--column`{choices}",
                self.file
            ));
        };
        let maximum = self.maximum(self.rows[0], self.column("Maximum Grade").unwrap_or(column + 1))?;
        if maximum == 0.0 {
            return Err(format!(
                "{} has a maximum grade of 0: give the assignment points in Moodle",
                self.file
            ));
        }
        let name = self.column("Full name").unwrap_or(identifier + 1).min(self.headings.len() - 1);
        let listed = |(_, all): &Row| {
            let mut cells = all[..self.headings.len()].to_vec();
            cells[identifier] = cells[identifier].split_whitespace().collect::<Vec<_>>().join(" ");
            let id = participant(&cells[identifier]).unwrap_or_default().to_owned();
            Listed { id, name: cells[name].clone(), cells }
        };
        let students = self.rows.iter().copied().map(listed).collect();
        Ok(Roster { system: System::Moodle, head: vec![self.headings], students, column, maximum })
    }
}

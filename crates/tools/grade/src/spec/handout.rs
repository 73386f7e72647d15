//! The students' copy of a spec: its open tests, with the answers of the reference solution written out.

use std::collections::{BTreeMap, BTreeSet};

use asmlab_core::text::quoted;
use asmlab_core::{Frame, Loader, MemoryLoader, RawFile};
use asmlab_expect::{Block, Printed, Quantity, Unit};
use asmlab_project::Settings;
use asmlab_project::tables::parse;
use toml::{Table, Value};

use super::values::UNITS;
use super::{Case, Same, Spec, Test, load_named, table};
use crate::{Choices, Status};

/// What is not for students, or is written anew.
const TOP_KEYS_LEFT_OUT: [&str; 4] = ["reference", "hidden_visibility", "defaults", "test"];
const TEST_KEYS_LEFT_OUT: [&str; 2] = ["same", "hidden"];
/// Where the answers lie that no TOML string can hold.
const ANSWERS: &str = "expected";

#[derive(Default)]
pub struct Handout {
    /// The spec and all that it needs, by their paths.
    pub files: BTreeMap<String, Vec<u8>>,
    pub tests: usize,
}

impl Spec {
    /// The handout, whose spec is called `name`. `folder` is this spec's. The error is a cause, for a message.
    pub fn handout(&self, name: &str, folder: &dyn Loader) -> Result<Handout, String> {
        let text = self.sources.files().next().map_or("", |(_, file)| &file.text);
        let mut top: Table = parse(text).map_err(|problem| problem.1)?;
        top.retain(|key, _| !TOP_KEYS_LEFT_OUT.contains(&key));
        top.extend(self.machine().map(|machine| ("machine".to_owned(), machine.name().into())));
        let (mut text, mut handout) = (lines(&top), Handout::default());
        let mut needed: Vec<_> = self.linked.iter().chain(self.includes.files()).cloned().collect();
        for test in self.tests.iter().filter(|test| !test.is_hidden()) {
            let cases: Vec<_> = test.cases.iter().filter(|case| !case.hidden).collect();
            let names: BTreeSet<_> = cases.iter().flat_map(|case| &case.used).collect();
            needed.extend(
                names.into_iter().map(|name| load_named(folder, name)).collect::<Result<Vec<_>, _>>()?,
            );
            handout.tests += 1;
            text += &format!("\n[[test]]\n{}", lines(&handout.written_out(test, &cases)?));
        }
        if handout.tests == 0 {
            return Err("every test is hidden".to_owned());
        } else if let Some(solution) = needed.iter().find(|file| Some(&file.name) == self.reference.first()) {
            return Err(format!(
                "students would need {}, which is the reference solution",
                quoted(&solution.name)
            ));
        }
        handout.files.extend(needed.into_iter().map(|file| (file.name, file.bytes)));
        self.check_handout(RawFile::new(name, text.clone()), &handout, folder)?;
        handout.files.insert(name.to_owned(), text.into_bytes());
        Ok(handout)
    }

    /// The copy must be a spec, and one that the reference solution passes.
    fn check_handout(&self, file: RawFile, handout: &Handout, folder: &dyn Loader) -> Result<(), String> {
        let mut answers = MemoryLoader::default();
        handout.files.iter().for_each(|(name, bytes)| answers.insert(RawFile::new(name, bytes.clone())));
        let loader = crate::work::Includes { teachers: &answers, own: folder };
        let copy = Self::read(&file, &loader, &Settings::default(), &|_| Vec::new(), self.compiler);
        let copy = copy.map_err(|mistake| mistake.diagnostic.message)?;
        let results =
            self.solution.iter().flat_map(|built| copy.test_built(built, &Choices::default()).tests);
        let failed = { results }.find(|test| test.status != Status::Passed);
        failed.map_or(Ok(()), |test| {
            Err(format!("the answers of {} cannot be written out: {}", quoted(&test.name), test.message))
        })
    }
}

impl Handout {
    /// The keys of a test with only these cases. An answer that differs among them is a column.
    fn written_out(&mut self, test: &Test, cases: &[&Case]) -> Result<Table, String> {
        let mut keys: Table =
            test.keys.iter().map(|(key, value)| (key.get_ref().clone(), value.clone())).collect();
        keys.retain(|key, _| !TEST_KEYS_LEFT_OUT.contains(&key));
        keys.insert("name".to_owned(), test.name.as_str().into());
        // `max_steps` may stand beside `run_steps` only in `[defaults]`, which the handout lacks.
        if cases.iter().any(|case| case.run_steps.is_some()) {
            keys.remove("max_steps");
        }
        // A column has one key for all its rows.
        let mut printed =
            cases.iter().flat_map(|case| case.expected.output.iter().chain(&case.expected.output_words));
        let is_text = printed.all(|printed| String::from_utf8(printed.bytes()).is_ok());
        let answers = (1..)
            .zip(cases)
            .map(|(number, case)| self.answers(&keys, case, number, is_text))
            .collect::<Result<Vec<_>, _>>()?;
        let has_column =
            |name: &String| cases.iter().all(|case| case.columns.iter().any(|(own, _)| own == name));
        let is_used =
            |name: &String| keys.values().any(|value| value.to_string().contains(&format!("{{{name}")));
        let names =
            cases[0].columns.iter().map(|(name, _)| name).filter(|name| has_column(name) && is_used(name));
        let cell = |case: &Case, name: &String| {
            case.columns.iter().find(|(own, _)| own == name).map(|it| it.1.clone())
        };
        let mut columns: Vec<(String, Vec<Value>)> = names
            .map(|name| (name.clone(), cases.iter().filter_map(|case| cell(case, name)).collect()))
            .collect();
        for key in answers.iter().flat_map(Table::keys).collect::<BTreeSet<_>>() {
            let values: Vec<_> =
                answers.iter().map(|it| it.get(key).cloned().unwrap_or(Table::new().into())).collect();
            if cases[0].columns.is_empty() {
                keys.insert(key.clone(), values[0].clone());
            } else {
                keys.insert(key.clone(), format!("{{expected.{key}}}").into());
                columns.push((format!("expected.{key}"), values));
            }
        }
        if cases.len() > 1 || !columns.is_empty() {
            let row = |index: usize| {
                Value::Array(columns.iter().map(|(_, values)| values[index].clone()).collect())
            };
            keys.insert(
                "columns".to_owned(),
                columns.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().into(),
            );
            keys.insert("rows".to_owned(), (0..cases.len()).map(row).collect::<Vec<_>>().into());
        }
        Ok(keys)
    }

    /// The keys that say what a case has from the reference solution, with whatever they said before.
    fn answers(&mut self, keys: &Table, case: &Case, number: usize, is_text: bool) -> Result<Table, String> {
        let (expected, mut answers) = (&case.expected, Table::new());
        let before = |key: &str| keys.get(key).map(|value| table::fill(value, &case.columns));
        let mut store = |name: &str, bytes: Vec<u8>| {
            let path = format!("{ANSWERS}/{}-{number}-{name}", self.tests);
            self.files.insert(path.clone(), bytes);
            Value::from(path)
        };
        for same in &case.answered {
            let (key, value): (_, Option<Value>) = match same {
                // One that is written out too has been checked against the reference solution.
                Same::Output if keys.contains_key("output") || keys.contains_key("output_file") => continue,
                Same::Words
                    if keys.contains_key("output_words") || keys.contains_key("output_words_file") =>
                {
                    continue;
                }
                Same::Output if is_text => {
                    ("output", expected.output.as_ref().map(|it| it.exact.as_str().into()))
                }
                Same::Words if is_text => {
                    ("output_words", expected.output_words.as_ref().map(|it| it.text().into()))
                }
                Same::Output => (
                    "output_file",
                    expected.output.as_ref().map(Printed::bytes).map(|it| store("output.txt", it)),
                ),
                Same::Words => (
                    "output_words_file",
                    expected.output_words.as_ref().map(Printed::bytes).map(|it| store("words.txt", it)),
                ),
                Same::Status | Same::StatusIfAny => ("status", expected.status.map(Value::from)),
                Same::Screen => {
                    let cells = expected
                        .screen
                        .clone()
                        .map(|frame| Frame { cell_width: 1, cell_height: 1, ..frame }.png());
                    (
                        "screen_file",
                        cells
                            .transpose()
                            .map_err(|error| error.to_string())?
                            .map(|png| store("screen.png", png)),
                    )
                }
                Same::Files => {
                    let file = |(index, (name, bytes)): (usize, &(String, Vec<u8>))| {
                        (name.clone(), store(&format!("file-{index}.dat"), bytes.clone()))
                    };
                    (
                        "written_from",
                        Some(expected.files.iter().enumerate().map(file).collect::<Table>().into()),
                    )
                }
                Same::Register(name) => {
                    let so_far = answers.remove("registers").or_else(|| before("registers"));
                    let mut all: Table = so_far.and_then(|it| it.try_into().ok()).unwrap_or_default();
                    all.extend(expected.registers.get(name).map(|value| (name.clone(), quantity(value))));
                    ("registers", Some(all.into()))
                }
                Same::Memory { .. } => {
                    ("memory", Some(expected.memory.iter().map(block).collect::<Vec<_>>().into()))
                }
            };
            answers.extend(value.map(|value| (key.to_owned(), value)));
        }
        Ok(answers)
    }
}

fn quantity(quantity: &Quantity) -> Value {
    match *quantity {
        Quantity::Number(number) => number.cast_signed().into(),
        Quantity::Double(number) => number.into(),
        Quantity::Bits(pattern) => format!("{pattern:#x}").into(),
        // Without a point it would be a label.
        Quantity::Single(number) => match format!("{number:?}f") {
            text if text.contains('.') => text.into(),
            text => text.replace('e', ".0e").into(),
        },
        Quantity::Named(ref name, 0) => name.as_str().into(),
        Quantity::Named(ref name, distance) => format!("{name}{:+}", distance.cast_signed()).into(),
    }
}

fn block(block: &Block) -> Value {
    let are_floats = block.numbers.iter().all(|it| matches!(it, Quantity::Double(_) | Quantity::Bits(_)));
    let mut names = UNITS.into_iter().filter(|&(_, unit)| unit == block.unit).map(|(name, _)| name);
    let unit = if are_floats { names.next_back() } else { names.next() }.unwrap_or("cells");
    let number = |number: &Quantity| match *number {
        Quantity::Double(double) if block.unit == Unit::Bytes(4) => {
            let shortest = (double as f32).to_string().parse::<f64>().ok();
            shortest.filter(|&it| it as f32 == double as f32).unwrap_or(double).into()
        }
        _ => quantity(number),
    };
    let numbers = block.numbers.iter().map(number).collect::<Vec<_>>();
    Table::from_iter([("at".to_owned(), quantity(&block.at)), (unit.to_owned(), numbers.into())]).into()
}

/// A line for each key, and for each of the rows.
fn lines(keys: &Table) -> String {
    let line = |(key, value): (&String, &Value)| match value.as_array().filter(|_| key == "rows") {
        Some(rows) => {
            format!("rows = [\n{}]\n", rows.iter().map(|row| format!("    {row},\n")).collect::<String>())
        }
        None => format!("{key} = {value}\n"),
    };
    let mut entries: Vec<_> = keys.iter().collect();
    entries.sort_by_key(|(key, _)| match key.as_str() {
        "version" | "name" => 0,
        "title" | "points" => 1,
        "columns" | "rows" => 3,
        _ => 2,
    });
    entries.into_iter().map(line).collect()
}

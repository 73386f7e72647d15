//! The keys of a test, once its table has been filled in.

use std::cell::RefCell;
use std::ops::Range;
use std::time::Duration;

use asmlab_core::text::{decode, quoted};
use asmlab_core::{BootOptions, Encoding, Loader, Machine, Target, parse_key_script};
use asmlab_expect::{Bound, Expected, Measure, Printed, Scenario, register};
use asmlab_models::Choice;
use asmlab_project::tables::{Problem, Table, names, typed};

use super::load_named;
use super::models::SpecModels;
use super::table::Row;
use super::values::{self, Same, blocks, files, printed, registers, text, texts};

/// One run of a program, and what must come of it.
#[derive(Default)]
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) points: Option<f64>,
    pub(crate) partial: bool,
    pub(crate) hidden: bool,
    pub(crate) hint: Option<String>,
    pub(crate) scenario: Scenario,
    pub(crate) expected: Expected,
    pub(crate) same: Vec<Same>,
    pub(crate) check: bool,
    pub(crate) run_time: Option<Duration>,
    pub(crate) run_steps: Option<u64>,
    pub(crate) max_steps: Option<u64>,
    pub(crate) max_size: Option<u64>,
    pub(crate) requires: Vec<(String, u64)>,
    pub(crate) forbids: Vec<String>,
    /// Its columns and their values, for a message.
    pub(crate) row: String,
    pub(super) columns: Row,
    /// What has been taken from the reference solution.
    pub(crate) answered: Vec<Same>,
    /// The files that its keys name.
    pub(super) used: Vec<String>,
}

impl Case {
    /// Reads the keys of the test at `place`, and the files that they name.
    pub(super) fn read(
        mut keys: Table,
        place: &Range<usize>,
        folder: &dyn Loader,
        models: &SpecModels,
    ) -> Result<Self, Problem> {
        let pairs = [
            ["input", "input_file"],
            ["output", "output_file"],
            ["output_words", "output_words_file"],
            ["start", "call"],
        ];
        if let Some([first, second]) =
            pairs.into_iter().find(|pair| pair.iter().all(|&key| keys.entries.contains_key(key)))
        {
            return Err(Problem(place.clone(), format!("a test has `{first}` or `{second}`, not both")));
        }
        let used = RefCell::new(Vec::new());
        let load = |name: &str| {
            used.borrow_mut().push(name.to_owned());
            Ok(load_named(folder, name)?.bytes)
        };
        let models = models.for_test(&mut keys)?;
        let mut case = Self {
            name: keys.take("name", text)?.unwrap_or_default(),
            points: keys.plain("points")?,
            partial: keys.plain("partial")?,
            hidden: keys.plain("hidden")?,
            hint: keys.take("hint", text)?,
            expected: Expected { bounds: bounds(&mut keys, &models)?, ..expected(&mut keys, load)? },
            scenario: scenario(&mut keys, load, models)?,
            same: keys.take("same", values::sames)?.unwrap_or_default(),
            check: keys.plain("check")?,
            run_time: keys.take("run_ms", typed)?.map(Duration::from_millis),
            run_steps: keys.plain("run_steps")?,
            max_steps: keys.plain("max_steps")?,
            max_size: keys.plain("max_size")?,
            requires: keys.take("requires", values::counts)?.unwrap_or_default(),
            forbids: keys.take("forbids", names)?.unwrap_or_default(),
            ..Self::default()
        };
        // These keys were taken earlier. Asking again lets a misspelt key be matched with them.
        ["columns", "rows", "random", "count"]
            .into_iter()
            .try_for_each(|key| keys.take(key, Ok).map(drop))?;
        keys.finish()?;
        case.used = used.into_inner();
        case.scenario.input_text.take_if(|text| text.is_ascii());
        case.contradiction().map_or(Ok(case), |cause| Err(Problem(place.clone(), cause)))
    }

    /// A program's `.in` and `.out`.
    pub(super) fn simple(input: Vec<u8>, output: &[u8], models: Choice) -> Self {
        let (input, text) = input_in(input);
        let input_text = text.filter(|text| !text.is_ascii());
        let scenario = Scenario { input, input_text, resumes: true, models, ..Scenario::default() };
        let expected = Expected { output: Some(Printed::in_file(output)), ..Expected::default() };
        Self { scenario, expected, ..Self::default() }
    }

    fn contradiction(&self) -> Option<String> {
        let Expected { screen_cells, screen_counts, status, faults, .. } = &self.expected;
        let mut colours = screen_cells.iter().map(|cell| cell.2).chain(screen_counts.iter().map(|it| it.0));
        let has_no_length = self.run_steps == Some(0) || self.run_time == Some(Duration::ZERO);
        Some(if status.is_some() && *faults {
            "a test has `status` or `faults`, not both".to_owned()
        } else if let Some(colour) = colours.find(|&colour| colour > 0xff_ffff) {
            format!("no cell has the colour {colour:#x}: write it as 0xRRGGBB")
        } else if self.judges_instructions() && has_no_length {
            "a run of no length executes nothing to require or to forbid".to_owned()
        } else if self.expected.bounds.iter().any(|bound| bound.measure != Measure::Cycles) && has_no_length {
            "a run of no length is within every limit".to_owned()
        } else if self.points.is_some_and(|points| !(0.0..=1e9).contains(&points)) {
            "`points` is a number from 0 up".to_owned()
        } else {
            return None;
        })
    }

    /// The bytes of its input, files and expected output.
    pub(crate) fn size(&self) -> usize {
        let files: usize = self.scenario.files.iter().map(|(_, bytes)| bytes.len()).sum();
        self.scenario.input.len() + files + self.expected.output.as_ref().map_or(0, |text| text.exact.len())
    }

    /// Refuses what every program for this machine would pass, or none could.
    /// `blank` is the machine with nothing loaded.
    pub(super) fn suit(&self, target: &dyn Target, blank: Option<&dyn Machine>) -> Result<(), String> {
        let usual = |mnemonic: &String| known_instruction(target, mnemonic);
        let forbidden = self.forbids.iter().map(usual).collect::<Result<Vec<_>, _>>()?;
        for (mnemonic, _) in &self.requires {
            if forbidden.contains(&usual(mnemonic)?) {
                return Err(format!("this test both requires and forbids {}", quoted(mnemonic)));
            }
        }
        self.scenario.models.check(target)?;
        let Some(blank) = blank else { return Ok(()) };
        for name in self.scenario.registers.keys() {
            register(target, blank, name)?;
        }
        for name in self.expected.registers.keys() {
            register(target, blank, name)?;
            if target.register_named(name).unwrap_or(name).trim_start_matches('$') == "zero" {
                return Err(format!("{} always holds 0, so there is nothing to check in it", quoted(name)));
            }
        }
        if self.check && blank.abilities().rules.is_none() {
            return Err(format!("{} has no checks, so `check` would find nothing", target.name()));
        }
        self.expected.bounds.iter().try_for_each(|bound| bound.suit(&self.scenario.models, target, blank))
    }

    /// Refuses arguments for a guest that cannot take them.
    pub(super) fn suit_arguments(&self, target: &dyn Target) -> Result<(), String> {
        if self.scenario.boot.arguments.is_empty() {
            return Ok(());
        }
        target.boot(Default::default(), &self.scenario.boot).map(drop)
    }

    /// Whether it needs to know which instructions were executed.
    pub(crate) fn judges_instructions(&self) -> bool {
        !(self.requires.is_empty() && self.forbids.is_empty())
    }
}

fn scenario(
    keys: &mut Table,
    load: impl Fn(&str) -> Result<Vec<u8>, String>,
    models: Choice,
) -> Result<Scenario, Problem> {
    let written = keys.take("input", text)?.map(|text| (text.clone().into_bytes(), Some(text)));
    let (input, input_text) =
        keys.take("input_file", |name| load(&text(name)?).map(input_in))?.or(written).unwrap_or_default();
    let copies = |value| names(value)?.into_iter().map(|name| Ok((name.clone(), load(&name)?))).collect();
    let arguments = keys.take("args", texts)?.unwrap_or_default();
    Ok(Scenario {
        input,
        input_text,
        files: [keys.take("files", files)?, keys.take("files_from", copies)?]
            .map(Option::unwrap_or_default)
            .concat(),
        keys: keys.take("keys", |script| parse_key_script(&typed::<String>(script)?))?.unwrap_or_default(),
        seed: keys.plain("seed")?,
        boot: BootOptions {
            arguments,
            self_modifying: keys.plain("self_modifying")?,
            ..BootOptions::default()
        },
        screen: keys.plain("screen")?,
        start: keys.take("start", text)?,
        starts_at_main: keys.plain("start_at_main")?,
        call: keys.take("call", text)?,
        registers: keys.take("set", registers)?.unwrap_or_default(),
        memory: keys.take("set_memory", blocks)?.unwrap_or_default(),
        resumes: keys.plain("resume")?,
        models,
    })
}

fn expected(keys: &mut Table, load: impl Fn(&str) -> Result<Vec<u8>, String>) -> Result<Expected, Problem> {
    let from_file = |name| Ok(Printed::in_file(&load(&text(name)?)?));
    let (in_file, words_in_file) =
        (keys.take("output_file", from_file)?, keys.take("output_words_file", from_file)?);
    let copies = |value| values::named(value, |name| load(&text(name)?));
    Ok(Expected {
        output: keys.take("output", printed)?.or(in_file),
        output_words: keys.take("output_words", printed)?.or(words_in_file),
        only_numbers: keys.plain("only_numbers")?,
        output_pattern: keys.take("output_pattern", values::pattern)?,
        status: keys.plain("status")?,
        faults: keys.plain("faults")?,
        registers: keys.take("registers", registers)?.unwrap_or_default(),
        memory: keys.take("memory", blocks)?.unwrap_or_default(),
        files: [keys.take("written", files)?, keys.take("written_from", copies)?]
            .map(Option::unwrap_or_default)
            .concat(),
        tolerance: keys.take("tolerance", values::tolerance)?,
        screen: keys.take("screen_file", |name| values::picture(&load(&text(name)?)?))?,
        screen_cells: keys.plain("screen_cells")?,
        screen_counts: keys.plain("screen_counts")?,
        ..Expected::default()
    })
}

fn bounds(keys: &mut Table, models: &Choice) -> Result<Vec<Bound>, Problem> {
    let mut bounds = Vec::new();
    for (key, measure) in Measure::LIMITS {
        bounds.extend(keys.take(key, |count| {
            let bound = Bound { measure, count: typed(count)?, is_exact: false };
            bound.suit_models(models).map(|()| bound)
        })?);
    }
    Ok(bounds)
}

/// The usual form of a mnemonic. A misspelt one would never be found, and so never be forbidden.
pub(crate) fn known_instruction(target: &dyn Target, mnemonic: &str) -> Result<String, String> {
    let unknown =
        || format!("the spec names {}, which is no instruction of {}", quoted(mnemonic), target.name());
    target.usual_mnemonic(mnemonic).ok_or_else(unknown)
}

/// A file's bytes as a guest would get them from a keyboard, and its text. A file of data stays as it is.
fn input_in(bytes: Vec<u8>) -> (Vec<u8>, Option<String>) {
    match Encoding::for_bom(&bytes) {
        Some(_) => (decode(&bytes).into_bytes(), Some(decode(&bytes))),
        None if bytes.contains(&0) => (bytes, None),
        None => (asmlab_expect::typed(&bytes), Some(decode(&bytes))),
    }
}

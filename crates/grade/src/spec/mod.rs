//! Test specs: TOML files, and the simple form of a program with its `.in` and `.out`.

mod case;
mod ingredients;
mod table;
mod values;

use std::collections::BTreeMap;
use std::ops::Range;

use asmlab_core::text::{decode, quoted};
use asmlab_core::{AssembleOptions, Diagnostic, Loader, MemoryLoader, RawFile, Sources, Span, Target};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Value};

pub(crate) use self::case::Case;
use self::ingredients::{Ingredients, digest};
use self::values::Names;
pub(crate) use self::values::{Block, Quantity, Same, Text, Unit};
use crate::work::Built;
use crate::{Choices, UniqueNames, Visibility};

/// The format that this release writes about. Every earlier one must stay readable.
const VERSION: i64 = 1;
/// The most input and expected output in all of a spec's cases together.
const MOST_BYTES: usize = 256 << 20;

/// The tests for one program.
pub struct Spec {
    /// What reports call it.
    pub title: String,
    /// The program's files, relative to the work's folder. None means the one named after the spec.
    pub program: Vec<String>,
    pub(crate) target: Option<&'static dyn Target>,
    pub(crate) dialect: Option<String>,
    pub(crate) strict: bool,
    pub(crate) delay_slots: bool,
    /// The teacher's files that are linked before the program's.
    pub(crate) linked: Vec<RawFile>,
    /// The teacher's files that a program may include.
    pub(crate) includes: MemoryLoader,
    pub(crate) tests: Vec<Test>,
    /// The names of the reference solution's files, as they were loaded.
    pub reference: Vec<String>,
    pub(crate) solution: Option<Built>,
    /// The assembler's warnings about the reference solution, each with its lines of source.
    pub warnings: Vec<String>,
    pub(crate) hidden_visibility: Visibility,
    /// The spec's own text, if it has one.
    sources: Sources,
    /// The digest of each other file that it uses, by name.
    digests: BTreeMap<String, String>,
}

/// One result's worth of cases. There is at least one.
pub(crate) struct Test {
    pub(crate) name: String,
    pub(crate) place: Range<usize>,
    pub(crate) cases: Vec<Case>,
}

/// A mistake in a spec, with the text that it points into.
#[derive(Debug)]
pub struct SpecError {
    /// The mistake.
    pub diagnostic: Diagnostic,
    /// The spec.
    pub sources: Sources,
}

/// A place in the spec, and what is wrong there.
pub(crate) struct Problem(pub(crate) Range<usize>, pub(crate) String);

impl Problem {
    /// The mistake in the spec that is the one file of `sources`.
    fn within(self, sources: Sources) -> Box<SpecError> {
        let mut lines = self.1.splitn(2, '\n');
        let mut error = Diagnostic::unplaced(lines.next().unwrap_or_default());
        if let Some((id, _)) = sources.files().next() {
            error = error.with_related(Span::new(id, self.0), "");
        }
        Box::new(SpecError { diagnostic: lines.fold(error, Diagnostic::with_note), sources })
    }
}

/// The keys of a table, each with its place.
type Entries = BTreeMap<Spanned<String>, Value>;

#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<Value>>,
}

#[derive(Deserialize)]
struct Heading {
    #[serde(default)]
    program: Names,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: i64,
    title: Option<String>,
    #[serde(default)]
    program: Names,
    machine: Option<Spanned<String>>,
    dialect: Option<String>,
    #[serde(default)]
    strict: bool,
    #[serde(default)]
    delay_slots: bool,
    reference: Option<Spanned<Names>>,
    link: Option<Spanned<Names>>,
    includes: Option<Spanned<Names>>,
    #[serde(default)]
    hidden_visibility: Visibility,
    #[serde(default)]
    defaults: Entries,
    #[serde(default)]
    test: Vec<Spanned<Entries>>,
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    toml::from_str(text).map_err(|error| match text.find('\u{a0}') {
        // TOML's own message would point elsewhere.
        Some(first) if toml::from_str::<T>(&text.replace('\u{a0}', " ")).is_ok() => Problem(
            first..first + 2,
            "the spec has non-breaking spaces, of which this is the first".to_owned(),
        ),
        _ if let Some(quote) = error.span().and_then(|span| curly_quote_on_line(text, span.start)) => {
            Problem(quote, reworded(error.message()))
        }
        _ => Problem(error.span().unwrap_or(0..0), reworded(error.message())),
    })
}

/// The first in the line around `place`, unless it is within straight quotes. TOML stumbles further on.
fn curly_quote_on_line(text: &str, place: usize) -> Option<std::ops::Range<usize>> {
    let start = text.get(..place)?.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].split(['\n', '#']).next()?;
    let is_bare = |&(at, _): &(usize, &str)| {
        line.matches('"').count() % 2 == 1 || line[..at].matches('"').count() % 2 == 0
    };
    let (at, quote) = line.match_indices(['“', '”']).find(is_bare)?;
    Some(start + at..start + at + quote.len())
}

fn reworded(message: &str) -> String {
    message.trim_end().replace("unknown field", "unknown key").replace("missing field", "missing key")
}

/// Removes a key, and returns its value.
fn take<T: DeserializeOwned>(entries: &mut Entries, key: &str) -> Result<Option<T>, Problem> {
    let typed = |(key, value): (Spanned<String>, Value)| {
        value.try_into().map_err(|error: toml::de::Error| Problem(key.span(), reworded(error.message())))
    };
    entries.remove_entry(key).map(typed).transpose()
}

/// The case that a row makes of a test.
fn case_of(test: &Entries, row: &table::Row) -> Result<Case, Problem> {
    if let Some((key, name)) =
        test.iter().find_map(|(key, value)| Some((key, table::stray_column(value, row)?)))
    {
        return Err(Problem(key.span(), format!("this test has no column {}", quoted(name))));
    }
    let filled = |(key, value): (&Spanned<String>, &Value)| {
        let literal = (key.get_ref() == "output_pattern").then(|| table::escaped(row));
        (key.get_ref().clone(), table::fill(value, literal.as_ref().unwrap_or(row)))
    };
    let typed = |table: toml::Table| table.try_into::<Case>();
    typed(test.iter().map(filled).collect()).map_err(|error| {
        let culprit = test.iter().find(|&entry| typed([filled(entry)].into_iter().collect()).is_err());
        Problem(culprit.map_or(0..0, |(key, _)| key.span()), reworded(error.message()))
    })
}

/// Rows that differ in what they are worth are each a test of their own.
fn apart_if_unequal((name, cases): (String, Vec<Case>)) -> Vec<(String, Vec<Case>)> {
    let worth = |case: &Case| (case.points, case.partial);
    if cases.iter().all(|case| worth(case) == worth(&cases[0])) {
        return vec![(name, cases)];
    }
    cases.into_iter().map(|case| (name.clone(), vec![case])).collect()
}

impl Spec {
    /// Reads a spec. `folder` has the files that it names, and the reference solution is run at once.
    pub fn read(file: &RawFile, folder: &dyn Loader) -> Result<Self, Box<SpecError>> {
        let mut sources = Sources::default();
        let id = sources.add(file);
        let folder = Ingredients { folder, digests: Default::default() };
        match Self::from_text(&file.name, &sources.file(id).text, &folder) {
            Ok(spec) => Ok(Self { sources, digests: folder.digests.into_inner(), ..spec }),
            Err(problem) => Err(problem.within(sources)),
        }
    }

    /// The `program` of a spec, without reading the rest of it.
    pub fn program_in(file: &RawFile) -> Option<Vec<String>> {
        toml::from_str::<Heading>(&decode(&file.bytes)).ok().map(|heading| heading.program.0)
    }

    /// The machine, unless the spec leaves that to a program.
    pub fn machine(&self) -> Option<&'static dyn Target> {
        self.target
    }

    /// Makes this the machine for every program, and finds the mistakes that show on it.
    pub fn settle_on(&mut self, target: &'static dyn Target) -> Result<(), Box<SpecError>> {
        self.target = Some(target);
        self.check_against_machine().map_err(|Problem(place, cause)| {
            let note =
                format!("the program is for {}; if the spec is not, give it a `machine`", target.name());
            Problem(place, format!("{cause}\n{note}")).within(self.sources.clone())
        })
    }

    /// Whether the spec reads the file of this name, for itself or for the reference solution.
    pub fn uses(&self, name: &str) -> bool {
        self.digests.contains_key(name)
    }

    /// A word that changes with the spec, the files that it uses, and the choices that bear on marks.
    pub fn version(&self, choices: &Choices) -> String {
        let texts: Vec<_> = self.sources.files().map(|(_, file)| &file.text).collect();
        digest(
            serde_json::json!([texts, self.digests, choices.max_steps, choices.check]).to_string().as_bytes(),
        )
    }

    pub(crate) fn cases(&self) -> impl Iterator<Item = &Case> {
        self.tests.iter().flat_map(|test| &test.cases)
    }

    /// The simple form: each of `runs` is a name, an input and the expected output.
    pub fn simple(program: &str, runs: Vec<(String, Option<RawFile>, RawFile)>) -> Result<Self, String> {
        let test = |(name, input, output): (String, Option<RawFile>, RawFile)| {
            let mut case = Case {
                input_file: input.as_ref().map(|file| file.name.clone()),
                output_file: Some(output.name.clone()),
                resume: true,
                ..Case::default()
            };
            let mut files = MemoryLoader::default();
            input.into_iter().chain([output]).for_each(|file| files.insert(file));
            case.complete(|name| Ok(files.load("", name)?.bytes))?;
            Ok(Test { name, place: 0..0, cases: vec![case] })
        };
        let tests = runs.into_iter().map(test).collect::<Result<_, String>>()?;
        Ok(Self { tests, program: vec![program.to_owned()], ..Self::empty(program) })
    }

    fn empty(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            program: Vec::new(),
            target: None,
            dialect: None,
            strict: false,
            delay_slots: false,
            linked: Vec::new(),
            includes: MemoryLoader::default(),
            tests: Vec::new(),
            reference: Vec::new(),
            solution: None,
            warnings: Vec::new(),
            hidden_visibility: Visibility::default(),
            sources: Sources::default(),
            digests: BTreeMap::new(),
        }
    }

    /// The tests' names, in order.
    pub fn test_names(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|test| test.name.as_str())
    }

    fn from_text(name: &str, text: &str, folder: &dyn Loader) -> Result<Self, Problem> {
        match parse::<Versioned>(text)?.version {
            Some(version) if version.get_ref().as_integer() == Some(VERSION) => {}
            Some(version) => {
                return Err(Problem(version.span(), format!("this asmlab reads specs of version {VERSION}")));
            }
            None => return Err(Problem(0..0, format!("start the spec with `version = {VERSION}`"))),
        }
        let document: Document = parse(text)?;
        let load = |names: &Option<Spanned<Names>>| {
            let Some(names) = names else { return Ok(Vec::new()) };
            let refuse =
                |name, cause| Problem(names.span(), format!("cannot read {}: {cause}", quoted(name)));
            let one = |name| folder.load("", name).map_err(|cause| refuse(name, cause));
            names.get_ref().0.iter().map(String::as_str).map(one).collect::<Result<Vec<_>, _>>()
        };
        let named = |machine: &Spanned<String>| {
            asmlab_registry::named(machine.get_ref()).map_err(|cause| Problem(machine.span(), cause))
        };
        let reference = load(&document.reference)?;
        let by_extension =
            || document.program.0.iter().find_map(|name| asmlab_registry::owner(&RawFile::new(name, [])));
        let mut spec = Self {
            target: document.machine.as_ref().map(named).transpose()?.or_else(by_extension),
            program: document.program.0,
            dialect: document.dialect,
            strict: document.strict,
            delay_slots: document.delay_slots,
            hidden_visibility: document.hidden_visibility,
            linked: load(&document.link)?,
            reference: reference.iter().map(|file| file.name.clone()).collect(),
            ..Self::empty(document.title.as_deref().unwrap_or(name))
        };
        load(&document.includes)?.into_iter().for_each(|file| spec.includes.insert(file));
        spec.add_tests(document.test, &document.defaults, folder)?;
        if let Some(names) = document.reference {
            spec.consult_reference(&reference, folder, names.span())?;
        }
        spec.check_against_machine()?;
        Ok(spec)
    }

    /// Finds the mistakes that would otherwise cost every student points, if the machine is known by now.
    fn check_against_machine(&self) -> Result<(), Problem> {
        let Some(target) = self.target else { return Ok(()) };
        let options = AssembleOptions {
            dialect: self.dialect.clone(),
            delay_slots: self.delay_slots,
            ..AssembleOptions::default()
        };
        asmlab_registry::check_options(target, &options).map_err(|cause| Problem(0..0, cause))?;
        let blank = target.boot(Default::default(), &Default::default()).ok();
        let suit = |test: &Test| {
            let suited = test.cases.iter().try_for_each(|case| case.suit(target, blank.as_deref()));
            let suited =
                suited.and_then(|()| blank.as_ref().map_or(Ok(()), |_| test.cases[0].suit_arguments(target)));
            suited.map_err(|cause| Problem(test.place.clone(), cause))
        };
        self.tests.iter().try_for_each(suit)
    }

    fn add_tests(
        &mut self,
        tests: Vec<Spanned<Entries>>,
        defaults: &Entries,
        folder: &dyn Loader,
    ) -> Result<(), Problem> {
        if tests.is_empty() {
            return Err(Problem(0..0, "the spec has no `[[test]]`".to_owned()));
        }
        let (mut names, mut bytes) = (UniqueNames::default(), 0);
        for (number, test) in (1..).zip(tests) {
            let place = test.span();
            let mut entries = test.into_inner();
            // A step limit among the defaults only guards against endless loops.
            let has_own_limit = entries.contains_key("max_steps");
            if has_own_limit && entries.contains_key("run_steps") {
                return Err(Problem(place, "a test has `max_steps` or `run_steps`, not both".to_owned()));
            }
            for (key, value) in defaults {
                entries.entry(key.clone()).or_insert_with(|| value.clone());
            }
            let mut groups: Vec<(String, Vec<Case>)> = Vec::new();
            for row in table::take_rows(&mut entries, &place)? {
                let mut case = case_of(&entries, &row)?;
                case.row = table::describe(&row);
                self.complete(&mut case, has_own_limit, folder)
                    .map_err(|cause| Problem(place.clone(), cause))?;
                bytes += case.size();
                if bytes > MOST_BYTES {
                    return Err(Problem(place, format!("the cases hold more than {} MiB", MOST_BYTES >> 20)));
                }
                // Rows that share a name are the cases of one test.
                let name = case.name.0.split_whitespace().collect::<Vec<_>>().join(" ");
                match groups.last_mut() {
                    Some((last, cases)) if *last == name => cases.push(case),
                    _ => groups.push((name, vec![case])),
                }
            }
            // In a table, an empty list is one case among others.
            let is_empty = |case: &Case| case.memory.iter().any(|block| block.numbers.is_empty());
            if groups.iter().flat_map(|(_, cases)| cases).all(is_empty) {
                return Err(Problem(place, "an empty block of `memory` checks nothing".to_owned()));
            }
            for (name, cases) in groups.into_iter().flat_map(apart_if_unequal) {
                let name = if name.is_empty() { format!("test {number}") } else { name };
                self.tests.push(Test { name: names.unique(&name), place: place.clone(), cases });
            }
        }
        Ok(())
    }

    fn complete(&self, case: &mut Case, has_own_limit: bool, folder: &dyn Loader) -> Result<(), String> {
        case.complete(|name| Ok(folder.load("", name)?.bytes))?;
        let has_reference = !self.reference.is_empty();
        // Any subroutine that returns is within a step limit.
        let step_limit = case.max_steps.filter(|_| has_own_limit && case.call.is_none());
        let has_limits =
            step_limit.or(case.max_cycles).or(case.max_size).is_some() || case.judges_instructions();
        match case.expects_results() {
            true if !case.same.is_empty() && !has_reference => {
                Err("`same` needs a `reference` solution".to_owned())
            }
            false if has_reference && case.call.is_none() => {
                case.same = [Same::Output]
                    .into_iter()
                    .chain(case.status.is_none().then_some(Same::StatusIfAny))
                    .collect();
                Ok(())
            }
            false if !has_limits && case.status.is_none() => {
                Err("this test expects nothing: give it `output`, `registers`, `same` or the like".to_owned())
            }
            _ => Ok(()),
        }
    }
}

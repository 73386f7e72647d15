//! Test specs: TOML files, and the simple form of a program with its `.in` and `.out`.

mod case;
mod handout;
mod ingredients;
mod models;
mod table;
mod test_tables;
mod values;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use asmlab_core::text::quoted;
use asmlab_core::{Loader, MemoryLoader, RawFile, Sources, Target};
use asmlab_project::tables::{Entries, Mistake, Problem, Table, names, parse, typed};
use asmlab_project::{Compiler, Settings, SourceKind};
use serde::Deserialize;
use toml::Spanned;

pub use self::handout::Handout;
use self::ingredients::Ingredients;
pub(crate) use self::ingredients::digest;
use self::models::{SpecModels, refuse_diagram};
use crate::work::Built;
use crate::{Choices, Visibility};

pub(crate) use self::case::{Case, known_instruction};
pub(crate) use self::values::Same;

/// The latest version of the format. Every earlier one must stay readable.
const VERSION: i64 = 1;

/// Gives the teacher's files in a folder of `include_dirs`, by their paths within it.
type List<'l> = &'l dyn Fn(&str) -> Vec<RawFile>;

#[derive(Default)]
pub struct Spec {
    pub title: String,
    /// The program's files, relative to the work's folder. None means the one named after the spec.
    pub program: Vec<String>,
    pub(crate) settings: Settings,
    pub(crate) compiler: Option<&'static dyn Compiler>,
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
    /// The flags that overrule it.
    flags: Vec<String>,
    /// The digest of each other file that it uses, by name.
    digests: BTreeMap<String, String>,
}

/// One result's worth of cases. There is at least one.
pub(crate) struct Test {
    pub(crate) name: String,
    pub(crate) place: Range<usize>,
    pub(crate) cases: Vec<Case>,
    /// Its keys as they were written, with the defaults and without its table.
    keys: Arc<Entries>,
}

/// The parts of a spec whose own keys need their places.
#[derive(Deserialize)]
struct Tests {
    #[serde(default)]
    defaults: Entries,
    #[serde(default)]
    test: Vec<Spanned<Entries>>,
}

/// Loads a file that a spec names. The error is a cause, for a message.
pub fn load_named(folder: &dyn Loader, name: &str) -> Result<RawFile, String> {
    folder.load("", name).map_err(|cause| format!("cannot read {}: {cause}", quoted(name)))
}

/// The first `[test]`, if doubling the brackets mends the spec. TOML's own message would point elsewhere.
fn single_brackets(text: &str) -> Option<Problem> {
    const SINGLE: &str = "[test]";
    let opens_line = |&at: &usize| text[..at].trim_end_matches([' ', '\t']).ends_with('\n');
    let at = text.match_indices(SINGLE).map(|(at, _)| at).find(opens_line)?;
    parse::<Tests>(&text.replace("[[test]]", SINGLE).replace(SINGLE, "[[test]]")).ok()?;
    Some(Problem(at..at + SINGLE.len(), "a test starts with double brackets: write `[[test]]`".to_owned()))
}

impl Spec {
    /// Reads a spec. `folder` has the files that it names, and the reference solution is run at once.
    /// The settings in `flags` overrule the spec's.
    pub fn read(
        file: &RawFile,
        folder: &dyn Loader,
        flags: &Settings,
        list: List,
        compiler: Option<&'static dyn Compiler>,
    ) -> Result<Self, Box<Mistake>> {
        let mut sources = Sources::default();
        let id = sources.add(file);
        let folder = Ingredients { folder, digests: Default::default() };
        match Self::from_text(&file.name, &sources.file(id).text, &folder, flags, list, compiler) {
            Ok(spec) => Ok(Self { sources, digests: folder.digests.into_inner(), ..spec }),
            Err(problem) => Err(problem.within(sources)),
        }
    }

    /// The `program` of a spec, without reading the rest of it.
    pub fn program_in(file: &RawFile) -> Option<Vec<String>> {
        Some(Table::new(parse(&file.text()).ok()?).take("program", names).ok()?.unwrap_or_default())
    }

    /// The machine, unless the spec leaves that to a program.
    pub fn machine(&self) -> Option<&'static dyn Target> {
        self.settings.machine
    }

    /// Makes this the machine for every program, and finds the mistakes that show on it.
    pub fn settle_on(&mut self, target: &'static dyn Target) -> Result<(), Box<Mistake>> {
        self.settings.machine = Some(target);
        self.check_against_machine().map_err(|Problem(place, cause)| {
            let note =
                format!("the program is for {}; if the spec is not, give it a `machine`", target.name());
            Problem(place, format!("{cause}\n{note}")).within(self.sources.clone())
        })
    }

    /// Sees that there is a compiler, if every program needs one. The error is a cause, for a message.
    pub fn find_compiler(&self) -> Result<(), String> {
        let mut names = self.program.iter().chain(self.linked.iter().map(|file| &file.name));
        let needs_one = names.any(|name| SourceKind::of_name(name).needs_compiler());
        self.compiler.filter(|_| needs_one).map_or(Ok(()), Compiler::find)
    }

    /// Whether the spec reads the file of this name, for itself or for the reference solution.
    pub fn uses(&self, name: &str) -> bool {
        self.digests.contains_key(name)
    }

    /// A word that changes with the spec, the files that it uses, and the choices that bear on marks.
    pub fn version(&self, choices: &Choices) -> String {
        let texts: Vec<_> =
            self.sources.files().map(|(_, file)| file.text.clone()).chain(self.flags.clone()).collect();
        digest(
            serde_json::json!([texts, self.digests, choices.max_steps, choices.check]).to_string().as_bytes(),
        )
    }

    pub(crate) fn cases(&self) -> impl Iterator<Item = &Case> {
        self.tests.iter().flat_map(|test| &test.cases)
    }

    /// The simple form: each of `runs` is a name, an input and the expected output.
    pub fn simple(
        program: &str,
        runs: Vec<(String, Option<RawFile>, RawFile)>,
        flags: &Settings,
        list: List,
        compiler: Option<&'static dyn Compiler>,
    ) -> Self {
        let test = |(name, input, output): (String, Option<RawFile>, RawFile)| {
            let case = Case::simple(
                input.map(|file| file.bytes).unwrap_or_default(),
                &output.bytes,
                flags.models.clone(),
            );
            Test { name, place: 0..0, cases: vec![case], keys: Arc::default() }
        };
        let (tests, settings) = (runs.into_iter().map(test).collect(), flags.clone());
        let mut spec = Self {
            title: program.to_owned(),
            program: vec![program.to_owned()],
            tests,
            settings,
            compiler,
            ..Self::default()
        };
        spec.offer_include_dirs(list, &mut BTreeMap::new());
        spec
    }

    pub fn test_names(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|test| test.name.as_str())
    }

    fn from_text(
        name: &str,
        text: &str,
        folder: &Ingredients,
        flags: &Settings,
        list: List,
        compiler: Option<&'static dyn Compiler>,
    ) -> Result<Self, Problem> {
        let tests = parse::<Tests>(text);
        if tests.is_err()
            && let Some(problem) = single_brackets(text)
        {
            return Err(problem);
        }
        let (mut keys, tests) = (Table::of_file(text, "spec", VERSION)?, tests?);
        refuse_diagram(&keys)?;
        let load = |name: String| load_named(folder, &name);
        let place = keys.place("reference");
        let [reference, linked, includes] = ["reference", "link", "includes"].map(|key| {
            keys.take(key, |value| names(value)?.into_iter().map(load).collect::<Result<Vec<_>, _>>())
        });
        let mut spec = Self {
            title: keys.take("title", typed)?.unwrap_or_else(|| name.to_owned()),
            program: keys.take("program", names)?.unwrap_or_default(),
            settings: keys.settings()?.overruled_by(flags),
            flags: flags.flags().collect(),
            hidden_visibility: keys.plain("hidden_visibility")?,
            linked: linked?.unwrap_or_default(),
            compiler,
            ..Self::default()
        };
        ["defaults", "test"].into_iter().try_for_each(|key| keys.take(key, Ok).map(drop))?;
        keys.finish()?;
        let by_extension =
            || spec.program.iter().find_map(|name| asmlab_registry::owner(&RawFile::new(name, [])));
        spec.settings.machine = spec.settings.machine.or_else(by_extension);
        includes?.into_iter().flatten().for_each(|file| spec.includes.insert(file));
        let reference = reference?;
        spec.reference = reference.iter().flatten().map(|file| file.name.clone()).collect();
        let models = SpecModels { top: spec.settings.models.clone(), flags };
        spec.add_tests(tests.test, &tests.defaults, folder, &models)?;
        spec.offer_include_dirs(list, &mut folder.digests.borrow_mut());
        reference.map_or(Ok(()), |files| spec.consult_reference(&files, folder, place))?;
        spec.check_against_machine().map(|()| spec)
    }

    /// Adds the teacher's files in `include_dirs` to the includes. What the spec has `used` may be an answer, and is left out.
    fn offer_include_dirs(&mut self, list: List, used: &mut BTreeMap<String, String>) {
        let secrets: Vec<_> = used.values().cloned().collect();
        for folder in &self.settings.include_dirs {
            for file in list(folder).into_iter().filter(|file| !secrets.contains(&digest(&file.bytes))) {
                let name = format!("{}/{}", folder.trim_end_matches(['/', '\\']), file.name);
                used.insert(name.clone(), digest(&file.bytes));
                self.includes.insert(RawFile { name, ..file });
            }
        }
    }

    /// Finds the mistakes that would otherwise cost every student points, if the machine is known by now.
    fn check_against_machine(&self) -> Result<(), Problem> {
        let Some(target) = self.machine() else { return Ok(()) };
        self.settings.options_for(target, Default::default()).map_err(|cause| Problem(0..0, cause))?;
        let blank = target.boot(Default::default(), &Default::default()).ok();
        let suit = |test: &Test| {
            let suited = test.cases.iter().try_for_each(|case| case.suit(target, blank.as_deref()));
            let suited =
                suited.and_then(|()| blank.as_ref().map_or(Ok(()), |_| test.cases[0].suit_arguments(target)));
            suited.map_err(|cause| Problem(test.place.clone(), cause))
        };
        self.tests.iter().try_for_each(suit)
    }
}

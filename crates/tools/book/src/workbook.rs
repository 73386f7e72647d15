//! A book's code, without its prose.

use std::collections::BTreeMap;

use asmlab_core::encoding::{UTF_8, decode_as, named};
use asmlab_core::{Loader, RawFile, Target};
use asmlab_expect::plain;
use asmlab_project::{Key, Settings};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::image::Cache;
use crate::testcase::{Cells, Number};

/// The blocks of a book, with all that they include.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Workbook {
    pub blocks: Vec<Block>,
    pub(crate) pages: Vec<PageName>,
    /// By the including file, and the name as it wrote it.
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub(crate) includes: BTreeMap<String, BTreeMap<String, Included>>,
    /// The settings of the whole book for each machine, which those of fences overrule.
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub(crate) usual_settings: BTreeMap<String, Vec<(String, String)>>,
    /// What messages put before a file's name. A site must not give it away.
    #[serde(skip)]
    pub(crate) root: String,
    #[serde(skip)]
    pub(crate) cache: Cache,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct PageName {
    /// The Markdown's path within the book.
    pub(crate) source: String,
    /// The page's path within the site.
    pub(crate) html: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Included {
    name: String,
    base64: String,
    /// Unless it is UTF-8. A page has no detector.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    encoding: Option<String>,
}

/// A fence of code for a machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Block {
    pub(crate) machine: String,
    /// The blocks for one machine with the same program make one image.
    pub(crate) program: Program,
    pub(crate) page: usize,
    /// The Markdown's line that opens the fence.
    pub(crate) line: usize,
    pub(crate) text: String,
    pub(crate) hidden: bool,
    /// The settings that it gives its whole program, each as a name and a value.
    pub(crate) settings: Vec<(String, String)>,
    /// Whether it is for the reader to solve.
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub role: Role,
    /// How it is run, if it is an entry point.
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub run: Option<RunSpec>,
    /// The cards that a reader has put in place of its input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub(crate) cards: Option<String>,
    /// The words that a reader has written in cells before the run, by their addresses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub(crate) cells: Option<BTreeMap<String, String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) enum Program {
    WholeBook,
    /// By page and name. A page's own program has the empty name.
    Named(usize, String),
    /// By page and line.
    Standalone(usize, usize),
}

/// What a block is to the reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Code to read.
    #[default]
    Plain,
    /// Code to complete, until its checks pass.
    Exercise,
    /// What takes the place of the exercise before it.
    Solution,
}

/// How a block is run, what is shown of the run, and what is expected of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunSpec {
    pub(crate) input: Option<String>,
    pub(crate) keys: Option<String>,
    /// Whether a reader supplies the input and the keys, although the recording has its own.
    pub play: bool,
    pub(crate) screen: Option<String>,
    pub(crate) start: Option<String>,
    /// The steps for which it is meant to run.
    pub steps: Option<u64>,
    pub(crate) seed: Number,
    pub(crate) starts_at_main: bool,
    pub(crate) starting_registers: BTreeMap<String, Number>,
    pub(crate) starting_memory: Vec<Cells>,
    pub trace: bool,
    pub(crate) dumps: Vec<String>,
    pub(crate) hides_registers: bool,
    pub(crate) faults: bool,
    pub(crate) expected_output: Option<String>,
    pub(crate) expected_registers: BTreeMap<String, Number>,
    pub(crate) expected_memory: Vec<Cells>,
    /// The models that watch it, each as a setting's name and value.
    #[serde(default)]
    pub(crate) models: Vec<(String, String)>,
    /// What it must cost, each as an attribute's name and value.
    #[serde(default)]
    pub(crate) bounds: Vec<(String, Number)>,
}

impl RunSpec {
    /// The error is a cause, for a message.
    pub(crate) fn expect_output(&mut self, text: String) -> Result<(), String> {
        let earlier = self.expected_output.replace(text.clone());
        if earlier.is_some_and(|earlier| plain(earlier.as_bytes()) != plain(text.as_bytes())) {
            return Err("the run already expects another output: keep one of the two".to_owned());
        }
        Ok(())
    }

    pub(crate) fn has_checks(&self) -> bool {
        self.faults
            || self.expected_output.is_some()
            || !self.expected_registers.is_empty()
            || !self.expected_memory.is_empty()
            || !self.bounds.is_empty()
    }
}

impl Block {
    /// Its machine. The error is a cause, for a message.
    pub fn target(&self) -> Result<&'static dyn Target, String> {
        asmlab_registry::named(&self.machine)
    }

    /// How it is run, with what the reader has changed.
    pub(crate) fn spec(&self) -> RunSpec {
        let mut spec = self.run.clone().unwrap_or_default();
        spec.input = self.cards.clone().or(spec.input);
        spec.starting_memory
            .extend(self.cells.iter().flatten().map(|(address, word)| Cells::one(address, word)));
        spec
    }

    /// Compiled code cannot be entered in its middle, so such a block runs from the start of its program,
    /// which leaves out the other run blocks.
    pub(crate) fn is_compiled_run(&self) -> bool {
        self.run.is_some() && self.target().is_ok_and(|target| target.language_of(&self.text).is_some())
    }
}

/// The settings of a machine, with those that fences have given. The error is a cause, for a message.
pub(crate) fn settings_of<'s>(
    machine: &'static dyn Target,
    given: impl IntoIterator<Item = &'s (String, String)>,
) -> Result<Settings, String> {
    let mut settings = Settings::for_machine(machine);
    for (name, value) in given {
        Key::named(name).map_or(Ok(()), |key| settings.set(key, value))?;
    }
    Ok(settings)
}

impl Included {
    pub(crate) fn new(file: &RawFile) -> Self {
        let encoding = Some(decode_as(&file.bytes, file.encoding).1).filter(|&encoding| encoding != UTF_8);
        let encoding = encoding.map(|encoding| encoding.name().to_owned());
        Self { name: file.name.clone(), base64: BASE64_STANDARD.encode(&file.bytes), encoding }
    }

    pub(crate) fn file(&self) -> Result<RawFile, String> {
        let bytes = BASE64_STANDARD.decode(&self.base64).map_err(|error| error.to_string())?;
        let encoding = Some(self.encoding.as_deref().map_or(Ok(UTF_8), named)?);
        Ok(RawFile { name: self.name.clone(), bytes, encoding })
    }
}

impl Workbook {
    /// A block's place, as `page.md:12`.
    pub fn place(&self, block: usize) -> String {
        let block = &self.blocks[block];
        format!("{}{}:{}", self.root, self.pages[block.page].source, block.line)
    }

    /// The numbers of the blocks that are entry points.
    pub fn run_blocks(&self) -> impl Iterator<Item = usize> {
        (0..self.blocks.len()).filter(|&block| self.blocks[block].run.is_some())
    }

    /// The exercise whose place a block takes, if it is a solution.
    pub(crate) fn exercise_solved_by(&self, block: usize) -> Option<usize> {
        let is_solution = self.blocks[block].role == Role::Solution;
        is_solution.then(|| (0..block).rfind(|&other| self.blocks[other].role == Role::Exercise))?
    }

    /// The numbers of the blocks that the reader sees on a page.
    pub fn shown_blocks(&self, page: usize) -> impl Iterator<Item = usize> {
        let [start, end] =
            [page, page + 1].map(|page| self.blocks.partition_point(|block| block.page < page));
        (start..end).filter(|&block| !self.blocks[block].hidden)
    }
}

impl Loader for Workbook {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let included = self.includes.get(including).and_then(|names| names.get(name));
        included.ok_or("the page does not carry that file")?.file()
    }
}

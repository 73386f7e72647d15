//! A run block's program as plain files, which can be edited and run away from the book.

use std::cell::RefCell;

use asmlab_core::{Loader, RawFile, Span, Target};
use asmlab_project::{Build, Settings};
use serde::{Deserialize, Serialize};

use crate::workbook::{Included, Program, settings_of};
use crate::{Block, Image, Prepared, Report, Role, RunSpec, Workbook};

/// Follows a comment's marker, on a line of its own before the block.
const START: &str = " @start: the block runs from here";
const START_WORD: &str = "@start:";
/// The same after it, if another block follows.
const END: &str = " @end: the block ends here";
const END_WORD: &str = "@end:";

/// How a detached block is run: the contents of the file [`Detached::FILE`].
#[derive(Serialize, Deserialize)]
pub struct Detached {
    role: Role,
    run: RunSpec,
    #[serde(default)]
    settings: Vec<(String, String)>,
    /// The included files that an editor would spoil.
    binaries: Vec<Included>,
}

struct Recording<'w>(&'w Workbook, RefCell<Vec<RawFile>>);

impl Loader for Recording<'_> {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let (file, mut seen) = (self.0.load(including, name)?, self.1.borrow_mut());
        if seen.iter().all(|known| known.name != name) {
            seen.push(RawFile { name: name.to_owned(), ..file.clone() });
        }
        Ok(file)
    }
}

impl Workbook {
    /// The names and texts of a block's whole program, of its includes, and of [`Detached::FILE`].
    /// The error is a cause, for a message.
    pub fn detach(&self, number: usize) -> Result<Vec<(String, String)>, String> {
        let block = self.blocks.get(number).ok_or("there is no such block")?;
        let (target, mut text) = (block.target()?, String::new());
        let has_own_start = block.is_compiled_run() || matches!(block.program, Program::Standalone(..));
        let members = self.members(number);
        for &member in &members {
            text += if text.is_empty() { "" } else { "\n" };
            if member == number && !has_own_start {
                text = text + target.facts().comment_marker + START + "\n";
            }
            text += &self.blocks[member].text;
            if member == number && !has_own_start && members.last() != Some(&member) {
                text = text + target.facts().comment_marker + END + "\n";
            }
        }
        let language = target.language_of(&block.text).filter(|_| block.is_compiled_run());
        let extension = language.map_or(target.facts().source_extension, |language| language.name());
        let mut files = vec![(format!("book.{extension}"), text)];

        let (recording, mut binaries) = (Recording(self, RefCell::default()), Vec::new());
        self.assemble(number, &recording);
        for file in recording.1.into_inner() {
            match str::from_utf8(&file.bytes) {
                Ok(text) if !text.contains(['\r', '\0']) => files.push((file.name, text.to_owned())),
                _ => binaries.push(Included::new(&file)),
            }
        }
        while files[1..].iter().any(|(name, _)| *name == files[0].0) {
            files[0].0.insert(0, '_');
        }
        let run = block.spec();
        let detached = Detached { role: block.role, run, settings: self.settings(number), binaries };
        let json = serde_json::to_string(&detached).map_err(|error| error.to_string())?;
        files.push((Detached::FILE.to_owned(), json));
        Ok(files)
    }
}

impl Detached {
    pub const FILE: &str = "book-block.json";

    /// The settings that its fences gave, with its own models. The error is a cause, for a message.
    pub fn settings(&self, machine: &'static dyn Target) -> Result<Settings, String> {
        settings_of(machine, &[&self.settings[..], &self.run.models].concat())
    }

    pub fn binaries(&self) -> impl Iterator<Item = RawFile> {
        self.binaries.iter().filter_map(|binary| binary.file().ok())
    }

    /// Makes the assembled files ready to run, from after the `@start` comment if there is one.
    pub fn prepare(self, Build { target, program, diagnostics }: Build) -> Result<Prepared, Report> {
        let source = program.sources.files().next();
        let span = source.and_then(|(id, file)| {
            let start = file.text.find(START_WORD)?;
            Some(Span::new(
                id,
                start..file.text[start..].find(END_WORD).map_or(file.text.len(), |end| start + end),
            ))
        });
        let whole = source.map(|(id, file)| Span::new(id, 0..file.text.len()));
        let block = Block {
            machine: target.name().to_owned(),
            program: if span.is_some() { Program::WholeBook } else { Program::Standalone(0, 0) },
            page: 0,
            line: 0,
            text: source.map(|(_, file)| file.text.clone()).unwrap_or_default(),
            hidden: false,
            settings: self.settings,
            role: self.role,
            run: Some(self.run),
            cards: None,
            cells: None,
        };
        let spans = span.or(whole).map(|span| (span, 0)).into_iter().collect();
        block.prepare(&Image::new(program, diagnostics, spans), 0)
    }
}

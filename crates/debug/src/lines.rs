//! Source lines, and the addresses at which they begin.

use std::collections::BTreeMap;

use asmlab_core::text::quoted;
use asmlab_core::{Address, AddressSet, Content, FileId, Placed, Program};

/// A line of a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    /// The file.
    pub file: FileId,
    /// Its number, from 1.
    pub number: usize,
}

impl Line {
    /// The line that a reader would say made the cell at `address`.
    pub fn at(program: &Program, address: Address) -> Option<Self> {
        program.placed_at(address).map(|placed| Self::of(program, placed))
    }

    fn of(program: &Program, placed: &Placed) -> Self {
        let site = program.visible_site(placed);
        Self { file: site.file, number: program.sources.line_of(site) }
    }

    /// What it says.
    pub fn text(self, program: &Program) -> &str {
        let file = program.sources.file(self.file);
        &file.text[file.line_range(self.number)]
    }

    /// It as `file:line`.
    pub fn place(self, program: &Program) -> String {
        format!("{}:{}", program.sources.file(self.file).name, self.number)
    }

    /// Whether it belongs to a library that is built in.
    pub(crate) fn is_built_in(self, program: &Program) -> bool {
        program.sources.file(self.file).is_built_in()
    }
}

pub(crate) struct Lines {
    /// What each line made, as indices into [`Program::placed`].
    made: BTreeMap<Line, Vec<usize>>,
    /// Where a step by lines comes to rest.
    pub(crate) starts: AddressSet,
}

impl Lines {
    pub(crate) fn of(program: &Program) -> Self {
        let (mut made, mut starts) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (index, placed) in program.placed.iter().enumerate() {
            let line = Line::of(program, placed);
            made.entry(line).or_default().push(index);
            let is_labelled =
                || program.symbols.binary_search_by_key(&placed.address, |it| it.address).is_ok();
            let is_entry = placed.expansion.is_none() && is_labelled();
            if !line.is_built_in(program) && (is_entry || !carries_on(program, index)) {
                starts.push(placed.address);
            }
        }
        Self { made, starts: starts.into_iter().collect() }
    }

    /// The statements that a line made.
    pub(crate) fn made_by<'p>(&self, program: &'p Program, line: Line) -> Vec<&'p Placed> {
        self.made.get(&line).into_iter().flatten().map(|&index| &program.placed[index]).collect()
    }

    /// The first line from `line` on that has instructions, and where they begin. In a macro's body, that is
    /// once for each use.
    pub(crate) fn code_from(&self, program: &Program, line: Line) -> Option<(Line, Vec<Address>)> {
        let (mut found, mut addresses) = (None::<Line>, Vec::new());
        for (index, placed) in program.placed.iter().enumerate() {
            if placed.content != Some(Content::Code) {
                continue;
            }
            let own = Line { file: placed.span.file, number: program.sources.line_of(placed.span) };
            let visible = Line::of(program, placed);
            for candidate in [visible, own] {
                let is_start = candidate != visible || !carries_on(program, index);
                let is_nearest = candidate >= line && found.is_none_or(|found| candidate <= found);
                if candidate.file == line.file && is_nearest && (is_start || found != Some(candidate)) {
                    if found.replace(candidate) != Some(candidate) {
                        addresses.clear();
                    }
                    addresses.push(placed.address);
                }
            }
        }
        addresses.dedup();
        Some((found?, addresses))
    }
}

/// Whether a statement follows straight on from another of its line.
fn carries_on(program: &Program, index: usize) -> bool {
    let placed = &program.placed[index];
    program.placed[..index].last().is_some_and(|before| {
        before.address.wrapping_add(before.size) == placed.address
            && Line::of(program, before) == Line::of(program, placed)
    })
}

/// The source that a user means by its name or the end of its path.
pub(crate) fn file_named(program: &Program, name: &str) -> Result<FileId, String> {
    let ends_so = |path: &str| path.strip_suffix(name).is_some_and(|rest| rest.ends_with(['/', '\\']));
    let files = || program.sources.files();
    let found =
        files().find(|(_, file)| file.name == name).or_else(|| files().find(|(_, file)| ends_so(&file.name)));
    found.map(|(id, _)| id).ok_or_else(|| {
        let names: Vec<_> =
            files().filter(|(_, file)| !file.is_built_in()).map(|(_, file)| file.name.as_str()).collect();
        format!("the program has no file {}: it was made from {}", quoted(name), names.join(", "))
    })
}

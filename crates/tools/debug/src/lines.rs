//! Source lines, and the addresses at which they begin.

use std::collections::{BTreeMap, BTreeSet};

use asmlab_core::disassembly::made_by;
use asmlab_core::text::quoted;
use asmlab_core::{Address, AddressSet, Content, FileId, Line, Placed, Program, Target, inserted};
use asmlab_declarations::{Declarations, Function};

use crate::Debugger;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// On this line, or else on the next that has instructions.
    Line(Line),
    Address(Address),
}

impl Debugger {
    /// A line of the file with this name, or else of the one that is running. It may lie beyond the file's end.
    /// The error is a cause, for a message.
    pub fn line_in(&self, file: Option<&str>, number: usize) -> Result<Line, String> {
        let main = || Line::at(&self.program, self.program.symbol("main")?);
        let own = if self.has_c() { self.nearest_line().or_else(main) } else { self.line() };
        let own = own.filter(|line| !line.is_built_in(&self.program)).map(|line| line.file);
        let first = || self.program.placed.first().and(self.program.sources.files().next()).map(|(id, _)| id);
        let file = match file {
            Some(name) => file_named(&self.program, name)?,
            None => own.or_else(first).ok_or("the program has no source: write an address as `*0x100`")?,
        };
        Ok(Line { file, number })
    }

    /// The line of a place, and its instructions, of which there is at least one. The error is a cause, for a message.
    pub fn locate(&self, place: Place) -> Result<(Option<Line>, Vec<Address>), String> {
        match place {
            Place::Line(line) => {
                let name = &self.program.sources.file(line.file).name;
                let missing = || format!("{name} has no instruction on line {} or after it", line.number);
                let (line, addresses) = self.lines.code_from(&self.program, line).ok_or_else(missing)?;
                Ok(self.for_c(line, addresses))
            }
            Place::Address(address) if self.machine().code_at(address).is_empty() => {
                Err(format!("there is no instruction at {}", self.program.space.literal(address)))
            }
            Place::Address(address) => Ok((Line::at(&self.program, address), vec![address])),
        }
    }

    /// A line of C is entered once in each function, however many stretches of code it has, and never in a prologue.
    fn for_c(&self, line: Line, addresses: Vec<Address>) -> (Option<Line>, Vec<Address>) {
        if !self.is_c(line) {
            return (Some(line), addresses);
        }
        let mut addresses: Vec<_> =
            addresses.into_iter().map(|address| self.past_prologue(address)).collect();
        addresses.dedup_by_key(|address| {
            function_at(&self.program, *address).map(|it| it.code.start).ok_or(*address)
        });
        (Line::at(&self.program, addresses[0]), addresses)
    }

    /// The same address, unless it is the entry of a function in C.
    pub fn past_prologue(&self, address: Address) -> Address {
        let function = function_at(&self.program, address).filter(|function| function.code.start == address);
        function.map_or(address, |function| function.body)
    }

    /// Whether the next instruction is the first of its line.
    pub fn is_at_line_start(&self) -> bool {
        self.lines.starts.contains(self.machine().pc()) || self.lines.lead_ins.contains(&self.machine().pc())
    }
}

#[derive(Default)]
pub(crate) struct Lines {
    /// What each line made, as indices into [`Program::placed`].
    made: BTreeMap<Line, Vec<usize>>,
    /// Where a step by lines comes to rest.
    pub(crate) starts: AddressSet,
    pub(crate) has_c: bool,
    pub(crate) c_files: BTreeSet<FileId>,
    /// The same as `starts`, in a program that has C.
    pub(crate) c_stops: Vec<Address>,
    /// The jumps with which loops of C go to their tests, which are the starts of the same lines.
    pub(crate) lead_ins: BTreeSet<Address>,
}

impl Lines {
    pub(crate) fn of(target: &dyn Target, program: &Program) -> Self {
        let (mut made, mut starts) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        let mut c_files = BTreeSet::new();
        for (index, placed) in program.placed.iter().enumerate() {
            let line = Line::of(program, placed);
            made.entry(line).or_default().push(index);
            if let Some(&Function { body, .. }) = function_at(program, placed.address) {
                c_files.insert(line.file);
                let is_start =
                    placed.address == body || (placed.address > body && !carries_on(program, index));
                starts.extend(is_start.then_some(placed.address));
                continue;
            }
            let is_labelled =
                || program.symbols.binary_search_by_key(&placed.address, |it| it.address).is_ok();
            let is_entry = placed.expansion.is_none() && is_labelled();
            if !line.is_built_in(program) && (is_entry || !carries_on(program, index)) {
                starts.push(placed.address);
            }
        }
        let is_lead_in = |&address: &Address| {
            let placed = program.placed_at(address).filter(|placed| c_files.contains(&placed.span.file));
            let to = placed.and_then(|placed| made_by(target, program, placed).next()?.1.target);
            let is_ahead = |&to: &Address| to > address && starts.binary_search(&to).is_ok();
            to.filter(is_ahead).is_some_and(|to| Line::at(program, to) == Line::at(program, address))
        };
        let lead_ins: BTreeSet<_> = inserted(starts.iter().copied().filter(is_lead_in));
        starts.retain(|address| !lead_ins.contains(address));
        let has_c = !c_files.is_empty();
        let c_stops = if has_c { starts.clone() } else { Vec::new() };
        Self { made, starts: starts.into_iter().collect(), has_c, c_files, c_stops, lead_ins }
    }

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

fn function_at(program: &Program, address: Address) -> Option<&Function> {
    <dyn Declarations>::of(program)?.function_at(address)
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
fn file_named(program: &Program, name: &str) -> Result<FileId, String> {
    let ends_so = |path: &str| path.strip_suffix(name).is_some_and(|rest| rest.ends_with(['/', '\\']));
    let files = || program.sources.files();
    let found =
        files().find(|(_, file)| file.name == name).or_else(|| files().find(|(_, file)| ends_so(&file.name)));
    found.map(|(id, _)| id).ok_or_else(|| {
        let names: Vec<_> =
            files().filter(|(_, file)| !file.is_built_in()).map(|(_, file)| file.name.as_str()).collect();
        match names.join(", ") {
            _ if names.is_empty() => "the program has no lines: build it with `-g`".to_owned(),
            all => format!("the program has no file {}: it was made from {all}", quoted(name)),
        }
    })
}

//! Lines of source, as a reader counts them.

use crate::{Address, FileId, Placed, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    pub file: FileId,
    /// Its number, from 1.
    pub number: usize,
}

impl Line {
    /// The line that a reader would say made the cell at `address`.
    pub fn at(program: &Program, address: Address) -> Option<Self> {
        program.placed_at(address).map(|placed| Self::of(program, placed))
    }

    /// The same for a statement.
    pub fn of(program: &Program, placed: &Placed) -> Self {
        let site = program.visible_site(placed);
        Self { file: site.file, number: program.sources.line_of(site) }
    }

    pub fn text(self, program: &Program) -> &str {
        let file = program.sources.file(self.file);
        &file.text[file.line_range(self.number)]
    }

    /// It as `file:line`.
    pub fn place(self, program: &Program) -> String {
        format!("{}:{}", program.sources.file(self.file).name, self.number)
    }

    /// Whether it belongs to a library that is built in.
    pub fn is_built_in(self, program: &Program) -> bool {
        program.sources.file(self.file).is_built_in()
    }
}

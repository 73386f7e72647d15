//! What the checks report.

use asmlab_core::{Address, Line};
use asmlab_session::Finding;

use super::Checker;

/// A kind of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mistake {
    /// A register is used that was never set.
    UnsetRegister,
    /// Memory is used that was never set.
    UnsetMemory,
    /// A subroutine returns with a saved register changed.
    SavedRegister,
    /// A subroutine returns with the stack pointer changed.
    StackPointer,
    /// A temporary is relied on after a call.
    Temporary,
    /// A return does not lead back to the call.
    ReturnAddress,
    /// An access lies below the stack pointer.
    BelowStack,
    /// An access lies past the allocated heap.
    PastHeap,
    /// An access lies past a block from an allocator, or in one that has been freed.
    OutsideBlock,
    IntoData,
}

impl Mistake {
    fn is_possible_in_c(self) -> bool {
        matches!(self, Self::UnsetMemory | Self::ReturnAddress | Self::OutsideBlock)
    }

    fn name(self) -> &'static str {
        match self {
            Self::UnsetRegister => "unset-register",
            Self::UnsetMemory => "unset-memory",
            Self::SavedRegister => "saved-register",
            Self::StackPointer => "stack-pointer",
            Self::Temporary => "temporary",
            Self::ReturnAddress => "return-address",
            Self::BelowStack => "below-stack",
            Self::PastHeap => "past-heap",
            Self::OutsideBlock => "outside-block",
            Self::IntoData => "into-data",
        }
    }
}

/// The words of a finding.
pub(super) struct Account {
    message: String,
    /// The earlier instructions that led to it, each with its part.
    causes: Vec<(Address, String)>,
    help: String,
}

impl Account {
    pub(super) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), causes: Vec::new(), help: help.into() }
    }

    /// Adds a cause, if there is such an instruction.
    pub(super) fn cause(mut self, instruction: Option<Address>, part: impl Into<String>) -> Self {
        self.causes.extend(instruction.map(|instruction| (instruction, part.into())));
        self
    }
}

impl Checker {
    /// The instruction itself, or the call or the jump that led to it if the user has no source for it.
    pub(super) fn blamed(&self, instruction: Address) -> Address {
        let program = &self.rules.program;
        let sites = self.frames.iter().take(8).map(|(frame, _)| frame.link.site);
        let is_own =
            |&address: &Address| Line::at(program, address).is_some_and(|line| !line.is_built_in(program));
        [instruction]
            .into_iter()
            .chain(sites)
            .chain(self.last_instruction)
            .find(is_own)
            .unwrap_or(instruction)
    }

    /// Adds a finding, unless the line has had one of this kind.
    #[cold]
    pub(super) fn report(
        &mut self,
        mistake: Mistake,
        instruction: Address,
        account: impl FnOnce(&Self) -> Account,
    ) {
        if self.rules.is_library(instruction)
            || (self.rules.is_from_c(instruction) && !mistake.is_possible_in_c())
        {
            return;
        }
        let (program, address) = (self.rules.program.clone(), self.blamed(instruction));
        if !self.reported.insert((Line::at(&program, address).ok_or(address), mistake)) {
            return;
        }
        let Account { message, causes, help } = account(self);
        let mut diagnostic = program.error_at(address, message).into_warning().with_help(help);
        let is_placed = diagnostic.span().is_some();
        if !is_placed {
            diagnostic = diagnostic.with_note(format!("at {}", program.space.literal(address)));
        }
        for (cause, text) in causes {
            diagnostic = match program.placed_at(cause).map(|placed| program.visible_site(placed)) {
                Some(span) if diagnostic.span() == Some(span) => diagnostic.with_label(text),
                Some(span) if is_placed => diagnostic.with_related(span, text),
                _ => {
                    let line = Line::at(&program, cause).map(|line| line.place(&program));
                    diagnostic.with_note(format!(
                        "at {}: {text}",
                        line.unwrap_or_else(|| program.space.literal(cause))
                    ))
                }
            };
        }
        self.findings.push(Finding { kind: mistake.name(), address, diagnostic });
    }

    pub(super) fn place(&self, address: Address) -> String {
        let literal = self.rules.program.space.literal(address);
        self.rules.program.describe(address).map_or(literal.clone(), |label| format!("`{label}` ({literal})"))
    }
}

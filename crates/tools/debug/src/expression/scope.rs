//! The names of registers and places.

use asmlab_core::{Address, Cell, Content, Machine, Program, RegisterKind, Subject, Target};
use asmlab_declarations::{Declarations, Object, Reader};

use crate::Value;

/// What names in an expression stand for.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'s> {
    pub(crate) target: &'static dyn Target,
    pub(crate) program: &'s Program,
    pub(crate) machine: &'s dyn Machine,
    /// The frame whose variables are meant, if not the innermost that has any.
    pub(crate) frame: Option<usize>,
}

impl<'s> Scope<'s> {
    pub(crate) fn new(target: &'static dyn Target, program: &'s Program, machine: &'s dyn Machine) -> Self {
        Self { target, program, machine, frame: None }
    }

    /// What reads the variables of a program in C.
    #[inline]
    pub(crate) fn reader(&self) -> Option<Reader<'s>> {
        let Self { program, machine, .. } = *self;
        Some(Reader { declarations: <dyn Declarations>::of(program)?, program, machine })
    }

    /// One of those variables, if it can be seen from here.
    pub(crate) fn find(&self, name: &str) -> Option<Object> {
        self.reader()?.declarations.find(name, self.program, self.machine, self.frame)
    }

    pub(crate) fn register(&self, name: &str) -> Option<Subject> {
        let lower = name.to_lowercase();
        let bare = lower.strip_prefix(['$', '%']).unwrap_or(&lower);
        let with_sign = format!("${bare}");
        let mut spellings = vec![lower.as_str(), bare];
        spellings.extend(bare.starts_with(char::is_alphabetic).then_some(with_sign.as_str()));
        spellings.into_iter().find_map(|spelling| {
            let own = || Subject::register(self.machine, spelling);
            let usual = self.target.register_named(spelling);
            // A register that the assembly does not know yields to a label.
            let is_shadowed = usual.is_none() && self.program.symbol(name).is_some();
            usual
                .and_then(|usual| Subject::register(self.machine, usual))
                .or_else(|| own().filter(|_| !is_shadowed))
        })
    }

    /// The value of a compiled program's variable, as text.
    pub(crate) fn variable(&self, name: &str) -> Option<String> {
        self.machine.abilities().variables?.variable(name)
    }

    /// Whether a name is a label of data.
    pub(crate) fn is_variable(&self, name: &str) -> bool {
        let is_data = |address| self.program.content_at(address) == Some(Content::Data);
        self.program.variables.iter().any(|it| it.name == name)
            || self.program.label(name).is_some_and(is_data)
    }

    /// The cells that a user most likely means by an address alone: a small variable or an item of a list, or else a word.
    pub(crate) fn usual_size(&self, address: Address) -> u32 {
        let variable = self.program.placed_at(address).filter(|placed| placed.address == address);
        let alignment = if self.target.facts().is_big_endian { 2 } else { 4 };
        let object =
            self.program.extent_at(address).filter(|it| it.address == address && it.content == Content::Data);
        let stated = variable.filter(|_| self.program.extents.is_empty()).map(|placed| placed.item_size);
        match (self.program.space.pointer_size(), stated.or(object.map(|object| object.size))) {
            (4, Some(size @ (1 | 2 | 4 | 8))) | (2, Some(size @ (1 | 2))) => size,
            (4, _) if address.is_multiple_of(alignment) => 4,
            _ => 1,
        }
    }

    /// Whether something is a register for floats.
    pub(crate) fn is_float(&self, subject: &Subject) -> bool {
        let first = subject.registers().iter().next();
        first.is_some_and(|index| self.machine.registers()[usize::from(index)].kind == RegisterKind::Float)
    }

    pub(crate) fn value_of(&self, subject: &Subject) -> Result<Value, String> {
        let (pattern, bits) =
            subject.pattern(self.machine, self.target.facts().is_big_endian).ok_or_else(|| {
                let address = subject.cells().start as Address;
                format!("there is no memory at {}", self.program.space.literal(address))
            })?;
        let value = Value::of_pattern(pattern, bits);
        // Where cells are no bytes, a number has no pattern of bits to show.
        Ok(match self.program.space.cell {
            Cell::Byte => value,
            Cell::Decimal(_) => Value::plain(if bits > 8 { value.signed() } else { value.number }),
        })
    }
}

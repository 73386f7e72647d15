//! The directives that define symbols and share them between files.

use asmlab_asm::{Assembler, Binding, Cursor, Export, Kind, Parsed, Token, Value};
use asmlab_core::Diagnostic;

use super::directives::Directive;
use super::operands::{count, name, value};
use super::sections::{DATA_SECTION, LARGEST_ALIGNMENT, SECTION_ALIGNMENT};
use super::{InstructionSet, MarsDialect};

impl<I: InstructionSet> MarsDialect<I> {
    pub(super) fn assign<'a>(
        &self,
        asm: &mut Assembler<'a>,
        name: Token<'a>,
        operands: &mut Cursor<'_, 'a>,
        binding: Binding,
    ) -> Parsed {
        let value = value(asm, operands, super::Flavour::Gnu)?;
        asm.define(name, value, binding);
        operands.expect_end()
    }

    /// With a size, `.extern` allocates a global variable. Without, it is GNU's, and says nothing new.
    pub(super) fn external<'a>(&mut self, asm: &mut Assembler<'a>, operands: &mut Cursor<'_, 'a>) -> Parsed {
        let name = name(operands, "a label")?;
        if operands.peek().is_none_or(|next| next.kind == Kind::Name && self.is_gnu()) {
            asm.extension(name.span, "`.extern` without a size");
            operands.take_rest();
            return Ok(());
        }
        let (size, span) = count(asm, operands, "a size")?;
        let end = u64::from(self.next_extern) + size;
        if end > self.layout().data.end {
            return Err(
                Diagnostic::error(span, format!("{size} bytes do not fit in the data section")).into()
            );
        }
        if asm.define_shared(name, Value::address(self.next_extern.into())) {
            self.next_extern = end as u32;
        }
        Ok(())
    }

    /// `.comm` and `.lcomm`: zeroed space in the data section, from whichever section is current.
    pub(super) fn common<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        directive: Directive,
        operands: &mut Cursor<'_, 'a>,
    ) -> Parsed {
        let name = name(operands, "a label")?;
        let (size, span) = count(asm, operands, "a size")?;
        let boundary =
            if operands.is_at_end() { SECTION_ALIGNMENT } else { count(asm, operands, "an alignment")?.0 };
        let section = asm.section();
        asm.switch_to(DATA_SECTION);
        asm.align(boundary.clamp(1, LARGEST_ALIGNMENT));
        if directive == Directive::LocalCommon
            || self.file.sections.local_commons.iter().any(|local| local == name.text)
        {
            asm.label(name);
        } else {
            asm.define_shared(name, Value::address(asm.here().into()));
        }
        let reserved = asm.reserve(size, span);
        asm.switch_to(section);
        reserved
    }
}

pub(super) fn export<'a>(asm: &mut Assembler<'a>, operands: &mut Cursor<'_, 'a>, how: Export) -> Parsed {
    loop {
        asm.export(name(operands, "a label")?, how);
        if operands.is_at_end() {
            return Ok(());
        }
    }
}

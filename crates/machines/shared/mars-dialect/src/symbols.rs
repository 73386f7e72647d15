//! The directives that define symbols and share them between files.

use asmlab_asm::{Assembler, Binding, Cursor, Export, Kind, Parsed, Token, Value};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};
use asmlab_risc::layout::Layout;
use rustc_hash::FxHashMap;

use super::directives::{Call, Directive};
use super::operands::{count, name, value};
use super::sections::{DATA_SECTION, LARGEST_ALIGNMENT, Named, USUAL_ALIGNMENT};
use super::{InstructionSet, MarsDialect};

/// The variables that several files may declare.
#[derive(Default)]
pub(super) struct Externs {
    /// The size of each `.extern` and `.comm` that was the first of its name, and the largest that any asks for.
    sizes: FxHashMap<String, (u64, u64)>,
    /// Where each allocating `.extern` ends, counted from the first one's start.
    ends: Vec<(u64, Span)>,
}

impl Externs {
    /// The address after the last `.extern`.
    pub(super) fn end(&self, layout: &Layout) -> u64 {
        u64::from(layout.extern_base) + self.ends.last().map_or(0, |&(end, _)| end)
    }

    /// The reference tools hand out this space without a look at what lies there.
    pub(super) fn check(&self, asm: &mut Assembler, layout: &Layout) {
        let (start, end) = (u64::from(layout.extern_base), self.end(layout));
        let shared = asm.program().placed.iter().find(|placed| {
            u64::from(placed.address).max(start) < end.min(u64::from(placed.address) + u64::from(placed.size))
        });
        if let Some(&other) = shared
            && let Some(&(_, span)) = self.ends.iter().find(|&&(end, _)| start + end > other.address.into())
        {
            let error = Diagnostic::error(span, "this variable would share its memory with other data")
                .with_related(other.span, "the other data");
            let help = "reserve it with `.space` after `.data`, and name it with `.globl`";
            asm.accident(error.with_help(help));
        }
    }
}

impl<I: InstructionSet> MarsDialect<I> {
    /// With a size, `.extern` allocates a global variable. Without, it is GNU's, and says nothing new.
    pub(super) fn external<'a>(&mut self, asm: &mut Assembler<'a>, operands: &mut Cursor<'_, 'a>) -> Parsed {
        let name = name(operands, "a label")?;
        if operands.peek().is_none_or(|next| next.kind == Kind::Name && self.is_gnu()) {
            operands.take_rest();
            return Ok(());
        }
        let (size, span) = count(asm, operands, "a size")?;
        let start = self.externs.end(self.layout());
        let end = start + size;
        if end > self.layout().data.end {
            let message = format!("{size} bytes do not fit in the data section");
            return Err(Diagnostic::error(span, message).into());
        }
        let (first_size, _) = *self.externs.sizes.entry(name.text.to_owned()).or_insert((size, size));
        if asm.define_shared(name, Value::address(start as i64)) {
            self.externs.ends.push((end - u64::from(self.layout().extern_base), span));
        } else if size > first_size {
            let message =
                format!("{} has only the {first_size} bytes that it was first given", quoted(name.text));
            asm.accident(Diagnostic::error(span, message).with_help("give it the same size everywhere"));
        }
        Ok(())
    }

    /// `.comm` and `.lcomm`: zeroed space in the data section, from whichever section is current.
    pub(super) fn common<'a>(&mut self, asm: &mut Assembler<'a>, call: &mut Call<'_, 'a>) -> Parsed {
        let Call { directive, ref mut operands, .. } = *call;
        let name = name(operands, "a label")?;
        let (mut size, span) = count(asm, operands, "a size")?;
        let boundary =
            if operands.is_at_end() { USUAL_ALIGNMENT } else { count(asm, operands, "an alignment")?.0 };
        let boundary = boundary.clamp(1, LARGEST_ALIGNMENT);
        self.go_to(asm, &Named(DATA_SECTION, ".bss (common)".to_owned()), name.span);
        self.pieces.require_alignment(DATA_SECTION, boundary);
        asm.align(boundary);
        if directive == Directive::LocalCommon || self.file.sections.locals.iter().any(|it| it == name.text) {
            asm.label(name);
        } else {
            // The first of a name makes room for the largest.
            let (_, largest) = self.externs.sizes.entry(name.text.to_owned()).or_insert((size, size));
            *largest = size.max(*largest);
            let fact = format!("the size of {}", name.text);
            if asm.define_shared(name, Value::address(asm.here().into())) {
                size = size.max(asm.recall(&fact).unwrap_or(0) as u64);
            }
            asm.note(&fact, *largest as i64, span);
        }
        let reserved = asm.reserve(size, span);
        self.go_to(asm, &self.file.sections.current.clone(), name.span);
        reserved
    }
}

pub(super) fn assign<'a>(
    asm: &mut Assembler<'a>,
    name: Token<'a>,
    operands: &mut Cursor<'_, 'a>,
    binding: Binding,
) -> Parsed {
    let value = value(asm, operands, super::Flavour::Gnu)?;
    asm.define(name, value, binding);
    operands.expect_end()
}

pub(super) fn export<'a>(asm: &mut Assembler<'a>, operands: &mut Cursor<'_, 'a>, how: Export) -> Parsed {
    loop {
        asm.export(name(operands, "a label")?, how);
        if operands.is_at_end() {
            return Ok(());
        }
    }
}

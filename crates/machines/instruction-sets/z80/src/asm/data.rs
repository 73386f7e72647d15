//! The directives that make data.

use asmlab_asm::{Assembler, Kind, Parsed, Token, span_of};
use asmlab_core::text::{counted, quoted};
use asmlab_core::{Address, Content, Diagnostic};

use super::directives::file_name;
use super::literals::is_quoted;
use super::operands::{Command, list};
use super::spellings::Directive;
use super::{Language, Tool};

/// How the end of some text is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Plain,
    /// A zero follows the last operand.
    Zero,
    /// Each string's last character has bit 7 set.
    HighBit,
}

impl Language {
    pub(super) fn data<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let Command { directive, word, operands } = command;
        let mut bytes = Vec::new();
        for item in list(word, operands, "a value")? {
            if let Err(error) = self.item(asm, directive, item, &mut bytes) {
                asm.report(*error);
            }
            if self.file.tool.is_vintage() {
                self.emit(asm, &std::mem::take(&mut bytes), Content::Data);
            }
        }
        bytes.extend((directive == Directive::Bytes(Ending::Zero)).then_some(0));
        self.emit_items(asm, &bytes, if matches!(directive, Directive::Bytes(_)) { 1 } else { 2 });
        Ok(())
    }

    pub(super) fn emit_items(&mut self, asm: &mut Assembler, bytes: &[u8], size: usize) {
        // The first piece tells a debugger the size of an item.
        let (first, others) = bytes.split_at(size.min(bytes.len()));
        self.emit(asm, first, Content::Data);
        self.emit(asm, others, Content::Data);
    }

    fn item<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        directive: Directive,
        item: &[Token<'a>],
        bytes: &mut Vec<u8>,
    ) -> Parsed {
        if let (Directive::Numbers(size), true) = (directive, self.file.has_all_of(Tool::Sjasmplus)) {
            self.note_relocation(asm, item, bytes.len(), size);
        }
        match (directive, item) {
            (Directive::Bytes(ending), [string]) if is_quoted(string) => {
                let mut text = self.string(asm, *string);
                if string.text.contains('\\') {
                    self.note_doubt();
                }
                if string.kind == Kind::String && self.file.tool == Tool::Dri {
                    asm.extension(string.span, "double quotes");
                }
                if let (Ending::HighBit, Some(last)) = (ending, text.last_mut()) {
                    *last |= 0x80;
                }
                bytes.extend(text);
            }
            (Directive::Numbers(2), _) => bytes.extend(self.word(asm, item)?.to_le_bytes()),
            (Directive::Numbers(size), _) => {
                let (number, limit) = (self.value(asm, item)?.number, 1_i64 << (8 * size));
                bytes.extend(&number.to_le_bytes()[..size]);
                if !(-limit / 2..limit).contains(&number) {
                    let message = format!("{number} does not fit in {size} bytes");
                    self.report_misfit(asm, Diagnostic::error(span_of(item), message));
                }
            }
            _ => bytes.push(self.byte(asm, item)?),
        }
        Ok(())
    }

    /// `ds size, fill`.
    pub(super) fn reserve<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let operands = command.at_most(2, "a size")?;
        let size = self.value(asm, operands[0])?;
        let fill = operands.get(1).map(|fill| self.byte(asm, fill)).transpose()?;
        self.space(asm, size.number, fill, span_of(operands[0]))
    }

    /// `align boundary, fill, limit`, which pads only if that takes fewer than `limit` bytes.
    pub(super) fn align<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        command: Command<'_, 'a>,
        from: Address,
    ) -> Parsed {
        let operands = command.at_most(3, "a boundary")?;
        let boundary = self.value(asm, operands[0])?;
        let fill = operands.get(1).map(|fill| self.byte(asm, fill)).transpose()?;
        let limit = operands.get(2).map(|limit| self.value(asm, limit)).transpose()?;
        if !boundary.known {
            return Ok(());
        } else if !(1..=0x1_0000).contains(&boundary.number) {
            return Err(Diagnostic::error(span_of(operands[0]), "a boundary goes from 1 to 65536").into());
        }
        let padding = (i64::from(from) - i64::from(asm.here())).rem_euclid(boundary.number);
        let is_too_far = limit.is_some_and(|limit| padding >= limit.number);
        if is_too_far { Ok(()) } else { self.space(asm, padding, fill, command.word.span) }
    }

    /// `incbin file, offset, length`.
    pub(super) fn include_binary<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let operands = command.at_most(3, "a file's name")?;
        let name = file_name(asm, operands[0]);
        let contents = asm.binary_file(name, span_of(operands[0]))?;
        let mut part = &contents[..];
        for (index, operand) in operands[1..].iter().enumerate() {
            let count = self.value(asm, operand)?.number;
            let halves = usize::try_from(count).ok().and_then(|count| part.split_at_checked(count));
            let (before, after) = halves.ok_or_else(|| {
                let size = counted(contents.len() as u64, "byte");
                let message = format!("this lies outside {}, which has {size}", quoted(name));
                Diagnostic::error(span_of(operand), message)
            })?;
            part = if index == 0 { after } else { before };
        }
        self.emit(asm, part, Content::Data);
        Ok(())
    }
}

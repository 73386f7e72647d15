//! The GCC's instructions in assembly and in a program.

use std::ops::Range;
use std::sync::Arc;

use asmlab_asm::{Assembler, Cursor, Parsed, SectionSpec, Token};
use asmlab_core::{BootOptions, Diagnostic, Machine, Program, Span};

use super::isa::TABLE;
use super::system::{REGISTERS, System};
use super::{Instruction, MOST_INSTRUCTIONS, Operand};
use crate::InstructionSet;
use crate::asm::number;
use crate::code_store::SPACE;

const CODE: Range<u64> = 0..MOST_INSTRUCTIONS as u64;

impl InstructionSet for Instruction {
    const EXTENSIONS: &'static [&'static str] = &["gcc", "lisp"];
    const SECTIONS: &'static [SectionSpec] =
        &[SectionSpec { name: "code", origin: 0, ranges: &[CODE], space: SPACE }];
    const DATA_SIZE: i64 = 0;
    const SHARES_LINES: bool = true;
    const STEP_LIMIT: Option<u64> = Some(super::MAIN_CYCLES);
    const TELLTALES: &'static [&'static str] = &["LDC", "LDF", "RTN", "CONS", "TSEL", "DBUG"];

    fn table() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
        TABLE.iter().map(|row| (row.mnemonic, row.usage, row.effect))
    }

    fn parse<'a>(
        opcode: u8,
        mnemonic: Token<'a>,
        asm: &mut Assembler<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Parsed<Self> {
        let row = &TABLE[usize::from(opcode)];
        if mnemonic.text != row.mnemonic {
            asm.extension(mnemonic.span, "lower case");
        }
        let mut operands = [0; 2];
        for (index, kind) in row.operands.iter().enumerate() {
            if let Some(comma) = cursor.take_if(|token| index > 0 && token.text == ",") {
                asm.extension(comma.span, "commas");
            }
            // The contest's simulator wraps every operand. No count or address past 31 bits can work.
            operands[index] = match kind {
                Operand::Constant => constant(asm, cursor)?,
                _ => {
                    (number(asm, cursor, "a count or an address", 0..=i64::MAX)? as u32).min(i32::MAX as u32)
                }
            };
        }
        Ok(Self { opcode: row.opcode, operands })
    }

    fn record(self) -> impl AsRef<[u8]> {
        let [[a, b, c, d], [e, f, g, h]] = self.operands.map(u32::to_le_bytes);
        [self.opcode as u8, a, b, c, d, e, f, g, h]
    }

    fn from_record(record: &[u8]) -> Option<Self> {
        let (&opcode, rest) = record.split_first()?;
        let &[first, second] = rest.as_chunks().0 else { return None };
        let operands = [first, second].map(u32::from_le_bytes);
        Some(Self { opcode: TABLE.get(usize::from(opcode))?.opcode, operands })
    }

    fn register_named(word: &str) -> Option<&'static str> {
        REGISTERS.into_iter().find(|name| name.eq_ignore_ascii_case(word))
    }

    fn check(asm: &mut Assembler) {
        let first_file = asm.program().sources.files().next().map(|(file, _)| file);
        if let Some(file) = first_file.filter(|_| asm.program().placed.is_empty() && !asm.has_errors()) {
            asm.report(Diagnostic::error(Span::new(file, 0..0), "the program has no instructions"));
        }
    }

    fn boot(program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        Ok(Box::new(System::boot(program, options)?))
    }
}

fn constant<'a>(asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>) -> Parsed<u32> {
    let start = *cursor;
    let value = number(asm, cursor, "an integer", i64::MIN..=i64::MAX)?;
    if i32::try_from(value).is_err() && u32::try_from(value).is_err() {
        let error = Diagnostic::error(cursor.span_since(start), "this does not fit in 32 bits");
        asm.accident(error.with_help(format!("write {} if only its low bits are meant", value as i32)));
    }
    Ok(value as u32)
}

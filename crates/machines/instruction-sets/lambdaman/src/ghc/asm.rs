//! The GHC's instructions in assembly and in a program.

use std::ops::Range;
use std::sync::Arc;

use asmlab_asm::{Assembler, Cursor, Parsed, SectionSpec, Token};
use asmlab_core::{Address, BootOptions, Diagnostic, Machine, Program};

use super::isa::{PC, REGISTERS, Role, TABLE, usage};
use super::system::System;
use super::{Instruction, Opcode, Operand};
use crate::InstructionSet;
use crate::asm::number;
use crate::code_store::{CodeStore, SPACE};

/// The contest's simulator loads more instructions than can ever run.
const CODE: Range<u64> = 0..1 << 16;
const REACHABLE: Address = 256;

impl InstructionSet for Instruction {
    const EXTENSIONS: &'static [&'static str] = &["ghc"];
    const SECTIONS: &'static [SectionSpec] =
        &[SectionSpec { name: "code", origin: 0, ranges: &[CODE], space: SPACE }];
    const DATA_SIZE: i64 = 256;
    const SHARES_LINES: bool = false;
    const TELLTALES: &'static [&'static str] = &["JLT", "JEQ", "JGT", "INT"];

    fn table() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
        TABLE.into_iter().map(|(_, mnemonic, roles, effect)| (mnemonic, usage(roles), effect))
    }

    fn parse<'a>(
        opcode: u8,
        _: Token<'a>,
        asm: &mut Assembler<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Parsed<Self> {
        let (opcode, _, roles, _) = TABLE[usize::from(opcode)];
        let mut operands = [Operand::Constant(0); 3];
        for (index, &role) in roles.iter().enumerate() {
            if index > 0 {
                cursor.expect(",")?;
            }
            let start = *cursor;
            operands[index] = operand(asm, cursor, role)?;
            if let Some(message) = misuse(operands[index], role) {
                asm.report(Diagnostic::error(cursor.span_since(start), message));
            }
        }
        cursor.eat(",");
        Ok(Self { opcode, operands })
    }

    fn record(self) -> impl AsRef<[u8]> {
        let [[a, b], [c, d], [e, f]] = self.operands.map(Operand::encoding);
        [self.opcode as u8, a, b, c, d, e, f]
    }

    fn from_record(record: &[u8]) -> Option<Self> {
        let (&opcode, rest) = record.split_first()?;
        let &[x, y, z] = rest.as_chunks().0 else { return None };
        let operands = [Operand::decode(x)?, Operand::decode(y)?, Operand::decode(z)?];
        Some(Self { opcode: TABLE.get(usize::from(opcode))?.0, operands })
    }

    fn register_named(word: &str) -> Option<&'static str> {
        register(word).map(|number| REGISTERS[usize::from(number)])
    }

    fn check(asm: &mut Assembler) {
        let program = asm.program();
        if let Some(span) = program.placed_at(REACHABLE).map(|placed| program.visible_site(placed)) {
            let count = CodeStore::of(program).records().len();
            let message = format!("only the first {REACHABLE} of {count} instructions can ever run");
            let problem = Diagnostic::warning(span, message)
                .with_label("this is one too many")
                .with_help("make the program shorter");
            // After any other instruction the program counter wraps around to 0.
            let last = CodeStore::of(program).get(REACHABLE - 1).and_then(Self::from_record);
            let halts = last.is_some_and(|last| last.opcode == Opcode::Hlt);
            if halts { asm.report(problem) } else { asm.accident(problem) }
        }
    }

    fn boot(program: Arc<Program>, options: &BootOptions) -> Result<Box<dyn Machine>, String> {
        Ok(Box::new(System::boot(program, options)?))
    }
}

fn register(word: &str) -> Option<u8> {
    REGISTERS.iter().position(|name| name.eq_ignore_ascii_case(word)).map(|number| number as u8)
}

fn operand<'a>(asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>, role: Role) -> Parsed<Operand> {
    let start = *cursor;
    let is_memory = cursor.eat("[");
    let operand = match cursor.peek().and_then(|token| register(token.text)) {
        Some(register) => {
            cursor.skip(1);
            if is_memory { Operand::Indirect(register) } else { Operand::Register(register) }
        }
        None if is_memory => Operand::Memory(number(asm, cursor, "an address", 0..=255)? as u8),
        None => Operand::Constant(match role {
            Role::Target => number(asm, cursor, "a jump's target", 0..=255)?,
            Role::Interrupt => number(asm, cursor, "an interrupt's number", 0..=8)?,
            _ => number(asm, cursor, "a byte", if asm.is_strict() { 0..=255 } else { -128..=255 })?,
        } as u8),
    };
    if is_memory {
        let help = "brackets hold one register or one address: work a sum out in a register first";
        cursor.expect("]").map_err(|error| error.with_help(help))?;
        if cursor.since(start)[1..].iter().any(|token| token.spaced) {
            asm.extension(cursor.span_since(start), "spaces inside brackets");
        }
    }
    Ok(operand)
}

fn misuse(operand: Operand, role: Role) -> Option<&'static str> {
    Some(match (operand, role) {
        (Operand::Indirect(PC), _) => "`PC` cannot address memory",
        (Operand::Register(PC), Role::Destination) => "only `MOV` can change `PC`",
        (Operand::Constant(_), Role::Destination | Role::AnyDestination) => {
            "a constant cannot be changed: write a variable or an address in brackets"
        }
        (Operand::Constant(_), _) => return None,
        (_, Role::Target) => "a jump's target is a label or a number; `MOV PC,s` jumps to a computed one",
        (_, Role::Interrupt) => "an interrupt's number is a constant",
        _ => return None,
    })
}

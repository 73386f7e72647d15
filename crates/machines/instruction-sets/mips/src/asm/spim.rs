//! SPIM's pseudo-instructions, where they become other instructions than MARS's.

use asmlab_asm::{Assembler, Cursor, Parsed, Token};
use asmlab_mars_dialect::{float, has_operand};

use super::emit::Emitter;
use super::expand::{ZERO, basic_access};
use super::forms::Expansion;
use super::operands::{Argument, Operand, Written};
use super::temporary::AT;
use crate::isa::Slot::{Imm, Uimm};
use crate::isa::registers;

/// Marks the operands whose label is defined further down. SPIM reads a source only once, so it gives those the long
/// expansion.
pub(super) fn note_labels_above(asm: &mut Assembler, operands: &[Operand], arguments: &mut [Argument]) {
    for (operand, argument) in operands.iter().zip(arguments).filter(|(_, it)| is_label(**it)) {
        let text = asm.program().sources.text(operand.span).to_owned();
        let mut names = text.split(|c: char| !c.is_alphanumeric() && !"_.$".contains(c));
        let label = names.find(|name| name.starts_with(|c: char| !c.is_ascii_digit()));
        argument.is_ahead = label.is_some_and(|label| !asm.is_defined_above(asm.keep(label)));
    }
}

/// `li.s` and `li.d`. `None` for any other instruction.
pub(super) fn float_constant(mut emitter: Emitter, mnemonic: Token, mut cursor: Cursor) -> Option<Parsed> {
    let is_double = ["li.s", "li.d"].iter().position(|&name| name == mnemonic.text)? == 1;
    let mut assemble = || {
        let wanted = if is_double { "an even float register" } else { "a float register" };
        let register =
            cursor.peek().and_then(|it| registers::float(it.text)).filter(|it| !is_double || it % 2 == 0);
        let register = register.ok_or_else(|| cursor.expected(wanted))?;
        cursor.skip(1);
        has_operand(&mut cursor);
        let number = float(&mut cursor)?;
        let bits = if is_double { number.to_bits() } else { (number as f32).to_bits().into() };
        for half in 0..=u8::from(is_double) {
            emitter.spim_constant(AT, Argument::number((bits >> (32 * half)) as i32));
            emitter.op("mtc1", &[AT, (register + half).into()]);
        }
        cursor.expect_end()
    };
    Some(assemble())
}

fn is_label(argument: Argument) -> bool {
    matches!(argument.written, Written::Label | Written::LabelWithOffset)
}

impl Argument {
    fn number(value: i32) -> Self {
        Self { value, base: None, written: Written::Number, is_known: true, is_ahead: false }
    }

    fn plus(self, more: i32) -> Self {
        Self { value: self.value.wrapping_add(more), ..self }
    }
}

impl Emitter<'_, '_> {
    /// Returns false, with nothing emitted, where SPIM does as MARS does.
    pub(super) fn expand_as_spim(
        &mut self,
        name: &str,
        expansion: Expansion,
        arguments: &[Argument],
    ) -> bool {
        let (first, last) = (arguments[0].value, arguments[arguments.len() - 1]);
        let middle = arguments[arguments.len().saturating_sub(2)];
        match (expansion, last.base) {
            (Expansion::LoadAddress, None) => _ = self.spim_constant(first, last),
            (Expansion::LoadAddress, Some(base)) => self.spim_number("add", first, base, last),
            (Expansion::WithNumber, _) => self.spim_number(name, first, middle.value, last),
            (Expansion::Set, _) => self.spim_set(name, first, middle.value, last),
            (Expansion::Compare, _) => self.spim_compare(name, first, middle, last.value),
            (Expansion::Unary, _) if name == "abs" && !self.delay_slots => {
                if first != last.value {
                    self.op("addu", &[first, ZERO, last.value]);
                }
                self.skip("bgez", &[last.value], 1);
                self.op("sub", &[first, ZERO, last.value]);
            }
            (Expansion::Access, _) if last.written != Written::BaseOnly && !last.fits(Imm) => {
                self.access_at(basic_access(name), first, last, 0);
            }
            _ => return false,
        }
        true
    }

    /// An instruction that is another one, or a few, under its name.
    pub(super) fn under_another_name(&mut self, name: &str, values: &[i32]) {
        let (sp, fp) = (registers::SP.into(), registers::FP.into());
        match (name, values) {
            ("j", _) => self.op("jr", values),
            ("jal", &[rs]) => self.op("jalr", &[rs]),
            ("jal", &[rd, rs]) => {
                self.asm.emit(&(rs << 21 | rd << 11 | 9).to_le_bytes(), asmlab_core::Content::Code)
            }
            ("jr" | "jalr", _) => self.op(&name[..name.len() - 1], values),
            ("bal", &[target]) => self.op("bgezal", &[ZERO, target]),
            ("sll" | "srl" | "sra", _) => self.op(&format!("{name}v"), values),
            ("sllv" | "srlv" | "srav", &[rd, .., amount]) => {
                self.op(&name[..3], &[rd, values[values.len() - 2], amount])
            }
            ("push", &[rt]) => {
                self.op("addiu", &[sp, sp, -4]);
                self.op("sw", &[rt, 0, sp]);
            }
            ("pop", &[rt]) => {
                self.op("lw", &[rt, 0, sp]);
                self.op("addiu", &[sp, sp, 4]);
            }
            ("begin", _) => {
                self.under_another_name("push", &[fp]);
                self.op("addiu", &[fp, sp, 4]);
            }
            ("end", _) => {
                self.op("addiu", &[sp, fp, -4]);
                self.under_another_name("pop", &[fp]);
            }
            (_, []) => self.op("nop", &[]),
            _ => self.op(name, values),
        }
    }

    /// Loads a number or an address, and returns the register.
    pub(super) fn spim_constant(&mut self, rd: i32, number: Argument) -> i32 {
        match number.value {
            value if number.is_ahead => _ = self.wide(rd, value),
            value @ 0..=0xffff => self.op("ori", &[rd, ZERO, value]),
            value if value & 0xffff == 0 => self.op("lui", &[rd, value >> 16]),
            value => _ = self.wide(rd, value),
        }
        rd
    }

    /// The same, but `$zero` does for 0.
    fn spim_source(&mut self, source: Argument) -> i32 {
        if source.written == Written::Number && source.value == 0 { ZERO } else { self.in_register(source) }
    }

    fn spim_number(&mut self, name: &str, rd: i32, rs: i32, number: Argument) {
        let (on_registers, number) = match &*name.replace('i', "") {
            "sub" if number.value != i32::MIN => {
                ("add".to_owned(), Argument { value: -number.value, ..number })
            }
            "subu" => ("addu".to_owned(), Argument { value: number.value.wrapping_neg(), ..number }),
            other => (other.to_owned(), number),
        };
        let direct = [
            ("add", "addi", Imm),
            ("addu", "addiu", Imm),
            ("slt", "slti", Imm),
            ("sltu", "sltiu", Imm),
            ("and", "andi", Uimm),
            ("or", "ori", Uimm),
            ("xor", "xori", Uimm),
        ];
        match direct.into_iter().find(|&(known, ..)| known == on_registers) {
            Some((_, direct, slot)) if !is_label(number) && slot.range().contains(&number.value) => {
                self.op(direct, &[rd, rs, number.value])
            }
            Some((_, "addi" | "addiu" | "ori", _)) if rs == ZERO => _ = self.spim_constant(rd, number),
            _ => {
                let rt =
                    if name == "nor" { self.spim_source(number) } else { self.spim_constant(AT, number) };
                self.op(&on_registers, &[rd, rs, rt]);
            }
        }
    }

    /// A branch over so many instructions.
    fn skip(&mut self, branch: &str, registers: &[i32], count: u32) {
        let after = self.asm.here().wrapping_add(4 + 4 * count);
        self.op(branch, &[registers, &[after as i32]].concat());
    }

    fn spim_set(&mut self, name: &str, rd: i32, rs: i32, source: Argument) {
        let (rt, less) = (self.spim_source(source), if name.ends_with('u') { "sltu" } else { "slt" });
        let relation = &name[1..3];
        if relation == "gt" {
            return self.op(less, &[rd, rt, rs]);
        } else if self.delay_slots {
            return self.set(name, rd, rs, Argument { written: Written::Register, ..Argument::number(rt) });
        }
        self.skip(if matches!(relation, "eq" | "ne") { "beq" } else { "bne" }, &[rs, rt], 2);
        self.op("ori", &[rd, ZERO, (relation != "eq").into()]);
        self.skip("beq", &[ZERO, ZERO], 1);
        match relation {
            "le" => self.op(less, &[rd, rs, rt]),
            "ge" => self.op(less, &[rd, rt, rs]),
            _ => self.op("ori", &[rd, ZERO, (relation == "eq").into()]),
        }
    }

    fn spim_compare(&mut self, name: &str, rs: i32, source: Argument, target: i32) {
        let (relation, less) = (&name[1..3], if name.ends_with('u') { "sltu" } else { "slt" });
        let mut when_set = matches!(relation, "lt" | "gt");
        match (relation, source.written == Written::Register) {
            ("eq" | "ne", _) => {
                let rt = self.spim_source(source);
                return self.op(name, &[rt, rs, target]);
            }
            ("lt" | "ge", true) => self.op(less, &[AT, rs, source.value]),
            ("lt" | "ge", false) => self.spim_number(less, AT, rs, source),
            (_, false) if less == "slt" && source.value != i32::MAX => {
                self.spim_number(less, AT, rs, source.plus(1));
                when_set = !when_set;
            }
            (_, false) if less == "sltu" && !self.delay_slots => {
                self.spim_constant(AT, source);
                if when_set {
                    self.skip("beq", &[AT, rs], 2)
                } else {
                    self.op("beq", &[AT, rs, target])
                }
                self.op(less, &[AT, rs, AT]);
                when_set = !when_set;
            }
            _ => {
                let rt = self.in_register(source);
                self.op(less, &[AT, rt, rs]);
            }
        }
        self.op(if when_set { "bne" } else { "beq" }, &[AT, ZERO, target]);
    }
}

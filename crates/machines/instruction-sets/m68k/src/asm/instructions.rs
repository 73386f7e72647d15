//! Instructions: reading their operands, and choosing among variants and sizes as EASy68K does.

use asmlab_asm::{Assembler, Parsed, span_of};
use asmlab_core::{Content, Diagnostic};
use smallvec::SmallVec;

use super::keywords::{Keyword, register};
use super::operands::{Written, register_mode};
use super::statement::Statement;
use super::values::Then;
use super::{Language, OFFSETS, mistakes};
use crate::isa::{self, Form, Op, Operand, Size, Slot};

/// More words than any instruction has.
const LONGEST: usize = 8;

pub(super) type Operands = SmallVec<[Written; 2]>;

impl Language {
    pub(super) fn instruction<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        forms: &'static [Form],
        mut statement: Statement<'_, 'a>,
    ) -> Parsed {
        self.align_code(asm);
        self.place_label(asm, statement.label);
        let start = statement.rest;
        let mut operands = Operands::new();
        self.operands(asm, forms, &mut statement, &mut operands)?;
        let mut spans = statement.rest.since(start).iter().map(|&token| span_of(&[statement.name, token]));
        let whole = spans.rfind(|span| span.end > statement.name.span.end);
        asm.set_statement_span(whole.unwrap_or(statement.span()));
        self.encode(asm, forms, &statement, &mut operands)
    }

    /// Moves to an even address, where an instruction is about to go.
    pub(super) fn align_code(&mut self, asm: &mut Assembler) {
        if let Some((span, _)) = self.pass.odd_label.take().filter(|&(_, address)| address == asm.here()) {
            let error =
                Diagnostic::error(span, "this label is at an odd address, a byte before its instruction");
            asm.accident(error.with_help("put `DS.W 0` above it"));
        }
        super::data::align(asm);
        if asm.section() != OFFSETS {
            self.pass.first_instruction.get_or_insert(asm.here());
        }
    }

    fn operands<'a>(
        &self,
        asm: &mut Assembler<'a>,
        forms: &[Form],
        statement: &mut Statement<'_, 'a>,
        operands: &mut Operands,
    ) -> Parsed {
        let cursor = &mut statement.rest;
        let mut count = forms[0].slots.iter().filter(|&&slot| slot != Slot::Field).count();
        if count > 0 && cursor.is_at_end() {
            return Err(mistakes::wrong_count(statement, forms, "needs an operand").into());
        }
        if forms[0].op == Op::ShiftRegister {
            let first = asm.without_reports(|asm| self.field(asm, &mut cursor.clone(), Then::Anything))?;
            let first = &*asm.substitute_equivalents(first)?.unwrap_or_else(|| first.to_vec());
            let is_count = first[0].text == "#" || matches!(register_mode(first), Some(Operand::Data(_)));
            count = 1 + usize::from(is_count);
        }
        let last = if forms[0].op == Op::StoreMultiple { Then::Ignored } else { Then::Anything };
        for index in 1..=count {
            let start = *cursor;
            let mut field = self.field(asm, cursor, if index < count { Then::Comma } else { last })?;
            let comment = field.iter().position(|token| token.spaced && token.text == "{");
            if let Some(length @ 1..) = comment.filter(|_| index == count && !forms[0].is_bit_field()) {
                (field, *cursor) = (&field[..length], start);
                cursor.skip(length);
            }
            let replaced = asm.substitute_equivalents(field)?;
            let field = replaced.as_deref().unwrap_or(field);
            let brace = field.iter().position(|token| token.text == "{").filter(|&at| at > 0);
            let (address, bits) = field.split_at(brace.unwrap_or(field.len()));
            operands.push(match forms[0].op {
                Op::StoreMultiple => self.list_or_operand(asm, address)?,
                _ => self.operand(asm, address)?,
            });
            if !bits.is_empty() {
                operands.push(self.bit_field(asm, bits)?);
            }
        }
        let has_more = count > 0 && cursor.peek().is_some_and(|token| !token.spaced);
        if has_more && last != Then::Ignored {
            return Err(mistakes::wrong_count(statement, forms, "has too many operands").into());
        }
        if let (Then::Ignored, [sign, next, ..]) = (last, cursor.rest())
            && matches!(sign.text, "," | "-" | "/")
            && register(next.text).is_some()
        {
            let error =
                Diagnostic::error(sign.span, "the list of registers ends here, and the rest is a comment");
            asm.accident(error.with_help("write it with no spaces or commas, as in `D0-D2/A0`"));
        }
        Ok(())
    }

    /// Emits the instruction that `statement` names, with these operands.
    pub(super) fn encode(
        &mut self,
        asm: &mut Assembler,
        forms: &'static [Form],
        statement: &Statement,
        written: &mut [Written],
    ) -> Parsed {
        let is_branch = forms[0].slots == [Slot::Branch];
        let mut size = statement.size(is_branch)?;
        if is_branch {
            size = Some(branch_size(size, &written[0], asm.here()));
        } else if forms[0].is_bit_field() {
            size = None;
            if !self.pass.has_bit_fields {
                asm.extension(statement.name.span, "a bit-field instruction without `OPT BIT`");
            }
        } else if matches!(
            (forms[0].op, size),
            (Op::Jmp | Op::Jsr, Some(Size::Word | Size::Long)) | (Op::Link, Some(Size::Word))
        ) {
            asm.extension(statement.span(), "a size on this instruction");
            size = None;
        }
        adjust(forms[0].op, written);
        let operands: &[Operand] = match written {
            [only] => &[only.operand],
            [first, second] => &[first.operand, second.operand],
            _ => &written.iter().map(|written| written.operand).collect::<Vec<_>>(),
        };
        let fitting = |forms: &'static [Form]| forms.iter().find(|form| form.accepts(size, operands));
        let quick = quick_variant(forms[0].op, size, written).map(forms_named).and_then(fitting);
        let Some(form) = quick.or_else(|| variants(forms).find_map(fitting)) else {
            if written.iter().any(|written| !written.is_known) && forms[0].op == Op::StoreMultiple {
                return Ok(());
            }
            let variants: Vec<_> = variants(forms).collect();
            return Err(mistakes::no_form(statement, &variants, size, written).into());
        };
        if (forms[0].op, form.op) == (Op::Eor, Op::LogicOnStatus) {
            asm.extension(statement.name.span, "`EOR` for `EORI` on the status register");
        }
        let (words, error) = isa::encode(form, size, operands, asm.here());
        if let Some(error) = error.filter(|error| written[error.operand].is_known) {
            asm.report(mistakes::out_of_range(form, written[error.operand].span, &error));
        }
        let mut bytes = [[0; 2]; LONGEST];
        bytes.iter_mut().zip(&words).for_each(|(pair, word)| *pair = word.to_be_bytes());
        asm.note_mnemonic(&forms[0].mnemonic);
        asm.emit(bytes[..words.len()].as_flattened(), Content::Code);
        let leaves = matches!(form.op, Op::Jmp | Op::Rts | Op::Rte | Op::Rtr) || form.mnemonic == "bra";
        self.pass.open_end = (!leaves).then_some(asm.here());
        Ok(())
    }
}

pub(super) fn forms_named(mnemonic: &str) -> &'static [Form] {
    if let Some(Keyword::Instruction(forms)) = Keyword::named(mnemonic) { forms } else { &[] }
}

/// The instructions that a mnemonic may stand for, the preferred one first.
fn variants(forms: &'static [Form]) -> impl Iterator<Item = &'static [Form]> {
    const OWN: &str = "";
    let names: &[&str] = match forms[0].mnemonic.as_str() {
        "move" => &[OWN, "movea"],
        "add" => &["addi", OWN, "adda"],
        "sub" => &["subi", OWN, "suba"],
        "cmp" => &[OWN, "cmpa", "cmpi", "cmpm"],
        "and" => &[OWN, "andi"],
        "or" => &[OWN, "ori"],
        "eor" => &[OWN, "eori"],
        _ => &[OWN],
    };
    names.iter().map(move |&name| if name == OWN { forms } else { forms_named(name) })
}

/// The one-word instruction that stands in for one with a small number that is known at this line.
fn quick_variant(op: Op, size: Option<Size>, written: &[Written]) -> Option<&'static str> {
    let [Written { operand: Operand::Immediate(value), may_shorten: true, .. }, destination] = written else {
        return None;
    };
    let to_address = matches!(destination.operand, Operand::Address(_));
    match (op, value) {
        (Op::Move, -128..=127) if size == Some(Size::Long) => Some("moveq"),
        (Op::Adda | Op::Suba, _) if !to_address => None,
        (Op::Addi | Op::Subi, _) if to_address => None,
        (Op::AddToRegister | Op::Adda | Op::Addi, 1..=8) => Some("addq"),
        (Op::SubFromRegister | Op::Suba | Op::Subi, 1..=8) => Some("subq"),
        _ => None,
    }
}

/// `.L` on a branch means a word, since the 68000 has nothing longer.
fn branch_size(size: Option<Size>, target: &Written, address: u32) -> Size {
    let is_near = match target.operand {
        Operand::AbsoluteShort(to) | Operand::AbsoluteLong(to) => {
            let distance = (to as u32).wrapping_sub(address).wrapping_sub(2).cast_signed();
            target.may_shorten && distance != 0 && i8::try_from(distance).is_ok()
        }
        _ => false,
    };
    match size {
        Some(Size::Byte) => Size::Byte,
        None if is_near => Size::Byte,
        _ => Size::Word,
    }
}

/// Puts operands that EASy68K takes more freely than Motorola's tables in the form that those have.
fn adjust(op: Op, written: &mut [Written]) {
    let [first, second] = written else { return };
    match (op, &mut first.operand, second.operand) {
        (Op::Exg, Operand::Address(_), Operand::Data(_)) => std::mem::swap(first, second),
        (Op::Moveq, Operand::Immediate(value @ 128..=255), _) => *value -= 256,
        (Op::Bit, Operand::Immediate(value), _) => *value &= 0xff,
        _ => {}
    }
}

//! Turning a form and its operands into words.
//!
//! A value that does not fit is reported and the instruction is emitted all the same, because the
//! value may be right in the next pass, and the layout must not jump meanwhile.

use asmlab_asm::{Assembler, Value};
use asmlab_core::{Content, Diagnostic, Span};
use asmlab_mars_dialect::{Flavour, fitted, has_code_moved};
use asmlab_risc::{Details, Simulator};

use super::compress::{shortened, stays_long};
use super::forms::{Expansion, Form, forms_of};
use super::mistakes;
use super::operands::{Immediate, Operand, Part, Register, Shape, high, low};
use crate::isa::registers::{self, ZERO};
use crate::isa::{Compressed, Slot, Xlen};

/// The bit of a branch that turns its condition round.
const OPPOSITE_CONDITION: u32 = 1 << 12;

/// Emits the instructions of one statement.
pub(super) struct Emitter<'e, 'a> {
    pub(super) asm: &'e mut Assembler<'a>,
    pub(super) xlen: Xlen,
    pub(super) simulator: Simulator,
    pub(super) flavour: Flavour,
    pub(super) size: Size,
}

/// The encoding that an instruction is to have.
#[derive(Clone, Copy)]
pub(super) enum Size {
    Word,
    /// A compressed one where that is possible.
    Shortest,
    /// This one, for the statement at this place.
    Named(&'static Compressed, Span),
}

impl<'a> Emitter<'_, 'a> {
    /// `word` has the bits that come from the mnemonic.
    pub(super) fn emit(&mut self, form: &Form, mut word: u32, operands: &[Operand<'a>]) {
        let mut reach = None;
        for (&slot, operand) in form.slots.iter().zip(operands) {
            match slot {
                Slot::Jump | Slot::Branch => {
                    reach = Some((slot, self.immediate(slot, operand).value, operand.span))
                }
                _ => {
                    // A compressed form may imply the register that is written, and must then not hide another.
                    let implied = if form.compressed.is_none() {
                        0
                    } else if slot.has_base() {
                        Slot::Rs1.place(-1)
                    } else {
                        slot.mask()
                    };
                    word = word & !implied | self.operand_bits(form, slot, operand);
                }
            }
        }
        let (rd, rs1) = (Slot::Rd.extract(word), Slot::Rs1.extract(word));
        if form.compressed.is_some_and(Compressed::is_tied) {
            word |= Slot::Rs1.place(rd);
        } else if matches!(self.size, Size::Shortest) && stays_long(form, rd, rs1) {
            self.size = Size::Word;
        }
        match (form.expansion, reach) {
            (Expansion::SameSource, _) => self.word(word | Slot::Fs2.place(rs1)),
            (Expansion::Extend(kept), _) => {
                let amount = self.xlen as i64 - kept;
                self.basic("slli", &[rd, rs1, amount]);
                self.basic(form.base.name, &[rd, rd, amount]);
            }
            (Expansion::Then(name), _) => {
                self.word(word);
                self.basic(name, &if name == "sltu" { [rd, ZERO.into(), rd] } else { [rd, rd, 1] });
            }
            (Expansion::Constant, Some((_, value, span))) => self.constant(rd, value, span),
            (Expansion::Address, Some((_, value, span))) if !value.is_address() => {
                self.constant(rd, value, span);
            }
            (Expansion::Address | Expansion::Far, Some((_, value, span))) => {
                self.far(form, word, value, span)
            }
            // In Venus and Ripes, a number as a branch's target is a distance from the branch, and not an address.
            (_, Some((slot, value, span)))
                if matches!(self.simulator, Simulator::Venus | Simulator::Ripes)
                    && value.known
                    && !value.is_address() =>
            {
                self.branch(
                    word,
                    slot,
                    Value::address(value.number.wrapping_add(self.asm.here().into()) & 0xffff_ffff),
                    span,
                )
            }
            (_, Some((slot, value, span))) => self.branch(word, slot, value, span),
            (_, None) => self.word(word),
        }
    }

    fn word(&mut self, word: u32) {
        let short = match self.size {
            Size::Word => None,
            Size::Shortest => shortened(word, self.xlen),
            Size::Named(compressed, span) => Some(compressed.encode(word, self.xlen).unwrap_or_else(|| {
                self.asm.report(mistakes::not_compressible(compressed, span));
                0
            })),
        };
        let Some(short) = short else { return self.asm.emit(&word.to_le_bytes(), Content::Code) };
        self.asm.program().own.edit::<Details>().has_compressed = true;
        self.asm.emit(&short.to_le_bytes(), Content::Code);
    }

    fn basic(&mut self, name: &str, values: &[i64]) {
        let base = forms_of(name)[0].base;
        self.word(
            base.slots.iter().zip(values).fold(base.bits, |word, (slot, &value)| word | slot.place(value)),
        );
    }

    /// The value of an operand that is no register.
    fn immediate(&mut self, slot: Slot, operand: &Operand<'a>) -> Immediate {
        let mut immediate = match operand.shape {
            Shape::Value(immediate) | Shape::Memory(Some(immediate), _) => immediate,
            Shape::Memory(None, _) => Immediate { value: Value::constant(0), part: None },
            Shape::Word(word, _) => {
                let named = match slot {
                    Slot::Csr => self.csr_named(word.text),
                    Slot::Rounding => registers::rounding_mode(word.text).map(i64::from),
                    Slot::Before | Slot::After => fence_set(word.text),
                    _ => None,
                };
                Immediate { value: named.map_or_else(|| self.asm.lookup(word), Value::constant), part: None }
            }
        };
        if self.xlen == Xlen::Rv32
            && u32::try_from(immediate.value.number).is_ok_and(|number| number > i32::MAX as u32)
        {
            immediate.value.number = (immediate.value.number as i32).into();
        }
        immediate
    }

    fn csr_named(&mut self, name: &'a str) -> Option<i64> {
        let lower = name.to_ascii_lowercase();
        registers::csr(&lower).map(|csr| csr as i64).or_else(|| {
            // RARS has no machine mode, so a program for it may use such a name for a constant of its own.
            let is_constant = |it: Value| it.known && !it.is_address();
            let number = registers::machine::number(&lower)
                .filter(|_| !self.asm.try_lookup(name).is_some_and(is_constant))?;
            note_machine_mode(self.asm);
            Some(number.into())
        })
    }

    fn operand_bits(&mut self, form: &Form, slot: Slot, operand: &Operand<'a>) -> u32 {
        let base = match operand.shape {
            Shape::Word(_, Some(Register::Integer(number) | Register::Float(number))) => {
                return slot.place(number.into());
            }
            Shape::Memory(_, base) => Slot::Rs1.place(base.into()),
            _ => 0,
        };
        // In `sw t0, 100` the number is an offset from zero.
        let slot =
            if slot == Slot::Imm && form.base.slots.contains(&Slot::StoreAt) { Slot::StoreAt } else { slot };
        let Immediate { mut value, part } = self.immediate(slot, operand);
        // To Ripes, three hexadecimal digits are a pattern of bits.
        if self.simulator == Simulator::Ripes
            && *slot.range(self.xlen).end() == 2047
            && (2048..4096).contains(&value.number)
            && self.asm.program().sources.text(operand.span).starts_with('0')
        {
            value.number = low(value.number);
        }
        self.check_part(slot, part, operand.span);
        if let (Size::Shortest, Some(_)) = (self.size, part) {
            self.size = Size::Word;
        }
        if value.known && !slot.range(self.xlen).contains(&value.number) {
            if form.expansion == Expansion::WideImmediate
                && slot == Slot::Uimm
                && low(value.number) == value.number
            {
                let here = self.asm.here();
                self.asm.program().own.edit::<Details>().wide_operands.insert(here, value.number as i32);
                self.asm.report(mistakes::wide_csr_immediate(operand.span, value.number));
            } else {
                self.asm.report(mistakes::out_of_range(form, slot, operand, value, self.xlen));
            }
        }
        base | slot.place(value.number)
    }

    fn check_part(&mut self, slot: Slot, part: Option<Part>, span: Span) {
        let Some(part) = part else { return };
        if (part == Part::High) != (slot == Slot::Upper) {
            let error = Diagnostic::error(span, "this is the wrong part of the address");
            self.asm
                .report(error.with_help("`%hi` goes into `lui`, and `%lo` into the instruction after it"));
        }
    }

    fn constant(&mut self, rd: i64, value: Value, span: Span) {
        let number = value.number;
        // QtRvSim makes two instructions of even the smallest number.
        if low(number) == number && !value.is_address() && self.simulator != Simulator::QtRvSim {
            self.basic("addi", &[rd, ZERO.into(), number]);
        } else if i32::try_from(number).is_ok() {
            self.word_constant(rd, number);
        } else if self.xlen == Xlen::Rv32 {
            self.asm.report(mistakes::too_wide(span, number));
            self.word_constant(rd, number);
        } else {
            self.word_constant(rd, number >> 32);
            for (width, position) in [(11, 21), (11, 10), (10, 0)] {
                self.basic("slli", &[rd, rd, width]);
                self.basic("addi", &[rd, rd, number >> position & ((1 << width) - 1)]);
            }
        }
    }

    fn word_constant(&mut self, rd: i64, number: i64) {
        self.basic("lui", &[rd, high(number)]);
        // RARS, Venus and QtRvSim emit the second instruction even if it adds zero.
        let adds_zero = matches!(self.simulator, Simulator::Venus | Simulator::QtRvSim);
        if low(number) != 0 || self.flavour == Flavour::Native || adds_zero {
            self.basic(if self.xlen == Xlen::Rv32 { "addi" } else { "addiw" }, &[rd, rd, low(number)]);
        }
    }

    /// Completes `word` to reach `target`, after an instruction that puts the upper bits in a register.
    fn far(&mut self, form: &Form, word: u32, target: Value, span: Span) {
        let has_temporary = form.slots.contains(&Slot::Rs1) || form.base.name == "jalr";
        let register = if has_temporary { Slot::Rs1 } else { Slot::Rd }.extract(word);
        let offset_slot = if form.base.slots.contains(&Slot::StoreAt) { Slot::StoreAt } else { Slot::Imm };
        let mut offset = target.number;
        if !(i64::from(i32::MIN)..=u32::MAX.into()).contains(&offset) {
            self.asm.report(mistakes::too_wide(span, offset));
        }
        if target.is_address() {
            offset = offset.wrapping_sub(self.asm.here().into());
            self.basic("auipc", &[register, high(offset)]);
        } else if low(offset) == offset && !has_temporary {
            return self.word(word | offset_slot.place(offset));
        } else {
            self.basic("lui", &[register, high(offset)]);
        }
        self.word(word | Slot::Rs1.place(register) | offset_slot.place(offset));
    }

    fn branch(&mut self, word: u32, slot: Slot, target: Value, span: Span) {
        let distance = if target.known {
            (fitted(self.asm, target, 4, span) as u32).wrapping_sub(self.asm.here()) as i32
        } else {
            0
        };
        let reaches = slot.range(self.xlen).contains(&distance.into());
        // A branch that cannot reach is stretched into the opposite branch over a `j`. Compilers count on that, and
        // in FPGRARS a branch reaches any label.
        let may_stretch =
            slot == Slot::Branch && (self.flavour == Flavour::Gnu || self.simulator == Simulator::Fpgrars);
        let falls_short = may_stretch && !reaches && !has_code_moved(self.asm);
        // A branch that has once been stretched or left uncompressed stays so in later passes, so that the layout
        // settles.
        let may_shorten = matches!(self.size, Size::Shortest);
        let is_short =
            may_shorten && reaches && shortened(word | slot.place(distance.into()), self.xlen).is_some();
        let stays_long = may_shorten && {
            let is_long = !is_short && (!has_code_moved(self.asm) || shortened(word, self.xlen).is_none());
            self.asm.once_true(is_long)
        };
        if may_stretch && !matches!(self.size, Size::Named(..)) && self.asm.once_true(falls_short) {
            let opposite = word ^ OPPOSITE_CONDITION;
            let is_short = may_shorten && shortened(opposite, self.xlen).is_some();
            self.word(opposite | Slot::Branch.place(if is_short { 6 } else { 8 }));
            self.size = Size::Word;
            return self.branch(forms_of("j")[0].bits, Slot::Jump, target, span);
        } else if stays_long {
            self.size = Size::Word;
        } else if may_shorten && !is_short {
            // The distance has yet to settle.
            return self.word(word);
        }
        if !reaches || distance % 2 != 0 {
            self.asm.report(mistakes::out_of_reach(slot, span, target, distance));
        }
        self.word(word | slot.place(distance.into()));
    }
}

/// The bits for a set of accesses such as `rw`.
fn fence_set(letters: &str) -> Option<i64> {
    letters.chars().try_fold(0, |bits, letter| Some(bits | 8 >> "iorw".find(letter)?))
}

pub(super) fn note_machine_mode(asm: &mut Assembler) {
    let here = asm.here();
    asm.program().own.edit::<Details>().machine_mode_at.get_or_insert(here);
}

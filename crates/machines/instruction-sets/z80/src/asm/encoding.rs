//! Finding the form that an instruction's operands fit, and encoding it.

use std::rc::Rc;

use asmlab_asm::{Assembler, Kind, Parsed, Token, packed, span_of};
use asmlab_core::{Content, Diagnostic};
use rustc_hash::FxHashMap;

use super::operands::Shape;
use super::{Language, Tool, mistakes};
use crate::isa::{Form, Model, Slot};

#[derive(Clone, Copy)]
pub(super) struct Operand<'t, 'a> {
    pub(super) tokens: &'t [Token<'a>],
    pub(super) shape: Shape<'t, 'a>,
}

impl Operand<'_, '_> {
    pub(super) fn is_word(&self, text: &str) -> bool {
        matches!(self.tokens, [word] if word.text.eq_ignore_ascii_case(text))
    }

    /// A key for [`FormCache`], which packs everything that [`Operand::fits`] looks at into a number above 0.
    fn kind(&self) -> u32 {
        let (sort, word) = match (self.shape, self.tokens) {
            (Shape::Register(name), _) => (1, name),
            (Shape::Pointer(name, displacement), _) => (2 + u32::from(displacement.is_empty()), name),
            (Shape::Memory(_), _) => (4, self.tokens[0].text.get(..1).unwrap_or_default()),
            (Shape::Value, [word]) if word.kind == Kind::Name && word.text.len() <= 3 => (5, word.text),
            (Shape::Value, _) => (5, ""),
        };
        sort << 24 | packed(word).unwrap_or(0) as u32
    }

    /// Whether it has the slot's shape. If `loosely`, brackets may be there just for grouping.
    pub(super) fn fits(&self, slot: &Slot, loosely: bool) -> bool {
        match (slot, self.shape) {
            (Slot::Fixed(name), Shape::Register(register)) => name == register,
            (Slot::Fixed(name), Shape::Pointer(register, [])) => {
                name.trim_matches(['(', ')']) == register && name.starts_with('(')
            }
            (Slot::Fixed(name), Shape::Value) => self.is_word(name),
            (Slot::Indexed(index), Shape::Pointer(register, _)) => *index == register,
            (Slot::Memory | Slot::Port, Shape::Memory(_)) => true,
            (Slot::Fixed(_) | Slot::Indexed(_) | Slot::Memory | Slot::Port, _) => false,
            (_, Shape::Memory(_)) => loosely && self.tokens[0].text == "(",
            (_, shape) => matches!(shape, Shape::Value),
        }
    }
}

/// The forms that each kind of operands has been found to fit. `ld` has hundreds.
#[derive(Default)]
pub(super) struct FormCache(FxHashMap<(*const Form, [u32; 3]), Rc<[&'static Form]>>);

impl FormCache {
    pub(super) fn forms(&mut self, forms: &'static [Form], operands: &[Operand]) -> Rc<[&'static Form]> {
        let fitting = |loosely: bool| {
            let fits = |form: &&Form| {
                form.slots.len() == operands.len()
                    && operands.iter().zip(&form.slots).all(|(operand, slot)| operand.fits(slot, loosely))
            };
            Rc::<[_]>::from_iter(forms.iter().filter(fits))
        };
        if operands.len() > 3 {
            return Rc::default();
        }
        let key = (forms.as_ptr(), [0, 1, 2].map(|index| operands.get(index).map_or(0, Operand::kind)));
        self.0
            .entry(key)
            .or_insert_with(|| {
                Some(fitting(false)).filter(|exact| !exact.is_empty()).unwrap_or_else(|| fitting(true))
            })
            .clone()
    }
}

impl Language {
    pub(super) fn encode_fitting<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        forms: &'static [Form],
        operands: &[Operand<'_, 'a>],
    ) -> Parsed {
        let candidates = self.form_cache.forms(forms, operands);
        if candidates.is_empty() {
            return Err(mistakes::no_form_fits(word, forms, operands, self.file.mnemonics).into());
        }
        let form = self.with_constant(asm, &candidates, operands)?;
        if self.model == Model::I8080 && !form.is_on_8080() {
            asm.report(mistakes::not_on_8080(word, operands));
        } else if self.file.tool == Tool::M80 && asm.is_strict() && form.is_undocumented() {
            asm.extension(word.span, "undocumented instructions");
        }
        let (mut bytes, size, mut at) = form.layout();
        let mut last_value = None;
        for (operand, slot) in operands.iter().zip(&form.slots).filter(|(_, slot)| slot.size() > 0) {
            // An instruction keeps its size whatever is wrong with an operand, so one mistake makes one error.
            let value = self.operand_value(asm, slot, operand, size).unwrap_or_else(|error| {
                asm.report(*error);
                0
            });
            if self.file.has_all_of(Tool::Sjasmplus) && !matches!(slot, Slot::Relative | Slot::Indexed(_)) {
                let tokens =
                    if let Shape::Memory(inner @ [_, ..]) = operand.shape { inner } else { operand.tokens };
                self.note_relocation(asm, tokens, at, slot.size());
            }
            bytes[at..][..slot.size()].copy_from_slice(&value.to_le_bytes()[..slot.size()]);
            (last_value, at) = (Some(at), at + slot.size());
        }
        if let Some(offset) = last_value.filter(|_| self.file.has_all_of(Tool::Sjasmplus)) {
            self.close_open_label(asm, offset);
        }
        if self.records_sld() {
            self.record_instruction(asm);
        }
        self.emit(asm, &bytes[..size], Content::Code);
        Ok(())
    }

    /// Chooses among forms that differ in a number, such as the bit of `bit`.
    fn with_constant<'f, 'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        forms: &[&'f Form],
        operands: &[Operand<'_, 'a>],
    ) -> Parsed<&'f Form> {
        let Some(index) = forms[0].slots.iter().position(|slot| matches!(slot, Slot::Constant(_))) else {
            return Ok(forms[0]);
        };
        let tokens = operands[index].tokens;
        let number = match self.value(asm, tokens)?.number {
            // z80asm also takes Intel's numbers for the restarts.
            number @ 1..=7 if self.file.tool == Tool::Z88dk && forms[0].mnemonic == "rst" => 8 * number,
            number => number,
        };
        let wanted = u8::try_from(number).ok().map(Slot::Constant);
        let found = forms.iter().find(|form| Some(&form.slots[index]) == wanted.as_ref());
        if found.is_none() {
            asm.report(mistakes::wrong_constant(forms[0], tokens, number, self.file.mnemonics));
        }
        Ok(found.unwrap_or(&forms[0]))
    }

    fn operand_value<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        slot: &Slot,
        operand: &Operand<'_, 'a>,
        size: usize,
    ) -> Parsed<u16> {
        let span = span_of(operand.tokens);
        let tokens = match (slot, operand.shape) {
            (_, Shape::Pointer(_, [])) => return Ok(0),
            (_, Shape::Pointer(_, inner)) | (Slot::Memory | Slot::Port, Shape::Memory(inner)) => inner,
            (_, Shape::Memory(inner)) => {
                // In `and (1<<3)` the brackets plainly group, but `ld b,(count)` is probably meant as a load that the
                // Z80 lacks.
                let is_address = self.value(asm, inner).is_ok_and(|value| value.known && value.is_address());
                if is_address || matches!(inner, [only] if only.kind != Kind::Character) {
                    let problem = mistakes::no_memory_form(span);
                    let is_error = is_address
                        && ((self.file.is_guessed() && !self.file.is_surely(Tool::Sjasmplus))
                            || self.file.tool == Tool::Maz);
                    asm.report(if is_error { problem } else { problem.into_warning() });
                }
                inner
            }
            _ => operand.tokens,
        };
        match slot {
            Slot::Byte | Slot::Port => Ok(self.byte(asm, tokens)?.into()),
            Slot::Indexed(_) => {
                let value = self.value(asm, tokens)?;
                // pasmo and M80 also take the displacement as the byte that it is stored as.
                let takes_byte = self.file.is_surely(Tool::Pasmo) || self.file.tool == Tool::M80;
                if takes_byte && (128..=255).contains(&value.number) {
                    let message = format!("this displacement goes backwards: it is {}", value.number - 256);
                    asm.report(Diagnostic::warning(span, message));
                    return Ok(value.number as u16);
                }
                let offset = i8::try_from(self.signed(value))
                    .map_err(|_| mistakes::far_displacement(span, self.signed(value)))?;
                if self.file.tool == Tool::Pasmo && tokens[0].text == "-" && offset > 0 {
                    asm.extension(span, "a displacement that is negative after its sign");
                }
                Ok(offset as u16)
            }
            Slot::Target | Slot::Relative => {
                let value = self.target(asm, tokens)?;
                let target = self.as_word(asm, value, tokens);
                if *slot == Slot::Target || !value.known {
                    return Ok(target);
                }
                let distance = target.wrapping_sub(asm.here() as u16).wrapping_sub(size as u16) as i16;
                Ok(i8::try_from(distance).map_err(|_| mistakes::far_jump(span, distance))? as u16)
            }
            _ => self.word(asm, tokens),
        }
    }
}

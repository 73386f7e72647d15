//! From a form and its operands to words.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::{FieldPart, Form, Index, Operand, Size, Slot};

/// The words of an instruction, with room for the longest.
type Words = SmallVec<[u16; 8]>;

/// A value that does not fit its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncodeError {
    /// Which operand, from 0.
    pub operand: usize,
    /// What the value is, for a message: `displacement`, `branch distance` and so on.
    pub what: &'static str,
    /// The value; for a branch or a mode relative to the PC, the distance.
    pub value: i64,
    /// What would fit. The distance of a short branch cannot be 0 either.
    pub range: RangeInclusive<i64>,
}

/// The words of an instruction at `address`, whose form [`Form::accepts`] the size and the operands.
///
/// The number of words depends on the kinds of the operands and never on their values, so it is right
/// even when a value does not fit, which the second result then reports. Without a size, the form's
/// default applies.
pub fn encode(
    form: &Form,
    size: Option<Size>,
    operands: &[Operand],
    address: u32,
) -> (Words, Option<EncodeError>) {
    let size = size.unwrap_or(form.sizing.default_size());
    let mut words = Words::new();
    words.push(form.bits | form.sizing.field(size));
    if form.slots.iter().any(|slot| matches!(slot, Slot::Registers | Slot::Field)) {
        words.push(0);
    }
    let mut encoder = Encoder { words, address, size, operand: 0, error: None };
    for (index, (&slot, &operand)) in form.slots.iter().zip(operands).enumerate() {
        encoder.operand = index;
        encoder.place(slot, operand);
    }
    if let ([Slot::Registers, _], [_, Operand::PreDecrement(_)]) = (form.slots, operands) {
        encoder.words[1] = encoder.words[1].reverse_bits();
    }
    (encoder.words, encoder.error)
}

const SIGNED_BYTE: RangeInclusive<i64> = -0x80..=0x7f;
const SIGNED_WORD: RangeInclusive<i64> = -0x8000..=0x7fff;

struct Encoder {
    words: Words,
    address: u32,
    size: Size,
    operand: usize,
    error: Option<EncodeError>,
}

impl Encoder {
    fn place(&mut self, slot: Slot, operand: Operand) {
        let field = operand.mode_field().unwrap_or(0);
        let register = field & 7;
        let value = match operand {
            Operand::Immediate(value)
            | Operand::AbsoluteShort(value)
            | Operand::AbsoluteLong(value)
            | Operand::Displaced(_, value) => value,
            _ => 0,
        };
        match slot {
            Slot::Ea(_) => {
                self.words[0] |= field;
                self.extend(operand);
            }
            Slot::Destination => {
                self.words[0] |= register << 9 | field >> 3 << 6;
                self.extend(operand);
            }
            Slot::Data(at) | Slot::Address(at) | Slot::PostIncrement(at) | Slot::PreDecrement(at) => {
                self.words[0] |= register << at;
            }
            Slot::Displaced => {
                self.words[0] |= register;
                self.push("displacement", value, SIGNED_WORD);
            }
            Slot::Immediate => self.extend(operand),
            Slot::BitNumber => self.push("bit number", value, 0..=255),
            Slot::FrameSize => self.push("frame size", value, -0x8000..=0xffff),
            Slot::Quick => self.words[0] |= (self.fit("number", value, 1..=8) & 7) << 9,
            Slot::SignedByte => self.words[0] |= self.fit("number", value, SIGNED_BYTE) & 0xff,
            Slot::Vector => self.words[0] |= self.fit("trap number", value, 0..=15) & 15,
            Slot::ShortBranch => {
                let distance = self.distance(value);
                if distance == 0 {
                    self.refuse("branch distance", 0, SIGNED_BYTE);
                }
                self.words[0] |= self.fit("branch distance", distance, SIGNED_BYTE) & 0xff;
            }
            Slot::Branch => self.push("branch distance", self.distance(value), SIGNED_WORD),
            Slot::Registers => {
                self.words[1] = if let Operand::Registers(list) = operand { list } else { 1 << (field & 15) };
            }
            Slot::Field => {
                if let Operand::Field { offset, width } = operand {
                    self.words[1] |= self.field_part("field offset", offset, 0..=31) << 6
                        | self.field_part("field width", width, 1..=32);
                }
            }
            Slot::FieldRegister => self.words[1] |= register << 12,
            Slot::Ccr | Slot::Sr | Slot::Usp => {}
        }
    }

    /// Adds the words that an effective address needs.
    fn extend(&mut self, operand: Operand) {
        match operand {
            Operand::Displaced(_, value) => self.push("displacement", value, SIGNED_WORD),
            Operand::Indexed(_, index, value) => self.push_index("displacement", index, value),
            Operand::AbsoluteShort(value) => self.push("short address", value, SIGNED_WORD),
            Operand::AbsoluteLong(value) => self.push_long("address", value),
            Operand::PcDisplaced(target) => self.push("distance", self.distance(target), SIGNED_WORD),
            Operand::PcIndexed(index, target) => self.push_index("distance", index, self.distance(target)),
            Operand::Immediate(value) => match self.size {
                Size::Byte => {
                    let byte = self.fit("byte", value, -0x80..=0xff) & 0xff;
                    self.words.push(byte);
                }
                Size::Word => self.push("word", value, -0x8000..=0xffff),
                Size::Long => self.push_long("long word", value),
            },
            _ => {}
        }
    }

    /// How far `target` is from the word that comes next.
    fn distance(&self, target: i64) -> i64 {
        let here = self.address.wrapping_add(2 * self.words.len() as u32);
        (target as u32).wrapping_sub(here).cast_signed().into()
    }

    fn field_part(&mut self, what: &'static str, part: FieldPart, range: RangeInclusive<i64>) -> u16 {
        match part {
            FieldPart::Constant(value) => self.fit(what, value, range) & 31,
            FieldPart::Data(register) => 32 | u16::from(register & 7),
        }
    }

    fn push(&mut self, what: &'static str, value: i64, range: RangeInclusive<i64>) {
        let word = self.fit(what, value, range);
        self.words.push(word);
    }

    fn push_long(&mut self, what: &'static str, value: i64) {
        self.words.push((value >> 16) as u16);
        self.push(what, value, -0x8000_0000..=0xffff_ffff);
    }

    fn push_index(&mut self, what: &'static str, index: Index, value: i64) {
        let byte = self.fit(what, value, SIGNED_BYTE) & 0xff;
        self.words.push(u16::from(index.register) << 12 | u16::from(index.is_long) << 11 | byte);
    }

    /// The low word of `value`, with an error noted if it is out of range.
    fn fit(&mut self, what: &'static str, value: i64, range: RangeInclusive<i64>) -> u16 {
        let signed = u32::try_from(value).map_or(value, |pattern| pattern.cast_signed().into());
        if !range.contains(&signed) {
            self.refuse(what, value, range);
        }
        value as u16
    }

    fn refuse(&mut self, what: &'static str, value: i64, range: RangeInclusive<i64>) {
        self.error.get_or_insert(EncodeError { operand: self.operand, what, value, range });
    }
}

//! From words to a form and its operands.

use std::sync::LazyLock;

use super::{FieldPart, Form, Index, Modes, Operand, Size, Sizing, Slot, forms};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub form: &'static Form,
    /// Its size, unless the form has none.
    pub size: Option<Size>,
    /// One for each slot. A branch's target is an [`Operand::AbsoluteLong`].
    pub operands: Vec<Operand>,
    /// The number of bytes that it takes up.
    pub length: usize,
}

/// The form and the size of the instructions that start with `word`, if any do.
pub fn form_of(word: u16) -> Option<(&'static Form, Size)> {
    static INDEX: LazyLock<Vec<Option<(u8, Size)>>> = LazyLock::new(index);
    INDEX[usize::from(word)].map(|(number, size)| (&forms()[usize::from(number)], size))
}

/// Decodes the instruction at the start of `bytes`, which lie at `address`. `None` if there is no such
/// instruction or the bytes end too soon. Bits that the processor ignores are ignored here too.
pub fn decode(bytes: &[u8], address: u32) -> Option<Instruction> {
    let first = u16::from_be_bytes(*bytes.first_chunk()?);
    let (form, size) = form_of(first)?;
    let mut decoder = Decoder { bytes, address, size, length: 2, first, second: 0 };
    if form.slots.iter().any(|slot| matches!(slot, Slot::Registers | Slot::Field)) {
        decoder.second = decoder.word()?;
    }
    let operands = form.slots.iter().map(|&slot| decoder.operand(slot)).collect::<Option<_>>()?;
    let size = (form.sizing != Sizing::Unsized).then_some(size);
    Some(Instruction { form, size, operands, length: decoder.length })
}

fn index() -> Vec<Option<(u8, Size)>> {
    let mut index = vec![None; 1 << 16];
    for (number, form) in (0..=u8::MAX).zip(forms()) {
        let free = form.slots.iter().fold(0, |mask, slot| mask | slot.mask());
        let sizes = if form.sizing == Sizing::Unsized { &[Size::Word] } else { form.sizing.sizes() };
        debug_assert_eq!(form.bits & (free | form.sizing.mask()), 0);
        for &size in sizes {
            // Counts down through every combination of the free bits.
            let mut fields = Some(free);
            while let Some(bits) = fields {
                let word = form.bits | form.sizing.field(size) | bits;
                if form.slots.iter().all(|&slot| is_valid(slot, size, word)) {
                    debug_assert_eq!(index[usize::from(word)], None);
                    index[usize::from(word)] = Some((number, size));
                }
                fields = bits.checked_sub(1).map(|lower| lower & free);
            }
        }
    }
    index
}

fn is_valid(slot: Slot, size: Size, word: u16) -> bool {
    match slot {
        Slot::Ea(modes) => modes.at_size(size).allows_field(word & 0o77),
        Slot::Destination => Modes::DATA_ALTERABLE.allows_field(destination_field(word)),
        Slot::ShortBranch => word & 0xff != 0,
        _ => true,
    }
}

/// `move`'s destination as an ordinary effective address.
pub(crate) fn destination_field(word: u16) -> u16 {
    word >> 3 & 0o70 | word >> 9 & 7
}

struct Decoder<'a> {
    bytes: &'a [u8],
    address: u32,
    size: Size,
    length: usize,
    first: u16,
    second: u16,
}

impl Decoder<'_> {
    fn operand(&mut self, slot: Slot) -> Option<Operand> {
        let (first, second) = (self.first, self.second);
        let register = |at: u8| (first >> at & 7) as u8;
        let part = |bits: u16, zero: i64| match bits & 63 {
            0 => FieldPart::Constant(zero),
            number @ ..32 => FieldPart::Constant(number.into()),
            register => FieldPart::Data(register as u8 & 7),
        };
        Some(match slot {
            Slot::Ea(_) => self.effective_address(first & 0o77)?,
            Slot::Destination => self.effective_address(destination_field(first))?,
            Slot::Data(at) => Operand::Data(register(at)),
            Slot::Address(at) => Operand::Address(register(at)),
            Slot::PostIncrement(at) => Operand::PostIncrement(register(at)),
            Slot::PreDecrement(at) => Operand::PreDecrement(register(at)),
            Slot::Displaced => self.effective_address(0o50 | first & 7)?,
            Slot::Immediate => self.effective_address(0o74)?,
            Slot::BitNumber => Operand::Immediate((self.word()? & 0xff).into()),
            Slot::Quick => Operand::Immediate(((register(9) + 7) % 8 + 1).into()),
            Slot::SignedByte => Operand::Immediate((first as i8).into()),
            Slot::FrameSize => Operand::Immediate(self.signed_word()?),
            Slot::Vector => Operand::Immediate((first & 15).into()),
            Slot::ShortBranch => Operand::AbsoluteLong(wrapped(self.here() + i64::from(first as i8))),
            Slot::Branch => Operand::AbsoluteLong(wrapped(self.here() + self.signed_word()?)),
            Slot::Registers if first & 0o70 == 0o40 => Operand::Registers(second.reverse_bits()),
            Slot::Registers => Operand::Registers(second),
            Slot::Field => Operand::Field { offset: part(second >> 6, 0), width: part(second, 32) },
            Slot::FieldRegister => Operand::Data((second >> 12 & 7) as u8),
            Slot::Ccr => Operand::Ccr,
            Slot::Sr => Operand::Sr,
            Slot::Usp => Operand::Usp,
        })
    }

    fn effective_address(&mut self, field: u16) -> Option<Operand> {
        let (register, here) = (field as u8 & 7, self.here());
        Some(match (field >> 3, register) {
            (0, _) => Operand::Data(register),
            (1, _) => Operand::Address(register),
            (2, _) => Operand::Indirect(register),
            (3, _) => Operand::PostIncrement(register),
            (4, _) => Operand::PreDecrement(register),
            (5, _) => Operand::Displaced(register, self.signed_word()?),
            (6, _) => self.index().map(|(index, offset)| Operand::Indexed(register, index, offset))?,
            (_, 0) => Operand::AbsoluteShort(self.signed_word()?),
            (_, 1) => Operand::AbsoluteLong(self.long()?),
            (_, 2) => Operand::PcDisplaced(wrapped(here + self.signed_word()?)),
            (_, 3) => {
                self.index().map(|(index, offset)| Operand::PcIndexed(index, wrapped(here + offset)))?
            }
            _ if self.size == Size::Long => Operand::Immediate(self.long()?),
            _ => Operand::Immediate((u32::from(self.word()?) & self.size.mask()).into()),
        })
    }

    fn here(&self) -> i64 {
        i64::from(self.address) + self.length as i64
    }

    fn index(&mut self) -> Option<(Index, i64)> {
        let word = self.word()?;
        Some((Index { register: (word >> 12) as u8, is_long: word & 0x800 != 0 }, (word as i8).into()))
    }

    fn long(&mut self) -> Option<i64> {
        Some(i64::from(self.word()?) << 16 | i64::from(self.word()?))
    }

    fn signed_word(&mut self) -> Option<i64> {
        Some(self.word()?.cast_signed().into())
    }

    fn word(&mut self) -> Option<u16> {
        let word = *self.bytes.get(self.length..)?.first_chunk()?;
        self.length += 2;
        Some(u16::from_be_bytes(word))
    }
}

fn wrapped(address: i64) -> i64 {
    address & 0xffff_ffff
}

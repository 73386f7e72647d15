//! Memories whose cells each hold a sign and three decimal digits.
//!
//! Such a cell has one address but two bytes: its sign and first digit, then its last two digits. Whatever
//! gives one byte for an address gives the first.

use std::collections::BTreeMap;

use asmlab_core::{Address, AddressSpace, Cell, Program};

use crate::forms::deck::Loading;

pub(crate) const SPACE: AddressSpace = AddressSpace {
    size: crate::isa::CELLS as u64,
    digits: 2,
    is_decimal: true,
    cell: Cell::Decimal(3),
    code_is_apart: false,
};

/// What a program for the CARDIAC keeps in `Program::own`.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The words, of which the segments hold only the first bytes.
    pub cells: BTreeMap<Address, i16>,
    /// The cards that the machine reads before the console's. `None` is a blank one.
    pub cards: Vec<Option<i16>>,
    /// Whether the machine starts empty and the cards load it. The cells then only say what they will load.
    pub loads_itself: bool,
}

impl Contents {
    pub fn of(program: &Program) -> &Self {
        static NONE: Contents = Contents { cells: BTreeMap::new(), cards: Vec::new(), loads_itself: false };
        program.own.get().unwrap_or(&NONE)
    }

    /// The cards that are left for the program once it is loaded.
    pub(crate) fn input(&self) -> &[Option<i16>] {
        &self.cards[if self.loads_itself { Loading::of(&self.cards).length } else { 0 }..]
    }
}

const NEGATIVE: u8 = 0x80;

/// A number as a cell or a card shows it: `007`, `-045`.
pub(crate) fn text(number: i64) -> String {
    SPACE.cell.text(number)
}

/// A cell's contents, with `---` for a blank one.
pub(crate) fn cell_text(word: Option<i16>) -> String {
    word.map_or_else(|| "---".to_owned(), |word| text(word.into()))
}

/// A card's line, which is empty for a blank one.
pub(crate) fn card_text(card: Option<i16>) -> String {
    card.map(|word| text(word.into())).unwrap_or_default()
}

/// The bytes of a cell, as [`asmlab_core::Target::disassemble`] takes them.
pub(crate) fn to_bytes(word: i16) -> [u8; 2] {
    let (sign, magnitude) = (if word < 0 { NEGATIVE } else { 0 }, word.unsigned_abs());
    [sign | (magnitude / 100 % 10) as u8, (magnitude % 100) as u8]
}

/// The cell at the start of `bytes`, if they are one. A missing second byte counts as 0.
pub(crate) fn from_bytes(bytes: &[u8]) -> Option<i16> {
    let (first, last) = (*bytes.first()?, bytes.get(1).copied().unwrap_or(0));
    let digit = first & !NEGATIVE;
    let magnitude = i16::from(digit) * 100 + i16::from(last);
    (digit < 10 && last < 100).then_some(if first == digit { magnitude } else { -magnitude })
}

//! The compressed instructions. Each is a shorter encoding of one in the [table](super::table).

use std::sync::LazyLock;

use super::Slot::{self, *};
use super::registers::{RA, SP};
use super::{Instruction, Xlen};

pub(crate) struct Compressed {
    pub(crate) name: &'static str,
    /// Its operands in source order, as slots of `base`.
    pub(crate) slots: &'static [Slot],
    pub(crate) base: &'static Instruction,
    /// The encoding of `base` with the registers that are implied.
    pub(crate) base_bits: u32,
    /// The bits that have each of [`LETTERS`].
    fields: [u16; 5],
    /// Those that are fixed, and their values.
    mask: u16,
    bits: u16,
    /// For each `i`, the highest first, the bit of the immediate that it holds.
    order: &'static [u32],
    is_signed: bool,
    /// The letter of a field that may not be zero.
    not_zero: u8,
    only_on: Option<Xlen>,
}

/// In `pattern`, `d`, `a` and `b` are rd, rs1 and rs2, `t` is both rd and rs1, and `i` is the immediate. A register of
/// three bits is one from x8 on.
fn row(
    name: &'static str,
    slots: &'static [Slot],
    base: &str,
    pattern: &str,
    order: &'static [u32],
) -> Compressed {
    let (base, letters) =
        (Instruction::named(base), Vec::from_iter(pattern.bytes().rev().filter(|&it| it != b' ')));
    let with = |wanted: &[u8]| {
        letters.iter().rfold(0, |bits, letter| bits << 1 | u16::from(wanted.contains(letter)))
    };
    let (mask, bits, base_bits) = (with(b"01"), with(b"1"), base.bits);
    Compressed {
        name,
        slots,
        base,
        base_bits,
        fields: LETTERS.map(|letter| with(&[letter])),
        mask,
        bits,
        order,
        is_signed: false,
        not_zero: 0,
        only_on: None,
    }
}

/// Where two have one encoding, the first counts.
#[rustfmt::skip]
pub(crate) static COMPRESSED: LazyLock<Vec<Compressed>> = LazyLock::new(|| {
    const SMALL: &[u32] = &[5, 4, 3, 2, 1, 0];
    const WORD: &[u32] = &[5, 4, 3, 2, 6];
    const DOUBLE: &[u32] = &[5, 4, 3, 7, 6];
    const STACKED_WORD: &[u32] = &[5, 4, 3, 2, 7, 6];
    const STACKED_DOUBLE: &[u32] = &[5, 4, 3, 8, 7, 6];
    const JUMP: &[u32] = &[11, 4, 9, 8, 10, 6, 7, 3, 2, 1, 5];
    const BRANCH: &[u32] = &[8, 4, 3, 7, 6, 2, 1, 5];
    let (rv32, rv64) = (Xlen::Rv32, Xlen::Rv64);
    vec![
        row("c.fld", &[Fd, LoadAt], "fld", "001 iii aaa ii ddd 00", DOUBLE),
        row("c.lw", &[Rd, LoadAt], "lw", "010 iii aaa ii ddd 00", WORD),
        row("c.flw", &[Fd, LoadAt], "flw", "011 iii aaa ii ddd 00", WORD).only_on(rv32),
        row("c.ld", &[Rd, LoadAt], "ld", "011 iii aaa ii ddd 00", DOUBLE).only_on(rv64),
        row("c.fsd", &[Fs2, StoreAt], "fsd", "101 iii aaa ii bbb 00", DOUBLE),
        row("c.sw", &[Rs2, StoreAt], "sw", "110 iii aaa ii bbb 00", WORD),
        row("c.fsw", &[Fs2, StoreAt], "fsw", "111 iii aaa ii bbb 00", WORD).only_on(rv32),
        row("c.sd", &[Rs2, StoreAt], "sd", "111 iii aaa ii bbb 00", DOUBLE).only_on(rv64),
        row("c.addi4spn", &[Rd, Rs1, Imm], "addi", "000 iiiiiiii ddd 00", &[5, 4, 9, 8, 7, 6, 2, 3]).with(Rs1, SP).not_zero(b'i'),

        row("c.nop", &[], "addi", "000 0 00000 00000 01", &[]),
        row("c.addi", &[Rd, Imm], "addi", "000 i ttttt iiiii 01", SMALL).signed(),
        row("c.jal", &[Jump], "jal", "001 iiiiiiiiiii 01", JUMP).signed().with(Rd, RA).only_on(rv32),
        row("c.addiw", &[Rd, Imm], "addiw", "001 i ttttt iiiii 01", SMALL).signed().not_zero(b't').only_on(rv64),
        row("c.li", &[Rd, Imm], "addi", "010 i ddddd iiiii 01", SMALL).signed(),
        row("c.addi16sp", &[Rd, Imm], "addi", "011 i 00010 iiiii 01", &[9, 4, 6, 8, 7, 5]).signed().with(Rd, SP).with(Rs1, SP).not_zero(b'i'),
        row("c.lui", &[Rd, Upper], "lui", "011 i ddddd iiiii 01", SMALL).signed().not_zero(b'i'),
        row("c.srli", &[Rd, Shift], "srli", "100 i 00 ttt iiiii 01", SMALL),
        row("c.srai", &[Rd, Shift], "srai", "100 i 01 ttt iiiii 01", SMALL),
        row("c.andi", &[Rd, Imm], "andi", "100 i 10 ttt iiiii 01", SMALL).signed(),
        row("c.sub", &[Rd, Rs2], "sub", "100 0 11 ttt 00 bbb 01", &[]),
        row("c.xor", &[Rd, Rs2], "xor", "100 0 11 ttt 01 bbb 01", &[]),
        row("c.or", &[Rd, Rs2], "or", "100 0 11 ttt 10 bbb 01", &[]),
        row("c.and", &[Rd, Rs2], "and", "100 0 11 ttt 11 bbb 01", &[]),
        row("c.subw", &[Rd, Rs2], "subw", "100 1 11 ttt 00 bbb 01", &[]).only_on(rv64),
        row("c.addw", &[Rd, Rs2], "addw", "100 1 11 ttt 01 bbb 01", &[]).only_on(rv64),
        row("c.j", &[Jump], "jal", "101 iiiiiiiiiii 01", JUMP).signed(),
        row("c.beqz", &[Rs1, Branch], "beq", "110 iii aaa iiiii 01", BRANCH).signed(),
        row("c.bnez", &[Rs1, Branch], "bne", "111 iii aaa iiiii 01", BRANCH).signed(),

        row("c.slli", &[Rd, Shift], "slli", "000 i ttttt iiiii 10", SMALL),
        row("c.fldsp", &[Fd, LoadAt], "fld", "001 i ddddd iiiii 10", STACKED_DOUBLE).with(Rs1, SP),
        row("c.lwsp", &[Rd, LoadAt], "lw", "010 i ddddd iiiii 10", STACKED_WORD).with(Rs1, SP).not_zero(b'd'),
        row("c.flwsp", &[Fd, LoadAt], "flw", "011 i ddddd iiiii 10", STACKED_WORD).with(Rs1, SP).only_on(rv32),
        row("c.ldsp", &[Rd, LoadAt], "ld", "011 i ddddd iiiii 10", STACKED_DOUBLE).with(Rs1, SP).not_zero(b'd').only_on(rv64),
        row("c.jr", &[Rs1], "jalr", "100 0 aaaaa 00000 10", &[]).not_zero(b'a'),
        row("c.mv", &[Rd, Rs2], "add", "100 0 ddddd bbbbb 10", &[]).not_zero(b'b'),
        row("c.ebreak", &[], "ebreak", "100 1 00000 00000 10", &[]),
        row("c.jalr", &[Rs1], "jalr", "100 1 aaaaa 00000 10", &[]).with(Rd, RA).not_zero(b'a'),
        row("c.add", &[Rd, Rs2], "add", "100 1 ttttt bbbbb 10", &[]).not_zero(b'b'),
        row("c.fsdsp", &[Fs2, StoreAt], "fsd", "101 iiiiii bbbbb 10", STACKED_DOUBLE).with(Rs1, SP),
        row("c.swsp", &[Rs2, StoreAt], "sw", "110 iiiiii bbbbb 10", STACKED_WORD).with(Rs1, SP),
        row("c.fswsp", &[Fs2, StoreAt], "fsw", "111 iiiiii bbbbb 10", STACKED_WORD).with(Rs1, SP).only_on(rv32),
        row("c.sdsp", &[Rs2, StoreAt], "sd", "111 iiiiii bbbbb 10", STACKED_DOUBLE).with(Rs1, SP).only_on(rv64),
    ]
});

const LETTERS: [u8; 5] = *b"dabti";
/// The letters of registers, and the slots that they fill.
const REGISTERS: [(u8, Slot); 5] = [(b'd', Rd), (b'a', Rs1), (b'b', Rs2), (b't', Rd), (b't', Rs1)];

/// The bytes of the instruction that starts with these bits.
pub(crate) fn size_of_instruction(bits: u32) -> u32 {
    if bits & 3 == 3 { 4 } else { 2 }
}

impl Compressed {
    /// The instruction that sixteen bits encode, and the word that it stands for.
    pub(crate) fn decode(bits: u16, xlen: Xlen) -> Option<(&'static Self, u32)> {
        let it = COMPRESSED.iter().find(|it| bits & it.mask == it.bits && it.exists_on(xlen))?;
        let field =
            |letter| it.places(letter).fold(0, |value, place| value << 1 | i64::from(bits >> place & 1));
        let mut word = it.base_bits;
        for (letter, slot) in REGISTERS {
            word |= slot.place(field(letter) + if it.field(letter).count_ones() == 3 { 8 } else { 0 });
        }
        if let Some(slot) = it.immediate_slot() {
            let spread =
                it.places(b'i').zip(it.order).map(|(place, bit)| i64::from(bits >> place & 1) << bit);
            let unused = if it.is_signed { 63 - it.order[0] } else { 0 };
            word |= slot.place(spread.sum::<i64>() << unused >> unused);
        }
        let is_reserved = it.not_zero != 0 && field(it.not_zero) == 0;
        (!is_reserved && Instruction::decode(word, xlen).is_some()).then_some((it, word))
    }

    /// Its encoding of a word, if it has one.
    pub(crate) fn encode(&self, word: u32, xlen: Xlen) -> Option<u16> {
        let mut bits = self.bits;
        let mut set = |place: u32, value: i64| bits |= (value as u16 & 1) << place;
        for (letter, slot) in REGISTERS {
            let bits = (0..self.field(letter).count_ones()).rev();
            self.places(letter).zip(bits).for_each(|(place, bit)| set(place, slot.extract(word) >> bit));
        }
        let immediate = self.immediate_slot().map_or(0, |slot| slot.extract(word));
        self.places(b'i').zip(self.order).for_each(|(place, bit)| set(place, immediate >> bit));
        (Self::decode(bits, xlen)?.1 == word).then_some(bits)
    }

    pub(crate) fn exists_on(&self, xlen: Xlen) -> bool {
        self.only_on.is_none_or(|only| only == xlen)
    }

    /// Whether its destination is also its first source.
    pub(crate) fn is_tied(&self) -> bool {
        self.field(b't') != 0
    }

    /// What the bit at a place belongs to.
    pub(crate) fn slot_at(&self, place: u32) -> Option<Slot> {
        let has = |letter| self.field(letter) >> place & 1 != 0;
        let register = REGISTERS.into_iter().find(|&(letter, _)| has(letter)).map(|(_, slot)| slot);
        let as_written =
            |slot: Slot| self.slots.iter().copied().find(|own| own.mask() == slot.mask()).unwrap_or(slot);
        register.map(as_written).or(self.immediate_slot().filter(|_| has(b'i')))
    }

    /// What its operands are limited to, in words.
    pub(crate) fn limits(&self) -> String {
        let mut limits = Vec::new();
        if REGISTERS.iter().any(|&(letter, _)| self.field(letter).count_ones() == 3) {
            limits.push("registers 8 to 15".to_owned());
        }
        if Rs1.extract(self.base_bits) == SP.into() {
            limits.push("`sp`".to_owned());
        }
        if let (Some(least), Some(most)) = (self.order.iter().min(), self.order.iter().max()) {
            let (step, top) = (1 << least, 1 << most);
            let (from, to) = if self.is_signed { (-top, top - step) } else { (0, 2 * top - step) };
            let what = if step == 1 { "a number".to_owned() } else { format!("a multiple of {step}") };
            limits.push(format!("{what} from {from} to {to}"));
        }
        limits.extend(match self.not_zero {
            0 => None,
            b'i' => Some("not 0".to_owned()),
            _ => Some("not `zero`".to_owned()),
        });
        limits.join(", ")
    }

    fn field(&self, letter: u8) -> u16 {
        LETTERS.iter().position(|&known| known == letter).map_or(0, |index| self.fields[index])
    }

    /// The bits that have a letter, the highest first.
    fn places(&self, letter: u8) -> impl Iterator<Item = u32> {
        let mut rest = self.field(letter);
        std::iter::from_fn(move || rest.checked_ilog2().inspect(|place| rest ^= 1 << place))
    }

    fn immediate_slot(&self) -> Option<Slot> {
        self.slots.last().copied().filter(|_| !self.order.is_empty())
    }

    fn with(self, slot: Slot, register: u8) -> Self {
        Self { base_bits: self.base_bits | slot.place(register.into()), ..self }
    }

    fn signed(self) -> Self {
        Self { is_signed: true, ..self }
    }

    fn not_zero(self, letter: u8) -> Self {
        Self { not_zero: letter, ..self }
    }

    fn only_on(self, xlen: Xlen) -> Self {
        Self { only_on: Some(xlen), ..self }
    }
}

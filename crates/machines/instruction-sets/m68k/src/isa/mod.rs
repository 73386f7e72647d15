//! The instruction set, described once for the assembler, the disassembler, the processor and help.
//!
//! A [`Form`] is one row of Motorola's tables: a mnemonic, its sizes and a [`Slot`] for each operand.
//! An assembler takes the [`forms_of`] a mnemonic, finds the first that [`Form::accepts`] its
//! [`Operand`]s, and calls [`encode`]. The mnemonics are the exact ones, in lower case: `add` never
//! stands for `addi`, `adda` or `addq` here, and `bhs` is not known. Those choices are the assembler's.

mod decode;
mod encode;
mod operand;
mod table;

use std::sync::LazyLock;

pub(crate) use decode::destination_field;
pub use decode::{Instruction, decode, form_of};
pub use encode::{EncodeError, encode};
pub use operand::{FieldPart, Index, Modes, Operand};
pub use table::Op;

/// The conditions in the order of their codes, each with what it tests.
pub const CONDITIONS: [(&str, &str); 16] = [
    ("t", "always"),
    ("f", "never"),
    ("hi", "if higher, unsigned (C and Z clear)"),
    ("ls", "if lower or the same, unsigned (C or Z set)"),
    ("cc", "if higher or the same, unsigned (C clear)"),
    ("cs", "if lower, unsigned (C set)"),
    ("ne", "if not equal (Z clear)"),
    ("eq", "if equal (Z set)"),
    ("vc", "if there was no overflow (V clear)"),
    ("vs", "if there was an overflow (V set)"),
    ("pl", "if plus (N clear)"),
    ("mi", "if minus (N set)"),
    ("ge", "if greater or equal, signed"),
    ("lt", "if less, signed"),
    ("gt", "if greater, signed"),
    ("le", "if less or equal, signed"),
];

/// The width of an operation. On a branch, `Byte` is the short form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Byte,
    Word,
    Long,
}

impl Size {
    /// 1, 2 or 4.
    pub const fn bytes(self) -> u32 {
        1 << self as u32
    }

    /// 8, 16 or 32.
    pub const fn bits(self) -> u32 {
        8 << self as u32
    }

    /// All of its bits set.
    pub const fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits())
    }

    /// `b`, `w` or `l`.
    pub const fn letter(self) -> char {
        b"bwl"[self as usize] as char
    }
}

/// The sizes that a form has, and where the choice goes in its first word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    Unsized,
    Only(Size),
    /// Byte, word or long as 0, 1 or 2 in bits 7 and 6.
    Usual,
    /// Byte, word or long as 1, 3 or 2 in bits 13 and 12.
    Move,
    /// Word, or long if this bit is set.
    LongAt(u8),
}

impl Sizing {
    /// The sizes, smallest first.
    pub fn sizes(self) -> &'static [Size] {
        const ALL: &[Size] = &[Size::Byte, Size::Word, Size::Long];
        match self {
            Self::Unsized => &[],
            Self::Only(size) => &ALL[size as usize..=size as usize],
            Self::Usual | Self::Move => ALL,
            Self::LongAt(_) => &ALL[1..],
        }
    }

    /// The size when none is written: the only one, or else a word.
    pub fn default_size(self) -> Size {
        if let Self::Only(size) = self { size } else { Size::Word }
    }

    fn field(self, size: Size) -> u16 {
        match self {
            Self::Unsized | Self::Only(_) => 0,
            Self::Usual => (size as u16) << 6,
            Self::Move => [0x1000, 0x3000, 0x2000][size as usize],
            Self::LongAt(bit) => u16::from(size == Size::Long) << bit,
        }
    }

    fn mask(self) -> u16 {
        self.sizes().iter().fold(0, |mask, &size| mask | self.field(size))
    }
}

/// What one operand of a form may be, and where it goes. A number is the lowest bit of a register field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// An effective address in bits 5 to 0. A byte never goes to or from an address register.
    Ea(Modes),
    /// `move`'s destination, with register and mode swapped, in bits 11 to 6.
    Destination,
    Data(u8),
    Address(u8),
    PostIncrement(u8),
    PreDecrement(u8),
    /// `d(An)` for `movep`. It takes `(An)` as `0(An)`.
    Displaced,
    /// `#n` of the instruction's size, in the next words.
    Immediate,
    /// `#n` up to 255 in the next word.
    BitNumber,
    /// `#1` to `#8` in bits 11 to 9.
    Quick,
    /// `#-128` to `#127` in the low byte.
    SignedByte,
    /// `#n` in the next word, usually negative.
    FrameSize,
    /// `#0` to `#15` in the low bits.
    Vector,
    /// An address within a byte's reach, in the low byte.
    ShortBranch,
    /// An address within a word's reach, in the next word.
    Branch,
    /// `movem`'s list in the second word. It takes a single register too.
    Registers,
    /// `{offset:width}` in the second word.
    Field,
    /// `Dn` in bits 14 to 12 of the second word.
    FieldRegister,
    Ccr,
    Sr,
    Usp,
}

impl Slot {
    /// Whether an operand is of a kind that can go here. Its value is for [`encode`] to judge.
    pub fn accepts(self, size: Size, operand: &Operand) -> bool {
        use Operand as O;
        match self {
            Self::Ea(modes) => modes.at_size(size).allows(operand),
            Self::Destination => Modes::DATA_ALTERABLE.allows(operand),
            Self::Data(_) | Self::FieldRegister => matches!(operand, O::Data(_)),
            Self::Address(_) => matches!(operand, O::Address(_)),
            Self::PostIncrement(_) => matches!(operand, O::PostIncrement(_)),
            Self::PreDecrement(_) => matches!(operand, O::PreDecrement(_)),
            Self::Displaced => matches!(operand, O::Displaced(..) | O::Indirect(_)),
            Self::Immediate | Self::BitNumber | Self::FrameSize => matches!(operand, O::Immediate(_)),
            Self::Quick | Self::SignedByte | Self::Vector => matches!(operand, O::Immediate(_)),
            Self::ShortBranch | Self::Branch => matches!(operand, O::AbsoluteShort(_) | O::AbsoluteLong(_)),
            Self::Registers => matches!(operand, O::Registers(_) | O::Data(_) | O::Address(_)),
            Self::Field => matches!(operand, O::Field { .. }),
            Self::Ccr => *operand == O::Ccr,
            Self::Sr => *operand == O::Sr,
            Self::Usp => *operand == O::Usp,
        }
    }

    pub fn notation(self) -> &'static str {
        match self {
            Self::Ea(_) | Self::Destination => "<ea>",
            Self::Data(_) | Self::FieldRegister => "Dn",
            Self::Address(_) => "An",
            Self::PostIncrement(_) => "(An)+",
            Self::PreDecrement(_) => "-(An)",
            Self::Displaced => "d(An)",
            Self::Immediate | Self::BitNumber | Self::FrameSize => "#n",
            Self::Quick => "#1..8",
            Self::SignedByte => "#-128..127",
            Self::Vector => "#0..15",
            Self::ShortBranch | Self::Branch => "label",
            Self::Registers => "registers",
            Self::Field => "{offset:width}",
            Self::Ccr => "CCR",
            Self::Sr => "SR",
            Self::Usp => "USP",
        }
    }

    /// Its bits in the first word.
    fn mask(self) -> u16 {
        match self {
            Self::Ea(_) => 0x3f,
            Self::Destination => 0xfc0,
            Self::Data(at) | Self::Address(at) | Self::PostIncrement(at) | Self::PreDecrement(at) => 7 << at,
            Self::Displaced => 7,
            Self::Quick => 7 << 9,
            Self::SignedByte | Self::ShortBranch => 0xff,
            Self::Vector => 0xf,
            _ => 0,
        }
    }
}

/// One way to write an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    /// In lower case, with any condition spelled out.
    pub mnemonic: String,
    pub sizing: Sizing,
    /// Its operands, in the order in which they are written. A [`Slot::Field`] follows without a comma.
    pub slots: &'static [Slot],
    /// Its first word, with the size and the operands zero.
    pub bits: u16,
    pub op: Op,
    /// What it does, in a line.
    pub help: String,
}

impl Form {
    /// Whether it has this size, if one is given, and takes operands of these kinds.
    pub fn accepts(&self, size: Option<Size>, operands: &[Operand]) -> bool {
        let actual = size.unwrap_or(self.sizing.default_size());
        size.is_none_or(|size| self.sizing.sizes().contains(&size))
            && self.slots.len() == operands.len()
            && self.slots.iter().zip(operands).all(|(slot, operand)| slot.accepts(actual, operand))
    }

    /// Whether it is one of the 68020's bit-field instructions, which EASy68K has as an extra.
    pub fn is_bit_field(&self) -> bool {
        self.op == Op::BitField
    }

    /// How a manual writes it, such as `add.b/w/l <ea>,Dn`.
    pub fn notation(&self) -> String {
        let mut text = self.mnemonic.clone();
        for (index, size) in self.sizing.sizes().iter().enumerate() {
            text.push(if index == 0 { '.' } else { '/' });
            text.push(if self.slots == [Slot::ShortBranch] { 's' } else { size.letter() });
        }
        for (index, slot) in self.slots.iter().enumerate() {
            if *slot != Slot::Field {
                text.push(if index == 0 { ' ' } else { ',' });
            }
            text += slot.notation();
        }
        text
    }
}

/// Every form. Those of one mnemonic are neighbours, and a word branch comes before its short form.
pub fn forms() -> &'static [Form] {
    static FORMS: LazyLock<Vec<Form>> = LazyLock::new(table::forms);
    &FORMS
}

/// Other names for mnemonics.
#[rustfmt::skip]
pub(crate) const ALIASES: &[(&str, &str)] = &[
    ("bhs", "bcc"), ("blo", "bcs"), ("shs", "scc"), ("slo", "scs"), ("dbhs", "dbcc"), ("dblo", "dbcs"),
    ("dbra", "dbf"),
];

/// How EASy68K encodes `SIMHALT`.
pub(crate) const SIMHALT: [u8; 4] = [0xff; 4];
/// The bytes that 24 address lines reach.
pub const MEMORY_SIZE: u32 = 1 << 24;

/// The forms of a mnemonic, in any letter case and without a size. A word that is none has none.
pub fn forms_of(mnemonic: &str) -> &'static [Form] {
    let is_it = |form: &Form| form.mnemonic.eq_ignore_ascii_case(mnemonic);
    let rest = &forms()[forms().iter().position(is_it).unwrap_or(forms().len())..];
    &rest[..rest.iter().take_while(|form| is_it(form)).count()]
}

fn without_alias(name: &str) -> &str {
    ALIASES.iter().find(|&&(alias, _)| alias == name).map_or(name, |&(_, exact)| exact)
}

/// A mnemonic as the table has it, with its size if it is given one that it can have.
pub(crate) fn usual_mnemonic(word: &str) -> Option<String> {
    let word = word.to_ascii_lowercase();
    let (name, suffix) = word.split_at(word.find('.').unwrap_or(word.len()));
    let forms = forms_of(without_alias(name));
    let Form { mnemonic, slots, .. } = forms.first()?;
    let suffix = match (suffix, slots) {
        ("", _) => return Some(mnemonic.clone()),
        (".s", [Slot::Branch]) => ".b",
        (".l", [Slot::Branch]) => ".w",
        _ => suffix,
    };
    let mut sizes = forms.iter().flat_map(|form| form.sizing.sizes());
    sizes.any(|size| suffix.chars().eq(['.', size.letter()])).then(|| format!("{mnemonic}{suffix}"))
}

/// The ways to write a mnemonic, which may have a size, each with a line on what it does.
pub fn instruction_help(mnemonic: &str) -> Vec<(String, String)> {
    let name = mnemonic.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let exact = without_alias(&name);
    let line = |form: &Form| (form.notation().replacen(exact, &name, 1), form.help.clone());
    forms_of(exact).iter().map(line).collect()
}

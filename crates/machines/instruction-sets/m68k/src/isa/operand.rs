//! Operands, and sets of addressing modes.

/// An operand whose expressions have been worked out. Registers are numbered 0 to 7.
///
/// Values are wide so that [`super::encode`] can say when one does not fit. Where a number is signed,
/// its 32-bit pattern counts too: `$FFFFFFFE` is -2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// `Dn`.
    Data(u8),
    /// `An`.
    Address(u8),
    /// `(An)`.
    Indirect(u8),
    /// `(An)+`.
    PostIncrement(u8),
    /// `-(An)`.
    PreDecrement(u8),
    /// `d(An)`.
    Displaced(u8, i64),
    /// `d(An,Xn)`.
    Indexed(u8, Index, i64),
    /// `address.w`. A branch takes either absolute mode as its target.
    AbsoluteShort(i64),
    /// `address.l`.
    AbsoluteLong(i64),
    /// `address(PC)`, with the address itself and not its distance.
    PcDisplaced(i64),
    /// `address(PC,Xn)`, with the address itself and not its distance.
    PcIndexed(Index, i64),
    /// `#n`.
    Immediate(i64),
    /// A list for `movem`: bit 0 is D0 and bit 15 is A7, whatever the other operand is.
    Registers(u16),
    /// `{offset:width}`, which counts as an operand of its own after the address.
    Field {
        /// 0 to 31, from the highest bit.
        offset: FieldPart,
        /// 1 to 32.
        width: FieldPart,
    },
    /// The condition codes.
    Ccr,
    Sr,
    /// The user's stack pointer.
    Usp,
}

/// The index register of an indexed mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index {
    /// 0 to 7 for D0 to D7, 8 to 15 for A0 to A7.
    pub register: u8,
    /// All of it counts, not its low word.
    pub is_long: bool,
}

/// The offset or the width of a bit field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldPart {
    Constant(i64),
    /// `Dn`.
    Data(u8),
}

impl Operand {
    /// Its mode and register as the six bits of an effective address, if it is one.
    pub fn mode_field(&self) -> Option<u16> {
        let (mode, register) = match *self {
            Self::Data(register) => (0, register),
            Self::Address(register) => (1, register),
            Self::Indirect(register) => (2, register),
            Self::PostIncrement(register) => (3, register),
            Self::PreDecrement(register) => (4, register),
            Self::Displaced(register, _) => (5, register),
            Self::Indexed(register, ..) => (6, register),
            Self::AbsoluteShort(_) => (7, 0),
            Self::AbsoluteLong(_) => (7, 1),
            Self::PcDisplaced(_) => (7, 2),
            Self::PcIndexed(..) => (7, 3),
            Self::Immediate(_) => (7, 4),
            _ => return None,
        };
        Some(mode << 3 | u16::from(register & 7))
    }
}

/// A set of the twelve addressing modes, a bit for each in the order of [`Modes::NOTATIONS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modes(pub u16);

impl Modes {
    pub const NOTATIONS: [&str; 12] = [
        "Dn",
        "An",
        "(An)",
        "(An)+",
        "-(An)",
        "d(An)",
        "d(An,Xn)",
        "address.w",
        "address.l",
        "d(PC)",
        "d(PC,Xn)",
        "#n",
    ];
    pub const ALL: Self = Self(0xfff);
    /// All but `An`.
    pub const DATA: Self = Self(0xffd);
    /// All but `An` and `#n`.
    pub const DATA_IN_PLACE: Self = Self(0x7fd);
    /// Whatever can be written.
    pub const ALTERABLE: Self = Self(0x1ff);
    /// Whatever can be written but `An`.
    pub const DATA_ALTERABLE: Self = Self(0x1fd);
    /// Memory that can be written.
    pub const MEMORY_ALTERABLE: Self = Self(0x1fc);
    /// An address that needs no size.
    pub const CONTROL: Self = Self(0x7e4);
    /// Where `movem` can store.
    pub const STORE_MULTIPLE: Self = Self(0x1f4);
    /// Where `movem` can load from.
    pub const LOAD_MULTIPLE: Self = Self(0x7ec);
    /// Where a bit field can be read.
    pub const FIELD: Self = Self(0x7e5);
    /// Where a bit field can be written.
    pub const FIELD_ALTERABLE: Self = Self(0x1e5);

    /// The set without `An` if the size is a byte.
    pub fn at_size(self, size: super::Size) -> Self {
        if size == super::Size::Byte { Self(self.0 & !2) } else { self }
    }

    pub fn allows(self, operand: &Operand) -> bool {
        operand.mode_field().is_some_and(|field| self.allows_field(field))
    }

    pub fn notations(self) -> impl Iterator<Item = &'static str> {
        (0..12).filter(move |mode| self.0 >> mode & 1 != 0).map(|mode| Self::NOTATIONS[mode])
    }

    pub(super) fn allows_field(self, field: u16) -> bool {
        let mode = if field < 0o70 { field >> 3 } else { 7 + (field & 7) };
        self.0 >> mode & 1 != 0
    }
}

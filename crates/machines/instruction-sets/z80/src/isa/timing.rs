//! T-states, for the processor and for listings.

use super::Model;

/// How long an instruction takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    pub(crate) plain: u8,
    /// When its condition holds, or it repeats.
    pub(crate) taken: u8,
}

/// What a prefix costs, and the least that any instruction does.
pub(crate) const FETCH: u8 = 4;

/// The prefixes have 0.
#[rustfmt::skip]
const Z80: [u8; 256] = [
    4, 10,  7,  6,  4,  4,  7,  4,  4, 11,  7,  6,  4,  4,  7,  4,
    8, 10,  7,  6,  4,  4,  7,  4, 12, 11,  7,  6,  4,  4,  7,  4,
    7, 10, 16,  6,  4,  4,  7,  4,  7, 11, 16,  6,  4,  4,  7,  4,
    7, 10, 13,  6, 11, 11, 10,  4,  7, 11, 13,  6,  4,  4,  7,  4,
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
    7,  7,  7,  7,  7,  7,  4,  7,  4,  4,  4,  4,  4,  4,  7,  4,
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
    5, 10, 10, 10, 10, 11,  7, 11,  5, 10, 10,  0, 10, 17,  7, 11,
    5, 10, 10, 11, 10, 11,  7, 11,  5,  4, 10, 11, 10,  0,  7, 11,
    5, 10, 10, 19, 10, 11,  7, 11,  5,  4, 10,  4, 10,  0,  7, 11,
    5, 10, 10,  4, 10, 11,  7, 11,  5,  6, 10,  4, 10,  0,  7, 11,
];

#[rustfmt::skip]
const INTEL: [u8; 256] = [
    4, 10,  7,  5,  5,  5,  7,  4,  4, 10,  7,  5,  5,  5,  7,  4,
    4, 10,  7,  5,  5,  5,  7,  4,  4, 10,  7,  5,  5,  5,  7,  4,
    4, 10, 16,  5,  5,  5,  7,  4,  4, 10, 16,  5,  5,  5,  7,  4,
    4, 10, 13,  5, 10, 10, 10,  4,  4, 10, 13,  5,  5,  5,  7,  4,
    5,  5,  5,  5,  5,  5,  7,  5,  5,  5,  5,  5,  5,  5,  7,  5,
    5,  5,  5,  5,  5,  5,  7,  5,  5,  5,  5,  5,  5,  5,  7,  5,
    5,  5,  5,  5,  5,  5,  7,  5,  5,  5,  5,  5,  5,  5,  7,  5,
    7,  7,  7,  7,  7,  7,  7,  7,  5,  5,  5,  5,  5,  5,  7,  5,
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7,  4,
    5, 10, 10, 10, 11, 11,  7, 11,  5, 10, 10, 10, 11, 17,  7, 11,
    5, 10, 10, 10, 11, 11,  7, 11,  5, 10, 10, 10, 11, 17,  7, 11,
    5, 10, 10, 18, 11, 11,  7, 11,  5,  5, 10,  4, 11, 17,  7, 11,
    5, 10, 10,  4, 11, 11,  7, 11,  5,  5, 10,  4, 11, 17,  7, 11,
];

impl Timing {
    const fn fixed(t_states: u8) -> Self {
        Self { plain: t_states, taken: t_states }
    }

    /// An opcode with no prefix.
    pub(crate) const fn main(model: Model, opcode: u8) -> Self {
        let intel = matches!(model, Model::I8080);
        let plain = if intel { INTEL[opcode as usize] } else { Z80[opcode as usize] };
        let taken = match opcode {
            0x10 | 0x20 | 0x28 | 0x30 | 0x38 if !intel => plain + 5,
            _ if opcode & 0xc7 == 0xc0 => 11,
            _ if opcode & 0xc7 == 0xc4 => 17,
            _ => plain,
        };
        Self { plain, taken }
    }

    /// An opcode after DD or FD, the prefix included.
    pub(crate) const fn indexed(opcode: u8) -> Self {
        let Self { plain, taken } = Self::main(Model::Z80, opcode);
        let extra = match opcode {
            0x36 => FETCH + 5,
            _ if has_displacement(opcode) => FETCH + 8,
            _ => FETCH,
        };
        Self { plain: plain + extra, taken: taken + extra }
    }

    /// An opcode after CB, or after DD CB or FD CB and a displacement.
    pub(crate) const fn bits(opcode: u8, indexed: bool) -> Self {
        let reading = if indexed { 20 } else { 12 };
        Self::fixed(match opcode {
            _ if opcode & 7 != 6 && !indexed => 8,
            0x40..=0x7f => reading,
            _ => reading + 3,
        })
    }

    /// An opcode after ED.
    pub(crate) const fn extended(opcode: u8) -> Self {
        match opcode {
            0x47 | 0x4f | 0x57 | 0x5f => Self::fixed(9),
            0x67 | 0x6f => Self::fixed(18),
            0x40..=0x7f => Self::fixed([12, 12, 15, 20, 8, 14, 8, 8][opcode as usize & 7]),
            _ if opcode & 0xf4 == 0xa0 => Self::fixed(16),
            _ if opcode & 0xf4 == 0xb0 => Self { plain: 16, taken: 21 },
            _ => Self::fixed(8),
        }
    }

    /// The instruction at the start of `bytes`.
    pub(crate) fn of(model: Model, bytes: &[u8]) -> Option<Self> {
        Some(match (model, bytes) {
            (Model::Z80, [0xdd | 0xfd, 0xdd | 0xed | 0xfd, ..]) => Self::fixed(FETCH),
            (Model::Z80, [0xdd | 0xfd, 0xcb, rest @ ..]) => Self::bits(*rest.get(1)?, true),
            (Model::Z80, [0xdd | 0xfd, rest @ ..]) => Self::indexed(*rest.first()?),
            (Model::Z80, [0xcb, rest @ ..]) => Self::bits(*rest.first()?, false),
            (Model::Z80, [0xed, rest @ ..]) => Self::extended(*rest.first()?),
            _ => Self::main(model, *bytes.first()?),
        })
    }
}

/// Whether an opcode uses `(hl)`, which an index prefix turns into `(ix+d)`.
pub(crate) const fn has_displacement(opcode: u8) -> bool {
    match opcode {
        0x76 => false,
        0x34..=0x36 | 0x70..=0x77 => true,
        0x40..=0xbf => opcode & 7 == 6,
        _ => false,
    }
}

//! A register or a stretch of memory: what can be watched, asked about and edited.

use std::ops::Range;

use crate::{Address, Effects, Machine, Register, RegisterIndex, RegisterSet};

/// A register or a stretch of memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// One register or a pair, as the index and the width of each part, the highest first.
    Register(Vec<(RegisterIndex, u8)>),
    Memory {
        address: Address,
        size: u32,
    },
}

impl Subject {
    /// The most cells that have one value together.
    pub const WIDEST: u32 = 8;

    pub fn register(machine: &dyn Machine, name: &str) -> Option<Self> {
        // A dollar sign may be left out, since keys in a spec would need quotes for it.
        let is_meant = |it: &Register| {
            it.name == name || it.name.strip_prefix('$') == Some(name) || it.pair == Some(name)
        };
        let parts =
            (0..).zip(machine.registers()).filter(|(_, it)| is_meant(it)).map(|(index, it)| (index, it.bits));
        Some(parts.collect::<Vec<_>>()).filter(|parts| !parts.is_empty()).map(Self::Register)
    }

    /// Its registers, of which memory has none.
    pub fn registers(&self) -> RegisterSet {
        match self {
            Self::Register(parts) => parts.iter().map(|&(index, _)| index).collect(),
            Self::Memory { .. } => RegisterSet::default(),
        }
    }

    /// Its cells, of which a register has none.
    pub fn cells(&self) -> Range<u64> {
        match *self {
            Self::Register(_) => 0..0,
            Self::Memory { address, size } => address.into()..u64::from(address) + u64::from(size),
        }
    }

    pub fn is_written_by(&self, effects: &Effects) -> bool {
        !(effects.writes & self.registers()).is_empty()
            || effects.accesses.iter().any(|access| access.is_write && access.overlaps(&self.cells()))
    }

    pub fn is_read_by(&self, effects: &Effects) -> bool {
        let (registers, cells) = (self.registers(), self.cells());
        !(effects.reads & registers).is_empty()
            || effects.copies.iter().any(|&(from, _)| registers.contains(from))
            || effects.accesses.iter().any(|access| match access.is_write {
                true => access.register.is_some_and(|stored| registers.contains(stored)),
                false => access.overlaps(&cells),
            })
    }

    /// What it holds, and its width. `None` if it is too wide for one number, or the machine has no such memory.
    pub fn pattern(&self, machine: &dyn Machine, is_big_endian: bool) -> Option<(u64, u8)> {
        let join = |(high, width): (u64, u8), (low, bits): (u64, u8)| {
            (high.unbounded_shl(bits.into()) | low, width + bits)
        };
        Some(match *self {
            Self::Register(ref parts) => {
                parts.iter().map(|&(index, bits)| (machine.register_value(index), bits)).fold((0, 0), join)
            }
            Self::Memory { address, size: 1 } => (machine.cell(address)?.cast_unsigned(), 8),
            Self::Memory { size, .. } if size > Self::WIDEST => return None,
            Self::Memory { address, size } => (0..size).try_fold((0, 0), |so_far, place| {
                let offset = if is_big_endian { place } else { size - 1 - place };
                Some(join(so_far, (machine.peek(address.checked_add(offset)?)?.into(), 8)))
            })?,
        })
    }

    /// Gives it a value. `None` if the machine refuses, perhaps after taking a part.
    pub fn assign(&self, machine: &mut dyn Machine, is_big_endian: bool, number: i64) -> Option<()> {
        match *self {
            Self::Register(ref parts) => {
                let (all, mut rest) = (machine.registers(), number.cast_unsigned());
                for &(index, bits) in parts.iter().rev() {
                    machine.set_register(all[usize::from(index)].name, rest)?;
                    rest = rest.unbounded_shr(bits.into());
                }
                Some(())
            }
            Self::Memory { address, size: 1 } => machine.set_cell(address, number),
            Self::Memory { address, size } => (0..size).try_for_each(|place| {
                let offset = if is_big_endian { size - 1 - place } else { place };
                machine.set_cell(address.checked_add(offset)?, number.unbounded_shr(8 * place) & 0xff)
            }),
        }
    }
}

//! Physical memory protection, with sixteen entries and a grain of four bytes.

use std::ops::Range;

use asmlab_core::Address;
use asmlab_risc::memory::{Access, AccessError};

use super::Mode;
use crate::isa::Xlen;

// The bits of a configuration.
const READ: u8 = 1;
const WRITE: u8 = 2;
const EXECUTE: u8 = 4;
const ALL: u8 = READ | WRITE | EXECUTE;
const MATCHING: u8 = 3 << 3;
const UP_TO: u8 = 1 << 3;
const WORD: u8 = 2 << 3;
const LOCKED: u8 = 0x80;

const ENTRIES: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Protection {
    configurations: [u8; ENTRIES],
    /// In words.
    addresses: [u64; ENTRIES],
}

impl Protection {
    /// The entries of the register `pmpcfg` with this number.
    fn entries(register: u16, xlen: Xlen) -> Range<usize> {
        4 * usize::from(register)..ENTRIES.min(4 * usize::from(register) + xlen as usize / 8)
    }

    pub(super) fn configurations(&self, register: u16, xlen: Xlen) -> u64 {
        self.configurations[Self::entries(register, xlen)]
            .iter()
            .rfold(0, |all, &byte| all << 8 | u64::from(byte))
    }

    pub(super) fn configure(&mut self, register: u16, value: u64, xlen: Xlen) {
        for (old, new) in
            self.configurations[Self::entries(register, xlen)].iter_mut().zip(value.to_le_bytes())
        {
            if *old & LOCKED == 0 {
                *old = new & (ALL | MATCHING | LOCKED) & if new & READ == 0 { !WRITE } else { !0 };
            }
        }
    }

    pub(super) fn address(&self, entry: u16) -> u64 {
        self.addresses[usize::from(entry)]
    }

    pub(super) fn set_address(&mut self, entry: u16, value: u64) {
        let entry = usize::from(entry);
        let bounds_next = self
            .configurations
            .get(entry + 1)
            .is_some_and(|next| next & (LOCKED | MATCHING) == LOCKED | UP_TO);
        if self.configurations[entry] & LOCKED == 0 && !bounds_next {
            self.addresses[entry] = value & ((1 << 54) - 1);
        }
    }

    /// The entries that are switched on, each with its addresses.
    fn active(&self) -> impl Iterator<Item = (u8, Range<u64>)> {
        (0..ENTRIES).filter(|&entry| self.configurations[entry] & MATCHING != 0).map(|entry| {
            let (configuration, address) = (self.configurations[entry], self.addresses[entry]);
            let words = match configuration & MATCHING {
                UP_TO => entry.checked_sub(1).map_or(0, |before| self.addresses[before])..address,
                WORD => address..address + 1,
                _ => address & (address + 1)..(address | (address + 1)) + 1,
            };
            (configuration, 4 * words.start..4 * words.end)
        })
    }

    /// Whether it might refuse anything. With no entry switched on it is as if it were not there.
    pub(super) fn restricts(&self, mode: Mode) -> bool {
        if mode == Mode::Machine {
            return self.configurations.iter().any(|it| it & LOCKED != 0 && it & MATCHING != 0);
        }
        let is_open = |(it, addresses): (u8, Range<u64>)| {
            it & ALL == ALL && addresses.start == 0 && addresses.end >> 32 != 0
        };
        !self.active().next().is_none_or(is_open)
    }

    pub(super) fn allows_fetch(&self, mode: Mode, address: Address, size: u64) -> bool {
        self.permits(mode, address.into()..u64::from(address) + size, EXECUTE)
    }

    pub(super) fn allows(&self, mode: Mode, access: &AccessError) -> bool {
        let start = u64::from(access.address);
        self.permits(
            mode,
            start..start + access.size as u64,
            if access.access == Access::Load { READ } else { WRITE },
        )
    }

    fn permits(&self, mode: Mode, bytes: Range<u64>, permission: u8) -> bool {
        if !self.restricts(mode) {
            return true;
        }
        match self.active().find(|(_, own)| own.start.max(bytes.start) < own.end.min(bytes.end)) {
            Some((configuration, own)) => {
                let is_exempt = mode == Mode::Machine && configuration & LOCKED == 0;
                own.start <= bytes.start
                    && bytes.end <= own.end
                    && (is_exempt || configuration & permission != 0)
            }
            None => mode == Mode::Machine,
        }
    }
}

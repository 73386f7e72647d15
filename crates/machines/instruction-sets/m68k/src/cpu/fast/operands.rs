//! An instruction under way, and its operands. Sizes and modes are constants here, so each handler has only its own code.

use super::{End, Entry, decline};
use crate::cpu::access::{Ea, sign_extend};
use crate::cpu::alu::Flags;
use crate::cpu::{A0, Cpu};
use crate::isa::Size;

pub(super) const BYTE: u8 = 0;
pub(super) const WORD: u8 = 1;
pub(super) const LONG: u8 = 2;

/// The modes. The first is either kind of register.
pub(super) const REGISTER: u8 = 0;
pub(super) const INDIRECT: u8 = 1;
pub(super) const POST_INCREMENT: u8 = 2;
pub(super) const PRE_DECREMENT: u8 = 3;
pub(super) const DISPLACED: u8 = 4;
pub(super) const INDEXED: u8 = 5;
/// Short or long.
pub(super) const ABSOLUTE: u8 = 6;
/// Displaced or indexed.
pub(super) const RELATIVE: u8 = 7;
pub(super) const IMMEDIATE: u8 = 8;

pub(super) const fn size(code: u8) -> Size {
    [Size::Byte, Size::Word, Size::Long][code as usize]
}

pub(super) struct Run<'c> {
    pub(super) cpu: &'c mut Cpu,
    pub(super) opcode: u16,
    /// The next three words.
    words: u64,
    pub(super) pc: u32,
    pub(super) cycles: u32,
    pub(super) has_jumped: bool,
}

/// An operand in memory, and the address register that it leaves with another value.
#[derive(Clone, Copy)]
pub(super) struct Located {
    pub(super) address: u32,
    moves: Option<(usize, u32)>,
}

impl<'c> Run<'c> {
    /// A handler's result, from what `work` does. Every instruction ends by fetching a word ahead.
    #[inline(always)]
    pub(super) fn with(
        cpu: &'c mut Cpu,
        entries: &[Entry],
        cycles: u64,
        words: u64,
        work: impl FnOnce(&mut Self) -> Option<()>,
    ) -> (End, u64) {
        let [Entry { address, number, .. }, next, ..] = *entries else {
            return decline(cpu, entries, cycles, words);
        };
        let (opcode, pc) = ((words >> 48) as u16, address.wrapping_add(2));
        let mut run = Self { cpu, opcode, words: words << 16, pc, cycles: 4, has_jumped: false };
        match work(&mut run) {
            None => decline(run.cpu, entries, cycles, words),
            Some(()) if run.has_jumped => (End::at(run.pc, number + 1), cycles + u64::from(run.cycles)),
            Some(()) => (next.handler)(run.cpu, &entries[1..], cycles + u64::from(run.cycles), next.words),
        }
    }

    #[inline(always)]
    pub(super) fn ea(&self) -> Ea {
        Ea(self.opcode & 0o77)
    }

    /// The number in bits 11 to 9.
    #[inline(always)]
    pub(super) fn high(&self) -> usize {
        usize::from(self.opcode >> 9 & 7)
    }

    #[inline(always)]
    pub(super) fn quick(&self) -> u32 {
        (self.high() as u32 + 7) % 8 + 1
    }

    /// The next word, sign-extended, without consuming it.
    #[inline(always)]
    pub(super) fn peek(&self) -> u32 {
        (self.words.cast_signed() >> 48) as u32
    }

    /// No handler is chosen for an instruction of more than four words.
    #[inline(always)]
    pub(super) fn fetch(&mut self) -> u32 {
        let word = self.peek();
        (self.words, self.pc, self.cycles) = (self.words << 16, self.pc.wrapping_add(2), self.cycles + 4);
        word
    }

    #[inline(always)]
    pub(super) fn immediate<const SIZE: u8>(&mut self) -> u32 {
        let long = (self.words >> 32) as u32;
        let word = self.fetch();
        if SIZE == LONG {
            self.fetch();
            return long;
        }
        word & size(SIZE).mask()
    }

    #[inline(always)]
    fn fetch_index(&mut self) -> u32 {
        let word = self.fetch();
        let index = self.cpu.registers[word as usize >> 12 & 15];
        self.cycles += 2;
        sign_extend(word, Size::Byte).wrapping_add(if word & 0x800 == 0 {
            sign_extend(index, Size::Word)
        } else {
            index
        })
    }

    #[inline(always)]
    pub(super) fn locate<const SIZE: u8, const MODE: u8>(&mut self, ea: Ea) -> Located {
        let (register, pc) = (A0 + usize::from(ea.0 & 7), self.pc);
        let (base, stride) = (self.cpu.registers[register], ea.stride(size(SIZE)));
        let (address, moved) = match MODE {
            INDIRECT => (base, None),
            POST_INCREMENT => (base, Some(base.wrapping_add(stride))),
            PRE_DECREMENT => (base.wrapping_sub(stride), Some(base.wrapping_sub(stride))),
            DISPLACED => (base.wrapping_add(self.fetch()), None),
            INDEXED => (base.wrapping_add(self.fetch_index()), None),
            ABSOLUTE => (if ea.0 & 1 == 0 { self.fetch() } else { self.immediate::<LONG>() }, None),
            _ => (pc.wrapping_add(if ea.0 & 1 == 0 { self.fetch() } else { self.fetch_index() }), None),
        };
        Located { address, moves: moved.map(|value| (register, value)) }
    }

    #[inline(always)]
    pub(super) fn settle(&mut self, located: Located) {
        if let Some((register, value)) = located.moves {
            self.cpu.registers[register] = value;
        }
    }

    #[inline(always)]
    pub(super) fn read<const SIZE: u8>(&mut self, address: u32) -> Option<u32> {
        self.cycles += if SIZE == LONG { 8 } else { 4 };
        Some(value_of::<SIZE>(self.cpu.memory.plain(address, size(SIZE))?))
    }

    #[inline(always)]
    pub(super) fn write<const SIZE: u8>(&mut self, address: u32, value: u32) -> Option<()> {
        self.cycles += if SIZE == LONG { 8 } else { 4 };
        put::<SIZE>(self.cpu.memory.plain_mut(address, size(SIZE))?, value);
        Some(())
    }

    /// The value of the usual operand.
    #[inline(always)]
    pub(super) fn load<const SIZE: u8, const MODE: u8>(&mut self) -> Option<u32> {
        match MODE {
            REGISTER => Some(self.cpu.registers[self.ea().register()] & size(SIZE).mask()),
            IMMEDIATE => Some(self.immediate::<SIZE>()),
            _ => {
                let located = self.locate::<SIZE, MODE>(self.ea());
                let value = self.read::<SIZE>(located.address)?;
                self.cycles += if MODE == PRE_DECREMENT { 2 } else { 0 };
                self.settle(located);
                Some(value)
            }
        }
    }

    /// As [`Cpu::modify`], on the usual operand.
    #[inline(always)]
    pub(super) fn modify<const SIZE: u8, const MODE: u8>(
        &mut self,
        idle: u32,
        change: impl FnOnce(&mut Flags, u32) -> u32,
    ) -> Option<()> {
        if MODE == REGISTER {
            let register = usize::from(self.opcode & 7);
            let new = change(&mut self.cpu.flags, self.cpu.registers[register] & size(SIZE).mask());
            self.cpu.set_low(register, size(SIZE), new);
            self.cycles += idle;
            return Some(());
        }
        let located = self.locate::<SIZE, MODE>(self.ea());
        let bytes = self.cpu.memory.plain_mut(located.address, size(SIZE))?;
        put::<SIZE>(bytes, change(&mut self.cpu.flags, value_of::<SIZE>(bytes)));
        self.cycles += if SIZE == LONG { 16 } else { 8 } + if MODE == PRE_DECREMENT { 2 } else { 0 };
        self.settle(located);
        Some(())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: u32) -> Option<()> {
        let located = self.locate::<LONG, PRE_DECREMENT>(Ea(7));
        self.write::<LONG>(located.address, value).map(|()| self.settle(located))
    }

    /// Goes on at an address, at the cost of one more word to refill the chip's queue.
    #[inline(always)]
    pub(super) fn jump(&mut self, target: u32) -> Option<()> {
        (self.pc, self.cycles, self.has_jumped) = (target, self.cycles + 4, true);
        (target & 1 == 0).then_some(())
    }
}

#[inline(always)]
fn value_of<const SIZE: u8>(bytes: &[u8]) -> u32 {
    match SIZE {
        BYTE => bytes[0].into(),
        WORD => u16::from_be_bytes([bytes[0], bytes[1]]).into(),
        _ => u32::from_be_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
    }
}

#[inline(always)]
fn put<const SIZE: u8>(bytes: &mut [u8], value: u32) {
    match bytes {
        [a, b, c, d] if SIZE == LONG => [*a, *b, *c, *d] = value.to_be_bytes(),
        [a, b] if SIZE == WORD => [*a, *b] = (value as u16).to_be_bytes(),
        _ => bytes[0] = value as u8,
    }
}

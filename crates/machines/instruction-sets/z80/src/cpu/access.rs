//! How instructions reach memory and registers.

use super::run::Run;

// The numbers of the register pairs in opcodes.
pub(super) const BC: u8 = 0;
pub(super) const DE: u8 = 1;
pub(super) const HL: u8 = 2;

impl<const INTEL: bool> Run<'_, '_, INTEL> {
    #[inline(always)]
    pub(super) fn latch(&mut self, address: u16) {
        if !INTEL {
            self.cpu.state.wz = address;
        }
    }

    #[inline(always)]
    pub(super) fn read(&self, address: u16) -> u8 {
        self.cpu.memory[usize::from(address)]
    }

    #[inline(always)]
    pub(super) fn write(&mut self, address: u16, value: u8) {
        self.cpu.memory[usize::from(address)] = value;
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self) -> u8 {
        let byte = self.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub(super) fn fetch_word(&mut self) -> u16 {
        let word = self.cpu.word(self.pc);
        self.pc = self.pc.wrapping_add(2);
        word
    }

    /// Fetches the address of a word, and leaves the latch as an access to that word does.
    #[inline(always)]
    pub(super) fn fetch_address(&mut self) -> u16 {
        let address = self.fetch_word();
        self.latch(address.wrapping_add(1));
        address
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: u16) {
        let sp = self.cpu.state.sp.wrapping_sub(2);
        self.cpu.state.sp = sp;
        self.cpu.set_word(sp, value);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> u16 {
        let sp = self.cpu.state.sp;
        self.cpu.state.sp = sp.wrapping_add(2);
        self.cpu.word(sp)
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, target: u16) {
        self.pc = target;
        self.latch(target);
    }

    /// BC, DE, HL or SP, by its number in opcodes. `index` chooses IX or IY in place of HL.
    #[inline(always)]
    pub(super) fn pair(&self, number: u8, index: Option<usize>) -> u16 {
        match (number & 3, index) {
            (HL, Some(index)) => self.cpu.state.index[index],
            (3, _) => self.cpu.state.sp,
            (pair, _) => {
                let halves = &self.cpu.burst.halves[pair.into()..];
                u16::from(halves[0]) << 8 | u16::from(halves[3])
            }
        }
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, number: u8, index: Option<usize>, value: u16) {
        match (number & 3, index) {
            (HL, Some(index)) => self.cpu.state.index[index] = value,
            (3, _) => self.cpu.state.sp = value,
            (pair, _) => {
                let halves = &mut self.cpu.burst.halves[pair.into()..];
                (halves[0], halves[3]) = ((value >> 8) as u8, value as u8);
            }
        }
    }

    #[inline(always)]
    pub(super) fn hl(&self) -> u16 {
        self.pair(HL, None)
    }

    #[inline(always)]
    pub(super) fn bc(&self) -> u16 {
        self.pair(BC, None)
    }

    /// Adds to a pair, and returns the sum.
    #[inline(always)]
    pub(super) fn add_to(&mut self, pair: u8, addend: u16) -> u16 {
        let sum = self.pair(pair, None).wrapping_add(addend);
        self.set_pair(pair, None, sum);
        sum
    }

    /// Counts B down, and returns whether it has yet to reach 0.
    #[inline(always)]
    pub(super) fn count_down(&mut self) -> bool {
        let b = &mut self.cpu.burst.halves[0];
        *b = b.wrapping_sub(1);
        *b != 0
    }

    /// B, C, D, E, H, L, the byte at `address`, or A, by its number in opcodes.
    #[inline(always)]
    pub(super) fn operand(&self, number: u8, index: Option<usize>, address: u16) -> u8 {
        match number & 7 {
            6 => self.read(address),
            7 => self.a,
            half => self.pair(half / 2, index).to_be_bytes()[usize::from(half % 2)],
        }
    }

    #[inline(always)]
    pub(super) fn set_operand(&mut self, number: u8, index: Option<usize>, address: u16, value: u8) {
        match number & 7 {
            6 => self.write(address, value),
            7 => self.a = value,
            half if half < 4 || index.is_none() => {
                self.cpu.burst.halves[usize::from(half / 2 + half % 2 * 3)] = value
            }
            half => {
                let (old, value) = (self.pair(half / 2, index), u16::from(value));
                let new = if half % 2 == 0 { old & 0xff | value << 8 } else { old & 0xff00 | value };
                self.set_pair(half / 2, index, new);
            }
        }
    }
}

//! The bus and the addressing modes.
//!
//! What a failed access leaves in the address register and stacks as the PC depends on how far the chip's
//! microcode had got. The adjustments on the paths of failure, here and in the instructions, follow it.

use super::memory::ADDRESS_MASK;
use super::{A0, Abort, Access, Attempt, Cause, Cpu, Reason, SP};
use crate::isa::Size;
use crate::protection::Protection;

/// The mode of an effective address, or for those without a register its whole field.
pub(super) mod mode {
    pub const ADDRESS: u16 = 1;
    pub const INDIRECT: u16 = 2;
    pub const POST_INCREMENT: u16 = 3;
    pub const PRE_DECREMENT: u16 = 4;
    pub const DISPLACED: u16 = 5;
    pub const INDEXED: u16 = 6;
    pub const SHORT: u16 = 0o70;
    pub const LONG: u16 = 0o71;
    pub const PC_DISPLACED: u16 = 0o72;
    pub const PC_INDEXED: u16 = 0o73;
    pub const IMMEDIATE: u16 = 0o74;
}

/// An effective address as an instruction holds it, in six bits.
#[derive(Clone, Copy)]
pub(super) struct Ea(pub u16);

impl Ea {
    #[inline(always)]
    pub fn mode(self) -> u16 {
        if self.0 < mode::SHORT { self.0 >> 3 } else { self.0 }
    }

    /// The place in `Cpu::registers` of the register that it is, if it is one.
    #[inline(always)]
    pub fn register(self) -> usize {
        usize::from(self.0 & 15)
    }

    /// The place in `Cpu::registers` of the address register that it uses.
    #[inline(always)]
    pub fn base(self) -> usize {
        A0 + usize::from(self.0 & 7)
    }

    #[inline(always)]
    pub fn is_register(self) -> bool {
        self.0 < 16
    }

    #[inline(always)]
    pub fn is_memory(self) -> bool {
        !self.is_register() && self.0 != mode::IMMEDIATE
    }

    #[inline(always)]
    pub fn is_indexed(self) -> bool {
        matches!(self.mode(), mode::INDEXED | mode::PC_INDEXED)
    }

    /// The cycles that `jmp` and `jsr` save in this mode, because the last word of the address is already in the
    /// prefetch queue and is not replaced.
    #[inline(always)]
    pub fn cycles_from_queue(self) -> u32 {
        match self.mode() {
            mode::DISPLACED | mode::PC_DISPLACED | mode::SHORT => 2,
            mode::LONG => 4,
            _ => 0,
        }
    }

    /// How far `(An)+` and `-(An)` move. The stack pointer stays even.
    #[inline(always)]
    pub fn stride(self, size: Size) -> u32 {
        if size == Size::Byte && self.base() == SP { 2 } else { size.bytes() }
    }
}

#[inline(always)]
pub(super) fn sign_extend(value: u32, size: Size) -> u32 {
    let unused = 32 - size.bits();
    ((value << unused).cast_signed() >> unused).cast_unsigned()
}

impl Cpu {
    /// The next word of the instruction.
    #[inline]
    pub(super) fn fetch(&mut self) -> u32 {
        let word = self.memory.word(self.pc);
        self.pc = self.pc.wrapping_add(2);
        self.cycles += 4;
        word.into()
    }

    #[inline]
    pub(super) fn fetch_signed(&mut self) -> u32 {
        sign_extend(self.fetch(), Size::Word)
    }

    #[inline]
    pub(super) fn immediate(&mut self, size: Size) -> u32 {
        let word = self.fetch();
        if size == Size::Long { word << 16 | self.fetch() } else { word & size.mask() }
    }

    #[inline]
    pub(super) fn read(&mut self, address: u32, size: Size) -> Attempt<u32> {
        if self.needs_check(address, size) {
            self.check(Access { address, size, is_write: false, is_fetch: false, is_in_program: false })?;
        }
        self.cycles += if size == Size::Long { 8 } else { 4 };
        Ok(match size {
            Size::Byte => self.memory.byte(address).into(),
            Size::Word => self.memory.word(address).into(),
            Size::Long => self.memory.long(address),
        })
    }

    pub(super) fn write(&mut self, address: u32, size: Size, value: u32) -> Attempt {
        let access = || Access { address, size, is_write: true, is_fetch: false, is_in_program: false };
        if !self.needs_check(address, size) || self.check(access())? {
            match size {
                Size::Byte => self.memory.set_byte(address, value as u8),
                Size::Word => self.memory.set_word(address, value as u16),
                Size::Long => self.memory.set_long(address, value),
            }
        }
        self.cycles += if size == Size::Long { 8 } else { 4 };
        Ok(())
    }

    #[inline(always)]
    pub(super) fn needs_check(&self, address: u32, size: Size) -> bool {
        address & u32::from(size != Size::Byte) != 0 || self.memory.is_guarded()
    }

    /// Raises an address error or a bus error if the access is not allowed. Otherwise returns whether it takes
    /// effect, which a write to ROM does not.
    #[cold]
    fn check(&mut self, access: Access) -> Attempt<bool> {
        let Access { address, size, is_write, .. } = access;
        if size != Size::Byte && address & 1 != 0 {
            return Err(self.raise(Cause::AddressError(access)));
        }
        match self.memory.obstacle(address, size.bytes(), is_write, self.is_supervisor()) {
            None => {
                match address & ADDRESS_MASK {
                    _ if access.is_fetch => {}
                    address if is_write => self.observer.wrote(address, size.bytes() as usize),
                    address => self.observer.read(address, size.bytes() as usize),
                }
                Ok(true)
            }
            Some(Protection::Rom) => Ok(false),
            Some(protection) => Err(self.raise(Cause::BusError(access, protection))),
        }
    }

    #[inline(always)]
    pub(super) fn check_fetch(&mut self, address: u32) -> Attempt {
        let size = Size::Word;
        if self.needs_check(address, size) {
            self.check(Access { address, size, is_write: false, is_fetch: true, is_in_program: true })?;
        }
        Ok(())
    }

    /// Adjusts the PC that the exception for a failed access will push on the stack.
    #[cold]
    pub(super) fn skew(&mut self, bytes: i32) -> Abort {
        self.pc = self.pc.wrapping_add_signed(bytes);
        Abort
    }

    /// Notes that a failed read was in program space, if its mode is relative to the PC.
    #[cold]
    pub(super) fn note_space(&mut self, ea: Ea) {
        if let Reason::Exception(exception) = &mut self.aborted_by
            && let Cause::AddressError(access) | Cause::BusError(access, _) = &mut exception.cause
        {
            access.is_in_program = matches!(ea.0, mode::PC_DISPLACED | mode::PC_INDEXED);
        }
    }

    pub(super) fn push(&mut self, size: Size, value: u32) -> Attempt {
        self.registers[SP] = self.registers[SP].wrapping_sub(size.bytes());
        self.write(self.registers[SP], size, value)
    }

    pub(super) fn pop(&mut self, size: Size) -> Attempt<u32> {
        let value = self.read(self.registers[SP], size)?;
        self.advance(SP, size.bytes());
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, register: usize, bytes: u32) {
        self.registers[register] = self.registers[register].wrapping_add(bytes);
    }

    /// Changes as much of a register as the size covers.
    #[inline(always)]
    pub(super) fn set_low(&mut self, register: usize, size: Size, value: u32) {
        self.registers[register] = self.registers[register] & !size.mask() | value & size.mask();
    }

    /// The address that a mode means. `(An)+` and `-(An)` give An as it is.
    #[inline]
    pub(super) fn address(&mut self, ea: Ea) -> u32 {
        let (base, pc) = (self.registers[ea.base()], self.pc);
        match ea.mode() {
            ..mode::DISPLACED => base,
            mode::DISPLACED => base.wrapping_add(self.fetch_signed()),
            mode::INDEXED => base.wrapping_add(self.fetch_index()),
            mode::SHORT => self.fetch_signed(),
            mode::LONG => self.immediate(Size::Long),
            mode::PC_DISPLACED => pc.wrapping_add(self.fetch_signed()),
            _ => pc.wrapping_add(self.fetch_index()),
        }
    }

    fn fetch_index(&mut self) -> u32 {
        let word = self.fetch();
        let index = self.registers[word as usize >> 12 & 15];
        let index = if word & 0x800 == 0 { sign_extend(index, Size::Word) } else { index };
        self.cycles += 2;
        index.wrapping_add(sign_extend(word, Size::Byte))
    }

    /// The value of an operand.
    #[inline(always)]
    pub(super) fn load(&mut self, ea: Ea, size: Size) -> Attempt<u32> {
        if ea.is_register() {
            return Ok(self.registers[ea.register()] & size.mask());
        }
        self.load_from_memory(ea, size)
    }

    #[inline(never)]
    fn load_from_memory(&mut self, ea: Ea, size: Size) -> Attempt<u32> {
        if ea.0 == mode::IMMEDIATE {
            return Ok(self.immediate(size));
        }
        let address = self.locate(ea, size);
        self.read(address, size).map_err(|Abort| self.fail_operand(ea, size))
    }

    /// The address of an operand in memory, and its value.
    #[inline(never)]
    pub(super) fn load_in_place(&mut self, ea: Ea, size: Size) -> Attempt<(u32, u32)> {
        let address = self.locate(ea, size);
        Ok((address, self.read(address, size).map_err(|Abort| self.fail_operand(ea, size))?))
    }

    /// The address of an operand that is about to be read, with its register moved on.
    #[inline(always)]
    fn locate(&mut self, ea: Ea, size: Size) -> u32 {
        let base = self.registers[ea.base()];
        match ea.0 >> 3 {
            mode::INDIRECT => base,
            mode::POST_INCREMENT => {
                self.advance(ea.base(), ea.stride(size));
                base
            }
            mode::PRE_DECREMENT => {
                self.cycles += 2;
                self.advance(ea.base(), ea.stride(size).wrapping_neg());
                self.registers[ea.base()]
            }
            _ => self.address(ea),
        }
    }

    #[cold]
    fn fail_operand(&mut self, ea: Ea, size: Size) -> Abort {
        self.note_space(ea);
        match ea.mode() {
            mode::POST_INCREMENT if size == Size::Long => {
                self.advance(ea.base(), 4u32.wrapping_neg());
                Abort
            }
            mode::PRE_DECREMENT if size != Size::Long => self.skew(2),
            mode::DISPLACED | mode::INDEXED | mode::PC_DISPLACED | mode::PC_INDEXED => self.skew(-2),
            _ => Abort,
        }
    }

    /// Replaces a data register or memory with what `change` makes of it. `idle` cycles are added for a
    /// register alone: with memory they are hidden behind the bus.
    #[inline(always)]
    pub(super) fn modify(
        &mut self,
        ea: Ea,
        size: Size,
        idle: u64,
        change: impl FnOnce(&mut Self, u32) -> u32,
    ) -> Attempt {
        let (address, old) = match ea.is_register() {
            true => (0, self.registers[ea.register()] & size.mask()),
            false => self.load_in_place(ea, size)?,
        };
        let new = change(self, old);
        if !ea.is_register() {
            return self.write(address, size, new);
        }
        self.set_low(ea.register(), size, new);
        self.cycles += idle;
        Ok(())
    }
}

//! One instruction. The cycles added here are the idle ones; accesses and the run loop count the rest.

use super::access::{Ea, mode, sign_extend};
use super::alu::Flags;
use super::{A0, Attempt, Cause, Cpu, Reason, SP};
use crate::isa::Size::{Byte, Long, Word};
use crate::isa::{Op, Size, destination_field};

impl Cpu {
    #[inline(always)]
    pub(super) fn execute(&mut self, op: Op, size: Size, opcode: u16) -> Attempt {
        let ea = Ea(opcode & 0o77);
        // The data register in bits 11 to 9.
        let dn = usize::from(opcode >> 9 & 7);
        let if_long = |cycles: u64| if size == Long { cycles } else { 0 };
        let quick = || (dn as u32 + 7) % 8 + 1;
        match op {
            Op::Move => {
                let value = self.load(ea, size)?;
                if opcode & 0o700 != 0 {
                    return self.move_to_memory(ea, Ea(destination_field(opcode)), size, value);
                }
                self.flags.test(size, value);
                self.set_low(dn, size, value);
            }
            Op::Movea => self.registers[A0 + dn] = sign_extend(self.load(ea, size)?, size),
            Op::Moveq => self.registers[dn] = self.flags.test(Long, sign_extend(opcode.into(), Byte)),
            Op::MoveToCcr | Op::MoveToSr => self.move_to_status(ea, op == Op::MoveToSr)?,
            Op::MoveFromSr => self.modify(ea, Word, 2, |cpu, _| cpu.sr().into())?,
            Op::MoveUsp => self.move_usp(opcode)?,
            Op::StoreMultiple => self.store_multiple(ea, size)?,
            Op::LoadMultiple => self.load_multiple(ea, size)?,
            Op::Movep => self.move_peripheral(opcode, size)?,
            Op::Lea => self.registers[A0 + dn] = self.address_alone(ea),
            Op::Pea => {
                let address = self.address_alone(ea);
                self.push(Long, address)?;
            }
            Op::Exg => {
                let first = if opcode & 0xf8 == 0x48 { A0 + dn } else { dn };
                self.registers.swap(first, ea.register());
                self.cycles += 2;
            }
            Op::Swap => {
                let register = &mut self.registers[ea.register()];
                *register = self.flags.test(Long, register.rotate_left(16));
            }
            Op::Ext => {
                let value =
                    sign_extend(self.registers[ea.register()], if size == Long { Word } else { Byte });
                self.flags.test(size, value);
                self.set_low(ea.register(), size, value);
            }
            Op::Link => {
                let frame_size = self.fetch_signed();
                self.push(Long, self.registers[ea.base()])?;
                self.registers[ea.base()] = self.registers[SP];
                self.advance(SP, frame_size);
            }
            Op::Unlk => {
                let frame = self.registers[ea.base()];
                let saved = self.read(frame, Long).map_err(|_| self.skew(2))?;
                self.registers[SP] = frame.wrapping_add(4);
                self.registers[ea.base()] = saved;
            }

            Op::AddToRegister => self.combine_into_register(ea, dn, size, Flags::add)?,
            Op::SubFromRegister => self.combine_into_register(ea, dn, size, Flags::subtract)?,
            Op::AndToRegister => self.combine_into_register(ea, dn, size, and)?,
            Op::OrToRegister => self.combine_into_register(ea, dn, size, or)?,
            Op::AddToMemory => self.combine(ea, size, self.registers[dn], Flags::add)?,
            Op::SubFromMemory => self.combine(ea, size, self.registers[dn], Flags::subtract)?,
            Op::AndToMemory => self.combine(ea, size, self.registers[dn], and)?,
            Op::OrToMemory => self.combine(ea, size, self.registers[dn], or)?,
            Op::Eor => self.combine(ea, size, self.registers[dn], eor)?,
            Op::Addi => self.combine_immediate(ea, size, Flags::add)?,
            Op::Subi => self.combine_immediate(ea, size, Flags::subtract)?,
            Op::Andi => self.combine_immediate(ea, size, and)?,
            Op::Ori => self.combine_immediate(ea, size, or)?,
            Op::Eori => self.combine_immediate(ea, size, eor)?,
            Op::Addq | Op::Subq if ea.0 >> 3 == mode::ADDRESS => {
                self.advance(ea.base(), if op == Op::Addq { quick() } else { quick().wrapping_neg() });
                self.cycles += 4;
            }
            Op::Addq => self.combine(ea, size, quick(), Flags::add)?,
            Op::Subq => self.combine(ea, size, quick(), Flags::subtract)?,
            Op::Adda | Op::Suba => {
                let value = sign_extend(self.load(ea, size)?, size);
                self.advance(A0 + dn, if op == Op::Adda { value } else { value.wrapping_neg() });
                self.cycles += if size == Long && ea.is_memory() { 2 } else { 4 };
            }
            Op::Addx => self.combine_extended(opcode, size, if_long(4), Flags::add_extended)?,
            Op::Subx => self.combine_extended(opcode, size, if_long(4), Flags::subtract_extended)?,
            Op::Abcd => self.combine_extended(opcode, size, 2, Flags::add_decimal)?,
            Op::Sbcd => self.combine_extended(opcode, size, 2, Flags::subtract_decimal)?,
            Op::Clr => self.modify(ea, size, if_long(2), |cpu, _| cpu.flags.test(size, 0))?,
            Op::Not => self.modify(ea, size, if_long(2), |cpu, old| cpu.flags.test(size, !old))?,
            Op::Neg => self.modify(ea, size, if_long(2), |cpu, old| cpu.flags.subtract(size, 0, old))?,
            Op::Negx => self.negate_extended(ea, size, if_long(2), Flags::subtract_extended)?,
            Op::Nbcd => self.negate_extended(ea, size, 2, Flags::subtract_decimal)?,
            Op::Mulu | Op::Muls => self.multiply(ea, dn, op == Op::Muls)?,
            Op::Divu | Op::Divs => self.divide(ea, dn, op == Op::Divs)?,
            Op::LogicOnStatus => self.combine_status(opcode, size)?,

            Op::Cmp => {
                let value = self.load(ea, size)?;
                self.flags.compare(size, self.registers[dn], value);
                self.cycles += if_long(2);
            }
            Op::Cmpa => {
                let value = sign_extend(self.load(ea, size)?, size);
                self.flags.compare(Long, self.registers[A0 + dn], value);
                self.cycles += 2;
            }
            Op::Cmpi => {
                let (number, value) = (self.immediate(size), self.load(ea, size)?);
                self.flags.compare(size, value, number);
                self.cycles += if ea.is_register() { if_long(2) } else { 0 };
            }
            Op::Cmpm => self.compare_memory(opcode, size)?,
            Op::Tst => {
                let value = self.load(ea, size)?;
                self.flags.test(size, value);
            }
            Op::Tas => {
                self.modify(ea, Byte, 0, |cpu, old| cpu.flags.test(Byte, old) | 0x80)?;
                self.cycles += if ea.is_register() { 0 } else { 2 };
            }
            Op::Scc => {
                let holds = self.flags.satisfy(opcode);
                self.modify(ea, Byte, if holds { 2 } else { 0 }, |_, _| if holds { 0xff } else { 0 })?;
            }

            Op::ShiftRegister => {
                let count = if opcode & 0x20 == 0 { quick() } else { self.registers[dn] & 63 };
                let register = usize::from(opcode & 7);
                let value = self.registers[register] & size.mask();
                let result = self.flags.shift(opcode >> 3, opcode & 0x100 != 0, size, value, count);
                self.set_low(register, size, result);
                self.cycles += 2 + if_long(2) + 2 * u64::from(count);
            }
            Op::ShiftMemory => self.shift_memory(opcode)?,
            Op::Bit => self.operate_on_bit(opcode, size)?,
            Op::BitField if self.options.has_bit_fields => self.operate_on_field(opcode)?,

            Op::Branch => self.branch(opcode, size)?,
            Op::Bsr => self.branch_to_subroutine(opcode, size)?,
            Op::Dbcc => self.count_and_branch(opcode)?,
            Op::Jmp | Op::Jsr => self.jump_to(ea, op == Op::Jsr)?,
            Op::Rts => {
                let target = self.pop(Long)?;
                self.jump(target)?;
            }
            Op::Rtr | Op::Rte => self.return_with_status(op == Op::Rte)?,
            Op::Trap if opcode & 15 == 15 && self.options.has_tasks => return Err(self.abort(Reason::Task)),
            Op::Trap => return Err(self.raise(Cause::Trap(opcode as u8 & 15))),
            Op::Trapv if self.flags.v => return Err(self.raise(Cause::Overflow)),
            Op::Trapv | Op::Nop => {}
            Op::Chk => self.check_bounds(ea, dn)?,
            Op::Reset => {
                self.require_supervisor()?;
                self.cycles += 128;
            }
            Op::Stop => self.stop()?,
            Op::Illegal | Op::BitField => return Err(self.reject(opcode)),
        }
        Ok(())
    }

    /// `<ea>,Dn`.
    #[inline(always)]
    fn combine_into_register(&mut self, ea: Ea, dn: usize, size: Size, operation: impl Operation) -> Attempt {
        let value = self.load(ea, size)?;
        let result = operation(&mut self.flags, size, self.registers[dn], value);
        self.set_low(dn, size, result);
        if size == Long {
            self.cycles += if ea.is_memory() { 2 } else { 4 };
        }
        Ok(())
    }

    /// `value,<ea>`.
    #[inline(always)]
    fn combine(&mut self, ea: Ea, size: Size, value: u32, operation: impl Operation) -> Attempt {
        let idle = if size == Long { 4 } else { 0 };
        self.modify(ea, size, idle, |cpu, old| operation(&mut cpu.flags, size, old, value))
    }

    /// `#n,<ea>`.
    #[inline(always)]
    fn combine_immediate(&mut self, ea: Ea, size: Size, operation: impl Operation) -> Attempt {
        let value = self.immediate(size);
        self.combine(ea, size, value, operation)
    }
}

/// Makes a result and flags from a destination and a source. Bits beyond the size mean nothing.
trait Operation: FnOnce(&mut Flags, Size, u32, u32) -> u32 {}

impl<F: FnOnce(&mut Flags, Size, u32, u32) -> u32> Operation for F {}

#[inline(always)]
fn and(flags: &mut Flags, size: Size, left: u32, right: u32) -> u32 {
    flags.test(size, left & right)
}

#[inline(always)]
fn or(flags: &mut Flags, size: Size, left: u32, right: u32) -> u32 {
    flags.test(size, left | right)
}

#[inline(always)]
fn eor(flags: &mut Flags, size: Size, left: u32, right: u32) -> u32 {
    flags.test(size, left ^ right)
}

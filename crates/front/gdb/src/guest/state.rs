//! Registers and memory.

use std::num::NonZeroUsize;

use asmlab_core::{Address, Subject};
use asmlab_elf::Original;
use gdbstub::arch::{Arch, RegId, Registers};
use gdbstub::target::ext::base::single_register_access::{SingleRegisterAccess, SingleRegisterAccessOps};
use gdbstub::target::ext::base::singlethread::{SingleThreadBase, SingleThreadResumeOps};
use gdbstub::target::{TargetError, TargetResult};

use super::Guest;

/// The protocol's numbers for `EFAULT` and `EINVAL`.
const BAD_ADDRESS: TargetError<std::io::Error> = TargetError::Errno(14);
pub(super) const INVALID: TargetError<std::io::Error> = TargetError::Errno(22);

/// Whichever processor the target description names.
pub(crate) enum AnyProcessor {}

impl Arch for AnyProcessor {
    type Usize = u64;
    type Registers = RegisterBytes;
    type BreakpointKind = usize;
    type RegId = RegisterNumber;
}

/// All the registers, as they go over the wire.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RegisterBytes {
    pc: u64,
    bytes: Vec<u8>,
}

impl Registers for RegisterBytes {
    type ProgramCounter = u64;

    fn pc(&self) -> u64 {
        self.pc
    }

    fn gdb_serialize(&self, write_byte: impl FnMut(Option<u8>)) {
        self.bytes.iter().copied().map(Some).for_each(write_byte);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        self.bytes = bytes.to_vec();
        Ok(())
    }
}

#[derive(Debug)]
pub(crate) struct RegisterNumber(usize);

impl RegId for RegisterNumber {
    fn from_raw_id(number: usize) -> Option<(Self, Option<NonZeroUsize>)> {
        Some((Self(number), None))
    }
}

impl Guest<'_> {
    /// The low bytes of a number, in the machine's order.
    fn bytes_of(&self, number: u64, count: usize) -> Vec<u8> {
        let mut bytes = number.to_le_bytes()[..count].to_vec();
        if self.debugger.target().facts().is_big_endian {
            bytes.reverse();
        }
        bytes
    }

    fn number_in(&self, bytes: &[u8]) -> u64 {
        let join = |high: u64, &byte: &u8| high << 8 | u64::from(byte);
        match self.debugger.target().facts().is_big_endian {
            true => bytes.iter().fold(0, join),
            false => bytes.iter().rfold(0, join),
        }
    }

    /// A linked program has rules of its own for its frames, and so no table.
    fn frame_table_word(&self, address: u64) -> Option<Option<Address>> {
        let is_assembled = self.debugger.program().own.get::<Original>().is_none();
        self.processor
            .unwinding
            .word_at(self.debugger.calls(), address.try_into().ok().filter(|_| is_assembled)?)
    }

    /// The bytes from an address on, as far as there is memory.
    fn memory(&self, start: u64) -> impl Iterator<Item = u8> {
        (start..=Address::MAX.into()).map_while(|address| self.debugger.machine().peek(address as Address))
    }
}

impl SingleThreadBase for Guest<'_> {
    fn read_registers(&mut self, registers: &mut RegisterBytes) -> TargetResult<(), Self> {
        let own = self.debugger.machine().registers();
        let bytes = self.processor.registers.iter().flat_map(|it| self.bytes_of(it.value(&own), it.bytes));
        *registers = RegisterBytes { pc: self.debugger.machine().pc().into(), bytes: bytes.collect() };
        Ok(())
    }

    fn write_registers(&mut self, registers: &RegisterBytes) -> TargetResult<(), Self> {
        let mut old = RegisterBytes::default();
        self.read_registers(&mut old)?;
        if old.bytes.len() != registers.bytes.len() {
            return Err(INVALID);
        }
        let mut place = 0..0;
        for number in 0..self.processor.registers.len() {
            place = place.end..place.end + self.processor.registers[number].bytes;
            // One register may be part of another, so the old value of either would undo a change.
            if old.bytes[place.clone()] != registers.bytes[place.clone()] {
                self.write_register((), RegisterNumber(number), &registers.bytes[place.clone()])?;
            }
        }
        Ok(())
    }

    fn read_addrs(&mut self, start: u64, data: &mut [u8]) -> TargetResult<usize, Self> {
        if let Some(word) = self.frame_table_word(start).filter(|_| data.len() == 4) {
            data.copy_from_slice(&self.bytes_of(word.ok_or(BAD_ADDRESS)?.into(), 4));
            return Ok(data.len());
        }
        let count = data.iter_mut().zip(self.memory(start)).map(|(place, byte)| *place = byte).count();
        if count == 0 {
            return Err(BAD_ADDRESS);
        }
        if data.len() == 4 && self.processor.delay_slots.hides(self.debugger, start as Address) {
            data.fill(0);
        }
        Ok(count)
    }

    fn write_addrs(&mut self, start: u64, data: &[u8]) -> TargetResult<(), Self> {
        let old: Vec<u8> = self.memory(start).take(data.len()).collect();
        if old.len() < data.len() {
            return Err(BAD_ADDRESS);
        }
        let width = Subject::WIDEST as usize;
        for (index, (new, old)) in data.chunks(width).zip(old.chunks(width)).enumerate() {
            // An edit drops the future, so none is made in vain.
            if new != old {
                let address = start as Address + (index * width) as Address;
                let number = self.number_in(new).cast_signed();
                self.debugger
                    .edit(&Subject::Memory { address, size: new.len() as u32 }, number)
                    .or(Err(BAD_ADDRESS))?;
            }
        }
        Ok(())
    }

    fn support_single_register_access(&mut self) -> Option<SingleRegisterAccessOps<'_, (), Self>> {
        Some(self)
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

impl SingleRegisterAccess<()> for Guest<'_> {
    fn read_register(
        &mut self,
        _: (),
        number: RegisterNumber,
        buffer: &mut [u8],
    ) -> TargetResult<usize, Self> {
        let register = self.processor.registers.get(number.0).ok_or(INVALID)?;
        let bytes = self.bytes_of(register.value(&self.debugger.machine().registers()), register.bytes);
        buffer.get_mut(..bytes.len()).ok_or(INVALID)?.copy_from_slice(&bytes);
        Ok(bytes.len())
    }

    fn write_register(&mut self, _: (), number: RegisterNumber, bytes: &[u8]) -> TargetResult<(), Self> {
        let register =
            self.processor.registers.get(number.0).filter(|it| it.bytes == bytes.len()).ok_or(INVALID)?;
        let (own, value) = (self.debugger.machine().registers(), self.number_in(bytes));
        if register.value(&own) == value {
            return Ok(());
        }
        let (subject, number) = register.edit(&own, value).ok_or(INVALID)?;
        self.debugger.edit(&subject, number).or(Err(INVALID))
    }
}

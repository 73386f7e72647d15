//! From a frame to its caller's, by the compiler's tables or else by the function's prologue.

use std::ops::Range;

use asmlab_core::{Address, Executable, Machine, Program};
use asmlab_declarations::{Abi, Declarations, RegisterNumber};
use gimli::{
    BaseAddresses, CfaRule, CieOrFde, DebugFrame, EhFrame, EndianSlice, RegisterRule, UnwindContext,
    UnwindOffset, UnwindSection,
};

use super::DebugInfo;
use crate::read::Bytes;
use crate::{ElfFile, Header};

#[derive(Clone)]
pub(super) struct Unwound {
    /// The next instruction in the innermost frame, and an address within the call in the others.
    pub(super) address: Address,
    /// The stack pointer from before its call.
    pub(super) base: Option<u64>,
    pub(super) registers: [Option<u64>; Abi::REGISTERS],
    pub(super) is_innermost: bool,
    shape: Shape,
}

/// A function's frame, at one place in its code.
#[derive(Clone)]
pub(super) struct Shape {
    /// The register and the offset that give [`Unwound::base`].
    pub(super) base: (RegisterNumber, i64),
    /// Where the caller's registers are kept.
    pub(super) saved: Vec<(RegisterNumber, RegisterRule<usize>)>,
    pub(super) return_address: RegisterNumber,
}

/// The sections that describe frames.
#[derive(Default)]
pub(super) struct Tables {
    debug_frame: Vec<u8>,
    eh_frame: Vec<u8>,
    bases: BaseAddresses,
    /// The code that each description is for, by address, with whether it is in `eh_frame` and its offset.
    index: Vec<(Range<u64>, bool, usize)>,
}

impl Tables {
    pub(super) fn read(file: &ElfFile) -> Self {
        let [debug_frame, eh_frame] = [".debug_frame", ".eh_frame"].map(|name| file.bytes_of(name).to_vec());
        let bases = BaseAddresses::default().set_eh_frame(file.address_of(".eh_frame"));
        let tables = Self { debug_frame, eh_frame, bases, index: Vec::new() };
        let (debug_frame, eh_frame) = tables.sections(file.header);
        let mut index = [tables.list(&debug_frame, false), tables.list(&eh_frame, true)].concat();
        index.sort_by_key(|(code, ..)| code.start);
        Self { index, ..tables }
    }

    fn sections(&self, header: Header) -> (DebugFrame<Bytes<'_>>, EhFrame<Bytes<'_>>) {
        let mut debug_frame = DebugFrame::from(EndianSlice::new(&self.debug_frame, header.endian()));
        let mut eh_frame = EhFrame::from(EndianSlice::new(&self.eh_frame, header.endian()));
        let size = header.address_size();
        debug_frame.set_address_size(size);
        eh_frame.set_address_size(size);
        (debug_frame, eh_frame)
    }

    fn list<'b, S: UnwindSection<Bytes<'b>>>(
        &self,
        section: &S,
        is_eh: bool,
    ) -> Vec<(Range<u64>, bool, usize)> {
        let mut entries = section.entries(&self.bases);
        let described = std::iter::from_fn(|| entries.next().ok()?).filter_map(|entry| {
            let CieOrFde::Fde(partial) = entry else { return None };
            let whole = partial.parse(S::cie_from_offset).ok()?;
            Some((whole.initial_address()..whole.end_address(), is_eh, whole.offset()))
        });
        described.collect()
    }

    fn shape_at(&self, address: u64, header: Header) -> Option<Shape> {
        let after = self.index.partition_point(|(code, ..)| code.start <= address);
        let &(_, is_eh, offset) = self.index[..after].last().filter(|(code, ..)| code.contains(&address))?;
        let (debug_frame, eh_frame) = self.sections(header);
        if is_eh {
            self.shape_in(&eh_frame, offset, address)
        } else {
            self.shape_in(&debug_frame, offset, address)
        }
    }

    fn shape_in<'b, S: UnwindSection<Bytes<'b>>>(
        &self,
        section: &S,
        offset: usize,
        address: u64,
    ) -> Option<Shape>
    where
        S::Offset: UnwindOffset<usize>,
    {
        let entry = section.fde_from_offset(&self.bases, offset.into(), S::cie_from_offset).ok()?;
        let mut context = UnwindContext::new();
        let row = entry.unwind_info_for_address(section, &self.bases, &mut context, address).ok()?;
        let CfaRule::RegisterAndOffset { register, offset } = row.cfa() else { return None };
        Some(Shape {
            base: (register.0, *offset),
            saved: row.registers().map(|(register, rule)| (register.0, rule.clone())).collect(),
            return_address: entry.cie().return_address_register().0,
        })
    }
}

impl Unwound {
    fn register(&self, number: RegisterNumber) -> Option<u64> {
        *self.registers.get(usize::from(number))?
    }
}

impl DebugInfo {
    /// The frames from the inside out. In a damaged stack they may not end.
    pub(super) fn unwind(&self, program: &Program, machine: &dyn Machine) -> impl Iterator<Item = Unwound> {
        let value =
            |number| Some(machine.register_value(self.register_index(number as RegisterNumber, machine)?));
        let mut last: Option<Unwound> = None;
        // Each is made only when it is wanted, as a condition mostly needs the first alone.
        std::iter::from_fn(move || {
            let (address, registers) = match &last {
                None => (machine.pc(), std::array::from_fn(value)),
                Some(callee) => self.caller(callee, program, machine)?,
            };
            let shape = self.tables().shape_at(address.into(), self.header);
            let shape = shape.unwrap_or_else(|| self.shape_by_prologue(program, address));
            let mut frame = Unwound { address, base: None, registers, is_innermost: last.is_none(), shape };
            let (register, offset) = frame.shape.base;
            frame.base = frame.register(register).and_then(|value| value.checked_add_signed(offset));
            Some(last.insert(frame).clone())
        })
    }

    fn caller(
        &self,
        callee: &Unwound,
        program: &Program,
        machine: &dyn Machine,
    ) -> Option<(Address, [Option<u64>; Abi::REGISTERS])> {
        let (shape, base) = (&callee.shape, callee.base?);
        let mut registers = callee.registers;
        if !callee.is_innermost {
            // Its own call has overwritten that.
            *registers.get_mut(usize::from(shape.return_address))? = None;
        }
        for (number, rule) in &shape.saved {
            let Some(register) = registers.get_mut(usize::from(*number)) else { continue };
            *register = match *rule {
                RegisterRule::Offset(offset) => {
                    self.load(machine, base.wrapping_add_signed(offset), self.pointer_size())
                }
                RegisterRule::Register(other) => callee.register(other.0),
                RegisterRule::SameValue => *register,
                _ => None,
            };
        }
        registers[usize::from(self.abi.stack_pointer)] = Some(base);
        let site =
            Address::try_from((*registers.get(usize::from(shape.return_address))?)?).ok()?.checked_sub(1)?;
        let is_code = Executable::of(program)?.code.iter().any(|code| code.contains(&site));
        (is_code && base >= callee.register(self.abi.stack_pointer)?).then_some((site, registers))
    }
}

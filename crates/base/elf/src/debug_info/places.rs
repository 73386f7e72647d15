//! Where a variable is at this moment.

use asmlab_core::Machine;
use asmlab_declarations::{Declarations, Frame, Object, Storage, Type, Variable};
use gimli::{DwAt, EndianSlice, EvaluationResult, Location, Piece, ValueType};

use super::DebugInfo;
use super::entries::Value;
use super::unwind::Unwound;
use crate::read::Bytes;

const MOST_OPERATIONS: u32 = 1000;
/// The most bytes of a variable that lies in pieces.
const LARGEST_IN_PIECES: usize = 1024;
const MOST_VARIABLES: usize = 4096;

/// A moment, seen from a frame if there is one.
pub(super) struct Viewpoint<'v> {
    pub(super) info: &'v DebugInfo,
    pub(super) machine: &'v dyn Machine,
    /// With the entry of its function.
    pub(super) frame: Option<&'v (Unwound, usize)>,
}

impl DebugInfo {
    /// The lowest bytes of a number, in the order of memory.
    pub(super) fn bytes_of(&self, number: u64, size: u32) -> Vec<u8> {
        let mut bytes: Vec<_> = number.to_le_bytes().into_iter().take(size as usize).collect();
        if self.is_big_endian() {
            bytes.reverse();
        }
        bytes
    }

    /// The number that some bytes of memory make.
    pub(super) fn load(&self, machine: &dyn Machine, address: u64, size: u32) -> Option<u64> {
        let subject = asmlab_core::Subject::Memory { address: address.try_into().ok()?, size };
        Some(subject.pattern(machine, self.is_big_endian())?.0)
    }
}

impl<'v> Viewpoint<'v> {
    /// Those among some entries that are no constants of enumerations.
    pub(super) fn variables(&self, indices: Vec<usize>) -> Vec<Variable> {
        let entries = self.info.entries();
        let variables =
            indices.into_iter().filter(|&index| entries.all[index].tag != gimli::DW_TAG_enumerator);
        let variable = |index| Variable {
            name: entries.name(index).to_owned(),
            object: self.object(index),
            is_parameter: entries.all[index].tag == gimli::DW_TAG_formal_parameter
                // Those of a function that was inlined are only locals here.
                && self.frame.is_some_and(|&(_, function)| entries.all[function].children.contains(&index)),
        };
        variables.take(MOST_VARIABLES).map(variable).collect()
    }

    pub(super) fn object(&self, index: usize) -> Object {
        let entries = self.info.entries();
        let constant = entries.get(index, gimli::DW_AT_const_value);
        let kind = match constant {
            Some(Value::Number(number)) if entries.all[index].tag == gimli::DW_TAG_enumerator => {
                Type::Integer { size: if i32::try_from(*number).is_ok() { 4 } else { 8 }, is_signed: true }
            }
            _ => entries
                .type_at(entries.reference(index, gimli::DW_AT_type), &|attribute| self.bound(attribute)),
        };
        let storage = match constant {
            Some(Value::Number(number)) => {
                Some(Storage::Bytes(self.info.bytes_of(*number as u64, kind.size())))
            }
            Some(Value::Blocks(blocks)) => blocks.first().map(|(_, bytes)| Storage::Bytes(bytes.clone())),
            _ => self.storage(index, kind.size()),
        };
        // A static variable is in the same place from anywhere.
        let is_local = |_: &_| Viewpoint { frame: None, ..*self }.storage(index, kind.size()).is_none();
        let frame = self.frame.filter(is_local).map(|(it, _)| Frame { address: it.address, base: it.base });
        Object { kind, storage: storage.unwrap_or(Storage::Lost), frame }
    }

    /// The bound of an array, which an expression or a variable gives.
    fn bound(&self, (index, name): (usize, DwAt)) -> Option<i128> {
        let word = self.info.pointer_size();
        let variable = self.info.entries().reference(index, name);
        let pieces =
            self.evaluate(variable.unwrap_or(index), variable.map_or(name, |_| gimli::DW_AT_location))?;
        let number = match pieces.first()?.location {
            Location::Address { address } if variable.is_some() => {
                self.info.load(self.machine, address, word)?
            }
            ref other => self.number_in(other)?,
        };
        Some(number.into())
    }

    fn register(&self, register: gimli::Register) -> Option<u64> {
        *self.frame?.0.registers.get(usize::from(register.0))?
    }

    fn number_in(&self, location: &Location<Bytes>) -> Option<u64> {
        match *location {
            Location::Address { address } => Some(address),
            Location::Register { register } => self.register(register),
            Location::Value { value } => value.to_u64(u64::MAX).ok(),
            _ => None,
        }
    }

    fn storage(&self, index: usize, size: u32) -> Option<Storage> {
        let pieces = self.evaluate(index, gimli::DW_AT_location)?;
        match pieces[..] {
            [Piece { location: Location::Address { address }, size_in_bits: None, .. }] => {
                return address.try_into().ok().map(Storage::Memory);
            }
            [Piece { location: Location::Register { register }, size_in_bits: None, .. }]
                if self.frame?.0.is_innermost =>
            {
                return self.info.register_index(register.0, self.machine).map(Storage::Register);
            }
            _ => {}
        }
        let mut bytes = Vec::new();
        for piece in &pieces {
            let bits = piece.size_in_bits.unwrap_or(8 * u64::from(size));
            let size = Some(bits / 8)
                .filter(|&size| bits % 8 == 0 && size <= (LARGEST_IN_PIECES - bytes.len()) as u64)?;
            match piece.location {
                Location::Address { address } => {
                    let byte =
                        |offset| Some(self.info.load(self.machine, address.checked_add(offset)?, 1)? as u8);
                    bytes.extend((0..size).map(byte).collect::<Option<Vec<_>>>()?);
                }
                Location::Bytes { value } => bytes.extend(value.get(..size as usize)?),
                ref other if size <= 8 => {
                    bytes.extend(self.info.bytes_of(self.number_in(other)?, size as u32))
                }
                _ => return None,
            }
        }
        (bytes.len() >= size as usize).then_some(Storage::Bytes(bytes))
    }

    /// Runs the expression that an attribute has for this place in the code.
    fn evaluate(&self, index: usize, name: DwAt) -> Option<Vec<Piece<Bytes<'v>>>> {
        let (entries, endian) = (self.info.entries(), self.info.header.endian());
        let Value::Blocks(blocks) = entries.get(index, name)? else { return None };
        let address = self.frame.map_or(0, |(frame, _)| frame.address.into());
        let (_, code) = blocks.iter().find(|(range, _)| range.contains(&address))?;
        let (encoding, addresses) = entries.units[entries.all[index].unit];
        let mut run = gimli::Expression(EndianSlice::new(code, endian)).evaluation(encoding);
        run.set_max_iterations(MOST_OPERATIONS);
        let plain = |number| gimli::Value::from_u64(ValueType::Generic, number).ok();
        let mut state = run.evaluate();
        loop {
            state = match state.ok()? {
                EvaluationResult::Complete => return Some(run.result()),
                EvaluationResult::RequiresRelocatedAddress(address) => {
                    run.resume_with_relocated_address(address)
                }
                EvaluationResult::RequiresIndexedAddress { index, .. } => {
                    let table = gimli::DebugAddr::from(EndianSlice::new(&entries.addresses, endian));
                    run.resume_with_indexed_address(
                        table.get_address(encoding.address_size, addresses, index).ok()?,
                    )
                }
                EvaluationResult::RequiresMemory {
                    address, size, base_type: gimli::UnitOffset(0), ..
                } => run.resume_with_memory(plain(self.info.load(self.machine, address, size.into())?)?),
                EvaluationResult::RequiresRegister { register, base_type: gimli::UnitOffset(0) } => {
                    run.resume_with_register(plain(self.register(register)?)?)
                }
                EvaluationResult::RequiresCallFrameCfa => run.resume_with_call_frame_cfa(self.frame?.0.base?),
                EvaluationResult::RequiresFrameBase if name != gimli::DW_AT_frame_base => {
                    let base = self.evaluate(self.frame?.1, gimli::DW_AT_frame_base)?;
                    run.resume_with_frame_base(self.number_in(&base.first()?.location)?)
                }
                _ => return None,
            };
        }
    }
}

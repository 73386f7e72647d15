//! Numbers in a guest's memory, in the width and the byte order of its C.

use asmlab_core::Address;
use asmlab_risc::{Call, Outcome};

#[derive(Clone, Copy)]
pub(crate) struct Words {
    /// The bytes of a `long`, and of a pointer.
    pub(crate) size: usize,
    pub(crate) is_big_endian: bool,
}

impl Words {
    /// A number in `size` bytes.
    pub(crate) fn bytes(self, number: u64, size: usize) -> Vec<u8> {
        if self.is_big_endian {
            number.to_be_bytes()[8 - size..].to_vec()
        } else {
            number.to_le_bytes()[..size].to_vec()
        }
    }

    pub(crate) fn number(self, bytes: &[u8]) -> u64 {
        let join = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, join) } else { bytes.iter().rfold(0, join) }
    }

    /// A structure of `size` bytes, with each field's offset, size and value.
    pub(crate) fn structure(self, size: usize, fields: &[(usize, usize, u64)]) -> Vec<u8> {
        let mut bytes = vec![0; size];
        for &(offset, size, value) in fields {
            bytes[offset..offset + size].copy_from_slice(&self.bytes(value, size));
        }
        bytes
    }

    /// So many words at the address in an argument register.
    pub(crate) fn read(self, call: &mut Call, argument: usize, count: usize) -> Outcome<Vec<u64>> {
        let bytes = call.bytes_at(argument, (count * self.size) as Address, None)?;
        Ok(bytes.chunks(self.size).map(|word| self.number(word)).collect())
    }
}

//! Linux's system calls, by their numbers on RISC-V.

use asmlab_core::Address;
use asmlab_risc::memory::Pages;
use asmlab_risc::{Call, Interruption, Outcome, SystemCalls};

use crate::descriptors::{Descriptors, Flags};

/// The most pieces in one `readv` or `writev`.
const MOST_PIECES: i32 = 1024;

#[derive(Clone, Default)]
pub(crate) struct Linux {
    descriptors: Descriptors,
    heap_size: Address,
}

impl SystemCalls for Linux {
    fn call(&mut self, mut call: Call) -> Option<Outcome> {
        self.serve(&mut call).transpose()
    }

    fn advice(&self, _: i32, _: i32) -> &'static str {
        "a7 holds the number, as on Linux: 63 reads, 64 writes and 93 exits"
    }

    fn heap_size(&self) -> Address {
        self.heap_size
    }
}

impl Linux {
    /// `None` if there is no such call.
    fn serve(&mut self, call: &mut Call) -> Outcome<Option<()>> {
        match call.registers.number() {
            56 => self.descriptors.open_call(call, 1, Flags::of_linux(call.registers.argument(2)))?,
            57 => self.descriptors.close_call(call),
            62 => self.descriptors.seek_call(call),
            63 => self.descriptors.read_call(call)?,
            64 => self.descriptors.write_call(call)?,
            65 => self.read_pieces(call)?,
            66 => self.write_pieces(call)?,
            93 | 94 => return Err(Interruption::Exit(call.registers.argument(0))),
            214 => {
                let wanted = call.registers.argument(0).cast_unsigned().checked_sub(call.bus.heap_start);
                self.heap_size =
                    wanted.filter(|&size| size as usize <= Pages::CAPACITY).unwrap_or(self.heap_size);
                call.registers.set_result((call.bus.heap_start + self.heap_size).cast_signed());
            }
            _ => return Ok(None),
        }
        Ok(Some(()))
    }

    fn read_pieces(&self, call: &mut Call) -> Outcome {
        let pieces = pieces(call)?;
        let most = pieces.iter().fold(0_i32, |sum, &(_, size)| sum.saturating_add_unsigned(size));
        let bytes = self.descriptors.read(call.registers.argument(0), most, call.host)?;
        let mut rest = bytes.as_deref().unwrap_or_default();
        for (start, size) in pieces {
            call.store_from(start, 1, rest.split_off(..rest.len().min(size as usize)).unwrap_or_default())?;
        }
        call.answer(bytes.map(|bytes| bytes.len() as i32));
        Ok(())
    }

    fn write_pieces(&self, call: &mut Call) -> Outcome {
        let mut bytes = Vec::new();
        for (start, size) in pieces(call)? {
            bytes.extend(call.bytes_from(
                start,
                1,
                size.min((Pages::CAPACITY - bytes.len()) as Address),
                None,
            )?);
        }
        let written = self.descriptors.write(call.registers.argument(0), &bytes, call.host);
        call.answer(written.map(|()| bytes.len() as i32));
        Ok(())
    }
}

/// The address and the size of each piece of memory that a call lists.
fn pieces(call: &mut Call) -> Outcome<Vec<(Address, Address)>> {
    let list =
        call.bytes_at(1, 8 * call.registers.argument(2).clamp(0, MOST_PIECES).cast_unsigned(), None)?;
    let words = list.as_chunks().0.iter().copied().map(Address::from_le_bytes).collect::<Vec<_>>();
    Ok(words.as_chunks().0.iter().map(|&[start, size]| (start, size)).collect())
}

//! What a program finds on the stack and in its registers when it starts.

use asmlab_core::{Address, Program};

use crate::SystemBus;

const TOO_LONG: &str = "the arguments do not fit on the stack";

#[derive(Clone, Copy)]
pub struct Start {
    /// Below any arguments.
    pub stack_pointer: Address,
    /// The count of the arguments and the address of their pointers, if there are any.
    pub arguments: Option<[u32; 2]>,
    /// Where the program may return to, which ends it.
    pub return_address: Option<Address>,
}

/// A way to put the arguments on the stack. The error is a cause, for a message.
pub type BuildStart = fn(&mut SystemBus, &Program, &[String]) -> Result<Start, String>;

impl Start {
    /// As in RARS and MARS: the stack pointer points at the count of the arguments, with their pointers above it.
    pub fn usual(bus: &mut SystemBus, _: &Program, arguments: &[String]) -> Result<Self, String> {
        let usual = bus.layout.stack_pointer;
        if arguments.is_empty() {
            return Ok(Self { stack_pointer: usual, arguments: None, return_address: None });
        }
        // The first string ends in the lowest byte of the stack's highest word.
        let top = (bus.layout.stack.end - 3) as Address;
        let pointers = bus.push_strings(top, arguments)?;
        let (lowest, count) = (pointers.last().copied().unwrap_or(top), pointers.len() as u32);
        let top = if lowest > usual { usual } else { (lowest.wrapping_sub(1) & !3).wrapping_sub(4) };
        let stack_pointer = bus.push_words(top, &[&[count], &pointers[..]].concat())?;
        Ok(Self { stack_pointer, arguments: Some([count, stack_pointer + 4]), return_address: None })
    }

    /// As in C: the program's name comes first, and a null pointer last. The stack pointer points at the pointers.
    pub fn with_name(bus: &mut SystemBus, program: &Program, arguments: &[String]) -> Result<Self, String> {
        let name = program.sources.files().next().map(|(_, file)| file.name.clone()).unwrap_or_default();
        let pointers = bus.push_strings(bus.layout.stack_pointer, &[&[name], arguments].concat())?;
        let stack_pointer =
            bus.push_words(pointers[arguments.len()] & !3, &[&pointers[..], &[0]].concat())?;
        Ok(Self {
            stack_pointer,
            arguments: Some([pointers.len() as u32, stack_pointer]),
            return_address: None,
        })
    }
}

impl SystemBus {
    /// Puts each string below the last, and gives their addresses.
    pub fn push_strings(&mut self, mut lowest: Address, strings: &[String]) -> Result<Vec<Address>, String> {
        let push = |string: &String| {
            for byte in string.bytes().chain([0]).rev() {
                lowest = lowest.wrapping_sub(1);
                self.store_data(lowest, 1, byte.into()).ok_or(TOO_LONG)?;
            }
            Ok(lowest)
        };
        strings.iter().map(push).collect()
    }

    /// Puts words below `top`, and gives the address of the first.
    pub fn push_words(&mut self, top: Address, words: &[u32]) -> Result<Address, String> {
        words.iter().try_rfold(top, |above, &word| {
            let address = above.wrapping_sub(4);
            self.store_data(address, 4, word.into()).map(|()| address).ok_or(TOO_LONG.to_owned())
        })
    }
}

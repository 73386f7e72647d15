//! Everything around the processor: memory, devices and the clock.

use std::ops::Range;

use asmlab_core::{Address, Bitmap, BootOptions, Clock, Content, Frame, Host, Program};

use crate::dialect::asks_for_screen;
use crate::memory::{
    Access, AccessError, DEVICES, KERNEL_DATA, KERNEL_TEXT, Ram, Region, STACK_POINTER, TEXT,
    from_little_endian,
};
use crate::{Devices, Tool};

/// Instructions in a virtual second, unless the user chooses.
const USUAL_HERTZ: u64 = 10_000_000;
/// Where the first argument string ends.
const ARGUMENTS_TOP: Address = 0x7fff_fffc;

/// Memory, devices and the clock.
pub struct Board {
    /// Data and stack.
    pub ram: Ram,
    /// The devices.
    pub devices: Devices,
    /// Virtual time, in which an instruction is one tick.
    pub clock: Clock,
    /// Whether code may be written, and data run.
    pub self_modifying: bool,
    text: Region,
    /// The two kernel regions are empty on RARS.
    kernel_text: Region,
    kernel_data: Region,
    text_is_readable: bool,
    changed_text: Option<Range<Address>>,
    screen: Option<Bitmap>,
}

impl Board {
    /// A board with `program` loaded. The error is a cause, for a message.
    pub fn new(tool: Tool, program: &Program, options: &BootOptions) -> Result<Self, String> {
        let under_screen = program.screen.is_some_and(|screen| DEVICES.contains(&screen.base.into()));
        let in_text = |address: Address| TEXT.contains(&address.into());
        let kernel = |range| Region::new(if tool == Tool::Mars { range } else { 0..0 });
        let mut board = Self {
            ram: Ram::default(),
            devices: Devices::new(asks_for_screen(program), under_screen),
            clock: Clock::new(options.hertz.unwrap_or(USUAL_HERTZ)),
            self_modifying: options.self_modifying,
            text: Region::new(TEXT),
            kernel_text: kernel(KERNEL_TEXT),
            kernel_data: kernel(KERNEL_DATA),
            text_is_readable: options.self_modifying
                || program
                    .segments
                    .iter()
                    .any(|segment| segment.content == Content::Data && in_text(segment.address)),
            changed_text: None,
            screen: program.screen,
        };
        for segment in &program.segments {
            for (address, &byte) in (segment.address..=Address::MAX).zip(&segment.bytes) {
                board
                    .poke(address, byte)
                    .ok_or_else(|| format!("the machine has no memory at {address:#010x}"))?;
            }
        }
        Ok(board)
    }

    /// Writes memory with no effect on any device. The text section is writable too.
    pub fn poke(&mut self, address: Address, byte: u8) -> Option<()> {
        self.ram.store(address, 1, byte.into()).or_else(|| match device_offset(address) {
            Some(offset) => self.devices.bytes_mut(offset, 1).map(|place| place[0] = byte),
            None => [&mut self.text, &mut self.kernel_text, &mut self.kernel_data]
                .into_iter()
                .find_map(|region| region.store(address, 1, byte.into())),
        })
    }

    /// Reads memory with no effect on any device. The text section is readable too.
    pub fn peek(&self, address: Address, size: usize) -> Option<u64> {
        self.ram.load(address, size).or_else(|| match device_offset(address) {
            Some(offset) => self.devices.bytes(offset, size).map(from_little_endian),
            None => [&self.text, &self.kernel_text, &self.kernel_data]
                .into_iter()
                .find_map(|region| region.load(address, size)),
        })
    }

    /// Reads memory for the instruction that follows `steps` others.
    pub fn load(
        &mut self,
        address: Address,
        size: usize,
        steps: u64,
        host: &mut dyn Host,
    ) -> Result<u64, AccessError> {
        let error = AccessError::new(Access::Load, address, size);
        let value = self.ram.load(address, size).or_else(|| match device_offset(address) {
            _ if error.is_misaligned() => None,
            Some(offset) => self.devices.load(offset, size, || self.clock.time_at(steps), host),
            None if self.text_is_readable => self.peek(address, size),
            None => self.kernel_data.load(address, size),
        });
        value.ok_or(error)
    }

    /// Writes memory for the instruction that follows `steps` others.
    pub fn store(
        &mut self,
        address: Address,
        size: usize,
        value: u64,
        steps: u64,
        host: &mut dyn Host,
    ) -> Result<(), AccessError> {
        let error = AccessError::new(Access::Store, address, size);
        let stored = self.ram.store(address, size, value).or_else(|| match device_offset(address) {
            _ if error.is_misaligned() => None,
            Some(offset) => self.devices.store(offset, size, value, steps, host),
            None if self.self_modifying && self.text.store(address, size, value).is_some() => {
                let old = self.changed_text.clone().unwrap_or(address..address);
                self.changed_text = Some(old.start.min(address)..old.end.max(address + size as u32));
                Some(())
            }
            None => self.kernel_data.store(address, size, value),
        });
        stored.ok_or(error)
    }

    /// The code that has been written since the last call, and must be decoded again.
    pub fn take_changed_text(&mut self) -> Option<Range<Address>> {
        self.changed_text.take()
    }

    /// Puts the guest's arguments on the stack, and returns the stack pointer. It points at their
    /// count, with the array of pointers above it.
    pub fn push_arguments(&mut self, arguments: &[String]) -> Result<Address, String> {
        const TOO_LONG: &str = "the arguments do not fit on the stack";
        let mut lowest = ARGUMENTS_TOP + 1;
        let mut words = vec![arguments.len() as u32];
        for argument in arguments {
            for byte in argument.bytes().chain([0]).rev() {
                lowest -= 1;
                self.ram.store(lowest, 1, byte.into()).ok_or(TOO_LONG)?;
            }
            words.push(lowest);
        }
        let mut pointer = if lowest > STACK_POINTER { STACK_POINTER } else { ((lowest - 1) & !3) - 4 };
        for word in words.into_iter().rev() {
            pointer -= 4;
            self.ram.store(pointer, 4, word.into()).ok_or(TOO_LONG)?;
        }
        Ok(pointer)
    }

    /// The bitmap display's picture, if there is one.
    pub fn screen(&self) -> Option<Frame> {
        self.screen.map(|screen| screen.frame(|address| self.peek(address, 4).unwrap_or(0) as u32))
    }
}

fn device_offset(address: Address) -> Option<usize> {
    address.checked_sub(DEVICES.start as Address).map(|offset| offset as usize)
}

//! What a board adds to the processor: the meaning of its ports and of `halt`, and any ROM.

use std::ops::Range;

use asmlab_core::{Host, Stop};

use crate::{Cpu, Ports, State};

/// What the data bus holds when no device drives it.
pub const FLOATING_BUS: u8 = 0xff;

/// The part of a machine that each board supplies.
pub trait Firmware: Clone + 'static {
    /// The processor has executed a `halt`. Returns why the run stops; to go on, clear the halted state.
    fn halted(&mut self, cpu: &mut Cpu, host: &mut dyn Host) -> Option<Stop>;

    /// Whether it must see the processor between any two instructions, as ROM and a device that interrupts do.
    const IS_ATTENTIVE: bool = false;

    /// Looks at the processor before an instruction. Returns what a device that asks for an interrupt puts on the bus.
    fn attend(&mut self, _cpu: &Cpu, _host: &mut dyn Host) -> Result<Option<u8>, Stop> {
        Ok(None)
    }

    /// Takes back what an instruction or an interrupt has written to ROM. `before` is the state that it began in.
    fn protect(&self, _cpu: &mut Cpu, _before: &State) {}

    /// The processor reads a port.
    fn input(&mut self, _port: u16) -> u8 {
        FLOATING_BUS
    }

    /// The processor writes to a port.
    fn output(&mut self, _port: u16, _value: u8, _host: &mut dyn Host) {}

    /// The memory that it has given a meaning before the program starts.
    fn own_memory(&self) -> Vec<Range<u64>> {
        Vec::new()
    }

    /// Whether Ctrl-C is the guest's to read.
    fn reads_control_c(&self) -> bool {
        false
    }
}

/// Connects the processor's ports to the firmware.
pub(super) struct Wiring<'w, F> {
    pub(super) firmware: &'w mut F,
    pub(super) host: &'w mut dyn Host,
}

impl<F: Firmware> Ports for Wiring<'_, F> {
    fn input(&mut self, port: u16) -> u8 {
        self.firmware.input(port)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.firmware.output(port, value, self.host);
    }
}

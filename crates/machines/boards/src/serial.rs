//! The side of a serial port that takes input.

use asmlab_core::{Host, Input, Key};

#[derive(Clone, Default)]
pub(crate) struct Receiver {
    pub(crate) byte: Option<u8>,
    /// See [`asmlab_risc::Signals::awaits_console`].
    pub(crate) awaits_console: bool,
}

impl Receiver {
    /// Gets a byte unless it has one: a key where there are any, and else the console's input.
    pub(crate) fn receive(&mut self, host: &mut dyn Host) {
        self.awaits_console = false;
        if self.byte.is_none() && host.expects_keys() {
            host.note_clock_use();
            self.byte = host.take_key().and_then(Key::typed).map(|typed| typed as u8);
        } else if self.byte.is_none() {
            match host.read_bytes(1) {
                Input::Data(bytes) => self.byte = bytes.first().copied(),
                input => self.awaits_console = input == Input::Pending,
            }
        }
    }
}

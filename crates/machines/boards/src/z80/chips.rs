//! The registers of Motorola's 6850 and of Zilog's SIO. Sending takes no time, and the line has no errors.

use asmlab_core::{SerialChip, SerialPort};
use asmlab_z80::FLOATING_BUS;

/// The 6850's control register.
const MASTER_RESET: u8 = 0x03;
const TRANSMIT_CONTROL: u8 = 0x60;
const INTERRUPTS_WHEN_EMPTY: u8 = 0x20;
const RTS_OFF: u8 = 0x40;
const INTERRUPTS_WHEN_FULL: u8 = 0x80;

/// The SIO's commands, and bits of its write registers 1, 3 and 5.
const CHANNEL_RESET: u8 = 3;
const RESET_TRANSMIT_INTERRUPT: u8 = 5;
const TRANSMIT_INTERRUPTS: u8 = 0x02;
const STATUS_AFFECTS_VECTOR: u8 = 0x04;
const RECEIVE_INTERRUPTS: u8 = 0x18;
const RECEIVER_ON: u8 = 0x01;
const RTS_ON: u8 = 0x02;

#[derive(Clone)]
pub(super) struct Chip {
    port: SerialPort,
    /// The byte that waits to be read, and the last one, which the data register goes on showing.
    pub(super) received: Option<u8>,
    last_received: u8,
    acia_control: u8,
    /// The SIO's channels. A is the console, and nothing is connected to B.
    channels: [Channel; 2],
}

#[derive(Clone, Copy, Default)]
struct Channel {
    registers: [u8; 8],
    /// The register that the next access of the control port reaches.
    selected: usize,
    /// Whether a byte has been sent since the program last said that it had no more.
    has_sent: bool,
    /// Whether the program has ever turned RTS on. Until then the line has no flow control.
    uses_rts: bool,
}

impl Chip {
    pub(super) fn new(port: SerialPort) -> Self {
        Self { port, received: None, last_received: 0, acia_control: 0, channels: Default::default() }
    }

    /// The channel that a port belongs to, and whether the port is for data.
    fn decode(&self, port: u8) -> Option<(usize, bool)> {
        let SerialPort { chip, control, data } = self.port;
        // The SIO has two address lines. Whichever does not choose between control and data chooses the channel.
        let step = if control.abs_diff(data) == 1 { 2 } else { 1 };
        let channels = (0..if chip == SerialChip::Sio { 2 } else { 1 })
            .flat_map(|channel| [(channel, false), (channel, true)]);
        { channels }.find(|&(channel, is_data)| {
            if is_data { data } else { control }.wrapping_add(step * channel as u8) == port
        })
    }

    /// Whether the program lets the other end send.
    pub(super) fn is_listening(&self) -> bool {
        let Channel { registers, uses_rts, .. } = self.channels[0];
        self.received.is_none()
            && match self.port.chip {
                SerialChip::Acia => {
                    self.acia_control & TRANSMIT_CONTROL != RTS_OFF
                        && self.acia_control & MASTER_RESET != MASTER_RESET
                }
                SerialChip::Sio => {
                    registers[3] & RECEIVER_ON != 0 && (!uses_rts || registers[5] & RTS_ON != 0)
                }
            }
    }

    pub(super) fn interrupts_on_input(&self) -> bool {
        match self.port.chip {
            SerialChip::Acia => self.acia_control & INTERRUPTS_WHEN_FULL != 0,
            SerialChip::Sio => self.channels[0].registers[1] & RECEIVE_INTERRUPTS != 0,
        }
    }

    /// What is on the bus if the chip asks for an interrupt.
    pub(super) fn request(&self) -> Option<u8> {
        let has_input = self.received.is_some() && self.interrupts_on_input();
        if self.port.chip == SerialChip::Acia {
            return (has_input || self.acia_control & TRANSMIT_CONTROL == INTERRUPTS_WHEN_EMPTY)
                .then_some(FLOATING_BUS);
        }
        let wants_more =
            |channel: Channel| channel.has_sent && channel.registers[1] & TRANSMIT_INTERRUPTS != 0;
        let causes = [
            (has_input, 0b110),
            (wants_more(self.channels[0]), 0b100),
            (wants_more(self.channels[1]), 0b000),
        ];
        causes.into_iter().find(|&(holds, _)| holds).map(|(_, cause)| self.vector(cause))
    }

    fn vector(&self, cause: u8) -> u8 {
        let [_, modes, vector, ..] = self.channels[1].registers;
        if modes & STATUS_AFFECTS_VECTOR != 0 { vector & 0xf1 | cause << 1 } else { vector }
    }

    /// `None` for a port that is not the chip's.
    pub(super) fn read(&mut self, port: u8) -> Option<u8> {
        const NO_CAUSE: u8 = 0b011;
        let (channel, is_data) = self.decode(port)?;
        let (is_full, request) = (u8::from(channel == 0 && self.received.is_some()), self.request());
        Some(match (is_data, self.port.chip) {
            (true, _) if channel == 1 => 0,
            (true, _) => {
                self.last_received = self.received.take().unwrap_or(self.last_received);
                self.last_received
            }
            // Monitors find the chip by this.
            (false, SerialChip::Acia) if self.acia_control & MASTER_RESET == MASTER_RESET => 0,
            (false, SerialChip::Acia) => is_full | 0x02 | u8::from(request.is_some()) << 7,
            (false, SerialChip::Sio) => match std::mem::take(&mut self.channels[channel].selected) {
                // All is sent.
                1 => 0x01,
                2 => request.unwrap_or(self.vector(NO_CAUSE)),
                // The transmitter is empty, and DCD and CTS are on.
                _ => is_full | u8::from(channel == 0 && request.is_some()) << 1 | 0x2c,
            },
        })
    }

    /// Returns whether the byte goes to the console, or `None` for a port that is not the chip's.
    pub(super) fn write(&mut self, port: u8, value: u8) -> Option<bool> {
        let (number, is_data) = self.decode(port)?;
        let channel = &mut self.channels[number];
        match (is_data, self.port.chip) {
            (true, _) => channel.has_sent = true,
            (false, SerialChip::Acia) => self.acia_control = value,
            (false, SerialChip::Sio) => match (std::mem::take(&mut channel.selected), value >> 3 & 7) {
                (0, CHANNEL_RESET) => {
                    *channel = Channel {
                        registers: [0, 0, channel.registers[2], 0, 0, 0, 0, 0],
                        ..Channel::default()
                    }
                }
                (0, command) => {
                    channel.has_sent &= command != RESET_TRANSMIT_INTERRUPT;
                    channel.selected = usize::from(value & 7);
                }
                (register, _) => {
                    channel.registers[register] = value;
                    channel.uses_rts |= register == 5 && value & RTS_ON != 0;
                }
            },
        }
        Some(is_data && number == 0)
    }
}

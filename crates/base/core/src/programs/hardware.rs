//! What the settings add to the bare board of a Z80 or an 8080.

use std::ops::Range;

use crate::text::{parse_number, quoted};

/// It is among a program's [`crate::OwnData`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hardware {
    pub serial: Option<SerialPort>,
    /// The addresses that a program cannot change.
    pub rom: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SerialPort {
    pub chip: SerialChip,
    /// The ports of the channel that is the console.
    pub control: u8,
    pub data: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SerialChip {
    /// Motorola's 6850.
    Acia,
    /// Zilog's SIO.
    Sio,
}

impl Hardware {
    /// Takes a chip's name, and then words such as `port=0x80`. The error is a cause, for a message.
    pub fn set_serial(&mut self, text: &str) -> Result<(), String> {
        let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let chip = match words.next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "6850" | "acia" => SerialChip::Acia,
            "sio" => SerialChip::Sio,
            other => return Err(format!("the serial chips are 6850 and sio, not {}", quoted(other))),
        };
        let mut port = SerialPort { chip, control: 0x80, data: 0x81 };
        for word in words {
            let wrong =
                || format!("{} is not `port=`, `control=` or `data=` with a number below 256", quoted(word));
            let (key, number) = word
                .split_once('=')
                .and_then(|(key, it)| Some((key, u8::try_from(parse_number(it)?).ok()?)))
                .ok_or_else(wrong)?;
            match key {
                "port" => (port.control, port.data) = (number, number.wrapping_add(1)),
                "control" => port.control = number,
                "data" => port.data = number,
                _ => return Err(wrong()),
            }
        }
        if port.control == port.data {
            return Err("the serial chip's control and data need a port each".to_owned());
        }
        self.serial = Some(port);
        Ok(())
    }

    /// Takes a size such as `8k`, or `FIRST-LAST`. The error is a cause, for a message.
    pub fn set_rom(&mut self, text: &str) -> Result<(), String> {
        let range = match (text.split_once('-'), text.strip_suffix(['k', 'K'])) {
            (Some((first, last)), _) => {
                parse_number(first).zip(parse_number(last).map(|last| last.saturating_add(1)))
            }
            (None, Some(size)) => parse_number(size).map(|size| (0, size.saturating_mul(1024))),
            (None, None) => parse_number(text).map(|size| (0, size)),
        };
        let wrong = || {
            format!(
                "{} is no stretch of memory: give a size such as 8k, or addresses such as 0xe000-0xffff",
                quoted(text)
            )
        };
        let (start, end) = range.filter(|&(start, end)| start <= end && end <= 0x1_0000).ok_or_else(wrong)?;
        self.rom = start as usize..end as usize;
        Ok(())
    }
}

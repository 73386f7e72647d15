//! The BDOS, whose numbered functions are CP/M's system calls: the choice among them, and those that need no file.

mod directory;
mod fcb;
mod records;

use std::collections::{BTreeMap, VecDeque};

use crate::cpm::bios::{PRINTER_FILE, PUNCH_FILE};
use crate::cpm::console::Line;
use crate::cpm::drives::{Area, END_OF_TEXT, Path};
use crate::cpm::memory_map::{DEFAULT_BUFFER, DISK_PARAMETERS, IO_BYTE, RECORD, store};
use crate::cpm::system::{Call, Outcome};

const SUCCESS: u8 = 0;
const FAILURE: u8 = 0xff;
const VERSION: u16 = 0x0022;

/// What the BDOS remembers between calls. A warm boot clears it.
#[derive(Clone)]
pub(crate) struct Bdos {
    pub(crate) area: Area,
    /// Where records are read to and written from.
    buffer: u16,
    /// A bit for each drive that function 28 has protected.
    protected: u16,
    /// What the current search has yet to give: records of the directory, each with the place of the entry in it.
    search: VecDeque<([u8; RECORD], u8)>,
    /// The top bits that function 30 gave to names. The host has no place for them.
    attributes: BTreeMap<Path, [u8; 11]>,
    return_code: u16,
}

impl Bdos {
    pub(crate) fn new(area: Area) -> Self {
        let (search, attributes) = Default::default();
        Self { area, buffer: DEFAULT_BUFFER, protected: 0, search, attributes, return_code: 0 }
    }
}

/// The exit status for a return code. From FF00h up, CP/M 3 means failure.
fn exit_status(return_code: u16) -> u8 {
    match return_code.to_be_bytes() {
        [0xff, status] => status.max(1),
        [0, status] => status,
        _ => 0,
    }
}

impl Call<'_> {
    pub(crate) fn bdos(&mut self) -> Outcome {
        let (function, de) = (self.cpu.state.bc as u8, self.cpu.state.de);
        let arguments: &[&str] = match function {
            2 | 4..=6 | 8 | 14 | 32 => &["c", "e"],
            9 | 10 | 15..=17 | 19..=23 | 26 | 30 | 33..=37 | 40 | 108 => &["c", "de"],
            _ => &["c"],
        };
        self.cpu.note_system_call(arguments, &[]);
        let result = match function {
            0 => {
                self.cpu.state.pc = 0;
                0
            }
            1..=11 => self.character_function(function, de)?.into(),
            15..=23 | 30 | 33..=36 | 40 => {
                self.cpm.console.note_activity();
                self.file_function(function, de).into()
            }
            _ => self.system_function(function, de),
        };
        self.cpu.note_system_call(&[], &["a", "b", "hl"]);
        let state = &mut self.cpu.state;
        let [high, low] = result.to_be_bytes();
        (state.hl, state.a, state.bc) = (result, low, u16::from_be_bytes([high, function]));
        Ok(())
    }

    fn character_function(&mut self, function: u8, de: u16) -> Outcome<u8> {
        let e = de as u8;
        match (function, e) {
            (1, _) => {
                let key = self.cpm.console.read(self.host)?;
                if key >= b' ' || b"\r\n\t\x08".contains(&key) {
                    self.print(&[key]);
                }
                return Ok(key);
            }
            (6, 0xff) if self.key_status()? == 0 => {}
            (6, 0xff | 0xfd) => return self.cpm.console.read(self.host),
            (6, 0xfe) | (11, _) => return self.key_status(),
            (2 | 6, _) => self.print(&[e]),
            (3, _) => return Ok(END_OF_TEXT),
            (4, _) => self.spool(PUNCH_FILE, e),
            (5, _) => self.spool(PRINTER_FILE, e),
            (7, _) => return Ok(self.cpu.memory[IO_BYTE]),
            (8, _) => self.cpu.memory[IO_BYTE] = e,
            (9, _) => self.print_string(de)?,
            _ => self.read_line(de)?,
        }
        Ok(0)
    }

    fn print_string(&mut self, address: u16) -> Outcome {
        let (before, after) = self.cpu.memory.split_at(address.into());
        let text: Vec<u8> = after.iter().chain(before).copied().take_while(|&byte| byte != b'$').collect();
        self.cpu.observer.read(address.into(), text.len() + 1);
        self.host.note_copied(text.len());
        if text.len() == self.cpu.memory.len() {
            let message = format!("the string at {address:#06x} never ends");
            return Err(self.fault(message, "function 9 prints from DE up to a `$`"));
        }
        self.print(&text);
        Ok(())
    }

    fn read_line(&mut self, buffer: u16) -> Outcome {
        self.cpu.observer.read(buffer.into(), 1);
        let capacity = usize::from(self.cpu.memory[usize::from(buffer)].max(1));
        let line = match self.cpm.ccp.line_for_program() {
            Some(line) if line.starts_with(b"\x03") => Line::Break,
            Some(mut line) => {
                line.truncate(capacity);
                self.print(&[&line[..], b"\r"].concat());
                Line::Text(line)
            }
            None => self.cpm.console.read_line(capacity, self.host)?,
        };
        match line {
            Line::Text(text) => {
                store(self.cpu, buffer.wrapping_add(1), &[&[text.len() as u8], &text[..]].concat())
            }
            Line::Break => self.cpu.state.pc = 0,
        }
        Ok(())
    }

    fn system_function(&mut self, function: u8, de: u16) -> u16 {
        let e = de as u8;
        if function == 14 && !self.check_drive(e) {
            return FAILURE.into();
        }
        let (bdos, head) = (&mut self.cpm.bdos, &mut self.cpm.head);
        // The original passes these on to the BIOS.
        match function {
            13 => *head = Default::default(),
            14 => head.drive = None,
            26 => head.buffer = de,
            _ => {}
        }
        match function {
            12 => return VERSION,
            13 => (bdos.area.drive, bdos.buffer, bdos.protected) = (0, DEFAULT_BUFFER, 0),
            14 => bdos.area.drive = e,
            24 => return self.cpm.drives.numbers().map(|drive| 1 << drive).sum(),
            25 => return bdos.area.drive.into(),
            26 => bdos.buffer = de,
            27 => return self.allocation_vector(),
            28 => bdos.protected |= 1 << bdos.area.drive,
            29 => return bdos.protected,
            31 => {
                self.describe(self.cpm.bdos.area.drive);
                return DISK_PARAMETERS;
            }
            32 if e == 0xff => return bdos.area.user.into(),
            32 => bdos.area.user = e & 0x0f,
            37 => bdos.protected &= !de,
            108 if de == 0xffff => return bdos.return_code,
            108 => (bdos.return_code, self.cpm.ccp.status) = (de, exit_status(de)),
            // CP/M 2.2 answers 0 to a function that it does not have.
            _ => {}
        }
        0
    }

    fn file_function(&mut self, function: u8, address: u16) -> u8 {
        if function == 18 {
            return self.search_next();
        }
        let mut fcb = fcb::Fcb::load(self.cpu, address);
        let area = Area { drive: fcb.drive().unwrap_or(self.cpm.bdos.area.drive), ..self.cpm.bdos.area };
        let path = (area, fcb.name());
        if function != 36 && !self.check_drive(area.drive) {
            self.cpm.bdos.search.clear();
            return FAILURE;
        }
        if matches!(function, 19 | 21..=23 | 34 | 40) && self.cpm.bdos.protected >> area.drive & 1 == 1 {
            self.warn(format!("the program writes to {}:, which it has made read-only", area.letter()));
            return FAILURE;
        }
        let result = match function {
            15 => self.open(&mut fcb, path),
            16 => self.close(path),
            17 => self.search_first(&fcb, path),
            19 => self.delete(path),
            20 => self.read_next(&mut fcb, path),
            21 => self.write_next(&mut fcb, path),
            22 => self.make(&mut fcb, path),
            23 => self.rename(&fcb, path),
            30 => self.set_attributes(&fcb, path),
            33 => self.read_at(&mut fcb, path),
            34 | 40 => self.write_at(&mut fcb, path),
            35 => self.measure(&mut fcb, path),
            _ => {
                fcb.set_random_record(fcb.position());
                SUCCESS
            }
        };
        fcb.store_changes(self.cpu);
        result
    }
}

//! The BIOS, which is CP/M's lowest layer: single characters, and the sectors of disks.

use crate::cpm::drives::{Area, END_OF_TEXT};
use crate::cpm::memory_map::{DEFAULT_BUFFER, DISK_HEADER, RECORD, describe_drive, load, store};
use crate::cpm::name::Name;
use crate::cpm::system::{Call, Outcome};

pub(crate) const ENTRIES: u16 = 17;

const COLD_BOOT: u16 = 0;
pub(crate) const WARM_BOOT: u16 = 1;
pub(crate) const CONSOLE_STATUS: u16 = 2;
pub(crate) const CONSOLE_INPUT: u16 = 3;
const CONSOLE_OUTPUT: u16 = 4;
const LIST: u16 = 5;
const PUNCH: u16 = 6;
const READER: u16 = 7;
const HOME: u16 = 8;
const SELECT_DISK: u16 = 9;
const SET_TRACK: u16 = 10;
const SET_SECTOR: u16 = 11;
const SET_BUFFER: u16 = 12;
const READ_SECTOR: u16 = 13;
const WRITE_SECTOR: u16 = 14;
const LIST_STATUS: u16 = 15;
const TRANSLATE_SECTOR: u16 = 16;

/// The files on A: that the printer and the punch write to.
pub(crate) const PRINTER_FILE: Name = Name(*b"LST     TXT");
pub(crate) const PUNCH_FILE: Name = Name(*b"PUN     TXT");

/// Where the next sector is read or written.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    /// `None` for the drive that the BDOS has.
    pub(crate) drive: Option<u8>,
    track: u16,
    sector: u16,
    pub(crate) buffer: u16,
}

impl Default for Head {
    fn default() -> Self {
        Self { drive: None, track: 0, sector: 0, buffer: DEFAULT_BUFFER }
    }
}

impl Call<'_> {
    pub(crate) fn bios(&mut self, entry: u16) -> Outcome {
        let (c, bc, de) = (self.cpu.state.bc as u8, self.cpu.state.bc, self.cpu.state.de);
        match entry {
            CONSOLE_OUTPUT | LIST | PUNCH => self.cpu.note_system_call(&["c"], &[]),
            SELECT_DISK | TRANSLATE_SECTOR => self.cpu.note_system_call(&["c"], &["hl"]),
            CONSOLE_STATUS | CONSOLE_INPUT | READER | READ_SECTOR..=LIST_STATUS => {
                self.cpu.note_system_call(&[], &["a"])
            }
            _ => self.cpu.note_system_call(&[], &[]),
        }
        match entry {
            COLD_BOOT | WARM_BOOT => self.warm_boot()?,
            CONSOLE_STATUS => self.cpu.state.a = self.key_status()?,
            CONSOLE_INPUT => self.cpu.state.a = self.cpm.console.read(self.host)?,
            CONSOLE_OUTPUT => self.print(&[c]),
            LIST => self.spool(PRINTER_FILE, c),
            PUNCH => self.spool(PUNCH_FILE, c),
            READER => self.cpu.state.a = END_OF_TEXT,
            HOME => self.cpm.head.track = 0,
            SELECT_DISK if self.cpm.drives.exists(c) => {
                self.describe(c);
                (self.cpm.head.drive, self.cpu.state.hl) = (Some(c), DISK_HEADER);
            }
            SELECT_DISK => self.cpu.state.hl = 0,
            SET_TRACK => self.cpm.head.track = bc,
            SET_SECTOR => self.cpm.head.sector = bc,
            SET_BUFFER => self.cpm.head.buffer = bc,
            READ_SECTOR | WRITE_SECTOR => {
                self.cpm.console.note_activity();
                let outcome = self.transfer(entry == WRITE_SECTOR).map_err(|cause| self.warn(cause));
                self.cpu.state.a = outcome.is_err().into();
            }
            LIST_STATUS => self.cpu.state.a = 0xff,
            _ => {
                self.cpu.state.hl =
                    if de == 0 { bc } else { self.cpu.memory[usize::from(de.wrapping_add(bc))].into() }
            }
        }
        Ok(())
    }

    /// Makes the disk parameters those of a drive.
    pub(crate) fn describe(&mut self, drive: u8) {
        describe_drive(self.cpu, self.cpm.drives.disk(drive).map(|disk| disk.format));
    }

    /// Reads or writes a sector. The error is a cause, for a message.
    fn transfer(&mut self, writes: bool) -> Result<(), String> {
        let Head { drive, track, sector, buffer } = self.cpm.head;
        let area = Area { drive: drive.unwrap_or(self.cpm.bdos.area.drive), user: 0 };
        let lack = "the program uses a disk's sectors, which a folder does not have: give the drive an image";
        let (disk, files) = (self.cpm.drives.disk(area.drive).ok_or(lack)?, self.host.files());
        let outcome = if writes {
            self.cpu.observer.read(buffer.into(), RECORD);
            disk.write_sector(files, track, sector, &load::<RECORD>(self.cpu, buffer))
        } else {
            disk.read_sector(files, track, sector).map(|bytes| store(self.cpu, buffer, &bytes))
        };
        outcome.map_err(|error| {
            format!("cannot {} a sector of {}: {error}", if writes { "write" } else { "read" }, area.letter())
        })
    }

    /// FFh if a key is waiting, else 0.
    pub(crate) fn key_status(&mut self) -> Outcome<u8> {
        Ok(if self.cpm.console.poll(self.cpu, self.host)? { 0xff } else { 0 })
    }

    pub(crate) fn spool(&mut self, file: Name, byte: u8) {
        self.cpm.console.note_activity();
        let path = (Area::default(), file);
        let result = self.cpm.drives.append(self.host.files(), path, &[byte]);
        self.checked("write", path, result);
    }
}

//! The BIOS. A folder has no sectors, so its disk calls fail.

use crate::cpm::drives::{Area, END_OF_TEXT};
use crate::cpm::memory_map::DISK_HEADER;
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
const SELECT_DISK: u16 = 9;
const READ_SECTOR: u16 = 13;
const WRITE_SECTOR: u16 = 14;
const LIST_STATUS: u16 = 15;
const TRANSLATE_SECTOR: u16 = 16;

/// The files on A: that the printer and the punch write to.
pub(crate) const PRINTER_FILE: Name = Name(*b"LST     TXT");
pub(crate) const PUNCH_FILE: Name = Name(*b"PUN     TXT");

impl Call<'_> {
    pub(crate) fn bios(&mut self, entry: u16) -> Outcome {
        let c = self.cpu.state.bc as u8;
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
            SELECT_DISK => self.cpu.state.hl = if self.cpm.drives.exists(c) { DISK_HEADER } else { 0 },
            READ_SECTOR | WRITE_SECTOR => {
                self.warn("the program uses a disk's sectors, which a folder does not have".to_owned());
                self.cpu.state.a = 1;
            }
            LIST_STATUS => self.cpu.state.a = 0xff,
            TRANSLATE_SECTOR => self.cpu.state.hl = self.cpu.state.bc,
            // Homing, and setting the track, the sector and the buffer.
            _ => {}
        }
        Ok(())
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

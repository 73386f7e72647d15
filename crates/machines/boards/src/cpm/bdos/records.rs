//! Reading and writing records, in sequence and at random.

use super::SUCCESS;
use super::fcb::{Fcb, RECORDS_IN_AN_EXTENT, extents};
use crate::cpm::drives::{MOST_RECORDS, Path};
use crate::cpm::memory_map::{RECORD, load, store};
use crate::cpm::system::Call;

const NO_DATA: u8 = 1;
const DISK_FULL: u8 = 2;
const NO_EXTENT: u8 = 4;
const PAST_THE_LARGEST_FILE: u8 = 6;

impl Call<'_> {
    fn length(&mut self, path: Path) -> u32 {
        self.cpm.drives.records(self.host.files(), path).unwrap_or(0)
    }

    /// Reads a record into the buffer, which a failure leaves alone.
    fn read_record(&mut self, path: Path, record: u32) -> bool {
        let result = self.cpm.drives.read(self.host.files(), path, record, RECORD);
        let bytes = self.checked("read", path, result).unwrap_or_default();
        store(self.cpu, self.cpm.bdos.buffer, &bytes);
        !bytes.is_empty()
    }

    fn write_record(&mut self, path: Path, record: u32) -> bool {
        self.cpu.observer.read(self.cpm.bdos.buffer.into(), RECORD);
        let bytes: [u8; RECORD] = load(self.cpu, self.cpm.bdos.buffer);
        let result = self.cpm.drives.write(self.host.files(), path, record, &bytes);
        self.checked("write", path, result).is_some()
    }

    pub(super) fn read_next(&mut self, fcb: &mut Fcb, path: Path) -> u8 {
        let record = fcb.position();
        if record >= MOST_RECORDS || !self.read_record(path, record) {
            return NO_DATA;
        }
        fcb.set_position(record, self.length(path));
        fcb.advance();
        SUCCESS
    }

    pub(super) fn write_next(&mut self, fcb: &mut Fcb, path: Path) -> u8 {
        let record = fcb.position();
        if record >= MOST_RECORDS || !self.write_record(path, record) {
            return DISK_FULL;
        }
        fcb.set_position(record + 1, self.length(path));
        SUCCESS
    }

    /// The sequence goes on at this same record, even if there is none.
    pub(super) fn read_at(&mut self, fcb: &mut Fcb, path: Path) -> u8 {
        let (record, records) = (fcb.random_record(), self.length(path));
        if record >= MOST_RECORDS {
            return PAST_THE_LARGEST_FILE;
        }
        fcb.set_position(record, records);
        if self.read_record(path, record) {
            SUCCESS
        } else if record / RECORDS_IN_AN_EXTENT < extents(records) {
            NO_DATA
        } else {
            NO_EXTENT
        }
    }

    pub(super) fn write_at(&mut self, fcb: &mut Fcb, path: Path) -> u8 {
        let record = fcb.random_record();
        if record >= MOST_RECORDS {
            return PAST_THE_LARGEST_FILE;
        }
        let is_written = self.write_record(path, record);
        fcb.set_position(record, self.length(path));
        if is_written { SUCCESS } else { DISK_FULL }
    }
}

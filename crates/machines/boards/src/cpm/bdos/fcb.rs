//! File control blocks (FCBs), in which a program keeps a file's name and position, and
//! the directory entries that they resemble.

use asmlab_z80::Cpu;

use crate::cpm::disk::directory::{BLOCKS, EXTENT, MODULE, RECORD_COUNT};
use crate::cpm::memory_map::{DIRECTORY_BLOCKS, RECORDS_IN_A_BLOCK, load, store};
use crate::cpm::name::Name;

pub(super) const RECORDS_IN_AN_EXTENT: u32 = 128;
const EXTENTS_IN_A_MODULE: u32 = 32;

// The offsets of the fields in an FCB. The others are those of a directory entry.
const DRIVE: usize = 0;
const NAME: usize = 1;
const NEW_NAME: usize = 17;
const CURRENT_RECORD: usize = 32;
const RANDOM_RECORD: usize = 33;

/// A copy of an FCB in the guest's memory.
pub(super) struct Fcb {
    address: u16,
    bytes: [u8; 36],
    as_loaded: [u8; 36],
}

impl Fcb {
    pub(super) fn load(cpu: &Cpu, address: u16) -> Self {
        let bytes = load(cpu, address);
        Self { address, bytes, as_loaded: bytes }
    }

    /// An FCB may be only 33 bytes long, with the record just read right after it.
    pub(super) fn store_changes(&self, cpu: &mut Cpu) {
        for (offset, (&new, old)) in (0..).zip(self.bytes.iter().zip(self.as_loaded)) {
            if new != old {
                store(cpu, self.address.wrapping_add(offset), &[new]);
            }
        }
    }

    /// `None` for the current drive.
    pub(super) fn drive(&self) -> Option<u8> {
        (self.bytes[DRIVE] & 0x1f).checked_sub(1).filter(|&drive| drive < 30)
    }

    pub(super) fn wants_every_entry(&self) -> bool {
        self.bytes[DRIVE] == b'?'
    }

    pub(super) fn wants_every_extent(&self) -> bool {
        self.bytes[EXTENT] == b'?'
    }

    fn field(&self, start: usize) -> [u8; 11] {
        std::array::from_fn(|offset| self.bytes[start + offset])
    }

    pub(super) fn name(&self) -> Name {
        Name::from_fcb(self.field(NAME))
    }

    pub(super) fn new_name(&self) -> Name {
        Name::from_fcb(self.field(NEW_NAME))
    }

    pub(super) fn attributes(&self) -> [u8; 11] {
        self.field(NAME).map(|byte| byte & 0x80)
    }

    pub(super) fn set_name(&mut self, name: Name) {
        self.bytes[NAME..EXTENT].copy_from_slice(&name.0);
    }

    /// The extent within its module, which is all that opening, making and searching look at.
    pub(super) fn low_extent(&self) -> u32 {
        u32::from(self.bytes[EXTENT]) % EXTENTS_IN_A_MODULE
    }

    pub(super) fn extent(&self) -> u32 {
        u32::from(self.bytes[MODULE] & 0x3f) * EXTENTS_IN_A_MODULE + self.low_extent()
    }

    /// The record that is next in sequence.
    pub(super) fn position(&self) -> u32 {
        self.extent() * RECORDS_IN_AN_EXTENT + u32::from(self.bytes[CURRENT_RECORD])
    }

    /// Describes an extent of a file of `records` records.
    pub(super) fn set_extent(&mut self, extent: u32, records: u32) {
        let entry = directory_entry(0, [0; 11], extent, records);
        self.bytes[EXTENT..CURRENT_RECORD].copy_from_slice(&entry[EXTENT..]);
    }

    pub(super) fn set_position(&mut self, record: u32, records: u32) {
        self.set_extent(record / RECORDS_IN_AN_EXTENT, records);
        self.bytes[CURRENT_RECORD] = (record % RECORDS_IN_AN_EXTENT) as u8;
    }

    /// As in the original, this stays in the extent even after its last record.
    pub(super) fn advance(&mut self) {
        self.bytes[CURRENT_RECORD] += 1;
    }

    pub(super) fn random_record(&self) -> u32 {
        let [.., low, middle, high] = self.bytes;
        u32::from_le_bytes([low, middle, high, 0])
    }

    pub(super) fn set_random_record(&mut self, record: u32) {
        self.bytes[RANDOM_RECORD..].copy_from_slice(&record.to_le_bytes()[..3]);
    }
}

/// The number of extents in a file. An empty one has one too.
pub(super) fn extents(records: u32) -> u32 {
    records.div_ceil(RECORDS_IN_AN_EXTENT).max(1)
}

/// An extent's entry. Its block numbers are made up, for the programs that count them.
pub(super) fn directory_entry(user: u8, name: [u8; 11], extent: u32, records: u32) -> [u8; 32] {
    let count = records.saturating_sub(extent * RECORDS_IN_AN_EXTENT).min(RECORDS_IN_AN_EXTENT);
    let mut entry = [0; 32];
    entry[DRIVE] = user;
    entry[NAME..EXTENT].copy_from_slice(&name);
    entry[EXTENT] = (extent % EXTENTS_IN_A_MODULE) as u8;
    entry[MODULE] = (extent / EXTENTS_IN_A_MODULE) as u8;
    entry[RECORD_COUNT] = count as u8;
    for (place, block) in
        entry[BLOCKS..].as_chunks_mut().0.iter_mut().zip(0..count.div_ceil(RECORDS_IN_A_BLOCK))
    {
        *place = ((DIRECTORY_BLOCKS + 8 * extent + block) as u16).to_le_bytes();
    }
    entry
}

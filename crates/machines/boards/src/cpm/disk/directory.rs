//! A disk's directory: the layout of its entries, and which files and blocks they stand for.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};

use super::Format;
use super::image::UNUSED;
use crate::cpm::name::Name;

// The offsets of the fields in a directory entry.
pub(super) const USER: usize = 0;
const READ_ONLY: usize = 9;
pub(crate) const EXTENT: usize = 12;
pub(super) const BYTE_COUNT: usize = 13;
pub(crate) const MODULE: usize = 14;
pub(crate) const RECORD_COUNT: usize = 15;
pub(crate) const BLOCKS: usize = 16;
/// The number of users. Higher values of [`USER`], up to [`LAST_KIND`], mark CP/M 3's passwords, label and dates.
const USERS: u8 = 16;
const LAST_KIND: u8 = 0x21;

pub(crate) type DirectoryEntry = [u8; 32];

#[derive(Clone)]
pub(super) struct Directory {
    pub(super) entries: Vec<DirectoryEntry>,
    /// The places in `entries` of each file's own, by the file's user and name.
    pub(super) files: BTreeMap<(u8, Name), Vec<usize>>,
    /// For each block, whether it is in use.
    pub(super) is_taken: Vec<bool>,
    /// What is wrong with it, if anything. Such a disk is only read.
    pub(super) damage: Option<String>,
}

pub(crate) fn name_in(entry: &DirectoryEntry) -> Name {
    Name::from_fcb(std::array::from_fn(|index| entry[1 + index]))
}

/// The number of an entry's last extent. An extent is 16 KiB of a file.
pub(crate) fn extent_of(entry: &DirectoryEntry) -> usize {
    usize::from(entry[MODULE] & 0x3f) << 5 | usize::from(entry[EXTENT] & 0x1f)
}

/// The record after an entry's last one.
pub(super) fn end_of(entry: &DirectoryEntry) -> usize {
    extent_of(entry) * 128 + usize::from(entry[RECORD_COUNT].min(128))
}

pub(super) fn blocks_in(entry: &DirectoryEntry, format: &Format) -> impl Iterator<Item = usize> {
    entry[BLOCKS..]
        .chunks(format.pointer_size())
        .map(|bytes| bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

impl Directory {
    pub(super) fn new(entries: Vec<DirectoryEntry>, format: &Format) -> Self {
        let (mut files, mut damage) = (BTreeMap::<_, Vec<usize>>::new(), None);
        let mut is_taken =
            Vec::from_iter((0..format.blocks()).map(|block| block < format.directory_blocks()));
        for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| entry[USER] != UNUSED) {
            let name = name_in(entry);
            if entry[USER] > LAST_KIND || (entry[USER] < USERS && name.0.iter().any(|&byte| byte < b' ')) {
                damage.get_or_insert(format!("entry {index} of its directory is no file's"));
            } else if entry[USER] < USERS {
                files.entry((entry[USER], name)).or_default().push(index);
                for block in blocks_in(entry, format).filter(|&block| block != 0) {
                    if is_taken.get_mut(block).is_none_or(|is_taken| std::mem::replace(is_taken, true)) {
                        damage.get_or_insert(format!(
                            "{name} has block {block}, which is taken or lies outside the disk"
                        ));
                    }
                }
            } else if entry[USER] < 2 * USERS {
                // Some systems have 32 users, and their blocks are not to be given away.
                blocks_in(entry, format)
                    .for_each(|block| is_taken.get_mut(block).into_iter().for_each(|it| *it = true));
            }
        }
        Self { entries, files, is_taken, damage }
    }

    pub(super) fn places(&self, file: (u8, Name)) -> io::Result<&[usize]> {
        Ok(self.files.get(&file).ok_or(ErrorKind::NotFound)?)
    }

    pub(super) fn records(&self, places: &[usize]) -> u32 {
        places.iter().map(|&index| end_of(&self.entries[index])).max().unwrap_or(0) as u32
    }

    pub(super) fn is_read_only(&self, places: &[usize]) -> bool {
        places.iter().any(|&index| self.entries[index][READ_ONLY] & 0x80 != 0)
    }

    /// The place of the entry that has room for a file's record.
    pub(super) fn place_of(
        &self,
        file: (u8, Name),
        record: usize,
        format: &Format,
    ) -> io::Result<Option<usize>> {
        let room = format.records_in_an_entry();
        Ok(self
            .places(file)?
            .iter()
            .copied()
            .find(|&index| extent_of(&self.entries[index]) * 128 / room == record / room))
    }

    pub(super) fn free_place(&self) -> io::Result<usize> {
        let place = self.entries.iter().position(|entry| entry[USER] == UNUSED);
        place.ok_or_else(|| io::Error::new(ErrorKind::StorageFull, "the disk's directory is full"))
    }
}

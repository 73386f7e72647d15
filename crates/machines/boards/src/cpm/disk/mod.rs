//! CP/M's file system, in a disk's image.
//!
//! Nothing is buffered. A record is written before the directory tells of it, and each change of the directory is one
//! write, so the image is sound wherever a run is interrupted.

pub(super) mod directory;
mod format;
mod image;

use std::io::{self, ErrorKind};

use asmlab_core::Files;

use self::directory::{
    BLOCKS, BYTE_COUNT, Directory, DirectoryEntry, EXTENT, MODULE, RECORD_COUNT, USER, blocks_in, end_of,
};
pub use self::format::Format;
use self::image::Image;
pub(crate) use self::image::UNUSED;
use crate::cpm::drives::{Entry, read_only};
use crate::cpm::memory_map::RECORD;
use crate::cpm::name::Name;

#[derive(Clone)]
pub(crate) struct Disk {
    pub(crate) format: Format,
    order: Vec<usize>,
    image: Image,
    /// Read when it is first needed, and again after the BIOS has written.
    directory: Option<Directory>,
}

/// Whether a file may have this name.
fn may_be_given(name: Name) -> bool {
    !name.is_pattern() && !name.stem().is_empty() && name.0.iter().all(|&byte| byte >= b' ')
}

impl Disk {
    pub(crate) fn new(path: String, format: Format) -> Self {
        Self { format, order: format.order(), image: Image::new(path), directory: None }
    }

    fn directory(&mut self, files: &mut dyn Files) -> io::Result<&mut Directory> {
        let directory = match self.directory.take() {
            Some(directory) => directory,
            None => {
                let records =
                    (0..self.format.entries.div_ceil(4)).map(|record| self.read_record(files, record));
                let bytes = records.collect::<io::Result<Vec<_>>>()?.concat();
                Directory::new(bytes.as_chunks().0[..self.format.entries].to_vec(), &self.format)
            }
        };
        Ok(self.directory.insert(directory))
    }

    fn read_record(&mut self, files: &mut dyn Files, record: usize) -> io::Result<Vec<u8>> {
        self.image.read(files, self.format.offset(&self.order, record), RECORD)
    }

    /// Why the files cannot be trusted, if they cannot.
    pub(crate) fn damage(&mut self, files: &mut dyn Files) -> Option<String> {
        let cause = self
            .directory(files)
            .map_or_else(|error| Some(error.to_string()), |directory| directory.damage.clone())?;
        Some(format!("{} is damaged, or its format is not {}: {cause}", self.image.path, self.format.name))
    }

    fn sound_directory(&mut self, files: &mut dyn Files) -> io::Result<&mut Directory> {
        self.damage(files).map_or_else(|| self.directory(files), |cause| Err(io::Error::other(cause)))
    }

    /// Replaces some entries, with one write that covers them all.
    fn store(&mut self, files: &mut dyn Files, changes: &[(usize, DirectoryEntry)]) -> io::Result<()> {
        let offset = |index: usize| self.format.offset(&self.order, index / 4) + (index % 4 * 32) as u64;
        let offsets = Vec::from_iter(changes.iter().map(|&(index, _)| offset(index)));
        let (Some(&first), Some(&last)) = (offsets.iter().min(), offsets.iter().max()) else { return Ok(()) };
        let mut bytes = self.image.read(files, first, (last - first) as usize + 32)?;
        for (offset, (_, entry)) in offsets.iter().zip(changes) {
            bytes[(offset - first) as usize..][..32].copy_from_slice(entry);
        }
        self.image.write(files, first, &bytes, self.format.size())?;
        let format = self.format;
        let directory = self.directory(files)?;
        let mut is_reshaped = false;
        for &(index, new) in changes {
            let old = std::mem::replace(&mut directory.entries[index], new);
            is_reshaped |= old[..EXTENT] != new[..EXTENT];
            blocks_in(&new, &format).for_each(|block| directory.is_taken[block] = true);
        }
        if is_reshaped {
            *directory = Directory::new(std::mem::take(&mut directory.entries), &format);
        }
        Ok(())
    }

    pub(crate) fn entries(&mut self, files: &mut dyn Files) -> Vec<DirectoryEntry> {
        self.directory(files).map(|directory| directory.entries.clone()).unwrap_or_default()
    }

    /// How many extents of 16 KiB one entry has.
    pub(crate) fn extents_in_an_entry(&self) -> usize {
        self.format.records_in_an_entry() / 128
    }

    /// A bit for each block, the first one highest.
    pub(crate) fn allocation(&mut self, files: &mut dyn Files) -> Vec<u8> {
        let byte = |blocks: &[bool]| {
            blocks.iter().zip((0..8).rev()).map(|(&is_taken, bit)| u8::from(is_taken) << bit).sum()
        };
        self.directory(files)
            .map(|directory| directory.is_taken.chunks(8).map(byte).collect())
            .unwrap_or_default()
    }

    pub(crate) fn find(&mut self, files: &mut dyn Files, user: u8, pattern: Name) -> Vec<Entry> {
        let Ok(directory) = self.directory(files) else { return Vec::new() };
        let found =
            directory.files.iter().filter(|&(&(owner, name), _)| owner == user && pattern.matches(name));
        found
            .map(|(&(_, name), places)| Entry {
                name,
                records: directory.records(places),
                read_only: directory.is_read_only(places),
            })
            .collect()
    }

    pub(crate) fn records(&mut self, files: &mut dyn Files, file: (u8, Name)) -> io::Result<u32> {
        let directory = self.directory(files)?;
        Ok(directory.records(directory.places(file)?))
    }

    /// Up to `most` bytes from a record on, as far as the next one that was never written.
    pub(crate) fn read(
        &mut self,
        files: &mut dyn Files,
        file: (u8, Name),
        first: usize,
        most: usize,
    ) -> io::Result<Vec<u8>> {
        let (format, mut bytes) = (self.format, Vec::new());
        let in_a_block = format.block_size / RECORD;
        for record in (first..).take(most.div_ceil(RECORD)) {
            let directory = self.directory(files)?;
            let entry = directory
                .place_of(file, record, &format)?
                .map(|index| &directory.entries[index])
                .filter(|entry| record < end_of(entry));
            let block = entry.and_then(|entry| {
                blocks_in(entry, &format).nth(record % format.records_in_an_entry() / in_a_block)
            });
            let Some(block) = block.filter(|block| (1..format.blocks()).contains(block)) else { break };
            bytes.extend(self.read_record(files, block * in_a_block + record % in_a_block)?);
        }
        Ok(bytes)
    }

    /// Writes whole records.
    pub(crate) fn write(
        &mut self,
        files: &mut dyn Files,
        file: (u8, Name),
        first: usize,
        bytes: &[u8],
    ) -> io::Result<()> {
        (first..)
            .zip(bytes.chunks(RECORD))
            .try_for_each(|(record, bytes)| self.write_record(files, file, record, bytes))
    }

    fn write_record(
        &mut self,
        files: &mut dyn Files,
        file: (u8, Name),
        record: usize,
        bytes: &[u8],
    ) -> io::Result<()> {
        let format = self.format;
        let (directory, in_a_block) = (self.sound_directory(files)?, format.block_size / RECORD);
        let places = directory.places(file)?;
        if directory.is_read_only(places) {
            return Err(read_only());
        }
        let (index, mut entry) = match directory.place_of(file, record, &format)? {
            Some(index) => (index, directory.entries[index]),
            None => (
                directory.free_place()?,
                std::array::from_fn(|at| if at < EXTENT { directory.entries[places[0]][at] } else { 0 }),
            ),
        };
        let (old, slot) = (directory.entries[index], record % format.records_in_an_entry() / in_a_block);
        let own = blocks_in(&entry, &format).nth(slot).filter(|&block| block != 0);
        let free = || directory.is_taken.iter().position(|is_taken| !is_taken);
        let block =
            own.or_else(free).ok_or_else(|| io::Error::new(ErrorKind::StorageFull, "the disk is full"))?;
        let size = format.pointer_size();
        entry[BLOCKS + slot * size..][..size].copy_from_slice(&block.to_le_bytes()[..size]);
        // The records that are passed over must not show what an earlier file left there.
        let is_past_end = record + 1 >= end_of(&entry);
        let skipped = match own {
            None => 0..if is_past_end { record % in_a_block } else { in_a_block },
            Some(_) => end_of(&entry).saturating_sub(record - record % in_a_block)..record % in_a_block,
        };
        if is_past_end {
            let extent = record / 128;
            (entry[EXTENT], entry[MODULE]) = ((extent & 0x1f) as u8, (extent >> 5) as u8);
            (entry[BYTE_COUNT], entry[RECORD_COUNT]) = (0, (record % 128 + 1) as u8);
        }
        for (within, bytes) in
            skipped.map(|within| (within, &[0; RECORD][..])).chain([(record % in_a_block, bytes)])
        {
            self.image.write(
                files,
                format.offset(&self.order, block * in_a_block + within),
                bytes,
                format.size(),
            )?;
        }
        if entry == old { Ok(()) } else { self.store(files, &[(index, entry)]) }
    }

    /// Makes an empty file, in the place of any that has its name.
    pub(crate) fn create(&mut self, files: &mut dyn Files, (user, name): (u8, Name)) -> io::Result<()> {
        if !may_be_given(name) {
            return Err(ErrorKind::InvalidFilename.into());
        }
        self.delete(files, user, name)
            .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
        let (index, mut entry) = (self.sound_directory(files)?.free_place()?, [0; 32]);
        entry[..EXTENT].copy_from_slice(&[&[user], &name.0[..]].concat());
        self.store(files, &[(index, entry)])
    }

    /// Changes each entry of the files that match. A read-only file is refused, unless `may_be_locked`.
    fn change(
        &mut self,
        files: &mut dyn Files,
        (user, pattern): (u8, Name),
        may_be_locked: bool,
        change: impl Fn(&mut DirectoryEntry),
    ) -> io::Result<()> {
        let directory = self.sound_directory(files)?;
        let found =
            directory.files.iter().filter(|&(&(owner, name), _)| owner == user && pattern.matches(name));
        let (locked, free): (Vec<_>, Vec<_>) = found
            .map(|(_, places)| places)
            .partition(|places| !may_be_locked && directory.is_read_only(places));
        let mut changes =
            Vec::from_iter(free.into_iter().flatten().map(|&index| (index, directory.entries[index])));
        let outcome = match (&locked[..], &changes[..]) {
            ([_, ..], _) => Err(read_only()),
            (_, []) => Err(ErrorKind::NotFound.into()),
            _ => Ok(()),
        };
        changes.iter_mut().for_each(|(_, entry)| change(entry));
        self.store(files, &changes).and(outcome)
    }

    pub(crate) fn delete(&mut self, files: &mut dyn Files, user: u8, pattern: Name) -> io::Result<()> {
        self.change(files, (user, pattern), false, |entry| entry[USER] = UNUSED)
    }

    pub(crate) fn rename(&mut self, files: &mut dyn Files, file: (u8, Name), name: Name) -> io::Result<()> {
        let directory = self.directory(files)?;
        directory.places(file)?;
        if !may_be_given(name) {
            return Err(ErrorKind::InvalidFilename.into());
        } else if name != file.1 && directory.places((file.0, name)).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.change(files, file, false, |entry| {
            entry[1..].iter_mut().zip(name.0).for_each(|(old, new)| *old = *old & 0x80 | new)
        })
    }

    /// Sets the top bits of the names that match.
    pub(crate) fn set_attributes(
        &mut self,
        files: &mut dyn Files,
        pattern: (u8, Name),
        bits: [u8; 11],
    ) -> io::Result<()> {
        self.change(files, pattern, true, |entry| {
            entry[1..].iter_mut().zip(bits).for_each(|(old, bit)| *old = *old & 0x7f | bit)
        })
    }

    fn sector_offset(&self, track: u16, sector: u16) -> io::Result<u64> {
        let offset = self.format.sector_offset(&self.order, track.into(), sector.into());
        offset.ok_or_else(|| {
            io::Error::other(format!("{} has no sector {sector} in track {track}", self.format.name))
        })
    }

    pub(crate) fn read_sector(
        &mut self,
        files: &mut dyn Files,
        track: u16,
        sector: u16,
    ) -> io::Result<Vec<u8>> {
        self.image.read(files, self.sector_offset(track, sector)?, RECORD)
    }

    pub(crate) fn write_sector(
        &mut self,
        files: &mut dyn Files,
        track: u16,
        sector: u16,
        bytes: &[u8],
    ) -> io::Result<()> {
        self.directory = None;
        self.image.write(files, self.sector_offset(track, sector)?, bytes, self.format.size())
    }
}

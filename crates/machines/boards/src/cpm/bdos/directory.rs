//! The functions on whole files.

use super::fcb::{Fcb, directory_entry, extents};
use super::{FAILURE, SUCCESS};
use crate::cpm::disk::UNUSED;
use crate::cpm::disk::directory::{extent_of, name_in};
use crate::cpm::drives::{Area, Entry, Path};
use crate::cpm::memory_map::{ALLOCATION_VECTOR, BLOCKS, DIRECTORY_BLOCKS, RECORDS_IN_A_BLOCK, store};
use crate::cpm::name::Name;
use crate::cpm::system::Call;

/// The letter of a name whose top bit means read-only.
const READ_ONLY: usize = 8;

fn status<T>(result: Option<T>) -> u8 {
    result.map_or(FAILURE, |_| SUCCESS)
}

impl Call<'_> {
    pub(super) fn open(&mut self, fcb: &mut Fcb, (area, mut name): Path) -> u8 {
        self.cpm.drives.close_all(self.host.files());
        if name.is_pattern() {
            let Some(&first) = self.cpm.drives.find(self.host.files(), (area, name)).first() else {
                return FAILURE;
            };
            name = first.name;
            fcb.set_name(name);
        }
        let extent = if fcb.wants_every_extent() { 0 } else { fcb.low_extent() };
        let records = self.cpm.drives.records(self.host.files(), (area, name));
        let records =
            self.checked("open", (area, name), records).filter(|&records| extent < extents(records));
        status(records.map(|records| fcb.set_extent(extent, records)))
    }

    pub(super) fn close(&mut self, path: Path) -> u8 {
        let exists = self.cpm.drives.records(self.host.files(), path).ok();
        self.cpm.drives.close_all(self.host.files());
        status(exists)
    }

    pub(super) fn make(&mut self, fcb: &mut Fcb, path: Path) -> u8 {
        // Programs from before random access make each further extent themselves.
        let extent = fcb.low_extent();
        let existing = (extent > 0).then(|| self.cpm.drives.records(self.host.files(), path).ok()).flatten();
        let made = existing.map_or_else(|| self.cpm.drives.create(self.host.files(), path).map(|()| 0), Ok);
        self.cpm.ccp.note_made(path);
        status(self.checked("make", path, made).map(|records| fcb.set_extent(extent, records)))
    }

    pub(super) fn delete(&mut self, pattern: Path) -> u8 {
        self.cpm.ccp.note_deleted(pattern);
        let result = self.cpm.drives.delete(self.host.files(), pattern);
        status(self.checked("delete", pattern, result))
    }

    pub(super) fn rename(&mut self, fcb: &Fcb, path: Path) -> u8 {
        let result = self.cpm.drives.rename(self.host.files(), path, fcb.new_name());
        status(self.checked("rename", path, result))
    }

    pub(super) fn set_attributes(&mut self, fcb: &Fcb, path: Path) -> u8 {
        if let Some(disk) = self.cpm.drives.disk(path.0.drive) {
            let result = disk.set_attributes(self.host.files(), (path.0.user, path.1), fcb.attributes());
            return status(self.checked("change", path, result));
        }
        let found = self.cpm.drives.find(self.host.files(), path);
        self.cpm.bdos.attributes.extend(found.iter().map(|entry| ((path.0, entry.name), fcb.attributes())));
        status(found.first())
    }

    pub(super) fn measure(&mut self, fcb: &mut Fcb, path: Path) -> u8 {
        let records = self.cpm.drives.records(self.host.files(), path).ok();
        fcb.set_random_record(records.unwrap_or(0));
        status(records)
    }

    /// The files of every user of a drive.
    fn whole_drive(&mut self, drive: u8) -> Vec<(Area, Entry)> {
        (0..16).flat_map(|user| self.matching((Area { drive, user }, Name::ANY))).collect()
    }

    fn matching(&mut self, pattern: Path) -> Vec<(Area, Entry)> {
        self.cpm.drives.find(self.host.files(), pattern).into_iter().map(|entry| (pattern.0, entry)).collect()
    }

    pub(super) fn search_first(&mut self, fcb: &Fcb, pattern: Path) -> u8 {
        if let Some(disk) = self.cpm.drives.disk(pattern.0.drive) {
            let (entries, span) = (disk.entries(self.host.files()), disk.extents_in_an_entry());
            let has_extent = |entry| {
                fcb.wants_every_extent() || extent_of(entry) / span == fcb.low_extent() as usize / span
            };
            let is_wanted = |entry| {
                fcb.wants_every_entry()
                    || (has_extent(entry) && entry[0] == pattern.0.user && pattern.1.matches(name_in(entry)))
            };
            let record = |index: usize| {
                std::array::from_fn(|at| {
                    entries.get(index / 4 * 4 + at / 32).map_or(UNUSED, |entry| entry[at % 32])
                })
            };
            let found = (0..entries.len()).filter(|&index| is_wanted(&entries[index]));
            self.cpm.bdos.search = found.map(|index| (record(index), index as u8 % 4)).collect();
            self.host.note_copied(entries.as_flattened().len());
            return self.search_next();
        }
        let found =
            if fcb.wants_every_entry() { self.whole_drive(pattern.0.drive) } else { self.matching(pattern) };
        let is_wanted =
            |&extent: &u32| fcb.wants_every_entry() || fcb.wants_every_extent() || extent == fcb.low_extent();
        let bdos = &mut self.cpm.bdos;
        bdos.search.clear();
        for (area, Entry { name, records, read_only }) in found {
            let mut attributes = bdos.attributes.get(&(area, name)).copied().unwrap_or_default();
            attributes[READ_ONLY] |= u8::from(read_only) << 7;
            let name = std::array::from_fn(|index| name.0[index] | attributes[index]);
            let wanted = (0..extents(records)).filter(is_wanted);
            let alone =
                |entry: [u8; 32]| (std::array::from_fn(|at| entry.get(at).copied().unwrap_or(UNUSED)), 0);
            bdos.search.extend(wanted.map(|extent| alone(directory_entry(area.user, name, extent, records))));
        }
        self.host.note_copied(bdos.search.len() * size_of::<[u8; 32]>());
        self.search_next()
    }

    pub(super) fn search_next(&mut self) -> u8 {
        let Some((record, place)) = self.cpm.bdos.search.pop_front() else { return FAILURE };
        store(self.cpu, self.cpm.bdos.buffer, &record);
        place
    }

    /// For a folder this marks as many blocks as the files would fill, but never over half, since the host has more room.
    pub(super) fn allocation_vector(&mut self) -> u16 {
        self.describe(self.cpm.bdos.area.drive);
        if let Some(disk) = self.cpm.drives.disk(self.cpm.bdos.area.drive) {
            store(self.cpu, ALLOCATION_VECTOR, &disk.allocation(self.host.files()));
            return ALLOCATION_VECTOR;
        }
        let files = self.whole_drive(self.cpm.bdos.area.drive);
        let blocks = files.iter().map(|(_, entry)| entry.records.div_ceil(RECORDS_IN_A_BLOCK));
        let used = blocks.fold(DIRECTORY_BLOCKS, u32::saturating_add).min(BLOCKS / 2);
        let byte = |index: u32| !(0xff_u16 >> used.saturating_sub(8 * index).min(8)) as u8;
        store(self.cpu, ALLOCATION_VECTOR, &(0..BLOCKS / 8).map(byte).collect::<Vec<_>>());
        ALLOCATION_VECTOR
    }
}

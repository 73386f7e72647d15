//! The layouts of disks, under the names that cpmtools gives them.

use asmlab_core::text::{did_you_mean, quoted};

use crate::cpm::memory_map::RECORD;

/// How a disk's image is laid out.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub name: &'static str,
    sector_size: usize,
    tracks: usize,
    sectors: usize,
    pub(super) block_size: usize,
    pub(super) entries: usize,
    /// The blocks that are kept for the directory, if its entries need fewer.
    kept_blocks: usize,
    skew: Skew,
    boot_tracks: usize,
}

#[derive(Clone, Copy, Debug)]
enum Skew {
    /// Each sector lies so many after the last, or in the next free place after that.
    Step(usize),
    Table(&'static [u8]),
}

const fn format(
    name: &'static str,
    [sector_size, tracks, sectors, block_size, entries, boot_tracks]: [usize; 6],
    skew: usize,
) -> Format {
    Format {
        name,
        sector_size,
        tracks,
        sectors,
        block_size,
        entries,
        kept_blocks: 0,
        skew: Skew::Step(skew),
        boot_tracks,
    }
}

/// The numbers are the bytes in a sector, the tracks, the sectors in a track, the bytes in a block, the directory's
/// entries and the tracks before it; and then the skew.
#[rustfmt::skip]
static FORMATS: [Format; 28] = [
    format("ibm-3740", [128, 77, 26, 1024, 64, 2], 6),
    format("4mb-hd", [128, 1024, 32, 2048, 256, 0], 1),
    format("8megAltairSIMH", [128, 2048, 32, 4096, 1024, 6], 1),
    format("simh", [128, 254, 32, 2048, 256, 6], 17),
    format("z80pack-hd", [128, 255, 128, 2048, 1024, 0], 1),
    format("mds-sd", [128, 77, 26, 1024, 64, 2], 1),
    format("mds-dd", [128, 77, 52, 2048, 128, 2], 1),
    format("sdcard", [512, 256, 64, 8192, 256, 1], 1),
    format("pcw", [512, 40, 9, 1024, 64, 1], 1),
    format("cf2dd", [512, 160, 9, 2048, 256, 1], 1),
    format("cpcsys", [512, 40, 9, 1024, 64, 2], 1),
    format("cpcdata", [512, 40, 9, 1024, 64, 0], 1),
    format("p112", [512, 160, 18, 2048, 256, 2], 1),
    format("interak", [512, 80, 20, 4096, 256, 2], 1),
    format("epsqx10", [512, 40, 20, 2048, 128, 2], 1),
    format("ibm-8ss", [512, 40, 8, 1024, 64, 1], 1),
    format("alpha", [256, 40, 32, 2048, 128, 2], 1),
    format("osb1sssd", [256, 40, 10, 2048, 64, 3], 2),
    format("osborne1", [1024, 40, 5, 1024, 64, 3], 1),
    format("osborne4", [1024, 80, 5, 2048, 128, 2], 2),
    format("nc200cf", [512, 256, 256, 16384, 512, 0], 1),
    Format { kept_blocks: 4, ..format("kpii", [512, 40, 10, 1024, 64, 1], 1) },
    Format { kept_blocks: 2, ..format("kpiv", [512, 80, 10, 2048, 64, 1], 1) },
    Format { skew: Skew::Table(&[0, 6, 12, 3, 9, 15, 14, 5, 11, 2, 8, 7, 13, 4, 10, 1]), ..format("apple-do", [256, 35, 16, 1024, 64, 3], 1) },
    Format { skew: Skew::Table(&[0, 9, 3, 12, 6, 15, 1, 10, 4, 13, 7, 8, 2, 11, 5, 14]), ..format("apple-po", [256, 35, 16, 1024, 64, 3], 1) },
    Format { skew: Skew::Table(&[1, 4, 7, 0, 3, 6, 9, 2, 5, 8]), ..format("microbee40", [512, 80, 10, 2048, 128, 2], 1) },
    // RomWBW's slices, as its own definitions for cpmtools have them.
    format("wbw_hd512", [512, 1040, 16, 4096, 512, 16], 1),
    format("wbw_hd1k", [512, 1024, 16, 4096, 1024, 2], 1),
];

impl Format {
    pub const USUAL: &str = "ibm-3740";

    /// The error is a cause, for a message.
    pub fn named(name: &str) -> Result<Self, String> {
        FORMATS.iter().copied().find(|format| format.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = FORMATS.map(|format| format.name);
            let help = did_you_mean(name, names).unwrap_or_else(|| format!("there are {}", names.join(", ")));
            format!("there is no disk format {}: {help}", quoted(name))
        })
    }

    /// The bytes in a whole image.
    pub fn size(&self) -> u64 {
        (self.tracks * self.sectors * self.sector_size) as u64
    }

    fn records_in_a_track(&self) -> usize {
        self.sectors * self.sector_size / RECORD
    }

    pub(super) fn blocks(&self) -> usize {
        (self.tracks - self.boot_tracks) * self.sectors * self.sector_size / self.block_size
    }

    pub(super) fn directory_blocks(&self) -> usize {
        (self.entries * 32).div_ceil(self.block_size).max(self.kept_blocks)
    }

    /// The bytes in a block's number.
    pub(super) fn pointer_size(&self) -> usize {
        1 + usize::from(self.blocks() > 256)
    }

    /// The records that one directory entry has room for.
    pub(super) fn records_in_an_entry(&self) -> usize {
        16 / self.pointer_size() * self.block_size / RECORD
    }

    /// The place in its track of each sector, in the order in which files use them.
    pub(super) fn order(&self) -> Vec<usize> {
        let step = match self.skew {
            Skew::Table(table) => return table.iter().copied().map(usize::from).collect(),
            Skew::Step(step) => step,
        };
        let (mut order, mut is_taken, mut place) = (Vec::new(), vec![false; self.sectors], 0);
        while order.len() < self.sectors {
            let is_free = !std::mem::replace(&mut is_taken[place], true);
            order.extend(is_free.then_some(place));
            place = (place + if is_free { step } else { 1 }) % self.sectors;
        }
        order
    }

    /// The table for the BIOS's `SECTRAN`. A BIOS with longer sectors has none, and skews them itself.
    pub(crate) fn translation(&self) -> Option<Vec<u8>> {
        let is_skewed = !matches!(self.skew, Skew::Step(1));
        (is_skewed && self.sector_size == RECORD)
            .then(|| self.order().iter().map(|&place| place as u8 + 1).collect())
    }

    /// Where in the image a record of the file system lies, counted from the directory's first. `order` is [`Format::order`].
    pub(super) fn offset(&self, order: &[usize], record: usize) -> u64 {
        self.offset_in_track(
            order,
            self.boot_tracks + record / self.records_in_a_track(),
            record % self.records_in_a_track(),
        )
    }

    fn offset_in_track(&self, order: &[usize], track: usize, record: usize) -> u64 {
        let (sector, rest) = (record * RECORD / self.sector_size, record * RECORD % self.sector_size);
        ((track * self.sectors + order[sector]) * self.sector_size + rest) as u64
    }

    /// The same for the track and the sector that the BIOS is given, if the disk has them.
    pub(super) fn sector_offset(&self, order: &[usize], track: usize, sector: usize) -> Option<u64> {
        let is_translated = self.translation().is_some();
        let sector = sector
            .checked_sub(is_translated.into())
            .filter(|&it| it < self.records_in_a_track() && track < self.tracks)?;
        Some(if is_translated {
            ((track * self.sectors + sector) * RECORD) as u64
        } else {
            self.offset_in_track(order, track, sector)
        })
    }

    /// The disk parameter block.
    pub(crate) fn parameters(&self) -> Vec<u8> {
        let (records, word) = (self.block_size / RECORD, |number: usize| (number as u16).to_le_bytes());
        let masks =
            [records.ilog2() as u8, (records - 1) as u8, (self.records_in_an_entry() / 128 - 1) as u8];
        let reserved = (!(0xffff_u32 >> self.directory_blocks()) as u16).to_be_bytes();
        let counts =
            [word(self.blocks() - 1), word(self.entries - 1), reserved, word(0), word(self.boot_tracks)];
        [&word(self.records_in_a_track())[..], &masks, counts.as_flattened()].concat()
    }
}

//! Writing an image that is the program, or saying why a format cannot hold it.

use super::{COM_ORIGIN, Format, Headers, Parts, Unspread, intel_hex, srec};
use crate::{Address, AddressSpace, Program, Segment};

/// The widest stretch of memory that a raw binary covers, gaps included.
const LARGEST_BINARY: u64 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// The code, and whatever lies among it.
    Text,
    /// All else.
    Data,
}

impl Format {
    /// The image of a program, or of one section. The error is a cause with its way out, for a message.
    pub fn write(self, program: &Program, section: Option<Section>) -> Result<Vec<u8>, String> {
        let is_wanted =
            |segment: &&Segment| section.is_none_or(|section| (section == Section::Text) == segment.in_text);
        let segments: Vec<&Segment> = program.segments.iter().filter(is_wanted).collect();
        let lowest = segments.iter().map(|segment| segment.address).min();
        let unspread =
            program.own.get::<Unspread>().filter(|it| it.is_binary && section.is_none()).map(|it| &it.bytes);
        match self {
            Self::Binary if let Some(bytes) = unspread => Ok(bytes.clone()),
            Self::Binary if let Some(Parts(parts)) = program.own.get().filter(|_| section.is_none()) => {
                Ok(parts.first().map(|(_, bytes)| bytes.clone()).unwrap_or_default())
            }
            Self::Com if let Some(bytes) = unspread => {
                check_com(program, program.entry).map(|()| bytes.clone())
            }
            Self::Binary => {
                // Data keeps its offsets even if it starts with reserved space.
                let space = program.placed.iter().find(|placed| placed.content.is_none());
                let space = space.filter(|_| section == Some(Section::Data)).map(|placed| placed.address);
                flatten(&segments, lowest.into_iter().chain(space).min().unwrap_or(0)).ok_or_else(|| {
                    let has_both =
                        [true, false].iter().all(|&text| segments.iter().any(|it| it.in_text == text));
                    let other = if has_both {
                        ", or each alone with `--section text` and `--section data`"
                    } else {
                        ""
                    };
                    format!(
                        "the program's parts lie too far apart for a raw binary: write .hex or .srec{other}"
                    )
                })
            }
            Self::Com if section.is_some() => {
                Err("a .COM file is a whole program: leave out `--section`".into())
            }
            Self::Com => {
                check_com(program, lowest.unwrap_or(COM_ORIGIN))?;
                flatten(&segments, COM_ORIGIN).ok_or("the program is too large for a .COM file".into())
            }
            _ if section.is_none() && program.entry == 0 && lowest.is_some_and(|lowest| lowest != 0) => {
                Err("the program starts at 0, where it has no code: name its start with `--start`".into())
            }
            Self::IntelHex
                if section.is_none() && program.own.get::<Headers>().is_some_and(|it| it.0.len() > 1) =>
            {
                Err("Intel HEX cannot hold the program's protected memory: write .s68".into())
            }
            Self::IntelHex => Ok(intel_hex::write(&segments, program.entry).into_bytes()),
            Self::SRecords => Ok(srec::write(&segments, program).into_bytes()),
        }
    }
}

fn check_com(program: &Program, lowest: Address) -> Result<(), String> {
    let literal = |address| program.space.literal(address);
    if program.space != AddressSpace::BITS_16 {
        return Err("a .COM file is for CP/M, which this machine cannot run: write .hex or .srec".into());
    }
    // The program may start with space that is only reserved.
    if lowest < COM_ORIGIN || (lowest > COM_ORIGIN && program.placed_at(COM_ORIGIN).is_none()) {
        return Err(format!(
            "CP/M loads a .COM file at 0x0100, but this program starts at {}: \
             begin it with `org 100h`, or write .bin or .hex",
            literal(lowest)
        ));
    }
    let first_to_run = match *program.bytes_at(COM_ORIGIN) {
        _ if program.entry == COM_ORIGIN || program.segments.is_empty() => return Ok(()),
        // CP/M's two jumps, `jp` and `jr`.
        [0xc3, low, high, ..] => u16::from_le_bytes([low, high]).into(),
        [0x18, distance, ..] => (COM_ORIGIN + 2).wrapping_add_signed(distance.cast_signed().into()),
        _ => COM_ORIGIN,
    };
    if first_to_run == program.entry {
        return Ok(());
    }
    let start = program.describe(program.entry).unwrap_or_else(|| literal(program.entry));
    Err(format!(
        "CP/M starts a .COM file at 0x0100, but this program starts at `{start}`: \
         put a jump to that first, pass `--start 0x100`, or write .hex"
    ))
}

/// The bytes from `start` on, with zeros in the gaps, unless they are too many.
fn flatten(segments: &[&Segment], start: Address) -> Option<Vec<u8>> {
    let size = segments.iter().map(|segment| segment.end() - u64::from(start)).max().unwrap_or(0);
    let mut bytes = vec![0; (size <= LARGEST_BINARY).then_some(size as usize)?];
    for segment in segments {
        bytes[(segment.address - start) as usize..][..segment.bytes.len()].copy_from_slice(&segment.bytes);
    }
    Some(bytes)
}

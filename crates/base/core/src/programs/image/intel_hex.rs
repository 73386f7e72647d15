//! Intel HEX.

use super::{Image, Record, big_endian, from_hex, records, sum, to_hex};
use crate::{Address, Segment};

const DATA: u8 = 0;
const END: u8 = 1;
const SEGMENT_BASE: u8 = 2;
const SEGMENT_ENTRY: u8 = 3;
const LINEAR_BASE: u8 = 4;
const LINEAR_ENTRY: u8 = 5;

pub(super) fn write(segments: &[&Segment], entry: Address) -> String {
    let mut text = String::new();
    let mut upper = 0;
    for (address, bytes) in records(segments) {
        if (address >> 16) as u16 != upper {
            upper = (address >> 16) as u16;
            text += &record(LINEAR_BASE, 0, &upper.to_be_bytes());
        }
        text += &record(DATA, address as u16, bytes);
    }
    let lowest = segments.iter().map(|segment| segment.address).min();
    // Loaders for 16-bit machines know no entry record, and take the start from the end record.
    match u16::try_from(entry) {
        Ok(entry) => text + &record(END, if lowest == Some(entry.into()) { 0 } else { entry }, &[]),
        Err(_) => text + &record(LINEAR_ENTRY, 0, &entry.to_be_bytes()) + &record(END, 0, &[]),
    }
}

fn record(kind: u8, address: u16, data: &[u8]) -> String {
    let bytes = [&[data.len() as u8], &address.to_be_bytes()[..], &[kind], data].concat();
    format!(":{}{:02X}\n", to_hex(&bytes), sum(&bytes).wrapping_neg())
}

pub(super) fn read_record(line: &str, image: &mut Image) -> Result<Record, String> {
    let bytes = from_hex(line.strip_prefix(':').ok_or("an Intel HEX record starts with `:`")?)?;
    let (address, kind, data) = match &bytes[..] {
        [length, high, low, kind, data @ .., _] if usize::from(*length) == data.len() => {
            (big_endian(&[*high, *low]), *kind, data)
        }
        _ => return Err("the record is not as long as it says".to_owned()),
    };
    if sum(&bytes) != 0 {
        return Err("the record's checksum is wrong".to_owned());
    }
    match (kind, data.len()) {
        // This is how CP/M's ASM ends a file.
        (DATA, 0) => return Ok(Record::MayBeLast(address)),
        (END, _) => return Ok(Record::Last(address)),
        (DATA, _) => image.add(image.base.wrapping_add(address), data)?,
        (SEGMENT_BASE, 2) => image.base = big_endian(data) << 4,
        (LINEAR_BASE, 2) => image.base = big_endian(data) << 16,
        (SEGMENT_ENTRY, 4) => image.entry = Some((big_endian(&data[..2]) << 4) + big_endian(&data[2..])),
        (LINEAR_ENTRY, 4) => image.entry = Some(big_endian(data)),
        _ => return Err(format!("Intel HEX has no record of type {kind} with {} bytes", data.len())),
    }
    Ok(Record::Inner)
}

//! Motorola S-records.

use super::{Image, Record, big_endian, from_hex, records, sum, to_hex};
use crate::{Address, Encoding, Program, Protection, Segment};

/// EASy68K's simulator reads a memory map only after this very header.
const HEADER_FOR_A_MAP: &[u8] = b"68KPROG   20CREATED BY EASY68K";
/// Starts a header that names the encoding of the program's strings. Other tools pass over it.
const ENCODING: &[u8] = b"ENCODING ";

pub(super) fn write(segments: &[&Segment], program: &Program) -> String {
    let (entry, map) = (program.entry, &program.memory_map);
    let end = segments.iter().map(|segment| segment.end()).fold(u64::from(entry) + 1, u64::max);
    let (width, data_kind, end_kind) = match end {
        ..=0x1_0000 => (2, '1', '9'),
        0x1_0001..=0x100_0000 => (3, '2', '8'),
        _ => (4, '3', '7'),
    };
    let mut text = record('0', 2, 0, if map.is_empty() { &[] } else { HEADER_FOR_A_MAP });
    if let Some(encoding) = program.encoding {
        text += &record('0', 2, 0, &[ENCODING, encoding.name().as_bytes()].concat());
    }
    for (address, bytes) in records(segments) {
        text += &record(data_kind, width, address, bytes);
    }
    for (name, kind) in Protection::NAMES {
        if let Some((first, last)) = map.get(&kind) {
            text += &record('0', 2, 0, format!("{name:>9} {first:06X},{last:06X}").as_bytes());
        }
    }
    text + &record(end_kind, width, entry, &[])
}

/// EASy68K keeps its memory map in headers such as `ROM 001000,001FFF`.
fn protection(header: &[u8]) -> Option<(Protection, (Address, Address))> {
    let (name, range) = str::from_utf8(header).ok()?.trim().split_once(' ')?;
    let (first, last) = range.split_once(',')?;
    let address = |digits| Address::from_str_radix(digits, 16).ok();
    Some((Protection::named(name)?, (address(first)?, address(last)?)))
}

fn record(kind: char, width: usize, address: Address, data: &[u8]) -> String {
    let bytes = [&[(width + data.len() + 1) as u8], &address.to_be_bytes()[4 - width..], data].concat();
    format!("S{kind}{}{:02X}\n", to_hex(&bytes), !sum(&bytes))
}

pub(super) fn read_record(line: &str, image: &mut Image) -> Result<Record, String> {
    let (kind, width) = match line.as_bytes() {
        [b'S' | b's', b'9'] => return Ok(Record::Last(0)),
        [b'S' | b's', kind @ (b'0' | b'1' | b'5' | b'9'), ..] => (*kind, 2),
        [b'S' | b's', kind @ (b'2' | b'6' | b'8'), ..] => (*kind, 3),
        [b'S' | b's', kind @ (b'3' | b'7'), ..] => (*kind, 4),
        _ => return Err("an S-record starts with `S` and its type".to_owned()),
    };
    let bytes = from_hex(&line[2..])?;
    let (address, data) = match &bytes[..] {
        [count, body @ .., _] if usize::from(*count) == body.len() + 1 && body.len() >= width => {
            body.split_at(width)
        }
        _ => return Err("the record is not as long as it says".to_owned()),
    };
    if sum(&bytes) != 0xff {
        return Err("the record's checksum is wrong".to_owned());
    }
    match kind {
        b'0' => {
            image.memory_map.extend(protection(data));
            image.encoding = data.strip_prefix(ENCODING).and_then(Encoding::for_label).or(image.encoding);
        }
        b'1'..=b'3' => image.add(big_endian(address), data)?,
        b'7'..=b'9' => return Ok(Record::Last(big_endian(address))),
        // SRecord's tools end with the count of records if there is no start.
        _ => return Ok(Record::MayBeLast(0)),
    }
    Ok(Record::Inner)
}

//! Motorola S-records.

use super::{Headers, Image, Record, big_endian, from_hex, records, sum, to_hex};
use crate::{Address, Encoding, Program, Segment};

/// Starts a header that names the encoding of the program's strings. Other tools pass over it.
const ENCODING: &[u8] = b"ENCODING ";

pub(super) fn write(segments: &[&Segment], program: &Program) -> String {
    let (entry, mut headers) = (program.entry, program.own.get::<Headers>().into_iter().flat_map(|it| &it.0));
    let end = segments.iter().map(|segment| segment.end()).fold(u64::from(entry) + 1, u64::max);
    let (width, data_kind, end_kind) = match end {
        ..=0x1_0000 => (2, '1', '9'),
        0x1_0001..=0x100_0000 => (3, '2', '8'),
        _ => (4, '3', '7'),
    };
    let mut text = record('0', 2, 0, headers.next().map_or(&[], String::as_bytes));
    if let Some(encoding) = program.encoding {
        text += &record('0', 2, 0, &[ENCODING, encoding.name().as_bytes()].concat());
    }
    for (address, bytes) in records(segments) {
        text += &record(data_kind, width, address, bytes);
    }
    text.extend(headers.map(|header| record('0', 2, 0, header.as_bytes())));
    text + &record(end_kind, width, entry, &[])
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
        b'0' => match data.strip_prefix(ENCODING) {
            Some(name) => image.encoding = Encoding::for_label(name).or(image.encoding),
            None => image.headers.0.push(data.iter().map(|&byte| char::from(byte & 0x7f)).collect()),
        },
        b'1'..=b'3' => image.add(big_endian(address), data)?,
        b'7'..=b'9' => return Ok(Record::Last(big_endian(address))),
        // SRecord's tools end with the count of records if there is no start.
        _ => return Ok(Record::MayBeLast(0)),
    }
    Ok(Record::Inner)
}

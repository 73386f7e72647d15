//! Memory images: raw binaries, Intel HEX and Motorola S-records.

mod intel_hex;
mod products;
mod srec;
mod writing;

pub use self::products::{Parts, SavedFile, SavedFiles, SourceLevelDebugging, Unspread};
pub use self::writing::Section;

use crate::{Address, Assembly, Content, Diagnostic, Encoding, Program, RawFile, Segment, Span, Target};

/// Where CP/M loads a program.
pub const COM_ORIGIN: Address = 0x100;
const BYTES_IN_A_RECORD: usize = 16;

/// A file format for a memory image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The bytes alone, from the lowest address up.
    Binary,
    /// A CP/M program: the bytes alone, from [`COM_ORIGIN`] up.
    Com,
    IntelHex,
    SRecords,
}

impl Format {
    /// The format that a lower-case file extension stands for.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "bin" | "rom" | "img" => Some(Self::Binary),
            "com" => Some(Self::Com),
            "hex" | "ihex" | "ihx" => Some(Self::IntelHex),
            "srec" | "mot" | "s19" | "s28" | "s37" | "s68" => Some(Self::SRecords),
            _ => None,
        }
    }

    /// Reads an image for `target`.
    pub fn read_for(self, file: &RawFile, target: &dyn Target) -> Assembly {
        let mut assembly = self.read(file, target.facts().origin);
        let program = &mut assembly.program;
        program.space = target.facts().space;
        if program.space.size <= 1 << 16 {
            // Such machines keep code and data together.
            program.segments.iter_mut().for_each(|segment| segment.in_text = true);
            if program.end() > program.space.size {
                let message = format!("{} goes past the 64 KiB that the {} has", file.name, target.name());
                assembly.diagnostics.push(Diagnostic::unplaced(message));
            }
        }
        assembly
    }

    /// Reads an image; a raw binary is placed at `origin`.
    ///
    /// No format says which bytes are code, so the segment that holds the entry point counts as code.
    pub fn read(self, file: &RawFile, origin: Address) -> Assembly {
        let mut program = Program::default();
        let mut image = Image::default();
        let problem = match self {
            Self::Binary => image.add(origin, &file.bytes).err().map(Diagnostic::unplaced),
            Self::Com => image.add(COM_ORIGIN, &file.bytes).err().map(Diagnostic::unplaced),
            Self::IntelHex => read_records(file, &mut program, &mut image, intel_hex::read_record),
            Self::SRecords => read_records(file, &mut program, &mut image, srec::read_record),
        };
        let lowest = image.segments.iter().map(|segment| segment.address).min();
        program.entry = image.entry.or(lowest).unwrap_or(origin);
        program.segments = image.segments;
        program.own.set(image.headers);
        program.encoding = file.encoding.or(image.encoding);
        for segment in &mut program.segments {
            if segment.range().contains(&program.entry.into()) {
                (segment.content, segment.in_text) = (Content::Code, true);
            }
        }
        Assembly { program, diagnostics: problem.into_iter().collect() }
    }
}

/// Lines that tell a loader more than the bytes do. Only S-records can hold them, with the first one as their title.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Headers(pub Vec<String>);

/// An image while it is read.
#[derive(Default)]
struct Image {
    segments: Vec<Segment>,
    entry: Option<Address>,
    /// What Intel HEX adds to the 16-bit addresses of its records.
    base: Address,
    headers: Headers,
    encoding: Option<&'static Encoding>,
}

/// What a record says about the end of its file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Record {
    Inner,
    /// Some tools write no end record, and stop after this one. It may give a start.
    MayBeLast(Address),
    /// It may give a start.
    Last(Address),
}

impl Image {
    fn add(&mut self, address: Address, bytes: &[u8]) -> Result<(), String> {
        if u64::from(address) + bytes.len() as u64 > 1 << 32 {
            return Err("the image goes past the end of memory".to_owned());
        }
        match self.segments.last_mut() {
            Some(last) if last.end() == u64::from(address) => last.bytes.extend_from_slice(bytes),
            _ => self.segments.push(Segment {
                address,
                bytes: bytes.to_vec(),
                content: Content::Data,
                in_text: false,
            }),
        }
        Ok(())
    }
}

fn read_records(
    file: &RawFile,
    program: &mut Program,
    image: &mut Image,
    read_record: fn(&str, &mut Image) -> Result<Record, String>,
) -> Option<Diagnostic> {
    let id = program.sources.add(file);
    let source = program.sources.file(id);
    // CP/M fills a file's last sector from its end mark on, and paper tape pads with zeros.
    let text = source.text.split('\u{1a}').next().unwrap_or_default();
    let lines = text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\0'));
    let mut last = Record::Inner;
    for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.is_empty()) {
        let error = |cause| Some(Diagnostic::error(Span::new(id, source.line_range(number)), cause));
        if matches!(last, Record::Last(_)) {
            // Some tools append their symbols.
            let mut rest = Image::default();
            if read_record(line, &mut rest).is_ok() && !rest.segments.is_empty() {
                return error("this data follows the end record: delete that, to join two images".to_owned());
            }
            continue;
        }
        match read_record(line, image) {
            Ok(record) => last = record,
            Err(cause) => return error(cause),
        }
    }
    let (Record::MayBeLast(start) | Record::Last(start)) = last else {
        return Some(Diagnostic::unplaced(format!(
            "{} has no end record, so it may be cut short",
            file.name
        )));
    };
    // Tools write 0 where the source names no start.
    image.entry = image.entry.or((start != 0).then_some(start));
    None
}

/// The segments in pieces that fit a record and never cross a 64 KiB boundary.
fn records<'a>(segments: &[&'a Segment]) -> impl Iterator<Item = (Address, &'a [u8])> {
    segments.iter().flat_map(|segment| {
        let to_boundary = segment.address.wrapping_neg() as usize % BYTES_IN_A_RECORD;
        let (head, rest) = segment.bytes.split_at(to_boundary.min(segment.bytes.len()));
        let pieces = head.chunks(BYTES_IN_A_RECORD).chain(rest.chunks(BYTES_IN_A_RECORD));
        pieces.scan(segment.address, |address, piece| {
            Some((std::mem::replace(address, address.wrapping_add(piece.len() as u32)), piece))
        })
    })
}

fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

fn from_hex(digits: &str) -> Result<Vec<u8>, String> {
    let nibble = |digit: u8| char::from(digit).to_digit(16);
    let byte = |pair: &[u8]| Some((nibble(pair[0])? << 4 | nibble(*pair.get(1)?)?) as u8);
    let bytes: Option<Vec<u8>> = digits.as_bytes().chunks(2).map(byte).collect();
    bytes.ok_or_else(|| "a record must consist of pairs of hexadecimal digits".to_owned())
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

fn big_endian(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

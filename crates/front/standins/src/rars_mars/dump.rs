//! `dump`: memory in the tools' six formats.

use std::io;
use std::path::Path;

use asmlab_core::Address;
use asmlab_system::output::OutputFile;

use super::show::{Notation, word_at};
use super::words::{self, Dump};
use super::{Guest, Job};
use crate::console::Console;

const FAILURE: &str = "Error while attempting to save dump,";
const NOTHING: &str = "This segment has not been written to, there is nothing to dump.";
const WORDS_IN_A_ROW: usize = 8;

/// The words from an address on, up to the first that was never written.
struct Stretch<'s> {
    job: &'s Job,
    guest: &'s Guest,
    start: Address,
    words: Vec<u32>,
}

type Format = fn(&Stretch) -> Vec<u8>;

const FORMATS: [(&str, Format); 6] = [
    ("AsciiText", |stretch| stretch.lines(|_, word| Notation::Ascii.word(word))),
    ("Binary", |stretch| stretch.words.iter().flat_map(|word| word.to_le_bytes()).collect()),
    ("BinaryText", |stretch| stretch.lines(|_, word| format!("{word:032b}"))),
    ("HEX", |stretch| [stretch.lines(record), b":00000001FF\n".into()].concat()),
    ("HexText", |stretch| stretch.lines(|_, word| format!("{word:08x}"))),
    ("SegmentWindow", |stretch| stretch.window()),
];

pub(super) fn write_all(job: &Job, guest: Option<&Guest>, console: &mut Console) -> io::Result<()> {
    let mut problems = job.words.dumps.iter().filter_map(|dump| write(job, guest, dump).err());
    problems.try_for_each(|problem| console.line(&problem))
}

fn write(job: &Job, guest: Option<&Guest>, Dump { segment, format, file }: &Dump) -> Result<(), String> {
    let layout = job.layout();
    let (start, end) = match segment.as_str() {
        ".text" => (layout.text.start as i32, layout.text.end as i32),
        ".data" => (layout.data_base as i32, layout.data.end as i32),
        _ => words::range(segment)
            .ok_or_else(|| format!("{FAILURE} segment/address-range {segment} is invalid!"))?,
    };
    let (_, format) = (FORMATS.iter().find(|(name, _)| name == format))
        .ok_or_else(|| format!("{FAILURE} format {format} was not found!"))?;
    let guest = guest.ok_or(NOTHING)?;
    let mut stretch = Stretch { job, guest, start: start.cast_unsigned(), words: Vec::new() };
    for signed in (start..end).step_by(4) {
        let address = signed.cast_unsigned();
        let word = word_at(guest.session.machine.as_ref(), address)
            .filter(|_| !layout.devices.contains(&address.into()))
            .ok_or_else(|| format!("{FAILURE} file {file}!  Could not access address: {signed}!"))?;
        if job.examine(guest.session.machine.as_ref()).is_blank(address) {
            break;
        }
        stretch.words.push(word);
    }
    if stretch.words.is_empty() {
        return Err(NOTHING.into());
    }
    // To these tools `-` is a name like any other.
    let output = OutputFile::create(&Path::new(".").join(file))
        .map_err(|_| format!("{FAILURE} file {file} was not found!"))?;
    output.finish_with(&format(&stretch)).map_err(|_| format!("{FAILURE} file {file}!  Disk IO failed!"))
}

/// Unlike true Intel HEX, it counts from the start of the dump, and has a word's highest byte first.
fn record(offset: Address, word: u32) -> String {
    let bytes = [4, offset as u8, (offset >> 8) as u8].into_iter().chain(word.to_le_bytes());
    format!(":04{offset:04X}00{word:08X}{:02X}", bytes.fold(0, u8::wrapping_sub))
}

impl Stretch<'_> {
    /// A line for each word, made from its offset and its value.
    fn lines(&self, line: impl Fn(Address, u32) -> String) -> Vec<u8> {
        let lines = (0..).step_by(4).zip(&self.words).map(|(offset, &word)| line(offset, word) + "\n");
        lines.collect::<String>().into_bytes()
    }

    fn window(&self) -> Vec<u8> {
        if self.job.layout().is_text(self.start) {
            let header = format!("{}\n\n", self.job.habits.listing_header);
            return [header.into(), self.lines(|offset, word| self.instruction(self.start + offset, word))]
                .concat();
        }
        if !self.job.layout().data.contains(&self.start.into()) {
            return Vec::new();
        }
        let row = |(address, words): (Address, &[u32])| {
            let words: String = words.iter().map(|word| format!("{word:#010x} ")).collect();
            format!("{address:#010x}    {words}\n")
        };
        let addresses = (self.start..).step_by(4 * WORDS_IN_A_ROW);
        addresses.zip(self.words.chunks_exact(WORDS_IN_A_ROW)).map(row).collect::<String>().into_bytes()
    }

    fn instruction(&self, address: Address, word: u32) -> String {
        let statement = self.guest.statement_at(address);
        let is_expanded = statement.is_some_and(|(origin, _)| origin.basic_mnemonic.is_none());
        let mut basic = self.job.original.basic_text(word, address, self.job.words.is_wide, is_expanded);
        let mut source = " ".repeat(5);
        if let Some((origin, true)) = statement {
            source = format!("{:5.5}{}", origin.line().to_string(), origin.text());
            if let Some(spelling) = &origin.basic_mnemonic {
                basic.replace_range(..basic.find(' ').unwrap_or(0), spelling);
            }
        }
        let width = self.job.habits.listing_width;
        format!("{address:#010x}  {word:#010x}  {basic:width$.width$}{source}")
    }
}

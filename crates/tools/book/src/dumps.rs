//! The memory that a block asks to see.

use std::ops::Range;

use asmlab_core::text::quoted;
use asmlab_core::{Address, Cell, Machine};

use crate::Prepared;

const MOST_DUMPED_BYTES: u64 = 4096;
const BYTES_IN_A_ROW: usize = 16;

impl Prepared {
    /// The memory that the block asks to see, in rows.
    pub fn dumps(&self, machine: &dyn Machine) -> Result<Vec<String>, String> {
        let space = self.tested.program.space;
        let row = |addresses: &[u64]| {
            let cells = || addresses.iter().map(|&address| machine.cell(address.try_into().ok()?));
            let hex: String =
                cells().map(|cell| cell.map_or("--".to_owned(), |it| space.cell.text(it)) + " ").collect();
            let shown =
                |cell: Option<i64>| u8::try_from(cell?).ok().filter(|byte| (b' '..=b'~').contains(byte));
            let is_text = space.cell == Cell::Byte;
            let text: String =
                cells().filter(|_| is_text).map(|cell| shown(cell).map_or('.', char::from)).collect();
            format!("{}  {hex:48} {text}", space.digits(addresses[0] as Address))
        };
        let dump = |text: &String| {
            let addresses: Vec<_> = self.range(text)?.collect();
            Ok(addresses.chunks(BYTES_IN_A_ROW).map(row).collect::<Vec<_>>().join("\n"))
        };
        self.spec.dumps.iter().map(dump).collect()
    }

    /// `START:N`, `START..END`, or either with `_`, which labels may hold too.
    fn range(&self, text: &str) -> Result<Range<u64>, String> {
        let within = |start: &str, second: &str, is_end: bool| {
            let (start, second) = (u64::from(self.address(start)?), u64::from(self.address(second)?));
            Ok::<_, String>(start..if is_end { second } else { start + second })
        };
        let malformed = || format!("{} is not START:LENGTH or START..END", quoted(text));
        let range = match (text.split_once(':'), text.split_once("..")) {
            (Some((start, length)), _) => within(start, length, false)?,
            (_, Some((start, end))) => within(start, end, true)?,
            _ => {
                let mut splits =
                    text.match_indices('_').map(|(index, _)| (&text[..index], &text[index + 1..]));
                let is_label = |text| self.tested.program.symbol(text).is_some();
                let found = splits.find_map(|(start, second)| within(start, second, is_label(second)).ok());
                found.ok_or_else(malformed)?
            }
        };
        let is_fair = (range.start..=range.start + MOST_DUMPED_BYTES).contains(&range.end);
        is_fair
            .then_some(range)
            .ok_or_else(|| format!("a dump goes forwards, by at most {MOST_DUMPED_BYTES} bytes"))
    }

    fn address(&self, text: &str) -> Result<Address, String> {
        let address = self.tested.program.address(text);
        address.ok_or_else(|| format!("{} is neither a label nor an address", quoted(text)))
    }
}

//! Listings: each source line beside the addresses and bytes that it made.

use std::collections::BTreeMap;

use crate::disassembly::made_by;
use crate::text::printable;
use crate::{Address, Cell, Content, FileId, Placed, Program, Symbol, Target};

const BYTES_IN_A_ROW: usize = 8;
const MOST_DATA_ROWS: usize = 8;
/// The least width of the address, the encoding and the basic instruction together.
const MADE_WIDTH: usize = 50;

/// The widths of the columns, which grow with the instructions on a machine that counts cycles.
struct Columns {
    is_timed: bool,
    encoding: usize,
    timing: usize,
    made: usize,
}

impl Columns {
    fn of(target: &dyn Target, program: &Program) -> Self {
        let (mut is_timed, mut encoding, mut timing, mut text) = (false, 11, 5, 0);
        let is_code = |placed: &&Placed| placed.content == Some(Content::Code);
        let code = program.placed.iter().filter(is_code).filter(|_| target.abilities().timing.is_some());
        for (address, decoded) in code.flat_map(|placed| made_by(target, program, placed)) {
            if let Some(cycles) = timing_at(target, program, address) {
                is_timed = true;
                encoding = encoding.max(decoded.encoding.len());
                timing = timing.max(cycles.len());
                text = text.max(decoded.text_with(|_| None).len());
            }
        }
        let made = program.space.digits(0).len() + encoding + timing + text + 3 * "  ".len();
        Self { is_timed, encoding, timing, made: made.max(MADE_WIDTH) }
    }
}

/// The listing of every source file, followed by the labels.
pub fn listing(target: &dyn Target, program: &Program) -> String {
    let mut by_line: BTreeMap<(FileId, usize), Vec<&Placed>> = BTreeMap::new();
    for placed in &program.placed {
        let site = program.visible_site(placed);
        by_line.entry((site.file, program.sources.line_of(site))).or_default().push(placed);
    }

    let columns = Columns::of(target, program);
    let made_width = columns.made;
    let mut lines = Vec::new();
    for (id, file) in program.sources.files() {
        // Of a built-in library only the lines that made something are of interest.
        let is_shown =
            |&(number, _): &(usize, &str)| !file.is_built_in() || by_line.contains_key(&(id, number));
        let mut shown = (1..).zip(file.text.lines()).filter(is_shown).peekable();
        if shown.peek().is_none() {
            continue;
        }
        lines.push(format!("{}:", file.name));
        for (number, source) in shown {
            let placed = by_line.get(&(id, number)).into_iter().flatten();
            let mut rows = placed.flat_map(|placed| rows(target, program, placed, &columns));
            lines.push(format!("{:made_width$} {number:5}  {source}", rows.next().unwrap_or_default()));
            lines.extend(rows);
        }
        lines.push(String::new());
    }
    lines.push("Labels:".to_owned());
    lines.extend(symbol_table(program).lines().map(str::to_owned));
    lines.iter().flat_map(|line| [printable(line.trim_end()), "\n".into()]).collect()
}

/// A line for each label, with its address.
pub fn symbol_table(program: &Program) -> String {
    let line = |symbol: &Symbol| {
        let scope = if symbol.global { " (global)" } else { "" };
        format!("{}  {}{scope}\n", program.space.digits(symbol.address), printable(&symbol.name))
    };
    program.symbols.iter().map(line).collect()
}

/// A cell that is no byte, with the instruction in it.
fn cell_row(target: &dyn Target, program: &Program, address: Address, content: Option<Content>) -> String {
    let code = target.abilities().own_formats.and_then(|own| own.code_at(program, address));
    let decoded = code.map(|code| target.disassemble(&code, address));
    let text = decoded.as_ref().filter(|_| content == Some(Content::Code)).map(|it| it.text_with(|_| None));
    let word = decoded.as_ref().map_or("---", |it| &it.encoding);
    format!("{}  {word:>4}  {}", program.space.digits(address), text.unwrap_or_default())
}

fn timing_at(target: &dyn Target, program: &Program, address: Address) -> Option<String> {
    target.abilities().timing?.timing(program.bytes_at(address))
}

fn rows(target: &dyn Target, program: &Program, placed: &Placed, columns: &Columns) -> Vec<String> {
    let digits = |address| program.space.digits(address);
    if program.space.cell != Cell::Byte {
        let addresses = placed.address..placed.address + placed.size;
        return addresses.map(|address| cell_row(target, program, address, placed.content)).collect();
    }
    let Some(content) = placed.content else {
        return vec![format!("{}  ({} bytes)", digits(placed.address), placed.size)];
    };
    if content == Content::Code {
        return made_by(target, program, placed)
            .map(|(address, decoded)| {
                let text = decoded.text_with(|_| None);
                let timing = timing_at(target, program, address);
                match timing.or_else(|| columns.is_timed.then(String::new)) {
                    Some(cycles) => {
                        let Columns { encoding, timing, .. } = *columns;
                        format!(
                            "{}  {:encoding$}  {cycles:>timing$}  {text}",
                            digits(address),
                            decoded.encoding
                        )
                    }
                    None => format!("{}  {}  {text}", digits(address), decoded.encoding),
                }
            })
            .collect();
    }
    let bytes = program.bytes_at(placed.address);
    let bytes = &bytes[..bytes.len().min(placed.size as usize)];
    let mut rows = Vec::new();
    for (index, chunk) in bytes.chunks(BYTES_IN_A_ROW).enumerate() {
        let offset = index * BYTES_IN_A_ROW;
        let address = digits(placed.address + offset as u32);
        if index == MOST_DATA_ROWS {
            rows.push(format!("{address}  ({} more bytes)", bytes.len() - offset));
            break;
        }
        let hex: Vec<String> = chunk.iter().map(|byte| format!("{byte:02x}")).collect();
        rows.push(format!("{address}  {}", hex.join(" ")));
    }
    rows
}

//! The work of GNU's linker: what files put in one named section lies together.
//!
//! `.text` and `.data` are filled in source order, together with all that native files make. The other sections
//! follow those two, at the addresses that the last pass's sizes give.

use std::ops::Range;

use asmlab_asm::{Assembler, Token, Value};
use asmlab_core::{Address, FileId, Sorting, Span};
use rustc_hash::FxHashMap;

use super::sections::{DATA_SECTION, TEXT_SECTION};

/// The names of the text section and the data section themselves.
const OWN_NAMES: [&str; 2] = [".text", ".data"];
/// The tables of functions that run around `main`, each with the older section that joins it backwards.
const TABLES: [(&str, Option<&str>); 3] =
    [(".preinit_array", None), (".init_array", Some(".ctors")), (".fini_array", Some(".dtors"))];
const LAST_PRIORITY: u32 = 65535;
const CODE_MOVED: &str = "the moving of code";

/// What one file puts in one section.
struct Piece {
    section: usize,
    name: String,
    file: FileId,
    /// The directive that opened it.
    opening: Span,
    addresses: Range<Address>,
    alignment: u64,
}

/// A section's place in a table.
struct TableEntry {
    table: &'static str,
    priority: u32,
    is_backwards: bool,
}

#[derive(Default)]
pub(super) struct Pieces {
    all: Vec<Piece>,
    by_name: FxHashMap<(FileId, String), usize>,
    /// The piece that the text section is in, and the data section.
    open: [Option<usize>; 2],
    /// Where `.text` and `.data` go on, while another piece is open.
    resumes: [Address; 2],
    /// Where they had come to whenever the source chose another address.
    left_at: Vec<Address>,
    /// The names of bounds, such as `__init_array_start`, that were missed in any pass.
    wanted_bounds: Vec<String>,
}

/// Whether code lies elsewhere than in the last pass, which makes distances to labels further down unreliable.
pub fn has_code_moved(asm: &mut Assembler) -> bool {
    asm.recall(CODE_MOVED) == Some(1)
}

/// Whether a section lists constructors or destructors.
pub(super) fn is_table(name: &str) -> bool {
    table_entry(name).is_some()
}

fn table_entry(name: &str) -> Option<TableEntry> {
    let number = |base: &str| match name.strip_prefix(base)? {
        "" => Some(None),
        suffix => Some(suffix.strip_prefix('.')?.parse::<u32>().ok()),
    };
    TABLES.into_iter().find_map(|(table, older)| {
        let forwards = number(table).map(|number| (number, false));
        let backwards = || Some((number(older?)?.map(|number| LAST_PRIORITY.saturating_sub(number)), true));
        let (priority, is_backwards) = forwards.or_else(backwards)?;
        Some(TableEntry { table, priority: priority.unwrap_or(u32::MAX), is_backwards })
    })
}

impl Piece {
    fn fact(&self, what: &str) -> String {
        format!("the {what} of {} in {:?}", self.name, self.file)
    }

    fn is_apart(&self) -> bool {
        self.name != OWN_NAMES[self.section]
    }

    /// The name of the section that it is linked into.
    fn whole(&self) -> &str {
        table_entry(&self.name).map_or(&self.name, |entry| entry.table)
    }
}

impl Pieces {
    pub(super) fn begin_pass(&mut self) {
        *self = Self { wanted_bounds: std::mem::take(&mut self.wanted_bounds), ..Self::default() };
    }

    /// Goes on in a file's piece of `name`, which lies in the current section unless it was opened in the other.
    pub(super) fn enter(&mut self, asm: &mut Assembler, file: FileId, name: &str, opening: Span) {
        let count = self.all.len();
        let index = *self.by_name.entry((file, name.to_owned())).or_insert(count);
        asm.switch_to(self.all.get(index).map_or(asm.section(), |piece| piece.section));
        self.leave(asm);
        let (section, here) = (asm.section(), asm.here());
        if index == count {
            let alignment = if section == TEXT_SECTION { 4 } else { 1 };
            let mut piece =
                Piece { section, name: name.to_owned(), file, opening, addresses: here..here, alignment };
            if piece.is_apart() {
                let start = asm.recall(&piece.fact("start")).map_or(here, |start| start as Address);
                piece.addresses = start..start;
            } else if section == DATA_SECTION {
                let alignment = asm.recall(&piece.fact("alignment"));
                asm.align(alignment.unwrap_or(1) as u64);
            }
            self.all.push(piece);
        }
        self.open[section] = Some(index);
        if self.all[index].is_apart() {
            self.resumes[section] = here;
            asm.move_to(self.all[index].addresses.end);
        }
    }

    /// Goes back to the current section's own addresses.
    fn leave(&mut self, asm: &mut Assembler) {
        let section = asm.section();
        if let Some(index) = self.open[section].take().filter(|&index| self.all[index].is_apart()) {
            self.all[index].addresses.end = asm.here();
            asm.move_to(self.resumes[section]);
        }
    }

    /// Whether it is for us, and not the source, to say where the next bytes of a section lie.
    pub(super) fn is_apart(&self, section: usize) -> bool {
        self.open.get(section).copied().flatten().is_some_and(|index| self.all[index].is_apart())
    }

    /// Keeps the pieces clear of what lies before `address`, which the source is about to leave.
    pub(super) fn stay_after(&mut self, address: Address) {
        self.left_at.push(address);
    }

    /// Makes the open piece of a section start at a multiple of `boundary`.
    pub(super) fn require_alignment(&mut self, section: usize, boundary: u64) {
        if let Some(&Some(index)) = self.open.get(section) {
            self.all[index].alignment = self.all[index].alignment.max(boundary);
        }
    }

    pub(super) fn end_file(&mut self, asm: &mut Assembler) {
        for section in [DATA_SECTION, TEXT_SECTION] {
            asm.switch_to(section);
            self.leave(asm);
        }
        asm.align(4);
    }

    /// The directive that opens the first table with anything in it.
    pub(super) fn first_table(&self) -> Option<Span> {
        let is_filled = |piece: &&Piece| is_table(&piece.name) && !piece.addresses.is_empty();
        self.all.iter().find(is_filled).map(|piece| piece.opening)
    }

    /// After the last file: finds where the pieces lie in the next pass. `ranges` holds the two sections' memory.
    pub(super) fn arrange(&mut self, asm: &mut Assembler, ranges: [&Range<u64>; 2]) {
        let Some(span) = self.all.first().map(|piece| piece.opening) else { return };
        let mut firsts: FxHashMap<&str, usize> = FxHashMap::default();
        for (index, piece) in self.all.iter().enumerate() {
            asm.note(&piece.fact("alignment"), piece.alignment as i64, piece.opening);
            firsts.entry(piece.whole()).or_insert(index);
        }
        // Zeros come last, where an image need not hold them.
        let rank = |piece: &Piece| {
            let priority = table_entry(&piece.name).map(|entry| {
                // Among equals, the linker sorts numbered sections by name.
                (entry.priority, entry.priority != u32::MAX && !entry.is_backwards)
            });
            let holds_zeros = piece.name.starts_with(".bss") || piece.name.starts_with(".sbss");
            (holds_zeros, firsts[piece.whole()], priority)
        };
        let mut ranked: Vec<_> =
            self.all.iter().filter(|it| it.is_apart()).map(|it| (rank(it), it)).collect();
        ranked.order_by_key(|&(rank, _)| rank);
        let order: Vec<&Piece> = ranked.into_iter().map(|(_, piece)| piece).collect();
        let mut next = [TEXT_SECTION, DATA_SECTION].map(|section| {
            asm.switch_to(section);
            let (range, ends) = (ranges[section], self.left_at.iter().copied().chain([asm.here()]));
            let inside = ends.map(u64::from).filter(|end| (range.start..=range.end).contains(end));
            inside.max().unwrap_or(range.end)
        });
        let mut code_moves = false;
        for piece in &order {
            let start = next[piece.section].next_multiple_of(piece.alignment);
            next[piece.section] = start + piece.addresses.len() as u64;
            code_moves |= piece.section == TEXT_SECTION && start != u64::from(piece.addresses.start);
            asm.note(&piece.fact("start"), start as i64, piece.opening);
        }
        asm.note(CODE_MOVED, code_moves.into(), span);

        let missing = asm.missing_names().map(|(name, _)| name).filter(|name| bounded(name).is_some());
        self.wanted_bounds.extend(missing.map(str::to_owned));
        self.wanted_bounds.order();
        self.wanted_bounds.dedup();
        for name in &self.wanted_bounds {
            let Some((whole, is_start)) = bounded(name) else { continue };
            let mut pieces =
                order.iter().filter(|piece| piece.whole() == whole).map(|piece| &piece.addresses);
            let bound =
                if is_start { pieces.next().map(|it| it.start) } else { pieces.next_back().map(|it| it.end) };
            if let Some(bound) = bound.or(is_table(whole).then_some(0)) {
                asm.define_shared(Token::made_up(asm.keep(name), span), Value::address(bound.into()));
            }
        }
    }

    /// `.ctors` and `.dtors` list their functions last first, so the linker turns each piece round.
    pub(super) fn reverse_older_tables(&self, asm: &mut Assembler, address_size: usize) {
        let is_backwards = |piece: &&Piece| table_entry(&piece.name).is_some_and(|entry| entry.is_backwards);
        for Piece { addresses, .. } in self.all.iter().filter(is_backwards) {
            let mut bytes: Vec<(Address, &mut u8)> = (asm.program().segments.iter_mut())
                .filter(|segment| segment.address < addresses.end && segment.end() > addresses.start.into())
                .flat_map(|segment| (segment.address..=Address::MAX).zip(&mut segment.bytes))
                .filter(|(address, _)| addresses.contains(address))
                .collect();
            let mut contents = vec![0; addresses.len()];
            bytes.iter().for_each(|(address, byte)| contents[(address - addresses.start) as usize] = **byte);
            let reversed = contents.rchunks(address_size).collect::<Vec<_>>().concat();
            bytes
                .iter_mut()
                .for_each(|(address, byte)| **byte = reversed[(*address - addresses.start) as usize]);
        }
    }
}

/// The section that the linker defines a name for, and whether as its start.
fn bounded(name: &str) -> Option<(&str, bool)> {
    let of_table = TABLES.into_iter().find_map(|(table, _)| {
        let side = name.strip_prefix("__")?.strip_prefix(&table[1..])?;
        matches!(side, "_start" | "_end").then_some((table, side == "_start"))
    });
    let of_section = |prefix, is_start| Some((name.strip_prefix(prefix)?, is_start));
    of_table.or(of_section("__start_", true)).or(of_section("__stop_", false))
}

//! The ZX Spectrum's tapes and snapshots.

use std::ops::Range;

use asmlab_core::Program;

pub(crate) const PAGE: usize = 0x4000;
pub(crate) const SCREEN: Range<usize> = 0x4000..0x5b00;
const ATTRIBUTES: Range<usize> = 0x5800..0x5b00;
const BLACK_ON_WHITE: u8 = 0x38;
/// The lowest code that leaves room for BASIC's variables, a loader and its stack.
pub(crate) const LOWEST_CODE: usize = 0x5e00;
pub(crate) const USUAL_RAMTOP: u16 = 0x5d5b;
/// The return to BASIC's main loop, and the end of its `GO SUB` stack.
const STACK: [u8; 4] = [0x03, 0x13, 0x00, 0x3e];
const GRAPHICS: usize = 0xff58;

/// The letters A to U, with which the ROM fills the user's graphics. Each has its six middle rows.
#[rustfmt::skip]
const LETTERS: [u64; 21] = [
    0x3c42427e4242, 0x7c427c42427c, 0x3c424040423c, 0x784442424478, 0x7e407c40407e, 0x7e407c404040, 0x3c42404e423c,
    0x42427e424242, 0x3e080808083e, 0x02020242423c, 0x444870484442, 0x40404040407e, 0x42665a424242, 0x4262524a4642,
    0x3c424242423c, 0x7c42427c4040, 0x3c4242524a3c, 0x7c42427c4442, 0x3c403c02423c, 0xfe1010101010, 0x42424242423c,
];

/// The system variables that are not zero while BASIC runs a `USR`: each one's address, name and bytes.
#[rustfmt::skip]
const VARIABLES: &[(usize, &str, &[u8])] = &[
    (0x5c00, "KSTATE", &[0xff, 0, 0, 0, 0xff]), (0x5c09, "REPDEL, REPPER", &[20, 1]),
    (0x5c10, "STRMS", &[1, 0, 6, 0, 11, 0, 1, 0, 1, 0, 6, 0, 16]), (0x5c36, "CHARS, RASP", &[0, 0x3c, 64]),
    (0x5c3a, "ERR NR, FLAGS, TV FLAG", &[0xff, 0xcc, 1]), (0x5c48, "BORDCR", &[BLACK_ON_WHITE]),
    (0x5c4b, "VARS", &[0xcb, 0x5c]), (0x5c4f, "CHANS, CURCHL, PROG", &[0xb6, 0x5c, 0xb6, 0x5c, 0xcb, 0x5c]),
    (0x5c57, "DATADD, E LINE, K CUR, CH ADD", &[0xca, 0x5c, 0xcc, 0x5c, 0xcc, 0x5c, 0xcc, 0x5c]),
    (0x5c61, "WORKSP, STKBOT, STKEND", &[0xce, 0x5c, 0xce, 0x5c, 0xce, 0x5c]),
    (0x5c68, "MEM, FLAGS2, DF SZ", &[0x92, 0x5c, 0x10, 2]), (0x5c7b, "UDG", &[0x58, 0xff]),
    (0x5c7f, "P POSN, PR CC", &[33, 0x5b]), (0x5c82, "ECHO E, DF CC, DFCCL", &[33, 23, 0, 0x40, 0xe0, 0x50]),
    (0x5c88, "S POSN, SPOSNL, SCR CT", &[33, 24, 33, 23, 1]),
    (0x5c8d, "ATTR P, MASK P, ATTR T", &[BLACK_ON_WHITE, 0, BLACK_ON_WHITE]), (0x5cb4, "P RAMT", &[0xff, 0xff]),
    (0x5cb6, "the keyboard's channel", b"\xf4\x09\xa8\x10K"), (0x5cbb, "the screen's", b"\xf4\x09\xc4\x15S"),
    (0x5cc0, "the workspace's", b"\x81\x0f\xc4\x15R"), (0x5cc5, "the printer's", b"\xf4\x09\xc4\x15P"),
    (0x5cca, "the ends of the channels, the variables and the line", &[0x80, 0x80, 0x0d, 0x80]),
];

/// The 64 KiB of a machine whose BASIC has done `CLEAR ramtop`, and calls a program.
pub(crate) fn fresh_memory(ramtop: u16) -> Vec<u8> {
    let mut memory = vec![0; 4 * PAGE];
    memory[ATTRIBUTES].fill(BLACK_ON_WHITE);
    let mut store = |address: usize, bytes: &[u8]| memory[address..][..bytes.len()].copy_from_slice(bytes);
    store(GRAPHICS, LETTERS.map(|rows| (rows << 8).to_be_bytes()).as_flattened());
    VARIABLES.iter().for_each(|&(address, _, bytes)| store(address, bytes));
    let stack = ramtop - 3;
    store(0x5cb2, &ramtop.to_le_bytes());
    store(0x5c3d, &stack.to_le_bytes());
    store(stack.into(), &STACK);
    memory
}

/// What a 128K machine has beside the memory in view.
pub(crate) struct Banks<'b> {
    pub(crate) mapped: u8,
    /// The pages other than 5, 2 and that one, in order.
    pub(crate) others: Vec<&'b [u8]>,
}

/// An SNA file of these 64 KiB, and whether its start had to be put in the screen for want of a stack.
pub(crate) fn snapshot(
    mut memory: Vec<u8>,
    ramtop: u16,
    start: u16,
    banks: Option<Banks>,
) -> (Vec<u8>, bool) {
    let top = ramtop.saturating_sub(3).max(PAGE as u16 + 2);
    let has_stack = memory[top.into()..].starts_with(&STACK);
    let (stack, is_in_screen) = match &banks {
        Some(_) => (if has_stack { top } else { 0x6000 }, false),
        None => {
            let has_room = has_stack && memory[..top.into()].ends_with(&[0, 0]);
            let stack = if has_room { top - 2 } else { PAGE as u16 };
            memory[stack.into()..][..2].copy_from_slice(&start.to_le_bytes());
            (stack, !has_room)
        }
    };
    // As `USR` leaves them: I; HL', DE', BC', AF', HL, DE, BC, IY and IX; IFF2 with R, AF and SP; the mode and the border.
    let pairs = [0x2758, 0x369b, 0, 0x0044, 0x2d2b, 0x5cdc, start, 0x5c3a, 0xff3c, 0, 0x0054, stack];
    let mut file = [&[0x3f], pairs.map(u16::to_le_bytes).as_flattened(), &[1, 7], &memory[PAGE..]].concat();
    if let Some(Banks { mapped, others }) = banks {
        file.extend([start as u8, (start >> 8) as u8, mapped.wrapping_add(0x10), 0]);
        file.extend(others.concat());
    }
    (file, is_in_screen)
}

/// The most bytes that a block's length can count.
pub(crate) const LONGEST_BLOCK: usize = 0xfffd;

/// One block of a TAP file.
pub(crate) fn block(flag: u8, bytes: &[u8]) -> Vec<u8> {
    let parity = bytes.iter().fold(flag, |parity, byte| parity ^ byte);
    [&((bytes.len() + 2) as u16).to_le_bytes()[..], &[flag], bytes, &[parity]].concat()
}

/// What a header says that its file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Basic,
    Numbers,
    Characters,
    Code,
}

/// A header's word that has nothing to say.
pub(crate) const NO_PARAMETER: u16 = 0x8000;

/// A header and its block.
pub(crate) fn tape_file(kind: FileKind, name: &[u8], bytes: &[u8], [first, second]: [u16; 2]) -> Vec<u8> {
    let mut header = vec![kind as u8];
    header.extend(name.iter().chain(&[b' '; 10]).take(10));
    header.extend([bytes.len() as u16, first, second].map(u16::to_le_bytes).as_flattened());
    [block(0, &header), block(0xff, bytes)].concat()
}

/// Some bytes for a loader to load.
pub(crate) struct Piece<'p> {
    /// The page of a 128K machine to map first.
    pub(crate) page: Option<u8>,
    pub(crate) address: u16,
    pub(crate) bytes: &'p [u8],
}

/// A tape whose BASIC program loads the pieces, and then calls `start`.
pub(crate) fn self_loading(name: &[u8], pieces: &[Piece], start: u16) -> Vec<u8> {
    const VAL: u8 = 0xb0;
    const CODE: u8 = 0xaf;
    const USR: u8 = 0xc0;
    const OUT: u8 = 0xdf;
    const LOAD: u8 = 0xef;
    const POKE: u8 = 0xf4;
    const RANDOMIZE: u8 = 0xf9;
    const CLEAR: u8 = 0xfd;
    let number = |number: u16| [&[VAL], format!("\"{number}\"").as_bytes()].concat();
    let above_basic =
        pieces.iter().map(|piece| piece.address).filter(|&address| usize::from(address) >= SCREEN.end);
    let is_paged = pieces.iter().any(|piece| piece.page.is_some());
    // The stack must stay in view.
    let lowest = above_basic.min().unwrap_or(0xc000).min(if is_paged { 0xc000 } else { 0xffff });
    let mut statements = vec![[&[CLEAR], &number(lowest - 1)[..]].concat()];
    for piece in pieces {
        if let Some(page) = piece.page {
            let latch = number(u16::from(page) + 0x10);
            statements.push([&[POKE], &number(23388)[..], b",", &latch].concat());
            statements.push([&[OUT], &number(32765)[..], b",", &latch].concat());
        }
        statements.push(vec![LOAD, b'"', b'"', CODE]);
        if usize::from(piece.address) < SCREEN.end {
            // The names of the later files are not to be printed over the picture.
            statements.push([&[POKE], &number(23739)[..], b",", &number(111)].concat());
        }
    }
    if pieces.iter().any(|piece| usize::from(piece.address) < SCREEN.end) {
        statements.push([&[POKE], &number(23739)[..], b",", &number(244)].concat());
    }
    statements.push([&[RANDOMIZE, USR], &number(start)[..]].concat());
    let text = [statements.join(&b':'), vec![b'\r']].concat();
    let line = [&[0, 10], &(text.len() as u16).to_le_bytes()[..], &text].concat();
    let files = pieces
        .iter()
        .map(|piece| tape_file(FileKind::Code, name, piece.bytes, [piece.address, NO_PARAMETER]));
    files.fold(tape_file(FileKind::Basic, name, &line, [10, line.len() as u16]), |tape, file| {
        [tape, file].concat()
    })
}

/// `memory` with a program loaded. The error is a cause, for a message.
fn loaded(program: &Program, mut memory: Vec<u8>) -> Result<Vec<u8>, String> {
    if crate::asm::has_hidden_pages(program) {
        return Err(
            "the program has more pages than 64 KiB show: write it with `savesna` or `savetap`".to_owned()
        );
    }
    for segment in &program.segments {
        let place = memory.get_mut(segment.address as usize..segment.end() as usize);
        let in_rom = || {
            format!(
                "the Spectrum's RAM starts at 0x4000, and the program has bytes at {:#06x}",
                segment.address
            )
        };
        place
            .filter(|_| segment.address as usize >= PAGE)
            .ok_or_else(in_rom)?
            .copy_from_slice(&segment.bytes);
    }
    Ok(memory)
}

/// A program as the snapshot of a 48K machine. The error is a cause, for a message.
pub fn to_snapshot(program: &Program) -> Result<Vec<u8>, String> {
    let memory = loaded(program, fresh_memory(USUAL_RAMTOP))?;
    Ok(snapshot(memory, USUAL_RAMTOP, program.entry as u16, None).0)
}

/// A program as a tape that loads and starts it. The error is a cause, for a message.
pub fn to_tape(program: &Program, name: &str) -> Result<Vec<u8>, String> {
    let memory = loaded(program, fresh_memory(USUAL_RAMTOP))?;
    let extent = |area: Range<usize>| {
        let clipped = program
            .segments
            .iter()
            .map(|it| (it.address as usize).max(area.start)..(it.end() as usize).min(area.end));
        clipped
            .filter(|part| !part.is_empty())
            .reduce(|all, part| all.start.min(part.start)..all.end.max(part.end))
    };
    if let Some(part) = extent(SCREEN.end..LOWEST_CODE) {
        return Err(format!(
            "the program has bytes at {:#06x}, where a tape's loader runs: begin it at {LOWEST_CODE:#06x} or above, or write .sna",
            part.start
        ));
    }
    let parts = [SCREEN, LOWEST_CODE..memory.len()].into_iter().filter_map(extent);
    let pieces = Vec::from_iter(parts.map(|part| Piece {
        page: None,
        address: part.start as u16,
        bytes: &memory[part],
    }));
    let name = Vec::from_iter(name.bytes().filter(u8::is_ascii_graphic));
    Ok(self_loading(&name, &pieces, program.entry as u16))
}

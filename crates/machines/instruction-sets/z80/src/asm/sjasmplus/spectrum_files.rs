//! The directives that write a ZX Spectrum's snapshots and tapes.

use asmlab_asm::{Assembler, Kind, Parsed, Token, span_of};
use asmlab_core::Diagnostic;

use super::device::MEMORY;
use super::saving::START;
use crate::asm::Language;
use crate::asm::directives::file_name;
use crate::asm::operands::Command;
use crate::spectrum::{self, Banks, FileKind, LOWEST_CODE, NO_PARAMETER, PAGE, Piece, SCREEN};

impl Language {
    /// Where a snapshot or a tape starts: at its operand, or else at that of `end`.
    fn saved_start<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operand: Option<&&[Token<'a>]>,
    ) -> Parsed<u16> {
        if !self.device(word)?.geometry.is_spectrum() {
            return Err(word.blame("needs one of the ZXSPECTRUM devices").into());
        }
        let start = match operand {
            Some(operand) => self.word(asm, operand)?,
            None => asm.recall(START).ok_or_else(|| word.blame("needs a start, here or after `end`"))? as u16,
        };
        Ok(*self.sjasmplus.saving.start.insert(start))
    }

    /// `savesna file, start`.
    pub(super) fn save_snapshot<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let (word, operands) = (command.word, command.at_most(2, "a file's name")?);
        let start = self.saved_start(asm, word, operands.get(1))?;
        let device = &*self.device(word)?;
        let (pages, mapped) = (device.geometry.pages, device.geometry.mapping[3]);
        let shown = if pages == 4 { [0, 1, 2, 3] } else { [0, 5, 2, mapped] };
        let others = (0..8).filter(|page| !shown[1..].contains(page));
        let banks = (pages > 4)
            .then(|| Banks { mapped: mapped as u8, others: others.map(|page| device.page(page)).collect() });
        let memory = shown.map(|page| device.page(page)).concat();
        let (bytes, is_in_screen) =
            spectrum::snapshot(memory, device.geometry.ramtop.unwrap_or(0), start, banks);
        if is_in_screen {
            asm.report(
                word.blame(
                    "puts its start at 0x4000, in the screen, as the program has covered BASIC's stack",
                )
                .into_warning(),
            );
        } else if pages > 8 {
            asm.report(word.blame("holds only the first 128 KiB").into_warning());
        }
        self.save(asm, operands[0], true, bytes)
    }

    pub(super) fn empty_tape<'a>(&mut self, asm: &mut Assembler<'a>, name: &[Token<'a>]) -> Parsed {
        self.saved_file(asm, name, true).map(drop)
    }

    /// `savetap file, kind, name, address, length, parameters`, or `savetap file, start` for the whole memory.
    pub(super) fn save_tape<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let (word, operands) = (command.word, command.at_most(7, "a file's name")?);
        if operands.len() <= 2 {
            let start = self.saved_start(asm, word, operands.get(1))?;
            let bytes = self.whole_tape(word, start)?;
            return self.save(asm, operands[0], true, bytes);
        }
        let kind = match asm.spell(operands[1]).to_ascii_lowercase().as_str() {
            "basic" => Some(FileKind::Basic),
            "numbers" => Some(FileKind::Numbers),
            "chars" => Some(FileKind::Characters),
            "code" => Some(FileKind::Code),
            "headless" => None,
            _ => {
                return Err(Diagnostic::error(
                    span_of(operands[1]),
                    "this is `basic`, `numbers`, `chars`, `code` or `headless`",
                )
                .into());
            }
        };
        let rest = &command.between(if kind.is_some() { 5..=7 } else { 3..=5 }, "an address and a length")?
            [2 + usize::from(kind.is_some())..];
        let stretch = self.stretch(asm, rest)?;
        let bytes = self.device(word)?.read(stretch.clone());
        if bytes.len() > spectrum::LONGEST_BLOCK {
            return Err(word.blame("cannot put more than 65533 bytes in a block").into());
        }
        let mut parameter = |index: usize| rest.get(index).map(|operand| self.word(asm, operand)).transpose();
        let (first, second) = (parameter(2)?, parameter(3)?);
        let variable = |sort: u16| [(first.unwrap_or(1).max(1) & 0x1f | sort) << 8, NO_PARAMETER];
        let parameters = match kind {
            Some(FileKind::Basic) => [first.unwrap_or(NO_PARAMETER), second.unwrap_or(bytes.len() as u16)],
            Some(FileKind::Numbers) => variable(0x80),
            Some(FileKind::Characters) => variable(0xc0),
            _ => [first.unwrap_or(stretch.start as u16), second.unwrap_or(NO_PARAMETER)],
        };
        let blocks = match (kind, operands[2]) {
            (None, _) => spectrum::block(first.unwrap_or(0xff) as u8, &bytes),
            (Some(kind), [name]) if name.kind == Kind::Character => {
                spectrum::tape_file(kind, &self.string(asm, *name), &bytes, parameters)
            }
            (Some(kind), name) => {
                let mut text = Vec::new();
                file_name(asm, name)
                    .chars()
                    .for_each(|it| asm.program().copy_character(name[0].span.file, it, &mut text));
                spectrum::tape_file(kind, &text, &bytes, parameters)
            }
        };
        self.save(asm, operands[0], false, blocks)
    }

    /// A tape that loads the screen if it has a picture, each page that has anything in it, and the memory above BASIC.
    fn whole_tape(&mut self, word: Token, start: u16) -> Parsed<Vec<u8>> {
        let device = &*self.device(word)?;
        let (geometry, memory) = (&device.geometry, device.read(0..MEMORY));
        let fresh = spectrum::fresh_memory(geometry.ramtop.unwrap_or(spectrum::USUAL_RAMTOP));
        fn filled(page: Option<u8>, address: usize, bytes: &[u8]) -> Option<Piece<'_>> {
            let (first, last) =
                (bytes.iter().position(|&byte| byte != 0)?, bytes.iter().rposition(|&byte| byte != 0)?);
            Some(Piece { page, address: (address + first) as u16, bytes: &bytes[first..=last] })
        }
        if geometry.ramtop.is_some() && memory[SCREEN.end..LOWEST_CODE] != fresh[SCREEN.end..LOWEST_CODE] {
            return Err(word.blame("cannot load bytes from 0x5b00 to 0x5dff, where its loader runs").into());
        } else if (8..geometry.pages).any(|page| filled(None, 0, device.page(page)).is_some()) {
            return Err(word.blame("loads only the first eight pages").into());
        }
        let picture = (memory[SCREEN] != fresh[SCREEN]).then(|| Piece {
            page: None,
            address: SCREEN.start as u16,
            bytes: &memory[SCREEN],
        });
        let (is_paged, mapping) = (geometry.pages > 4, &geometry.mapping);
        let hidden = (0..8).filter(|page| is_paged && !mapping[1..].contains(page));
        let mut pieces = Vec::from_iter(picture);
        pieces.extend(hidden.filter_map(|page| filled(Some(page as u8), 3 * PAGE, device.page(page))));
        let page = (pieces.iter().any(|piece| piece.page.is_some()) || (is_paged && mapping[3] != 0))
            .then_some(mapping[3] as u8);
        // The loader's stack lies just below the lowest byte, so zeros at the start count too.
        pieces.extend(filled(page, LOWEST_CODE, &memory[LOWEST_CODE..]).map(|piece| {
            let end = usize::from(piece.address) + piece.bytes.len();
            Piece { page, address: LOWEST_CODE as u16, bytes: &memory[LOWEST_CODE..end] }
        }));
        Ok(spectrum::self_loading(b"LOADER", &pieces, start))
    }
}

//! The directives that write files. The assembler only notes what each file is to hold.

use std::io::SeekFrom;
use std::ops::Range;

use asmlab_asm::{Assembler, Kind, Parsed, Token, span_of};
use asmlab_core::image::SavedFile;
use asmlab_core::{Diagnostic, Span};

use crate::asm::Language;
use crate::asm::directives::{file_name, leading_name};
use crate::asm::operands::Command;
use crate::spectrum::{self, Banks, FileKind, LOWEST_CODE, NO_PARAMETER, PAGE, Piece, SCREEN};

const MEMORY: usize = 0x1_0000;
const MOST_FILES: usize = 1024;
const LARGEST_SIZE: i64 = 16 << 20;
const START: &str = "the address after end";

#[derive(Default)]
pub(super) struct Saving {
    pub(super) files: Vec<SavedFile>,
    output: Option<Output>,
    /// The block of `tapout`: its file, its flag, and how many bytes the program had made before it.
    block: Option<(usize, u8, usize)>,
    /// The size to which the next output is padded.
    size: Option<(usize, Span)>,
    /// Where the last snapshot or tape starts.
    pub(super) start: Option<u16>,
}

/// The file that takes the bytes as they are made.
struct Output {
    file: usize,
    place: SeekFrom,
    /// How many bytes the program had made when it was opened, and when it was last written to.
    opened: usize,
    written: usize,
}

impl Language {
    /// The file that an operand names, which is emptied if `is_new`.
    fn saved_file<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        operand: &[Token<'a>],
        is_new: bool,
    ) -> Parsed<usize> {
        self.file_called(file_name(asm, operand).replace('\\', "/"), span_of(operand), is_new)
    }

    fn file_called(&mut self, name: String, span: Span, is_new: bool) -> Parsed<usize> {
        let files = &mut self.sjasmplus.saving.files;
        let index = files.iter().position(|file| file.name == name).unwrap_or(files.len());
        if name.is_empty() {
            return Err(Diagnostic::error(span, "this file has no name").into());
        } else if index == MOST_FILES {
            return Err(Diagnostic::error(span, format!("a source writes {MOST_FILES} files at most")).into());
        } else if index == files.len() {
            files.push(SavedFile { name, span, is_new, writes: Vec::new() });
        } else if is_new {
            (files[index].is_new, files[index].writes) = (true, Vec::new());
        }
        Ok(index)
    }

    fn write_to(&mut self, asm: &mut Assembler, file: usize, place: SeekFrom, bytes: Vec<u8>) {
        let file = &mut self.sjasmplus.saving.files[file];
        asm.charge(bytes.len() / 16, file.span);
        file.writes.push((place, bytes));
    }

    fn save<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        name: &[Token<'a>],
        is_new: bool,
        bytes: Vec<u8>,
    ) -> Parsed {
        let file = self.saved_file(asm, name, is_new)?;
        self.write_to(asm, file, SeekFrom::End(0), bytes);
        Ok(())
    }

    /// `output file, mode`.
    pub(super) fn open_output<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let operands = command.at_most(2, "a file's name")?;
        self.close_output(asm);
        let (is_new, place) =
            match operands.get(1).map(|mode| asm.spell(mode).to_ascii_lowercase()).as_deref() {
                None | Some("t") => (true, SeekFrom::Start(0)),
                Some("r") => (false, SeekFrom::Start(0)),
                Some("a") => (false, SeekFrom::End(0)),
                Some(_) => {
                    return Err(Diagnostic::error(span_of(operands[1]), "the mode is `t`, `r` or `a`").into());
                }
            };
        let (file, made) = (self.saved_file(asm, operands[0], is_new)?, self.layout.in_order.len());
        self.sjasmplus.saving.output = Some(Output { file, place, opened: made, written: made });
        Ok(())
    }

    /// Writes the bytes so far, and goes on at `next`.
    fn flush_output(&mut self, asm: &mut Assembler, next: SeekFrom) {
        let Some(output) = &mut self.sjasmplus.saving.output else { return };
        let bytes = self.layout.in_order[output.written..].to_vec();
        output.written += bytes.len();
        let (file, place) = (output.file, std::mem::replace(&mut output.place, next));
        self.write_to(asm, file, place, bytes);
    }

    pub(super) fn close_output(&mut self, asm: &mut Assembler) {
        self.flush_output(asm, SeekFrom::Current(0));
        let Some(Output { file, opened, written, .. }) = self.sjasmplus.saving.output.take() else { return };
        let Some((size, span)) = self.sjasmplus.saving.size.take() else { return };
        match size.checked_sub(written - opened) {
            Some(padding) => {
                self.layout.in_order.resize(written + padding, 0);
                self.write_to(asm, file, SeekFrom::Current(0), vec![0; padding]);
            }
            None => asm.report(Diagnostic::error(
                span,
                format!("the file has {} bytes, which is more than this", written - opened),
            )),
        }
    }

    pub(super) fn set_file_size<'a>(&mut self, asm: &mut Assembler<'a>, operand: &[Token<'a>]) -> Parsed {
        let size = self.within(asm, operand, 0..=LARGEST_SIZE, "a file's size")?;
        self.sjasmplus.saving.size = Some((size as usize, span_of(operand)));
        Ok(())
    }

    /// `fpos`, which moves from where the file is if its operand has a sign.
    pub(super) fn seek_output<'a>(&mut self, asm: &mut Assembler<'a>, operand: &[Token<'a>]) -> Parsed {
        let place = match operand[0].text {
            "+" | "-" => {
                SeekFrom::Current(self.within(asm, operand, -LARGEST_SIZE..=LARGEST_SIZE, "a move")?)
            }
            _ => SeekFrom::Start(self.within(asm, operand, 0..=LARGEST_SIZE, "a position")? as u64),
        };
        self.flush_output(asm, place);
        Ok(())
    }

    /// `tapout file, flag`.
    pub(super) fn open_block<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let operands = command.at_most(2, "a file's name")?;
        self.close_block(asm);
        let flag = operands.get(1).map_or(Ok(0xff), |flag| self.byte(asm, flag))?;
        self.sjasmplus.saving.block =
            Some((self.saved_file(asm, operands[0], false)?, flag, self.layout.in_order.len()));
        Ok(())
    }

    pub(super) fn close_block(&mut self, asm: &mut Assembler) {
        let Some((file, flag, opened)) = self.sjasmplus.saving.block.take() else { return };
        let bytes = &self.layout.in_order[opened..];
        if bytes.len() > spectrum::LONGEST_BLOCK {
            asm.report(Diagnostic::error(
                self.sjasmplus.saving.files[file].span,
                "this tape's block is longer than 65533 bytes",
            ));
        }
        self.write_to(asm, file, SeekFrom::End(0), spectrum::block(flag, bytes));
    }

    pub(super) fn end_saving(&mut self, asm: &mut Assembler, span: Span) {
        self.close_output(asm);
        self.close_block(asm);
        self.layout.start.into_iter().for_each(|(start, _)| asm.note(START, start.into(), span));
    }

    /// An address and a length. One that is missing, 0 or too long reaches the end of memory.
    fn stretch<'a>(&mut self, asm: &mut Assembler<'a>, operands: &[&[Token<'a>]]) -> Parsed<Range<usize>> {
        let start = self.within(asm, operands[0], 0..=0xffff, "an address")? as usize;
        let length = operands
            .get(1)
            .map_or(Ok(0), |length| self.within(asm, length, 0..=i32::MAX.into(), "a length"))?
            as usize;
        Ok(start..if length == 0 { MEMORY } else { MEMORY.min(start + length) })
    }

    /// `savebin file, address, length`.
    pub(super) fn save_binary<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let operands = command.between(2..=3, "a file's name and an address")?;
        let stretch = self.stretch(asm, &operands[1..])?;
        let bytes = self.device(command.word)?.read(stretch);
        self.save(asm, operands[0], true, bytes)
    }

    /// `savedev file, page, offset, length`.
    pub(super) fn save_pages<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let operands = command.between(4..=4, "a file's name, a page, an offset and a length")?;
        let page = self.page_number(asm, command.word, operands[1])?;
        let [offset, length] = [self.value(asm, operands[2])?.number, self.value(asm, operands[3])?.number];
        let device = self.device(command.word)?;
        let start = usize::try_from(offset.saturating_add((page * device.geometry.page_size) as i64)).ok();
        let bytes = start.and_then(|start| device.memory.get(start..)?.get(..length.try_into().ok()?));
        let bytes = bytes
            .ok_or_else(|| Diagnostic::error(span_of(command.operands), "this lies outside the device"))?
            .to_vec();
        self.save(asm, operands[0], true, bytes)
    }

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

    /// `export name`, which adds an `equ` to the file that is named after the source.
    pub(super) fn export_label<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        let (name, _) = leading_name(word, operands)?;
        let line = format!("{}: EQU 0x{:08X}\n", name.text, self.lookup(asm, name).number as u32);
        let source =
            asm.program().sources.file(self.layout.file_start.unwrap_or(word.span).file).name.clone();
        let path = format!("{}.exp", source.rsplit_once('.').map_or(&*source, |(stem, _)| stem));
        let is_first = self.sjasmplus.saving.files.iter().all(|file| file.name != path);
        let file = self.file_called(path, word.span, is_first)?;
        self.write_to(asm, file, SeekFrom::End(0), line.into_bytes());
        Ok(())
    }
}

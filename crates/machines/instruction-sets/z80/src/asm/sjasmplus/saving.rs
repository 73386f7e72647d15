//! The directives that write files. The assembler only notes what each file is to hold.

use std::io::SeekFrom;
use std::ops::Range;

use asmlab_asm::{Assembler, Parsed, Token, span_of};
use asmlab_core::image::SavedFile;
use asmlab_core::{Diagnostic, Span};

use super::device::MEMORY;
use crate::asm::Language;
use crate::asm::directives::{file_name, leading_name};
use crate::asm::operands::Command;
use crate::spectrum;

const MOST_FILES: usize = 1024;
const LARGEST_SIZE: i64 = 16 << 20;
/// The name under which the operand of `end` is noted for the next pass.
pub(super) const START: &str = "the address after end";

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
    pub(super) fn saved_file<'a>(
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

    pub(super) fn save<'a>(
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
    pub(super) fn stretch<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        operands: &[&[Token<'a>]],
    ) -> Parsed<Range<usize>> {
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

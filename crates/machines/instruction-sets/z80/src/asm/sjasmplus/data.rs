//! sjasmplus's ways of writing data.

use asmlab_asm::{Assembler, Kind, Parsed, Token, span_of};
use asmlab_core::{Content, Diagnostic};

use crate::asm::Language;
use crate::asm::data::Ending;
use crate::asm::directives::file_name;
use crate::asm::literals::is_quoted;
use crate::asm::operands::{Command, list, missing};

/// The header of a Hobeta file, and where in it the length stands.
const HOBETA_HEADER: usize = 17;
const HOBETA_LENGTH: usize = 11;
const LARGEST_BLOCK: i64 = 16 << 20;

impl Language {
    /// The bytes of strings that `..` joins, each of which `Z` or `C` may end. `None` if `item` is something else.
    pub(super) fn joined_text(&self, asm: &mut Assembler, item: &[Token]) -> Option<Vec<u8>> {
        let mut text = Vec::new();
        for part in item.split(|token| token.text == "..") {
            let (string, suffix) = part.split_first().filter(|(string, _)| is_quoted(string))?;
            let suffix = match suffix {
                [] => "",
                [letter @ Token { text: "Z" | "C" | "Z.." | "C..", spaced: false, .. }, rest @ ..]
                    if rest.is_empty() != letter.text.ends_with('.') =>
                {
                    letter.text
                }
                _ => return None,
            };
            text.extend(self.string(asm, *string));
            match (suffix.as_bytes().first(), text.last_mut()) {
                (Some(b'C'), Some(last)) => *last |= 0x80,
                (Some(b'Z'), _) => text.push(0),
                _ => {}
            }
            // The lexer takes a suffix and the dots after it for one name.
            if suffix.ends_with('.') {
                text.extend(self.joined_text(asm, part.get(2..).filter(|rest| rest.len() < 100)?)?);
            }
        }
        Some(text)
    }

    /// The bytes of a list, each with `addend` added. They will lie `offset` bytes ahead.
    fn byte_list<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        command: Command<'_, 'a>,
        ending: Ending,
        addend: u8,
        offset: usize,
    ) -> Parsed<Vec<u8>> {
        let mut bytes = Vec::new();
        for item in list(command.word, command.operands, "a value")? {
            let Some(text) = is_quoted(&item[0]).then(|| self.joined_text(asm, item)).flatten() else {
                self.note_relocation(asm, item, offset + bytes.len(), 1);
                let byte = self.byte(asm, item).unwrap_or_else(|error| {
                    asm.report(*error);
                    0
                });
                bytes.push(byte.wrapping_add(addend));
                continue;
            };
            bytes.extend(text.iter().map(|byte| byte.wrapping_add(addend)));
            // `'a'` is a number.
            let is_text = text.len() > usize::from(item[0].kind == Kind::Character);
            if let (Ending::HighBit, true, Some(last)) = (ending, is_text, bytes.last_mut()) {
                *last |= 0x80;
            }
        }
        bytes.extend((ending == Ending::Zero).then_some(0));
        Ok(bytes)
    }

    pub(super) fn bytes<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        command: Command<'_, 'a>,
        ending: Ending,
    ) -> Parsed {
        let bytes = self.byte_list(asm, command, ending, 0, 0)?;
        self.emit_items(asm, &bytes, 1);
        Ok(())
    }

    /// `abyte addend bytes`.
    pub(super) fn offset_bytes<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        command: Command<'_, 'a>,
        ending: Ending,
    ) -> Parsed {
        if command.operands.is_empty() {
            return Err(missing(command.word, &[], "a number to add").into());
        }
        let (addend, operands) = self.leading_value(asm, command.operands)?;
        let bytes = self.byte_list(asm, Command { operands, ..command }, ending, addend.number as u8, 0)?;
        self.emit_items(asm, &bytes, 1);
        Ok(())
    }

    /// `dp`: the bytes after their number.
    pub(super) fn counted_bytes<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let bytes = self.byte_list(asm, command, Ending::Plain, 0, 1)?;
        let count = u8::try_from(bytes.len()).map_err(|_| command.word.blame("counts 255 bytes at most"))?;
        self.emit_items(asm, &[&[count], &bytes[..]].concat(), 1);
        Ok(())
    }

    /// `dg`, in which `-`, `.` and `_` are zeros, and any other sign is a one.
    pub(super) fn picture<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let text = match command.operands {
            [string] if is_quoted(string) => string.contents().to_owned(),
            tokens => asm.spell(tokens),
        };
        let bits = Vec::from_iter(
            text.chars().filter(|sign| !sign.is_whitespace()).map(|sign| u8::from(!"-._".contains(sign))),
        );
        if bits.is_empty() || bits.len() % 8 != 0 {
            return Err(command.word.blame("takes eight signs for each byte").into());
        }
        let bytes =
            Vec::from_iter(bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit)));
        self.emit_items(asm, &bytes, 1);
        Ok(())
    }

    /// `dh`.
    pub(super) fn hexadecimal<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let (text, mut bytes) = (asm.spell(command.operands), Vec::new());
        let wrong = || command.word.blame("takes pairs of hexadecimal digits");
        for pair in text.split([' ', '\t', ',', '"', '\'']).flat_map(|group| group.as_bytes().chunks(2)) {
            let digit = |index: usize| char::from(*pair.get(index)?).to_digit(16);
            bytes.push(digit(0).zip(digit(1)).map(|(high, low)| (high << 4 | low) as u8).ok_or_else(wrong)?);
        }
        self.emit_items(asm, &bytes, 1);
        Ok(())
    }

    /// `ds size, bytes`, where the last byte fills the rest. A negative size goes back.
    pub(super) fn block<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let operand = list(command.word, command.operands, "a size")?[0];
        let size = self.within(asm, operand, -0xffff..=LARGEST_BLOCK, "a size")?;
        if size < 0 {
            self.findings.has_overflow = true;
            let problem =
                Diagnostic::error(span_of(operand), format!("a size cannot be negative, and this is {size}"));
            if !self.file.is_surely(crate::asm::Tool::Sjasmplus) {
                return Err(problem.into());
            }
            asm.report(problem.into_warning().with_note("the address goes back"));
            let back = |address: u32| (i64::from(address) + size) as u16 as u32;
            let here = back(asm.here());
            asm.move_to(back(asm.load_address()));
            asm.run_at(here);
            return Ok(());
        }
        let mut bytes = match command.operands.get(operand.len() + 1..) {
            Some(operands) => self.byte_list(asm, Command { operands, ..command }, Ending::Plain, 0, 0)?,
            None => Vec::new(),
        };
        if bytes.len() > 1.max(size as usize) {
            asm.report(Diagnostic::warning(span_of(operand), "the bytes that follow are cut to this size"));
        }
        bytes.resize(size as usize, bytes.last().copied().unwrap_or(0));
        asm.charge(bytes.len() / 8, command.word.span);
        self.emit(asm, &bytes, Content::Data);
        Ok(())
    }

    /// `align boundary, fill`. Without a fill, the device's memory stays as it is.
    pub(super) fn align_to<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let operands =
            if command.operands.is_empty() { Vec::new() } else { command.at_most(2, "a boundary")? };
        let boundary = operands
            .first()
            .map_or(Ok(4), |boundary| self.within(asm, boundary, 1..=0x1_0000, "a boundary"))?;
        let fill = operands.get(1).map(|fill| self.byte(asm, fill)).transpose()?;
        let padding = vec![fill.unwrap_or(0); (-i64::from(asm.here())).rem_euclid(boundary) as usize];
        self.layout.keep_in_order(&padding);
        self.emit_to_device(asm, &padding, Content::Data, fill.is_none());
        Ok(())
    }

    /// `incbin file, offset, length`, where a negative number counts from the end, and `inchob`.
    pub(super) fn insert<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        command: Command<'_, 'a>,
        is_hobeta: bool,
    ) -> Parsed {
        let operands = Vec::from_iter(command.operands.split(|token| token.text == ","));
        if operands[0].is_empty() || operands.len() > 3 {
            return command.at_most(3, "a file's name").map(drop);
        }
        let contents = asm.binary_file(file_name(asm, operands[0]), span_of(operands[0]))?;
        let mut number = |index: usize| {
            operands.get(index).filter(|it| !it.is_empty()).map(|it| self.value(asm, it)).transpose()
        };
        let (offset, length) = (number(1)?.map_or(0, |it| it.number), number(2)?.map(|it| it.number));
        let whole = match contents.get(HOBETA_LENGTH..) {
            _ if !is_hobeta => Some(&contents[..]),
            Some(&[low, high, ..]) if length.is_none() => {
                contents.get(HOBETA_HEADER..HOBETA_HEADER + usize::from(u16::from_le_bytes([low, high])))
            }
            _ => contents.get(HOBETA_HEADER..),
        };
        let from_either_end = |count: i64, size: usize| {
            usize::try_from(if count < 0 { count + size as i64 } else { count }).ok()
        };
        let rest = whole.and_then(|whole| whole.get(from_either_end(offset, whole.len())?..));
        let part = rest.and_then(|rest| {
            rest.get(..length.map_or(Some(rest.len()), |it| from_either_end(it, rest.len()))?)
        });
        let message = || format!("this lies outside the file, which has {} bytes", contents.len());
        let part = part.ok_or_else(|| Diagnostic::error(span_of(command.operands), message()))?;
        asm.charge(part.len() / 8, command.word.span);
        self.emit(asm, part, Content::Data);
        Ok(())
    }
}

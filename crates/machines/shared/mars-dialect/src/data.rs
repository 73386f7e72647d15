//! The directives that make data.

use asmlab_asm::{Assembler, Cursor, Kind, Nature, Parsed, Token, Value};
use asmlab_core::text::counted;
use asmlab_core::{Content, Diagnostic, Span};
use asmlab_risc::Tool;

use super::directives::{Call, Directive};
use super::operands::{count, skip_commas, split, value};
use super::sections::{USUAL_ALIGNMENT, holds_code};
use super::{Flavour, InstructionSet, MarsDialect, literals};
use crate::java::parse_float;

/// What a data directive makes of each of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item {
    /// An integer of this many bytes.
    Integer(usize),
    Float,
    Double,
    Text,
    TextWithZero,
}

impl Item {
    fn alignment(self, tokens: &[Token]) -> u64 {
        match self {
            // RARS writes a plain doubleword as two words.
            Self::Integer(8) if tokens[0].kind != Kind::Name && tokens.iter().all(|it| it.text != ":") => 4,
            _ => self.size(),
        }
    }

    /// The bytes in one value, or in one character.
    pub(super) fn size(self) -> u64 {
        match self {
            Self::Integer(size) => size as u64,
            Self::Float => 4,
            Self::Double => 8,
            Self::Text | Self::TextWithZero => 1,
        }
    }
}

impl<I: InstructionSet> MarsDialect<I> {
    pub(super) fn check_data_section(&self, asm: &Assembler, word: Token) -> Parsed {
        if !holds_code(asm.section()) || self.file.flavour != Flavour::Native {
            return Ok(());
        }
        let error = word.blame("cannot stand in the text section");
        let error = error.with_help("put `.data` before the data, and `.text` before the code");
        Err(Box::new(match I::TOOL {
            Tool::Rars => error.with_note("GNU as allows it, and so does `--dialect gnu`"),
            Tool::Mars => error,
        }))
    }

    /// A line of bare values, which continues the last data directive.
    pub(super) fn continue_data<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        if let [name, next, ..] = tokens
            && name.kind == Kind::Name
            && Directive::named(next.text).is_some()
        {
            asm.floating_label(*name);
            let error = Diagnostic::error(name.span, "a label needs a colon");
            return Err(error.with_help(format!("write `{}:`", name.text)).into());
        }
        let word = tokens[0];
        if word.kind == Kind::Name
            && Directive::named(&format!(".{}", word.text)).is_some()
            && asm.try_lookup(word.text).is_none()
        {
            let error = Diagnostic::error(word.span, "a directive starts with a dot");
            return Err(error.with_help(format!("write `.{}`", word.text)).into());
        }
        self.data(asm, self.file.last_data, true, tokens);
        Ok(())
    }

    pub(super) fn data<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        item: Item,
        aligned: bool,
        list: &[Token<'a>],
    ) {
        let is_gnu = self.is_gnu();
        let signs_after =
            |previous: &Token| !is_gnu && (previous.kind != Kind::Name || !matches!(item, Item::Integer(_)));
        for tokens in split(list, signs_after).into_iter().filter(|tokens| !tokens.is_empty()) {
            self.pieces.require_alignment(asm.section(), item.size());
            if aligned && self.file.aligns_data {
                Self::align_data(asm, item.alignment(tokens));
            }
            if let Err(error) = self.datum(asm, item, &mut Cursor::new(tokens)) {
                asm.report(*error);
            }
        }
    }

    fn datum<'a>(&self, asm: &mut Assembler<'a>, item: Item, cursor: &mut Cursor<'_, 'a>) -> Parsed {
        let bytes = match item {
            Item::Integer(size) => self.integer(asm, cursor, size)?.to_le_bytes()[..size].to_vec(),
            Item::Float => {
                let (start, number) = (*cursor, float(cursor)?);
                if number.is_finite() && (number as f32).is_infinite() {
                    let error = Diagnostic::error(cursor.span_since(start), "this is too large for a float");
                    return Err(error.with_help("use `.double`").into());
                }
                (number as f32).to_le_bytes().to_vec()
            }
            Item::Double => float(cursor)?.to_le_bytes().to_vec(),
            Item::Text | Item::TextWithZero => {
                let token = match Self::unclosed_string(asm, cursor) {
                    Some(token) => token,
                    None => cursor.expect_kind(Kind::String, "a string in double quotes")?,
                };
                let mut bytes = literals::string(asm, token, I::TOOL, self.file.flavour)?;
                bytes.extend((item == Item::TextWithZero).then_some(0));
                bytes
            }
        };
        if cursor.eat(":") {
            let (copies, _) = count(asm, cursor, "a repeat count")?;
            asm.emit_repeated(&bytes, copies);
        } else {
            asm.emit(&bytes, Content::Data);
        }
        cursor.expect_end()
    }

    /// MARS takes the last character on the line for the quote that a string lacks, unless it is escaped.
    fn unclosed_string<'a>(asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>) -> Option<Token<'a>> {
        let token = cursor.take_if(|token| {
            I::TOOL == Tool::Mars && token.kind == Kind::Unclosed && token.text.starts_with('"')
        })?;
        let mut characters = token.text[1..].chars();
        let last = characters.next_back();
        let is_escaped = characters.clone().rev().take_while(|&c| c == '\\').count() % 2 == 1;
        let contents = characters.chain(last.filter(|_| is_escaped)).collect::<String>();
        let error = Diagnostic::error(token.span, "this string is never closed");
        asm.accident(error.with_help("end it with `\"` on the same line"));
        Some(Token { kind: Kind::String, text: asm.keep(&format!("\"{contents}\"")), ..token })
    }

    pub(super) fn integer<'a>(
        &self,
        asm: &mut Assembler<'a>,
        cursor: &mut Cursor<'_, 'a>,
        size: usize,
    ) -> Parsed<i64> {
        let start = *cursor;
        if cursor.peek().is_some_and(|token| token.kind == Kind::String) {
            let directive = if I::TOOL == Tool::Rars { ".asciz" } else { ".asciiz" };
            let help = format!("a string goes after `{directive}` or `.ascii`");
            return Err(cursor.expected("a number or a label").with_help(help).into());
        }
        // MARS has no doublewords, so nothing calls for extending the sign of eight hexadecimal digits.
        let flavour = if size == 8 && I::TOOL == Tool::Mars { Flavour::Gnu } else { self.file.flavour };
        let value = value(asm, cursor, flavour)?;
        let span = cursor.span_since(start);
        if let [left, sign, right] = cursor.since(start)
            && [left, right].iter().all(|token| token.kind == Kind::Number)
            && matches!(sign.text, "-" | "+")
            && !(sign.spaced || right.spaced || self.file.flavour != Flavour::Native)
            && (left.span.end + 1 == right.span.start
                && span.range().len() == left.text.len() + 1 + right.text.len())
        {
            let tool = I::TOOL.name();
            let message =
                format!("this looks like the one value {}, but {tool} makes two of it", value.number);
            let help = "write a comma for two values, or spaces around the sign for one";
            asm.report(Diagnostic::error(span, message).with_help(help));
        }
        Ok(fitted(asm, value, size, span))
    }

    /// `.space size[, byte]`.
    pub(super) fn space<'a>(&mut self, asm: &mut Assembler<'a>, operands: &mut Cursor<'_, 'a>) -> Parsed {
        let (size, span) = count(asm, operands, "a size")?;
        // Nothing says what it will hold, but its size hints at it.
        self.pieces.require_alignment(asm.section(), 1 << (size | USUAL_ALIGNMENT).trailing_zeros());
        if operands.is_at_end() {
            return asm.reserve(size, span);
        }
        let byte = self.integer(asm, operands, 1)?;
        asm.emit_repeated(&[byte as u8], size);
        Ok(())
    }

    /// `.fill count[, size[, value]]`.
    pub(super) fn fill<'a>(&self, asm: &mut Assembler<'a>, operands: &mut Cursor<'_, 'a>) -> Parsed {
        let (copies, _) = count(asm, operands, "a repeat count")?;
        let (size, span) =
            if operands.is_at_end() { (1, operands.span()) } else { count(asm, operands, "a size")? };
        if size > 8 {
            return Err(Diagnostic::error(span, "`.fill` repeats a value of at most 8 bytes").into());
        }
        let size = size as usize;
        // The GNU assembler takes only four bytes of the value.
        let number = if operands.is_at_end() { 0 } else { self.integer(asm, operands, size.clamp(1, 4))? };
        asm.emit_repeated(&u64::from(number as u32).to_le_bytes()[..size], copies);
        Ok(())
    }

    /// `.insn [length,] word`: an instruction given by its encoding.
    pub(super) fn raw_instruction<'a>(&self, asm: &mut Assembler<'a>, call: &mut Call<'_, 'a>) -> Parsed {
        let operands = &mut call.operands;
        let start = *operands;
        let (first, span) = (value(asm, operands, Flavour::Gnu)?, operands.span_since(start));
        skip_commas(operands);
        let (length, number) = match first.number {
            _ if operands.is_at_end() => (4, fitted(asm, first, 4, span)),
            length @ 1..=4 => (length as usize, self.integer(asm, operands, length as usize)?),
            _ => return Err(Diagnostic::error(span, "an instruction has at most 4 bytes").into()),
        };
        if length == 2 && I::TOOL == Tool::Rars {
            asm.program().own.edit::<asmlab_risc::Details>().has_compressed = true;
        }
        asm.emit(&number.to_le_bytes()[..length], Content::Code);
        Ok(())
    }
}

/// A number that is to take up `size` bytes, with or without a sign.
pub fn fitted(asm: &mut Assembler, value: Value, size: usize, span: Span) -> i64 {
    let (number, bits) = (value.number, 8 * size as u32);
    // The high bits of a mask such as `~0x80` say nothing.
    let sign_bits = u32::from(value.nature != Nature::Mask);
    if bits < 64 && !(-1 << (bits - sign_bits)..1 << bits).contains(&number) {
        let message = format!("{number} does not fit in {}", counted(size as u64, "byte"));
        let kept = number & ((1 << bits) - 1);
        let help = format!("make more room for it, or write {kept:#x} if only its low bits are meant");
        asm.accident(Diagnostic::error(span, message).with_help(help));
    }
    number
}

/// Reads a decimal number with an optional sign.
pub fn float(cursor: &mut Cursor) -> Parsed<f64> {
    let start = *cursor;
    let negative =
        cursor.take_if(|token| matches!(token.text, "-" | "+")).is_some_and(|sign| sign.text == "-");
    let token = cursor.take_if(Token::is_word).ok_or_else(|| cursor.expected("a decimal number"))?;
    let magnitude = match token.text {
        "Inf" | "inf" => Some(f64::INFINITY),
        "nan" => Some(f64::NAN),
        // `.5e-3` starts like a name, so the lexer ends it at the sign.
        text if text.starts_with('.') && text.ends_with(['e', 'E']) && cursor.rest().len() >= 2 => {
            let exponent = &cursor.rest()[..2];
            cursor.skip(2);
            parse_float(&[text, exponent[0].text, exponent[1].text].concat())
        }
        text => parse_float(text),
    };
    if token.kind == Kind::Number && magnitude.is_some_and(f64::is_infinite) {
        return Err(Diagnostic::error(token.span, "this is too large even for a double").into());
    }
    let not_decimal = || Token { span: cursor.span_since(start), ..token }.blame("is not a decimal number");
    Ok(magnitude.map(|magnitude| if negative { -magnitude } else { magnitude }).ok_or_else(not_decimal)?)
}

//! The directives, with the tools' checks of their operands.

use std::rc::Rc;

use super::lines::Line;
use super::messages::MOST_WARNINGS;
use super::statements::{Macro, Mention, Reader, is_parameter};
use super::tokens::{Kind, Token, escaped};
use crate::java::parse_float;

const NEEDS_ARGUMENT: &str = "directive requires at least one argument.";
const NOT_IN_TEXT: &str = "directive cannot appear in text segment";

impl Reader<'_> {
    pub(super) fn directive(&mut self, line: &Rc<Line>, name: &'static str, tokens: &[Token]) {
        let (word, operands) = (&tokens[0], &tokens[1..]);
        match name {
            ".eqv" => {}
            ".macro" => self.open_macro(line, word, operands),
            ".end_macro" if !operands.is_empty() => {
                self.error(line, word.column, "invalid text after .END_MACRO".into())
            }
            ".end_macro" => match self.file.open_macro.take() {
                Some(finished) => self.file.macros.push(finished.into()),
                None => self.error(line, word.column, ".END_MACRO without .MACRO".into()),
            },
            ".text" | ".ktext" | ".data" | ".kdata" => {
                self.file.in_data = name.ends_with("data");
                let address =
                    operands.first().and_then(Token::integer).map(|address| format!(" {}", address as u32));
                self.emit(line, &format!("{name}{}", address.unwrap_or_default()));
            }
            ".section" => self.section(line, word, operands),
            ".set" => self.warning(line, word.column, "MARS currently ignores the .set directive.".into()),
            ".globl" | ".global" => self.export(line, word, operands),
            ".extern" => self.external(line, word, operands),
            ".include" => self.blame(line, word, "directive recognized but not yet implemented."),
            ".align" if self.lexer.language.aligns_in_text => self.skip(line, name, word, operands),
            _ if !self.file.in_data => self.blame(line, word, NOT_IN_TEXT),
            ".align" | ".space" => self.skip(line, name, word, operands),
            _ => {
                self.file.last_data = Some(name);
                match operands {
                    [value, colon, count] if colon.text == ":" && !holds_text(name) => {
                        self.repeat(line, name, value, count)
                    }
                    _ => self.data(line, name, operands),
                }
            }
        }
    }

    fn open_macro(&mut self, line: &Rc<Line>, word: &Token, operands: &[Token]) {
        let Some((name, rest)) = operands.split_first() else {
            return self.blame(line, word, NEEDS_ARGUMENT);
        };
        if name.kind != Kind::Name {
            return self.error(line, name.column, format!("Invalid Macro name \"{}\"", name.text));
        }
        if self.file.open_macro.is_some() {
            return self.error(line, word.column, "Nested macros are not allowed".into());
        }
        let mut parameters = Vec::new();
        for token in rest.iter().filter(|token| !matches!(token.text.as_str(), "(" | ")")) {
            if !is_parameter(token) {
                self.error(line, token.column, format!("Invalid macro argument '{}'", token.text));
                break;
            }
            parameters.push(token.text.clone());
        }
        self.file.open_macro =
            Some(Macro { header: line.clone(), name: name.text.clone(), parameters, body: Vec::new() });
    }

    fn section(&mut self, line: &Rc<Line>, word: &Token, operands: &[Token]) {
        let Some(name) = operands.first() else {
            return self.warning(line, word.column, ".section without arguments is ignored".into());
        };
        let is_data = [".data", ".rodata", ".sdata"].iter().any(|start| name.text.starts_with(start));
        if !matches!(name.kind, Kind::Name | Kind::Text) {
            self.error(line, word.column, ".section must be followed by a section name ".into());
        } else if is_data || name.text.starts_with(".text") {
            self.file.in_data = is_data;
            self.emit(line, if is_data { ".section .rodata" } else { ".text" });
        } else {
            self.warning(line, word.column, format!("section name \"{}\" is ignored", name.text));
        }
    }

    fn export(&mut self, line: &Rc<Line>, word: &Token, names: &[Token]) {
        if names.is_empty() {
            self.blame(line, word, NEEDS_ARGUMENT);
        }
        for name in names {
            if name.kind != Kind::Name {
                return self.blame(line, word, "directive argument must be label.");
            }
            self.file.exports.push(Mention::new(line, name));
            self.emit(line, &format!(".globl {}", name.text));
        }
    }

    fn external(&mut self, line: &Rc<Line>, word: &Token, operands: &[Token]) {
        let [name, size] = operands else {
            return self.blame(line, word, "directive requires two operands (label and size).");
        };
        let Some(size @ 0..) = size.integer() else {
            return self.blame(line, word, "requires a non-negative integer size");
        };
        if self.globals.insert(name.text.clone()) {
            self.emit(line, &format!(".extern {} {size}", name.text));
        }
    }

    /// `.align` and `.space`.
    fn skip(&mut self, line: &Rc<Line>, name: &str, word: &Token, operands: &[Token]) {
        let [amount] = operands else { return self.blame(line, word, "requires one operand") };
        let Some(amount @ 0..) = amount.integer() else {
            return self.blame(line, word, "requires a non-negative integer");
        };
        if amount < 2 && !self.file.in_data {
            let text = "Alignments less than 4 bytes are not supported in the text section. \
                        The alignment has been rounded up to 4 bytes.";
            self.warning(line, word.column, text.into());
        }
        self.emit(line, &format!("{name} {amount}"));
    }

    /// `value : count`.
    fn repeat(&mut self, line: &Rc<Line>, name: &str, value: &Token, count: &Token) {
        let is_number = value.integer().is_some() || (value.kind == Kind::Real && holds_floats(name));
        match count.integer().filter(|_| is_number) {
            None => self.error(line, value.column, "malformed expression".into()),
            Some(..=0) => self.error(line, count.column, "repetition factor must be positive".into()),
            Some(count) => {
                // Each copy has a warning of its own.
                let copies = 0..count.min(MOST_WARNINGS as i64);
                if let Some(plain) = copies.filter_map(|_| self.datum(line, name, value)).last() {
                    self.emit(line, &format!("{name} {plain} : {count}"));
                }
            }
        }
    }

    pub(super) fn data(&mut self, line: &Rc<Line>, name: &str, values: &[Token]) {
        let plain: Vec<String> = values.iter().filter_map(|value| self.datum(line, name, value)).collect();
        let (name, plain) = if holds_text(name) && self.lexer.language.has_narrow_strings {
            let bytes = plain.iter().flat_map(|string| narrow_bytes(string, name));
            (".byte", bytes.map(|byte| byte.to_string()).collect())
        } else {
            (name, plain)
        };
        if !plain.is_empty() {
            self.emit(line, &format!("{name} {}", plain.join(", ")));
        }
    }

    /// One operand of a data directive, as our assembler is to read it.
    fn datum(&mut self, line: &Line, name: &str, value: &Token) -> Option<String> {
        let checked = match value.kind {
            Kind::Text if holds_text(name) => Ok(value.plain()),
            _ if holds_text(name) => Err("is not a valid character string"),
            _ if holds_floats(name) => float(name, value),
            Kind::Integer(number) => {
                self.check_size(line, name, value, number);
                Ok(value.plain())
            }
            Kind::Name => {
                self.file.data_uses.push(Mention::new(line, value));
                Ok(value.plain())
            }
            _ => Err("is not a valid integer constant or label"),
        };
        checked.inspect_err(|problem| self.blame(line, value, problem)).ok()
    }

    fn check_size(&mut self, line: &Line, name: &str, value: &Token, number: i64) {
        let word = number as i32;
        if name != ".dword" && i64::from(word) != number {
            let text = format!("value {number:#018x} is out-of-range and truncated to {word:#010x}");
            self.warning(line, value.column, text);
        }
        let mask = match name {
            ".byte" => 0xff,
            ".half" => 0xffff,
            _ => return,
        };
        let lowest = !(mask >> 1);
        if self.lexer.language.data_is_signed && !(lowest..=!lowest).contains(&word) {
            let text =
                format!("\"{}\" is out-of-range for a signed value and possibly truncated", value.text);
            self.warning(line, value.column, text);
        } else if !(lowest..=mask).contains(&word) {
            let text = format!("value {word:#010x} is out-of-range and truncated to {:#010x}", word & mask);
            self.warning(line, value.column, text);
        }
    }
}

fn holds_text(directive: &str) -> bool {
    directive.starts_with(".asci") || directive == ".string"
}

fn holds_floats(directive: &str) -> bool {
    matches!(directive, ".float" | ".double")
}

/// The low byte of each character of a string. Its last character is taken for the closing quote.
fn narrow_bytes(string: &str, directive: &str) -> Vec<u8> {
    let units: Vec<u16> = string.encode_utf16().collect();
    let (mut bytes, mut rest) = (Vec::new(), &units[1..]);
    while let [first, second, after @ ..] = rest {
        if *first == u16::from(b'\\') {
            bytes.push(char::from_u32((*second).into()).and_then(escaped).unwrap_or(*second as u8));
            rest = after;
        } else {
            bytes.push(*first as u8);
            rest = &rest[1..];
        }
    }
    bytes.extend((directive != ".ascii").then_some(0));
    bytes
}

fn float(directive: &str, value: &Token) -> Result<String, &'static str> {
    if value.kind == Kind::Real && value.text.ends_with("Inf") {
        return Ok(value.plain());
    }
    let number: f64 = (parse_float(&value.text)
        .filter(|_| matches!(value.kind, Kind::Integer(_) | Kind::Real)))
    .ok_or("is not a valid floating point constant")?;
    if directive == ".float" && number.abs() > f32::MAX.into() {
        return Err("is an out-of-range value");
    }
    Ok(format!("{number:e}"))
}

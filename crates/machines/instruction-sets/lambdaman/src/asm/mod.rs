//! The assembly language of both processors: the contest's plain syntax, with labels, constants and macros.

mod blocks;
mod lexing;

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use asmlab_asm::{
    Assembler, Binding, Cursor, Dialect, Export, Kind, Parsed, SectionSpec, Syntax, Token, Value, span_of,
};
use asmlab_core::text::quoted;
use asmlab_core::{Content, Diagnostic, FileId, Symbol};

use crate::InstructionSet;
use crate::code_store::CodeStore;

const DIRECTIVES: [&str; 8] = [".equ", ".alias", ".var", ".macro", ".rept", ".if", ".include", ".global"];

/// Whether most lines start with the processor's mnemonics, and one with a mnemonic of its own.
pub(crate) fn recognises<I: InstructionSet>(text: &str) -> bool {
    let (mut lines, mut ours, mut is_told) = (0, 0, false);
    for line in text.lines() {
        let mut words = line.split(';').next().unwrap_or_default().split_whitespace();
        let Some(word) = words.find(|word| !word.ends_with(':')).filter(|word| !word.starts_with('.')) else {
            continue;
        };
        lines += 1;
        ours += usize::from(I::opcode(word).is_some());
        is_told |= I::TELLTALES.iter().any(|telltale| telltale.eq_ignore_ascii_case(word));
    }
    is_told && ours * 4 > lines * 3
}

pub(crate) struct Language<I> {
    next_variable: i64,
    instructions: PhantomData<I>,
}

impl<I: InstructionSet> Dialect for Language<I> {
    fn syntax(&self) -> &'static Syntax {
        &lexing::SYNTAX
    }

    fn sections(&self) -> &'static [SectionSpec] {
        I::SECTIONS
    }

    fn reference_tool(&self) -> &'static str {
        "the contest's simulator"
    }

    fn begin_pass(&mut self) {
        self.next_variable = 0;
    }

    fn begin_file(&mut self, _: FileId, _: &str) {}

    fn statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        let (labels, rest) = tokens.split_at(tokens.len() - without_labels(tokens).len());
        for &label in labels.iter().step_by(2) {
            asm.extension(label.span, "labels");
            check_name::<I>(label)?;
            let name = if label.kind == Kind::Number { asm.next_numeric_label(label) } else { label };
            asm.label(name);
        }
        let Some(first) = rest.first() else { return Ok(()) };
        let defines_alias = first.text.eq_ignore_ascii_case(".alias");
        let replaced = if defines_alias { None } else { asm.substitute_equivalents(rest)? };
        let tokens = replaced.as_deref().unwrap_or(rest);
        if tokens.is_empty() {
            return Ok(());
        }
        asm.set_statement_span(span_of(tokens));
        let mut cursor = Cursor::new(tokens);
        let word = cursor.expect_kind(Kind::Name, "an instruction or a label")?;
        if cursor.take_if(|token| token.text == "=" || token.text.eq_ignore_ascii_case("equ")).is_some() {
            asm.extension(word.span, "constants");
            Self::constant(asm, word, &mut cursor)?;
        } else if word.text.starts_with('.') {
            asm.extension(word.span, "directives");
            self.directive(asm, word, &mut cursor)?;
        } else if !asm.macros_named(word.text).is_empty() {
            return blocks::use_macro(asm, tokens);
        } else {
            return instructions::<I>(asm, Cursor::new(tokens));
        }
        cursor.expect_end()
    }

    fn skip<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        let directive =
            without_labels(tokens).first().and_then(|&word| Some((blocks::part_in_condition(word)?, word)));
        directive.map_or(Ok(()), |(part, word)| asm.conditional(part, word, |_| Ok(false)))
    }

    fn finish(&mut self, asm: &mut Assembler) {
        I::check(asm);
    }
}

impl<I: InstructionSet> Language<I> {
    pub(crate) fn new() -> Self {
        Self { next_variable: 0, instructions: PhantomData }
    }

    fn constant<'a>(asm: &mut Assembler<'a>, name: Token<'a>, cursor: &mut Cursor<'_, 'a>) -> Parsed {
        check_name::<I>(name)?;
        let value = asm.expression(cursor)?;
        asm.define(name, value, Binding::Constant);
        Ok(())
    }

    fn directive<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Parsed {
        match word.text.to_ascii_lowercase().as_str() {
            ".equ" => {
                let name = name_and_comma(cursor)?;
                Self::constant(asm, name, cursor)?;
            }
            ".alias" => {
                let name = name_and_comma(cursor)?;
                check_name::<I>(name)?;
                if cursor.is_at_end() {
                    return Err(cursor.expected("what the name stands for").into());
                }
                asm.define_equivalent(name, cursor.take_rest())?;
            }
            ".var" => self.variable(asm, word, cursor)?,
            ".macro" => blocks::define_macro::<I>(asm, word, cursor)?,
            ".rept" => blocks::repeat(asm, word, cursor)?,
            _ if let Some(part) = blocks::part_in_condition(word) => {
                asm.conditional(part, word, |asm| Ok(asm.expression(cursor)?.number != 0))?
            }
            ".include" => {
                let name = cursor.expect_kind(Kind::String, "a file's name in double quotes")?;
                asm.include(name.contents(), name.span)?;
            }
            ".global" | ".globl" => asm.export(cursor.expect_kind(Kind::Name, "a label")?, Export::IfDefined),
            ".endm" | ".endr" => {
                let message = format!("this {} belongs to no open block", quoted(word.text));
                return Err(Diagnostic::error(word.span, message).into());
            }
            _ => return Err(unknown(asm, word, "directive", DIRECTIVES.to_vec())),
        }
        Ok(())
    }

    /// `.var name, size`: a constant that holds the address of the next free bytes.
    fn variable<'a>(&mut self, asm: &mut Assembler<'a>, word: Token, cursor: &mut Cursor<'_, 'a>) -> Parsed {
        if I::DATA_SIZE == 0 {
            let error = Diagnostic::error(word.span, "this machine has no addressed memory");
            return Err(error.with_help("name a frame's slot, as in `.alias count, 0 1`").into());
        }
        let name = name_and_comma(cursor)?;
        check_name::<I>(name)?;
        let size = if cursor.is_at_end() { 1 } else { number(asm, cursor, "a size", 1..=I::DATA_SIZE)? };
        let address = self.next_variable % I::DATA_SIZE;
        asm.define(name, Value::constant(address), Binding::Constant);
        let symbol = Symbol { name: name.text.to_owned(), address: address as u32, global: false };
        asm.program().variables.push(symbol);
        self.next_variable += size;
        if self.next_variable > I::DATA_SIZE {
            let message = format!("this does not fit in the {} bytes of memory", I::DATA_SIZE);
            return Err(Diagnostic::error(name.span, message).into());
        }
        Ok(())
    }
}

fn without_labels<'t, 'a>(mut tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    while let [name, Token { text: ":", .. }, rest @ ..] = tokens
        && name.is_word()
    {
        tokens = rest;
    }
    tokens
}

fn name_and_comma<'a>(cursor: &mut Cursor<'_, 'a>) -> Parsed<Token<'a>> {
    let name = cursor.expect_kind(Kind::Name, "a name")?;
    cursor.eat(",");
    Ok(name)
}

fn check_name<I: InstructionSet>(name: Token) -> Parsed {
    if I::DATA_SIZE > 0 && I::register_named(name.text).is_some() {
        let message = format!("{} is a register, so it cannot name anything else", quoted(name.text));
        return Err(Diagnostic::error(name.span, message).into());
    }
    Ok(())
}

fn instructions<'a, I: InstructionSet>(asm: &mut Assembler<'a>, mut cursor: Cursor<'_, 'a>) -> Parsed {
    loop {
        let start = cursor;
        let word = cursor.expect_kind(Kind::Name, "an instruction")?;
        let Some(opcode) = I::opcode(word.text) else {
            let known = I::table().map(|(mnemonic, ..)| mnemonic).chain(asm.macro_names()).collect();
            return Err(unknown(asm, word, "instruction", known));
        };
        let usage = |error: Box<Diagnostic>| {
            let (mnemonic, operands, _) = I::table().nth(opcode.into()).unwrap_or_default();
            let written = format!("{mnemonic} {operands}");
            Box::new(error.with_note(format!("it is written `{}`", written.trim_end())))
        };
        let instruction = I::parse(opcode, word, asm, &mut cursor).map_err(usage)?;
        asm.set_statement_span(cursor.span_since(start));
        asm.emit(&[opcode], Content::Code);
        asm.program().own.edit::<CodeStore>().push(instruction.record().as_ref());
        let Some(next) = cursor.peek().filter(|next| I::opcode(next.text).is_some()) else {
            return cursor.expect_end().map_err(usage);
        };
        if !I::SHARES_LINES {
            asm.extension(next.span, "two instructions on one line");
        }
    }
}

fn unknown(asm: &Assembler, word: Token, what: &str, known: Vec<&str>) -> Box<Diagnostic> {
    let help = asm.did_you_mean(word.text, known.iter().copied());
    let error = Diagnostic::error(word.span, format!("there is no {what} {}", quoted(word.text)));
    error.with_help(help.unwrap_or_else(|| format!("choose from {}", known.join(", ")))).into()
}

/// Reads an expression. One that is out of range is reported, and the instruction still takes its address.
pub(crate) fn number<'a>(
    asm: &mut Assembler<'a>,
    cursor: &mut Cursor<'_, 'a>,
    what: &str,
    range: RangeInclusive<i64>,
) -> Parsed<i64> {
    let start = *cursor;
    let value = asm.expression(cursor)?;
    let is_decimal = |token: &Token| token.text.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain = match cursor.since(start) {
        [digits] => is_decimal(digits),
        [Token { text: "-", .. }, digits] => is_decimal(digits) && !digits.spaced,
        _ => false,
    };
    if !is_plain {
        asm.extension(cursor.span_since(start), "anything but a decimal number here");
    }
    if value.known && !range.contains(&value.number) {
        let (least, most) = (range.start(), range.end());
        let rule = if *most == i64::MAX {
            "is never negative".to_owned()
        } else {
            format!("goes from {least} to {most}")
        };
        let message = format!("{what} {rule}, but this is {}", value.number);
        asm.report(Diagnostic::error(cursor.span_since(start), message));
    }
    Ok(value.number.clamp(*range.start(), *range.end()))
}

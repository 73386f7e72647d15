//! Symbolic assembly: labels, the ten mnemonics, and a few directives.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use asmlab_asm::{
    Assembler, Binding, Cursor, Dialect, Export, Kind, Operator, Parsed, Prefix, SectionSpec, Syntax, Token,
    span_of,
};
use asmlab_core::text::quoted;
use asmlab_core::{Address, AssembleOptions, Assembly, Content, Diagnostic, FileId, Loader, RawFile};

use crate::forms::deck::LAST_LOADER_CELL;
use crate::isa::{CELLS, LARGEST_WORD, Operation, Word};
use crate::{Contents, decimal};

pub(crate) const COMMENT_MARKERS: [&str; 3] = [";", "#", "//"];
const DIRECTIVES: [&str; 7] = ["DATA", "BLANK", "ORG", "EQU", "START", "GLOBAL", "INCLUDE"];

const ALL_CELLS: Range<u64> = 0..CELLS as u64;
/// It starts past the loader's cells, so that any program can become a plain deck.
static MEMORY: [SectionSpec; 1] = [SectionSpec {
    name: "memory",
    origin: LAST_LOADER_CELL + 1,
    ranges: &[ALL_CELLS],
    space: decimal::SPACE,
}];

static SYNTAX: Syntax = Syntax {
    line_comments: &COMMENT_MARKERS,
    block_comment: None,
    separator: None,
    name_punctuation: b"_$",
    scan: None,
    scans_everything: false,
    canonical: |name| Cow::Owned(name.to_lowercase()),
    forgives_case: false,
    includes_from_current_folder: false,
    export_directive: Some("GLOBAL"),
    here: "$",
    operators: &[
        &[("+", Operator::Add), ("-", Operator::Subtract)],
        &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
    ],
    prefixes: &[("+", Prefix::Plus, Prefix::TIGHTEST), ("-", Prefix::Minus, Prefix::TIGHTEST)],
    is_16_bit: false,
    truth: 1,
    logical_truth: 1,
    number: |text| text.parse().map_err(|_| format!("{} is not a decimal number", quoted(text))),
    character: |_| Err("the CARDIAC has no characters, only numbers".to_owned()),
};

/// What a value is for, and the values that will do.
type Limits = (&'static str, RangeInclusive<i64>);
const CELL: Limits = ("a cell's address", 0..=CELLS as i64 - 1);
const WORD: Limits = ("a word", -LARGEST_WORD as i64..=LARGEST_WORD as i64);
const SHIFT: Limits = ("a shift", 0..=9);

/// Assembles `files`, and returns the start too: the stated one, or else the first instruction.
pub(crate) fn assemble(
    files: &[RawFile],
    loader: &dyn Loader,
    options: &AssembleOptions,
) -> (Assembly, Option<Address>) {
    let mut language = Language::default();
    let assembly = asmlab_asm::assemble(&mut language, files, loader, options);
    (assembly, language.stated_start.or(language.first_instruction))
}

#[derive(Default)]
struct Language {
    stated_start: Option<Address>,
    first_instruction: Option<Address>,
}

impl Dialect for Language {
    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }

    fn sections(&self) -> &'static [SectionSpec] {
        &MEMORY
    }

    fn reference_tool(&self) -> &'static str {
        "the CARDIAC"
    }

    fn begin_pass(&mut self) {
        *self = Self::default();
    }

    fn begin_file(&mut self, _: FileId, _: &str) {}

    fn statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        let mut cursor = Cursor::new(tokens);
        let label = take_label(&mut cursor);
        if let Some(name) = label {
            if cursor.take_if(|token| token.text.eq_ignore_ascii_case("EQU")).is_some() {
                let value = asm.expression(&mut cursor)?;
                asm.define(name, value, Binding::Constant);
                return expect_end(&cursor);
            }
            asm.floating_label(name);
        }
        if cursor.is_at_end() {
            return Ok(());
        }
        asm.set_statement_span(span_of(cursor.rest()));
        let word = cursor.expect_kind(Kind::Name, "an instruction or a label")?;
        match Operation::named(word.text) {
            Some(operation) => {
                let word = operation.on(operand(asm, operation, &mut cursor)? as Address);
                self.first_instruction.get_or_insert(asm.here());
                emit(asm, word, Content::Code);
            }
            None => self.directive(asm, word, &mut cursor)?,
        }
        expect_end(&cursor)
    }

    fn finish(&mut self, _: &mut Assembler) {}
}

impl Language {
    fn directive<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Parsed {
        match word.text.to_ascii_uppercase().as_str() {
            "DATA" => loop {
                let value = number(asm, cursor, WORD)?;
                emit(asm, value as Word, Content::Data);
                if !cursor.eat(",") {
                    break;
                }
            },
            "BLANK" => {
                let limits = ("a number of cells", 0..=CELLS.into());
                let count = if cursor.is_at_end() { 1 } else { number(asm, cursor, limits)? };
                if i64::from(asm.here()) + count > CELLS.into() {
                    return Err(Diagnostic::error(word.span, "these cells go past cell 99").into());
                }
                asm.reserve(count as u64, word.span)?;
            }
            "ORG" => {
                let address = number(asm, cursor, CELL)?;
                asm.set_origin(address as Address, word.span)?;
            }
            "START" => self.stated_start = Some(number(asm, cursor, CELL)? as Address),
            "GLOBAL" => asm.export(cursor.expect_kind(Kind::Name, "a label")?, Export::IfDefined),
            "INCLUDE" => {
                let name = cursor.expect_kind(Kind::String, "a file's name in double quotes")?;
                asm.include(name.contents(), name.span)?;
            }
            "EQU" => return Err(Diagnostic::error(word.span, "`EQU` needs a name before it").into()),
            _ => {
                let all = || Operation::mnemonics().chain(DIRECTIVES);
                let help = (asm.did_you_mean(word.text, all()))
                    .unwrap_or_else(|| format!("choose from {}", all().collect::<Vec<_>>().join(", ")));
                let message = format!("there is no instruction {}", quoted(word.text));
                return Err(Diagnostic::error(word.span, message).with_help(help).into());
            }
        }
        Ok(())
    }
}

fn operand<'a>(asm: &mut Assembler<'a>, operation: Operation, cursor: &mut Cursor<'_, 'a>) -> Parsed<i64> {
    match operation {
        Operation::Hrs if cursor.is_at_end() => Ok(0),
        Operation::Sft if cursor.rest().iter().any(|token| token.text == ",") => {
            let left = number(asm, cursor, SHIFT)?;
            cursor.expect(",")?;
            Ok(left * 10 + number(asm, cursor, SHIFT)?)
        }
        Operation::Sft => number(asm, cursor, ("a pair of shifts", 0..=99)),
        _ => number(asm, cursor, CELL),
    }
}

pub(crate) fn is_directive(word: &str) -> bool {
    DIRECTIVES.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// A label ends with a colon, or has a mnemonic after it, or stands alone in the margin.
fn take_label<'a>(cursor: &mut Cursor<'_, 'a>) -> Option<Token<'a>> {
    let is_operation = |token: &Token| Operation::named(token.text).is_some() || is_directive(token.text);
    let is_label = match cursor.rest() {
        [_, next, ..] if next.text == ":" => true,
        // `JMP start` and `CLA data` have an operand, while `start INP x` and `data DATA 1` have a label.
        [first, next] if is_operation(first) => {
            (Operation::named(first.text).is_none() || first.text.eq_ignore_ascii_case("halt"))
                && first.in_margin
                && Operation::named(next.text) == Some(Operation::Hrs)
        }
        [first, next, third, rest @ ..] if is_operation(first) => {
            let is_sign = third.spaced && rest.first().is_some_and(|number| !number.spaced);
            is_operation(next) && (third.is_word() || is_sign)
        }
        [_, next, ..] => is_operation(next),
        [first] => first.in_margin && !is_operation(first),
        [] => false,
    };
    let label = cursor.take_if(|token| is_label && token.kind == Kind::Name)?;
    cursor.eat(":");
    Some(label)
}

fn expect_end(cursor: &Cursor) -> Parsed {
    cursor.expect_end().map_err(|error| error.with_help("a comment starts with `;`").into())
}

/// Reads an expression. One that is out of range is reported and taken as 0, so that later cells stay in place.
fn number<'a>(asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>, (what, range): Limits) -> Parsed<i64> {
    let start = *cursor;
    let value = asm.expression(cursor)?;
    if range.contains(&value.number) {
        return Ok(value.number);
    }
    if value.known {
        let message =
            format!("{what} goes from {} to {}, but this is {}", range.start(), range.end(), value.number);
        asm.report(Diagnostic::error(cursor.span_since(start), message));
    }
    Ok(0)
}

fn emit(asm: &mut Assembler, word: Word, content: Content) {
    let address = asm.here();
    if address < CELLS {
        asm.program().own.edit::<Contents>().cells.insert(address, word);
    }
    asm.emit(&decimal::to_bytes(word)[..1], content);
}

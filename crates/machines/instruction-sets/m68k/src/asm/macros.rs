//! Macros. Their arguments are text, which may become part of a word or of a string.

use asmlab_asm::{Assembler, Macro, Parsed, Pasting, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;

use super::Language;
use super::keywords::Keyword;
use super::lexing::{CONTINUATION, quotation};
use super::statement::{Statement, possible_operations};
use super::values::Number;
use crate::isa::Size;

/// `\1` to `\9` and `\A` to `\Z`.
const MOST_ARGUMENTS: usize = 35;
const LONGEST_ARGUMENT: usize = 4096;

/// A use of a macro whose body is being read.
pub(super) struct Call {
    /// The engine's depth within the body.
    depth: usize,
    /// The size's letter, and then the arguments.
    arguments: Vec<String>,
    serial: u32,
}

impl Language {
    pub(super) fn define_macro<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        statement: Statement<'_, 'a>,
    ) -> Parsed {
        let block = asm.take_block(|_| false, |line| has_operation(line, "endm"));
        let span = statement.name.span;
        let never_closed =
            || Diagnostic::error(span, "this macro is never closed").with_help("end it with `ENDM`");
        let (body, _) = block.ok_or_else(never_closed)?;
        if let Some(inner) = body.iter().find(|line| has_operation(line, "macro") && line.len() > 1) {
            return Err(never_closed().with_related(span_of(inner), "another one starts here").into());
        }
        let name = statement.defined_name()?;
        if let Some(first) = asm.macros_named(name.text).first() {
            let error = Diagnostic::error(name.span, format!("{} is defined twice", quoted(name.text)));
            return Err(error.with_related(first.name.span, "first defined here").into());
        }
        if Keyword::named(name.text).is_some() {
            let message = format!("{} is built in, so it cannot name a macro", quoted(name.text));
            asm.accident(Diagnostic::error(name.span, message).with_help("give it another name"));
        }
        self.pass.names.start_owner(name.text);
        asm.define_macro(Macro {
            name,
            parameters: Vec::new(),
            body: body.into(),
            private_labels: Vec::new(),
            exact_count: false,
            pasting: Pasting::Never,
        });
        Ok(())
    }

    pub(super) fn call_macro<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        definition: &Macro<'a>,
        statement: Statement<'_, 'a>,
    ) -> Parsed {
        let size = statement.size(true)?.filter(|_| !statement.suffix.is_some_and(is_short));
        let mut arguments = vec![size.unwrap_or(Size::Word).letter().to_ascii_uppercase().to_string()];
        arguments.extend(split_arguments(&asm.spell(statement.rest.rest()).replace(CONTINUATION, ",")));
        let site = span_of(&[&[statement.name], statement.rest.rest()].concat());
        if arguments.len() > MOST_ARGUMENTS + 1 || arguments.iter().any(|text| text.len() > LONGEST_ARGUMENT)
        {
            let message =
                format!("a macro takes at most {MOST_ARGUMENTS} arguments of {LONGEST_ARGUMENT} characters");
            return Err(Diagnostic::error(site, message).into());
        }
        if self.records_references {
            asm.program().references.insert(statement.name.span, definition.name.span);
        }
        self.pass.macro_uses += 1;
        let call = Call { depth: asm.depth() + 1, arguments, serial: self.pass.macro_uses };
        let body: Vec<_> = definition.body.iter().map(|line| call.substitute(asm, line)).collect();
        asm.charge(body.iter().map(Vec::len).sum(), site);
        asm.push_macro_body(body.into(), site);
        self.pass.calls.push(call);
        Ok(())
    }

    pub(super) fn forget_finished_calls(&mut self, asm: &Assembler) {
        while self.pass.calls.pop_if(|call| call.depth > asm.depth()).is_some() {}
    }

    /// Whether the innermost macro was given an argument of this number.
    pub(super) fn has_argument(&self, number: Number) -> Parsed<bool> {
        let error = |message: &str| Err(Diagnostic::error(number.span, message).into());
        match (self.pass.calls.last(), usize::try_from(number.value)) {
            (None, _) => error("only a macro has arguments"),
            (Some(call), Ok(index @ 1..=MOST_ARGUMENTS)) => {
                Ok(call.arguments.get(index).is_some_and(|text| !text.is_empty()))
            }
            _ => error("a macro's arguments are numbered 1 to 35"),
        }
    }
}

impl Call {
    /// A line of the body, with each run of touching tokens that holds a parameter split afresh.
    fn substitute<'a>(&self, asm: &mut Assembler<'a>, line: &[Token<'a>]) -> Vec<Token<'a>> {
        let is_count = |token: &Token| token.text.eq_ignore_ascii_case("narg");
        let mut result = Vec::with_capacity(line.len());
        for run in line.chunk_by(|_, next| !next.spaced) {
            if !run.iter().any(|token| token.text.contains('\\') || is_count(token)) {
                result.extend_from_slice(run);
                continue;
            }
            let count = (self.arguments.len() - 1).to_string();
            let text: String =
                run.iter().map(|token| if is_count(token) { &count } else { token.text }).collect();
            let text = self.expand(&text);
            let origin = Token { span: span_of(run), ..run[0] };
            asm.charge(text.len(), origin.span);
            let mut tokens = asm.tokens_of(&text, origin);
            if let Some(first) = tokens.first_mut() {
                first.spaced = true;
            }
            result.extend(tokens);
        }
        result
    }

    fn expand(&self, text: &str) -> String {
        let (mut result, mut is_quoted) = (String::new(), false);
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            is_quoted ^= character == '\'';
            let is_parameter = |next: &char| {
                *next == '@' || (next.is_ascii_alphanumeric() && !(is_quoted && next.is_ascii_lowercase()))
            };
            let has_room = result.len() < 16 * LONGEST_ARGUMENT;
            match characters.next_if(|next| character == '\\' && has_room && is_parameter(next)) {
                None => result.push(character),
                Some('@') => result += &format!("_{}", self.serial),
                Some(name) => {
                    let argument = name.to_digit(36).and_then(|index| self.arguments.get(index as usize));
                    let argument = argument.map_or("", String::as_str);
                    result += &if is_quoted { in_capitals(argument) } else { argument.to_owned() };
                }
            }
        }
        result
    }
}

/// EASy68K turns whatever is not in quotes into capitals, which shows when an argument lands in a string.
fn in_capitals(text: &str) -> String {
    let mut is_quoted = false;
    let convert = |character: char| {
        is_quoted ^= character == '\'';
        if is_quoted { character } else { character.to_ascii_uppercase() }
    };
    text.chars().map(convert).collect()
}

/// The arguments at the start of `text`. Within `<` and `>`, or quotes, commas and spaces are text.
fn split_arguments(mut text: &str) -> Vec<String> {
    let mut arguments = Vec::new();
    let (mut argument, mut is_bracketed) = (String::new(), false);
    if text.is_empty() {
        return arguments;
    }
    while let Some(next) = text.chars().next() {
        let mut length = next.len_utf8();
        match (next, is_bracketed) {
            ('<', false) | ('>', true) => is_bracketed = !is_bracketed,
            (',', false) => {
                arguments.push(std::mem::take(&mut argument));
                length = text.len() - text[1..].trim_start().len();
            }
            (' ' | '\t', false) => break,
            ('\'' | '"', false) => {
                length = quotation(text).unwrap_or(1);
                argument += if &text[..length] == "''" { "" } else { &text[..length] };
            }
            _ => argument.push(next),
        }
        text = &text[length..];
    }
    arguments.push(argument);
    arguments
}

fn is_short(suffix: Token) -> bool {
    suffix.text.eq_ignore_ascii_case(".s")
}

/// Whether a line has this word first, or after its label.
fn has_operation(line: &[Token], name: &str) -> bool {
    possible_operations(line).any(|word| word.text.eq_ignore_ascii_case(name))
}

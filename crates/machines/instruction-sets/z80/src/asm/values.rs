//! Expressions, and whether their values fit.

use std::ops::RangeInclusive;

use asmlab_asm::{Assembler, Cursor, Kind, Nature, Parsed, Syntax, Token, Value, span_of};
use asmlab_core::text::either;
use asmlab_core::{Diagnostic, Span, has_tools};

use super::literals::{is_quoted, number_in};
use super::operands::{Command, intel_register};
use super::tool::LEFT_TO_RIGHT;
use super::{Grounds, Language, Tool, Wish};
use crate::isa::{Forms, Mnemonics};

/// What a value is for, which decides the part of it that matters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Byte,
    Word,
    Condition,
}

/// Whether an expression is so simple that all tools agree on it.
fn is_plain(tokens: &[Token]) -> bool {
    let is_term =
        |token: &Token| token.is_word() || (token.text.len() == 3 && token.kind != Kind::Punctuation);
    match tokens {
        [only] | [Token { text: "-" | "#" | "%" | "&", .. }, only] => is_term(only),
        [left, Token { text: "+" | "-", .. }, right] => {
            is_term(left) && is_term(right) && !is_any(*left, &["not", "high", "low"])
        }
        _ => false,
    }
}

impl Language {
    /// The value of an operand, which is not empty.
    pub(super) fn value<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed<Value> {
        self.compared_value(asm, tokens, Purpose::Word)
    }

    /// A value that must lie in `range`. `what` names it in the error.
    pub(super) fn within<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
        range: RangeInclusive<i64>,
        what: &str,
    ) -> Parsed<i64> {
        let (Value { number, known, .. }, (&least, &most)) =
            (self.value(asm, tokens)?, (range.start(), range.end()));
        if known && !range.contains(&number) {
            self.findings.has_overflow = true;
            return Err(Diagnostic::error(
                span_of(tokens),
                format!("{what} goes from {least} to {most}, and this is {number}"),
            )
            .into());
        }
        Ok(number.max(least))
    }

    pub(super) fn numbers<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        command: Command<'_, 'a>,
        counts: RangeInclusive<usize>,
        what: &str,
    ) -> Parsed<Vec<i64>> {
        command
            .between(counts, what)?
            .into_iter()
            .map(|operand| Ok(self.value(asm, operand)?.number))
            .collect()
    }

    /// The value of the longest expression that `tokens` start with, and what follows it.
    pub(super) fn leading_value<'t, 'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &'t [Token<'a>],
    ) -> Parsed<(Value, &'t [Token<'a>])> {
        let mut cursor = Cursor::new(tokens);
        let value = asm
            .expression_in(self.file.tool.syntax(), &mut cursor, &mut |asm, cursor| self.term(asm, cursor))?;
        Ok((value, cursor.rest()))
    }

    /// Whether a condition holds. One that rests on an undefined name does not.
    pub(super) fn holds<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
    ) -> Parsed<Option<bool>> {
        let value = self.compared_value(asm, tokens, Purpose::Condition)?;
        Ok(value.known.then_some(self.significant(value, Purpose::Condition) != 0))
    }

    fn significant(&self, value: Value, purpose: Purpose) -> i64 {
        match purpose {
            Purpose::Byte => value.number & 0xff,
            Purpose::Word => value.number & 0xffff,
            // Digital Research's assemblers look at the lowest bit alone.
            Purpose::Condition if self.file.tool == Tool::Dri && self.file.grounds != Grounds::Assumed => {
                value.number & 1
            }
            Purpose::Condition => (value.number != 0).into(),
        }
    }

    /// Evaluates, and notes whether the file's other candidates would differ.
    fn compared_value<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
        purpose: Purpose,
    ) -> Parsed<Value> {
        let ours = self.evaluate(asm, self.file.tool.syntax(), tokens)?;
        self.check_expression(asm, tokens);
        if self.wish != Wish::Likeliest || self.file.grounds != Grounds::Candidate || !ours.known {
            return Ok(ours);
        }
        self.findings.has_overflow |= !(-0x8000..=0xffff).contains(&ours.number);
        if purpose != Purpose::Condition && is_plain(tokens) {
            return Ok(ours);
        }
        if self.file.may_be_tasm {
            self.refuse_other_order(asm, tokens, ours, purpose);
        }
        let own = self.file.tool;
        let mut values = vec![(own, self.significant(ours, purpose))];
        for &rival in &self.file.candidates[1..] {
            self.file.tool = rival;
            let theirs = asm.without_reports(|asm| self.evaluate(asm, rival.syntax(), tokens));
            values.extend(theirs.ok().filter(|it| it.known).map(|it| (rival, self.significant(it, purpose))));
        }
        self.file.tool = own;
        self.note_values(span_of(tokens), values);
        Ok(ours)
    }

    /// Refuses an expression that TASM would give another value than `ours`.
    fn refuse_other_order<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
        ours: Value,
        purpose: Purpose,
    ) {
        if let Ok(theirs) = asm.without_reports(|asm| self.evaluate(asm, &LEFT_TO_RIGHT, tokens))
            && theirs.known
            && self.significant(theirs, purpose) != self.significant(ours, purpose)
        {
            let ours = format!("{} makes it {}", self.file.tool.dialect(), ours.number);
            let note = format!("TASM works from left to right, and makes it {}; {ours}", theirs.number);
            asm.report(self.unlike_tasm(span_of(tokens), note, "add brackets"));
        }
    }

    /// The error for something that TASM, which a file has the signs of, would read otherwise.
    pub(super) fn unlike_tasm(&self, span: Span, note: String, remedy: &str) -> Diagnostic {
        let names: Vec<&str> = self.file.candidates.iter().map(|tool| tool.dialect()).collect();
        let message =
            format!("this source could be for TASM, {}, which give it different bytes", either(&names));
        let help = format!(
            "{remedy}; or, if it is not for TASM, name its assembler with `--dialect` or a comment: `; @dialect NAME`"
        );
        Diagnostic::error(span, message).with_note(note).with_help(help)
    }

    fn evaluate<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        syntax: &'static Syntax,
        tokens: &[Token<'a>],
    ) -> Parsed<Value> {
        if let Some(value) =
            self.file.has_all_of(Tool::Z88dk).then(|| self.chosen_value(asm, tokens)).flatten()
        {
            return value;
        }
        let mut cursor = Cursor::new(tokens);
        let value = asm.expression_in(syntax, &mut cursor, &mut |asm, cursor| self.term(asm, cursor))?;
        if !cursor.is_at_end() {
            return Err(cursor.expected("an operator, a comma or the end of the line").into());
        }
        Ok(value)
    }

    /// Reads any term but a bracket or a prefix operator.
    fn term<'a>(&mut self, asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>) -> Parsed<Option<Value>> {
        let own = match self.file.tool {
            Tool::Sjasmplus if has_tools() => self.sjasmplus_term(asm, cursor.rest())?,
            Tool::Z88dk if has_tools() => self.z88dk_term(asm, cursor.rest())?,
            _ => None,
        };
        let (value, length) = match *cursor.rest() {
            _ if let Some(own) = own => own,
            [sign, digits, ..]
                if matches!(sign.text, "%" | "#" | "&") && digits.is_word() && !digits.spaced =>
            {
                (self.number(asm, &[sign.text, digits.text].concat(), span_of(&[sign, digits]))?, 2)
            }
            [base, digits, ..]
                if base.text.eq_ignore_ascii_case("x")
                    && digits.kind == Kind::Character
                    && !digits.spaced =>
            {
                (self.number(asm, &["#", digits.contents()].concat(), digits.span)?, 2)
            }
            [word, name, ..]
                if name.kind == Kind::Name
                    && !asm.is_operator(&name)
                    && is_any(word, &["defined", "exist"]) =>
            {
                let test = if is_any(word, &["exist"]) { Self::exists } else { Self::is_defined_above };
                (self.truth(test(self, asm, name.text)), 2)
            }
            [word, ref rest @ ..]
                if is_any(word, &["nul"])
                    && !self.exists(asm, word.text)
                    && (self.file.tool != Tool::Maz || asm.is_in_macro()) =>
            {
                (self.truth(rest.is_empty()), 1 + rest.len())
            }
            [token, ..] if is_quoted(&token) => (Value::constant(self.characters(asm, token)?), 1),
            [token, ..] if token.kind == Kind::Number => (self.number_or_label(asm, token)?, 1),
            [word, ref rest @ ..] if word.kind == Kind::Name && word.text != "$" => {
                // These may also be the names of symbols.
                let has_operand = |next: &Token| next.kind != Kind::Punctuation || next.text == "(";
                if is_any(word, &["not", "high", "low"])
                    && self.file.tool != Tool::Z88dk
                    && (rest.first().is_some_and(has_operand) || !self.exists(asm, word.text))
                {
                    return Ok(None);
                }
                // M80 marks another module's name with `##`.
                (self.named(asm, word)?, 1 + usize::from(rest.first().is_some_and(|next| next.text == "##")))
            }
            _ => return Ok(None),
        };
        cursor.skip(length);
        Ok(Some(value))
    }

    fn truth(&self, holds: bool) -> Value {
        let mut value = Value::constant(if holds { self.file.tool.syntax().truth } else { 0 });
        value.nature = Nature::Truth;
        value
    }

    fn number(&self, asm: &mut Assembler, text: &str, span: Span) -> Parsed<Value> {
        let has_dollar_separator = matches!(self.file.tool, Tool::Pasmo | Tool::Dri);
        let has_underscore = matches!(self.file.tool, Tool::Maz | Tool::Sjasmplus);
        if (text.contains('_') && !has_underscore)
            || (text.rfind('$').is_some_and(|at| at > 0) && !has_dollar_separator)
        {
            asm.extension(span, "this separator in a number");
        }
        let number = if self.file.has_all_of(Tool::Z88dk) {
            super::z88dk::lexing::number(text)
        } else {
            number_in(self.file.radix, text)
        };
        let number = number.map_err(|cause| Diagnostic::error(span, cause))?;
        // sjasmplus's numbers are signed and have 32 bits.
        let short = u32::try_from(number).ok().filter(|_| self.file.tool == Tool::Sjasmplus);
        Ok(Value::constant(short.map_or(number, |short| short.cast_signed().into())))
    }

    /// A number, or `1f`, `1_f` or `1_b`. As `1b` is also a number, only a jump takes it for a label.
    fn number_or_label<'a>(&self, asm: &mut Assembler<'a>, token: Token<'a>) -> Parsed<Value> {
        if token.text.starts_with(['$', '#']) || token.text.ends_with(|c: char| c.is_ascii_digit()) {
            return self.number(asm, token.text, token.span);
        }
        let digits = token.text.trim_end_matches(|c: char| !c.is_ascii_digit());
        let side = token.text[digits.len()..].to_ascii_lowercase();
        let is_label = match side.as_str() {
            "f" | "_f" => self.file.radix <= 15,
            "_b" => asm.has_numeric_label(digits),
            "b" => asm.has_numeric_label(digits) && self.number(asm, token.text, token.span).is_err(),
            _ => false,
        };
        let label = is_label.then(|| asm.keep(&[digits, side.trim_start_matches('_')].concat()));
        match label.and_then(|text| asm.numeric_label(Token { text, ..token })) {
            Some(mut value) => {
                value.number += if has_tools() { self.shift_of(&value.number.to_string()) } else { 0 };
                Ok(value)
            }
            None => self.number(asm, token.text, token.span),
        }
    }

    pub(super) fn target<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed<Value> {
        if let [first, rest @ ..] = tokens
            && let Some(digits) = first.text.strip_suffix(['b', 'B'])
            && asm.has_numeric_label(digits)
        {
            let label = Token { text: asm.keep(&[digits, "_b"].concat()), ..*first };
            return self.value(asm, &[&[label], rest].concat());
        }
        self.value(asm, tokens)
    }

    /// A symbol, `$1f`, or in Intel's mnemonics the number of a register or an opcode.
    fn named<'a>(&mut self, asm: &mut Assembler<'a>, word: Token<'a>) -> Parsed<Value> {
        let is_digit = |byte: u8| byte.is_ascii_hexdigit() || byte == b'_';
        let is_hex = word.text.strip_prefix('$').is_some_and(|digits| digits.bytes().all(is_digit));
        if is_hex && !(self.file.tool.is_vintage() && self.exists(asm, word.text)) {
            return self.number(asm, word.text, word.span);
        }
        if self.file.mnemonics == Mnemonics::Intel && !self.exists(asm, word.text) {
            let forms = Forms::of(Mnemonics::Intel).named(&word.text.to_ascii_lowercase());
            if let Some(number) = intel_register(word.text).or(forms.first().map(|form| form.code.2.into())) {
                return Ok(Value::constant(number));
            }
        }
        Ok(self.lookup(asm, word))
    }

    pub(super) fn byte<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed<u8> {
        let value = self.compared_value(asm, tokens, Purpose::Byte)?;
        let is_lax = self.file.tool.is_vintage() || self.file.is_surely(Tool::Pasmo) || self.cuts_values();
        let lowest = if value.nature == Nature::Mask || is_lax { -256 } else { -128 };
        if value.known && !(lowest..=255).contains(&self.signed(value)) {
            let error =
                Diagnostic::error(span_of(tokens), format!("{} does not fit in a byte", self.signed(value)));
            let has_words = value.number > 0 && self.file.tool != Tool::Tasm;
            let help = has_words.then(|| "to keep one byte of it, use `low` or `high`".to_owned());
            self.report_misfit(asm, error.with_note("a byte goes from -128 to 255").with_optional_help(help));
        }
        Ok(value.number as u8)
    }

    pub(super) fn word<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed<u16> {
        let value = self.value(asm, tokens)?;
        Ok(self.as_word(asm, value, tokens))
    }

    pub(super) fn as_word(&self, asm: &mut Assembler, value: Value, tokens: &[Token]) -> u16 {
        let fits = (-0x8000..=0xffff).contains(&value.number)
            || (-0x1_0000..0).contains(&value.number)
                && (value.nature == Nature::Mask
                    || self.file.is_surely(Tool::Sjasmplus)
                    || is_negated_name(tokens));
        if value.known && !fits && !(self.file.tool == Tool::Maz && is_low_half(asm, span_of(tokens))) {
            let error =
                Diagnostic::error(span_of(tokens), format!("{} does not fit in 16 bits", value.number));
            self.report_misfit(asm, error.with_note("a word goes from -32768 to 65535"));
        }
        value.number as u16
    }

    /// sjasmplus, TASM and z80asm cut a value short, and sources count on that.
    fn cuts_values(&self) -> bool {
        self.file.is_surely(Tool::Sjasmplus) || matches!(self.file.tool, Tool::Tasm | Tool::Z88dk)
    }

    pub(super) fn report_misfit(&self, asm: &mut Assembler, error: Diagnostic) {
        asm.report(if self.cuts_values() {
            error.into_warning().with_note("its low part is taken")
        } else {
            error
        });
    }

    /// The number, with the upper half of 16-bit arithmetic's range as negative.
    pub(super) fn signed(&self, value: Value) -> i64 {
        let wraps = self.file.tool.syntax().is_16_bit && (0xff00..=0xffff).contains(&value.number);
        if wraps { value.number - 0x1_0000 } else { value.number }
    }
}

/// As in `ld bc,-table`, which is how an address is subtracted.
fn is_negated_name(tokens: &[Token]) -> bool {
    let [minus, rest @ ..] = tokens else { return false };
    minus.text == "-"
        && rest.iter().find(|token| token.text != "(").is_some_and(|token| token.kind == Kind::Name)
}

pub(super) fn is_any(word: Token, spellings: &[&str]) -> bool {
    spellings.iter().any(|spelling| word.text.eq_ignore_ascii_case(spelling))
}

/// maz keeps the low word of anything. That is surely meant where the same expression's high word is taken nearby.
/// The high word is taken in another statement, perhaps a later one, so this searches the source's text.
fn is_low_half(asm: &mut Assembler, span: Span) -> bool {
    const NEARBY: usize = 400;
    let (all, range) = (asm.program().sources.file(span.file).text.as_bytes(), span.range());
    let squeezed =
        |text: &[u8]| String::from_utf8_lossy(text).to_lowercase().replace([' ', '\t', '(', ')'], "");
    let around = squeezed(&all[range.start.saturating_sub(NEARBY)..all.len().min(range.end + NEARBY)]);
    let own = squeezed(&all[range]);
    [">>16", "shr16"].iter().any(|shift| around.contains(&format!("{own}{shift}")))
}

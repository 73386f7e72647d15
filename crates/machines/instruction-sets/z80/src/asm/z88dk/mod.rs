//! z88dk's z80asm: its lines, and the directives that only it has.

pub(super) mod instructions;
pub(super) mod lexing;
mod sections;
mod tables;

use asmlab_asm::{Assembler, Binding, Conditional, Export, Kind, Parsed, Token, Value, span_of};
use asmlab_core::{Content, Diagnostic};

pub(super) use self::sections::Sections;
use super::conditions::Test;
use super::data::Ending;
use super::directives::leading_name;
use super::operands::{Command, bracketed, list, missing, names, none};
use super::spellings::Directive;
use super::values::is_any;
use super::{Language, arguments};

/// The names that z80asm gives a Z80's sources.
const PREDEFINED: [&str; 3] = ["__CPU_Z80__", "__CPU_ZILOG__", "__FLOAT_GENMATH__"];

/// Its spellings of the directives that other assemblers have too.
#[rustfmt::skip]
const SHARED: &[(&str, Directive)] = {
    use Directive::*;
    &[
        ("defb db defm dm byte", Bytes(Ending::Plain)), ("defw dw word", Numbers(2)), ("defp dp ptr", Numbers(3)),
        ("defq dq dword", Numbers(4)), ("binary incbin", Binary), ("include #include", Include), ("phase", Phase),
        ("dephase", Dephase), ("macro", Macro), ("rept", Repeat), ("repti", RepeatWith), ("endm endr", EndMacro),
        ("exitm", ExitMacro), ("assert", Assert), ("if #if", If(Test::Holds(true))), ("ifdef #ifdef", If(Test::Defined(true))),
        ("ifndef #ifndef", If(Test::Defined(false))), ("elif #elif", ElseIf), ("else #else", Else),
        ("endif #endif", EndIf), ("module line c_line lston lstoff", Ignored),
    ]
};

/// What each top-level file starts afresh with.
#[derive(Default)]
pub(super) struct State {
    has_begun: bool,
    tables: tables::Tables,
    /// The names of `define`, which stand for 1.
    flags: Vec<String>,
    /// Whether a condition is being read, in which an unknown name is 0.
    is_in_condition: bool,
}

/// A statement's label, which has a dot before it or a colon after it, and the rest.
fn split_label<'t, 'a>(tokens: &'t [Token<'a>]) -> (Option<Token<'a>>, &'t [Token<'a>]) {
    match tokens {
        [Token { text: ".", .. }, name, Token { text: ":", .. }, rest @ ..]
        | [Token { text: ".", .. }, name, rest @ ..]
        | [name, Token { text: ":", .. }, rest @ ..]
            if name.kind == Kind::Name =>
        {
            (Some(*name), rest)
        }
        [name, rest @ ..]
            if rest.first().is_some_and(|word| is_any(*word, &["equ", "=", "defl", "macro"]))
                && name.kind == Kind::Name =>
        {
            (Some(*name), rest)
        }
        _ => (None, tokens),
    }
}

fn shared(word: &str) -> Option<Directive> {
    SHARED
        .iter()
        .find(|(names, _)| names.split(' ').any(|name| name.eq_ignore_ascii_case(word)))
        .map(|&(_, it)| it)
}

/// Whether a statement starts a block that `endr` or `endm` ends, and that other assemblers lack.
pub(super) fn opens(tokens: &[Token]) -> bool {
    is_any(tokens[0], &["repti", "reptc"])
}

impl Language {
    /// Follows a directive of conditional assembly, unless the statement is none.
    pub(super) fn z88dk_conditional<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
    ) -> Option<Parsed> {
        let (&word, operands) = split_label(tokens).1.split_first()?;
        let (part, test) = match shared(word.text) {
            Some(Directive::If(test)) => (Conditional::If, test),
            Some(Directive::ElseIf) => (Conditional::ElseIf, Test::Holds(true)),
            Some(Directive::Else) => (Conditional::Else, Test::Always(true)),
            Some(Directive::EndIf) => (Conditional::EndIf, Test::Always(true)),
            None if is_any(word, &["elifdef", "#elifdef"]) => (Conditional::ElseIf, Test::Defined(true)),
            None if is_any(word, &["elifndef", "#elifndef"]) => (Conditional::ElseIf, Test::Defined(false)),
            _ => return None,
        };
        Some(asm.conditional(part, word, |asm| {
            if let Test::Defined(wanted) = test {
                let name = leading_name(word, operands)?.0.text;
                let is_defined =
                    self.file.preprocessor.has(name) || self.is_flag(name) || self.is_known_above(asm, name);
                return Ok(is_defined == wanted);
            }
            let mut expanded = Vec::new();
            self.file.preprocessor.expand(asm, operands, 0, &mut expanded)?;
            if expanded.is_empty() {
                return Err(missing(word, &[], "a condition").into());
            }
            self.file.z88dk.is_in_condition = true;
            let holds = self.holds(asm, &expanded);
            self.file.z88dk.is_in_condition = false;
            Ok(holds? == Some(true))
        }))
    }

    fn is_flag(&self, name: &str) -> bool {
        PREDEFINED.contains(&name) || self.file.z88dk.flags.iter().any(|flag| flag == name)
    }

    /// Another module's names are not known until they are linked.
    fn is_known_above<'a>(&self, asm: &mut Assembler<'a>, name: &'a str) -> bool {
        let is_foreign =
            asm.global(name).is_some_and(|(_, home)| home != self.layout.file_start.map(|start| start.file));
        self.is_defined_above(asm, name) && (!is_foreign || asm.defined_by_settings(name).is_some())
    }

    pub(super) fn z88dk_line<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        if !std::mem::replace(&mut self.file.z88dk.has_begun, true) {
            self.enter_section(asm, "");
        }
        let (label, rest) = split_label(tokens);
        if rest.first().is_some_and(|word| {
            matches!(
                shared(word.text),
                Some(Directive::If(_) | Directive::ElseIf | Directive::Else | Directive::EndIf)
            )
        }) {
            label.into_iter().for_each(|label| self.define_label(asm, label));
        }
        if let Some(outcome) = self.z88dk_conditional(asm, tokens) {
            return outcome;
        }
        match (label, rest) {
            (None, [word, operands @ ..]) if is_any(*word, &["#define"]) => {
                return self.file.preprocessor.define(*word, operands);
            }
            (None, [word, name]) if is_any(*word, &["#undef"]) => {
                self.file.preprocessor.forget(name.text);
                return Ok(());
            }
            (Some(name), &[word, ref text @ ..])
            | (None, &[word, name, Token { text: "=", .. }, ref text @ ..])
                if is_any(word, &["defl"]) =>
            {
                return self.redefine(asm, word, name, text);
            }
            // The preprocessor of C leaves such lines.
            (None, [word, ..]) if word.text.starts_with('#') && shared(word.text).is_none() => return Ok(()),
            _ => {}
        }
        let mut expanded = Vec::new();
        self.file.preprocessor.expand(asm, tokens, 0, &mut expanded)?;
        let mut statements =
            expanded.split(|token| token.text == "\\").filter(|statement| !statement.is_empty());
        statements.try_for_each(|statement| self.z88dk_statement(asm, statement))
    }

    /// `defl`, whose text may have the name's earlier one in it.
    fn redefine<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        name: Token<'a>,
        text: &[Token<'a>],
    ) -> Parsed {
        let (preprocessor, mut definition) = (&mut self.file.preprocessor, vec![name]);
        if !preprocessor.has(name.text) {
            preprocessor.define(word, &[name])?;
        }
        preprocessor.expand(asm, text, 0, &mut definition)?;
        definition.iter_mut().take(2).for_each(|token| token.spaced = true);
        preprocessor.define(word, &definition)
    }

    fn z88dk_statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        if let Some(outcome) = self.table_line(asm, tokens) {
            return outcome;
        }
        let (label, rest) = split_label(tokens);
        let Some(command @ Command { word, operands, .. }) = self.command_after(asm, label, rest) else {
            return Ok(());
        };
        let lower = word.text.to_ascii_lowercase();
        match (label, lower.as_str()) {
            (Some(name), "equ" | "=") => return self.assign(asm, name, command, Binding::Constant),
            (Some(name), "macro") => return self.define_macro(asm, word, Some(name), operands),
            (Some(name), _) => self.define_label(asm, name),
            (None, _) => {}
        }
        if let Some(definition) = self.find_macro(asm, word.text) {
            // Its arguments may stand in brackets.
            let inner = bracketed(operands).filter(|(_, after)| after.is_empty() && operands[0].text == "(");
            return self.use_macro(
                asm,
                &definition,
                &[&[word][..], inner.map_or(operands, |(inner, _)| inner)].concat(),
            );
        }
        match lower.as_str() {
            "defc" | "dc" => {
                list(word, operands, "a name")?.into_iter().try_for_each(|definition| match definition {
                    [name, equals @ Token { text: "=", .. }, operands @ ..] => self.assign(
                        asm,
                        *name,
                        Command { word: *equals, operands, ..command },
                        Binding::Constant,
                    ),
                    _ => Err(missing(definition[0], &definition[1..], "`=` and a value").into()),
                })
            }
            "define" => names(word, operands)
                .map(|names| self.file.z88dk.flags.extend(names.iter().map(|name| name.text.to_owned()))),
            "undefine" => names(word, operands)
                .map(|names| self.file.z88dk.flags.retain(|flag| names.iter().all(|name| name.text != flag))),
            // A module may define a name that a header of its own has declared `extern`.
            "public" | "xdef" | "xlib" | "global" | "extern" | "xref" | "lib" => names(word, operands)
                .map(|names| names.into_iter().for_each(|name| asm.export(name, Export::IfDefined))),
            "section" => {
                let (name, rest) = leading_name(word, operands)?;
                self.enter_section(asm, name.text);
                none(name, rest)
            }
            "org" => self.set_section_origin(asm, command.only("an address")?),
            "align" => self.align_in_section(asm, command),
            "defs" | "ds" => self.filled_space(asm, command),
            "defdb" | "ddb" => list(word, operands, "a value")?.into_iter().try_for_each(|item| {
                let bytes = self.word(asm, item)?.to_be_bytes();
                self.emit(asm, &bytes, Content::Data);
                Ok(())
            }),
            "defgroup" | "defvars" => self.open_table(asm, word, operands),
            "reptc" => self.repeat_codes(asm, command),
            "call_oz" | "call_pkg" | "fpp" | "invoke" => self.system_call(asm, &lower, command),
            "float" | "setfloat" => {
                Err(word.blame("is not in asmlab: write the number's bytes with `defb`").into())
            }
            _ => match shared(&lower) {
                Some(directive) => self.directive(asm, Command { directive, ..command }),
                None if word.kind == Kind::Name => self.z88dk_instruction(asm, word, &lower, operands),
                None => Err(missing(word, rest, "an instruction, a directive or a label").into()),
            },
        }
    }

    /// `defs size, fill`, where the fill may be a string that zeros follow.
    fn filled_space<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let [size, [text @ Token { kind: Kind::String, .. }]] = command.at_most(2, "a size")?[..] else {
            return self.reserve(asm, command);
        };
        let mut bytes = self.string(asm, *text);
        let length = self.within(asm, size, bytes.len() as i64..=0x1_0000, "the size of this text")?;
        bytes.resize(length as usize, 0);
        self.emit(asm, &bytes, Content::Data);
        Ok(())
    }

    /// `reptc name, text`, which gives the name each character's code.
    fn repeat_codes<'a>(&mut self, asm: &mut Assembler<'a>, command: Command<'_, 'a>) -> Parsed {
        let body = self.take_body(asm, command.word)?;
        let (name, rest) = leading_name(command.word, command.operands)?;
        let codes = match arguments::split(asm, rest)?.concat()[..] {
            [text @ Token { kind: Kind::String, .. }] => self.string(asm, text),
            [number @ Token { kind: Kind::Number, .. }] => {
                self.value(asm, &[number])?.number.to_string().into_bytes()
            }
            ref other => asm.spell(other).into_bytes(),
        };
        let rounds = Vec::from_iter(codes.iter().map(|code| asm.tokens_of(&code.to_string(), name)));
        asm.repeat_macro(&self.template(command.word, name, &[name], body), rounds, command.word.span)
    }

    /// The calls of the Z88's system, and of the TI-83's.
    fn system_call<'a>(&mut self, asm: &mut Assembler<'a>, name: &str, command: Command<'_, 'a>) -> Parsed {
        let [low, high] = self.word(asm, command.only("a number")?)?.to_le_bytes();
        let (opcode, size) = match name {
            "call_oz" => (0xe7, 1 + usize::from(high > 0)),
            "call_pkg" => (0xcf, 2),
            "fpp" => (0xdf, 1),
            _ => (0xcd, 2),
        };
        self.emit(asm, &[opcode, low, high][..=size], Content::Code);
        Ok(())
    }

    /// The value of the term that `tokens` start with and its length, if it is one of z80asm's own.
    pub(super) fn z88dk_term<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
    ) -> Parsed<Option<(Value, usize)>> {
        let Some(&first) = tokens.first() else { return Ok(None) };
        if let Some((inner @ [_, ..], after)) = bracketed(tokens)
            .filter(|(inner, _)| first.text == "[" || inner.iter().any(|token| token.text == "?"))
        {
            return Ok(Some((
                self.nested(first.span, |it| it.value(asm, inner))?,
                tokens.len() - after.len(),
            )));
        }
        Ok(match first.kind {
            Kind::Name if is_any(first, &["asmpc"]) => Some(Value::address(asm.here().into())),
            Kind::Name if self.is_flag(first.text) => Some(Value::constant(1)),
            Kind::Name
                if self.file.z88dk.is_in_condition
                    && first.text != "$"
                    && !self.is_known_above(asm, first.text) =>
            {
                Some(Value::constant(0))
            }
            Kind::Name => self.section_bound(asm, first),
            _ => None,
        }
        .map(|value| (value, 1)))
    }

    /// The value of `condition ? one : other`, if that is what `tokens` are.
    pub(super) fn chosen_value<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
    ) -> Option<Parsed<Value>> {
        let (mut depth, mut open, mut question) = (0, 0, None);
        let colon = tokens.iter().enumerate().position(|(index, token)| {
            depth += i32::from(matches!(token.text, "(" | "[")) - i32::from(matches!(token.text, ")" | "]"));
            if depth == 0 && token.text == "?" {
                (open, question) = (open + 1, question.or(Some(index)));
            }
            open -= i32::from(depth == 0 && token.text == ":");
            question.is_some() && open == 0
        })?;
        let parts = [&tokens[..question?], &tokens[question? + 1..colon], &tokens[colon + 1..]];
        if parts.iter().any(|part| part.is_empty()) {
            return Some(Err(Diagnostic::error(
                span_of(tokens),
                "a choice is written `condition ? one : other`",
            )
            .into()));
        }
        Some(self.nested(tokens[0].span, |it| match it.value(asm, parts[0])? {
            Value { known: false, .. } => Ok(Value::UNKNOWN),
            condition => it.value(asm, parts[if condition.number != 0 { 1 } else { 2 }]),
        }))
    }
}
